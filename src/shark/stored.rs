//! Games and batches as bytes. The moves are played again on reading, so every position is legal.
//!
//! After the version: rows, columns, the start's row and column, the number of boards, and whether
//! they come with sharks. Then each board's fish and directions, or with sharks its whole
//! [`Record`]. Then whether the games have moved and, if so, each one's path: a byte a cell, holding
//! cell indices from 1, and 0 after its end. A game is a batch of one.
//!
//! Version 1 has no sharks, and does not say so.

use super::builder::Builder;
use super::record::Record;
use super::setup::SharkSetup;
use super::{Batch, Game, Rules, checked_shape};
use crate::codec::{Decoder, Encoder, ensure_valid};
use crate::{Cell, Error, Result, Runner, Shape, filling};

impl Batch {
    /// The batch as bytes that [`from_bytes`](Self::from_bytes) of any later release can read.
    pub fn to_bytes(&self, runner: &Runner) -> Result<Vec<u8>> {
        let (mut out, shape, start) = (Encoder::new(), self.shape, self.rules.start);
        let header = [shape.rows(), shape.cols(), start.row.into(), start.col.into(), self.len()];
        out.numbers(&header.map(|number| number as u64))?;
        out.numbers(&[self.starts.are_records.into()])?;
        let mut row = vec![0; Record::size(shape)];
        runner.alone(|watch| {
            for index in 0..self.len() {
                self.board(index).record().write(&mut row);
                out.bytes(&row[..start_size(shape, self.starts.are_records)])?;
                watch.spend(shape.area())?;
            }
            out.numbers(&[self.played.is_some().into()])?;
            let Some(played) = &self.played else { return Ok(()) };
            (0..self.len()).try_for_each(|index| {
                watch.spend(1)?;
                out.bytes(&played.row(index)[Record::size(shape)..])
            })
        })?;
        Ok(out.finish())
    }

    /// Reads and checks what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8], runner: &Runner) -> Result<Self> {
        Decoder::read(bytes, |input| {
            let size: (i64, i64) = (input.number()?, input.number()?);
            let rules = Rules { start: Cell { row: input.number()?, col: input.number()? } };
            let (count, has_sharks) = (input.number()?, input.version >= 2 && input.flag()?);
            let shape = checked_shape(size.0, size.1)?;
            let (area, each) = (shape.area(), start_size(shape, has_sharks));
            let boards = input.bytes(count, each)?;
            let mut builder = Builder::new(size, rules, Some(count), has_sharks)?;
            runner.alone(|watch| {
                boards.chunks_exact(each).try_for_each(|board| {
                    watch.spend(area)?;
                    let shark = |_| shark_of(shape, &board[2 * area..]);
                    builder.add(&board[..area], &board[area..2 * area], shark)
                })
            })?;
            let batch = builder.finish();
            if input.flag()? { batch.along(input.bytes(count, area)?, runner) } else { Ok(batch) }
        })
    }

    /// Each board's path, as in the bytes.
    pub(crate) fn paths(&self, runner: &Runner) -> Result<Vec<u8>> {
        filling::filled(self.len(), self.shape.area(), runner, |index, path| {
            if let Some(played) = &self.played {
                path.copy_from_slice(&played.row(index)[Record::size(self.shape)..]);
            }
        })
    }

    /// This batch's starts after these `paths`, which must end where the boards of `present` start.
    pub(crate) fn moved_to(&self, present: &Self, paths: &[u8], runner: &Runner) -> Result<Self> {
        let size = |batch: &Self| (batch.len(), batch.shape, batch.rules);
        ensure_valid(size(self) == size(present) && paths.len() == self.len() * self.shape.area())?;
        let has_moved = paths.iter().any(|&entry| entry != 0);
        let moved = if has_moved { self.along(paths, runner)? } else { self.clone() };
        runner.alone(|watch| {
            (0..self.len()).try_for_each(|index| {
                if moved.with_present(index, |record| record != present.board(index).record()) {
                    return Err(Error::not_from_its_start(index));
                }
                watch.spend(self.shape.area())
            })
        })?;
        Ok(moved)
    }
}

fn start_size(shape: Shape, has_sharks: bool) -> usize {
    if has_sharks { Record::size(shape) } else { 2 * shape.area() }
}

/// What the end of a record says, which may be anything.
fn shark_of(shape: Shape, tail: &[u8]) -> SharkSetup {
    let &[cell, code, low, high] = tail else { unreachable!("a record ends in four bytes") };
    let cell = cell.checked_sub(1).map(|index| shape.cell_at(index.into()));
    SharkSetup {
        cell: cell.map_or(SharkSetup::NONE.cell, |at| [at.row.into(), at.col.into()]),
        direction: code.into(),
        score: u16::from_le_bytes([low, high]).into(),
    }
}

impl Game {
    /// The game as bytes that [`from_bytes`](Self::from_bytes) of any later release can read.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Batch::of_game(self)?.to_bytes(&Runner::default())
    }

    /// Reads and checks what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let batch = Batch::from_bytes(bytes, &Runner::default())?;
        batch.game(0).filter(|_| batch.len() == 1).ok_or(Error::Damaged)
    }
}
