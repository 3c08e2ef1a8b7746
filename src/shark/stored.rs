//! Games and batches as bytes. The moves are played again on reading, so every position is legal.
//!
//! After the version: rows, columns, the start's row and column, and the number of boards. Then
//! each board's fish and directions. Then whether the games have moved and, if so, each one's path:
//! a byte a cell, holding cell indices from 1, and 0 after its end. A game is a batch of one.

use std::sync::Arc;

use super::lockstep::Played;
use super::{Batch, Game, Rules};
use crate::codec::{Decoder, Encoder};
use crate::{Cell, Error, Result, Runner};

impl Batch {
    /// The batch as bytes that [`from_bytes`](Self::from_bytes) of any later release can read.
    pub fn to_bytes(&self, runner: &Runner) -> Result<Vec<u8>> {
        let (mut out, shape, start) = (Encoder::new(), self.shape, self.rules.start);
        let header = [shape.rows(), shape.cols(), start.row.into(), start.col.into(), self.len()];
        out.numbers(&header.map(|number| number as u64))?;
        runner.alone(|watch| {
            for board in (0..self.len()).map(|index| self.board(index)) {
                out.bytes(board.fish())?;
                out.bytes(board.directions())?;
                watch.spend(shape.area())?;
            }
            out.numbers(&[self.played.is_some().into()])?;
            let Some(played) = &self.played else { return Ok(()) };
            (0..self.len()).try_for_each(|index| {
                watch.spend(1)?;
                out.bytes(played.stored_path(shape, index))
            })
        })?;
        Ok(out.finish())
    }

    /// Reads and checks what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8], runner: &Runner) -> Result<Self> {
        Decoder::read(bytes, |input| {
            let size = (input.number()?, input.number()?);
            let rules = Rules { start: Cell { row: input.number()?, col: input.number()? } };
            let count = input.number()?;
            let area = Self::with_capacity(size, rules, 0)?.shape.area();
            let boards = input.bytes(count, 2 * area)?;
            let mut batch = Self::with_capacity(size, rules, count)?;
            runner.alone(|watch| {
                boards.chunks_exact(2 * area).try_for_each(|board| {
                    watch.spend(area)?;
                    batch.extend(&board[..area], &board[area..])
                })
            })?;
            if input.flag()? {
                let played = Played::along(&batch, input.bytes(count, area)?, runner)?;
                batch.played = Some(Arc::new(played));
            }
            Ok(batch)
        })
    }
}

impl Game {
    /// The game as bytes that [`from_bytes`](Self::from_bytes) of any later release can read.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let (shape, runner) = (self.board().shape, Runner::default());
        let mut batch = Batch::from_boards([Ok(self.board())], self.rules())?;
        if !self.path().is_empty() {
            let mut path: Vec<u8> =
                self.path().iter().map(|&at| shape.index(at) as u8 + 1).collect();
            path.resize(shape.area(), 0);
            batch.played = Some(Arc::new(Played::along(&batch, &path, &runner)?));
        }
        batch.to_bytes(&runner)
    }

    /// Reads and checks what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let batch = Batch::from_bytes(bytes, &Runner::default())?;
        batch.game(0).filter(|_| batch.len() == 1).ok_or(Error::Damaged)
    }
}
