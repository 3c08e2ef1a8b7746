//! The fast path for batches: one board in each bit.
//!
//! **Idea.** A vector of 256 bits is a [`plane`]: one bit of the state of 256 boards, each on its own
//! *lane*. A piece is a dozen planes, and a move is AND, OR and XOR on them, the same for every lane.
//! So it costs about 1,300 operations, or 5 for each board, and has no branch to mispredict.
//!
//! **Example.** On four lanes, let the plane "the cell ahead is open" be `1100` and "the cell behind
//! is open" `1010`. The mover turns round on `!1100 = 0011`, and moves on `1100 | 1010 = 1110`. On the
//! last lane it is blocked both ways, so it stays, and keeps its new direction.
//!
//! **Why it is exact.** No operation of a move mixes two lanes, so each lane is a circuit of its own.
//! [`colors`] gives it the two cells that the rules can look at, [`place`] the step, and [`play`] the
//! riders and heights: each file shows why that is what the rules give. A board leaves its lane only
//! when it has finished, is out of turns, or is endless by the [`proof`].
//!
//! [`rounds`] keeps the lanes full.

mod colors;
mod pieces;
mod place;
mod plane;
mod play;
mod proof;
mod records;
mod rounds;
mod seats;
mod triples;
mod words;

use fearless_simd::dispatch;

use super::job::Job;
use crate::parallel::Watch;
use crate::stack::Batch;
use crate::{Result, Runner, SimdLevel};
use place::MAX_SIDE;
use rounds::Rounds;

/// A thread is worth starting for this many boards, which fill the lanes of any SIMD level.
pub(crate) const BOARDS_PER_THREAD: usize = words::MAX_LANES;

const MAX_PIECES: usize = 32;
/// Each bit of a height is work for every pair of pieces, which the byte lanes get for nothing.
const MAX_PIECES_IN_TALL_STACKS: usize = 15;

/// Whether the planes beat the byte lanes. `docs/performance.md` has the measurements.
pub(crate) fn are_fastest(batch: &Batch, runner: &Runner) -> bool {
    let max_pieces =
        if batch.tallest_unfinished() < 8 { MAX_PIECES } else { MAX_PIECES_IN_TALL_STACKS };
    batch.shape.longer_side() <= MAX_SIDE
        && batch.pieces_each() <= max_pieces
        && (runner.is_as_if_large || has_enough_boards(batch, runner))
}

/// Each thread ends with rounds in which most lanes are empty. The boards before must pay for them.
fn has_enough_boards(batch: &Batch, runner: &Runner) -> bool {
    let is_judge_sized = batch.pieces_each() <= 10 && batch.tallest_unfinished() < 4;
    let for_each_thread = if is_judge_sized { 2000 } else { 3000 };
    // Counting the cores takes longer than solving a few boards.
    batch.len() >= for_each_thread && batch.len() / runner.max_threads() >= for_each_thread
}

/// Stores the answers of each of the `boards`.
pub(crate) fn run(
    job: Job,
    level: SimdLevel,
    boards: &mut dyn Iterator<Item = usize>,
    watch: &mut Watch,
) -> Result<()> {
    match job.batch.tallest_unfinished() {
        ..4 => dispatch!(level.0, simd => Rounds::<_, 2>::new(simd, job).run(boards, watch)),
        4..8 => dispatch!(level.0, simd => Rounds::<_, 3>::new(simd, job).run(boards, watch)),
        _ => dispatch!(level.0, simd => Rounds::<_, 4>::new(simd, job).run(boards, watch)),
    }
}
