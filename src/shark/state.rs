//! The present positions of a batch, as one array for each field.

use super::{Batch, Position};
use crate::{Result, Runner, memory};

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
        let (area, reach) = (self.shape.area(), self.reach());
        Ok(BatchState {
            fish: self.field(area, runner, |it, out| out.copy_from_slice(it.fish()))?,
            directions: self.field(area, runner, |it, out| fill(out, it.directions()))?,
            shark: self.field(2, runner, |it, out| {
                let cell = it.shark().map(|shark| [shark.cell.row, shark.cell.col].map(i64::from));
                out.copy_from_slice(&cell.unwrap_or([-1, -1]));
            })?,
            shark_direction: self.field(1, runner, |it, out| {
                out[0] = it.shark().map_or(0, |shark| shark.direction.code());
            })?,
            score: self.field(1, runner, |it, out| out[0] = it.score().into())?,
            done: self.field(1, runner, |it, out| out[0] = it.is_done())?,
            prey: self.field(reach, runner, |it, out| fill(out, it.line_ahead().map(|at| at.1)))?,
        })
    }

    fn field<T: bytemuck::Zeroable + Send>(
        &self,
        width: usize,
        runner: &Runner,
        write: impl Fn(&Position, &mut [T]) + Sync,
    ) -> Result<Vec<T>> {
        memory::filled(self.len(), width, runner, |index, out| write(&self.position(index), out))
    }
}

fn fill(out: &mut [u8], values: impl Iterator<Item = u8>) {
    out.iter_mut().zip(values).for_each(|(to, value)| *to = value);
}
