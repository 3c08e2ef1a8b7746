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
//! If paths are wanted, the first perfect hunt must be the one that the plain search meets first.
//! So nodes leave a bucket in the order they came, and children enter nearest first, parent by
//! parent. Then each bucket is in the plain search's order, and all that waits in a bucket comes after
//! all that waits deeper. Perfect hunts end in the deepest, so the first one found is the right one.
//! A node does not carry its path: the [`trail`] leads back from it.
//!
//! This file hands out the boards. Unless it keeps paths, a thread with a long search gives the nodes
//! nearest the root to any thread that has run out, so one hard board keeps all cores busy.

mod best;
mod buckets;
mod expand;
mod lockstep;
mod roots;
mod sea;
mod sixteens;
mod trail;

use std::ops::Range;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use fearless_simd::dispatch;

use crate::parallel::{Queue, Watch, WorkPool, runs};
use crate::shark::Batch;
use crate::shark::geometry::Geometry;
use crate::shark::hunts::Hunts;
use crate::shark::setup::sum_of_all_fish;
use crate::simd::LANES;
use crate::{Result, Runner, Shape, SimdLevel};
use best::Best;
use buckets::{Bucket, Buckets};
use expand::Expander;
pub(crate) use lockstep::Swims;

/// Expansions between looks at the other threads.
const SLICE: usize = 256;

/// On a board one cell wide a fish can be stuck.
pub(crate) fn fits(shape: Shape) -> bool {
    shape.rows().min(shape.cols()) >= 2
}

/// What to find on each board.
#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    /// The best score.
    Best,
    /// The best score after a move of each distance, or 0 if there is no such move.
    EachMove,
    /// The best score and its hunt.
    Path,
}

impl Wanted {
    /// The number of answers for one board.
    pub fn slots(self, batch: &Batch) -> usize {
        match self {
            Self::Best | Self::Path => 1,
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
    let (jobs, can_be_hard) =
        (runs(batch.len(), boards_per_job(batch.shape)), batch.shape.area() > 25);
    let useful = if can_be_hard { batch.len().saturating_mul(64) } else { jobs.len() };
    let (jobs, pool) = (Queue::new(jobs), WorkPool::new());
    runner.spread(useful, |watch| {
        let mut worker = Worker::new(level, batch, wanted, Some((answers, &pool)));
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

/// Finds the hunt of [`Game::solve`](crate::shark::Game::solve) on every board.
pub(crate) fn hunt(
    level: SimdLevel,
    batch: &Batch,
    hunts: &mut Hunts,
    runner: &Runner,
) -> Result<()> {
    crate::chosen::note("lanes");
    let jobs = hunts.in_runs(boards_per_job(batch.shape));
    let (useful, jobs, geometry) = (jobs.len(), Queue::new(jobs), Geometry::of(batch.shape));
    runner.spread(useful, |watch| {
        let mut worker = Worker::new(level, batch, Wanted::Path, None);
        while let Some(mut rows) = jobs.take() {
            let boards = rows.boards();
            worker.search(boards.clone(), None, watch)?;
            for (slot, &score) in worker.best.scores[..boards.len()].iter().enumerate() {
                let cell = |byte| geometry.cell(worker.expander.sea.indices[usize::from(byte)]);
                rows.write(
                    slot,
                    score,
                    worker.best.path(slot).map(|it| (cell(it.cell), it.number)),
                );
            }
            watch.count_done(boards.len());
        }
        Ok(())
    })
}

/// The work on a board grows about tenfold with every five cells. A job's slots must be few enough
/// to count in two bytes.
fn boards_per_job(shape: Shape) -> usize {
    match shape.area() {
        ..=16 => 8192,
        17..=25 => 1024,
        26..=36 => 16,
        _ => 1,
    }
}

struct Worker<'a> {
    level: SimdLevel,
    batch: &'a Batch,
    wanted: Wanted,
    /// Where scores go, and nodes for other threads. Paths stay in `best`.
    shared: Option<(&'a [AtomicI64], &'a WorkPool<SharedNodes>)>,
    expander: Expander,
    buckets: Buckets,
    best: Best,
    /// For each slot, the score of eating every living fish.
    perfect: Vec<u16>,
    /// The boards that need nodes, counted from the first of the job.
    roots: Vec<u16>,
}

impl<'a> Worker<'a> {
    fn new(
        level: SimdLevel,
        batch: &'a Batch,
        wanted: Wanted,
        shared: Option<(&'a [AtomicI64], &'a WorkPool<SharedNodes>)>,
    ) -> Self {
        let path_width = if let Wanted::Path = wanted { batch.shape.area() } else { 0 };
        Self {
            level,
            batch,
            wanted,
            shared,
            expander: Expander::new(batch.shape),
            buckets: Buckets::new(batch.shape),
            best: Best::new(path_width),
            perfect: Vec::new(),
            roots: Vec::new(),
        }
    }

    /// Searches `boards` from their positions, or only from the `given` nodes.
    fn search(
        &mut self,
        boards: Range<usize>,
        given: Option<Box<Bucket>>,
        watch: &mut Watch,
    ) -> Result<()> {
        let slots = self.wanted.slots(self.batch);
        let answers =
            self.shared.map_or(&[][..], |(all, _)| &all[boards.start * slots..boards.end * slots]);
        let mut shared = given.is_some();
        self.best.clear(boards.len() * slots);
        self.expander.trail.forget(self.batch.shape.area());
        self.find_perfect_scores(boards.clone());
        match given {
            Some(nodes) => {
                self.roots.clear();
                self.buckets.receive(nodes);
            }
            None => self.list_roots(boards.clone()),
        }
        let (mut next_root, mut expansions, mut any_perfect) = (0, 0_usize, false);
        // No bucket of fewer fish than this has a full take.
        let mut fewest = 0;
        loop {
            // Nodes near the end of a hunt are rare and decisive, so now and then they go first.
            let flushing = expansions % (4 * SLICE) >= 4 * SLICE - self.batch.shape.area() / 2;
            let ready = if flushing {
                self.buckets.first_with(1, 0)
            } else {
                self.buckets.first_with(LANES, fewest)
            };
            let living = match ready {
                Some(living) => living,
                None if next_root < self.roots.len() => {
                    next_root = self.add_roots(boards.start, next_root);
                    fewest = 0;
                    continue;
                }
                None => match self.buckets.most_fish() {
                    Some(living) => living,
                    None => break,
                },
            };
            let living = self.with_room_in_trail(living);
            let (expander, buckets, best) = (&mut self.expander, &mut self.buckets, &mut self.best);
            let perfect = any_perfect.then_some(&self.perfect[..]);
            dispatch!(self.level.0, simd => expander.expand(simd, buckets, living, best, perfect));
            // Only a bite that leaves one fish can have shown the way to eat them all.
            any_perfect |= living <= 2 && self.batch.shape.area() > 16;

            fewest = living - 1;
            expansions += 1;
            if expansions.is_multiple_of(SLICE) {
                watch.check()?;
                if let Some((_, pool)) = self.shared {
                    pool.offer(|| {
                        let nodes = self.buckets.split()?;
                        shared = true;
                        Some(SharedNodes { boards: boards.clone(), nodes })
                    });
                }
                if shared {
                    any_perfect |= self.publish(answers);
                }
            }
        }
        if shared {
            self.publish(answers);
        } else {
            answers
                .iter()
                .zip(&self.best.scores)
                .for_each(|(to, &best)| to.store(best.into(), Relaxed));
        }
        watch.spend(boards.len() * self.batch.shape.area() + expansions * LANES)
    }

    /// The bucket to expand next: that of `living` fish, unless deeper nodes must be finished first.
    #[inline]
    fn with_room_in_trail(&mut self, mut living: usize) -> usize {
        while self.expander.trail.is_full(living) {
            crate::chosen::note("full trail");
            match self.buckets.most_fish_below(living) {
                Some(fewer) => living = fewer,
                None => self.expander.trail.forget(living),
            }
        }
        living
    }

    /// Trades best scores with the other threads on these boards, and says if any is perfect.
    fn publish(&mut self, answers: &[AtomicI64]) -> bool {
        for (answer, best) in answers.iter().zip(&mut self.best.scores) {
            *best = (*best).max(answer.fetch_max((*best).into(), Relaxed) as u16);
        }
        self.best.scores.iter().zip(&self.perfect).any(|(best, perfect)| best == perfect)
    }

    fn find_perfect_scores(&mut self, boards: Range<usize>) {
        let (batch, slots) = (self.batch, self.wanted.slots(self.batch));
        self.perfect.clear();
        self.perfect.resize(self.best.scores.len(), sum_of_all_fish(batch.shape));
        // Only a game that starts after a bite can have missed some points.
        if batch.starts.are_records {
            for (perfect, board) in self.perfect.chunks_exact_mut(slots).zip(boards) {
                perfect.fill(batch.with_present(board, |record| record.perfect_score()));
            }
        }
    }
}
