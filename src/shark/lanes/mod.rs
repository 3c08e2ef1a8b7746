//! The fast path for batches: 64 nodes of the search at a time, one in each byte lane.
//!
//! A node is a position and the fish about to be bitten in it. Nodes from any boards wait on
//! [`shelves`] by their number of living fish, and [`expand`] takes 64 from one shelf, bites, swims
//! and puts their children on the next. The answer is a maximum, so the order cannot change it.
//!
//! Of the shelves that have 64 nodes, the one with the fewest fish goes first, which bounds the
//! memory as depth-first search does. The shortcuts are those of `search.rs`: no swim for a shark
//! that faces the edge, and no more nodes for a board that has a perfect score.
//!
//! This file hands out the boards. A thread with a long search gives the nodes nearest the root to
//! any thread that has run out, so one hard board keeps all cores busy.

mod expand;
mod shelves;

use std::ops::Range;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use fearless_simd::dispatch;

use super::rules::perfect_score;
use super::{Batch, packed};
use crate::parallel::{Exchange, Queue, Watch, runs};
use crate::simd::LANES;
use crate::{Result, Runner, Shape, SimdLevel};
use expand::{Expander, lane_cell};
use shelves::{Fish, Shelf, Shelves};

/// Expansions between looks at the other threads.
const SLICE: usize = 256;

/// Cells are `16 * row + col`, and on a board one cell wide a fish can be stuck.
pub(super) fn fits(shape: Shape) -> bool {
    shape.rows().min(shape.cols()) >= 2 && shape.longer_side() <= 16
}

/// Part of the search of some boards.
struct Share {
    boards: Range<usize>,
    nodes: Shelf,
}

pub(super) fn solve(
    level: SimdLevel,
    batch: &Batch,
    answers: &[AtomicI64],
    runner: &Runner,
) -> Result<()> {
    // The work on a board grows about tenfold with every five cells.
    let (size, can_be_hard) = match batch.shape.area() {
        ..=16 => (8192, false),
        17..=25 => (1024, false),
        26..=36 => (16, true),
        _ => (1, true),
    };
    let jobs = runs(batch.len(), size);
    let useful = if can_be_hard { batch.len().saturating_mul(64) } else { jobs.len() };
    let (jobs, exchange) = (Queue::new(jobs), Exchange::new());
    runner.spread(useful, |watch| {
        let mut worker = Worker {
            level,
            batch,
            answers,
            exchange: &exchange,
            expander: Expander::new(batch.shape),
            shelves: Shelves::new(batch.shape),
            best: Vec::new(),
        };
        exchange.join();
        while let Some(boards) = jobs.take() {
            worker.search(boards.clone(), None, watch)?;
            watch.count_done(boards.len());
        }
        while let Some(share) = exchange.wait(watch)? {
            worker.search(share.boards, Some(share.nodes), watch)?;
        }
        Ok(())
    })
}

struct Worker<'a> {
    level: SimdLevel,
    batch: &'a Batch,
    answers: &'a [AtomicI64],
    exchange: &'a Exchange<Share>,
    expander: Expander,
    shelves: Shelves,
    /// The best score so far on each board of the job.
    best: Vec<u16>,
}

impl Worker<'_> {
    /// Searches `boards` from their positions, or only from the `given` nodes.
    fn search(
        &mut self,
        boards: Range<usize>,
        given: Option<Shelf>,
        watch: &mut Watch,
    ) -> Result<()> {
        let answers = &self.answers[boards.clone()];
        let mut shared = given.is_some();
        let mut unplanted = if shared { boards.end } else { boards.start };
        self.best.clear();
        self.best.resize(boards.len(), 0);
        self.shelves.restock(given);
        let (mut expansions, mut perfect) = (0_usize, false);
        loop {
            // Nodes near the end of a hunt are rare and decisive, so now and then they go first.
            let flushing = expansions % (4 * SLICE) >= 4 * SLICE - self.batch.shape.area() / 2;
            let living = match self.shelves.fewest_fish_with(if flushing { 1 } else { LANES }) {
                Some(living) => living,
                None if unplanted < boards.end => {
                    unplanted = self.plant(boards.start, unplanted..boards.end);
                    continue;
                }
                None => match self.shelves.most_fish() {
                    Some(living) => living,
                    None => break,
                },
            };
            let (expander, shelves, best) = (&mut self.expander, &mut self.shelves, &mut self.best);
            dispatch!(self.level.0, simd => expander.expand(simd, shelves, living, best, perfect));
            // Only a bite that leaves one fish can have shown the way to eat them all.
            perfect |= living <= 2 && self.batch.shape.area() > 16;

            expansions += 1;
            if expansions.is_multiple_of(SLICE) {
                watch.check()?;
                self.exchange.offer(|| {
                    let nodes = self.shelves.split()?;
                    shared = true;
                    Some(Share { boards: boards.clone(), nodes })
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

    /// Shelves the first nodes of some of `boards`, and returns the first board left.
    /// The job's boards count from `first`.
    fn plant(&mut self, first: usize, boards: Range<usize>) -> usize {
        if self.batch.played.is_some() {
            self.plant_position(boards.start, boards.start - first);
            return boards.start + 1;
        }
        let boards = boards.start..boards.end.min(boards.start + 2 * LANES);
        match self.batch.shape.area() {
            16 => self.plant_starts(16, first, boards.clone()),
            area => self.plant_starts(area, first, boards.clone()),
        }
        boards.end
    }

    #[inline(always)]
    fn plant_starts(&mut self, area: usize, first: usize, boards: Range<usize>) {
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
            self.shelves.put(area, fish, prey, 0, boards.start - first + usize::from(offset));
        }
    }

    fn plant_position(&mut self, index: usize, board: usize) {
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
            self.shelves.put(living, fish.enumerate(), prey as u8, position.score(), board);
        }
    }
}
