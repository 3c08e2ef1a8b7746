//! Seeded boards. Users store seeds, so the board of a seed, index and recipe must never change.

use super::Board;
use super::board::checked_shape;
use super::fast::packed;
use crate::random::{Stream, digit};
use crate::{Result, Shape};

/// The shuffle draws several places from one word, until their ranges multiply to more than this.
const RANGE_PER_WORD: u64 = 1 << 56;

/// What kind of random board to make. All boards of its shape are equally likely.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub(super) shape: Shape,
    /// For each word of the shuffle: the last fish it places, and the product of its ranges.
    draws: Vec<(usize, u64)>,
}

impl Recipe {
    /// Boards of this size.
    pub fn new(rows: i64, cols: i64) -> Result<Self> {
        checked_shape(rows, cols).map(Self::of)
    }

    pub(crate) fn of(shape: Shape) -> Self {
        let mut draws: Vec<(usize, u64)> = Vec::new();
        for fish in 1..=shape.area() {
            match draws.last_mut() {
                Some(draw) if draw.1 * fish as u64 <= RANGE_PER_WORD => {
                    *draw = (fish, draw.1 * fish as u64);
                }
                _ => draws.push((fish, fish as u64)),
            }
        }
        Self { shape, draws }
    }

    /// Board `index` of `seed`.
    pub fn board(&self, seed: u64, index: u64) -> Board {
        let (mut board, mut stream) = (Board::blank(self.shape), Stream::new(seed, index));
        let mut placed = 0;
        for &(last, range) in &self.draws {
            shuffle_in(&mut board.fish, placed..last, stream.word_for(range));
            placed = last;
        }
        for directions in board.directions[..placed].chunks_mut(16) {
            let drawn = directions_of(stream.word());
            directions.iter_mut().zip(drawn).for_each(|(code, drawn)| *code = drawn + 1);
        }
        board
    }

    /// Packs boards into `out`. `index` gives the index of each from its place there.
    pub(super) fn generate(&self, seed: u64, index: impl Fn(usize) -> u64, out: &mut [u8]) {
        if self.shape.area() != 16 {
            for (offset, out) in out.chunks_exact_mut(packed::size(self.shape)).enumerate() {
                let board = self.board(seed, index(offset));
                packed::pack(board.fish(), board.directions(), out);
            }
            return;
        }
        // The same steps with every length known, and in two passes: reading sixteen bytes at once
        // stalls until the single bytes just written have landed.
        for (group, boards) in out.as_chunks_mut::<16>().0.chunks_mut(64).enumerate() {
            let mut words = [0; 64];
            for (offset, (fish, word)) in (64 * group..).zip(boards.iter_mut().zip(&mut words)) {
                let mut stream = Stream::new(seed, index(offset));
                shuffle_in(fish, 0..16, stream.word_for(self.draws[0].1));
                *word = stream.word();
            }
            for (board, word) in boards.iter_mut().zip(words) {
                packed::pack(&board.clone(), &directions_of(word).map(|drawn| drawn + 1), board);
            }
        }
    }
}

/// Fisher and Yates's shuffle, inside out: each new fish takes a place, whose holder moves last.
#[inline(always)]
fn shuffle_in<const N: usize>(fish: &mut [u8; N], new: std::ops::Range<usize>, mut word: u64) {
    for last in new {
        let place = digit(&mut word, last + 1);
        fish[last] = fish[place % N];
        fish[place % N] = last as u8 + 1;
    }
}

/// Sixteen directions, counted from 0.
#[inline(always)]
fn directions_of(word: u64) -> [u8; 16] {
    const THREE_BITS: u64 = 0x0707_0707_0707_0707;
    (u128::from(word & THREE_BITS) | u128::from(word >> 4 & THREE_BITS) << 64).to_le_bytes()
}
