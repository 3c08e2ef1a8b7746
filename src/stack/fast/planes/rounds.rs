//! One thread's boards, from loading to their answers, a round of turns at a time.
//!
//! A new board is written to the words of its lane. Before the round, all words are turned into
//! planes at once, and those of the new lanes are kept: with lanes `0110` new, pieces that were
//! `aaaa` and are loaded as `bbbb` become `abba`.

use fearless_simd::Simd;

use super::colors::Colors;
use super::pieces::{piece_of, word_of};
use super::plane::{Plane, count_up};
use super::play::Boards;
use super::proof::Proof;
use super::records::Records;
use super::seats::Seats;
use super::words::Words;
use crate::Result;
use crate::parallel::Watch;
use crate::stack::fast::job::{Job, MIN_BOARDS, ROUND, Standing, Wanted};

pub(super) struct Rounds<'a, S: Simd, const H: usize> {
    simd: S,
    job: Job<'a>,
    seats: Box<Seats>,
    colors: Colors<'a, S>,
    boards: Boards<S, H>,
    /// Each piece, on its way in or out.
    words: Vec<Words>,
    proof: Proof<S, H>,
    /// Kept only if cycles are wanted.
    records: Option<Records>,
}

impl<'a, S: Simd, const H: usize> Rounds<'a, S, H> {
    #[inline(always)]
    pub fn new(simd: S, job: Job<'a>) -> Self {
        let (lanes, pieces) = (Plane::<S>::LANES, job.batch.pieces_each());
        Self {
            simd,
            job,
            seats: Seats::new(lanes),
            colors: Colors::new(simd, job.batch),
            boards: Boards::new(simd, job.batch),
            words: vec![Words::ZERO; pieces],
            proof: Proof::new(simd, pieces, job.wanted),
            records: matches!(job.wanted, Wanted::Cycle).then(|| Records::new(lanes, pieces)),
        }
    }

    #[inline(always)]
    pub fn run(
        &mut self,
        waiting: &mut dyn Iterator<Item = usize>,
        watch: &mut Watch,
    ) -> Result<()> {
        loop {
            self.begin_round(waiting, watch)?;
            if self.seats.boards() < MIN_BOARDS {
                return self.hand_over(&self.seats.taken().collect::<Vec<_>>(), watch);
            }
            let free_before = self.seats.free.len();
            self.play_round();
            let mut too_long = Vec::new();
            for &lane in &self.seats.free[free_before..] {
                let read_cycle = self.records.as_ref().map(|it| move |mark| it.cycle(lane, mark));
                if !self.job.store_answer(self.seats.standing(lane), read_cycle) {
                    too_long.push(lane);
                }
            }
            watch.count_done(self.seats.free.len() - free_before - too_long.len());
            if !too_long.is_empty() {
                self.hand_over(&too_long, watch)?;
            }
            watch.spend(Plane::<S>::LANES * self.words.len())?;
        }
    }

    /// Fills the free lanes, for as long as boards are waiting, and sets the marks that are due.
    #[inline(always)]
    fn begin_round(
        &mut self,
        waiting: &mut dyn Iterator<Item = usize>,
        watch: &mut Watch,
    ) -> Result<()> {
        let boards_before = self.seats.boards();
        while !self.seats.free.is_empty()
            && let Some(board) = waiting.next()
        {
            let Some(entry) = self.job.enter(board, watch)? else { continue };
            crate::chosen::note("planes");
            let lane = self.seats.seat(board, entry.turn, entry.rounds);
            self.colors.load(lane, board);
            for (words, piece) in self.words.iter_mut().zip(&*entry.pieces) {
                words[lane] = word_of(piece);
            }
            if let Some(records) = &mut self.records {
                records.clear(lane);
            }
        }
        let [new, marked] = self.seats.orders(self.simd);
        if self.seats.boards() > boards_before {
            self.colors.finish_loading();
            self.boards.load(&self.words, new);
        }
        self.proof.begin_round(&self.boards.pieces, marked);
        Ok(())
    }

    /// A lane plays on after its finish, to no purpose and no harm.
    #[inline(always)]
    fn play_round(&mut self) {
        let zero = Plane::zero(self.simd);
        let (mut finished, mut unfinished_turns) = (zero, [zero; _]);
        for turn in 0..ROUND {
            if let Some(records) = &mut self.records {
                records.begin_turn(&self.boards, turn);
            }
            for mover in 0..self.boards.pieces.len() {
                finished |= self.boards.play(mover, &self.colors);
                self.proof.enter(mover, &self.boards.pieces[mover].at.place);
            }
            self.proof.end_turn(&self.boards.pieces, turn);
            count_up(&mut unfinished_turns, !finished);
        }
        let endless = self.proof.endless();
        if let Some(records) = &mut self.records {
            records.end_round(self.simd, &self.proof, &self.seats);
        }
        self.seats.end_round(self.simd, &unfinished_turns, finished, endless);
    }

    #[inline(always)]
    fn hand_over(&mut self, lanes: &[usize], watch: &mut Watch) -> Result<()> {
        self.boards.store(&mut self.words);
        for &lane in lanes {
            let Standing { board, turn, .. } = self.seats.standing(lane);
            let pieces = self.words.iter().map(|words| piece_of(words[lane])).collect();
            self.job.hand_over(board, pieces, turn, watch)?;
        }
        watch.count_done(lanes.len());
        Ok(())
    }
}
