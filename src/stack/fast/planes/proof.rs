//! The proof of `clusters.rs`, on every lane at once.
//!
//! Two things are coarser here. Both can only delay a proof, never make a wrong one:
//!
//! - A piece's path is the box around its cell at the mark and every cell it has moved to. Pieces
//!   are joined when their boxes overlap. A carried piece needs no box of its own for the ride: it
//!   shared a cell with its carrier, so it is in the cluster whose boxes hold its new cell.
//! - Pieces are compared with the mark after every second turn, and joined at the end of a round.
//!   A cluster that was back during the round, with boxes that by its end overlap no other's, has
//!   played alone and settled.
//!
//! One thing is sharper. A cluster also settles if it is back where it began the round, which shows
//! a short cycle that was entered after the mark. The proof holds for that as it stands: the cluster
//! has played alone, and alone it would repeat for ever on cells that its boxes hold.
//!
//! A piece that paces from (1, 0) to (1, 3) has the box of row 1 and columns 0 to 3. Another that
//! paces from (0, 2) to (2, 2) overlaps that box, so they must be back on the same turn.

use fearless_simd::Simd;

use super::pieces::PiecePlanes;
use super::place::Place;
use super::plane::{Plane, less, max, min};
use crate::stack::fast::job::{ROUND, Wanted};

/// The comparisons with the mark in a round.
pub(super) const LOOKS: usize = ROUND / 2;
/// The turns after which pieces are compared with the start of the round, too.
const SHORT_LOOKS: [usize; 2] = [12, 16];

/// The box around the cells that a piece has moved to.
#[derive(Clone, Copy)]
struct Path<S: Simd> {
    top_left: Place<S>,
    bottom_right: Place<S>,
}

impl<S: Simd> Path<S> {
    #[inline(always)]
    fn extend(&mut self, Place { row, col }: &Place<S>) {
        let Self { top_left, bottom_right } = self;
        *top_left = Place { row: min(&top_left.row, row), col: min(&top_left.col, col) };
        *bottom_right =
            Place { row: max(&bottom_right.row, row), col: max(&bottom_right.col, col) };
    }

    #[inline(always)]
    fn overlaps(&self, other: &Self) -> Plane<S> {
        !(less(&self.bottom_right.row, &other.top_left.row)
            | less(&self.bottom_right.col, &other.top_left.col)
            | less(&other.bottom_right.row, &self.top_left.row)
            | less(&other.bottom_right.col, &self.top_left.col))
    }
}

/// What the proof knows of one piece.
#[derive(Clone, Copy)]
struct PieceProof<S: Simd, const H: usize> {
    mark: PiecePlanes<S, H>,
    path: Path<S>,
    /// For each comparison of this round, whether it differed.
    away: [Plane<S>; LOOKS + SHORT_LOOKS.len()],
    settled: Plane<S>,
}

pub(super) struct Proof<S: Simd, const H: usize> {
    simd: S,
    proofs: Vec<PieceProof<S, H>>,
    /// Empty if cycles are wanted, since those are read from the mark on.
    round_start: Vec<PiecePlanes<S, H>>,
    /// For pieces `a < b`, at `a * pieces + b`: whether they are joined.
    joined: Vec<Plane<S>>,
}

impl<S: Simd, const H: usize> Proof<S, H> {
    #[inline(always)]
    pub fn new(simd: S, pieces: usize, wanted: Wanted) -> Self {
        let (mark, zero) = (PiecePlanes::zero(simd), Plane::zero(simd));
        let path = Path { top_left: mark.at.place, bottom_right: mark.at.place };
        let proof = PieceProof { mark, path, away: [!zero; _], settled: zero };
        let round_start = match wanted {
            Wanted::Finish { .. } => vec![mark; pieces],
            Wanted::Cycle => Vec::new(),
        };
        Self { simd, proofs: vec![proof; pieces], round_start, joined: vec![zero; pieces * pieces] }
    }

    /// Sets a new mark on these lanes.
    #[inline(always)]
    pub fn begin_round(&mut self, pieces: &[PiecePlanes<S, H>], lanes: Plane<S>) {
        if !self.round_start.is_empty() {
            self.round_start.copy_from_slice(pieces);
        }
        for (proof, piece) in self.proofs.iter_mut().zip(pieces) {
            proof.mark.copy(piece, lanes);
            proof.path.top_left.copy(&piece.at.place, lanes);
            proof.path.bottom_right.copy(&piece.at.place, lanes);
            proof.settled &= !lanes;
        }
    }

    /// Notes where a piece stands after its move.
    #[inline(always)]
    pub fn enter(&mut self, piece: usize, place: &Place<S>) {
        self.proofs[piece].path.extend(place);
    }

    /// `turn` counts from 0 within the round.
    #[inline(always)]
    pub fn end_turn(&mut self, pieces: &[PiecePlanes<S, H>], turn: usize) {
        if turn % 2 == 1 {
            for (proof, piece) in self.proofs.iter_mut().zip(pieces) {
                proof.away[turn / 2] = piece.differs(&proof.mark);
            }
        }
        if let Some(look) = SHORT_LOOKS.iter().position(|&turns| turns == turn + 1) {
            for ((proof, piece), earlier) in
                self.proofs.iter_mut().zip(pieces).zip(&self.round_start)
            {
                proof.away[LOOKS + look] = piece.differs(earlier);
            }
        }
    }

    /// Ends a round, and returns the lanes whose pieces have all settled.
    #[inline(always)]
    pub fn endless(&mut self) -> Plane<S> {
        self.join_overlapping();
        self.share_absences();
        let mut all_settled = Plane::all(self.simd, true);
        for proof in &mut self.proofs {
            for away in proof.away {
                proof.settled |= !away;
            }
            all_settled &= proof.settled;
        }
        all_settled
    }

    /// After `endless`: for each comparison with the mark, whether the piece's cluster was away.
    #[inline(always)]
    pub fn away(&self, piece: usize) -> &[Plane<S>] {
        &self.proofs[piece].away[..LOOKS]
    }

    #[inline(always)]
    fn join_overlapping(&mut self) {
        for (a, joined) in self.joined.chunks_exact_mut(self.proofs.len()).enumerate() {
            let own = &self.proofs[a];
            for (joined, other) in joined[a + 1..].iter_mut().zip(&self.proofs[a + 1..]) {
                *joined = own.path.overlaps(&other.path);
            }
        }
    }

    /// Makes each piece count as away whenever any piece of its cluster was.
    #[inline(always)]
    fn share_absences(&mut self) {
        let (pieces, proofs) = (self.proofs.len(), &mut self.proofs[..]);
        // As in Gaussian elimination: each piece passes its joins and absences on to the later
        // pieces it is joined to, so the last piece of a cluster learns of them all...
        for a in 0..pieces {
            let (own, later) = self.joined[a * pieces..].split_at_mut(pieces);
            let away = proofs[a].away;
            for (b, joined_to_b) in (a + 1..).zip(later.chunks_exact_mut(pieces)) {
                add_where(own[b], &away, &mut proofs[b].away);
                add_where(own[b], &own[b + 1..], &mut joined_to_b[b + 1..]);
            }
        }
        // ...and hands them back.
        for (a, joined) in self.joined.chunks_exact(pieces).enumerate().rev() {
            let mut away = proofs[a].away;
            for (&joined, other) in joined[a + 1..].iter().zip(&proofs[a + 1..]) {
                add_where(joined, &other.away, &mut away);
            }
            proofs[a].away = away;
        }
    }
}

#[inline(always)]
fn add_where<S: Simd>(lanes: Plane<S>, from: &[Plane<S>], to: &mut [Plane<S>]) {
    for (to, &from) in to.iter_mut().zip(from) {
        *to |= lanes & from;
    }
}
