//! A batch from flat arrays, checked in parts that threads can share.

use std::borrow::Borrow;

use super::batch::Starts;
use super::fast::packed;
use super::record::Record;
use super::setup::{SharkSetup, pairs};
use super::{Batch, Board, Rules, checked_shape};
use crate::parallel::boards_per_job;
use crate::table::Table;
use crate::{Error, Result, Shape, memory};

/// A batch under construction, which an error leaves unusable.
pub(crate) struct Builder {
    shape: Shape,
    rules: Rules,
    /// Whether the rows are records. If not, they are packed, and no board has a shark.
    has_sharks: bool,
    /// Whether an error says which board it is about.
    names_boards: bool,
    boards_taken: usize,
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
        let mut builder =
            Self { shape, rules, has_sharks, names_boards, boards_taken: 0, rows: Vec::new() };
        builder.rows = memory::zeroed(count.unwrap_or(1), builder.width())?;
        Ok(builder)
    }

    /// Takes the next boards, on this thread.
    pub fn add<F: Copy + Into<i64>, D: Copy + Into<i64>>(
        &mut self,
        fish: &[F],
        directions: &[D],
        shark_of: impl Fn(usize) -> SharkSetup + Copy,
    ) -> Result<()> {
        self.parts(fish, directions, shark_of)?.try_for_each(|part| part())
    }

    /// The work of taking the next boards. Every part must be run. `shark_of` counts the boards
    /// from 0, and is asked only if they have sharks.
    pub fn parts<F: Copy + Into<i64>, D: Copy + Into<i64>>(
        &mut self,
        fish: &[F],
        directions: &[D],
        shark_of: impl Fn(usize) -> SharkSetup + Copy,
    ) -> Result<impl ExactSizeIterator<Item = impl FnOnce() -> Result<()>>> {
        let Self { shape, has_sharks, names_boards, boards_taken: first, .. } = *self;
        let (area, width, size) = (shape.area(), self.width(), boards_per_job(shape.area()));
        if fish.len() != directions.len() || !fish.len().is_multiple_of(area) {
            let problem = "the fish and directions are not of equally many boards";
            return Err(Error::Board(problem.into()));
        }
        let given = fish.chunks(size * area).zip(directions.chunks(size * area));
        let parts = self.next_rows(fish.len() / area)?.chunks_mut(size * width).zip(given);
        Ok(parts.enumerate().map(move |(part, (rows, (fish, directions)))| {
            move || {
                let taken = if area == 16 && !has_sharks {
                    packed::pack_sixteens(fish, directions, rows)
                } else {
                    0
                };
                let boards = fish
                    .chunks_exact(area)
                    .zip(directions.chunks_exact(area))
                    .zip(rows.chunks_exact_mut(width));
                for (offset, ((fish, directions), row)) in boards.enumerate().skip(taken) {
                    let index = part * size + offset;
                    let shark = if has_sharks { shark_of(index) } else { SharkSetup::NONE };
                    match Board::checked(shape, pairs(fish, directions), shark, 0) {
                        Ok(board) => write(&board, has_sharks, row),
                        Err(bad) if names_boards => return Err(bad.in_board(first + index)),
                        Err(bad) => return Err(bad.into()),
                    }
                }
                Ok(())
            }
        }))
    }

    /// Takes a board of the batch's shape.
    #[inline]
    pub fn push(&mut self, board: &Board) -> Result<()> {
        if board.shark.is_some() && !self.has_sharks {
            return Err(Error::Board("this board starts after the first bite".into()));
        }
        write(board, self.has_sharks, self.next_rows(1)?);
        Ok(())
    }

    #[inline]
    fn next_rows(&mut self, boards: usize) -> Result<&mut [u8]> {
        let start = self.boards_taken * self.width();
        let end = start + boards * self.width();
        if let Some(lacking @ 1..) = end.checked_sub(self.rows.len()) {
            memory::grow(&mut self.rows, lacking)?;
            self.rows.resize(end, 0);
        }
        self.boards_taken += boards;
        Ok(&mut self.rows[start..end])
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn finish(mut self) -> Batch {
        self.rows.truncate(self.boards_taken * self.width());
        let rows = Table::new(self.width(), self.rows);
        let starts = Starts { rows, are_records: self.has_sharks };
        Batch { shape: self.shape, rules: self.rules, starts, played: None }
    }

    #[inline]
    fn width(&self) -> usize {
        if self.has_sharks { Record::size(self.shape) } else { packed::size(self.shape) }
    }
}

#[inline]
fn write(board: &Board, as_record: bool, row: &mut [u8]) {
    if as_record {
        board.record().write(row)
    } else {
        packed::pack(board.fish(), board.directions(), row)
    }
}

impl Batch {
    /// Checks and copies boards given as in [`Board::new`], one after another.
    pub fn new<T: Copy + Into<i64>>(
        size: (i64, i64),
        fish: &[T],
        directions: &[T],
        rules: Rules,
    ) -> Result<Self> {
        let count = fish.len() / checked_shape(size.0, size.1)?.area();
        let mut builder = Builder::new(size, rules, Some(count), false)?;
        builder.add(fish, directions, |_| SharkSetup::NONE)?;
        Ok(builder.finish())
    }

    /// Collects at least one board, as from [`read`](super::read). All must be of one size.
    pub fn from_boards(
        boards: impl IntoIterator<Item = Result<impl Borrow<Board>>>,
        rules: Rules,
    ) -> Result<Self> {
        let mut builder: Option<Builder> = None;
        for (index, board) in boards.into_iter().enumerate() {
            let board = board?;
            let board: &Board = board.borrow();
            let builder = match &mut builder {
                Some(builder) => builder,
                None => {
                    let size = (board.shape.rows() as i64, board.shape.cols() as i64);
                    builder.insert(Builder::new(
                        size,
                        Rules::default(),
                        None,
                        board.shark.is_some(),
                    )?)
                }
            };
            let (own, first) = (board.shape, builder.shape());
            if own != first {
                return Err(Error::Board(format!(
                    "board {index} is {own}, but board 0 is {first}; a batch holds boards of one size"
                )));
            }
            builder.push(board)?;
        }
        builder.ok_or_else(|| Error::Board("no board given".into()))?.finish().with_rules(rules)
    }
}
