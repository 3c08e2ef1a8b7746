//! The first nodes of each board's search.
//!
//! A bite after which the shark faces the edge needs no node: its score is known at once. So a
//! shark with fish `5→` and `9←` on its right, the 9 at the edge, gets a node for each. If the 9
//! faces right too, only the 5 gets one.

use std::ops::Range;

use fearless_simd::dispatch;

use super::buckets::{Bite, Parent};
use super::sixteens::Sixteens;
use super::{Wanted, Worker};
use crate::shark::fast::packed;
use crate::shark::geometry::Geometry;
use crate::shark::record::Record;
use crate::shark::{Direction, MAX_CELLS};
use crate::simd::{LANES, bits_of};

impl Worker<'_> {
    /// Lists the job's `boards` that need nodes. Boards that are packed get their first score here.
    pub(super) fn list_roots(&mut self, boards: Range<usize>) {
        self.roots.clear();
        if self.batch.present_records().is_some() {
            return self.roots.extend(0..boards.len() as u16);
        }
        if let Wanted::EachMove = self.wanted {
            // Before its first bite, a shark has no move of any distance.
            return;
        }
        let (shape, size) = (self.batch.shape, packed::size(self.batch.shape));
        let (area, start) = (shape.area(), shape.index(self.batch.rules.start));
        let bytes = &self.batch.starts.rows.items()[boards.start * size..boards.end * size];
        let geometry = Geometry::of(shape);
        let stays_on = |way: &Direction| geometry.ahead(start as u8, *way).is_some();
        let open: u8 = Direction::ALL.into_iter().filter(stays_on).map(Direction::bit).sum();

        // Most hunts end at the first bite, at random, so they are sifted out without a branch.
        self.roots.resize(boards.len(), 0);
        let (roots, mut count) = (&mut self.roots[..], 0);
        for (offset, (board, best)) in
            bytes.chunks_exact(size).zip(&mut self.best.scores).enumerate()
        {
            let (fish, direction) = packed::cell(board, area, start);
            (*best, roots[count]) = (u16::from(fish) + 1, offset as u16);
            count += usize::from(open >> direction & 1);
        }
        self.roots.truncate(count);
        if self.best.keeps_paths() {
            self.best.begin_on(self.expander.sea.bytes[start], boards.len());
        }
    }

    /// Adds the first nodes of some listed boards, from entry `next` on, and returns the first entry
    /// left. The job begins at board `first`.
    pub(super) fn add_roots(&mut self, first: usize, mut next: usize) -> usize {
        let shape = self.batch.shape;
        if let Some(rows) = self.batch.present_records() {
            let (geometry, mut nodes) = (Geometry::of(shape), 0);
            while nodes < LANES && next < self.roots.len() {
                let offset = usize::from(self.roots[next]);
                let record = Record::read(shape, rows.row(first + offset));
                nodes += self.add_record_roots(geometry, record, offset);
                next += 1;
            }
            return next;
        }
        let (area, size) = (shape.area(), packed::size(shape));
        let (start, sea) = (shape.index(self.batch.rules.start), &self.expander.sea);
        let bytes = &self.batch.starts.rows.items()[first * size..];
        let end = self.roots.len().min(next + LANES);
        let (bucket, going_on) = (self.buckets.for_roots(area, end - next), &self.roots[next..end]);
        if area == 16 {
            let first = Sixteens { boards: bytes.as_chunks().0, going_on, start };
            dispatch!(self.level.0, simd => first.add(simd, sea, bucket));
            return end;
        }
        for offset in going_on.iter().map(|&offset| usize::from(offset)) {
            let board = &bytes[offset * size..][..size];
            let column = bucket.push(packed::cell(board, area, start).0, 32, 0, offset);
            for (index, &cell) in sea.bytes[..area].iter().enumerate() {
                let (fish, direction) = packed::cell(board, area, index);
                let lines = &mut bucket.fish[usize::from(fish)];
                (lines.cell[column], lines.tag[column]) = (cell, fish << 3 | direction);
            }
        }
        end
    }

    /// Adds a node for each move after which the hunt can go on, and returns how many.
    #[inline]
    fn add_record_roots(&mut self, geometry: &Geometry, record: Record, board: usize) -> usize {
        let (first_slot, slots_apart) = match self.wanted {
            Wanted::Best | Wanted::Path => (board, 0),
            Wanted::EachMove if record.shark.is_none() => return 0,
            Wanted::EachMove => (board * self.batch.reach(), 1),
        };
        if slots_apart == 0 {
            self.best.scores[board] = record.score;
        }
        let start = self.batch.shape.index(self.batch.rules.start) as u8;
        let targets =
            record.shark.is_none().then_some(start).into_iter().chain(geometry.line(record.shark));
        let (mut school, mut nodes, cells) = (None, 0, &self.expander.sea.bytes);
        let shark =
            Bite { cell: record.shark.map_or(0, |(at, _)| cells[usize::from(at)]), number: 0 };
        for (at, target) in targets.enumerate() {
            let (slot, index) = (first_slot + at * slots_apart, usize::from(target));
            let prey @ 1.. = record.fish[index] else { continue };
            let score = record.score + u16::from(prey);
            if self.best.keeps_paths() {
                let gone = record.fish.iter().filter(|&&fish| fish == 0).count();
                let mut path = [shark; MAX_CELLS];
                path[gone] = Bite { cell: cells[index], number: prey };
                self.best.offer(slot, score, &path[..=gone]);
            }
            self.best.scores[slot] = self.best.scores[slot].max(score);
            if geometry.ahead(target, Direction::of_checked(record.directions[index])).is_none() {
                continue;
            }
            let (living, cell_of) = school.get_or_insert_with(|| living_fish(record));
            let bucket = self.buckets.for_roots(living.count_ones() as usize, 1);
            let rank = (*living & ((1 << (prey - 1)) - 1)).count_ones();
            let column =
                bucket.push(rank as u8, (*living as u32).count_ones() as u8, record.score, slot);
            for (lines, bit) in bucket.fish.iter_mut().zip(bits_of(*living)) {
                let index = usize::from(cell_of[bit + 1]);
                lines.cell[column] = cells[index];
                lines.tag[column] = (bit as u8) << 3 | (record.directions[index] - 1);
            }
            let Parent { step, lane } = Parent::of_root(shark.cell);
            (bucket.parent.step[column], bucket.parent.lane[column]) = (step, lane);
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
