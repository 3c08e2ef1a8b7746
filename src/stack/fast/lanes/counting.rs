//! Many turns of 64 boards at a time, with a count of each kind of move.
//!
//! In each round a lane is allowed some moves, and sits out once it has made them or has finished.
//! So the number that it made gives its clock. If a board of 4 pieces is allowed 64 moves from its
//! start and makes 10, then piece 2 finished the game on turn 3.
//!
//! A round has at most 255 moves, so a byte can count each kind. The highest stack needs no count
//! of its own: a stack grows only by covering a piece, and the greatest depth is kept anyway.

use fearless_simd::{dispatch, i8x64, prelude::*, u8x64};

use super::depths::count_from_other_end;
use super::neighbours::Neighbours;
use super::play::Lanes;
use super::rows::PieceRows;
use crate::parallel::Watch;
use crate::simd::{LANES, Row, bits_of, bytes_of};
use crate::stack::Batch;
use crate::stack::clock::Clock;
use crate::stack::fast::job::{MIN_BOARDS, ROUND};
use crate::stack::rules::Play;
use crate::stack::stretch::{Stretch, Tally};
use crate::{Result, SimdLevel};

/// Plays each of the `stretches` to its end.
pub(in crate::stack) fn play_stretches<'a>(
    level: SimdLevel,
    batch: &'a Batch,
    stretches: &mut dyn Iterator<Item = Stretch<'a>>,
    watch: &mut Watch,
) -> Result<()> {
    if batch.shape.longer_side() <= 16 {
        dispatch!(level.0, simd => play_groups::<_, 1>(simd, batch, stretches, watch))
    } else {
        dispatch!(level.0, simd => play_groups::<_, 2>(simd, batch, stretches, watch))
    }
}

#[inline(always)]
fn play_groups<'a, S: Simd, const N: usize>(
    simd: S,
    batch: &'a Batch,
    stretches: &mut dyn Iterator<Item = Stretch<'a>>,
    watch: &mut Watch,
) -> Result<()> {
    let pieces = batch.pieces_each();
    let mut groups = [Group::<N>::new(batch), Group::new(batch)];
    loop {
        for group in &mut groups {
            group.fill(simd, stretches, watch)?;
        }
        let [one, other] = &mut groups;
        if ((one.busy.count_ones() + other.busy.count_ones()) as usize) < MIN_BOARDS {
            return one.end_plainly(watch).and_then(|()| other.end_plainly(watch));
        }
        let longest = ROUND.min(usize::from(u8::MAX) / pieces) * pieces;
        let mut rounds = [one.begin_round(simd, longest), other.begin_round(simd, longest)];
        let moves =
            rounds[0].allowed.max(rounds[1].allowed).to_array().into_iter().fold(0, u8::max);
        one.neighbours.look_around(&one.lanes.pieces[0], || ());
        for _ in 0..usize::from(moves) / pieces {
            for mover in 0..pieces {
                let next = if mover + 1 == pieces { 0 } else { mover + 1 };
                one.play_beside(mover, &mut rounds[0], other, mover);
                other.play_beside(mover, &mut rounds[1], one, next);
            }
        }
        for (group, round) in groups.iter_mut().zip(rounds) {
            group.end_round(round, watch)?;
        }
    }
}

/// The counts of one round, for each lane.
#[derive(Clone, Copy)]
struct Round<S: Simd> {
    allowed: u8x64<S>,
    made: u8x64<S>,
    deepest: i8x64<S>,
    moves: u8x64<S>,
    bounces: u8x64<S>,
    flips: u8x64<S>,
    /// The movers and their riders: the low byte, and the high one.
    lifted: [u8x64<S>; 2],
}

struct Group<'a, const N: usize> {
    batch: &'a Batch,
    lanes: Lanes<N>,
    /// A copy of their pieces, with heights in place of depths.
    by_height: Vec<PieceRows<N>>,
    neighbours: Neighbours<N>,
    /// One bit for each lane that has a stretch.
    busy: u64,
    stretches: [Option<Stretch<'a>>; LANES],
    /// The moves until the end of its last turn.
    left: [u64; LANES],
    /// Its game's moves so far.
    made: [u64; LANES],
    deepest: Row,
    moves: [i64; LANES],
    bounces: [i64; LANES],
    flips: [i64; LANES],
    carried: [i64; LANES],
}

impl<'a, const N: usize> Group<'a, N> {
    fn new(batch: &'a Batch) -> Self {
        Self {
            batch,
            lanes: Lanes::new(batch),
            by_height: Vec::new(),
            neighbours: Neighbours::new(batch.shape),
            busy: 0,
            stretches: [const { None }; LANES],
            left: [0; LANES],
            made: [0; LANES],
            deepest: Row::ZERO,
            moves: [0; LANES],
            bounces: [0; LANES],
            flips: [0; LANES],
            carried: [0; LANES],
        }
    }

    /// Fills the free lanes, for as long as there are stretches.
    #[inline(always)]
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        stretches: &mut dyn Iterator<Item = Stretch<'a>>,
        watch: &mut Watch,
    ) -> Result<()> {
        for lane in bits_of(!self.busy) {
            while self.stretches[lane].is_none()
                && let Some(stretch) = stretches.next()
            {
                self.load(simd, lane, stretch, watch)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn load<S: Simd>(
        &mut self,
        simd: S,
        lane: usize,
        stretch: Stretch<'a>,
        watch: &mut Watch,
    ) -> Result<()> {
        let (batch, Stretch { board, last_turn, .. }) = (self.batch, &stretch);
        let (mut pieces, mut clock) = batch.present().borrowed(*board);
        let (mut tally, mut play) = (Tally::of(pieces), None);
        // The lanes all begin a turn together, so one in progress is ended first.
        if clock.next > 0 && clock.plays_on_until(*last_turn) {
            let play = play.insert(Play::new(batch.shape, pieces, clock));
            tally.play(play, &batch.field(*board), clock.turn, watch)?;
            (pieces, clock) = (play.position().pieces(), play.position().clock);
        }
        if !clock.plays_on_until(*last_turn) {
            stretch.end(pieces.iter().copied(), clock, tally);
            watch.count_done(1);
            return watch.spend(pieces.len());
        }
        crate::chosen::note("counting");
        self.neighbours.load(simd, lane, batch.colors(), board * batch.shape.area());
        self.lanes.write(lane, pieces);
        self.left[lane] = (last_turn - clock.turn).saturating_mul(pieces.len() as u64);
        self.made[lane] = clock.moves(pieces.len());
        self.deepest.0[lane] = tally.tallest as u8 - 1;
        (self.moves[lane], self.bounces[lane]) = (tally.moves, tally.bounces);
        (self.flips[lane], self.carried[lane]) = (tally.flips, tally.carried);
        self.stretches[lane] = Some(stretch);
        self.busy |= 1 << lane;
        Ok(())
    }

    /// A round of at most `longest` moves.
    #[inline(always)]
    fn begin_round<S: Simd>(&self, simd: S, longest: usize) -> Round<S> {
        let (mut allowed, zero) = (Row::ZERO, u8x64::splat(simd, 0));
        for (allowed, &left) in allowed.0.iter_mut().zip(&self.left) {
            *allowed = left.min(longest as u64) as u8;
        }
        let (allowed, deepest) = (allowed.get(simd), self.deepest.get(simd).cast_signed());
        let [made, moves, bounces, flips] = [zero; 4];
        Round { allowed, made, deepest, moves, bounces, flips, lifted: [zero; 2] }
    }

    /// Plays a piece whose cell has been looked around, and meanwhile looks around the other
    /// group's next mover.
    #[inline(always)]
    fn play_beside<S: Simd>(
        &mut self,
        mover: usize,
        round: &mut Round<S>,
        other: &mut Self,
        next: usize,
    ) {
        let simd = round.made.simd;
        let plays =
            self.lanes.unfinished(round.deepest) & bytes_of(round.made.simd_ne(round.allowed));
        let faced = self.lanes.pieces[mover].direction.get(simd);
        let lift = self.lanes.choose(mover, &self.neighbours.found, !plays);
        let moves = bytes_of(lift.lifted.simd_ne(0));
        round.made -= plays;
        round.moves -= moves;
        round.flips -= moves & lift.red;
        round.bounces += faced ^ self.lanes.pieces[mover].direction.get(simd);
        round.lifted[0] += lift.lifted;
        round.lifted[1] -= bytes_of(round.lifted[0].simd_lt(lift.lifted));
        let next = &other.lanes.pieces[next];
        self.lanes.carry_beside(&lift, &mut round.deepest, &mut other.neighbours, next);
    }

    /// Adds up the round's counts, and ends the stretches that are over.
    #[inline(always)]
    fn end_round<S: Simd>(&mut self, round: Round<S>, watch: &mut Watch) -> Result<()> {
        let (made, moves) = (round.made.to_array(), round.moves.to_array());
        let (bounces, flips) = (round.bounces.to_array(), round.flips.to_array());
        let (low, high) = (round.lifted[0].to_array(), round.lifted[1].to_array());
        let (unfinished, mut over) = (self.lanes.unfinished(round.deepest).to_array(), Row::ZERO);
        self.deepest.set(round.deepest.cast_unsigned());
        for lane in 0..LANES {
            self.left[lane] -= u64::from(made[lane]);
            self.made[lane] += u64::from(made[lane]);
            self.moves[lane] += i64::from(moves[lane]);
            self.bounces[lane] += i64::from(bounces[lane]);
            self.flips[lane] += i64::from(flips[lane]);
            self.carried[lane] +=
                256 * i64::from(high[lane]) + i64::from(low[lane]) - i64::from(moves[lane]);
            over.0[lane] = u8::from((self.left[lane] == 0) | (unfinished[lane] == 0));
        }
        let ended = over.nonzero(round.made.simd) & self.busy;
        if ended != 0 {
            // One pass finds the heights on all lanes.
            self.by_height.clone_from(&self.lanes.pieces);
            count_from_other_end(round.made.simd, &mut self.by_height);
        }
        for lane in bits_of(ended) {
            let (stretch, clock, tally) = self.unload(lane, unfinished[lane] == 0);
            stretch.end(self.by_height.iter().map(|rows| rows.read(lane)), clock, tally);
        }
        watch.count_done(ended.count_ones() as usize);
        watch.spend(LANES * self.lanes.pieces.len())
    }

    /// Frees a lane.
    #[inline]
    fn unload(&mut self, lane: usize, done: bool) -> (Stretch<'a>, Clock, Tally) {
        let tally = Tally {
            moves: self.moves[lane],
            bounces: self.bounces[lane],
            flips: self.flips[lane],
            carried: self.carried[lane],
            tallest: i64::from(self.deepest.0[lane]) + 1,
            ..Tally::default()
        };
        let clock = Clock { done, ..Clock::after(self.made[lane], self.lanes.pieces.len()) };
        (self.busy, self.left[lane]) = (self.busy & !(1 << lane), 0);
        (self.stretches[lane].take().expect("the lane is busy"), clock, tally)
    }

    /// Plays the last few boards one at a time.
    fn end_plainly(&mut self, watch: &mut Watch) -> Result<()> {
        for lane in bits_of(self.busy) {
            let (stretch, clock, tally) = self.unload(lane, false);
            let (field, shape) = (self.batch.field(stretch.board), self.batch.shape);
            let mut play = Play::new(shape, &self.lanes.read(lane), clock);
            stretch.end_plainly(&mut play, &field, tally, watch)?;
        }
        Ok(())
    }
}
