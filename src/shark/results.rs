//! The best score, the value of each move and the best hunt on every board of a batch.

use std::sync::atomic::AtomicI64;

use super::fast::lanes::{self, Wanted};
use super::fast::search::Search;
use super::{Batch, Position};
use crate::parallel::Watch;
use crate::{Result, Runner, SimdLevel, memory};

/// The best hunts. Each field lists one board after another.
pub(crate) struct Hunts {
    pub answer: Vec<i64>,
    pub bites: Vec<i64>,
    /// The most bites of any hunt. The paths and the fish eaten are filled up to this length.
    pub longest: usize,
    /// The row and column of each bite, and -1 after the last.
    pub path: Vec<i8>,
    /// The fish of each bite, and 0 after the last.
    pub eaten: Vec<u8>,
}

impl Batch {
    /// For each board, the score of [`Game::solve`](super::Game::solve).
    pub fn solve(&self, runner: &Runner) -> Result<Vec<i64>> {
        if let Some(level) = self.lanes_level(runner) {
            return self.on_lanes(level, Wanted::Best, runner);
        }
        self.one_by_one(1, runner, |_, position, out, watch| {
            out[0] = Search::new(position).run(self.rules, watch)?.score().into();
            Ok(())
        })
    }

    /// For each board and distance, the best final score after that move, or -1 with no fish there.
    pub(crate) fn values(&self, runner: &Runner) -> Result<Vec<i64>> {
        let mut values = match self.lanes_level(runner) {
            Some(level) => self.on_lanes(level, Wanted::EachMove, runner)?,
            None => self.one_by_one(self.reach(), runner, |_, position, out, watch| {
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
        // The lanes find no paths. But a search that knows the best score can stop on reaching it.
        let uncounted = runner.uncounted();
        let on_lanes = |level| self.on_lanes(level, Wanted::Best, &uncounted);
        let scores = self.lanes_level(runner).map(on_lanes).transpose()?;
        let area = self.shape.area();
        let found = self.one_by_one(area, runner, |index, position, out, watch| {
            let (mut search, score) =
                (Search::new(position), scores.as_ref().map(|it| it[index] as u16));
            let bites = search.up_to(score).run(self.rules, watch)?.bites();
            out[..bites.len()].copy_from_slice(bites);
            Ok(())
        })?;

        let bites_of =
            |index: usize| found[index * area..][..area].iter().take_while(|bite| bite.fish != 0);
        let count = self.len();
        let bites: Vec<i64> =
            memory::filled(count, 1, runner, |index, out| out[0] = bites_of(index).count() as i64)?;
        let longest = bites.iter().max().map_or(0, |&most| most as usize);
        let answer = memory::filled(count, 1, runner, |index, out| {
            let eaten: i64 = bites_of(index).map(|bite| i64::from(bite.fish)).sum();
            out[0] = eaten + self.with_present(index, |record| i64::from(record.score));
        })?;
        let eaten = memory::filled(count, longest, runner, |index, out| {
            out.iter_mut().zip(bites_of(index)).for_each(|(to, bite)| *to = bite.fish);
        })?;
        let path = memory::filled(count, 2 * longest, runner, |index, out| {
            out.fill(-1);
            for (to, bite) in out.chunks_exact_mut(2).zip(bites_of(index)) {
                to.copy_from_slice(&[bite.row as i8, bite.col as i8]);
            }
        })?;
        Ok(Hunts { answer, bites, longest, path, eaten })
    }

    fn lanes_level(&self, runner: &Runner) -> Option<SimdLevel> {
        runner.simd.filter(|_| lanes::fits(self.shape))
    }

    fn on_lanes(&self, level: SimdLevel, wanted: Wanted, runner: &Runner) -> Result<Vec<i64>> {
        let answers: Vec<AtomicI64> = memory::zeroed(self.len(), wanted.slots(self))?;
        lanes::solve(level, self, wanted, &answers, runner)?;
        Ok(memory::into_plain(answers))
    }

    /// `each` items for every board, which `search` finds from its present position.
    fn one_by_one<T: bytemuck::Zeroable + Send>(
        &self,
        each: usize,
        runner: &Runner,
        search: impl Fn(usize, &Position, &mut [T], &mut Watch) -> Result<()> + Sync,
    ) -> Result<Vec<T>> {
        let per_job = if self.shape.area() <= 16 { 1024 } else { 1 };
        let fill = |index, out: &mut [T], watch: &mut Watch| {
            search(index, &self.position(index), out, watch)
        };
        memory::try_filled(self.len(), each, per_job, runner, fill)
    }
}
