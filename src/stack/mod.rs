//! The stack game: Baekjoon 17837, and 17780 with [`Rules::bottom_only`].
//!
//! Pieces move in number order over white, red and blue cells, carrying the pieces above them,
//! until one cell holds [`Rules::goal`] of them.

mod batch;
mod board;
mod clusters;
mod depths;
mod game;
mod history;
mod lanes;
mod moves;
mod random;
mod rules;
mod scalar;
mod solo;
mod solve;
mod stored;
#[cfg(feature = "python")]
pub(crate) mod survey;
mod text;

pub use batch::Batch;
pub use board::{Board, Color, Direction, MAX_PIECES, MAX_SIDE, Piece, Rules};
pub use game::Game;
pub use moves::Move;
pub use random::Recipe;
pub use rules::Position;
pub use solve::{Cycle, Outcome};
pub use text::{read, write_answers};
