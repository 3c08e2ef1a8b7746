//! Shapes, cells, and steps that can leave the board.

use std::fmt;

/// A place on a board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, bytemuck::Zeroable)]
pub struct Cell {
    /// Counted downwards.
    pub row: u16,
    /// Counted to the right.
    pub col: u16,
}

impl Cell {
    /// Names the cell for someone who counts from `origin`: 0 in code, 1 in the text format.
    pub(crate) fn counted_from(self, origin: u16) -> Self {
        Self { row: self.row + origin, col: self.col + origin }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "({}, {})", self.row, self.col)
    }
}

/// The size of a board: at least one cell, and within its game's limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    rows: u16,
    cols: u16,
}

impl Shape {
    pub(crate) const fn new(rows: u16, cols: u16) -> Self {
        Self { rows, cols }
    }

    /// The number of rows.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    #[inline]
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The number of cells.
    #[inline]
    pub fn area(self) -> usize {
        self.rows() * self.cols()
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell { row, col }))
    }

    /// The cell at `row` and `col`, if that is on the board.
    #[inline]
    pub fn cell(self, row: i64, col: i64) -> Option<Cell> {
        // A negative number is a huge one without its sign.
        let inside = (row as u64) < u64::from(self.rows) && (col as u64) < u64::from(self.cols);
        inside.then_some(Cell { row: row as u16, col: col as u16 })
    }

    pub(crate) fn longer_side(self) -> usize {
        self.rows().max(self.cols())
    }

    #[inline]
    pub(crate) fn step(self, from: Cell, (down, right): (i8, i8)) -> Option<Cell> {
        self.cell(i64::from(from.row) + i64::from(down), i64::from(from.col) + i64::from(right))
    }

    #[inline]
    pub(crate) fn index(self, cell: Cell) -> usize {
        usize::from(cell.row) * self.cols() + usize::from(cell.col)
    }

    #[inline]
    pub(crate) fn cell_at(self, index: usize) -> Cell {
        let (index, cols) = (index as u32, u32::from(self.cols));
        Cell { row: (index / cols) as u16, col: (index % cols) as u16 }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}x{}", self.rows, self.cols)
    }
}
