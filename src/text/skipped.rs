//! The lines between two boards, and whether they are plainly no board.
//!
//! At least half of any board's numbers are *codes*, from 0 to 8. A *row* has a code, three or more
//! numbers, and few words. A *header* is a size, or two numbers alone. One header can be a title,
//! and one row after a label can be a list of answers. Anything more could be a board.

use std::mem::take;

use super::hints::numbers_in;
use super::token::Token;

/// A board of the judge's size has at least 24 codes. This leaves room for some slips.
pub(super) const CODES_IN_BOARD: usize = 20;
/// A line's first tokens, which are enough for a small board or the rules.
pub(super) const TOKENS_KEPT: usize = 256;

pub(super) fn is_code(number: i64) -> bool {
    (0..=8).contains(&number)
}

#[derive(Default)]
struct Line {
    /// A word or a size is `None`. `size_at` is the place of the last size.
    tokens: Vec<Option<i64>>,
    size_at: Option<usize>,
    words: usize,
    /// These two include the numbers within words, as in `1-2-3`.
    numbers: usize,
    codes: usize,
    has_comment: bool,
    has_label_of_line_above: bool,
}

#[derive(Default)]
pub(super) struct Skipped {
    line: Line,
    /// The last word, and its line.
    pub word: Option<(String, u64)>,
    /// Where the last board began, until a line is skipped.
    pub board_above: Option<u64>,
    /// The first line with a header, a row and a code.
    header: Option<u64>,
    row: Option<u64>,
    code: Option<u64>,
    codes: usize,
    /// The lines that could each be a pasted answer.
    answers: u64,
}

impl Skipped {
    pub fn pass(&mut self, token: Token, at: u64) {
        let line = &mut self.line;
        if line.tokens.len() < TOKENS_KEPT {
            line.size_at = token.resembles_size().then_some(line.tokens.len()).or(line.size_at);
            line.tokens.push(token.number());
        }
        line.has_comment |= token.opens_comment();
        let numbers = match token {
            Token::Size(rows, cols) => vec![rows, cols],
            Token::Word(ref word) => numbers_in(word).collect(),
            _ => token.number().into_iter().collect(),
        };
        line.numbers += numbers.len();
        line.codes += numbers.into_iter().filter(|&number| is_code(number)).count();
        if let Token::Word(word) = token {
            line.words += usize::from(word.contains(char::is_alphabetic) && !line.has_comment);
            if word.contains(char::is_alphanumeric) || line.tokens.len() == 1 {
                let before = self.word.replace((word.clone(), at));
                line.has_label_of_line_above = before == Some((word, at - 1));
            }
        }
    }

    /// Whether the label of a board with this many numbers could be a damaged part of it.
    pub fn is_doubtful_label(&self, numbers: usize) -> bool {
        let Line { tokens, size_at, .. } = &self.line;
        size_at.is_some_and(|at| at + 1 == tokens.len()) || (self.line.numbers >= 2 && numbers < 20)
    }

    /// If what was skipped so far could be a board, gives the line on which that begins.
    pub fn end_line(&mut self, at: u64, is_small_board: fn(&[Option<i64>]) -> bool) -> Option<u64> {
        if self.line.tokens.is_empty() {
            return None;
        }
        let Line { tokens, size_at, words, numbers, codes, has_label_of_line_above, .. } =
            take(&mut self.line);
        let after_size = size_at.map(|size_at| &tokens[size_at + 1..]);
        let is_row = codes > 0 && numbers >= 3 && numbers > 2 * words;
        let is_pair = codes > 0 && numbers == 2 && (words == 0 || has_label_of_line_above);
        let has_no_label = tokens[0].is_some() || size_at == Some(0) || has_label_of_line_above;
        let first_numbers = |tokens: &[Option<i64>]| tokens.iter().take(3).flatten().count();
        let is_left_over = self.board_above.is_some() && first_numbers(&tokens) == 3;
        if (is_row && (has_no_label || self.row.or(self.header).is_some()))
            || (is_pair && self.header.is_some())
            || (is_left_over && codes > 0)
            || after_size.is_some_and(|rest| matches!(rest, [Some(_)]) || first_numbers(rest) >= 2)
            || codes >= CODES_IN_BOARD
            || is_small_board(&tokens)
        {
            return self.header.or(self.row).or(Some(at));
        }
        let is_header = (is_pair && words == 0) || after_size.is_some_and(<[_]>::is_empty);
        self.header = self.header.or(is_header.then_some(at));
        (self.row, self.board_above) = (self.row.or(is_row.then_some(at)), None);
        self.answers += u64::from((1..=2).contains(&numbers));
        if codes > 0 && words <= 4 * (numbers - 1) {
            (self.code, self.codes) = (self.code.or(Some(at)), self.codes + codes);
        }
        None
    }

    /// As `end_line`, for all that lies between two boards: whether it has a board's codes, outside
    /// of sentences. One answer for each of the `boards` is no board.
    pub fn end(&mut self, boards: u64) -> Option<u64> {
        let (codes, answers) = (take(&mut self.codes), take(&mut self.answers));
        (self.header, self.row) = (None, None);
        let are_answers = answers == boards && codes as u64 <= 2 * answers;
        self.code.take().filter(|_| codes >= CODES_IN_BOARD && !are_answers)
    }
}
