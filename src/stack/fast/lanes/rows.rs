//! The pieces of 64 boards, as rows with a byte for each board.
//!
//! `N` is the number of bytes in a cell. On a board of up to 16×16 it is one, `16 * row + col`.
//! On a larger one it is two, the column and the row.

use fearless_simd::{mask8x64, prelude::*, u8x64};

use crate::Cell;
use crate::simd::{Row, bytes_of};
use crate::stack::{Direction, Piece};

/// A move touches every piece, so the lanes lose their edge as pieces grow many.
pub(super) const MAX_PIECES: usize = 32;

/// A cell on each lane.
#[derive(Clone, Copy)]
pub(super) struct Cells<S: Simd, const N: usize>(pub [u8x64<S>; N]);

impl<S: Simd, const N: usize> Cells<S, N> {
    #[inline(always)]
    pub fn equal(self, other: Self) -> mask8x64<S> {
        let first = self.0[0].simd_eq(other.0[0]);
        if N == 1 { first } else { first & self.0[N - 1].simd_eq(other.0[N - 1]) }
    }

    /// Numbers that are in the order of the rows, and of the columns.
    #[inline(always)]
    pub fn row_and_col(self) -> [u8x64<S>; 2] {
        if N == 1 { [self.0[0] & 0xF0, self.0[0] & 15] } else { [self.0[N - 1], self.0[0]] }
    }
}

/// One piece, on every lane.
#[derive(Clone, Copy)]
pub(super) struct PieceRows<const N: usize> {
    pub cell: [Row; N],
    /// The number of pieces above it.
    pub depth: Row,
    pub direction: Row,
}

impl<const N: usize> PieceRows<N> {
    pub const ZERO: Self = Self { cell: [Row::ZERO; N], depth: Row::ZERO, direction: Row::ZERO };

    #[inline(always)]
    pub fn cell<S: Simd>(&self, simd: S) -> Cells<S, N> {
        let mut bytes = [self.cell[0].get(simd); N];
        bytes[N - 1] = self.cell[N - 1].get(simd);
        Cells(bytes)
    }

    /// 0xFF where the other piece is in the same stack, and deeper.
    #[inline(always)]
    pub fn has_beyond<S: Simd>(&self, simd: S, other: &Self) -> u8x64<S> {
        let deeper =
            other.depth.get(simd).cast_signed().simd_gt(self.depth.get(simd).cast_signed());
        bytes_of(other.cell(simd).equal(self.cell(simd)) & deeper)
    }

    /// Writes the piece to one lane, with its height in place of the depth.
    #[inline(always)]
    pub fn write(&mut self, lane: usize, Piece { cell, direction, height }: Piece) {
        self.cell[0].0[lane] = cell.col as u8;
        self.cell[N - 1].0[lane] = if N == 1 { 16 * cell.row + cell.col } else { cell.row } as u8;
        self.direction.0[lane] = direction as u8;
        self.depth.0[lane] = height as u8;
    }

    /// The piece on one lane, with its depth in place of the height.
    #[inline(always)]
    pub fn read(&self, lane: usize) -> Piece {
        let (first, last) = (self.cell[0].0[lane].into(), self.cell[N - 1].0[lane].into());
        Piece {
            cell: if N == 1 {
                Cell { row: first / 16, col: first % 16 }
            } else {
                Cell { row: last, col: first }
            },
            direction: Direction::ALL[usize::from(self.direction.0[lane] % 4)],
            height: self.depth.0[lane].into(),
        }
    }
}

/// The piece with its height turned into its depth, or its depth into its height.
pub(super) fn from_other_end(piece: &Piece, all: &[Piece]) -> Piece {
    let beyond = all.iter().filter(|other| other.cell == piece.cell && other.height > piece.height);
    Piece { height: beyond.count() as u16, ..*piece }
}
