//! One turn of 64 boards at a time.
//!
//! Unlike a solve, a step must stop each board on its finishing move. So a lane sits out all moves
//! after its finish, and those before its next piece if it starts within a turn. If piece 2 of 4
//! finishes the game, the lane has played 2 moves, and its clock says that piece 3 would be next.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u8x64};

use super::depths::count_from_other_end;
use super::neighbours::look_along;
use super::play::Lanes;
use crate::SimdLevel;
use crate::simd::{LANES, Row, bytes_of};
use crate::stack::clock::Clock;
use crate::stack::{Batch, Piece};

/// Writes the pieces and clocks that the boards from `first` on have after their turn.
pub(crate) fn step(
    level: SimdLevel,
    batch: &Batch,
    first: usize,
    pieces: &mut [Piece],
    clocks: &mut [Clock],
) {
    crate::chosen::note("lockstep");
    let mut lanes = Lanes::<2>::new(batch);
    let groups = pieces.chunks_mut(LANES * batch.pieces_each()).zip(clocks.chunks_mut(LANES));
    for ((pieces, clocks), first) in groups.zip((first..).step_by(LANES)) {
        let boards = first..first + clocks.len();
        dispatch!(level.0, simd => lanes.step(simd, batch, boards, pieces, clocks));
    }
}

impl Lanes<2> {
    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        batch: &Batch,
        boards: Range<usize>,
        pieces: &mut [Piece],
        clocks: &mut [Clock],
    ) {
        let (before, count) = (batch.present(), self.pieces.len());
        let mut first_mover = Row([u8::MAX; LANES]);
        for (lane, board) in (0..LANES).zip(boards.clone()) {
            for (rows, &piece) in self.pieces.iter_mut().zip(before.pieces.row(board)) {
                rows.write(lane, piece);
            }
            let clock = before.clock(board);
            first_mover.0[lane] = if clock.done { u8::MAX } else { clock.next as u8 };
        }
        count_from_other_end(simd, &mut self.pieces);

        let colors =
            &batch.colors()[boards.start * batch.shape.area()..boards.end * batch.shape.area()];
        let zero = u8x64::splat(simd, 0);
        let (mut deepest, mut next) = (zero.cast_signed(), zero);
        for mover in 0..count {
            let unfinished = self.unfinished(deepest);
            next -= unfinished;
            let around = look_along(simd, batch.shape, colors, &self.pieces[mover]);
            let lift = self.choose(
                mover,
                &around,
                !unfinished | bytes_of(first_mover.get(simd).simd_gt(mover as u8)),
            );
            self.carry(&lift, &mut deepest);
        }
        count_from_other_end(simd, &mut self.pieces);

        let (unfinished, next) = (self.unfinished(deepest).to_array(), next.to_array());
        let outs = pieces.chunks_exact_mut(count).zip(clocks);
        for ((lane, board), (pieces, clock)) in (0..LANES).zip(boards).zip(outs) {
            pieces.iter_mut().zip(&self.pieces).for_each(|(piece, rows)| *piece = rows.read(lane));
            *clock = before.clock(board);
            if !clock.done {
                let next = if usize::from(next[lane]) == count { 0 } else { next[lane].into() };
                *clock = Clock {
                    turn: clock.turn + u64::from(clock.next == 0),
                    next,
                    done: unfinished[lane] == 0,
                };
            }
        }
    }
}
