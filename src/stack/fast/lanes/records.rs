//! A record of every turn on each lane, from which [`periods`] reads the cycle of an endless game.
//!
//! A place is the four bytes of a piece. Two pieces have `a0 b0 a1 b1` after two turns.

use super::rows::{MAX_PIECES, PieceRows};
use crate::simd::{LANES, bits_of};
use crate::stack::fast::periods;

pub(super) struct Records {
    pieces: usize,
    /// For each lane, the place of every piece after each turn since it was loaded.
    places: [Vec<u32>; LANES],
    /// For each lane and piece, the latest of those turns on which its cluster was as at the mark.
    pub back_on: Box<[[u32; MAX_PIECES]; LANES]>,
}

impl Records {
    pub fn new(pieces: usize) -> Self {
        Self { pieces, places: [const { Vec::new() }; LANES], back_on: Box::new([[0; _]; _]) }
    }

    pub fn clear(&mut self, lane: usize) {
        self.places[lane].clear();
    }

    /// Adds the present positions of the lanes whose bits are set.
    #[inline(always)]
    pub fn add<const N: usize>(&mut self, pieces: &[PieceRows<N>], lanes: u64) {
        for lane in bits_of(lanes) {
            let place = |PieceRows { cell, depth, direction }: &PieceRows<N>| {
                u32::from_le_bytes(
                    [&cell[0], &cell[N - 1], depth, direction].map(|row| row.0[lane]),
                )
            };
            self.places[lane].extend(pieces.iter().map(place));
        }
    }

    /// The start, counted from the first turn recorded, and the period if it fits.
    pub fn cycle(&self, lane: usize, mark: usize) -> (usize, Option<i64>) {
        let back_on = self.back_on[lane][..self.pieces].iter().map(|&turn| turn as usize);
        periods::cycle(mark, back_on, |piece, turn| self.places[lane][turn * self.pieces + piece])
    }
}
