//! A move without stacks and without branches, for the vector paths.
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

use fearless_simd::{ExtractToken, prelude::*};

use crate::stack::Piece;

/// One move, the same in every byte or a different one in each.
#[derive(Clone, Copy)]
pub(super) struct Lift<V> {
    source: V,
    target: V,
    lifted: V,
    red: V,
    lifted_onto_white: V,
}

impl<S: Simd, V: SimdInt<S, Element = u8> + ExtractToken<S = S>> Lift<V> {
    /// `lifted` is `n`, or 0 if the mover stays. `red` is 0xFF if the target is red, else 0.
    #[inline(always)]
    pub fn new(source: V, target: V, lifted: V, red: V) -> Self {
        Self { source, target, lifted, red, lifted_onto_white: lifted & !red }
    }

    /// The depths after the move, negative for the pieces lifted.
    #[inline(always)]
    pub fn shift(&self, cell: V, depth: V) -> V {
        let none = V::splat(cell.token(), 0);
        depth + cell.simd_eq(self.target).select(self.lifted, none)
            - cell.simd_eq(self.source).select(self.lifted, none)
    }

    /// The new cells and depths.
    #[inline(always)]
    pub fn land(&self, cell: V, shifted: V) -> (V, V) {
        // Unsigned, the smaller is `shifted` for a piece that stays, else its depth on landing.
        let depth = shifted.min((shifted ^ self.red) + self.lifted_onto_white);
        (shifted.simd_gt(0x7F).select(self.target, cell), depth)
    }
}

pub(super) fn depth_of(piece: &Piece, all: &[Piece]) -> u8 {
    all.iter().filter(|other| other.cell == piece.cell && other.height > piece.height).count() as u8
}

/// Takes the cell and depth of one piece, and of all.
pub(super) fn height_of((cell, depth): (u8, u8), all: impl Iterator<Item = (u8, u8)>) -> u16 {
    all.filter(|other| other.0 == cell && other.1 > depth).count() as u16
}
