//! The answer and the cycle of every board of a batch.

use std::sync::atomic::AtomicI64;

use super::Batch;
use super::fast::job::{Job, Wanted};
use super::fast::{lanes, planes, solve};
use crate::parallel::{Queue, runs};
use crate::simd::LANES;
use crate::{Error, Result, Runner, SimdLevel, filling, memory};

impl Batch {
    /// For each board, what [`Game::solve`](super::Game::solve) answers.
    pub fn solve(&self, max_turns: Option<u64>, runner: &Runner) -> Result<Vec<i64>> {
        if let Some(level) =
            self.lanes_level(runner).filter(|_| self.rules.is_reached_by(self.pieces_each()))
        {
            return self.on_lanes(level, Wanted::Finish { max_turns }, runner);
        }
        filling::try_filled(self.len(), 1, 1, runner, |index, out, watch| {
            let from = self.present().get(index);
            out[0] = solve::outcome(&self.field(index), &from, max_turns, watch)?.answer();
            watch.spend(self.shape.area())
        })
    }

    /// The start and the period of each board's cycle, or -1 in both where the game finishes.
    pub(crate) fn cycles(&self, runner: &Runner) -> Result<[Vec<i64>; 2]> {
        let at_start = Self { played: None, ..self.clone() };
        let (mut both, rest_runner) = match self.lanes_level(runner) {
            Some(level) => (at_start.on_lanes(level, Wanted::Cycle, runner)?, runner.uncounted()),
            None => (memory::zeroed(self.len(), 2)?, *runner),
        };
        let per_job = if self.shape.area() <= 256 { 16 } else { 1 };
        filling::try_fill(&mut both, 2, per_job, &rest_runner, |index, out, watch| {
            if out[1] == 0 {
                let cycle =
                    solve::cycle(&self.field(index), &self.starts.get(index), u64::MAX, watch)?;
                let (start, period) = cycle.map_or((-1, Some(-1)), |cycle| {
                    (cycle.start as i64, cycle.period().and_then(|period| period.try_into().ok()))
                });
                out.copy_from_slice(&[start, period.ok_or_else(|| too_long(index))?]);
            }
            Ok(())
        })?;
        let column =
            |at| filling::filled(self.len(), 1, runner, |index, out| out[0] = both[2 * index + at]);
        Ok([column(0)?, column(1)?])
    }

    pub(super) fn lanes_level(&self, runner: &Runner) -> Option<SimdLevel> {
        runner.simd.filter(|_| lanes::fits(self))
    }

    fn on_lanes(&self, level: SimdLevel, wanted: Wanted, runner: &Runner) -> Result<Vec<i64>> {
        let each = if let Wanted::Cycle = wanted { 2 } else { 1 };
        let answers: Vec<AtomicI64> = memory::zeroed(self.len(), each)?;
        let (job, on_planes) =
            (Job { batch: self, wanted, answers: &answers }, planes::are_fastest(self, runner));
        let per_thread =
            if on_planes { planes::BOARDS_PER_THREAD } else { lanes::BOARDS_PER_THREAD };
        let waiting = Queue::new(runs(self.len(), LANES));
        runner.spread(self.len().div_ceil(per_thread), |watch| {
            let boards = &mut std::iter::from_fn(|| waiting.take()).fuse().flatten();
            if on_planes {
                planes::run(job, level, boards, watch)
            } else {
                lanes::run(job, level, boards, watch)
            }
        })?;
        Ok(filling::into_plain(answers))
    }
}

fn too_long(index: usize) -> Error {
    Error::Overflow(format!(
        "board {index}: its period does not fit in int64; batch[{index}].cycle() gives it whole"
    ))
}
