//! What can go wrong.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// The result of any call in this crate that can fail. A call that fails changes nothing.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call failed. Messages name the place, the value and what is allowed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board or rule option that the game does not allow.
    #[error("{0}")]
    Board(String),
    /// Text that does not hold boards.
    #[error("line {line}: {problem}")]
    Parse {
        /// Counted from 1.
        line: u64,
        /// What is wrong there.
        problem: String,
    },
    /// A move that the rules forbid.
    #[error("{0}")]
    Move(String),
    /// A result that does not fit its type.
    #[doc(hidden)]
    #[error("{0}")]
    Overflow(String),
    /// Bytes that `to_bytes` did not write.
    #[error("the stored game is damaged")]
    Damaged,
    /// The system refused the memory.
    #[error("not enough memory for this many boards")]
    Memory,
    /// The observer of the [`Runner`](crate::Runner) ended the call.
    #[error("stopped")]
    Stopped,
    /// The source or sink of text failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Error {
    pub(crate) fn at(line: u64, problem: impl ToString) -> Self {
        Self::Parse { line, problem: problem.to_string() }
    }

    /// A stored board whose two positions do not belong together.
    pub(crate) fn not_from_its_start(board: usize) -> Self {
        Self::Board(format!("board {board}: its position does not follow from its start"))
    }

    /// Two sets of boards that cannot be in one batch, each with its name and its kind.
    pub(crate) fn unlike_parts(name: impl Display, kind: &str, other: &str, others: &str) -> Self {
        let rule = "a batch holds boards of one size and rules";
        Self::Board(format!("{name} is {kind}, but {other} is {others}; {rule}"))
    }
}

/// A wrong number in a board, before it is known whether an array or a text held it.
#[derive(Debug)]
pub(crate) struct BadNumber {
    /// Its place among the board's numbers, in the order of the text format.
    pub at: usize,
    pub problem: String,
}

impl BadNumber {
    pub fn not_for_text(cause: &str) -> Self {
        let advice = "use pickle, or a batch's save";
        Self { at: 0, problem: format!("the text format cannot hold it: {cause}; {advice}") }
    }

    pub fn has_moved() -> Self {
        let problem = "the game has moved, and the text format holds only starts; \
            reset a copy to get the start, or keep the position with pickle or a batch's save";
        Self { at: 0, problem: problem.into() }
    }

    pub fn in_board(self, index: usize) -> Error {
        Error::Board(format!("board {index}: {}", self.problem))
    }
}

impl From<BadNumber> for Error {
    fn from(bad_number: BadNumber) -> Self {
        Self::Board(bad_number.problem)
    }
}

/// A whole number as a user gave it, before it is checked. A still larger one is cut to fit.
pub(crate) type Given = i128;

/// `value`, if it is among the `allowed`.
pub(crate) fn within<T: TryFrom<Given> + PartialOrd + Display>(
    what: &str,
    value: impl Into<Given>,
    allowed: RangeInclusive<T>,
) -> Result<T> {
    let value = value.into();
    T::try_from(value).ok().filter(|value| allowed.contains(value)).ok_or_else(|| {
        let (value, least, most) = (shown(value), allowed.start(), allowed.end());
        Error::Board(format!("{what} is {value}; it must be from {least} to {most}"))
    })
}

/// A number for a message: short, however large it is.
pub(crate) fn shown(value: Given) -> String {
    match value.unsigned_abs().checked_ilog10() {
        Some(30..) => "a number of over 30 digits".into(),
        _ => value.to_string(),
    }
}
