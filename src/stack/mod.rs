//! The stack game: Baekjoon 17837, and 17780 with [`Rules::bottom_only`].
//!
//! Pieces move in number order over white, red and blue cells, carrying the pieces above them,
//! until one cell holds [`Rules::goal`] of them.

mod batch;
mod board;
pub(crate) mod builder;
pub(crate) mod check;
mod clock;
mod editing;
mod fast;
mod game;
mod history;
mod lockstep;
mod moves;
pub(crate) mod printed;
mod random;
pub(crate) mod replay;
mod results;
mod rules;
mod setup;
mod stored;
mod stretch;
mod text;
mod trace;

pub use batch::Batch;
pub(crate) use board::GivenRules;
pub use board::{Board, Color, Direction, MAX_PIECES, MAX_SIDE, Piece, Rules};
use board::{checked_shape, checked_shape_with_stacks};
pub use fast::solve::{Cycle, Outcome};
pub use game::Game;
pub use moves::Move;
pub use random::Recipe;
pub use rules::Position;
pub use stretch::Tally;
pub use text::read;
pub(crate) use text::write_answers;
