//! The geometry of a board, with cells as indices and sets of directions as bits.

use std::sync::OnceLock;

use super::{Direction, MAX_CELLS};
use crate::{Cell, Shape};

/// Worked out once for each shape, from [`Shape::step`].
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Geometry {
    pub shape: Shape,
    cells: [Cell; MAX_CELLS],
    /// For each cell, the directions that stay on the board.
    open: [u8; MAX_CELLS],
    /// For each direction, what a step adds to an index.
    step: [i8; 8],
}

impl Geometry {
    pub fn of(shape: Shape) -> &'static Self {
        static ALL: [[OnceLock<Box<Geometry>>; MAX_CELLS]; MAX_CELLS] =
            [const { [const { OnceLock::new() }; MAX_CELLS] }; MAX_CELLS];
        ALL[shape.rows() - 1][shape.cols() - 1].get_or_init(|| Box::new(Self::new(shape)))
    }

    fn new(shape: Shape) -> Self {
        let (mut cells, mut open) = ([Cell::default(); MAX_CELLS], [0; MAX_CELLS]);
        for (index, cell) in shape.cells().enumerate() {
            let stays_on = |way: &&Direction| shape.step(cell, way.offset()).is_some();
            cells[index] = cell;
            open[index] = Direction::ALL.iter().filter(stays_on).map(|way| way.bit()).sum();
        }
        let offsets = Direction::ALL.map(Direction::offset);
        let step = offsets.map(|(down, right)| down * shape.cols() as i8 + right);
        Self { shape, cells, open, step }
    }

    #[inline]
    pub fn cell(&self, index: u8) -> Cell {
        self.cells[slot(index)]
    }

    /// The cell ahead, unless that is off the board.
    #[inline]
    pub fn ahead(&self, index: u8, direction: Direction) -> Option<u8> {
        (self.open[slot(index)] & direction.bit() != 0).then(|| self.stepped(index, direction))
    }

    /// The cells from a shark to the edge, nearest first. With no shark there are none.
    #[inline]
    pub fn line(&self, mut shark: Option<(u8, Direction)>) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let (cell, direction) = shark.as_mut()?;
            *cell = self.ahead(*cell, *direction)?;
            Some(*cell)
        })
    }

    /// The cell ahead, in a direction that is open.
    #[inline]
    pub fn stepped(&self, index: u8, direction: Direction) -> u8 {
        index.wrapping_add_signed(self.step[direction as usize])
    }

    /// For each cell, the directions that lead neither off the board nor to the shark.
    #[inline]
    pub fn open_around(&self, shark: u8) -> [u8; MAX_CELLS] {
        let mut open = self.open;
        for away in Direction::ALL {
            let towards = (self.open[slot(shark)] & away.bit()).rotate_left(4);
            open[slot(self.stepped(shark, away))] &= !towards;
        }
        open
    }
}

/// An index for an array of all cells or fish. The remainder saves the bounds check.
#[inline]
pub(super) fn slot(index: u8) -> usize {
    usize::from(index) % MAX_CELLS
}
