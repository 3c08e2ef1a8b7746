//! A piece on each lane: as planes, and as the word that it is loaded from and read out to.
//!
//! The word holds, from the lowest bit: the column, the row, the direction and the height. A piece
//! on (1, 2) that faces down and has one piece under it is `1 11 0001 0010`.

use fearless_simd::Simd;

use super::place::{Facing, Place};
use super::plane::{Number, Plane, differ};
use super::words::Words;
use crate::Cell;
use crate::stack::{Direction, Piece};

/// Its height has `H` bits.
#[derive(Clone, Copy)]
pub(super) struct PiecePlanes<S: Simd, const H: usize> {
    pub at: Facing<S>,
    pub height: Number<S, H>,
    /// Whether it rides along in the present move.
    pub rides: Plane<S>,
}

impl<S: Simd, const H: usize> PiecePlanes<S, H> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self::from_planes(simd, &[Plane::zero(simd); 16])
    }

    #[inline(always)]
    pub fn load(simd: S, words: &Words) -> Self {
        Self::from_planes(simd, &words.planes(simd))
    }

    #[inline(always)]
    fn from_planes(simd: S, planes: &[Plane<S>; 16]) -> Self {
        let place = Place { col: part(planes, 0), row: part(planes, 4) };
        // The directions are right, left, up and down.
        let (upright, backwards) = (planes[9], planes[8] ^ planes[9]);
        let (at, height) = (Facing { place, upright, backwards }, part(planes, 10));
        Self { at, height, rides: Plane::zero(simd) }
    }

    #[inline(always)]
    pub fn store(&self, simd: S, words: &mut Words) {
        let (mut planes, Facing { place, upright, backwards }) = ([Plane::zero(simd); 16], self.at);
        planes[..4].copy_from_slice(&place.col);
        planes[4..8].copy_from_slice(&place.row);
        (planes[8], planes[9]) = (backwards ^ upright, upright);
        planes[10..][..H].copy_from_slice(&self.height);
        words.set(simd, &planes);
    }

    #[inline(always)]
    pub fn is_at_bottom(&self) -> Plane<S> {
        let mut is_at_bottom = !self.height[0];
        for &plane in &self.height[1..] {
            is_at_bottom &= !plane;
        }
        is_at_bottom
    }

    /// Becomes `other` on these lanes.
    #[inline(always)]
    pub fn copy(&mut self, other: &Self, lanes: Plane<S>) {
        self.at.place.copy(&other.at.place, lanes);
        self.at.upright = lanes.select(other.at.upright, self.at.upright);
        self.at.backwards = lanes.select(other.at.backwards, self.at.backwards);
        lanes.copy(&other.height, &mut self.height);
    }

    /// The lanes where it stands otherwise than it did `earlier`.
    #[inline(always)]
    pub fn differs(&self, earlier: &Self) -> Plane<S> {
        self.at.place.differs(&earlier.at.place)
            | (self.at.backwards ^ earlier.at.backwards)
            | differ(&self.height, &earlier.height)
    }
}

#[inline(always)]
fn part<S: Simd, const N: usize>(planes: &[Plane<S>; 16], first: usize) -> Number<S, N> {
    *planes[first..].first_chunk().expect("a word holds any piece")
}

#[inline(always)]
pub(super) fn word_of(piece: &Piece) -> u16 {
    piece.cell.col | piece.cell.row << 4 | (piece.direction as u16) << 8 | piece.height << 10
}

pub(super) fn piece_of(word: u16) -> Piece {
    let cell = Cell { col: word & 15, row: word >> 4 & 15 };
    Piece { cell, direction: Direction::ALL[usize::from(word >> 8 & 3)], height: word >> 10 }
}
