//! What the lanes are asked for, and where their answers go.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use crate::stack::Batch;

/// A move touches every piece, so the lanes lose their edge as pieces grow many.
pub(super) const MAX_PIECES: usize = 32;
/// Turns between refills.
pub(super) const ROUND: u8 = 16;
/// Rounds after which the sharper proof of the scalar path takes over.
pub(super) const MAX_ROUNDS: u32 = 512;

#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    /// One answer for each board: its finishing turn, or -1.
    Finish { max_turns: Option<u64> },
    /// Two: the start and the period, or -1 in both. They stay 0 where the lanes give up.
    Cycle,
}

#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub batch: &'a Batch,
    pub wanted: Wanted,
    pub answers: &'a [AtomicI64],
}

impl Job<'_> {
    pub(super) fn last_turn(&self) -> u64 {
        match self.wanted {
            Wanted::Finish { max_turns: Some(last) } => last,
            _ => u64::MAX,
        }
    }

    #[inline]
    pub(super) fn store_finish(&self, board: usize, turn: Option<u64>) {
        let counted = turn.filter(|&turn| turn <= self.last_turn());
        match self.wanted {
            Wanted::Finish { .. } => {
                self.answers[board].store(counted.map_or(-1, |it| it as i64), Relaxed)
            }
            Wanted::Cycle => {
                self.answers[2 * board..][..2].iter().for_each(|it| it.store(-1, Relaxed))
            }
        }
    }
}
