//! The shark game: Baekjoon 19236.
//!
//! A shark bites a fish on the line ahead of it, the other fish swim, and so on until it has
//! nothing to bite. The answer is the highest sum of fish numbers it can eat.

mod batch;
mod board;
pub(crate) mod builder;
pub(crate) mod check;
mod editing;
mod fast;
mod game;
mod geometry;
mod hunts;
mod lockstep;
pub(crate) mod printed;
mod random;
mod record;
pub(crate) mod replay;
mod results;
mod rules;
pub(crate) mod setup;
mod solve;
mod state;
mod stored;
mod text;
mod trace;
mod tree;

pub use batch::Batch;
pub use board::{Board, Direction, MAX_CELLS, Rules};
pub(crate) use board::{GivenRules, checked_shape};
pub use fast::search::Hunt;
pub use game::{Bite, Game};
pub(crate) use hunts::Hunts;
pub use random::Recipe;
pub use rules::{Position, Swim, Swimmer};
pub(crate) use state::BatchState;
pub use text::read;
pub(crate) use text::write_answers;
