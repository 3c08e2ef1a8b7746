//! The best score so far in each slot of a job and, if it is wanted, the hunt that has it.
//!
//! Of two hunts with one score, the plain search keeps that which takes the nearer fish where they
//! part. So if the shark is on cell 8 there, and one goes on to cell 24 and the other to 16, the
//! second is kept, whichever was found first.

use fearless_simd::prelude::*;

use super::buckets::{Bite, Wide};
use crate::simd::{LANES, Row, bits_of, look_up};

/// The slots whose best scores fit one table of [`look_up`].
const GROUP: usize = 16;

#[derive(Default)]
pub(super) struct Best {
    /// By slot, with zeros after the last to fill its group.
    pub scores: Vec<u16>,
    /// The bites in each slot's path: the board's area, or 0 if no paths are wanted.
    width: usize,
    /// A bite stands at the number of fish that were gone before it. If a shark was there at the
    /// start, its cell stands just before the first.
    paths: Vec<Bite>,
    ends: Vec<u8>,
}

impl Best {
    pub fn new(path_width: usize) -> Self {
        Self { width: path_width, ..Self::default() }
    }

    pub fn keeps_paths(&self) -> bool {
        self.width > 0
    }

    pub fn clear(&mut self, slots: usize) {
        self.scores.clear();
        self.scores.resize(slots.next_multiple_of(GROUP), 0);
        self.paths.resize(slots * self.width, Bite::default());
        self.ends.clear();
        self.ends.resize(slots * self.width.min(1), 0);
    }

    /// Gives the first slots the path of the first bite alone. Their scores are its fish.
    pub fn begin_on(&mut self, cell: u8, slots: usize) {
        for slot in 0..slots {
            self.paths[slot * self.width] = Bite { cell, number: self.scores[slot] as u8 };
            self.ends[slot] = 1;
        }
    }

    /// Keeps the higher score in the slots of the first `taken` lanes, where no paths are wanted.
    #[inline(always)]
    pub fn raise<S: Simd>(
        &mut self,
        simd: S,
        slots: &[u16; LANES],
        scores: &[u16; LANES],
        taken: usize,
    ) {
        if let Some(lanes) = self.reached_in_group(simd, slots, scores, taken) {
            return bits_of(lanes)
                .for_each(|lane| raise(&mut self.scores, slots[lane], scores[lane]));
        }
        let (best, slots) = (&mut self.scores[..], &slots[..taken]);
        let (eights, rest) = slots.as_chunks::<8>();
        for (slots, scores) in eights.iter().zip(scores.as_chunks::<8>().0) {
            slots.iter().zip(scores).for_each(|(&slot, &score)| raise(best, slot, score));
        }
        let scores = &scores[8 * eights.len()..];
        rest.iter().zip(scores).for_each(|(&slot, &score)| raise(best, slot, score));
    }

    /// Those of the first `taken` lanes whose score is as high as their slot's best.
    #[inline(always)]
    pub fn reached<S: Simd>(
        &self,
        simd: S,
        slots: &[u16; LANES],
        scores: &[u16; LANES],
        taken: usize,
    ) -> u64 {
        self.reached_in_group(simd, slots, scores, taken).unwrap_or_else(|| {
            let lanes = slots[..taken].iter().zip(scores).rev();
            lanes.fold(0, |bits, (&slot, &score)| {
                2 * bits + u64::from(score >= self.scores[usize::from(slot)])
            })
        })
    }

    /// The same in vectors, if all the slots are in one group. In a long search they usually are,
    /// and few lanes reach the best.
    #[inline(always)]
    fn reached_in_group<S: Simd>(
        &self,
        simd: S,
        slots: &[u16; LANES],
        scores: &[u16; LANES],
        taken: usize,
    ) -> Option<u64> {
        let differences = slots[..taken].iter().fold(0, |bits, slot| bits | slot ^ slots[0]);
        if usize::from(differences) >= GROUP {
            return None;
        }
        let group = bytes_apart(&self.scores.as_chunks::<GROUP>().0[usize::from(slots[0]) / GROUP]);
        let place = Row(bytes_apart(slots).low).get(simd) & (GROUP as u8 - 1);
        let best = Wide { low: look_up(&group.low, place), high: look_up(&group.high, place) };
        let Wide { low, high } = bytes_apart(scores);
        let (low, high) = (Row(low).get(simd), Row(high).get(simd));
        let reached = high.simd_gt(best.high) | high.simd_eq(best.high) & low.simd_ge(best.low);
        Some(reached.to_bitmask() & u64::MAX >> (LANES - taken))
    }

    /// Keeps a hunt if it is the best.
    #[inline(always)]
    pub fn offer(&mut self, slot: usize, score: u16, hunt: &[Bite]) {
        if score < self.scores[slot] {
            return;
        }
        let path = &mut self.paths[slot * self.width..][..hunt.len()];
        let is_nearer = || {
            let first_other = (1..hunt.len()).find(|&at| hunt[at].cell != path[at].cell);
            first_other.is_some_and(|at| {
                let distance = |bite: Bite| bite.cell.abs_diff(path[at - 1].cell);
                distance(hunt[at]) < distance(path[at])
            })
        };
        if score > self.scores[slot] || is_nearer() {
            path.copy_from_slice(hunt);
            (self.scores[slot], self.ends[slot]) = (score, hunt.len() as u8);
        }
    }

    /// The bites of the best hunt.
    #[inline]
    pub fn path(&self, slot: usize) -> impl Iterator<Item = Bite> {
        let path = &self.paths[slot * self.width..][..self.ends[slot].into()];
        path.iter().copied().filter(|bite| bite.number != 0)
    }
}

#[inline(always)]
fn raise(best: &mut [u16], slot: u16, score: u16) {
    best[usize::from(slot)] = score.max(best[usize::from(slot)]);
}

#[inline(always)]
fn bytes_apart<const N: usize>(numbers: &[u16; N]) -> Wide<[u8; N]> {
    let (mut low, mut high) = ([0; N], [0; N]);
    for (at, number) in numbers.iter().enumerate() {
        (low[at], high[at]) = (*number as u8, (number >> 8) as u8);
    }
    Wide { low, high }
}
