//! A step, the answer and the cycle of every board of a batch.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use super::Batch;
use super::batch::Positions;
use super::fast::{lanes, solve};
use super::rules::{Clock, Play};
use crate::parallel::{Queue, boards_per_job, runs};
use crate::{Error, Result, Runner, memory};

impl Batch {
    /// The batch after every unfinished board has played one more turn, or the rest of its turn.
    pub fn stepped(&self, runner: &Runner) -> Result<Self> {
        let (count, each, before) = (self.len(), self.pieces_each(), self.present());
        let (mut pieces, mut clocks) = (memory::zeroed(count, each)?, memory::zeroed(count, 1)?);
        let size = boards_per_job(4 * each);
        let jobs = pieces.chunks_mut(size * each).zip(clocks.chunks_mut(size));
        runner.each(jobs.enumerate(), |(job, (pieces, clocks)), watch| {
            let mut play = Play::new(self.shape, before.pieces.row(0), Clock::default());
            for ((pieces, clock), index) in pieces.chunks_mut(each).zip(clocks).zip(job * size..) {
                play.set_up(before.pieces.row(index), before.clock(index));
                play.play_turn(&self.field(index), |made| watch.spend(made.carried().len()))?;
                pieces.copy_from_slice(&play.position().pieces);
                *clock = play.position().clock;
            }
            Ok(())
        })?;
        Ok(Self { played: Some(Positions::new(each, pieces, clocks)), ..self.clone() })
    }

    /// For each board, what [`Game::solve`](super::Game::solve) answers.
    pub fn solve(&self, max_turns: Option<u64>, runner: &Runner) -> Result<Vec<i64>> {
        let answers: Vec<AtomicI64> = memory::zeroed(self.len(), 1)?;
        let simd = runner.simd;
        let on_lanes = simd.filter(|_| lanes::fits(self));
        let jobs = runs(self.len(), if on_lanes.is_some() { lanes::BOARDS_PER_JOB } else { 1 });
        let useful = jobs.len();
        let jobs = Queue::new(jobs);
        runner.spread(useful, |watch| {
            let mut boards = std::iter::from_fn(|| jobs.take()).fuse().flatten();
            if let Some(simd) = on_lanes {
                return lanes::solve(simd, self, boards, max_turns, &answers, watch);
            }
            boards.try_for_each(|index| {
                let from = self.present().get(index);
                let outcome = solve::outcome(&self.field(index), &from, max_turns, simd, watch)?;
                answers[index].store(outcome.answer(), Relaxed);
                watch.count_done(1);
                watch.spend(self.shape.area())
            })
        })?;
        Ok(memory::into_plain(answers))
    }

    /// The start and the period of each board's cycle, or -1 in both where the game finishes.
    pub(crate) fn cycles(&self, runner: &Runner) -> Result<[Vec<i64>; 2]> {
        // The lanes find the games that finish far sooner than the search for a cycle would.
        let on_lanes = runner.simd.is_some() && lanes::fits(self);
        let answers = on_lanes.then(|| self.solve(None, &runner.uncounted())).transpose()?;
        let per_job = if self.shape.area() <= 256 { 16 } else { 1 };
        let both = memory::try_filled(self.len(), 2, per_job, runner, |index, out, watch| {
            let cycle = match answers.as_ref().is_some_and(|answers| answers[index] >= 0) {
                true => None,
                false => {
                    solve::cycle(&self.field(index), &self.starts.get(index), u64::MAX, watch)?
                }
            };
            let (start, period) = cycle.map_or((-1, Some(-1)), |cycle| {
                (cycle.start as i64, cycle.period().and_then(|period| period.try_into().ok()))
            });
            out.copy_from_slice(&[start, period.ok_or_else(|| too_long(index))?]);
            Ok(())
        })?;
        let column =
            |at| memory::filled(self.len(), 1, runner, |index, out| out[0] = both[2 * index + at]);
        Ok([column(0)?, column(1)?])
    }
}

fn too_long(index: usize) -> Error {
    Error::Overflow(format!(
        "board {index}: its period does not fit in int64; batch[{index}].cycle() gives it whole"
    ))
}
