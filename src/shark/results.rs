//! The best score, the value of each move and the best hunt on every board of a batch.

use std::sync::atomic::AtomicI64;

use super::fast::lanes::{self, Wanted};
use super::fast::search::Search;
use super::{Batch, Hunts, Position};
use crate::parallel::Watch;
use crate::{Result, Runner, SimdLevel, filling, memory};

impl Batch {
    /// For each board, the score of [`Game::solve`](super::Game::solve).
    pub fn solve(&self, runner: &Runner) -> Result<Vec<i64>> {
        if let Some(level) = self.lanes_level(runner) {
            return self.on_lanes(level, Wanted::Best, runner);
        }
        self.one_by_one(1, runner, |position, out, watch| {
            out[0] = Search::new(position).run(self.rules, watch)?.score().into();
            Ok(())
        })
    }

    /// For each board and distance, the best final score after that move, or -1 with no fish there.
    pub(crate) fn values(&self, runner: &Runner) -> Result<Vec<i64>> {
        let mut values = match self.lanes_level(runner) {
            Some(level) => self.on_lanes(level, Wanted::EachMove, runner)?,
            None => self.one_by_one(self.reach(), runner, |position, out, watch| {
                for (value, (cell, fish)) in out.iter_mut().zip(position.line_ahead()) {
                    if fish != 0 {
                        *value = Search::new(position).run_after(cell, watch)?.score().into();
                    }
                }
                Ok(())
            })?,
        };
        // Every bite scores, so 0 is left only where there is none.
        values.iter_mut().for_each(|value| *value -= i64::from(*value == 0));
        Ok(values)
    }

    /// For each board, the hunt of [`Game::solve`](super::Game::solve).
    pub(crate) fn hunts(&self, runner: &Runner) -> Result<Hunts> {
        let mut hunts = Hunts::with_room(self.len(), self.shape.area())?;
        match self.lanes_level(runner) {
            Some(level) => lanes::hunt(level, self, &mut hunts, runner)?,
            None => runner.each(hunts.in_runs(self.boards_per_search()), |mut rows, watch| {
                for (offset, board) in rows.boards().enumerate() {
                    let position = self.position(board);
                    let mut search = Search::new(&position);
                    search.run(self.rules, watch)?;
                    rows.write(offset, search.score(), search.bites());
                }
                watch.count_done(rows.boards().len());
                Ok(())
            })?,
        }
        hunts.narrowed(runner)
    }

    fn boards_per_search(&self) -> usize {
        if self.shape.area() <= 16 { 1024 } else { 1 }
    }

    pub(super) fn lanes_level(&self, runner: &Runner) -> Option<SimdLevel> {
        runner.simd.filter(|_| lanes::fits(self.shape))
    }

    fn on_lanes(&self, level: SimdLevel, wanted: Wanted, runner: &Runner) -> Result<Vec<i64>> {
        let answers: Vec<AtomicI64> = memory::zeroed(self.len(), wanted.slots(self))?;
        lanes::solve(level, self, wanted, &answers, runner)?;
        Ok(filling::into_plain(answers))
    }

    /// `each` items for every board, which `search` finds from its present position.
    pub(super) fn one_by_one<T: bytemuck::Zeroable + Send>(
        &self,
        each: usize,
        runner: &Runner,
        search: impl Fn(&Position, &mut [T], &mut Watch) -> Result<()> + Sync,
    ) -> Result<Vec<T>> {
        let fill =
            |index, out: &mut [T], watch: &mut Watch| search(&self.position(index), out, watch);
        filling::try_filled(self.len(), each, self.boards_per_search(), runner, fill)
    }
}
