//! A cell on each lane, as a row and a column of 4 bits each.
//!
//! A step forwards flips the low bits of one of them, up to and including the first 0: `011` becomes
//! `100`. A step backwards flips them up to the first 1.

use fearless_simd::Simd;

use super::plane::{Number, Plane, differ};

/// The judge's limit. On larger boards the byte lanes are as fast.
pub(super) const MAX_SIDE: usize = 12;
const SIDE_BITS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Place<S: Simd> {
    pub row: Number<S, SIDE_BITS>,
    pub col: Number<S, SIDE_BITS>,
}

impl<S: Simd> Place<S> {
    #[inline(always)]
    pub fn differs(&self, other: &Self) -> Plane<S> {
        differ(&self.row, &other.row) | differ(&self.col, &other.col)
    }

    /// On these lanes, flips the bits that are set in `flips`.
    #[inline(always)]
    pub fn flip(&mut self, flips: &Self, lanes: Plane<S>) {
        for bit in 0..SIDE_BITS {
            self.row[bit] ^= flips.row[bit] & lanes;
            self.col[bit] ^= flips.col[bit] & lanes;
        }
    }

    /// Becomes `other` on these lanes.
    #[inline(always)]
    pub fn copy(&mut self, other: &Self, lanes: Plane<S>) {
        lanes.copy(&other.row, &mut self.row);
        lanes.copy(&other.col, &mut self.col);
    }
}

/// A place, and the way that a piece there faces.
#[derive(Clone, Copy)]
pub(super) struct Facing<S: Simd> {
    pub place: Place<S>,
    /// Whether it faces up or down. That never changes.
    pub upright: Plane<S>,
    /// Whether it faces up or left.
    pub backwards: Plane<S>,
}

impl<S: Simd> Facing<S> {
    /// The bits of the place that a step ahead flips, on the lanes where it `moves`.
    #[inline(always)]
    pub fn step(&self, moves: Plane<S>) -> Place<S> {
        let (mut row, mut col) =
            ([moves & self.upright; SIDE_BITS], [moves & !self.upright; SIDE_BITS]);
        for bit in 1..SIDE_BITS {
            row[bit] = row[bit - 1] & (self.place.row[bit - 1] ^ self.backwards);
            col[bit] = col[bit - 1] & (self.place.col[bit - 1] ^ self.backwards);
        }
        Place { row, col }
    }
}
