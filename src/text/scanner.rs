//! Bytes to tokens, with line numbers, in constant memory however long a line is.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::{Error, Result};

const BLOCK: u64 = 1 << 16;
/// A longer word is cut here. No number that the format can hold comes near it.
const LONGEST_WORD: usize = 24;
/// Enough for a word and the character that ends it.
const LOOKAHEAD: usize = LONGEST_WORD + 8;

#[derive(Debug, PartialEq)]
pub(super) enum Token {
    Number(i64),
    /// `3x5`
    Size(i64, i64),
    Word(String),
    LineEnd,
    End,
}

pub(super) struct Scanner<R> {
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

    pub fn next(&mut self) -> Result<Token> {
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

    /// Reads the commonest text, numbers of one or two digits with one space between, into `out`,
    /// and says how many. Stops before a line end and before anything that needs [`Self::next`].
    ///
    /// Whether a number has one digit or two is a coin toss, so that is never branched on.
    #[inline]
    pub fn short_numbers(&mut self, out: &mut [i64]) -> usize {
        let (mut at, mut count) = (self.at, 0);
        while let (Some(slot), Some(&[first, second, third])) =
            (out.get_mut(count), self.utf8.get(at..at + 3))
        {
            let (tens, units) = (first.wrapping_sub(b'0'), second.wrapping_sub(b'0'));
            let two = units < 10;
            let after = std::hint::select_unpredictable(two, third, second);
            if tens >= 10 || !matches!(after, b' ' | b'\n' | b'\r') {
                break;
            }
            let (tens, units) = (i64::from(tens), i64::from(units));
            *slot = std::hint::select_unpredictable(two, tens * 10 + units, tens);
            count += 1;
            at += 2 + usize::from(two);
            if after != b' ' {
                at -= 1;
                break;
            }
        }
        self.at = at;
        count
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
