//! The present positions of a batch, as one array for each field.

use super::Batch;
use super::geometry::Geometry;
use super::record::Record;
use crate::{Result, Runner, filling};

/// Each field lists one board after another.
pub(crate) struct BatchState {
    pub fish: Vec<u8>,
    pub directions: Vec<u8>,
    /// The shark's row and column, or -1 twice.
    pub shark: Vec<i64>,
    pub shark_direction: Vec<u8>,
    pub score: Vec<i64>,
    pub done: Vec<bool>,
    /// The fish at each distance ahead of the shark, or 0.
    pub prey: Vec<u8>,
}

impl Batch {
    /// How many distances a board lists: as far as a shark can move, and at least one.
    pub(crate) fn reach(&self) -> usize {
        self.shape.longer_side().max(2) - 1
    }

    pub(crate) fn state(&self, runner: &Runner) -> Result<BatchState> {
        let (area, geometry) = (self.shape.area(), Geometry::of(self.shape));
        Ok(BatchState {
            fish: self.field(area, runner, |it, out| out.copy_from_slice(it.fish))?,
            directions: self.field(area, runner, |it, out| out.copy_from_slice(it.directions))?,
            shark: self.field(2, runner, |it, out| {
                let cell = it.shark.map(|(cell, _)| geometry.cell(cell));
                out.copy_from_slice(&cell.map_or([-1, -1], |at| [at.row.into(), at.col.into()]));
            })?,
            shark_direction: self.field(1, runner, |it, out| {
                out[0] = it.shark.map_or(0, |(_, direction)| direction.code());
            })?,
            score: self.field(1, runner, |it, out| out[0] = it.score.into())?,
            done: self.field(1, runner, |it, out| out[0] = it.is_done(geometry))?,
            prey: self.field(self.reach(), runner, |it, out| {
                out.iter_mut().zip(it.line_ahead(geometry)).for_each(|(to, (_, fish))| *to = fish);
            })?,
        })
    }

    fn field<T: bytemuck::Zeroable + Send>(
        &self,
        width: usize,
        runner: &Runner,
        write: impl Fn(Record, &mut [T]) + Sync,
    ) -> Result<Vec<T>> {
        let fill = |index, out: &mut [T]| self.with_present(index, |record| write(record, out));
        filling::filled(self.len(), width, runner, fill)
    }
}
