//! Boards of 16 cells on their way into the lanes and out, 64 at a time, in vectors.
//!
//! A board lists the fish of each cell, and the lanes the cell of each fish. So the boards are turned
//! into one row for each cell, and each fish is sought in all the rows. If the row of cell 5 begins
//! `7 2 7`, then fish 7 is on cell 5 in the first lane and in the third. The way back is the same.
//!
//! A byte is as in [`packed`](crate::shark::fast::packed): a fish or a cell under a direction.

use fearless_simd::{prelude::*, u8x64};

use super::buckets::Bucket;
use super::sea::{NOWHERE, Sea};
use crate::simd::{LANES, Row, look_up};

/// In place of the fish of an empty cell, and of the cell of an eaten fish.
pub(super) const NONE: u8 = 31;

/// From four boards in each row to one cell in each row: four rounds of separating even from odd.
#[inline(always)]
pub(super) fn by_cell<S: Simd>(simd: S, mut rows: [Row; 16]) -> [Row; 16] {
    for _ in 0..4 {
        let before = rows;
        for pair in 0..8 {
            let (even, odd) =
                before[2 * pair].get(simd).deinterleave(before[2 * pair + 1].get(simd));
            rows[pair].set(even);
            rows[pair + 8].set(odd);
        }
    }
    rows
}

/// The reverse of [`by_cell`].
#[inline(always)]
pub(super) fn by_board<S: Simd>(simd: S, mut rows: [Row; 16]) -> [Row; 16] {
    for _ in 0..4 {
        let before = rows;
        for pair in 0..8 {
            let (low, high) = before[pair].get(simd).interleave(before[pair + 8].get(simd));
            rows[2 * pair].set(low);
            rows[2 * pair + 1].set(high);
        }
    }
    rows
}

/// From the fish of each cell to the cell of each fish, or back.
#[inline(always)]
pub(super) fn inverted<S: Simd>(simd: S, rows: &[Row; 16]) -> [Row; 16] {
    let mut found = [Row::ZERO; 16];
    for (quarter, found) in found.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let mut kept = [u8x64::splat(simd, NONE); 4];
        for (index, row) in (0..).zip(rows) {
            let (key, place) = (row.get(simd) & NONE, row.get(simd) & !NONE | index);
            for (wanted, kept) in (4 * quarter as u8..).zip(&mut kept) {
                *kept = key.simd_eq(wanted).select(place, *kept);
            }
        }
        for (row, kept) in found.iter_mut().zip(kept) {
            row.set(kept);
        }
    }
    found
}

impl Sea {
    /// The cell and the direction of a fish's byte.
    #[inline(always)]
    pub fn place_of<S: Simd>(&self, byte: u8x64<S>) -> (u8x64<S>, u8x64<S>) {
        let cell = look_up(self.bytes.first_chunk().expect("there are more than 16"), byte & 15);
        ((byte & NONE).simd_eq(NONE).select(u8x64::splat(byte.simd, NOWHERE), cell), byte >> 5)
    }

    /// The reverse of `place_of`.
    #[inline(always)]
    pub fn byte_of<S: Simd>(&self, cell: u8x64<S>, direction: u8x64<S>) -> u8x64<S> {
        let across = self.indices.first_chunk().expect("there are more than 16");
        let along = std::array::from_fn(|line| self.indices[8 * line]);
        let index = if self.is_small {
            look_up(across, cell & 15)
        } else {
            look_up(&along, cell >> 3 & 15) + look_up(across, cell & 7)
        };
        cell.simd_eq(NOWHERE).select(u8x64::splat(cell.simd, NONE), index) | direction << 5
    }
}

/// Packed boards that become nodes.
pub(super) struct Sixteens<'a> {
    pub boards: &'a [[u8; 16]],
    /// The boards that need a node. Their places in `boards` are their slots.
    pub going_on: &'a [u16],
    /// The index of the cell that is bitten first.
    pub start: usize,
}

impl Sixteens<'_> {
    #[inline(always)]
    pub fn add<S: Simd>(&self, simd: S, sea: &Sea, bucket: &mut Bucket) {
        let (zero, column) = (u8x64::splat(simd, 0), bucket.end);
        let (mut rows, mut slots) = ([Row::ZERO; 16], [0; LANES]);
        for (lane, &slot) in (0..LANES).zip(self.going_on) {
            rows[lane / 4].0.as_chunks_mut().0[lane % 4] = self.boards[usize::from(slot)];
            slots[lane] = slot;
        }
        let (rows, columns) = (by_cell(simd, rows), column..column + LANES);
        (rows[self.start].get(simd) & 15).store_slice(&mut bucket.prey[columns.clone()]);
        for ((number, lines), found) in (0_u8..).zip(&mut bucket.fish).zip(&inverted(simd, &rows)) {
            let (cell, direction) = sea.place_of(found.get(simd));
            cell.store_slice(&mut lines.cell[columns.clone()]);
            (direction | number << 3).store_slice(&mut lines.tag[columns.clone()]);
        }
        let (low, high) =
            (&mut bucket.slot.low[columns.clone()], &mut bucket.slot.high[columns.clone()]);
        for (lane, slot) in slots.into_iter().enumerate() {
            [low[lane], high[lane]] = slot.to_le_bytes();
        }
        (zero + 16).store_slice(&mut bucket.small[columns.clone()]);
        zero.store_slice(&mut bucket.score.low[columns.clone()]);
        zero.store_slice(&mut bucket.score.high[columns]);
        bucket.end += self.going_on.len();
    }
}
