//! Bytes to tokens, with line numbers, in bounded memory however long a line is.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::plain;
use crate::{Error, Result};

const BLOCK: u64 = 1 << 16;
/// A longer word is cut here. No number that the format can hold comes near it.
const LONGEST_WORD: usize = 24;
/// Enough for a word and the character that ends it.
const LOOKAHEAD: usize = LONGEST_WORD + 8;
/// How far [`Scanner::rewind`] can go back: enough for the largest board, in quotes.
const MAX_MARKED: usize = 8 << 20;

#[derive(Debug, PartialEq)]
pub(crate) enum Token {
    Number(i64),
    /// `3x5`
    Size(i64, i64),
    Word(String),
    LineEnd,
    End,
}

impl Token {
    pub fn of(word: &str) -> Self {
        let size = || {
            let (rows, cols) = word.split_once(['x', 'X', '×'])?;
            Some(Self::Size(rows.parse().ok()?, cols.parse().ok()?))
        };
        let number = word.parse().ok().map(Self::Number);
        number.or_else(size).unwrap_or_else(|| Self::Word(word.into()))
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Size(..))
    }

    pub fn opens_comment(&self) -> bool {
        let marks = ["#", "//", "/*", "--", "!--", "%"];
        matches!(self, Self::Word(word) if marks.iter().any(|mark| word.starts_with(mark)))
    }
}

pub(crate) struct Scanner<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    drained: bool,
    utf8: Vec<u8>,
    at: usize,
    /// The line that the next token is on.
    pub line: u64,
    /// The last line on which a quote, bracket or the like was passed.
    wrapped_line: u64,
    /// `at`, `line` and `wrapped_line`, as they were at the mark.
    mark: Option<(usize, u64, u64)>,
}

impl<R: Read> Scanner<R> {
    pub fn new(source: R) -> Self {
        let source = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build_with_buffer(source, vec![0; BLOCK as usize])
            .expect("the buffer holds a character");
        Self {
            source,
            drained: false,
            utf8: Vec::new(),
            at: 0,
            line: 1,
            wrapped_line: 0,
            mark: None,
        }
    }

    pub fn error(&self, problem: impl ToString) -> Error {
        Error::at(self.line, problem)
    }

    /// Whether this line has had nothing but spaces and commas around its tokens so far.
    pub fn is_bare(&self) -> bool {
        self.wrapped_line != self.line
    }

    #[inline]
    pub fn mark(&mut self) {
        self.mark = Some((self.at, self.line, self.wrapped_line));
    }

    /// Goes back to the mark, unless that is too far behind.
    pub fn rewind(&mut self) -> bool {
        self.mark.map(|mark| (self.at, self.line, self.wrapped_line) = mark).is_some()
    }

    /// Whether the mark is so near that reading another board will not lose it.
    pub fn is_near_mark(&self) -> bool {
        self.mark.is_some_and(|(at, ..)| self.at - at < MAX_MARKED / 8)
    }

    /// The next few lines, which stay unread.
    pub fn preview(&mut self) -> Result<String> {
        const BYTES: usize = 1024;
        self.look_ahead(BYTES)?;
        let rest = &self.utf8[self.at..];
        Ok(String::from_utf8_lossy(&rest[..rest.len().min(BYTES)]).into())
    }

    /// Stops before the line's end.
    pub fn pass_line(&mut self) -> Result<()> {
        while !matches!(self.peek()?, Token::LineEnd | Token::End) {
            self.next()?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn peek(&mut self) -> Result<Token> {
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
    pub fn next(&mut self) -> Result<Token> {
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
    pub fn short_numbers(&mut self, numbers: &mut [i64]) -> usize {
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
                    (self.at, self.wrapped_line) = (self.at + wrapper.len_utf8(), self.line);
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
            && let Some(next) = self.char_at(self.at).filter(|&c| !ends_word(c))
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
        Token::of(&word)
    }
}

/// Byte-order marks turn up inside files that were joined, and zero-width spaces in web pages.
#[inline]
fn separates(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '\u{feff}' | '\u{200b}')
}

/// What spreadsheets, programs and mail put around numbers.
#[inline]
fn wraps(character: char) -> bool {
    matches!(character, ';' | '|' | '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
        || matches!(character, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>')
}

#[inline]
fn ends_line(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

#[inline]
fn ends_word(character: char) -> bool {
    separates(character) || wraps(character) || character == '\0'
}
