//! Finding the boards in a text. Numbers that could be a board are read, or the user is told.
//!
//! A board is tried wherever numbers begin, except in a comment. If that fails on a line of bare
//! numbers, the text is refused. Any other line is passed over, and [`Skipped`] keeps watch on it.

use std::io::{Read, Write};

use super::hints;
use super::reader::{Format, Reader};
use super::scanner::Token;
use super::skipped::{BOARDS_WORTH, Fault, Skipped};
use crate::{Error, Result};

/// A hint takes as long as many boards, so later tries get one only if they may end the reading.
const TRIES_WITH_HINTS: u64 = 100;

/// What came last on the present line.
#[derive(Clone, Copy, PartialEq)]
enum After {
    Nothing,
    Board,
    Word,
    Comment,
}

/// The boards of a text, ending at the first error.
pub struct Boards<R, B> {
    reader: Reader<R>,
    format: Format<R, B>,
    skipped: Skipped,
    warn: fn(&str) -> Result<()>,
    after: After,
    /// The count before the first board, and its line.
    stated_count: Option<(i64, u64)>,
    boards: u64,
    failed_tries: u64,
    /// Where the last board began.
    line: u64,
    ended: bool,
}

impl<R: Read, B> Boards<R, B> {
    pub(crate) fn new(source: R, format: Format<R, B>) -> Self {
        Self {
            reader: Reader::new(source),
            skipped: Skipped::new(format.lacks_first_token),
            format,
            warn: warn_on_standard_error,
            after: After::Nothing,
            stated_count: None,
            boards: 0,
            failed_tries: 0,
            line: 1,
            ended: false,
        }
    }

    /// Tells `warn`, in place of standard error, of skipped lines that could be a board. An error
    /// from it ends the reading.
    pub fn warn_with(self, warn: fn(&str) -> Result<()>) -> Self {
        Self { warn, ..self }
    }

    /// The one board of a text that must not hold several.
    pub fn only(mut self) -> Result<B> {
        let board = self.next().expect("a text with no board is an error")?;
        match self.next().transpose()? {
            None => Ok(board),
            Some(_) => Err(Error::at(self.line, "a second board begins, where one was expected")),
        }
    }

    /// Hands the boards to `take`. If that refuses one, the error names its line.
    #[doc(hidden)]
    pub fn feed<T>(mut self, take: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        take(&mut self).map_err(|error| match error {
            Error::Board(problem) if !self.ended && self.boards > 0 => {
                Error::at(self.line, problem)
            }
            other => other,
        })
    }

    #[inline]
    fn next_board(&mut self) -> Result<Option<B>> {
        loop {
            let (scanner, at_start) = (&mut self.reader.scanner, self.after == After::Nothing);
            let line = scanner.line;
            scanner.mark();
            if at_start && let Some(board) = (self.format.read_plain_board)(scanner) {
                return self.found(board, line);
            }
            match scanner.peek()? {
                Token::End => return self.finish().map(|()| None),
                Token::LineEnd => {
                    scanner.next()?;
                    self.skipped.end_line(self.boards);
                    self.after = After::Nothing;
                }
                token if token.is_numeric() && self.after != After::Comment => {
                    if let Some(board) = self.try_board()? {
                        self.after = After::Board;
                        return self.found(board, line);
                    }
                }
                token => {
                    // After a word, `#` is more likely a part of a label, as in `Case #1:`.
                    let opens_comment = self.after != After::Word && token.opens_comment();
                    let in_comment = opens_comment || self.after == After::Comment;
                    self.after = if in_comment { After::Comment } else { After::Word };
                    self.skipped.pass(&scanner.next()?, line, in_comment);
                }
            }
        }
    }

    #[inline]
    fn found(&mut self, board: B, line: u64) -> Result<Option<B>> {
        self.skipped.end_at_board(self.boards, self.warn)?;
        (self.boards, self.line) = (self.boards + 1, line);
        Ok(Some(board))
    }

    /// Reads the board that begins at the next number, or else passes the numbers up to a word.
    fn try_board(&mut self) -> Result<Option<B>> {
        let (line, follows_board) = (self.reader.scanner.line, self.after == After::Board);
        let opens_line = self.after == After::Nothing;
        let is_bare = opens_line && self.reader.scanner.is_bare();
        self.reader.scanner.mark();
        if opens_line && !is_bare && self.skipped.is_in_broken_board {
            return self.pass_numbers().map(|_| None);
        }
        let fault = match self.reader.board(&self.format, follows_board) {
            Ok(Some(board)) if is_bare || follows_board => return Ok(Some(board)),
            Ok(Some(_)) if self.may_be_chance(line)? => None,
            Ok(Some(board)) if !self.reader.spans_lines() => return Ok(Some(board)),
            Ok(Some(_)) if !self.is_title(line)? => return self.reader.board(&self.format, false),
            Ok(_) => None,
            Err(Error::Parse { line, problem }) => Some(self.fault(line, problem)?),
            Err(other) => return Err(other),
        };
        if !self.reader.scanner.rewind() {
            return Err(fault.map_or_else(|| too_spread_out(line), Error::from));
        }
        let fault = match fault {
            Some(fault) if is_bare || self.failed_tries <= TRIES_WITH_HINTS => {
                let text = self.reader.scanner.preview()?;
                Some(hints::improved(fault, line, &text, self.format.other_game))
            }
            other => other,
        };
        let first = self.pass_numbers()?;
        let next = self.reader.scanner.peek()?;
        let has_words = matches!(next, Token::Word(_));
        match (fault, first) {
            (Some(fault), _) if follows_board => return Err(fault.into()),
            (Some(fault), _) if is_bare && (!has_words || next.opens_comment()) => {
                return Err(self.skipped.blame(fault, line));
            }
            (Some(fault), _) => {
                self.skipped.is_in_broken_board |= opens_line && self.reader.spans_lines();
                self.skipped.note(fault);
            }
            (None, Token::Number(number)) if follows_board => {
                let problem = "is left over after a board: there are too many numbers or too few";
                return Err(Error::at(line, format!("{number} {problem}")));
            }
            (None, Token::Number(number)) if is_bare && !has_words => self.lone_number(number)?,
            (None, _) => {}
        }
        Ok(None)
    }

    fn fault(&mut self, line: u64, problem: String) -> Result<Fault> {
        self.failed_tries += 1;
        // A try that stops amid numbers was out of step all along.
        let is_in_step = !self.reader.scanner.peek()?.is_numeric();
        let numbers_read = if is_in_step { self.reader.numbers().len() } else { 0 };
        Ok(Fault { line, problem, numbers_read })
    }

    /// Whether the board just read is small, and amid other numbers. A row of colours can be one.
    fn may_be_chance(&mut self, line: u64) -> Result<bool> {
        let is_small = self.reader.numbers().len() < BOARDS_WORTH;
        Ok(is_small
            && (self.skipped.has_row_above(line) || self.reader.scanner.peek()?.is_numeric()))
    }

    /// Whether the bare lines below `line` make whole boards without it, as they may below
    /// `Test 3 1`. It goes back to the mark.
    fn is_title(&mut self, line: u64) -> Result<bool> {
        let (reader, mut boards) = (&mut self.reader, 0);
        let (last_line, labelled) = (reader.scanner.line, reader.numbers().to_vec());
        let mut is_same_board = false;
        let rewound = reader.scanner.rewind();
        while rewound && reader.scanner.line == line {
            reader.scanner.next()?;
        }
        while rewound
            && reader.scanner.is_near_mark()
            && (boards > 0 || reader.scanner.line <= last_line)
        {
            match reader.scanner.peek()? {
                Token::LineEnd => drop(reader.scanner.next()?),
                token if token.is_numeric() && reader.scanner.is_bare() => {
                    match reader.board(&self.format, false) {
                        Ok(board) => {
                            is_same_board |= boards == 0 && reader.numbers() == labelled;
                            boards += usize::from(board.is_some());
                        }
                        Err(Error::Parse { .. }) => {
                            boards = 0;
                            break;
                        }
                        Err(other) => return Err(other),
                    }
                }
                Token::End => break,
                _ if boards == 0 => reader.scanner.pass_line()?,
                _ => break,
            }
        }
        if boards > 0 && !is_same_board {
            self.skipped.note_doubtful_title(line);
        }
        if reader.scanner.rewind() { Ok(boards > 0) } else { Err(too_spread_out(line)) }
    }

    /// Gives the first of them.
    fn pass_numbers(&mut self) -> Result<Token> {
        let scanner = &mut self.reader.scanner;
        let first = scanner.next()?;
        self.skipped.pass(&first, scanner.line, false);
        while scanner.peek()?.is_numeric() {
            self.skipped.pass(&scanner.next()?, scanner.line, false);
        }
        self.after = After::Word;
        Ok(first)
    }

    /// Before the first board it is their count, and later a pasted answer.
    fn lone_number(&mut self, number: i64) -> Result<()> {
        let line = self.reader.scanner.line;
        let is_count = self.boards == 0 && self.reader.scanner.is_bare();
        if is_count && self.stated_count.replace((number, line)).is_some() {
            let problem = "stands alone; before the first board only the count of boards may";
            return Err(Error::at(line, format!("{number} {problem}")));
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        self.skipped.end_text(self.boards, self.warn)?;
        match (self.stated_count, self.boards) {
            (Some((count, line)), found) if u64::try_from(count) != Ok(found) => {
                let problem = format!("the count of boards is {count}, but the text holds {found}");
                Err(Error::at(line, problem))
            }
            _ => Ok(()),
        }
    }
}

impl<R: Read, B> Iterator for Boards<R, B> {
    type Item = Result<B>;

    #[inline]
    fn next(&mut self) -> Option<Result<B>> {
        let next = (!self.ended).then(|| self.next_board())?.transpose();
        self.ended = !matches!(next, Some(Ok(_)));
        next
    }
}

/// If that is closed, the boards are still worth reading.
fn warn_on_standard_error(warning: &str) -> Result<()> {
    writeln!(std::io::stderr(), "warning: {warning}").or(Ok(()))
}

fn too_spread_out(line: u64) -> Error {
    Error::at(line, "the numbers from here on are spread over too many megabytes to be a board")
}
