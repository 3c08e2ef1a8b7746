//! The fast path for batches: one board in each byte lane.
//!
//! [`play`] makes a move on 64 lanes without a branch, and [`proof`] finds the lanes whose games are
//! endless. After every round of a few turns, a [`group`] of lanes takes the answers of the boards
//! that ended and loads new ones in their place.
//!
//! Say board 5 finishes on turn 3 of a round of 16. Its lane plays 13 more turns that nobody reads,
//! and then takes the next board that is waiting, while the other 63 lanes play on.
//!
//! Each part of a move waits for the one before, and the lookups use other units of the CPU than
//! the rest. So two groups play at once, half a move apart, and each works while the other waits.
//!
//! A board that is still going after `MAX_ROUNDS`, or is among the last few, goes on from its
//! position by itself.

mod cycles;
mod depths;
mod group;
mod job;
mod lockstep;
mod neighbours;
mod play;
mod proof;
mod rows;

use fearless_simd::{dispatch, prelude::*, u8x64};

use crate::parallel::Watch;
use crate::simd::{Row, bits_of};
use crate::stack::Batch;
use crate::{Result, SimdLevel};
use group::Group;
pub(crate) use job::{Job, Wanted};
use job::{MAX_PIECES, ROUND};
pub(crate) use lockstep::step;

pub(crate) const BOARDS_PER_JOB: usize = 64;

/// A row or a column is one byte.
const MAX_SIDE: usize = 256;
/// With fewer boards than this left, one at a time is faster than all lanes at once.
const MIN_BOARDS: u32 = 12;

pub(crate) fn fits(batch: &Batch) -> bool {
    batch.shape.longer_side() <= MAX_SIDE && batch.pieces_each() <= MAX_PIECES
}

impl Job<'_> {
    /// Stores the answers of each of the `boards`.
    pub fn run(
        self,
        level: SimdLevel,
        boards: &mut dyn Iterator<Item = usize>,
        watch: &mut Watch,
    ) -> Result<()> {
        if self.batch.shape.longer_side() <= 16 {
            dispatch!(level.0, simd => self.run_groups::<_, 1>(simd, boards, watch))
        } else {
            dispatch!(level.0, simd => self.run_groups::<_, 2>(simd, boards, watch))
        }
    }

    #[inline(always)]
    fn run_groups<S: Simd, const N: usize>(
        self,
        simd: S,
        boards: &mut dyn Iterator<Item = usize>,
        watch: &mut Watch,
    ) -> Result<()> {
        let mut groups = [Group::<N>::new(self), Group::new(self)];
        loop {
            for group in &mut groups {
                group.begin_round(simd, boards, watch)?;
            }
            if groups.iter().map(|group| group.busy.count_ones()).sum::<u32>() < MIN_BOARDS {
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
