//! The first nodes of each board's search.
//!
//! A bite after which the shark faces the edge needs no node: its score is known at once. So a
//! shark with fish `5→` and `9←` on its right, the 9 at the edge, gets a node for each. If the 9
//! faces right too, only the 5 gets one.

use std::ops::Range;

use super::buckets::Fish;
use super::{Wanted, Worker};
use crate::shark::fast::packed;
use crate::shark::geometry::Geometry;
use crate::shark::record::Record;
use crate::shark::{Direction, MAX_CELLS};
use crate::simd::{LANES, bits_of};

impl Worker<'_> {
    /// Adds the first nodes of some of `boards`, and returns the first board left.
    /// The job's boards count from `first`.
    pub(super) fn add_roots(&mut self, first: usize, boards: Range<usize>) -> usize {
        if let Some(rows) = self.batch.present_records() {
            let (shape, mut nodes) = (self.batch.shape, 0);
            let geometry = Geometry::of(shape);
            for board in boards.clone() {
                if nodes >= LANES {
                    return board;
                }
                nodes += self.add_record_roots(
                    geometry,
                    Record::read(shape, rows.row(board)),
                    board - first,
                );
            }
            return boards.end;
        }
        if let Wanted::EachMove = self.wanted {
            // Before its first bite, a shark has no move of any distance.
            return boards.end;
        }
        let boards = boards.start..boards.end.min(boards.start + 2 * LANES);
        match self.batch.shape.area() {
            16 => self.add_start_roots(16, first, boards.clone()),
            area => self.add_start_roots(area, first, boards.clone()),
        }
        boards.end
    }

    #[inline(always)]
    fn add_start_roots(&mut self, area: usize, first: usize, boards: Range<usize>) {
        let (shape, start) = (self.batch.shape, self.batch.rules.start);
        let (at, open) = (shape.index(start), self.expander.open_from(start));
        let size = packed::size(shape);
        let bytes = &self.batch.starts.rows.items()[boards.start * size..boards.end * size];
        // Most hunts end at the first bite, at random, so they are sifted out without a branch.
        let (mut going_on, mut count) = ([0; 2 * LANES], 0);
        let best = &mut self.best[boards.start - first..];
        for (offset, (board, best)) in bytes.chunks_exact(size).zip(best).enumerate() {
            let (fish, direction) = packed::cell(board, area, at);
            *best = u16::from(fish) + 1;
            going_on[count % (2 * LANES)] = offset as u8;
            count += usize::from(open >> direction & 1);
        }
        let cells = self.expander.cells();
        for &offset in &going_on[..count] {
            let board = &bytes[usize::from(offset) * size..][..size];
            let fish = (0..area).map(|index| {
                let (fish, direction) = packed::cell(board, area, index);
                (usize::from(fish), Fish { cell: cells[index], direction, number: fish + 1 })
            });
            let (prey, _) = packed::cell(board, area, at);
            self.buckets.put(area, fish, prey, 0, boards.start - first + usize::from(offset));
        }
    }

    /// Adds a node for each move after which the hunt can go on, and returns how many.
    #[inline]
    fn add_record_roots(&mut self, geometry: &Geometry, record: Record, board: usize) -> usize {
        let (first_slot, slots_apart) = match self.wanted {
            Wanted::Best => (board, 0),
            Wanted::EachMove if record.shark.is_none() => return 0,
            Wanted::EachMove => (board * self.batch.reach(), 1),
        };
        if let Wanted::Best = self.wanted {
            self.best[board] = record.score;
        }
        let start = self.batch.shape.index(self.batch.rules.start) as u8;
        let targets =
            record.shark.is_none().then_some(start).into_iter().chain(geometry.line(record.shark));
        let (mut school, mut nodes) = (None, 0);
        for (at, target) in targets.enumerate() {
            let (slot, index) = (first_slot + at * slots_apart, usize::from(target));
            let prey @ 1.. = record.fish[index] else { continue };
            self.best[slot] = self.best[slot].max(record.score + u16::from(prey));
            if geometry.ahead(target, Direction::of_checked(record.directions[index])).is_none() {
                continue;
            }
            let (living, cell_of) = school.get_or_insert_with(|| living_fish(record));
            let fish = bits_of(*living).map(|bit| {
                let index = usize::from(cell_of[bit + 1]);
                let (cell, number) = (self.expander.cells()[index], bit as u8 + 1);
                Fish { cell, direction: record.directions[index] - 1, number }
            });
            let (count, rank) =
                (living.count_ones(), (*living & ((1 << (prey - 1)) - 1)).count_ones());
            self.buckets.put(count as usize, fish.enumerate(), rank as u8, record.score, slot);
            nodes += 1;
        }
        nodes
    }
}

/// Bit `n - 1` for each living fish `n`, and at `n` the index of its cell.
#[inline]
fn living_fish(record: Record) -> (u64, [u8; 1 + MAX_CELLS]) {
    let (mut living, mut cell_of) = (0, [0; 1 + MAX_CELLS]);
    for (index, &number) in (0..).zip(record.fish) {
        living |= u64::from(number != 0) << (number.wrapping_sub(1) % 64);
        cell_of[usize::from(number)] = index;
    }
    (living, cell_of)
}
