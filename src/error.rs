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
    /// Bytes that `to_bytes` did not write.
    #[error("the stored game is damaged")]
    Damaged,
    /// The system refused the memory.
    #[error("not enough memory for so many boards")]
    Memory,
    /// The observer of the [`Runner`](crate::Runner) ended the call.
    #[error("stopped")]
    Stopped,
    /// The source or sink of text failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// A wrong number in a board, before it is known whether an array or a text held it.
#[derive(Debug)]
pub(crate) struct BadNumber {
    /// Its place among the board's numbers, in the order of the text format.
    pub at: usize,
    pub problem: String,
}

impl BadNumber {
    pub fn in_board(self, index: usize) -> Error {
        Error::Board(format!("board {index}: {}", self.problem))
    }
}

impl From<BadNumber> for Error {
    fn from(bad_number: BadNumber) -> Self {
        Self::Board(bad_number.problem)
    }
}

/// `value`, if it is among the `allowed`.
pub(crate) fn within<T: PartialOrd + Display>(
    what: &str,
    value: T,
    allowed: RangeInclusive<T>,
) -> Result<T> {
    if allowed.contains(&value) {
        return Ok(value);
    }
    let (least, most) = allowed.into_inner();
    Err(Error::Board(format!("{what} is {value}; it must be from {least} to {most}")))
}
