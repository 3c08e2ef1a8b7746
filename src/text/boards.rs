//! Finding the boards in a text: a line is part of a board, is plainly no board, or is refused.
//!
//! A board is tried wherever numbers begin, except in a comment. If that fails on a line of bare
//! numbers, the text is refused. [`Skipped`] decides for any other line.

use std::io::Read;

use super::reader::{Format, Reader, not_a_number};
use super::refusal::{Fault, refusal, with_advice};
use super::skipped::Skipped;
use super::token::Token;
use super::{comments, hints};
use crate::{Error, Result};

/// What came last on the present line.
#[derive(Clone, Copy, PartialEq)]
enum After {
    Nothing,
    Board,
    Word,
}

/// The boards `B` of a text, ending at the first error, and its rules `R`.
pub struct Boards<'a, B, R> {
    reader: Reader<'a>,
    format: Format<B, R>,
    skipped: Skipped,
    /// The likeliest cause, if the text since the last board is refused.
    fault: Option<Fault>,
    after: After,
    /// The count before the first board, and its line.
    stated_count: Option<(i64, u64)>,
    rules: Option<R>,
    first_comment: Option<u64>,
    boards: u64,
    /// Where the last board began.
    line: u64,
    ended: bool,
}

impl<'a, B: PartialEq, R: Copy + Default + PartialEq> Boards<'a, B, R> {
    pub(crate) fn new(source: impl Read + 'a, format: Format<B, R>) -> Self {
        Self {
            reader: Reader::new(source),
            format,
            skipped: Skipped::default(),
            fault: None,
            after: After::Nothing,
            stated_count: None,
            rules: None,
            first_comment: None,
            boards: 0,
            line: 1,
            ended: false,
        }
    }

    /// Those on the text's line of rules, or else the defaults. The first board settles them.
    pub fn rules(&self) -> R {
        self.rules.unwrap_or_default()
    }

    /// The one board of a text that must not hold several.
    pub fn only(&mut self) -> Result<B> {
        let board = self.next().expect("a text with no board is an error")?;
        match self.next().transpose()? {
            None => Ok(board),
            Some(_) => Err(Error::at(self.line, "a second board begins, where one was expected")),
        }
    }

    /// Hands the boards to `take`. If that refuses one, the error names its line.
    pub(crate) fn feed<T>(&mut self, take: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        take(self).map_err(|error| match error {
            Error::Board(problem) if !self.ended && self.boards > 0 => {
                Error::at(self.line, problem)
            }
            other => other,
        })
    }

    /// Reads a token, or the board that begins with it.
    fn read_on(&mut self, line: u64) -> Result<Option<B>> {
        match self.reader.scanner.peek()? {
            Token::End => self.finish(line)?,
            Token::LineEnd => {
                self.reader.scanner.next()?;
                self.end_line(line)?;
                self.after = After::Nothing;
            }
            token if token.is_numeric() => {
                let Some(board) = self.try_board()? else { return Ok(None) };
                if self.skipped.is_doubtful_label(self.reader.numbers().len()) {
                    return Err(self.refusal(line, false));
                }
                self.after = After::Board;
                return self.count_board(line).map(|()| Some(board));
            }
            // After a word, `#` is a part of a label, as in `Case #1:`.
            token if token.opens_comment() && self.after != After::Word => self.comment()?,
            _ => {
                self.skipped.pass(self.reader.scanner.next()?, line);
                self.after = After::Word;
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn count_board(&mut self, line: u64) -> Result<()> {
        if self.after != After::Nothing || self.skipped.board_above.is_none() {
            self.end_skipped(line)?;
            self.fault = None;
        }
        (self.boards, self.line, self.skipped.board_above) = (self.boards + 1, line, Some(line));
        Ok(())
    }

    /// Reads the board that begins at the next number, or else passes the numbers up to a word.
    fn try_board(&mut self) -> Result<Option<B>> {
        let (line, follows_board) = (self.reader.scanner.line, self.after == After::Board);
        let is_bare =
            self.after == After::Nothing && self.reader.scanner.last_wrapped_line() < line;
        self.reader.scanner.mark();
        let problem = match self.reader.board(&self.format, !is_bare && !follows_board) {
            Ok(Some(board)) if self.reader.scanner.line == line => return Ok(Some(board)),
            Ok(Some(_)) if follows_board => return Err(self.reader.out_of_step()),
            Ok(Some(board)) => return self.unless_title(board, line).map(Some),
            Ok(None) => None,
            Err(Error::Parse { line, problem }) => Some((line, problem)),
            Err(other) => return Err(other),
        };
        let (last_line, numbers_read) = (self.reader.scanner.line, self.reader.numbers().len());
        let (is_rewound, has_failed) = (self.reader.scanner.rewind(), problem.is_some());
        // A try that begins inside an earlier one is out of step, unless that was a title.
        let is_over = |it: &Fault| it.lines.1 < line || (is_bare && it.numbers_read <= 2);
        if let Some((at, problem)) = problem.filter(|_| self.fault.as_ref().is_none_or(is_over)) {
            let (lines, text) = ((line, last_line), self.reader.scanner.preview()?);
            self.fault = Some(Fault { lines, numbers_read, line: at, problem, text });
        }
        if !is_rewound || (follows_board && has_failed) {
            return Err(self.refusal(line, true));
        }
        let first = self.reader.scanner.peek()?;
        while self.reader.scanner.peek()?.is_numeric() {
            self.skipped.pass(self.reader.scanner.next()?, line);
        }
        self.after = After::Word;
        let next = self.reader.scanner.peek()?;
        let is_whole_line = is_bare && !matches!(next, Token::Word(_));
        if has_failed && (is_whole_line || (is_bare && next.opens_comment())) {
            return Err(self.refusal(line, true));
        }
        match first {
            Token::Number(number) if follows_board => {
                let problem = "is left over after a board: there are too many numbers or too few";
                Err(Error::at(line, format!("{number} {problem}")))
            }
            Token::Number(number) if is_whole_line => self.lone_number(number, line),
            _ => Ok(None),
        }
    }

    /// The `board` that was just read from `line` on, unless that line could also be a title above
    /// other boards. A large board's rows are too long to be the header of another.
    fn unless_title(&mut self, board: B, line: u64) -> Result<B> {
        let (last_line, reader) = (self.reader.scanner.line, &mut self.reader);
        let is_small = reader.numbers().len() <= 1000;
        if !(reader.may_begin_with_title() && is_small && reader.scanner.rewind()) {
            return Ok(board);
        }
        reader.scanner.pass_line()?;
        while reader.scanner.peek()? == Token::LineEnd {
            reader.scanner.next()?;
            if reader.scanner.peek()?.is_numeric() && reader.scanner.last_wrapped_line() <= line {
                match reader.board(&self.format, false) {
                    Ok(Some(other)) if other != board && reader.scanner.line >= last_line => {
                        let problem = "this could be a title, or the beginning of a board";
                        return Err(with_advice(line, problem));
                    }
                    Ok(Some(_)) if reader.scanner.line < last_line => {}
                    Ok(_) | Err(Error::Parse { .. }) => break,
                    Err(other) => return Err(other),
                }
            }
        }
        if !reader.scanner.rewind() {
            return Err(Error::at(line, "the board is spread over too many lines"));
        }
        reader.board(&self.format, true).map(|_| board)
    }

    /// Before the first board it is their count, and later a pasted answer.
    fn lone_number(&mut self, number: i64, line: u64) -> Result<Option<B>> {
        let is_count = self.boards == 0 && self.reader.scanner.last_wrapped_line() < line;
        if is_count && self.stated_count.replace((number, line)).is_some() {
            let problem = "stands alone; before the first board only the count of boards may";
            return Err(with_advice(line, &format!("{number} {problem}")));
        }
        Ok(None)
    }

    fn comment(&mut self) -> Result<()> {
        let line = self.reader.scanner.line;
        self.first_comment.get_or_insert(line);
        let rules = comments::read(&mut self.reader.scanner, &self.format)?;
        let is_settled = self.rules.is_some() || self.boards > 0;
        if is_settled && rules.is_some_and(|rules| rules != self.rules()) {
            let problem = "these rules differ from those above; a text has one set of rules";
            return Err(Error::at(line, problem));
        }
        self.rules = rules.or(self.rules);
        Ok(())
    }

    fn end_line(&mut self, line: u64) -> Result<()> {
        let suspect = self.skipped.end_line(line, self.format.could_be_board);
        suspect.map_or(Ok(()), |line| Err(self.refusal(line, false)))
    }

    fn end_skipped(&mut self, line: u64) -> Result<()> {
        self.end_line(line)?;
        self.skipped.end(self.boards).map_or(Ok(()), |line| Err(self.refusal(line, false)))
    }

    fn refusal(&self, line: u64, is_bare: bool) -> Error {
        refusal((line, is_bare), self.fault.as_ref(), &self.skipped, &self.format)
    }

    fn finish(&mut self, line: u64) -> Result<()> {
        self.ended = true;
        self.end_skipped(line)?;
        if self.boards == 0 {
            let (line, cause) = match (&self.fault, &self.skipped.word, self.first_comment) {
                (_, Some((word, 1)), _) if line <= 2 && hints::is_file_name(word) => {
                    (1, "this looks like a file's name; give the text that is in the file".into())
                }
                (Some(fault), ..) => (fault.line, fault.problem.clone()),
                (.., Some(line)) => (line, "what is in a comment is skipped".into()),
                (_, Some((word, at)), _) => (*at, not_a_number(word)),
                _ => (1, "one begins with a line of numbers".into()),
            };
            return Err(Error::at(line, format!("no board found: {cause}")));
        }
        let wrong_count = self.stated_count.filter(|&(count, _)| count != self.boards as i64);
        let Some((count, line)) = wrong_count else { return Ok(()) };
        let problem = format!("the count of boards is {count}, but the text holds {}", self.boards);
        Err(Error::at(line, problem))
    }
}

impl<B: PartialEq, R: Copy + Default + PartialEq> Iterator for Boards<'_, B, R> {
    type Item = Result<B>;

    #[inline(always)]
    fn next(&mut self) -> Option<Result<B>> {
        while !self.ended {
            let (line, at_start) = (self.reader.scanner.line, self.after == After::Nothing);
            // A board is returned from here, since each further copy of it slows the reading.
            if at_start
                && let Some(board) = (self.format.read_plain_board)(&mut self.reader.scanner)
            {
                return Some(
                    self.count_board(line).inspect_err(|_| self.ended = true).map(|()| board),
                );
            }
            if let Some(next) = self.read_on(line).inspect_err(|_| self.ended = true).transpose() {
                return Some(next);
            }
        }
        None
    }
}
