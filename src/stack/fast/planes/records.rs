//! A record of every turn on each lane, from which [`periods`] reads the cycle of an endless game.
//!
//! A round is written turn by turn, with a word for each piece and lane. Then it is sorted by lane:
//! the words `a1 b1 a2 b2` of lanes `a` and `b` become `a1 a2 b1 b2`.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::plane::Plane;
use super::play::Boards;
use super::proof::{LOOKS, Proof};
use super::seats::Seats;
use super::words::Words;
use crate::stack::fast::job::ROUND;
use crate::stack::fast::periods;

const ALWAYS_AWAY: u16 = u16::MAX >> (16 - LOOKS);

pub(super) struct Records {
    /// The pieces before each turn of this round.
    round: [Vec<Words>; ROUND],
    /// For each lane, round and piece: its word before each turn.
    places: Vec<Vec<[u16; ROUND]>>,
    /// For each piece: the latest round in which its cluster was back, and when it was away in that.
    returns: Vec<[Words; 2]>,
    /// Room for one piece's words of all lanes and turns, twice.
    shuffled: [Vec<u16>; 2],
}

impl Records {
    pub fn new(lanes: usize, pieces: usize) -> Self {
        Self {
            round: std::array::from_fn(|_| vec![Words::ZERO; pieces]),
            places: vec![Vec::new(); lanes],
            returns: vec![[Words::ZERO, Words::ZERO]; pieces],
            shuffled: [vec![0; ROUND * lanes], vec![0; ROUND * lanes]],
        }
    }

    pub fn clear(&mut self, lane: usize) {
        self.places[lane].clear();
    }

    /// `turn` counts from 0 within the round.
    #[inline(always)]
    pub fn begin_turn<S: Simd, const H: usize>(&mut self, boards: &Boards<S, H>, turn: usize) {
        boards.store(&mut self.round[turn]);
    }

    /// Comes after the proof's end of the round, and before that of the seats.
    #[inline(always)]
    pub fn end_round<S: Simd, const H: usize>(
        &mut self,
        simd: S,
        proof: &Proof<S, H>,
        seats: &Seats,
    ) {
        let (taken, mut away): (Vec<usize>, _) = (seats.taken().collect(), Words::ZERO);
        for piece in 0..self.returns.len() {
            away.set(simd, proof.away(piece));
            let [round, away_then] = &mut self.returns[piece];
            for lane in 0..Plane::<S>::LANES {
                let was_back = away[lane] != ALWAYS_AWAY;
                round[lane] = select_unpredictable(was_back, seats.rounds[lane], round[lane]);
                away_then[lane] = select_unpredictable(was_back, away[lane], away_then[lane]);
            }
            self.sort_by_lane(piece);
            let by_lane = self.shuffled[0].as_chunks().0;
            for &lane in &taken {
                self.places[lane].push(by_lane[lane]);
            }
        }
    }

    /// Leaves a piece's words in `shuffled[0]`. Each perfect shuffle brings twice as many turns of
    /// a lane together.
    #[inline(always)]
    fn sort_by_lane(&mut self, piece: usize) {
        let lanes = self.places.len();
        for (words, turn) in self.shuffled[0].chunks_exact_mut(lanes).zip(&self.round) {
            words.copy_from_slice(&turn[piece][..lanes]);
        }
        for _ in 0..ROUND.ilog2() {
            let [from, to] = &mut self.shuffled;
            let (first, second) = from.split_at(from.len() / 2);
            for ((pair, &a), &b) in to.as_chunks_mut().0.iter_mut().zip(first).zip(second) {
                *pair = [a, b];
            }
            self.shuffled.swap(0, 1);
        }
    }

    /// The start, counted from the first turn recorded, and the period if it fits.
    pub fn cycle(&self, lane: usize, mark: usize) -> (usize, Option<i64>) {
        let (places, pieces) = (&self.places[lane][..], self.returns.len());
        let back_on = self.returns.iter().map(|[round, away]| {
            usize::from(round[lane]) * ROUND + 2 * away[lane].trailing_ones() as usize + 2
        });
        periods::cycle(mark, back_on, |piece, turn| {
            places[turn / ROUND * pieces + piece][turn % ROUND]
        })
    }
}
