//! Batches that are too large, too crowded or too few for the planes: one board in each byte lane.
//!
//! [`play`] makes a move on 64 lanes without a branch, and [`proof`] finds the lanes whose games are
//! endless. A [`group`] of lanes takes the answers of the boards that ended, and loads new ones.
//!
//! A colour is one scalar lookup for each lane. So a move costs the same on a board of 64×64 as on
//! one of 17×17, and a single turn, in [`lockstep`], needs nothing prepared. Many turns, with
//! a tally of their moves, are played in [`counting`].
//!
//! Each part of a move waits for the one before, and the lookups use other units of the CPU than
//! the rest. So two groups play at once, half a move apart, and each works while the other waits.

mod counting;
mod depths;
mod group;
mod lockstep;
mod neighbours;
mod play;
mod proof;
mod records;
mod rows;

use fearless_simd::{dispatch, prelude::*, u8x64};

use super::job::{Job, MIN_BOARDS, ROUND};
use crate::parallel::Watch;
use crate::simd::{LANES, Row, bits_of};
use crate::stack::Batch;
use crate::{Result, SimdLevel};
pub(in crate::stack) use counting::play_stretches;
use group::Group;
pub(crate) use lockstep::step;
use rows::MAX_PIECES;

/// A thread is worth starting for this many boards, which fill its two groups.
pub(crate) const BOARDS_PER_THREAD: usize = 2 * LANES;

/// A row or a column is one byte.
const MAX_SIDE: usize = 256;

pub(crate) fn fits(batch: &Batch) -> bool {
    batch.shape.longer_side() <= MAX_SIDE && batch.pieces_each() <= MAX_PIECES
}

/// Stores the answers of each of the `boards`.
pub(crate) fn run(
    job: Job,
    level: SimdLevel,
    boards: &mut dyn Iterator<Item = usize>,
    watch: &mut Watch,
) -> Result<()> {
    if job.batch.shape.longer_side() <= 16 {
        dispatch!(level.0, simd => run_groups::<_, 1>(job, simd, boards, watch))
    } else {
        dispatch!(level.0, simd => run_groups::<_, 2>(job, simd, boards, watch))
    }
}

#[inline(always)]
fn run_groups<S: Simd, const N: usize>(
    job: Job,
    simd: S,
    boards: &mut dyn Iterator<Item = usize>,
    watch: &mut Watch,
) -> Result<()> {
    let mut groups = [Group::<N>::new(job), Group::new(job)];
    loop {
        for group in &mut groups {
            group.begin_round(simd, boards, watch)?;
        }
        if groups.iter().map(|group| group.busy.count_ones() as usize).sum::<usize>() < MIN_BOARDS {
            let mut left =
                groups.iter().flat_map(|it| bits_of(it.busy).map(move |lane| (it, lane)));
            return left.try_for_each(|(group, lane)| group.hand_over(lane, watch));
        }
        let survived = play_round(simd, &mut groups);
        for (group, survived) in groups.iter_mut().zip(survived) {
            group.end_round(simd, survived, watch)?;
        }
    }
}

/// Returns how many turns of the round each lane ended without having finished.
/// A lane plays on after its finish, to no purpose and no harm.
#[inline(always)]
fn play_round<S: Simd, const N: usize>(simd: S, [one, other]: &mut [Group<N>; 2]) -> [Row; 2] {
    let (zero, pieces) = (u8x64::splat(simd, 0), one.lanes.pieces.len());
    let (mut deepest, mut survived) = ([zero.cast_signed(); 2], [zero; 2]);
    one.neighbours.look_around(&one.lanes.pieces[0], || ());
    for turn in 0..ROUND {
        for mover in 0..pieces {
            one.play_beside(mover, &mut deepest[0], other, mover);
            other.play_beside(
                mover,
                &mut deepest[1],
                one,
                if mover + 1 == pieces { 0 } else { mover + 1 },
            );
        }
        survived[0] -= one.lanes.unfinished(deepest[0]);
        survived[1] -= other.lanes.unfinished(deepest[1]);
        one.end_turn(simd, turn);
        other.end_turn(simd, turn);
    }
    [Row(survived[0].to_array()), Row(survived[1].to_array())]
}
