//! A move on 64 boards at once, without a branch.
//!
//! It has three parts: looking up the [`neighbours`](super::neighbours) of the mover's cell, choosing
//! where it goes, and changing the [`depths`](super::depths) and cells of all pieces.
//!
//! On two lanes, let the mover face right, with white ahead on the first and blue on both sides on
//! the second. Its direction stays on the first and flips on the second. The steps are `[1, 0]`
//! and the pieces lifted `[1, 0]`, so the same operations move it on one lane and not on the other.

use fearless_simd::{i8x64, prelude::*, u8x64};

use super::depths::Lift;
use super::neighbours::{NEIGHBOUR, Neighbours};
use super::rows::{PieceRows, from_other_end};
use crate::simd::{Row, bytes_of, look_up};
use crate::stack::{Batch, Piece, Rules};

/// By direction: what a step adds to a cell of one byte, and to each byte of a cell of two.
const STEP: [u8; 16] = [1, 0xFF, 0xF0, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
const STEP_RIGHT: [u8; 16] = [1, 0xFF, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
const STEP_DOWN: [u8; 16] = [0, 0, 0xFF, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

pub(super) struct Lanes<const N: usize> {
    rules: Rules,
    pub pieces: Vec<PieceRows<N>>,
}

impl<const N: usize> Lanes<N> {
    pub fn new(batch: &Batch) -> Self {
        let pieces = vec![PieceRows::ZERO; batch.pieces_each()];
        Self { rules: batch.rules, pieces }
    }

    /// Puts a board's pieces on one lane.
    #[inline(always)]
    pub fn write(&mut self, lane: usize, pieces: &[Piece]) {
        let stacked = pieces.iter().fold(0, |heights, piece| heights | piece.height) > 0;
        for (rows, piece) in self.pieces.iter_mut().zip(pieces) {
            rows.write(lane, if stacked { from_other_end(piece, pieces) } else { *piece });
        }
    }

    /// The pieces on one lane.
    pub fn read(&self, lane: usize) -> Vec<Piece> {
        let pieces: Vec<Piece> = self.pieces.iter().map(|rows| rows.read(lane)).collect();
        pieces.iter().map(|piece| from_other_end(piece, &pieces)).collect()
    }

    /// Turns the mover where it must, and finds its move. `around` has the byte of its cell.
    /// It does nothing on the lanes where `sits_out` is 0xFF.
    #[inline(always)]
    pub fn choose<S: Simd>(
        &mut self,
        mover: usize,
        around: &Row,
        mut sits_out: u8x64<S>,
    ) -> Lift<S, N> {
        let (simd, own) = (sits_out.simd, &self.pieces[mover]);
        let (around, source, depth) = (around.get(simd), own.cell(simd), own.depth.get(simd));
        if self.rules.bottom_only() {
            for other in &self.pieces {
                sits_out |= own.has_beyond(simd, other);
            }
        }
        let mut direction = own.direction.get(simd);
        let blocked = bytes_of((around & look_up(&NEIGHBOUR, direction)).simd_eq(0));
        direction ^= blocked & !sits_out & 1;
        self.pieces[mover].direction.set(direction);

        let neighbour = look_up(&NEIGHBOUR, direction);
        let moves = !(bytes_of((around & neighbour).simd_eq(0)) | sits_out);
        let red = bytes_of((around & neighbour).simd_eq(neighbour));
        let mut target = source;
        target.0[0] += look_up(if N == 1 { &STEP } else { &STEP_RIGHT }, direction) & moves;
        if N > 1 {
            target.0[N - 1] += look_up(&STEP_DOWN, direction) & moves;
        }
        Lift::new(source, target, (depth + 1) & moves, red)
    }

    /// Makes the move, and raises `deepest` to the depth of any piece that it covers.
    #[inline(always)]
    pub fn carry<S: Simd>(&mut self, lift: &Lift<S, N>, deepest: &mut i8x64<S>) {
        for piece in &mut self.pieces {
            *deepest = deepest.max(lift.apply(piece).cast_signed());
        }
    }

    /// As `carry`, mixed with the other group's look around its next mover.
    #[inline(always)]
    pub fn carry_beside<S: Simd>(
        &mut self,
        lift: &Lift<S, N>,
        deepest: &mut i8x64<S>,
        others: &mut Neighbours<N>,
        next: &PieceRows<N>,
    ) {
        let (mut pieces, mut covered) = (self.pieces.iter_mut(), *deepest);
        others.look_around(
            next,
            #[inline(always)]
            || {
                if let Some(piece) = pieces.next() {
                    covered = covered.max(lift.apply(piece).cast_signed());
                }
            },
        );
        for piece in pieces {
            covered = covered.max(lift.apply(piece).cast_signed());
        }
        *deepest = covered;
    }

    /// 0xFF on the lanes where no piece has been deep enough to finish the game.
    #[inline(always)]
    pub fn unfinished<S: Simd>(&self, deepest: i8x64<S>) -> u8x64<S> {
        bytes_of(deepest.simd_lt(self.rules.goal().min(0x7F) as i8 - 1))
    }
}
