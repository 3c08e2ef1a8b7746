//! The shark game: Baekjoon 19236.
//!
//! A shark bites a fish on the line ahead of it, the other fish swim, and so on until it has
//! nothing to bite. The answer is the highest sum of fish numbers it can eat.

mod batch;
mod board;
mod fast;
mod game;
mod geometry;
mod lockstep;
mod random;
mod rules;
mod stored;
mod text;

pub use batch::Batch;
pub use board::{Board, Direction, MAX_CELLS, Rules};
pub use fast::search::Hunt;
pub use game::{Bite, Game};
pub use random::Recipe;
pub use rules::{Position, Swim, Swimmer};
pub use text::read;
#[doc(hidden)]
pub use text::write_answers;
