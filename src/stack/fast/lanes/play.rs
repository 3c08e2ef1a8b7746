//! A move on 64 boards at once, without a branch.
//!
//! Each piece has a row of cells, of directions and of [`depths`], with a byte for each board.
//! Colours are the one thing that lanes cannot share, so each cell's byte describes all four
//! neighbours, and a move, bounce included, needs a single scalar lookup for each lane.
//!
//! A cell with white on its right, red above it, and blue or the edge elsewhere has the byte `0x45`.
//! A piece there that faces left finds none of the bits `0x22`, so it turns round. Of the bits
//! `0x11` it finds only the low one, so it moves right onto white.

use fearless_simd::{i8x64, prelude::*, u8x16, u8x64};

use super::ROUND;
use super::proof::Proof;
use crate::simd::{LANES, Row, bytes_of, look_up};
use crate::stack::fast::depths::{self, Lift};
use crate::stack::{Batch, Color, Direction, Piece, Rules};
use crate::{Cell, Shape};

/// By direction: the bits of a cell's byte that say the neighbour is open (low) and red (high).
const NEIGHBOUR: [u8; 16] = [0x11, 0x22, 0x44, 0x88, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
/// By direction: what a step adds to a cell, which is `16 * row + col`.
const STEP: [u8; 16] = [1, 0xFF, 0xF0, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// One piece, on every lane.
#[derive(Clone, Copy)]
pub(super) struct PieceRows {
    pub cell: Row,
    pub depth: Row,
    pub direction: Row,
}

impl PieceRows {
    pub const ZERO: Self = Self { cell: Row::ZERO, depth: Row::ZERO, direction: Row::ZERO };
}

pub(super) struct Lanes {
    shape: Shape,
    rules: Rules,
    pub piece_rows: Vec<PieceRows>,
    neighbours: Box<[[u8; 256]; LANES]>,
}

impl Lanes {
    pub fn new(batch: &Batch) -> Self {
        Self {
            shape: batch.shape,
            rules: batch.rules,
            piece_rows: vec![PieceRows::ZERO; batch.pieces_each()],
            neighbours: Box::new([[0; 256]; LANES]),
        }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, lane: usize, colors: &[Color], pieces: &[Piece]) {
        let stacked = pieces.iter().any(|piece| piece.height > 0);
        for (rows, piece) in self.piece_rows.iter_mut().zip(pieces) {
            rows.cell.0[lane] = (16 * piece.cell.row + piece.cell.col) as u8;
            rows.direction.0[lane] = piece.direction as u8;
            rows.depth.0[lane] = if stacked { depths::depth_of(piece, pieces) } else { 0 };
        }

        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        let mut padded = [0; 256 + 32];
        padded[..colors.len()].copy_from_slice(bytemuck::cast_slice(colors));
        let zero = u8x16::splat(simd, 0);
        let on_board = u8x16::from_fn(simd, |col| col as u8).simd_lt(cols as u8);
        // White and red, as every direction's neighbour would record them. Blue is 0, as the edge.
        let bits = u8x16::load_array(simd, [0x0F, 0xFF, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
        let mut seen = [zero; 18];
        for row in 0..rows {
            let colors = u8x16::from_slice(simd, &padded[row * cols..][..16]);
            seen[row + 1] = on_board.select(bits.swizzle_dyn(colors), zero);
        }
        let cells = self.neighbours[lane].as_chunks_mut::<16>().0;
        for (cells, around) in cells.iter_mut().zip(seen.windows(3)).take(rows) {
            let right = around[1].slide::<1>(zero) & NEIGHBOUR[0];
            let left = zero.slide::<15>(around[1]) & NEIGHBOUR[1];
            (right | left | around[0] & NEIGHBOUR[2] | around[2] & NEIGHBOUR[3]).store_array(cells);
        }
    }

    pub fn pieces(&self, lane: usize) -> Vec<Piece> {
        let place = |rows: &PieceRows| (rows.cell.0[lane], rows.depth.0[lane]);
        let piece = |rows: &PieceRows| {
            let cell = u16::from(rows.cell.0[lane]);
            Piece {
                cell: Cell { row: cell / 16, col: cell % 16 },
                direction: Direction::ALL[usize::from(rows.direction.0[lane])],
                height: depths::height_of(place(rows), self.piece_rows.iter().map(place)),
            }
        };
        self.piece_rows.iter().map(piece).collect()
    }

    /// Plays a round, and returns how many of its turns each lane ended without having finished.
    /// A lane plays on after its finish, to no purpose and no harm.
    #[inline(always)]
    pub fn play_round<S: Simd>(&mut self, simd: S, proof: &mut Proof) -> Row {
        let zero = u8x64::splat(simd, 0);
        let (mut deepest, mut survived) = (zero.cast_signed(), zero);
        for turn in 0..ROUND {
            for mover in 0..self.piece_rows.len() {
                let target = self.play_piece(simd, mover, &mut deepest);
                proof.enter(mover, target);
            }
            survived -= bytes_of(deepest.simd_lt(self.rules.goal() as i8 - 1));
            proof.end_turn(simd, self, turn);
        }
        Row(survived.to_array())
    }

    /// Returns the cell that the mover ends on.
    #[inline(always)]
    fn play_piece<S: Simd>(&mut self, simd: S, mover: usize, deepest: &mut i8x64<S>) -> u8x64<S> {
        let own = &self.piece_rows[mover];
        let mut around = Row::ZERO;
        for lane in 0..LANES {
            around.0[lane] = self.neighbours[lane][usize::from(own.cell.0[lane])];
        }
        let (around, source, depth) = (around.get(simd), own.cell.get(simd), own.depth.get(simd));

        let mut direction = own.direction.get(simd);
        let mut sits_out = u8x64::splat(simd, 0);
        if self.rules.bottom_only() {
            for other in &self.piece_rows {
                let deeper = other.depth.get(simd).cast_signed().simd_gt(depth.cast_signed());
                sits_out |= bytes_of(other.cell.get(simd).simd_eq(source) & deeper);
            }
        }
        let blocked = bytes_of((around & look_up(&NEIGHBOUR, direction)).simd_eq(0));
        direction ^= blocked & !sits_out & 1;
        self.piece_rows[mover].direction.set(direction);

        let neighbour = look_up(&NEIGHBOUR, direction);
        let moves = !(bytes_of((around & neighbour).simd_eq(0)) | sits_out);
        let red = bytes_of((around & neighbour).simd_eq(neighbour));
        let target = source + (look_up(&STEP, direction) & moves);
        let lift = Lift::new(source, target, (depth + 1) & moves, red);
        for rows in &mut self.piece_rows {
            let cell = rows.cell.get(simd);
            let shifted = lift.shift(cell, rows.depth.get(simd));
            *deepest = deepest.max(shifted.cast_signed());
            let (cell, depth) = lift.land(cell, shifted);
            rows.cell.set(cell);
            rows.depth.set(depth);
        }
        target
    }
}
