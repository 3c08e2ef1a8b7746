//! What lies around each cell of 64 boards.
//!
//! Colours are the one thing that lanes cannot share. So each cell's byte describes all four
//! neighbours, and a move, bounce included, needs a single scalar lookup for each lane.
//!
//! A cell with white on its right, red above it, and blue or the edge elsewhere has the byte `0x45`.
//! A piece there that faces left finds none of the bits `0x22`, so it turns round. Of the bits
//! `0x11` it finds only the low one, so it moves right onto white.

use std::sync::atomic::{Ordering, compiler_fence};

use fearless_simd::{prelude::*, u8x64};

use super::rows::PieceRows;
use crate::Shape;
use crate::simd::{LANES, Row, look_up};
use crate::stack::{Color, Direction};

/// By direction: the bits of a cell's byte that say the neighbour is open (low) and red (high).
pub(super) const NEIGHBOUR: [u8; 16] = [0x11, 0x22, 0x44, 0x88, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
/// The bytes of a lane's table when a cell is one byte. A power of two would crowd the cache.
const SMALL_TABLE: usize = 256 + 16;

pub(super) struct Neighbours<const N: usize> {
    shape: Shape,
    /// A table for each lane.
    tables: Vec<u8>,
    /// For each cell, the bits of the directions that stay on the board.
    inside: Vec<[u8; LANES]>,
    /// One board's colours, with room to read past them, and its bytes row by row.
    padded: Vec<u8>,
    bytes: Vec<[u8; LANES]>,
    /// What the last lookup found.
    pub found: Row,
}

impl<const N: usize> Neighbours<N> {
    pub fn new(shape: Shape) -> Self {
        let vectors = shape.area().div_ceil(LANES);
        let mut inside = vec![[0; LANES]; vectors];
        for (bits, cell) in inside.as_flattened_mut().iter_mut().zip(shape.cells()) {
            let ways =
                Direction::ALL.into_iter().filter(|way| shape.step(cell, way.offset()).is_some());
            *bits = ways.map(|way| NEIGHBOUR[way as usize]).sum();
        }
        Self {
            shape,
            tables: vec![0; LANES * if N == 1 { SMALL_TABLE } else { shape.area() }],
            inside,
            padded: vec![0; LANES * vectors + 2 * shape.cols()],
            bytes: vec![[0; LANES]; vectors + 1],
            found: Row::ZERO,
        }
    }

    /// Takes the board whose colours begin at `first`.
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, lane: usize, colors: &[Color], first: usize) {
        let (cols, area, colors) =
            (self.shape.cols(), self.shape.area(), bytemuck::cast_slice(colors));
        // What is read of the boards before and after it is masked out.
        let around = first.checked_sub(cols).and_then(|at| colors.get(at..at + self.padded.len()));
        let around: &[u8] = around.unwrap_or_else(|| {
            self.padded[cols..][..area].copy_from_slice(&colors[first..][..area]);
            &self.padded
        });
        for (at, (bytes, inside)) in self.bytes.iter_mut().zip(&self.inside).enumerate() {
            let mut all = u8x64::splat(simd, 0);
            for (offset, bits) in [cols + 1, cols - 1, 0, 2 * cols].into_iter().zip(NEIGHBOUR) {
                let colors = u8x64::from_slice(simd, &around[LANES * at + offset..][..LANES]);
                all |= look_up(&white_and_red(bits), colors);
            }
            (all & u8x64::load_array_ref(simd, inside)).store_array(bytes);
        }
        let bytes = self.bytes.as_flattened();
        if N == 1 {
            let rows = self.tables[lane * SMALL_TABLE..].as_chunks_mut::<16>().0;
            for (at, row) in rows[..self.shape.rows()].iter_mut().enumerate() {
                row.copy_from_slice(&bytes[at * cols..][..16]);
            }
        } else {
            self.tables[lane * area..][..area].copy_from_slice(&bytes[..area]);
        }
    }

    /// Finds the byte of the piece's cell on each lane, and calls `meanwhile` after every few.
    #[inline(always)]
    pub fn look_around(&mut self, piece: &PieceRows<N>, mut meanwhile: impl FnMut()) {
        let mut indices = [0_u16; LANES];
        if N > 1 {
            for (lane, index) in indices.iter_mut().enumerate() {
                let (col, row) = (piece.cell[0].0[lane], piece.cell[N - 1].0[lane]);
                *index = u16::from(row) * self.shape.cols() as u16 + u16::from(col);
            }
        }
        let size = if N == 1 { SMALL_TABLE } else { self.shape.area() };
        let (tables, found) = (&self.tables[..LANES * size], &mut self.found.0);
        // Written out, each lookup has a fixed offset and takes one instruction less.
        macro_rules! in_runs_from {
            ($($first:literal)*) => {$(
                for lane in $first..$first + 8 {
                    let index = if N == 1 { piece.cell[0].0[lane].into() } else { indices[lane] };
                    found[lane] = tables[lane * size + usize::from(index)];
                    // Without this, the compiler moves every byte through a vector, at twice the cost.
                    compiler_fence(Ordering::SeqCst);
                }
                meanwhile();
            )*};
        }
        in_runs_from!(0 8 16 24 32 40 48 56);
    }
}

/// The byte of the piece's cell on each lane, right for its own axis alone. For one turn it is
/// quicker to read the `colors` of one board after another than to make tables of them.
#[inline(always)]
pub(super) fn look_along<S: Simd>(
    simd: S,
    shape: Shape,
    colors: &[Color],
    piece: &PieceRows<2>,
) -> Row {
    let ([col, row], upright) = (piece.cell(simd).0, piece.direction.get(simd).simd_ge(2));
    let zero = u8x64::splat(simd, 0);
    let place = upright.select(row, col);
    let last = upright.select(zero + (shape.rows() - 1) as u8, zero + (shape.cols() - 1) as u8);
    let (cols, mut found) = (shape.cols() as u16, zero);
    let (left_and_up, right_and_down) = (NEIGHBOUR[1] | NEIGHBOUR[2], NEIGHBOUR[0] | NEIGHBOUR[3]);
    for (edge, step, bits) in [(zero, 0xFF, left_and_up), (last, 1, right_and_down)] {
        // Off the board, the piece's own cell is read, and then masked out.
        let inside = place.simd_ne(edge);
        let step = inside.select(zero + step, zero);
        let (row, col) = (
            upright.select(row + step, row).to_array(),
            upright.select(col, col + step).to_array(),
        );
        let (mut indices, mut seen) = ([0_u32; LANES], Row::ZERO);
        for (lane, index) in indices.iter_mut().enumerate() {
            let cell = u16::from(row[lane]) * cols + u16::from(col[lane]);
            // Lanes without a board read the last colour.
            *index =
                (lane as u32 * shape.area() as u32 + u32::from(cell)).min(colors.len() as u32 - 1);
        }
        for (seen, &index) in seen.0.iter_mut().zip(&indices) {
            *seen = colors[index as usize] as u8;
        }
        found |= inside.select(look_up(&white_and_red(bits), seen.get(simd)), zero);
    }
    Row(found.to_array())
}

/// By colour: what a neighbour adds to a cell's byte, of these bits.
#[inline(always)]
fn white_and_red(bits: u8) -> [u8; 16] {
    [bits & 15, bits, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
}
