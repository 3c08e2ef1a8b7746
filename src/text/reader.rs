//! Tokens to boards: what may stand between boards, and how a board may be laid out in lines.
//!
//! The format is lenient, but a typing error must never yield a wrong board or drop one. Hence four guards:
//!
//! - A board ends where its line ends, so a number too many or too few cannot shift what follows.
//!   Only boards that each fit on one line may share it.
//! - A lone number inside a board is refused: it may be a pasted answer filling a gap.
//! - A label that looks like a board with a mistyped beginning is refused, not passed over.
//! - A line that begins with a digit is never a label.

use std::io::Read;

use super::scanner::{Scanner, Token};
use crate::error::BadNumber;
use crate::{Error, Result};

/// A label with this many numbers is taken for a board, unless it is marked as a comment.
const NUMBERS_IN_A_LABEL: usize = 24;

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
}

pub(crate) struct Reader<R> {
    scanner: Scanner<R>,
    /// A token read ahead, and its line.
    held: Option<(Token, u64)>,
    /// The numbers of the board being read, after its header. Only the first `filled` count.
    numbers: Vec<i64>,
    filled: usize,
    /// For each line of that board: the index of its first number, and the line.
    lines: Vec<(usize, u64)>,
    /// Whether another board began on the line where the last one ended.
    shares_line: bool,
    /// The count before the first board, and its line.
    stated_count: Option<(i64, u64)>,
    boards: i64,
}

/// The boards of a text, ending at the first error.
pub struct Boards<R, B> {
    reader: Reader<R>,
    format: Format<R, B>,
    ended: bool,
}

impl<R: Read, B> Boards<R, B> {
    pub(crate) fn new(source: R, format: Format<R, B>) -> Self {
        let reader = Reader {
            scanner: Scanner::new(source),
            held: None,
            numbers: Vec::new(),
            filled: 0,
            lines: vec![(0, 1)],
            shares_line: false,
            stated_count: None,
            boards: 0,
        };
        Self { reader, format, ended: false }
    }

    /// The one board of a text that must not hold several.
    pub fn only(mut self) -> Result<B> {
        let board = self.next().expect("a text with no board is an error")?;
        match self.next().transpose()? {
            None => Ok(board),
            Some(_) => Err(self.reader.at_header("a second board begins, where one was expected")),
        }
    }

    /// Hands the boards to `take`. If that refuses one, the error names its line.
    #[doc(hidden)]
    pub fn feed<T>(mut self, take: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        take(&mut self).map_err(|error| match error {
            Error::Board(problem) if !self.ended && self.reader.boards > 0 => {
                self.reader.at_header(problem)
            }
            other => other,
        })
    }
}

impl<R: Read, B> Iterator for Boards<R, B> {
    type Item = Result<B>;

    #[inline]
    fn next(&mut self) -> Option<Result<B>> {
        let next = (!self.ended).then(|| self.reader.next_board(&self.format))?.transpose();
        self.ended = !matches!(next, Some(Ok(_)));
        next
    }
}

impl<R: Read> Reader<R> {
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
        match self.token()? {
            (Token::Number(number), _) => Ok(number),
            (Token::LineEnd | Token::End, _) => Err(self.at_header(format!("{what} is missing"))),
            (other, _) => Err(self.scanner.error(unexpected(&other))),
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
            match self.token()? {
                (Token::Number(number), _) => {
                    self.numbers[self.filled] = number;
                    self.filled += 1;
                }
                (Token::LineEnd, _) => {
                    self.refuse_lone_number(&may_stand_alone, &progress)?;
                    if self.lines.len() > 1 && self.last_line().0 == self.filled {
                        self.lines.pop();
                    }
                    self.lines.push((self.filled, self.scanner.line));
                }
                (Token::End, _) => {
                    let problem = format!("the text ends after {}", progress(self.filled));
                    return Err(self.at_number(self.filled.saturating_sub(1), problem));
                }
                (other, _) => {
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
        Error::Parse { line: self.lines[0].1, problem: problem.to_string() }
    }

    pub fn at_bad_number(&self, bad_number: BadNumber) -> Error {
        self.at_number(bad_number.at, bad_number.problem)
    }

    fn at_number(&self, index: usize, problem: String) -> Error {
        let after = self.lines.partition_point(|&(first, _)| first <= index);
        let line = if self.filled == 0 { self.lines[0].1 } else { self.lines[after - 1].1 };
        Error::Parse { line, problem }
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
    fn token(&mut self) -> Result<(Token, u64)> {
        if let Some(held) = self.held.take() {
            return Ok(held);
        }
        let line = self.scanner.line;
        Ok((self.scanner.next()?, line))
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
            return Err(Error::Parse { line, problem });
        }
        Ok(())
    }

    fn next_board<B>(&mut self, format: &Format<R, B>) -> Result<Option<B>> {
        let line = self.scanner.line;
        if !self.shares_line
            && let Some(board) = (format.read_plain_board)(&mut self.scanner)
        {
            (self.lines[0].1, self.boards) = (line, self.boards + 1);
            return Ok(Some(board));
        }
        let Some((opening, line)) = self.next_opening(format.lacks_first_token)? else {
            return self.check_count().map(|()| None);
        };
        self.filled = 0;
        self.lines.clear();
        self.lines.push((0, line));
        let board = (format.read_board)(self, opening)?;
        let after = self.token()?;
        let line_goes_on = !matches!(after.0, Token::LineEnd | Token::End);
        if self.lines.len() > 1 && (line_goes_on || self.shares_line) {
            let problem = format!(
                "the board from line {line} begins or ends in the middle of a line: \
                 it has too many numbers or too few"
            );
            return Err(Error::Parse { line: after.1, problem });
        }
        self.shares_line = line_goes_on;
        self.held = line_goes_on.then_some(after);
        self.boards += 1;
        Ok(Some(board))
    }

    /// Passes over blank lines, labels and lone numbers.
    fn next_opening(&mut self, lacks_first: fn(&[i64]) -> bool) -> Result<Option<(Opening, u64)>> {
        loop {
            match self.token()? {
                (Token::End, _) => return Ok(None),
                (Token::LineEnd, _) => {}
                (Token::Size(rows, cols), line) => {
                    return Ok(Some((Opening::Size(rows, cols), line)));
                }
                (Token::Number(number), line) => {
                    let after = self.token()?;
                    if !matches!(after.0, Token::LineEnd | Token::End) {
                        self.held = Some(after);
                        return Ok(Some((Opening::Number(number), line)));
                    }
                    self.pass_lone_number(number, line)?;
                }
                (Token::Word(word), _) if self.shares_line => {
                    let problem = format!("{word:?} follows a board on the same line");
                    return Err(self.scanner.error(problem));
                }
                (Token::Word(word), line) => self.pass_label(&word, line, lacks_first)?,
            }
        }
    }

    fn pass_lone_number(&mut self, number: i64, line: u64) -> Result<()> {
        let problem = if self.shares_line {
            format!("{number} is left over after a board: there are too many numbers or too few")
        } else if self.boards == 0 && self.stated_count.replace((number, line)).is_some() {
            format!("{number} stands alone; before the first board only the count of boards may")
        } else {
            return Ok(());
        };
        Err(Error::Parse { line, problem })
    }

    fn pass_label(&mut self, word: &str, line: u64, lacks_first: fn(&[i64]) -> bool) -> Result<()> {
        if begins_like_a_board(word) {
            return Err(Error::Parse { line, problem: not_a_number(word) });
        }
        let is_comment = word.starts_with('#') || word.starts_with("//");
        // Enough to tell any board of the judge's sizes; the rest of a long comment is not kept.
        let (mut numbers, mut has_words) = (Vec::new(), false);
        loop {
            match self.scanner.next()? {
                Token::LineEnd | Token::End => break,
                Token::Number(number) if numbers.len() < 1024 => numbers.push(number),
                _ => has_words = true,
            }
        }
        let is_long = numbers.len() >= NUMBERS_IN_A_LABEL;
        let lacks_first = !has_words && lacks_first(&numbers);
        let advice = match is_comment {
            true if is_long && lacks_first => "fix the line or delete it",
            false if is_long || lacks_first => "fix it, or begin the line with \"# \" to skip it",
            _ => return Ok(()),
        };
        let problem = format!("this looks like a board, but begins with {word:?}; {advice}");
        Err(Error::Parse { line, problem })
    }

    fn check_count(&self) -> Result<()> {
        match self.stated_count {
            _ if self.boards == 0 => {
                let problem = "no board found: one begins with a line of numbers".into();
                Err(Error::Parse { line: 1, problem })
            }
            Some((count, line)) if count != self.boards => {
                let found = self.boards;
                let problem = format!("the count of boards is {count}, but the text holds {found}");
                Err(Error::Parse { line, problem })
            }
            _ => Ok(()),
        }
    }
}

/// Whether the word is a mistyped number, such as `4.0`, or a mistyped size, such as `?x8`.
/// `ex8` is a label.
fn begins_like_a_board(word: &str) -> bool {
    let begins_with_digit = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
    let is_size = word.split_once('x').is_some_and(|(rows, cols)| {
        rows.chars().count() <= 1 && !matches!(rows, "e" | "E" | "#") && begins_with_digit(cols)
    });
    begins_with_digit(word) || is_size
}

fn not_a_number(word: &str) -> String {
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
