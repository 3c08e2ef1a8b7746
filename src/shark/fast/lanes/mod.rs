//! The fast path for batches: 64 nodes of the search at a time, one in each byte lane.
//!
//! A node is a position and the fish about to be bitten in it. Nodes from any boards wait in
//! [`buckets`] by their number of living fish, and [`expand`] takes 64 from one bucket, bites, swims
//! and puts their children in the next. The answer is a maximum, so the order cannot change it.
//!
//! Say 64 boards of 4×4 cells get past their first bite. Their nodes, of 16 fish each, are expanded
//! in one go. If that leaves 90 bites to try, these wait in the bucket of 15 fish, and 64 go next.
//!
//! Of the buckets that have 64 nodes, the one with the fewest fish goes first, which bounds the
//! memory as depth-first search does. The shortcuts are those of `search.rs`: no swim for a shark
//! that faces the edge, and no more nodes for a board that has a perfect score.
//!
//! This file hands out the boards. A thread with a long search gives the nodes nearest the root to
//! any thread that has run out, so one hard board keeps all cores busy.

mod buckets;
mod expand;
mod roots;

use std::ops::Range;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use fearless_simd::dispatch;

use crate::parallel::{Queue, Watch, WorkPool, runs};
use crate::shark::Batch;
use crate::shark::setup::sum_of_all_fish;
use crate::simd::LANES;
use crate::{Result, Runner, Shape, SimdLevel};
use buckets::{Bucket, Buckets};
use expand::Expander;

/// Expansions between looks at the other threads.
const SLICE: usize = 256;

/// Cells are `16 * row + col`, and on a board one cell wide a fish can be stuck.
pub(crate) fn fits(shape: Shape) -> bool {
    shape.rows().min(shape.cols()) >= 2 && shape.longer_side() <= 16
}

/// What to find on each board.
#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    /// The best score.
    Best,
    /// The best score after a move of each distance, or 0 if there is no such move.
    EachMove,
}

impl Wanted {
    /// The number of answers for one board.
    pub fn slots(self, batch: &Batch) -> usize {
        match self {
            Self::Best => 1,
            Self::EachMove => batch.reach(),
        }
    }
}

/// Part of the search of some boards.
struct SharedNodes {
    boards: Range<usize>,
    nodes: Box<Bucket>,
}

pub(crate) fn solve(
    level: SimdLevel,
    batch: &Batch,
    wanted: Wanted,
    answers: &[AtomicI64],
    runner: &Runner,
) -> Result<()> {
    crate::chosen::note("lanes");
    // The work on a board grows about tenfold with every five cells. A job's slots must
    // be few enough to count in two bytes.
    let (size, can_be_hard) = match batch.shape.area() {
        ..=16 => (8192, false),
        17..=25 => (1024, false),
        26..=36 => (16, true),
        _ => (1, true),
    };
    let jobs = runs(batch.len(), size);
    let useful = if can_be_hard { batch.len().saturating_mul(64) } else { jobs.len() };
    let (jobs, pool) = (Queue::new(jobs), WorkPool::new());
    runner.spread(useful, |watch| {
        let mut worker = Worker {
            level,
            batch,
            wanted,
            answers,
            pool: &pool,
            expander: Expander::new(batch.shape),
            buckets: Buckets::new(batch.shape),
            best: Vec::new(),
            perfect: Vec::new(),
        };
        pool.join();
        while let Some(boards) = jobs.take() {
            worker.search(boards.clone(), None, watch)?;
            watch.count_done(boards.len());
        }
        while let Some(share) = pool.wait(watch)? {
            worker.search(share.boards, Some(share.nodes), watch)?;
        }
        Ok(())
    })
}

struct Worker<'a> {
    level: SimdLevel,
    batch: &'a Batch,
    wanted: Wanted,
    answers: &'a [AtomicI64],
    pool: &'a WorkPool<SharedNodes>,
    expander: Expander,
    buckets: Buckets,
    /// The best score so far in each slot of the job.
    best: Vec<u16>,
    /// For each slot, the score of eating every living fish.
    perfect: Vec<u16>,
}

impl Worker<'_> {
    /// Searches `boards` from their positions, or only from the `given` nodes.
    fn search(
        &mut self,
        boards: Range<usize>,
        given: Option<Box<Bucket>>,
        watch: &mut Watch,
    ) -> Result<()> {
        let slots = self.wanted.slots(self.batch);
        let answers = &self.answers[boards.start * slots..boards.end * slots];
        let mut shared = given.is_some();
        let mut next_board = if shared { boards.end } else { boards.start };
        self.best.clear();
        self.best.resize(answers.len(), 0);
        self.find_perfect_scores(boards.clone());
        given.into_iter().for_each(|nodes| self.buckets.receive(nodes));
        let (mut expansions, mut any_perfect) = (0_usize, false);
        loop {
            // Nodes near the end of a hunt are rare and decisive, so now and then they go first.
            let flushing = expansions % (4 * SLICE) >= 4 * SLICE - self.batch.shape.area() / 2;
            let living = match self.buckets.fewest_fish_with(if flushing { 1 } else { LANES }) {
                Some(living) => living,
                None if next_board < boards.end => {
                    next_board = self.add_roots(boards.start, next_board..boards.end);
                    continue;
                }
                None => match self.buckets.most_fish() {
                    Some(living) => living,
                    None => break,
                },
            };
            let (expander, buckets, best) = (&mut self.expander, &mut self.buckets, &mut self.best);
            let perfect = any_perfect.then_some(&self.perfect[..]);
            dispatch!(self.level.0, simd => expander.expand(simd, buckets, living, best, perfect));
            // Only a bite that leaves one fish can have shown the way to eat them all.
            any_perfect |= living <= 2 && self.batch.shape.area() > 16;

            expansions += 1;
            if expansions.is_multiple_of(SLICE) {
                watch.check()?;
                self.pool.offer(|| {
                    let nodes = self.buckets.split()?;
                    shared = true;
                    Some(SharedNodes { boards: boards.clone(), nodes })
                });
                if shared {
                    any_perfect |= self.publish(answers);
                }
            }
        }
        if shared {
            self.publish(answers);
        } else {
            answers.iter().zip(&self.best).for_each(|(to, &best)| to.store(best.into(), Relaxed));
        }
        watch.spend(boards.len() * self.batch.shape.area() + expansions * LANES)
    }

    /// Trades best scores with the other threads on these boards, and says if any is perfect.
    fn publish(&mut self, answers: &[AtomicI64]) -> bool {
        for (answer, best) in answers.iter().zip(&mut self.best) {
            *best = (*best).max(answer.fetch_max((*best).into(), Relaxed) as u16);
        }
        self.best.iter().zip(&self.perfect).any(|(best, perfect)| best == perfect)
    }

    fn find_perfect_scores(&mut self, boards: Range<usize>) {
        let (batch, slots) = (self.batch, self.wanted.slots(self.batch));
        self.perfect.clear();
        self.perfect.resize(self.best.len(), sum_of_all_fish(batch.shape));
        // Only a game that starts after a bite can have missed some points.
        if batch.starts.are_records {
            for (perfect, board) in self.perfect.chunks_exact_mut(slots).zip(boards) {
                perfect.fill(batch.with_present(board, |record| record.perfect_score()));
            }
        }
    }
}
