//! The way into the planes and out: 16 planes are one 16-bit word for each lane, turned on its side.
//!
//! Say the words of the first three lanes are 1, 2 and 3. Then plane 0 has the bits 1, 0 and 1 for
//! those lanes, plane 1 has 0, 1 and 1, and the other planes have zeros.

use std::ops::{Deref, DerefMut};

use fearless_simd::prelude::*;

use super::plane::{Plane, Vector};

/// The lanes of the widest SIMD level.
pub(super) const MAX_LANES: usize = 512;

/// A word for each lane. The spare cache line keeps many of these from crowding the cache.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Words([u16; MAX_LANES + 32]);

impl Words {
    pub const ZERO: Self = Self([0; _]);

    #[inline(always)]
    pub fn planes<S: Simd>(&self, simd: S) -> [Plane<S>; 16] {
        let mut planes = [Plane::zero(simd); 16];
        self.write_planes(simd, &mut planes);
        planes
    }

    /// It has many callers, so it is compiled once for each SIMD level and not inlined.
    #[inline(never)]
    pub fn write_planes<S: Simd>(&self, simd: S, planes: &mut [Plane<S>; 16]) {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut rows = [Plane::zero(simd); 16];
                for (row, words) in rows.iter_mut().zip(self.0.chunks_exact(Vector::<S>::LEN)) {
                    row.0 = Vector::<S>::from_slice(simd, words);
                }
                transpose(&mut rows);
                *planes = rows;
            },
        );
    }

    /// Takes up to 16 planes. The bits after them become 0.
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, simd: S, planes: &[Plane<S>]) {
        let mut rows = [Plane::zero(simd); 16];
        rows[..planes.len()].copy_from_slice(planes);
        self.set_all(simd, &rows);
    }

    #[inline(never)]
    fn set_all<S: Simd>(&mut self, simd: S, planes: &[Plane<S>; 16]) {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut rows = *planes;
                transpose(&mut rows);
                for (row, words) in rows.iter().zip(self.0.chunks_exact_mut(Vector::<S>::LEN)) {
                    row.0.store_slice(words);
                }
            },
        );
    }
}

impl Deref for Words {
    type Target = [u16; MAX_LANES + 32];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Words {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// Mirrors each square of 16×16 bits, by swapping its two far quarters and then theirs.
#[inline(always)]
fn transpose<S: Simd>(rows: &mut [Plane<S>; 16]) {
    swap_quarters::<S, 8>(rows, 0x00FF);
    swap_quarters::<S, 4>(rows, 0x0F0F);
    swap_quarters::<S, 2>(rows, 0x3333);
    swap_quarters::<S, 1>(rows, 0x5555);
}

#[inline(always)]
fn swap_quarters<S: Simd, const SIDE: usize>(rows: &mut [Plane<S>; 16], low_bits: u16) {
    for pair in 0..8 {
        let upper = pair / SIDE * 2 * SIDE + pair % SIDE;
        let changes = (rows[upper].0 >> SIDE as u32 ^ rows[upper + SIDE].0) & low_bits;
        rows[upper].0 ^= changes << SIDE as u32;
        rows[upper + SIDE].0 ^= changes;
    }
}
