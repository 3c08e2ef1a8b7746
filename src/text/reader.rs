//! Tokens to one board: how it may be laid out in lines.
//!
//! A typing error must never yield a wrong board. Hence two guards:
//!
//! - A board ends where its line ends, so a number too many or too few cannot shift what follows.
//!   Only boards that each fit on one line may share it.
//! - A lone number inside a board is refused: it may be a pasted answer filling a gap.

use std::io::Read;

use super::scanner::{Scanner, Token};
use crate::error::BadNumber;
use crate::{Error, Result};

/// The first word of a board.
pub(crate) enum Opening {
    Number(i64),
    Size(i64, i64),
}

/// What one game adds to the format.
pub(crate) struct Format<R, B> {
    /// Reads a board in its commonest form quickly, or reads nothing.
    pub read_plain_board: fn(&mut Scanner<R>) -> Option<B>,
    pub read_board: fn(&mut Reader<R>, Opening) -> Result<B>,
    /// Whether these numbers are a small board that lacks only its first word.
    pub lacks_first_token: fn(&[i64]) -> bool,
    /// The name of the other game, if the numbers begin as its boards do.
    pub other_game: fn(&[i64]) -> Option<&'static str>,
}

pub(crate) struct Reader<R> {
    pub(super) scanner: Scanner<R>,
    /// The numbers of the board being read, after its header. Only the first `filled` count.
    numbers: Vec<i64>,
    filled: usize,
    /// For each line of that board: the index of its first number, and the line.
    lines: Vec<(usize, u64)>,
}

impl<R: Read> Reader<R> {
    pub(super) fn new(source: R) -> Self {
        Self { scanner: Scanner::new(source), numbers: Vec::new(), filled: 0, lines: Vec::new() }
    }

    /// Reads the board that begins at the next token, or `None` if no number follows that token.
    pub(super) fn board<B>(
        &mut self,
        format: &Format<R, B>,
        follows_board: bool,
    ) -> Result<Option<B>> {
        self.filled = 0;
        self.lines.clear();
        self.lines.push((0, self.scanner.line));
        let opening = match self.scanner.next()? {
            Token::Size(rows, cols) => Opening::Size(rows, cols),
            Token::Number(number) if self.scanner.peek()?.is_numeric() => Opening::Number(number),
            _ => return Ok(None),
        };
        let board = (format.read_board)(self, opening)?;
        if self.spans_lines() && (follows_board || self.scanner.peek()?.is_numeric()) {
            return Err(self.scanner.error(format!(
                "the board from line {} begins or ends in the middle of a line: \
                 it has too many numbers or too few",
                self.lines[0].1
            )));
        }
        Ok(Some(board))
    }

    /// Whether the last board that was tried goes on past its first line.
    pub(super) fn spans_lines(&self) -> bool {
        self.lines.len() > 1
    }

    /// The board's numbers so far.
    pub fn numbers(&self) -> &[i64] {
        &self.numbers[..self.filled]
    }

    /// Takes a number that was mistaken for a header as the board's first.
    pub fn keep(&mut self, number: i64) {
        self.make_room(1);
        self.numbers[0] = number;
        self.filled = 1;
    }

    /// The number that follows the opening on its line.
    pub fn header_number(&mut self, what: &str) -> Result<i64> {
        match self.scanner.next()? {
            Token::Number(number) => Ok(number),
            Token::LineEnd | Token::End => Err(self.at_header(format!("{what} is missing"))),
            other => Err(self.scanner.error(unexpected(&other))),
        }
    }

    /// Reads on until the board has `total` numbers. `may_stand_alone` says whether the number at
    /// an index can fill a line, and `progress` words how much of the board came before the end.
    pub fn fill(
        &mut self,
        total: usize,
        may_stand_alone: impl Fn(usize) -> bool,
        progress: impl Fn(usize) -> String,
    ) -> Result<()> {
        self.make_room(total);
        while self.filled < total {
            self.filled += self.scanner.short_numbers(&mut self.numbers[self.filled..total]);
            if self.filled == total {
                break;
            }
            match self.scanner.next()? {
                Token::Number(number) => {
                    self.numbers[self.filled] = number;
                    self.filled += 1;
                }
                Token::LineEnd => {
                    self.refuse_lone_number(&may_stand_alone, &progress)?;
                    if self.lines.len() > 1 && self.last_line().0 == self.filled {
                        self.lines.pop();
                    }
                    self.lines.push((self.filled, self.scanner.line));
                }
                Token::End => {
                    let problem = format!("the text ends after {}", progress(self.filled));
                    return Err(self.at_number(self.filled.saturating_sub(1), problem));
                }
                word if word.opens_comment() && !is_spreadsheet_error(&word) => {
                    self.scanner.pass_line()?
                }
                other => {
                    let problem =
                        format!("{}, after {}", unexpected(&other), progress(self.filled));
                    return Err(self.scanner.error(problem));
                }
            }
        }
        self.refuse_lone_number(&may_stand_alone, &progress)
    }

    /// Whether the header's line holds a part of the board, but not all of it.
    pub fn header_is_crowded(&self) -> bool {
        self.lines.get(1).is_some_and(|&(first, _)| first > 0)
    }

    pub fn at_header(&self, problem: impl ToString) -> Error {
        Error::at(self.lines[0].1, problem)
    }

    pub fn at_bad_number(&self, bad_number: BadNumber) -> Error {
        self.at_number(bad_number.at, bad_number.problem)
    }

    fn at_number(&self, index: usize, problem: String) -> Error {
        let after = self.lines.partition_point(|&(first, _)| first <= index);
        let line = if self.filled == 0 { self.lines[0].1 } else { self.lines[after - 1].1 };
        Error::at(line, problem)
    }

    fn last_line(&self) -> (usize, u64) {
        self.lines[self.lines.len() - 1]
    }

    fn make_room(&mut self, total: usize) {
        if self.numbers.len() < total {
            self.numbers.resize(total, 0);
        }
    }

    #[inline(always)]
    fn refuse_lone_number(
        &self,
        may_stand_alone: impl Fn(usize) -> bool,
        progress: impl Fn(usize) -> String,
    ) -> Result<()> {
        let (first, line) = self.last_line();
        if self.lines.len() > 1 && self.filled == first + 1 && !may_stand_alone(first) {
            let problem = format!(
                "the board is cut short after {}, or its {} belongs on another line",
                progress(first),
                self.numbers[first]
            );
            return Err(Error::at(line, problem));
        }
        Ok(())
    }
}

fn is_spreadsheet_error(token: &Token) -> bool {
    matches!(token, Token::Word(word) if word == "#N/A" || word.ends_with(['!', '?']))
}

pub(super) fn not_a_number(word: &str) -> String {
    if word.trim_end_matches("...").bytes().all(|byte| byte.is_ascii_digit()) && word.len() > 18 {
        format!("the number {word} is too long")
    } else {
        format!("{word:?} is not a whole number")
    }
}

fn unexpected(token: &Token) -> String {
    match token {
        Token::Size(rows, cols) => format!("the size {rows}x{cols} stands inside a board"),
        Token::Word(word) => format!("a word inside a board: {}", not_a_number(word)),
        _ => unreachable!("numbers and line ends belong in a board"),
    }
}
