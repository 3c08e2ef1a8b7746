//! The shark game: Baekjoon 19236.
//!
//! A shark bites a fish on the line ahead of it, the other fish swim, and so on until it has
//! nothing to bite. The answer is the highest sum of fish numbers it can eat.

mod batch;
mod board;
mod game;
mod lanes;
mod lockstep;
mod packed;
mod random;
mod rules;
mod search;
mod stored;
mod text;
mod waters;

pub use batch::Batch;
pub use board::{Board, Direction, MAX_CELLS, Rules};
pub use game::{Bite, Game};
pub use random::Recipe;
pub use rules::{Position, Swim, Swimmer};
pub use search::Hunt;
pub use text::{read, write_answers};
