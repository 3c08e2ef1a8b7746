//! The exact cycle of an endless game, read from a record of its turns.
//!
//! When the proof ends, each piece is known to repeat from the mark on, and to have been back with
//! its cluster after some number of turns. Its least period divides that number, and the game's
//! period is the least common multiple of those of its pieces. The cycle starts after the last turn
//! on which some piece stands otherwise than one of its own periods later.
//!
//! Say a piece's places are `x a b a b a b`, with the mark at the second `a`, and it was back 2
//! turns later. Its period is 2, and only `x` differs from the place 2 turns on: the start is 1.

use num_integer::Integer;

use super::job::{MAX_PIECES, ROUND};
use super::rows::PieceRows;
use crate::simd::{LANES, bits_of};

/// The most places that are kept for each lane. A longer game is left to the scalar path.
const MAX_PLACES: usize = 1 << 16;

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

    pub fn max_rounds(&self) -> u32 {
        (MAX_PLACES / self.pieces / usize::from(ROUND) - 1) as u32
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
        let (mut start, mut period) = (0, Some(1_i64));
        for (piece, &back_on) in self.back_on[lane][..self.pieces].iter().enumerate() {
            let (places, turns) = (&self.places[lane][piece..], back_on as usize - mark);
            let repeats = |turn: usize, later: usize| {
                places[turn * self.pieces] == places[(turn + later) * self.pieces]
            };
            let is_period = |&own: &usize| {
                repeats(mark, own)
                    && turns.is_multiple_of(own)
                    && (mark..mark + turns - own).all(|turn| repeats(turn, own))
            };
            let own = (1..=turns / 2).find(is_period).unwrap_or(turns);
            start = (start..mark).rfind(|&turn| !repeats(turn, own)).map_or(start, |turn| turn + 1);
            period = period.and_then(|all| {
                (all / (all % own as i64).gcd(&(own as i64))).checked_mul(own as i64)
            });
        }
        (start, period)
    }
}
