//! The fast path for batches: one board in each byte lane, 64 boards at a time.
//!
//! [`play`] makes a move on all lanes without a branch, and [`proof`] finds the lanes whose games
//! are endless. This file keeps the lanes full: after every round of a few turns it takes the
//! answers of the boards that ended and loads new ones in their place.
//!
//! Say board 5 finishes on turn 3 of a round of 16. Its lane plays 13 more turns that nobody reads,
//! and then takes the next board that is waiting, while the other 63 lanes play on.
//!
//! A board that is still going after `MAX_ROUNDS`, or is among the last few, goes on from its
//! position by itself.

mod play;
mod proof;

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use fearless_simd::{Simd, dispatch};

use super::solve;
use crate::parallel::Watch;
use crate::simd::{LANES, bits_of};
use crate::stack::rules::{Clock, Play};
use crate::stack::{Batch, Position};
use crate::{Result, SimdLevel};
use play::Lanes;
use proof::Proof;

pub(crate) const BOARDS_PER_JOB: usize = 64;

/// A move touches every piece, so the lanes lose their edge as pieces grow many.
const MAX_PIECES: usize = 32;
/// Turns between refills.
const ROUND: u8 = 16;
/// Rounds after which the sharper proof of the scalar path takes over.
const MAX_ROUNDS: u32 = 512;
/// With fewer boards than this left, one at a time is faster than all lanes at once.
const MIN_BOARDS: u32 = 12;

pub(crate) fn fits(batch: &Batch) -> bool {
    batch.shape.longer_side() <= 16
        && batch.pieces_each() <= MAX_PIECES
        && batch.rules.is_reached_by(batch.pieces_each())
}

/// Stores the answer of each of the `boards`.
pub(crate) fn solve(
    level: SimdLevel,
    batch: &Batch,
    mut boards: impl Iterator<Item = usize>,
    max_turns: Option<u64>,
    answers: &[AtomicI64],
    watch: &mut Watch,
) -> Result<()> {
    let mut driver = Driver {
        level,
        batch,
        max_turns,
        answers,
        lanes: Lanes::new(batch),
        proof: Proof::new(batch.pieces_each()),
        busy: 0,
        board: [0; LANES],
        first_turn: [0; LANES],
        rounds: [0; LANES],
        last_round: [0; LANES],
        next_mark: [0; LANES],
    };
    dispatch!(level.0, simd => driver.run(simd, &mut boards, watch))
}

struct Driver<'a> {
    level: SimdLevel,
    batch: &'a Batch,
    max_turns: Option<u64>,
    answers: &'a [AtomicI64],
    lanes: Lanes,
    proof: Proof,
    /// One bit for each lane that holds a board.
    busy: u64,
    board: [usize; LANES],
    /// The turns that each lane's game had played when it was loaded.
    first_turn: [u64; LANES],
    rounds: [u32; LANES],
    last_round: [u32; LANES],
    next_mark: [u32; LANES],
}

impl Driver<'_> {
    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        boards: &mut dyn Iterator<Item = usize>,
        watch: &mut Watch,
    ) -> Result<()> {
        let mut to_mark = 0;
        loop {
            for lane in bits_of(!self.busy) {
                while self.busy >> lane & 1 == 0
                    && let Some(board) = boards.next()
                {
                    self.load(simd, lane, board, watch)?;
                    to_mark |= 1 << lane;
                }
            }
            if self.busy.count_ones() < MIN_BOARDS {
                return bits_of(self.busy).try_for_each(|lane| self.hand_over(lane, watch));
            }
            self.proof.set_mark(simd, &self.lanes, to_mark);
            let turns_survived = self.lanes.play_round(simd, &mut self.proof);
            let endless = self.proof.endless(simd);

            let (mut ended, mut due) = (endless, 0);
            for lane in 0..LANES {
                self.rounds[lane] = self.rounds[lane].wrapping_add(1);
                let over =
                    turns_survived.0[lane] < ROUND || self.rounds[lane] >= self.last_round[lane];
                ended |= u64::from(over) << lane;
                due |= u64::from(self.rounds[lane] == self.next_mark[lane]) << lane;
            }
            to_mark = due & self.busy;
            for lane in bits_of(to_mark) {
                self.next_mark[lane] = next_mark(self.rounds[lane]);
            }
            for lane in bits_of(ended & self.busy) {
                self.retire(lane, turns_survived.0[lane], endless >> lane & 1 == 1, watch)?;
            }
            watch.count_done((ended & self.busy).count_ones() as usize);
            self.busy &= !ended;
            watch.spend(LANES * self.batch.pieces_each())?;
        }
    }

    #[inline(always)]
    fn load<S: Simd>(
        &mut self,
        simd: S,
        lane: usize,
        board: usize,
        watch: &mut Watch,
    ) -> Result<()> {
        let (field, present) = (self.batch.field(board), self.batch.present());
        let (mut pieces, mut clock) = (present.pieces.row(board), present.clock(board));
        // The lanes all begin a turn together, so one in progress is ended first.
        let mut play;
        if clock.next > 0 && !clock.done {
            play = Play::new(field.shape, pieces, clock);
            play.play_turn(&field, |_| Ok(()))?;
            (pieces, clock) = (&play.position().pieces, play.position().clock);
        }
        let last_turn = self.max_turns.unwrap_or(u64::MAX);
        let turns_left = last_turn.saturating_sub(clock.turn);
        if clock.done || turns_left == 0 {
            let counts = clock.done && clock.turn <= last_turn;
            self.answers[board].store(if counts { clock.turn as i64 } else { -1 }, Relaxed);
            watch.count_done(1);
            return watch.spend(pieces.len());
        }
        crate::chosen::note("lanes");
        self.lanes.load(simd, lane, field.colors, pieces);
        self.busy |= 1 << lane;
        self.board[lane] = board;
        self.first_turn[lane] = clock.turn;
        self.rounds[lane] = 0;
        self.last_round[lane] = turns_left.div_ceil(ROUND.into()).min(MAX_ROUNDS.into()) as u32;
        self.next_mark[lane] = next_mark(0);
        Ok(())
    }

    #[inline]
    fn retire(&self, lane: usize, survived: u8, endless: bool, watch: &mut Watch) -> Result<()> {
        let (turn, last_turn) = (self.turn(lane), self.max_turns.unwrap_or(u64::MAX));
        let answer = if survived < ROUND {
            let finish = turn - u64::from(ROUND - survived) + 1;
            if finish <= last_turn { finish as i64 } else { -1 }
        } else if endless || turn >= last_turn {
            -1
        } else {
            return self.hand_over(lane, watch);
        };
        self.answers[self.board[lane]].store(answer, Relaxed);
        Ok(())
    }

    fn turn(&self, lane: usize) -> u64 {
        self.first_turn[lane] + u64::from(self.rounds[lane]) * u64::from(ROUND)
    }

    fn hand_over(&self, lane: usize, watch: &mut Watch) -> Result<()> {
        let clock = Clock { turn: self.turn(lane), next: 0, done: false };
        let position = Position { pieces: self.lanes.pieces(lane), clock };
        self.solve_alone(self.board[lane], &position, watch)
    }

    #[inline(never)]
    fn solve_alone(&self, board: usize, from: &Position, watch: &mut Watch) -> Result<()> {
        let outcome = solve::outcome(
            &self.batch.field(board),
            from,
            self.max_turns,
            Some(self.level),
            watch,
        )?;
        self.answers[board].store(outcome.answer(), Relaxed);
        watch.spend(self.batch.pieces_each())
    }
}

/// The round after which the mark moves on again, when it was set after `rounds`.
fn next_mark(rounds: u32) -> u32 {
    rounds + rounds / 2 + 1
}
