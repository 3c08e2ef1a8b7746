//! A checked starting board, and the options of the rules.

use crate::error::{BadNumber, Given, within};
use crate::{Cell, Error, Result, Shape};

/// The most rows, and the most columns.
pub const MAX_SIDE: usize = 1024;
/// The most pieces.
pub const MAX_PIECES: usize = 65_535;

/// What a cell does to pieces that move towards it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::NoUninit, bytemuck::Zeroable)]
#[repr(u8)]
pub enum Color {
    /// They land as they are.
    White = 0,
    /// They land upside down.
    Red = 1,
    /// The mover reverses, as at the edge.
    Blue = 2,
}

impl Color {
    #[inline]
    pub(super) fn of_checked(code: u8) -> Self {
        match code {
            0 => Self::White,
            1 => Self::Red,
            _ => Self::Blue,
        }
    }
}

/// Where a piece faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Zeroable)]
#[repr(u8)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Direction {
    Right = 0,
    Left,
    Up,
    Down,
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::Right, Self::Left, Self::Up, Self::Down];

    /// The direction with the judge's code, 1 to 4.
    #[inline]
    pub fn from_code(code: i64) -> Option<Self> {
        Self::ALL.get(code.wrapping_sub(1) as usize).copied()
    }

    /// The judge's code, 1 to 4.
    pub fn code(self) -> u8 {
        self as u8 + 1
    }

    /// The opposite direction.
    #[inline]
    pub fn reversed(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Left => Self::Right,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    #[inline]
    pub(super) fn offset(self) -> (i8, i8) {
        static OFFSETS: [(i8, i8); 4] = [(0, 1), (0, -1), (-1, 0), (1, 0)];
        OFFSETS[self as usize]
    }
}

/// Where one piece stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Zeroable)]
pub struct Piece {
    /// Its cell.
    pub cell: Cell,
    /// Where it faces.
    pub direction: Direction,
    /// The number of pieces under it.
    pub height: u16,
}

/// The options of the rules. The default is problem 17837.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    goal: u64,
    bottom_only: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { goal: 4, bottom_only: false }
    }
}

impl Rules {
    /// Checks that `goal` is at least 2.
    pub fn new(goal: i64, bottom_only: bool) -> Result<Self> {
        Self::checked(goal.into(), bottom_only)
    }

    pub(crate) fn checked(goal: Given, bottom_only: bool) -> Result<Self> {
        Ok(Self { goal: within("goal", goal, 2..=i64::MAX as u64)?, bottom_only })
    }

    /// The number of pieces on one cell that finishes the game.
    pub fn goal(self) -> u64 {
        self.goal
    }

    /// Whether so many pieces on one cell finish the game.
    #[inline]
    pub(super) fn is_reached_by(self, pieces: impl Into<usize>) -> bool {
        pieces.into() as u64 >= self.goal
    }

    /// Whether a piece that is not at the bottom of its stack sits out its move.
    pub fn bottom_only(self) -> bool {
        self.bottom_only
    }
}

/// A legal start of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) shape: Shape,
    pub(super) colors: Vec<Color>,
    pub(super) pieces: Vec<Piece>,
}

impl Board {
    /// Checks `colors`, given row by row, and `pieces`, a `[row, col, direction]` each.
    /// Rows and columns count from 0; colours and directions are the judge's codes.
    pub fn new<T: Copy + Into<i64>>(
        (rows, cols): (i64, i64),
        colors: &[T],
        pieces: &[[T; 3]],
    ) -> Result<Self> {
        let shape = checked_shape(rows, cols, pieces.len() as i64)?;
        if colors.len() != shape.area() {
            return Err(Error::Board(format!("{} colours do not fill {shape}", colors.len())));
        }
        Ok(Self::checked(shape, colors, pieces, 0)?)
    }

    /// Rows and columns count from `origin`.
    pub(super) fn checked<T: Copy + Into<i64>>(
        shape: Shape,
        colors: &[T],
        pieces: &[[T; 3]],
        origin: u16,
    ) -> std::result::Result<Self, BadNumber> {
        let mut checker = Checker::new(shape, origin);
        let mut board = Self { shape, colors: Vec::new(), pieces: Vec::new() };
        checker.colors(colors, &mut board.colors)?;
        checker.pieces(pieces, &mut board.pieces)?;
        Ok(board)
    }

    /// Its size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Its colours, row by row.
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    /// Its pieces, in number order.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }
}

pub(crate) fn checked_shape<T: Into<Given>>(rows: T, cols: T, pieces: T) -> Result<Shape> {
    let rows = within("the number of rows", rows, 1..=MAX_SIDE as u16)?;
    let cols = within("the number of columns", cols, 1..=MAX_SIDE as u16)?;
    let shape = Shape::new(rows, cols);
    within("the number of pieces", pieces, 1..=shape.area().min(MAX_PIECES))?;
    Ok(shape)
}

/// Checks the numbers of one board after another, all of one shape.
pub(super) struct Checker {
    shape: Shape,
    origin: u16,
    /// For each cell, the last board that had a piece there. It never needs clearing.
    taken_in: Vec<u64>,
    board: u64,
}

impl Checker {
    pub fn new(shape: Shape, origin: u16) -> Self {
        Self { shape, origin, taken_in: vec![0; shape.area()], board: 0 }
    }

    /// Takes the colours of one board or more.
    #[inline]
    pub fn colors<T: Copy + Into<i64>>(
        &self,
        codes: &[T],
        out: &mut Vec<Color>,
    ) -> std::result::Result<(), BadNumber> {
        // Without an early exit, the compiler checks a vector of cells at a time.
        let narrowed = |&code: &T| u8::try_from(code.into()).unwrap_or(u8::MAX);
        if codes.iter().map(narrowed).fold(0, u8::max) > 2 {
            let at = codes.iter().take_while(|code| narrowed(code) <= 2).count();
            let cell = self.shape.cell_at(at % self.shape.area()).counted_from(self.origin);
            let problem = format!(
                "cell {cell} has colour {}; colours are 0 (white), 1 (red), 2 (blue)",
                codes[at].into()
            );
            return Err(BadNumber { at, problem });
        }
        out.extend(codes.iter().map(|code| Color::of_checked(narrowed(code))));
        Ok(())
    }

    /// Takes the pieces of one board.
    #[inline]
    pub fn pieces<T: Copy + Into<i64>>(
        &mut self,
        pieces: &[[T; 3]],
        out: &mut Vec<Piece>,
    ) -> std::result::Result<(), BadNumber> {
        self.board += 1;
        let (shape, origin, board) = (self.shape, i64::from(self.origin), self.board);
        let (taken_in, end) = (&mut self.taken_in[..], out.len());
        out.resize(end + pieces.len(), bytemuck::Zeroable::zeroed());
        for (index, (piece, out)) in pieces.iter().zip(&mut out[end..]).enumerate() {
            let [row, col, code] = piece.map(Into::into);
            let cell = shape.cell(row.wrapping_sub(origin), col.wrapping_sub(origin));
            let (Some(cell), Some(direction)) = (cell, Direction::from_code(code)) else {
                return Err(self.bad_number(pieces, index));
            };
            if std::mem::replace(&mut taken_in[shape.index(cell)], board) == board {
                return Err(self.bad_number(pieces, index));
            }
            (out.cell, out.direction) = (cell, direction);
        }
        Ok(())
    }

    #[cold]
    fn bad_number<T: Copy + Into<i64>>(&self, pieces: &[[T; 3]], index: usize) -> BadNumber {
        let [row, col, code] = pieces[index].map(Into::into);
        let (at, number) = (self.shape.area() + 3 * index, index + 1);
        let sides = [("row", row, self.shape.rows()), ("column", col, self.shape.cols())];
        for (field, (name, value, side)) in sides.into_iter().enumerate() {
            let (first, last) = (i64::from(self.origin), i64::from(self.origin) + side as i64 - 1);
            if !(first..=last).contains(&value) {
                let problem = format!(
                    "piece {number} has {name} {value}; {name}s count from {first} to {last}"
                );
                return BadNumber { at: at + field, problem };
            }
        }
        if Direction::from_code(code).is_none() {
            let problem = format!(
                "piece {number} has direction {code}; \
                 directions are 1 (right), 2 (left), 3 (up), 4 (down)"
            );
            return BadNumber { at: at + 2, problem };
        }
        let elsewhere = |piece: &&[T; 3]| (piece[0].into(), piece[1].into()) != (row, col);
        let other = pieces.iter().take_while(elsewhere).count() + 1;
        let problem = format!("pieces {other} and {number} start on one cell, ({row}, {col})");
        BadNumber { at, problem }
    }
}
