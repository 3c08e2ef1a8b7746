//! 64 lanes and the boards on them, from loading to the answer.

use fearless_simd::{Simd, i8x64};

use super::neighbours::Neighbours;
use super::play::Lanes;
use super::proof::Proof;
use super::records::Records;
use crate::Result;
use crate::parallel::Watch;
use crate::simd::{LANES, Row, bits_of};
use crate::stack::fast::job::{Entry, Job, ROUND, Standing, Wanted};

pub(super) struct Group<'a, const N: usize> {
    job: Job<'a>,
    pub lanes: Lanes<N>,
    pub neighbours: Neighbours<N>,
    proof: Proof<N>,
    /// Kept only if cycles are wanted.
    records: Option<Records>,
    /// One bit for each lane that holds a board, and for each whose mark must be set.
    pub busy: u64,
    to_mark: u64,
    board: [usize; LANES],
    /// The turns that each lane's game had played when it was loaded.
    first_turn: [u64; LANES],
    rounds: [u32; LANES],
    last_round: [u32; LANES],
    marked_round: [u32; LANES],
}

impl<'a, const N: usize> Group<'a, N> {
    pub fn new(job: Job<'a>) -> Self {
        let pieces = job.batch.pieces_each();
        Self {
            job,
            lanes: Lanes::new(job.batch),
            neighbours: Neighbours::new(job.batch.shape),
            proof: Proof::new(pieces),
            records: matches!(job.wanted, Wanted::Cycle).then(|| Records::new(pieces)),
            busy: 0,
            to_mark: 0,
            board: [0; LANES],
            first_turn: [0; LANES],
            rounds: [0; LANES],
            last_round: [0; LANES],
            marked_round: [0; LANES],
        }
    }

    /// Fills the free lanes, for as long as there are boards.
    #[inline(always)]
    pub fn begin_round<S: Simd>(
        &mut self,
        simd: S,
        boards: &mut dyn Iterator<Item = usize>,
        watch: &mut Watch,
    ) -> Result<()> {
        for lane in bits_of(!self.busy) {
            while self.busy >> lane & 1 == 0
                && let Some(board) = boards.next()
            {
                self.load(simd, lane, board, watch)?;
            }
        }
        self.proof.set_mark(simd, &self.lanes.pieces, self.to_mark);
        Ok(())
    }

    /// Plays a piece whose cell has been looked around, and meanwhile looks around the other
    /// group's next mover.
    #[inline(always)]
    pub fn play_beside<S: Simd>(
        &mut self,
        mover: usize,
        deepest: &mut i8x64<S>,
        other: &mut Self,
        next: usize,
    ) {
        let lift = self.lanes.choose(mover, &self.neighbours.found, Row::ZERO.get(deepest.simd));
        self.proof.enter(mover, lift.target);
        self.lanes.carry_beside(&lift, deepest, &mut other.neighbours, &other.lanes.pieces[next]);
    }

    /// `turn` counts from 0 within the round.
    #[inline(always)]
    pub fn end_turn<S: Simd>(&mut self, simd: S, turn: usize) {
        self.proof.end_turn(simd, &self.lanes.pieces, turn);
        if let Some(records) = &mut self.records {
            records.add(&self.lanes.pieces, self.busy);
        }
    }

    /// Takes the answers of the boards that have ended. `survived` is how many turns of the round
    /// each lane ended without having finished.
    #[inline(always)]
    pub fn end_round<S: Simd>(&mut self, simd: S, survived: Row, watch: &mut Watch) -> Result<()> {
        let endless = self.proof.endless(simd);
        if let Some(records) = &mut self.records {
            self.proof.note_returns(&self.rounds, &mut records.back_on);
        }
        let (mut over, mut due) = (Row::ZERO, Row::ZERO);
        for lane in 0..LANES {
            let (rounds, marked) = (self.rounds[lane].wrapping_add(1), self.marked_round[lane]);
            self.rounds[lane] = rounds;
            over.0[lane] =
                u8::from((survived.0[lane] < ROUND as u8) | (rounds >= self.last_round[lane]));
            due.0[lane] = u8::from(rounds > marked + marked / 2);
        }
        let ended = (endless | over.nonzero(simd)) & self.busy;
        for lane in bits_of(ended) {
            self.retire(lane, survived.0[lane], endless >> lane & 1 == 1, watch)?;
        }
        self.busy &= !ended;
        self.to_mark = due.nonzero(simd) & self.busy;
        bits_of(self.to_mark).for_each(|lane| self.marked_round[lane] = self.rounds[lane]);
        watch.count_done(ended.count_ones() as usize);
        watch.spend(LANES * self.lanes.pieces.len())
    }

    #[inline(always)]
    fn load<S: Simd>(
        &mut self,
        simd: S,
        lane: usize,
        board: usize,
        watch: &mut Watch,
    ) -> Result<()> {
        let Some(Entry { pieces, turn, rounds }) = self.job.enter(board, watch)? else {
            return Ok(());
        };
        let (batch, pieces) = (self.job.batch, &*pieces);
        crate::chosen::note("lanes");
        self.neighbours.load(simd, lane, batch.colors(), board * batch.shape.area());
        self.lanes.write(lane, pieces);
        if let Some(records) = &mut self.records {
            records.clear(lane);
            records.add(&self.lanes.pieces, 1 << lane);
        }
        self.busy |= 1 << lane;
        self.to_mark |= 1 << lane;
        (self.board[lane], self.first_turn[lane]) = (board, turn);
        (self.rounds[lane], self.marked_round[lane]) = (0, 0);
        self.last_round[lane] = rounds.into();
        Ok(())
    }

    #[inline]
    fn retire(&self, lane: usize, survived: u8, endless: bool, watch: &mut Watch) -> Result<()> {
        let finished = usize::from(survived) < ROUND;
        let wasted = (ROUND as u64 - 1).saturating_sub(survived.into());
        let standing = Standing {
            board: self.board[lane],
            first_turn: self.first_turn[lane],
            turn: self.turn(lane) - wasted,
            finished,
            endless,
            mark: self.marked_round[lane] as usize * ROUND,
        };
        let read_cycle = self.records.as_ref().map(|it| move |mark| it.cycle(lane, mark));
        if !self.job.store_answer(standing, read_cycle) {
            self.hand_over(lane, watch)?;
        }
        Ok(())
    }

    fn turn(&self, lane: usize) -> u64 {
        self.first_turn[lane] + u64::from(self.rounds[lane]) * ROUND as u64
    }

    pub fn hand_over(&self, lane: usize, watch: &mut Watch) -> Result<()> {
        self.job.hand_over(self.board[lane], self.lanes.read(lane), self.turn(lane), watch)
    }
}
