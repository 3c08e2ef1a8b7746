//! A checked starting board, and the options of the rules.

use super::clock::Clock;
use crate::error::{Given, within};
use crate::{Cell, Result, Shape};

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
    pub(crate) fn from_code(code: i64) -> Option<Self> {
        Self::ALL.get(code.wrapping_sub(1) as usize).copied()
    }

    /// The judge's code, 1 to 4.
    pub(crate) fn code(self) -> u8 {
        self as u8 + 1
    }

    /// The opposite direction.
    #[inline]
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Left => Self::Right,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    pub(super) fn word(self) -> &'static str {
        ["right", "left", "up", "down"][self as usize]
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

    /// For a message.
    pub(super) fn described(self) -> String {
        format!("goal {}{}", self.goal, if self.bottom_only { ", bottom_only" } else { "" })
    }

    /// Whether this many pieces on one cell finish the game.
    #[inline]
    pub(super) fn is_reached_by(self, pieces: impl Into<usize>) -> bool {
        pieces.into() as u64 >= self.goal
    }

    /// Whether a piece that is not at the bottom of its stack sits out its move.
    pub fn bottom_only(self) -> bool {
        self.bottom_only
    }
}

/// The rules that a caller has named. They win over those of a text.
#[derive(Clone, Copy)]
pub(crate) struct GivenRules {
    goal: Option<u64>,
    bottom_only: Option<bool>,
}

impl GivenRules {
    pub fn checked(goal: Option<Given>, bottom_only: Option<bool>) -> Result<Self> {
        let goal = goal.map(|goal| Rules::checked(goal, false)).transpose()?.map(Rules::goal);
        Ok(Self { goal, bottom_only })
    }

    pub fn over(self, rules: Rules) -> Rules {
        let goal = self.goal.unwrap_or(rules.goal);
        Rules { goal, bottom_only: self.bottom_only.unwrap_or(rules.bottom_only) }
    }
}

/// A legal start of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) shape: Shape,
    pub(super) colors: Vec<Color>,
    pub(super) pieces: Vec<Piece>,
    pub(super) clock: Clock,
}

impl Board {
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

/// For pieces that start apart.
pub(crate) fn checked_shape<T: Into<Given>>(rows: T, cols: T, pieces: T) -> Result<Shape> {
    let shape = checked_sides(rows, cols)?;
    within("the number of pieces", pieces, 1..=shape.area().min(MAX_PIECES))?;
    Ok(shape)
}

/// For pieces that may share cells, and so outnumber them.
pub(super) fn checked_shape_with_stacks(rows: i64, cols: i64, pieces: usize) -> Result<Shape> {
    let shape = checked_sides(rows, cols)?;
    within("the number of pieces", pieces as u64, 1..=MAX_PIECES)?;
    Ok(shape)
}

fn checked_sides<T: Into<Given>>(rows: T, cols: T) -> Result<Shape> {
    let rows = within("the number of rows", rows, 1..=MAX_SIDE as u16)?;
    let cols = within("the number of columns", cols, 1..=MAX_SIDE as u16)?;
    Ok(Shape::new(rows, cols))
}
