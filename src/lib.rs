//! Fast, exact engines for two grid puzzles of the Baekjoon judge: the [`stack`] game (17837) and
//! the [`shark`] game (19236).
//!
//! Each game has a checked `Board`, a `Game` that plays it by the plain rules, and a `Batch` that
//! solves many boards on SIMD lanes and all cores. A [`Runner`] says how a long call may run.
//!
//! ```
//! use gridgames::{Runner, shark, stack};
//!
//! let text = "4 4  0 0 1 1  1 0 0 1  0 1 0 2  1 2 1 1  2 3 4  3 3 1  4 1 4  3 4 3";
//! let board = stack::read(text.as_bytes()).next().unwrap()?;
//! let mut game = stack::Game::new(board, stack::Rules::default());
//! assert_eq!(game.step()?.len(), 4);
//! assert_eq!(game.solve(Some(1000), &Runner::default())?.answer(), 7);
//!
//! let recipe = shark::Recipe::new(4, 4)?;
//! let batch = shark::Batch::random(&recipe, Default::default(), 1, 0..1000, &Runner::default())?;
//! assert!(batch.solve(&Runner::default())?.iter().all(|score| (1..=136).contains(score)));
//! # Ok::<(), gridgames::Error>(())
//! ```

// Much that is private serves only the bindings.
#![cfg_attr(not(feature = "python"), allow(dead_code, unused_imports))]

mod check;
mod chosen;
mod codec;
mod error;
mod filling;
mod follow;
mod grid;
mod memory;
mod obstacles;
mod parallel;
#[cfg(feature = "python")]
mod python;
mod random;
pub mod shark;
mod simd;
pub mod stack;
mod table;
mod tally;
mod text;
mod words;

pub use error::{Error, Result};
pub use grid::{Cell, Shape};
pub use parallel::Runner;
#[doc(hidden)]
pub use simd::SimdLevel;
pub use text::Boards;
