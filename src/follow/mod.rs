//! Reads the positions that someone else's program holds, in its variables or in its prints.
//!
//! 1. A variable's value, or a block of printed lines, becomes a [`table`] of numbers. A grid of
//!    stacks has a row `row, col, height, piece` for each piece, and so may a printed list.
//! 2. A [`layout`] says which columns hold an item's number, and one aspect of it: its cell, its
//!    place in a stack, or its direction. Every layout that fits the start is kept.
//! 3. A [`View`] is all that one layout reads, over the whole run.
//!
//! Each game's `check/follow/` then walks the views along its right moves. An *item* is a piece or
//! a fish.

mod evidence;
mod layout;
mod prints;
mod reading;
mod table;
mod terms;
mod variables;
mod view;

pub(crate) use evidence::{Ending, Evidence, Followed, Site, Unclear, Variable, Watched};
pub(crate) use prints::{Series, apart, printed_series};
pub(crate) use reading::Aspect;
pub(crate) use table::Value;
pub(crate) use terms::{Coding, Items, Spot, Spots, Terms};
pub(crate) use variables::variable_views;
pub(crate) use view::{Time, View, first_wrong_line, in_use};
