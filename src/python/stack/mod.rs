//! Bindings of the stack game.

mod arrays;
mod batch;
mod game;
mod moves;
mod options;
mod state;

pub(super) use batch::StackBatch;
pub(super) use game::StackGame;
pub(super) use moves::{StackMove, StackMoves};
pub(super) use state::stack_state_text;
