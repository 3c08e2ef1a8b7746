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

use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::ROUND;
use super::play::{Lanes, Track};
use crate::simd::{Row, bytes_of};

/// One bit for each comparison of a round.
const ALWAYS_AWAY: u8 = u8::MAX >> (8 - ROUND / 2);

/// What the proof knows of one piece, on every lane.
#[derive(Clone, Copy)]
struct Trail {
    mark: Track,
    /// The least and the greatest cell, whose rows bound the box.
    top: Row,
    bottom: Row,
    left: Row,
    right: Row,
    /// The comparisons of this round in which it differed from the mark.
    away: Row,
    settled: Row,
}

pub(super) struct Proof {
    trails: Vec<Trail>,
    /// For pieces `a < b`, at `a * pieces + b`: whether they are joined.
    joined: Vec<Row>,
}

impl Proof {
    pub fn new(pieces: usize) -> Self {
        let [top, bottom, left, right, away, settled] = [Row::ZERO; 6];
        let trail = Trail { mark: Track::ZERO, top, bottom, left, right, away, settled };
        Self { trails: vec![trail; pieces], joined: vec![Row::ZERO; pieces * pieces] }
    }

    /// Begins a round, with a new mark on the lanes whose bits are set.
    #[inline(always)]
    pub fn set_mark<S: Simd>(&mut self, simd: S, lanes: &Lanes, bits: u64) {
        let (chosen, zero) = (mask8x64::from_bitmask(simd, bits), u8x64::splat(simd, 0));
        for (trail, track) in self.trails.iter_mut().zip(&lanes.tracks) {
            let cell = track.cell.get(simd);
            trail.mark.cell.set_where(chosen, cell);
            trail.mark.depth.set_where(chosen, track.depth.get(simd));
            trail.mark.direction.set_where(chosen, track.direction.get(simd));
            trail.top.set_where(chosen, cell);
            trail.bottom.set_where(chosen, cell);
            trail.left.set_where(chosen, cell & 15);
            trail.right.set_where(chosen, cell & 15);
            trail.settled.set_where(chosen, zero);
            trail.away = Row::ZERO;
        }
    }

    #[inline(always)]
    pub fn enter<S: Simd>(&mut self, piece: usize, cell: u8x64<S>) {
        let (simd, trail, col) = (cell.simd, &mut self.trails[piece], cell & 15);
        trail.top.set(trail.top.get(simd).min(cell));
        trail.bottom.set(trail.bottom.get(simd).max(cell));
        trail.left.set(trail.left.get(simd).min(col));
        trail.right.set(trail.right.get(simd).max(col));
    }

    /// `turn` counts from 0 within the round.
    #[inline(always)]
    pub fn end_turn<S: Simd>(&mut self, simd: S, lanes: &Lanes, turn: u8) {
        if turn.is_multiple_of(2) {
            return;
        }
        for (Trail { mark, away, .. }, track) in self.trails.iter_mut().zip(&lanes.tracks) {
            let differs = (mark.cell.get(simd) ^ track.cell.get(simd))
                | (mark.depth.get(simd) ^ track.depth.get(simd))
                | (mark.direction.get(simd) ^ track.direction.get(simd));
            away.set(away.get(simd) | (!bytes_of(differs.simd_eq(0)) & (1 << (turn / 2))));
        }
    }

    /// Ends a round, and returns a bit for each lane whose pieces have all settled.
    #[inline(always)]
    pub fn endless<S: Simd>(&mut self, simd: S) -> u64 {
        let (trails, pieces) = (&mut self.trails, self.joined.len().isqrt());
        for (a, joined) in self.joined.chunks_exact_mut(pieces).enumerate() {
            let (top, bottom) = (trails[a].top.get(simd) & 0xF0, trails[a].bottom.get(simd) | 15);
            let (left, right) = (trails[a].left.get(simd), trails[a].right.get(simd));
            for (joined, other) in joined.iter_mut().zip(trails.iter()).skip(a + 1) {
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
            let away = trails[a].away.get(simd);
            for (b, joined_to_b) in (a + 1..).zip(later.chunks_exact_mut(pieces)) {
                let (joined, trail) = (own[b].get(simd), &mut trails[b]);
                trail.away.set(trail.away.get(simd) | (joined & away));
                for (of_b, of_a) in joined_to_b[b + 1..].iter_mut().zip(&own[b + 1..]) {
                    of_b.set(of_b.get(simd) | (joined & of_a.get(simd)));
                }
            }
        }
        // ...and hands them back.
        let mut all_settled = u8x64::splat(simd, 0xFF);
        for (a, joined) in self.joined.chunks_exact(pieces).enumerate().rev() {
            let mut away = trails[a].away.get(simd);
            for (joined, other) in joined.iter().zip(trails.iter()).skip(a + 1) {
                away |= joined.get(simd) & other.away.get(simd);
            }
            let trail = &mut trails[a];
            trail.away.set(away);
            trail.settled.set(trail.settled.get(simd) | !bytes_of(away.simd_eq(ALWAYS_AWAY)));
            all_settled &= trail.settled.get(simd);
        }
        all_settled.simd_eq(0xFF).to_bitmask()
    }
}
