//! Bytes to tokens, with line numbers, in constant memory however long a line is.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::plain;
use crate::{Error, Result};

const BLOCK: u64 = 1 << 16;
/// A longer word is cut here. No number that the format can hold comes near it.
const LONGEST_WORD: usize = 24;
/// Enough for a word and the character that ends it.
const LOOKAHEAD: usize = LONGEST_WORD + 8;

#[derive(Debug, PartialEq)]
pub(crate) enum Token {
    Number(i64),
    /// `3x5`
    Size(i64, i64),
    Word(String),
    LineEnd,
    End,
}

pub(crate) struct Scanner<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    drained: bool,
    utf8: Vec<u8>,
    at: usize,
    /// The line that the next token is on.
    pub line: u64,
}

impl<R: Read> Scanner<R> {
    pub fn new(source: R) -> Self {
        let source = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build_with_buffer(source, vec![0; BLOCK as usize])
            .expect("the buffer holds a character");
        Self { source, drained: false, utf8: Vec::new(), at: 0, line: 1 }
    }

    pub fn error(&self, problem: impl Into<String>) -> Error {
        Error::Parse { line: self.line, problem: problem.into() }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Result<Token> {
        let digit = |byte: u8| i64::from(byte - b'0');
        let (token, length) = match self.utf8[self.at..] {
            [b'\n', ..] => (Token::LineEnd, 1),
            [b'\r', b'\n', ..] => (Token::LineEnd, 2),
            [units @ b'0'..=b'9', b' ', ..] => (Token::Number(digit(units)), 2),
            [tens @ b'0'..=b'9', units @ b'0'..=b'9', b' ', ..] => {
                (Token::Number(10 * digit(tens) + digit(units)), 3)
            }
            _ => return self.next_in_general(),
        };
        self.at += length;
        self.line += u64::from(token == Token::LineEnd);
        Ok(token)
    }

    fn next_in_general(&mut self) -> Result<Token> {
        loop {
            if self.utf8.len() - self.at < LOOKAHEAD && !self.drained {
                self.refill()?;
            }
            let Some(first) = self.char_at(self.at) else { return Ok(Token::End) };
            if first == '\0' {
                let problem = "a zero byte: this is a binary file, or UTF-16 without its \
                               byte-order mark; save it as UTF-8 text";
                return Err(self.error(problem));
            }
            if !separates(first) {
                return Ok(self.word());
            }
            self.at += first.len_utf8();
            if matches!(first, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}') {
                self.at += usize::from(first == '\r' && self.utf8.get(self.at) == Some(&b'\n'));
                self.line += 1;
                return Ok(Token::LineEnd);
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

    fn refill(&mut self) -> Result<()> {
        self.utf8.drain(..self.at);
        self.at = 0;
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
            && let Some(next) = self.char_at(self.at).filter(|&c| !separates(c) && c != '\0')
        {
            self.at += next.len_utf8();
        }
        let word = String::from_utf8_lossy(&self.utf8[start..self.at]);
        if word.len() >= LONGEST_WORD {
            return Token::Word(format!("{word}..."));
        }
        let size = || {
            let (rows, cols) = word.split_once(['x', 'X', '×'])?;
            Some(Token::Size(rows.parse().ok()?, cols.parse().ok()?))
        };
        let number = word.parse().ok().map(Token::Number);
        number.or_else(size).unwrap_or_else(|| Token::Word(word.into()))
    }
}

/// Byte-order marks turn up inside files that were joined, and zero-width spaces in web pages.
#[inline]
fn separates(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '\u{feff}' | '\u{200b}')
}
