//! The one way in: numbers as a user gave them, checked and turned into a start.

use super::batch::Starts;
use super::board::pairs;
use super::fast::packed;
use super::record::Record;
use super::{Batch, Board, Direction, MAX_CELLS, Rules, checked_shape};
use crate::error::BadNumber;
use crate::table::Table;
use crate::{Error, Result, Shape, memory};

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

pub(super) fn sum_of_all_fish(shape: Shape) -> u16 {
    (shape.area() * (shape.area() + 1) / 2) as u16
}

/// A batch under construction, which an error leaves unusable.
pub(crate) struct Builder {
    shape: Shape,
    rules: Rules,
    /// Whether the rows are records. If not, they are packed, and no board has a shark.
    has_sharks: bool,
    /// Whether an error says which board it is about.
    names_boards: bool,
    rows: Vec<u8>,
}

impl Builder {
    /// With room for `count` boards or, with `None`, for the only board of a game.
    pub fn new(
        size: (i64, i64),
        rules: Rules,
        count: Option<usize>,
        has_sharks: bool,
    ) -> Result<Self> {
        let shape = checked_shape(size.0, size.1)?;
        let (rules, names_boards) = (rules.on(shape)?, count.is_some());
        let mut builder = Self { shape, rules, has_sharks, names_boards, rows: Vec::new() };
        builder.rows = memory::reserved(count.unwrap_or(1), builder.width())?;
        Ok(builder)
    }

    /// Takes the next boards. `shark_of` counts them from 0, and is asked only if they have sharks.
    pub fn add<F: Copy + Into<i64>, D: Copy + Into<i64>>(
        &mut self,
        fish: &[F],
        directions: &[D],
        shark_of: impl Fn(usize) -> SharkSetup,
    ) -> Result<()> {
        let (shape, area) = (self.shape, self.shape.area());
        if fish.len() != directions.len() || !fish.len().is_multiple_of(area) {
            let problem = "the fish and directions are not of equally many boards";
            return Err(Error::Board(problem.into()));
        }
        let first = self.rows.len() / self.width();
        let is_quick = area == 16 && !self.has_sharks;
        let taken =
            if is_quick { packed::pack_sixteens(fish, directions, &mut self.rows) } else { 0 };
        let boards = fish.chunks_exact(area).zip(directions.chunks_exact(area));
        for (index, (fish, directions)) in boards.enumerate().skip(taken) {
            let shark = if self.has_sharks { shark_of(index) } else { SharkSetup::NONE };
            match Board::checked(shape, pairs(fish, directions), shark, 0) {
                Ok(board) => self.push(&board)?,
                Err(bad) if self.names_boards => return Err(bad.in_board(first + index)),
                Err(bad) => return Err(bad.into()),
            }
        }
        Ok(())
    }

    /// Takes a board of the batch's shape.
    #[inline]
    pub fn push(&mut self, board: &Board) -> Result<()> {
        if board.shark.is_some() && !self.has_sharks {
            return Err(Error::Board("this board starts after the first bite".into()));
        }
        let (end, width) = (self.rows.len(), self.width());
        memory::grow(&mut self.rows, width)?;
        self.rows.resize(end + width, 0);
        match self.has_sharks {
            true => board.record().write(&mut self.rows[end..]),
            false => packed::pack(board.fish(), board.directions(), &mut self.rows[end..]),
        }
        Ok(())
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn finish(self) -> Batch {
        let rows = Table::new(self.width(), self.rows);
        let starts = Starts { rows, are_records: self.has_sharks };
        Batch { shape: self.shape, rules: self.rules, starts, played: None }
    }

    #[inline]
    fn width(&self) -> usize {
        if self.has_sharks { Record::size(self.shape) } else { packed::size(self.shape) }
    }
}
