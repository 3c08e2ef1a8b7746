//! Bindings of the shark game.

mod arrays;
mod batch;
mod game;
mod moves;
mod options;
mod scene;
mod state;

pub(super) use batch::SharkBatch;
pub(super) use game::SharkGame;
pub(super) use moves::{SharkMove, Swim};
pub(super) use scene::Scene;
pub(super) use state::shark_state_text;
