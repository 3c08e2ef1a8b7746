//! Tokens to one board: how it may be laid out in lines.
//!
//! A typing error must never yield a wrong board. Hence three guards:
//!
//! - A board ends where its line ends, so a number too many or too few cannot shift what follows.
//!   Only boards that each fit on one line may share it.
//! - A lone number inside a board is refused: it may be a pasted answer filling a gap.
//! - If the first line could be a title, as `Test 3 1` could, every line must hold whole rows.

use std::io::Read;

use super::scanner::Scanner;
use super::token::Token;
use crate::error::BadNumber;
use crate::{Error, Result};

/// No title has as many numbers together as a row of the judge's sea.
const MOST_IN_TITLE: usize = 7;

/// What one game adds to the format.
pub(crate) struct Format<B, R> {
    /// Reads a board in its commonest form quickly, or reads nothing.
    pub read_plain_board: fn(&mut Scanner) -> Option<B>,
    /// Gets the board's first token, which is a number or a size.
    pub read_board: fn(&mut Reader, Token) -> Result<B>,
    /// Whether these numbers could be a small board with a slip in it. A word is `None`.
    pub could_be_board: fn(&[Option<i64>]) -> bool,
    /// The name of the other game, if the numbers begin as its boards do.
    pub other_game: fn(&[i64]) -> Option<&'static str>,
    pub rule_names: &'static [&'static str],
    /// The rules with the one of this name changed.
    pub with_rule: fn(R, &str, &[i64]) -> Result<R>,
}

pub(crate) struct Reader<'a> {
    pub(super) scanner: Scanner<'a>,
    /// The numbers of the board being read, after its header. Only the first `filled` count.
    numbers: Vec<i64>,
    filled: usize,
    /// For each line of that board: the index of its first number, and the line.
    lines: Vec<(usize, u64)>,
    /// Whether that board begins after a label, a quote or a bracket.
    is_labelled: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn new(source: impl Read + 'a) -> Self {
        let scanner = Scanner::new(Box::new(source));
        Self { scanner, numbers: vec![0], filled: 0, lines: Vec::new(), is_labelled: false }
    }

    /// Reads the board that begins at the next number or size, or `None` if a number stands alone.
    pub(super) fn board<B, R>(
        &mut self,
        format: &Format<B, R>,
        is_labelled: bool,
    ) -> Result<Option<B>> {
        (self.filled, self.is_labelled) = (0, is_labelled);
        self.lines.clear();
        self.lines.push((0, self.scanner.line));
        let opening = self.scanner.next()?;
        if opening.number().is_some() && !self.scanner.peek()?.is_numeric() {
            return Ok(None);
        }
        let board = (format.read_board)(self, opening)?;
        if self.lines.len() > 1 && self.scanner.peek()?.is_numeric() {
            return Err(self.out_of_step());
        }
        Ok(Some(board))
    }

    pub(super) fn out_of_step(&self) -> Error {
        self.scanner.error(format!(
            "the board from line {} begins or ends in the middle of a line: \
             it has too many numbers or too few",
            self.lines[0].1
        ))
    }

    /// Whether the first line of that board could also be a title above it.
    pub(super) fn may_begin_with_title(&self) -> bool {
        self.is_labelled && self.lines.get(1).is_none_or(|&(first, _)| first <= MOST_IN_TITLE)
    }

    /// The board's numbers so far.
    pub fn numbers(&self) -> &[i64] {
        &self.numbers[..self.filled]
    }

    /// Takes a number that was mistaken for a header as the board's first.
    pub fn keep(&mut self, number: i64) {
        (self.numbers[0], self.filled) = (number, 1);
    }

    /// The number that follows the opening on its line.
    pub fn header_number(&mut self, what: &str) -> Result<i64> {
        match self.scanner.next()? {
            Token::Number(number) => Ok(number),
            Token::LineEnd | Token::End => Err(self.at_header(format!("{what} is missing"))),
            other => Err(self.scanner.error(unexpected(&other))),
        }
    }

    /// Reads on until the board has `total` numbers. `ends_row` says whether a row ends after a
    /// count of them, and whether its line is in brackets. `progress` puts a count in words.
    pub fn fill(
        &mut self,
        total: usize,
        ends_row: impl Fn(usize, bool) -> bool,
        progress: impl Fn(usize) -> String,
    ) -> Result<()> {
        self.numbers.resize(total.max(self.numbers.len()), 0);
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
                    self.check_line(&ends_row, &progress)?;
                    if self.lines.len() > 1 && self.lines[self.lines.len() - 1].0 == self.filled {
                        self.lines.pop();
                    }
                    self.lines.push((self.filled, self.scanner.line));
                }
                Token::End => {
                    let problem = format!("the text ends after {}", progress(self.filled));
                    return Err(
                        self.at_number(BadNumber { at: self.filled.saturating_sub(1), problem })
                    );
                }
                word if word.opens_comment() => {
                    if word.opens_rules() || self.scanner.peek()?.opens_rules() {
                        return Err(self.scanner.error("the rules must come before the board"));
                    }
                    self.scanner.pass_line()?;
                }
                other => {
                    let problem =
                        format!("{}, after {}", unexpected(&other), progress(self.filled));
                    return Err(self.scanner.error(problem));
                }
            }
        }
        self.check_line(&ends_row, &progress)
    }

    /// Whether the header's line holds a part of the board, but not all of it.
    pub fn header_is_crowded(&self) -> bool {
        self.lines.get(1).is_some_and(|&(first, _)| first > 0)
    }

    pub fn at_header(&self, problem: impl ToString) -> Error {
        Error::at(self.lines[0].1, problem)
    }

    pub fn at_number(&self, BadNumber { at, problem }: BadNumber) -> Error {
        let after = self.lines.partition_point(|&(first, _)| first <= at);
        let line = if self.filled == 0 { self.lines[0].1 } else { self.lines[after - 1].1 };
        Error::at(line, problem)
    }

    #[inline(always)]
    fn check_line(
        &self,
        ends_row: impl Fn(usize, bool) -> bool,
        progress: impl Fn(usize) -> String,
    ) -> Result<()> {
        let (first, line) = self.lines[self.lines.len() - 1];
        let is_wrapped = self.scanner.last_wrapped_line() == line;
        let is_whole = || ends_row(first, is_wrapped) && ends_row(self.filled, is_wrapped);
        if self.lines.len() > 1 && self.filled == first + 1 && !is_whole() {
            let (before, number) = (progress(first), self.numbers[first]);
            let cause = format!("the board is cut short after {before}");
            return Err(Error::at(
                line,
                format!("{cause}, or its {number} belongs on another line"),
            ));
        }
        let is_long_start = first == 0 && self.lines.len() == 1 && self.filled > MOST_IN_TITLE;
        if self.may_begin_with_title() && self.filled > first && !is_long_start && !is_whole() {
            let cause = "the line ends in the middle of a row";
            return Err(Error::at(line, format!("{cause}, after {}", progress(self.filled))));
        }
        Ok(())
    }
}

pub(super) fn not_a_number(word: &str) -> String {
    if word.contains("\\n") || word.contains("\\r") {
        format!("`{word}` holds a backslash and a letter where a real line end belongs")
    } else if word.len() > 18 && word.trim_end_matches("...").bytes().all(|it| it.is_ascii_digit())
    {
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
