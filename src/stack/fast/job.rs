//! What the engines for batches are asked for, and what both do as a board enters or leaves a lane.
//!
//! They play a round of turns on all lanes, and then put new boards in place of those that ended.
//! Say board 5 finishes on turn 3 of a round of 16. Its lane plays 13 more turns that nobody reads,
//! and then takes the next board that is waiting, while the other lanes play on.
//!
//! A board that is still going after [`MAX_ROUNDS`], or is among the last few, goes on from its
//! position by itself.

use std::borrow::Cow;
use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use super::solve;
use crate::Result;
use crate::parallel::Watch;
use crate::stack::clock::Clock;
use crate::stack::rules::Play;
use crate::stack::{Batch, Piece, Position};

/// Turns between refills.
pub(super) const ROUND: usize = 16;
/// With fewer boards than this left, one at a time is faster than all lanes at once.
pub(super) const MIN_BOARDS: usize = 12;
/// Rounds after which the sharper proof of the scalar path takes over.
const MAX_ROUNDS: usize = 512;
/// The most places of pieces that a lane records to find a cycle.
const MAX_PLACES: usize = 1 << 16;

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

/// A board as it enters a lane, between two turns.
pub(super) struct Entry<'a> {
    pub pieces: Cow<'a, [Piece]>,
    /// The turns that it has played.
    pub turn: u64,
    /// The most rounds that it may stay.
    pub rounds: u16,
}

/// How a lane's board stands between two rounds.
pub(super) struct Standing {
    pub board: usize,
    pub first_turn: u64,
    /// The turn of the finish, or else the last one played.
    pub turn: u64,
    pub finished: bool,
    pub endless: bool,
    /// The turns from loading to the mark.
    pub mark: usize,
}

impl<'a> Job<'a> {
    /// `None` if the board needs no lane, and its answer has been stored.
    #[inline(always)]
    pub(super) fn enter(&self, board: usize, watch: &mut Watch) -> Result<Option<Entry<'a>>> {
        let present = self.batch.present();
        let (mut pieces, mut clock) = (Cow::from(present.pieces.row(board)), present.clock(board));
        // The lanes all begin a turn together, so one in progress is ended first.
        if clock.next > 0 && !clock.done {
            let position = self.after_its_turn(board)?;
            (pieces, clock) = (position.pieces.into(), position.clock);
        }
        let turns_left = self.last_turn().saturating_sub(clock.turn);
        if clock.done || turns_left == 0 {
            self.store_finish(board, clock.done, clock.turn);
            watch.count_done(1);
            return watch.spend(pieces.len()).map(|()| None);
        }
        let max_rounds = match self.wanted {
            Wanted::Finish { .. } => MAX_ROUNDS,
            Wanted::Cycle => MAX_PLACES / ROUND / pieces.len(),
        };
        let rounds = turns_left.div_ceil(ROUND as u64).min(max_rounds as u64) as u16;
        Ok(Some(Entry { pieces, turn: clock.turn, rounds }))
    }

    fn after_its_turn(&self, board: usize) -> Result<Position> {
        let present = self.batch.present();
        let mut play = Play::new(self.batch.shape, present.pieces.row(board), present.clock(board));
        play.play_turn(&self.batch.field(board), |_| Ok(()))?;
        Ok(play.position().clone())
    }

    /// Stores the answer of a board that leaves its lane, and says whether it had one.
    ///
    /// `read_cycle` is there if cycles are wanted. From the mark, it gives the start and the period.
    #[inline(always)]
    pub(super) fn store_answer(
        &self,
        Standing { board, first_turn, turn, finished, endless, mark }: Standing,
        read_cycle: Option<impl FnOnce(usize) -> (usize, Option<i64>)>,
    ) -> bool {
        match read_cycle {
            Some(read_cycle) if endless && !finished => {
                let (start, period) = read_cycle(mark);
                self.store_cycle(board, first_turn as i64 + start as i64, period);
            }
            _ if finished | endless | (turn >= self.last_turn()) => {
                self.store_finish(board, finished, turn);
            }
            _ => return false,
        }
        true
    }

    #[inline]
    fn last_turn(&self) -> u64 {
        match self.wanted {
            Wanted::Finish { max_turns: Some(last) } => last,
            _ => u64::MAX,
        }
    }

    /// The answer of a board that has `finished` on this turn, or else never does in time.
    #[inline]
    fn store_finish(&self, board: usize, finished: bool, turn: u64) {
        match self.wanted {
            Wanted::Finish { .. } => {
                let counts = finished & (turn <= self.last_turn());
                self.answers[board].store(select_unpredictable(counts, turn as i64, -1), Relaxed);
            }
            Wanted::Cycle => self.store_cycle(board, -1, Some(-1)),
        }
    }

    /// A period that does not fit is left for the caller to find.
    #[inline]
    fn store_cycle(&self, board: usize, start: i64, period: Option<i64>) {
        self.answers[2 * board].store(start, Relaxed);
        self.answers[2 * board + 1].store(period.unwrap_or(0), Relaxed);
    }

    /// Plays a board on by itself from the end of this turn. A cycle is left for the caller to find.
    #[inline(never)]
    pub(super) fn hand_over(
        &self,
        board: usize,
        pieces: Vec<Piece>,
        turn: u64,
        watch: &mut Watch,
    ) -> Result<()> {
        let Wanted::Finish { max_turns } = self.wanted else { return Ok(()) };
        let from = Position { pieces, clock: Clock { turn, next: 0, done: false } };
        let outcome = solve::outcome(&self.batch.field(board), &from, max_turns, watch)?;
        self.answers[board].store(outcome.answer(), Relaxed);
        watch.spend(from.pieces.len())
    }
}
