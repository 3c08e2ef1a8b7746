//! Which board is on each lane, how long it has played, and when it must leave or move its mark.
//!
//! A board that is loaded has its mark set at once, and again after 1, 3, 6, 10 and 16 rounds: each
//! time that it has played about half as long again.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::plane::{Number, Plane};
use super::words::{MAX_LANES, Words};
use crate::simd::{LANES as CHUNK, Row, bits_of};
use crate::stack::fast::job::{ROUND, Standing};

/// The bits of a lane's order for the next round.
const IS_NEW: u16 = 1;
const SET_MARK: u16 = 2;
/// The bits of its report on the last one. Under them are the turns that it played unfinished.
const FINISHED: u16 = 1 << TURN_BITS;
const ENDLESS: u16 = 2 << TURN_BITS;
pub(super) const TURN_BITS: usize = ROUND.ilog2() as usize;

pub(super) struct Seats {
    count: usize,
    pub free: Vec<usize>,
    /// 1 on the lanes that hold a board.
    busy: Words,
    board: [usize; MAX_LANES],
    /// The turns that each game had played when it was loaded.
    first_turn: [u64; MAX_LANES],
    pub rounds: Words,
    last_round: Words,
    marked_round: Words,
    orders: Words,
    reports: Words,
}

impl Seats {
    pub fn new(count: usize) -> Box<Self> {
        Box::new(Self {
            count,
            free: (0..count).rev().collect(),
            busy: Words::ZERO,
            board: [0; _],
            first_turn: [0; _],
            rounds: Words::ZERO,
            last_round: Words::ZERO,
            marked_round: Words::ZERO,
            orders: Words::ZERO,
            reports: Words::ZERO,
        })
    }

    pub fn boards(&self) -> usize {
        self.count - self.free.len()
    }

    pub fn taken(&self) -> impl Iterator<Item = usize> {
        (0..self.count).filter(|&lane| self.busy[lane] == 1)
    }

    /// Gives a board one of the free lanes, for at most this many rounds, and returns which.
    #[inline(always)]
    pub fn seat(&mut self, board: usize, first_turn: u64, rounds: u16) -> usize {
        let lane = self.free.pop().expect("a lane is free");
        (self.board[lane], self.first_turn[lane]) = (board, first_turn);
        (self.rounds[lane], self.marked_round[lane], self.last_round[lane]) = (0, 0, rounds);
        (self.busy[lane], self.orders[lane], self.reports[lane]) = (1, IS_NEW | SET_MARK, 0);
        lane
    }

    /// The lanes that have a new board, and those whose mark must be set.
    #[inline(always)]
    pub fn orders<S: Simd>(&self, simd: S) -> [Plane<S>; 2] {
        let [new, marked, ..] = self.orders.planes(simd);
        [new, marked]
    }

    /// Frees the lanes whose boards have finished, are endless or have played their last round.
    /// They are added to the end of `free`.
    #[inline(always)]
    pub fn end_round<S: Simd>(
        &mut self,
        simd: S,
        unfinished_turns: &Number<S, TURN_BITS>,
        finished: Plane<S>,
        endless: Plane<S>,
    ) {
        let mut planes = [finished; TURN_BITS + 2];
        planes[..TURN_BITS].copy_from_slice(unfinished_turns);
        planes[TURN_BITS + 1] = endless;
        self.reports.set(simd, &planes);
        for first in (0..Plane::<S>::LANES).step_by(CHUNK) {
            let mut leaves = Row::ZERO;
            for (leaves, lane) in leaves.0.iter_mut().zip(first..first + CHUNK) {
                let (rounds, marked) = (self.rounds[lane].wrapping_add(1), self.marked_round[lane]);
                let has_ended =
                    (self.reports[lane] >= FINISHED) | (rounds >= self.last_round[lane]);
                let is_due = rounds > marked.wrapping_mul(3).wrapping_add(1) / 2;
                self.marked_round[lane] = select_unpredictable(is_due & !has_ended, rounds, marked);
                *leaves = (self.busy[lane] & u16::from(has_ended)) as u8;
                self.busy[lane] &= u16::from(!has_ended);
                self.rounds[lane] = rounds;
                self.orders[lane] = select_unpredictable(is_due, SET_MARK, 0);
            }
            for offset in bits_of(leaves.nonzero(simd)) {
                self.free.push(first + offset);
            }
        }
    }

    #[inline(always)]
    pub fn standing(&self, lane: usize) -> Standing {
        let (report, first_turn) = (self.reports[lane], self.first_turn[lane]);
        let finished = report & FINISHED != 0;
        let wasted = select_unpredictable(finished, ROUND as u16 - 1 - report % FINISHED, 0);
        Standing {
            board: self.board[lane],
            first_turn,
            turn: first_turn + u64::from(self.rounds[lane]) * ROUND as u64 - u64::from(wasted),
            finished,
            endless: report & ENDLESS != 0,
            mark: usize::from(self.marked_round[lane]) * ROUND,
        }
    }
}
