//! The number stream of a seed and a board index.
//!
//! Users store seeds, so nothing here may ever change what it returns. The generator is SplitMix64,
//! whose output is fixed by its definition; the mapping to ranges is our own for the same reason.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub(crate) struct Stream(SplitMix64);

impl Stream {
    #[inline]
    pub fn new(seed: u64, index: u64) -> Self {
        let scramble = |word| SplitMix64::seed_from_u64(word).next_u64();
        Self(SplitMix64::seed_from_u64(scramble(scramble(seed).wrapping_add(index))))
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A word that [`digit`] can split into exactly uniform digits whose bases multiply to `range`.
    ///
    /// Those digits spell the high half of `word * range`. Skipping the words whose low half is
    /// under `2^64 mod range` leaves equally many words for each value of the high half.
    #[inline]
    pub fn word_for(&mut self, range: u64) -> u64 {
        loop {
            let word = self.word();
            let low = word.wrapping_mul(range);
            if low >= range || low >= range.wrapping_neg() % range {
                return word;
            }
        }
    }
}

/// Takes a number below `base` off the top of `word`.
#[inline]
pub(crate) fn digit(word: &mut u64, base: usize) -> usize {
    let product = u128::from(*word) * base as u128;
    *word = product as u64;
    (product >> 64) as usize
}
