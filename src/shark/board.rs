//! A checked starting board, and the options of the rules.

use crate::error::{Given, shown};
use crate::{Cell, Error, Result, Shape};

/// The most cells.
pub const MAX_CELLS: usize = 64;

/// Where a fish or the shark faces, in anticlockwise order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Direction {
    Up,
    UpLeft,
    Left,
    DownLeft,
    Down,
    DownRight,
    Right,
    UpRight,
}

impl Direction {
    pub(super) const ALL: [Self; 8] = {
        use Direction::*;
        [Up, UpLeft, Left, DownLeft, Down, DownRight, Right, UpRight]
    };

    /// The direction with the judge's code, 1 to 8.
    pub(crate) fn from_code(code: i64) -> Option<Self> {
        Self::ALL.get(code.wrapping_sub(1) as usize).copied()
    }

    #[inline]
    pub(super) fn of_checked(code: u8) -> Self {
        Self::Up.turned(code.wrapping_sub(1))
    }

    /// The judge's code, 1 to 8.
    pub(crate) fn code(self) -> u8 {
        self as u8 + 1
    }

    /// The direction after `turns` turns of 45° anticlockwise.
    #[inline]
    pub(crate) fn turned(self, turns: u8) -> Self {
        // Unlike a lookup in `ALL`, this compiles to nothing, and every swim waits for it.
        match (self as u8).wrapping_add(turns) % 8 {
            0 => Self::Up,
            1 => Self::UpLeft,
            2 => Self::Left,
            3 => Self::DownLeft,
            4 => Self::Down,
            5 => Self::DownRight,
            6 => Self::Right,
            _ => Self::UpRight,
        }
    }

    pub(super) fn word(self) -> &'static str {
        ["up", "up-left", "left", "down-left", "down", "down-right", "right", "up-right"]
            [self as usize]
    }

    /// Its place in a set of directions.
    #[inline]
    pub(super) fn bit(self) -> u8 {
        1 << self as u8
    }

    /// The turns from here to the first direction of a set that is not empty.
    #[inline]
    pub(super) fn turns_to(self, directions: u8) -> u8 {
        directions.rotate_right(self as u32).trailing_zeros() as u8
    }

    #[inline]
    pub(super) fn offset(self) -> (i8, i8) {
        static OFFSETS: [(i8, i8); 8] =
            [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)];
        OFFSETS[self as usize]
    }
}

/// The options of the rules. The default is the judge's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    /// The cell of the first bite.
    pub start: Cell,
}

impl Rules {
    /// Whether the start is on the board is checked once its shape is known.
    pub(crate) fn checked((row, col): (Given, Given)) -> Result<Self> {
        let (Ok(row), Ok(col)) = (row.try_into(), col.try_into()) else {
            let start = format!("start is ({}, {})", shown(row), shown(col));
            return Err(Error::Board(format!("{start}; it must be on the board, from (0, 0) on")));
        };
        Ok(Self { start: Cell { row, col } })
    }

    /// Fails unless these rules can be played on this shape.
    pub(super) fn on(self, shape: Shape) -> Result<Self> {
        let Cell { row, col } = self.start;
        shape.cell(row.into(), col.into()).map(|_| self).ok_or_else(|| {
            let last = shape.cell_at(shape.area() - 1);
            Error::Board(format!("start is {}; cells run from (0, 0) to {last}", self.start))
        })
    }
}

/// The rules that a caller has named. They win over those of a text.
#[derive(Clone, Copy)]
pub(crate) struct GivenRules(Option<Rules>);

impl GivenRules {
    pub fn checked(start: Option<(Given, Given)>) -> Result<Self> {
        start.map(Rules::checked).transpose().map(Self)
    }

    pub fn over(self, rules: Rules) -> Rules {
        self.0.unwrap_or(rules)
    }
}

/// A legal start of a game. Until the shark has bitten, every cell has a fish, each number once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) shape: Shape,
    pub(super) fish: [u8; MAX_CELLS],
    pub(super) directions: [u8; MAX_CELLS],
    /// Its cell index and direction, if the game starts after a bite.
    pub(super) shark: Option<(u8, Direction)>,
    pub(super) score: u16,
}

impl Board {
    pub(super) fn blank(shape: Shape) -> Self {
        Self { shape, fish: [0; MAX_CELLS], directions: [0; MAX_CELLS], shark: None, score: 0 }
    }

    /// Its size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The fish numbers, row by row.
    pub fn fish(&self) -> &[u8] {
        &self.fish[..self.shape.area()]
    }

    /// The direction codes, row by row.
    pub fn directions(&self) -> &[u8] {
        &self.directions[..self.shape.area()]
    }
}

pub(crate) fn checked_shape<T: Into<Given>>(rows: T, cols: T) -> Result<Shape> {
    let (rows, cols) = (rows.into(), cols.into());
    if rows < 1 || cols < 1 || rows.saturating_mul(cols) > MAX_CELLS as Given {
        let size = format!("{}x{}", shown(rows), shown(cols));
        let problem = format!("the board is {size}; it must have 1 to {MAX_CELLS} cells");
        return Err(Error::Board(problem));
    }
    Ok(Shape::new(rows as u16, cols as u16))
}
