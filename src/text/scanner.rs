//! Bytes to tokens, with line numbers, in bounded memory however long a line is.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::plain;
use super::token::{LONGEST_WORD, Token, ends_line, separates, wraps};
use crate::{Error, Result};

const BLOCK: u64 = 1 << 16;
/// Enough for a word and the character that ends it.
const LOOKAHEAD: usize = LONGEST_WORD + 8;
/// How far [`Scanner::rewind`] can go back.
const MAX_MARKED: usize = 1 << 20;

pub(crate) struct Scanner<'a> {
    source: DecodeReaderBytes<Box<dyn Read + 'a>, Vec<u8>>,
    drained: bool,
    utf8: Vec<u8>,
    at: usize,
    /// The line that the next token is on.
    pub(super) line: u64,
    /// The last quote, bracket or the like that was passed, and its line.
    wrapper: (char, u64),
    /// `at`, `line` and `wrapper`, as they were at the mark.
    mark: Option<(usize, u64, (char, u64))>,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(source: Box<dyn Read + 'a>) -> Self {
        let source = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build_with_buffer(source, vec![0; BLOCK as usize])
            .expect("the buffer holds a character");
        let wrapper = (' ', 0);
        Self { source, drained: false, utf8: Vec::new(), at: 0, line: 1, wrapper, mark: None }
    }

    pub(super) fn error(&self, problem: impl ToString) -> Error {
        Error::at(self.line, problem)
    }

    /// The last line with more than spaces and commas around its tokens.
    pub(super) fn last_wrapped_line(&self) -> u64 {
        self.wrapper.1
    }

    pub(super) fn mark(&mut self) {
        self.mark = Some((self.at, self.line, self.wrapper));
    }

    /// Goes back to the mark, unless that is too far behind.
    pub(super) fn rewind(&mut self) -> bool {
        self.mark.map(|mark| (self.at, self.line, self.wrapper) = mark).is_some()
    }

    /// The next few lines, which stay unread.
    pub(super) fn preview(&mut self) -> Result<String> {
        const BYTES: usize = 2048;
        self.look_ahead(BYTES)?;
        let rest = &self.utf8[self.at..];
        Ok(String::from_utf8_lossy(&rest[..rest.len().min(BYTES)]).into())
    }

    /// The next token, unless the line ends there.
    pub(super) fn next_in_line(&mut self) -> Result<Option<Token>> {
        match self.peek()? {
            Token::LineEnd | Token::End => Ok(None),
            _ => self.next().map(Some),
        }
    }

    /// Stops before the line's end.
    pub(super) fn pass_line(&mut self) -> Result<()> {
        while self.next_in_line()?.is_some() {}
        Ok(())
    }

    #[inline(always)]
    pub(super) fn peek(&mut self) -> Result<Token> {
        let rest = &self.utf8[self.at..];
        if rest.len() < LOOKAHEAD || !matches!(rest[0], b'0'..=b'9' | b'\n') {
            self.pass_gaps()?;
        }
        let before = (self.at, self.line);
        let token = self.next()?;
        (self.at, self.line) = before;
        Ok(token)
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Result<Token> {
        let mut number = [0];
        if self.short_numbers(&mut number) == 1 {
            return Ok(Token::Number(number[0]));
        }
        self.at += match self.utf8[self.at..] {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return self.next_in_general(),
        };
        self.line += 1;
        Ok(Token::LineEnd)
    }

    /// Reads numbers of one or two digits for as long as they come, and says how many.
    #[inline(always)]
    pub(super) fn short_numbers(&mut self, numbers: &mut [i64]) -> usize {
        let (mut at, mut count) = (self.at, 0);
        while count < numbers.len()
            && let Some(&[first @ b'0'..=b'9', second, third]) = self.utf8[at..].first_chunk()
        {
            let (first, units) = (first - b'0', second.wrapping_sub(b'0'));
            let (number, length, after) =
                if units <= 9 { (10 * first + units, 2, third) } else { (first, 1, second) };
            at += match after {
                b' ' | b',' | b'\t' => length + 1,
                b'\n' | b'\r' => length,
                _ => break,
            };
            numbers[count] = number.into();
            count += 1;
        }
        self.at = at;
        count
    }

    fn next_in_general(&mut self) -> Result<Token> {
        match self.pass_gaps()? {
            None => Ok(Token::End),
            Some('\0') => Err(self.error(
                "a zero byte: this is a binary file, or UTF-16 without its byte-order mark; \
                 save it as UTF-8 text",
            )),
            Some(first) if ends_line(first) => {
                self.at += first.len_utf8();
                self.at += usize::from(first == '\r' && self.utf8.get(self.at) == Some(&b'\n'));
                self.line += 1;
                Ok(Token::LineEnd)
            }
            Some(_) => Ok(self.word()),
        }
    }

    /// Stops before the next token, which is then wholly in memory, and gives its first character.
    #[inline]
    fn pass_gaps(&mut self) -> Result<Option<char>> {
        loop {
            self.look_ahead(LOOKAHEAD)?;
            match self.char_at(self.at) {
                Some(gap) if separates(gap) && !ends_line(gap) => self.at += gap.len_utf8(),
                Some(wrapper) if wraps(wrapper) => {
                    (self.at, self.wrapper) = (self.at + wrapper.len_utf8(), (wrapper, self.line));
                }
                first => return Ok(first),
            }
        }
    }

    /// Reads whole lines of exactly `N` short numbers each, if that is what comes and `accept`
    /// takes them. Otherwise reads nothing.
    #[inline(always)]
    pub fn plain_lines<const LINES: usize, const N: usize, T>(
        &mut self,
        accept: impl FnOnce(&[[u8; N]; LINES]) -> Option<T>,
    ) -> Option<T> {
        let (mut lines, mut at) = ([[0; N]; LINES], self.at);
        for numbers in &mut lines {
            let window = self.utf8.get(at.checked_sub(1)?..)?.first_chunk()?;
            at += plain::line(window, numbers)?;
        }
        let accepted = accept(&lines)?;
        (self.at, self.line) = (at, self.line + LINES as u64);
        Some(accepted)
    }

    #[inline]
    fn look_ahead(&mut self, bytes: usize) -> Result<()> {
        if self.utf8.len() - self.at < bytes && !self.drained { self.refill() } else { Ok(()) }
    }

    fn refill(&mut self) -> Result<()> {
        self.mark = self.mark.filter(|&(at, ..)| self.at - at <= MAX_MARKED);
        let passed = self.mark.as_mut().map_or(self.at, |(at, ..)| std::mem::take(at));
        self.utf8.drain(..passed);
        self.at -= passed;
        let read = self.source.by_ref().take(BLOCK).read_to_end(&mut self.utf8)?;
        self.drained = (read as u64) < BLOCK;
        Ok(())
    }

    #[inline]
    fn char_at(&self, at: usize) -> Option<char> {
        match *self.utf8.get(at)? {
            ascii @ ..0x80 => Some(ascii.into()),
            _ => {
                let bytes = &self.utf8[at..self.utf8.len().min(at + 4)];
                bytes.utf8_chunks().next()?.valid().chars().next()
            }
        }
    }

    fn word(&mut self) -> Token {
        let start = self.at;
        while self.at - start < LONGEST_WORD
            && let Some(next) = self.char_at(self.at)
            && !(separates(next) || wraps(next) || next == '\0')
        {
            self.at += next.len_utf8();
            // A label may touch its number.
            if matches!(next, ':' | '=') {
                break;
            }
        }
        let word = String::from_utf8_lossy(&self.utf8[start..self.at]);
        if word.len() >= LONGEST_WORD {
            return Token::Word(format!("{word}..."));
        }
        Token::of(&word, self.wrapper == ('[', self.line))
    }
}
