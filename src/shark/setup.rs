//! The one way in: numbers as a user gave them, checked and turned into a start.

use super::{Board, Direction, MAX_CELLS, checked_shape};
use crate::error::BadNumber;
use crate::{Error, Shape};

/// The shark of one board, not yet checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SharkSetup {
    pub cell: [i64; 2],
    pub direction: i64,
    pub score: i64,
}

impl SharkSetup {
    /// Before the first bite.
    pub const NONE: Self = Self { cell: [-1, -1], direction: 0, score: 0 };
}

impl Board {
    /// Checks the fish numbers and the judge's direction codes, both given row by row.
    pub fn new<T: Copy + Into<i64>>(
        (rows, cols): (i64, i64),
        fish: &[T],
        directions: &[T],
    ) -> crate::Result<Self> {
        let shape = checked_shape(rows, cols)?;
        if (fish.len(), directions.len()) != (shape.area(), shape.area()) {
            let (fish, directions) = (fish.len(), directions.len());
            let problem = format!("{fish} fish and {directions} directions do not fill {shape}");
            return Err(Error::Board(problem));
        }
        Ok(Self::checked(shape, pairs(fish, directions), SharkSetup::NONE, 0)?)
    }

    /// Takes a `[fish, direction]` for each cell. Messages count rows and columns from `origin`.
    #[inline]
    pub(super) fn checked(
        shape: Shape,
        cells: impl Iterator<Item = [i64; 2]>,
        shark: SharkSetup,
        origin: u16,
    ) -> std::result::Result<Self, BadNumber> {
        let (mut board, area, mut seen) = (Self::blank(shape), shape.area(), 0_u64);
        let may_have_gaps = shark.cell != SharkSetup::NONE.cell;
        let name = |index| shape.cell_at(index).counted_from(origin);
        for (index, [fish, direction]) in cells.enumerate().take(MAX_CELLS) {
            let bad = |field, problem| {
                let problem = format!("cell {} has {problem}", name(index));
                Err(BadNumber { at: 2 * index + field, problem })
            };
            // Gaps come at random, so they are told from fish without a branch.
            let is_gap = may_have_gaps & (fish == 0);
            if !(is_gap | (1..=area as i64).contains(&fish)) {
                let hint = if fish == 0 && origin == 0 { ", unless shark is given" } else { "" };
                return bad(0, format!("fish {fish}; fish count from 1 to {area}{hint}"));
            }
            let bit = u64::from(!is_gap) << ((fish - 1) & 63);
            if seen & bit != 0 {
                let first = board.fish.iter().take_while(|&&other| other != fish as u8).count();
                return bad(0, format!("fish {fish}, as {} has; each appears once", name(first)));
            }
            if !(is_gap & (direction == 0) | !is_gap & (1..=8).contains(&direction)) {
                let allowed = if is_gap {
                    "with no fish it must be 0"
                } else {
                    "directions count from 1 to 8"
                };
                return bad(1, format!("direction {direction}; {allowed}"));
            }
            seen |= bit;
            (board.fish[index], board.directions[index]) = (fish as u8, direction as u8);
        }
        if shark != SharkSetup::NONE {
            board.place(shark).map_err(|problem| BadNumber { at: 0, problem })?;
        }
        Ok(board)
    }

    fn place(&mut self, shark: SharkSetup) -> std::result::Result<(), String> {
        let (SharkSetup { cell: [row, col], direction, score }, shape) = (shark, self.shape);
        if shark.cell == SharkSetup::NONE.cell {
            let (name, value) =
                if direction != 0 { ("shark_direction", direction) } else { ("score", score) };
            return Err(format!("{name} is {value}, but there is no shark: give shark too"));
        }
        let cell = shape.cell(row, col).ok_or_else(|| {
            let last = shape.cell_at(shape.area() - 1);
            format!("shark is ({row}, {col}); cells run from (0, 0) to {last}")
        })?;
        if let fish @ 1.. = self.fish[shape.index(cell)] {
            return Err(format!("the shark is on fish {fish}, at {cell}; its cell must hold 0"));
        }
        let direction = Direction::from_code(direction).ok_or_else(|| {
            let given = if direction == 0 { "missing".into() } else { direction.to_string() };
            format!("shark_direction is {given}; directions count from 1 to 8")
        })?;
        let missing = sum_of_all_fish(shape) - self.record().perfect_score();
        if !(0..=i64::from(missing)).contains(&score) {
            let allowed = format!("from 0 to {missing}, the sum of the missing fish");
            return Err(format!("score is {score}; it must be {allowed}"));
        }
        (self.shark, self.score) = (Some((shape.index(cell) as u8, direction)), score as u16);
        Ok(())
    }
}

pub(super) fn pairs<F: Copy + Into<i64>, D: Copy + Into<i64>>(
    fish: &[F],
    directions: &[D],
) -> impl Iterator<Item = [i64; 2]> {
    fish.iter().zip(directions).map(|(&fish, &direction)| [fish.into(), direction.into()])
}

pub(super) fn sum_of_all_fish(shape: Shape) -> u16 {
    (shape.area() * (shape.area() + 1) / 2) as u16
}
