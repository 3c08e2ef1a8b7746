//! All that the reading knows of a game.

use crate::Cell;

/// A cell, or a direction as rows down and columns right. A program's may be off the board.
pub(crate) type Pair = (i32, i32);

/// A set of items. Bit 0 stands for number 1.
pub(crate) type Items = u32;

/// Where an item is, by the rules.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Spot {
    pub cell: Pair,
    pub height: i32,
    pub way: Pair,
}

impl Spot {
    pub fn new(cell: Cell, height: u16, (down, right): (i8, i8)) -> Self {
        let cell = (cell.row.into(), cell.col.into());
        Self { cell, height: height.into(), way: (down.into(), right.into()) }
    }
}

/// A position: each item in number order, or `None` if it has left the board.
pub(crate) type Spots = Vec<Option<Spot>>;

/// One way to number the directions.
pub(crate) struct Coding {
    pub first: i32,
    pub ways: Vec<(i8, i8)>,
    /// Whether the numbers go round, as they do in a program that turns by adding 1.
    pub wraps: bool,
    /// Whether they are in the input's order.
    pub is_usual: bool,
}

impl Coding {
    pub(super) fn way(&self, code: i32) -> Option<Pair> {
        let mut index = i64::from(code) - i64::from(self.first);
        if self.wraps {
            index = index.rem_euclid(self.ways.len() as i64);
        }
        let &(down, right) = self.ways.get(usize::try_from(index).ok()?)?;
        Some((down.into(), right.into()))
    }
}

pub(crate) struct Terms {
    /// Such as "piece".
    pub noun: &'static str,
    /// The judge's boards are square.
    pub side: usize,
    pub has_stacks: bool,
    /// The number that a report gives the first row.
    pub origin: i32,
    pub codings: Vec<Coding>,
    /// The start, and the first positions after it. Layouts are learned from these.
    pub samples: Vec<Spots>,
}

impl Terms {
    pub(super) fn items(&self) -> usize {
        self.samples[0].len()
    }

    pub(super) fn is_on_board(&self, (row, col): Pair) -> bool {
        [row, col].iter().all(|&it| (0..self.side as i32).contains(&it))
    }

    pub(super) fn cell_name(&self, (row, col): Pair) -> String {
        format!("({}, {})", row + self.origin, col + self.origin)
    }
}
