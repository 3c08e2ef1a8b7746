//! A move without stacks and without branches.
//!
//! Each piece has a cell and a *depth*: the number of pieces above it. A mover of depth `d` lifts
//! `n = d + 1` pieces, and the same few operations settle every piece:
//!
//! - on the target, a piece gets `n` deeper;
//! - on the source, it gets `n` shallower. If that makes its depth negative, it was lifted: it goes
//!   to the target, at its old depth on white and at the mirrored one, `d - old`, on red.
//!
//! Take A on B on C, at depths 0, 1, 2, and let B move: `n` is 2 and the depths become -2, -1, 0.
//! C stays, now on top. On white, A and B add `n` back and have 0, 1. On red they flip all bits,
//! which gives 1, 0. The game is over once any depth reaches `goal - 1`.

use fearless_simd::{prelude::*, u8x64};

use super::rows::{Cells, MAX_PIECES, PieceRows};

/// One move on each lane.
#[derive(Clone, Copy)]
pub(super) struct Lift<S: Simd, const N: usize> {
    source: Cells<S, N>,
    pub target: Cells<S, N>,
    pub lifted: u8x64<S>,
    pub red: u8x64<S>,
    lifted_onto_white: u8x64<S>,
}

impl<S: Simd, const N: usize> Lift<S, N> {
    /// `lifted` is `n`, or 0 if the mover stays. `red` is 0xFF if the target is red, else 0.
    #[inline(always)]
    pub fn new(source: Cells<S, N>, target: Cells<S, N>, lifted: u8x64<S>, red: u8x64<S>) -> Self {
        Self { source, target, lifted, red, lifted_onto_white: lifted & !red }
    }

    /// Brings one piece up to date. Returns its new depth, or a negative one if it was lifted.
    #[inline(always)]
    pub fn apply(&self, piece: &mut PieceRows<N>) -> u8x64<S> {
        let simd = self.red.simd;
        let (cell, none) = (piece.cell(simd), u8x64::splat(simd, 0));
        let shifted = piece.depth.get(simd) + cell.equal(self.target).select(self.lifted, none)
            - cell.equal(self.source).select(self.lifted, none);
        // Unsigned, the smaller is `shifted` for a piece that stays, else its depth on landing.
        piece.depth.set(shifted.min((shifted ^ self.red) + self.lifted_onto_white));
        for byte in 0..N {
            piece.cell[byte].set(shifted.simd_gt(0x7F).select(self.target.0[byte], cell.0[byte]));
        }
        shifted
    }
}

/// Turns every depth into the height, or every height into the depth.
#[inline(always)]
pub(super) fn count_from_other_end<S: Simd, const N: usize>(simd: S, pieces: &mut [PieceRows<N>]) {
    let mut levels = [u8x64::splat(simd, 0); MAX_PIECES];
    for (level, own) in levels.iter_mut().zip(&*pieces) {
        for other in &*pieces {
            *level -= own.has_beyond(simd, other);
        }
    }
    for (piece, level) in pieces.iter_mut().zip(levels) {
        piece.depth.set(level);
    }
}
