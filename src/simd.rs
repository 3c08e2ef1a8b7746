//! The choice of instruction set, and the rows of bytes that the lane kernels work on.

use fearless_simd::{Level, mask8x64, prelude::*, u8x16, u8x64};

/// An instruction set that this CPU can run. Every level gives the same answers.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel(pub(crate) Level);

impl SimdLevel {
    /// The fastest level.
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// Every level, for comparing them.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
            best.as_avx512().map(Level::Avx512),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [Some(best)];
        levels.into_iter().flatten().map(Self).collect()
    }
}

/// Twice the width of AVX2, so that two independent chains of instructions hide each other's waits.
pub(crate) const LANES: usize = 64;

/// One byte for each lane.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Row(pub [u8; LANES]);

impl Row {
    pub const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> u8x64<S> {
        u8x64::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, bytes: u8x64<S>) {
        bytes.store_array(&mut self.0);
    }

    /// A bit for each lane that is not 0.
    #[inline(always)]
    pub fn nonzero<S: Simd>(&self, simd: S) -> u64 {
        !self.get(simd).simd_eq(0).to_bitmask()
    }

    #[inline(always)]
    pub fn set_where<S: Simd>(&mut self, chosen: mask8x64<S>, bytes: u8x64<S>) {
        self.set(chosen.select(bytes, self.get(bytes.simd)));
    }
}

/// `table[index]` in every lane. The indices are below 16.
#[inline(always)]
pub(crate) fn look_up<S: Simd>(table: &[u8; 16], index: u8x64<S>) -> u8x64<S> {
    u8x64::block_splat(u8x16::load_array_ref(index.simd, table)).swizzle_dyn_within_blocks(index)
}

/// 0xFF where the mask is set, and 0 elsewhere.
#[inline(always)]
pub(crate) fn bytes_of<S: Simd>(mask: mask8x64<S>) -> u8x64<S> {
    mask.to_vector().cast_unsigned()
}

/// The places of the bits that are set, lowest first.
#[inline]
pub(crate) fn bits_of(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lane)
    })
}
