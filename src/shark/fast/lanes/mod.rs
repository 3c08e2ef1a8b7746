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

use std::ops::Range;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use fearless_simd::dispatch;

use super::packed;
use crate::parallel::{Queue, Watch, WorkPool, runs};
use crate::shark::Batch;
use crate::shark::rules::perfect_score;
use crate::simd::LANES;
use crate::{Result, Runner, Shape, SimdLevel};
use buckets::{Bucket, Buckets, Fish};
use expand::{Expander, lane_cell};

/// Expansions between looks at the other threads.
const SLICE: usize = 256;

/// Cells are `16 * row + col`, and on a board one cell wide a fish can be stuck.
pub(crate) fn fits(shape: Shape) -> bool {
    shape.rows().min(shape.cols()) >= 2 && shape.longer_side() <= 16
}

/// Part of the search of some boards.
struct SharedNodes {
    boards: Range<usize>,
    nodes: Box<Bucket>,
}

pub(crate) fn solve(
    level: SimdLevel,
    batch: &Batch,
    answers: &[AtomicI64],
    runner: &Runner,
) -> Result<()> {
    crate::chosen::note("lanes");
    // The work on a board grows about tenfold with every five cells.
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
            answers,
            pool: &pool,
            expander: Expander::new(batch.shape),
            buckets: Buckets::new(batch.shape),
            best: Vec::new(),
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
    answers: &'a [AtomicI64],
    pool: &'a WorkPool<SharedNodes>,
    expander: Expander,
    buckets: Buckets,
    /// The best score so far on each board of the job.
    best: Vec<u16>,
}

impl Worker<'_> {
    /// Searches `boards` from their positions, or only from the `given` nodes.
    fn search(
        &mut self,
        boards: Range<usize>,
        given: Option<Box<Bucket>>,
        watch: &mut Watch,
    ) -> Result<()> {
        let answers = &self.answers[boards.clone()];
        let mut shared = given.is_some();
        let mut next_board = if shared { boards.end } else { boards.start };
        self.best.clear();
        self.best.resize(boards.len(), 0);
        given.into_iter().for_each(|nodes| self.buckets.receive(nodes));
        let (mut expansions, mut perfect) = (0_usize, false);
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
            dispatch!(self.level.0, simd => expander.expand(simd, buckets, living, best, perfect));
            // Only a bite that leaves one fish can have shown the way to eat them all.
            perfect |= living <= 2 && self.batch.shape.area() > 16;

            expansions += 1;
            if expansions.is_multiple_of(SLICE) {
                watch.check()?;
                self.pool.offer(|| {
                    let nodes = self.buckets.split()?;
                    shared = true;
                    Some(SharedNodes { boards: boards.clone(), nodes })
                });
                if shared {
                    perfect |= self.publish(answers);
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
        self.best.contains(&perfect_score(self.batch.shape))
    }

    /// Adds the first nodes of some of `boards`, and returns the first board left.
    /// The job's boards count from `first`.
    fn add_roots(&mut self, first: usize, boards: Range<usize>) -> usize {
        if self.batch.played.is_some() {
            self.add_position_roots(boards.start, boards.start - first);
            return boards.start + 1;
        }
        let boards = boards.start..boards.end.min(boards.start + 2 * LANES);
        match self.batch.shape.area() {
            16 => self.add_start_roots(16, first, boards.clone()),
            area => self.add_start_roots(area, first, boards.clone()),
        }
        boards.end
    }

    #[inline(always)]
    fn add_start_roots(&mut self, area: usize, first: usize, boards: Range<usize>) {
        let (shape, start) = (self.batch.shape, self.batch.rules.start);
        let (at, open) = (shape.index(start), self.expander.open_from(start));
        let size = packed::size(shape);
        let bytes = self.batch.packed(boards.clone());
        // Most hunts end at the first bite, at random, so they are sifted out without a branch.
        let (mut going_on, mut count) = ([0; 2 * LANES], 0);
        let best = &mut self.best[boards.start - first..];
        for (offset, (board, best)) in bytes.chunks_exact(size).zip(best).enumerate() {
            let (fish, direction) = packed::cell(board, area, at);
            *best = u16::from(fish) + 1;
            going_on[count % (2 * LANES)] = offset as u8;
            count += usize::from(open >> direction & 1);
        }
        let cells = self.expander.cells();
        for &offset in &going_on[..count] {
            let board = &bytes[usize::from(offset) * size..][..size];
            let fish = (0..area).map(|index| {
                let (fish, direction) = packed::cell(board, area, index);
                (usize::from(fish), Fish { cell: cells[index], direction, number: fish + 1 })
            });
            let (prey, _) = packed::cell(board, area, at);
            self.buckets.put(area, fish, prey, 0, boards.start - first + usize::from(offset));
        }
    }

    fn add_position_roots(&mut self, index: usize, board: usize) {
        let position = self.batch.position(index);
        self.best[board] = position.score();
        let (shape, living) = (self.batch.shape, position.school().count());
        for cell in position.legal_moves(self.batch.rules.start) {
            let number = position.fish()[shape.index(cell)];
            self.best[board] = self.best[board].max(position.score() + u16::from(number));
            let prey = position.school().take_while(|&(other, _)| other < number).count();
            let fish = position.school().map(|(number, fish)| Fish {
                cell: lane_cell(fish.cell),
                direction: fish.direction as u8,
                number,
            });
            self.buckets.put(living, fish.enumerate(), prey as u8, position.score(), board);
        }
    }
}
