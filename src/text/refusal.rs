//! The error for numbers that cannot be read as a board: its line, and its likeliest cause.

use super::hints::likely_cause;
use super::reader::{Format, not_a_number};
use super::skipped::Skipped;
use crate::Error;

/// A failed try to read a board.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {problem}")]
pub(super) struct Fault {
    /// Where the try began, and where it stopped.
    pub lines: (u64, u64),
    pub numbers_read: usize,
    pub line: u64,
    pub problem: String,
    /// The text from the try's beginning on.
    pub text: String,
}

pub(super) fn with_advice(line: u64, problem: &str) -> Error {
    Error::at(line, format!("{problem}. To skip a line, put \"# \" before it"))
}

/// Refuses the numbers from `line` on. Bare ones are surely meant as a board.
#[cold]
pub(super) fn refusal<B, R>(
    (line, is_bare): (u64, bool),
    fault: Option<&Fault>,
    skipped: &Skipped,
    format: &Format<B, R>,
) -> Error {
    let doubt = "these numbers could be a board, or a part of one, but cannot be read";
    let fault = fault.filter(|fault| fault.lines.1 >= line);
    let (at, mut message) = match (fault, fault.and_then(|it| likely_cause(&it.text, format))) {
        (None, _) => (line, format!("{doubt}: a board is rows of whole numbers")),
        (Some(it), Some(cause)) => (it.lines.0, format!("{cause} ({it})")),
        (Some(it), None) if is_bare => (it.line, it.problem.clone()),
        (Some(it), None) => (line, format!("{doubt} ({it})")),
    };
    let is_short = fault.is_some_and(|fault| fault.numbers_read <= 8);
    // A word among the numbers may be a mistyped one.
    let word = skipped.word.as_ref().filter(|(word, word_line)| {
        let is_label = word.ends_with([':', '=']);
        word_line + 1 >= line && !is_label && !message.contains(&not_a_number(word))
    });
    if let Some((word, _)) = word.filter(|(_, word_line)| is_bare && *word_line == at) {
        message = format!("the word {word:?} was taken for a label; after it, {message}");
    } else if let Some((word, word_line)) = word {
        message += &format!("; see also line {word_line}, where {}", not_a_number(word));
    } else if let Some(above) = skipped.board_above.filter(|_| is_short) {
        message += &format!("; or the board from line {above} has a row too many");
    }
    with_advice(at, &message)
}
