//! The proof of `clusters.rs`, on 64 boards at once.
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
//! A piece that paces from (1, 0) to (1, 3) has the box of row 1 and columns 0 to 3. Another that
//! paces from (0, 2) to (2, 2) overlaps that box, so they must be back on the same turn.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::rows::{Cells, MAX_PIECES, PieceRows};
use crate::simd::{LANES, Row, bytes_of};
use crate::stack::fast::job::ROUND;

/// One bit for each comparison of a round.
const ALWAYS_AWAY: u8 = u8::MAX >> (8 - ROUND / 2);

/// What the proof knows of one piece, on every lane.
#[derive(Clone, Copy)]
struct PieceProof<const N: usize> {
    mark: PieceRows<N>,
    top: Row,
    bottom: Row,
    left: Row,
    right: Row,
    /// The comparisons of this round in which it differed from the mark.
    away: Row,
    settled: Row,
}

pub(super) struct Proof<const N: usize> {
    proofs: Vec<PieceProof<N>>,
    /// For pieces `a < b`, at `a * pieces + b`: whether they are joined.
    joined: Vec<Row>,
}

impl<const N: usize> Proof<N> {
    pub fn new(pieces: usize) -> Self {
        let [top, bottom, left, right, away, settled] = [Row::ZERO; 6];
        let proof = PieceProof { mark: PieceRows::ZERO, top, bottom, left, right, away, settled };
        Self { proofs: vec![proof; pieces], joined: vec![Row::ZERO; pieces * pieces] }
    }

    /// Begins a round, with a new mark on the lanes whose bits are set.
    #[inline(always)]
    pub fn set_mark<S: Simd>(&mut self, simd: S, pieces: &[PieceRows<N>], bits: u64) {
        let (chosen, zero) = (mask8x64::from_bitmask(simd, bits), u8x64::splat(simd, 0));
        for (proof, rows) in self.proofs.iter_mut().zip(pieces) {
            let [row, col] = rows.cell(simd).row_and_col();
            for byte in 0..N {
                proof.mark.cell[byte].set_where(chosen, rows.cell[byte].get(simd));
            }
            proof.mark.depth.set_where(chosen, rows.depth.get(simd));
            proof.mark.direction.set_where(chosen, rows.direction.get(simd));
            proof.top.set_where(chosen, row);
            proof.bottom.set_where(chosen, row);
            proof.left.set_where(chosen, col);
            proof.right.set_where(chosen, col);
            proof.settled.set_where(chosen, zero);
            proof.away = Row::ZERO;
        }
    }

    #[inline(always)]
    pub fn enter<S: Simd>(&mut self, piece: usize, cell: Cells<S, N>) {
        let (simd, proof, [row, col]) =
            (cell.0[0].simd, &mut self.proofs[piece], cell.row_and_col());
        proof.top.set(proof.top.get(simd).min(row));
        proof.bottom.set(proof.bottom.get(simd).max(row));
        proof.left.set(proof.left.get(simd).min(col));
        proof.right.set(proof.right.get(simd).max(col));
    }

    /// `turn` counts from 0 within the round.
    #[inline(always)]
    pub fn end_turn<S: Simd>(&mut self, simd: S, pieces: &[PieceRows<N>], turn: usize) {
        if turn.is_multiple_of(2) {
            return;
        }
        for (PieceProof { mark, away, .. }, rows) in self.proofs.iter_mut().zip(pieces) {
            let same = mark.cell(simd).equal(rows.cell(simd))
                & mark.depth.get(simd).simd_eq(rows.depth.get(simd))
                & mark.direction.get(simd).simd_eq(rows.direction.get(simd));
            away.set(away.get(simd) | (!bytes_of(same) & (1 << (turn / 2))));
        }
    }

    /// Ends a round, and returns a bit for each lane whose pieces have all settled.
    #[inline(always)]
    pub fn endless<S: Simd>(&mut self, simd: S) -> u64 {
        let (proofs, pieces) = (&mut self.proofs, self.joined.len().isqrt());
        for (a, joined) in self.joined.chunks_exact_mut(pieces).enumerate() {
            let (top, bottom) = (proofs[a].top.get(simd), proofs[a].bottom.get(simd));
            let (left, right) = (proofs[a].left.get(simd), proofs[a].right.get(simd));
            for (joined, other) in joined.iter_mut().zip(proofs.iter()).skip(a + 1) {
                let gap = top.saturating_sub(other.bottom.get(simd))
                    | other.top.get(simd).saturating_sub(bottom)
                    | left.saturating_sub(other.right.get(simd))
                    | other.left.get(simd).saturating_sub(right);
                joined.set(bytes_of(gap.simd_eq(0)));
            }
        }
        // As in Gaussian elimination: each piece passes its joins and absences on to the later
        // pieces it is joined to, so the last piece of a cluster learns of them all...
        for a in 0..pieces {
            let (own, later) = self.joined[a * pieces..].split_at_mut(pieces);
            let away = proofs[a].away.get(simd);
            for (b, joined_to_b) in (a + 1..).zip(later.chunks_exact_mut(pieces)) {
                let (joined, proof) = (own[b].get(simd), &mut proofs[b]);
                proof.away.set(proof.away.get(simd) | (joined & away));
                for (of_b, of_a) in joined_to_b[b + 1..].iter_mut().zip(&own[b + 1..]) {
                    of_b.set(of_b.get(simd) | (joined & of_a.get(simd)));
                }
            }
        }
        // ...and hands them back.
        let mut all_settled = u8x64::splat(simd, 0xFF);
        for (a, joined) in self.joined.chunks_exact(pieces).enumerate().rev() {
            let mut away = proofs[a].away.get(simd);
            for (joined, other) in joined.iter().zip(proofs.iter()).skip(a + 1) {
                away |= joined.get(simd) & other.away.get(simd);
            }
            let proof = &mut proofs[a];
            proof.away.set(away);
            proof.settled.set(proof.settled.get(simd) | !bytes_of(away.simd_eq(ALWAYS_AWAY)));
            all_settled &= proof.settled.get(simd);
        }
        all_settled.simd_eq(0xFF).to_bitmask()
    }

    /// After `endless`: notes a turn of this round on which each piece's cluster was back, if any.
    /// `rounds` are those that each lane had played before.
    #[inline(always)]
    pub fn note_returns(&self, rounds: &[u32; LANES], back_on: &mut [[u32; MAX_PIECES]; LANES]) {
        for (lane, back_on) in back_on.iter_mut().enumerate() {
            for (back_on, proof) in back_on.iter_mut().zip(&self.proofs) {
                let away = proof.away.0[lane];
                let turn = rounds[lane]
                    .wrapping_mul(ROUND as u32)
                    .wrapping_add(2 * away.trailing_ones() + 2);
                *back_on = std::hint::select_unpredictable(away == ALWAYS_AWAY, *back_on, turn);
            }
        }
    }
}
