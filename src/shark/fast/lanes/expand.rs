//! A bite, a swim and the next choices, on 64 nodes at once without a branch.
//!
//! There is no grid here, only each living fish's cell and direction. A fish that moves from `a` to
//! `b` swaps with whoever is there by one rule for all the others: a cell equal to `b` becomes `a`.
//! That is work for every pair of fish, but for 64 nodes at a time; and since the eaten fish is
//! taken out of the rows at each bite, deep nodes, which are most of a large search, are cheap.
//!
//! A set of directions is a byte of bits. A fish takes the lowest open bit from its own on or, if
//! there is none, the lowest of all.
//!
//! Take fish on the cells `[a, b, c]`, and let the first swim to `b`. Every `b` becomes `a`, which
//! gives `[a, a, c]`, and then the swimmer's own cell is set: `[b, a, c]`.

use std::array;

use fearless_simd::{mask8x64, prelude::*, u8x32, u8x64};

use super::buckets::{Bucket, Buckets, Fish, Head, Line, Wide};
use crate::shark::{Direction, MAX_CELLS};
use crate::simd::{LANES, Row, bytes_of, look_up};
use crate::{Cell, Shape};

const HALF: usize = LANES / 2;
/// One row down and one column right, so that the way to any neighbour is a cell of a 3×3 table.
const TO_TABLE: u8 = 0x11;
/// The children of half the lanes, and a vector's overhang.
const MAX_CHILDREN: usize = 16 * HALF;

/// By direction: its bit, and its bit with all higher ones.
const BIT: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
const FROM_BIT: [u8; 16] = [255, 254, 252, 248, 240, 224, 192, 128, 0, 0, 0, 0, 0, 0, 0, 0];
/// By half a byte of directions: the lowest.
const LOWEST_OF_LOW: [u8; 16] = [8, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0];
const LOWEST_OF_HIGH: [u8; 16] = [8, 4, 5, 4, 6, 4, 5, 4, 7, 4, 5, 4, 6, 4, 5, 4];

fn lane_cell(cell: Cell) -> u8 {
    (16 * cell.row + cell.col) as u8
}

/// A set of directions for each cell, as what its row allows and what its column allows.
struct DirectionTable {
    by_row: [u8; 16],
    by_col: [u8; 16],
}

impl DirectionTable {
    fn new(row_allows: impl Fn(i8, i8) -> bool, col_allows: impl Fn(i8, i8) -> bool) -> Self {
        let bits = |allows: &dyn Fn((i8, i8)) -> bool| {
            Direction::ALL.iter().map(|&way| u8::from(allows(way.offset())) << way as u8).sum()
        };
        Self {
            by_row: array::from_fn(|row| bits(&|(down, _)| row_allows(row as i8, down))),
            by_col: array::from_fn(|col| bits(&|(_, right)| col_allows(col as i8, right))),
        }
    }

    #[inline(always)]
    fn at<S: Simd>(&self, cell: u8x64<S>) -> u8x64<S> {
        look_up(&self.by_row, cell >> 4) & look_up(&self.by_col, cell & 15)
    }
}

pub(super) struct Expander {
    shape: Shape,
    cells: [u8; MAX_CELLS],
    /// The directions that stay on the board.
    open: DirectionTable,
    /// The direction that leads to a cell, by the difference to it plus one row and one column.
    towards: DirectionTable,
    step: [u8; 16],
    /// The nodes being expanded.
    head: Head<Row>,
    fish: Vec<Fish<Row>>,
    /// For each half of the lanes: each child's parent lane, and its prey.
    parents: [[u8; MAX_CHILDREN]; 2],
    prey: [[u8; MAX_CHILDREN]; 2],
}

impl Expander {
    pub fn new(shape: Shape) -> Self {
        let inside = |side: usize| move |at: i8, step: i8| (0..side as i8).contains(&(at + step));
        let leads_to = |difference: i8, step: i8| difference == step + 1;
        let (mut cells, mut step) = ([0; MAX_CELLS], [0; 16]);
        cells.iter_mut().zip(shape.cells()).for_each(|(byte, cell)| *byte = lane_cell(cell));
        for (step, (down, right)) in step.iter_mut().zip(Direction::ALL.map(Direction::offset)) {
            *step = (16 * down + right) as u8;
        }
        Self {
            shape,
            cells,
            open: DirectionTable::new(inside(shape.rows()), inside(shape.cols())),
            towards: DirectionTable::new(leads_to, leads_to),
            step,
            head: Head::all(Row::ZERO),
            fish: vec![Fish::all(Row::ZERO); shape.area()],
            parents: [[0; _]; 2],
            prey: [[0; _]; 2],
        }
    }

    /// Every cell, row by row, as the lanes name it.
    pub fn cells(&self) -> &[u8; MAX_CELLS] {
        &self.cells
    }

    pub fn open_from(&self, cell: Cell) -> u8 {
        self.open.by_row[usize::from(cell.row)] & self.open.by_col[usize::from(cell.col)]
    }

    /// Expands up to 64 nodes of `living` fish, and raises `best` by what their sharks can bite
    /// next. If `perfect` is given, a slot whose best score has reached it gets no more nodes.
    #[inline(always)]
    pub fn expand<S: Simd>(
        &mut self,
        simd: S,
        buckets: &mut Buckets,
        living: usize,
        best: &mut [u16],
        perfect: Option<&[u16]>,
    ) {
        let (bucket, next) = buckets.pair(living);
        let taken = bucket.len.min(LANES);
        bucket.len -= taken;
        let shark = self.bite(simd, bucket);
        let living = living - 1;
        self.swim(simd, living, shark.cell);

        let slots = joined(&self.head.slot);
        let mut wanted = u64::MAX >> (LANES - taken);
        if let Some(perfect) = perfect {
            for (lane, slot) in slots[..taken].iter().map(|&slot| usize::from(slot)).enumerate() {
                wanted ^= u64::from(best[slot] == perfect[slot]) << lane;
            }
        }
        let mut scores = joined(&self.head.score);
        let (children, largest_prey) = self.choose(simd, living, shark, wanted);
        scores.iter_mut().zip(largest_prey.0).for_each(|(score, prey)| *score += u16::from(prey));
        for (&slot, score) in slots[..taken].iter().zip(scores) {
            let best = &mut best[usize::from(slot)];
            *best = score.max(*best);
        }
        self.store_children(simd, children, next);
    }

    /// Loads the nodes just past the bucket's end, without their prey, which it returns.
    #[inline(always)]
    fn bite<S: Simd>(&mut self, simd: S, bucket: &Bucket) -> Fish<u8x64<S>> {
        let column = bucket.len;
        let prey = load(simd, &bucket.prey, column);
        let mut eaten = load_fish(simd, &bucket.fish[0], column);
        let (mut here, mut rank) = (eaten, u8x64::splat(simd, 0));
        for (kept, lines) in self.fish.iter_mut().zip(&bucket.fish[1..]) {
            let after = load_fish(simd, lines, column);
            let before_prey = prey.cast_signed().simd_gt(rank.cast_signed());
            let Fish { cell, direction, number } = pick(before_prey, here, after);
            kept.cell.set(cell);
            kept.direction.set(direction);
            kept.number.set(number);
            eaten = pick(before_prey, after, eaten);
            (here, rank) = (after, rank + 1);
        }
        let Head { score, slot } = &bucket.head;
        let low = load(simd, &score.low, column) + eaten.number;
        let carry = bytes_of(low.simd_lt(eaten.number));
        self.head.score.low.set(low);
        // The mask keeps the stale bytes of unused lanes from overflowing a sum.
        self.head.score.high.set((load(simd, &score.high, column) - carry) & 15);
        self.head.slot.low.set(load(simd, &slot.low, column));
        self.head.slot.high.set(load(simd, &slot.high, column));
        eaten
    }

    #[inline(always)]
    fn swim<S: Simd>(&mut self, simd: S, living: usize, shark: u8x64<S>) {
        let (fish, past_shark) = (&mut self.fish[..living], shark + TO_TABLE);
        for swimmer in 0..living {
            let (from, facing) = (fish[swimmer].cell.get(simd), fish[swimmer].direction.get(simd));
            let open = self.open.at(from) & !self.towards.at(past_shark - from);
            let onwards = open & look_up(&FROM_BIT, facing);
            let ways = onwards | (bytes_of(onwards.simd_eq(0)) & open);
            let direction =
                look_up(&LOWEST_OF_LOW, ways & 15).min(look_up(&LOWEST_OF_HIGH, ways >> 4));
            let to = from + look_up(&self.step, direction);
            for Fish { cell, .. } in fish.iter_mut() {
                let at = cell.get(simd);
                cell.set(at.simd_eq(to).select(from, at));
            }
            fish[swimmer].cell.set(to);
            fish[swimmer].direction.set(direction);
        }
    }

    /// Lists the bites after which the hunt can go on, and counts them for each half of the lanes.
    /// Also returns each lane's largest fish ahead, whether or not the hunt goes on after it.
    #[inline(always)]
    fn choose<S: Simd>(
        &mut self,
        simd: S,
        living: usize,
        shark: Fish<u8x64<S>>,
        wanted: u64,
    ) -> ([usize; 2], Row) {
        let zero = u8x64::splat(simd, 0);
        let (heading, step) =
            (look_up(&BIT, shark.direction), look_up(&self.step, shark.direction));
        let lane = u8x32::from_fn(simd, |lane| lane as u8);
        let (mut cell, mut open) = (shark.cell, self.open.at(shark.cell));
        let mut on_board = mask8x64::from_bitmask(simd, wanted);
        let (mut children, mut largest) = ([0; 2], zero);
        for _ in 1..self.shape.longer_side() {
            on_board &= (open & heading).simd_eq(heading);
            cell += step;
            open = self.open.at(cell);
            let (mut rank, mut prey, mut facing, mut number) = (zero, zero, zero, zero);
            for fish in &self.fish[..living] {
                let there = bytes_of(fish.cell.get(simd).simd_eq(cell));
                prey |= there & rank;
                facing |= there & fish.direction.get(simd);
                number |= there & fish.number.get(simd);
                rank += 1;
            }
            number &= bytes_of(on_board);
            largest = largest.max(number);
            let goes_on = !(number.min(open & look_up(&BIT, facing))).simd_eq(0);
            let (goes_on, prey) = (simd.split_mask8x64(goes_on), prey.split());
            for (half, (goes_on, prey)) in
                [(goes_on.0, prey.0), (goes_on.1, prey.1)].into_iter().enumerate()
            {
                let end = children[half];
                lane.compress(goes_on).store_slice(&mut self.parents[half][end..][..HALF]);
                prey.compress(goes_on).store_slice(&mut self.prey[half][end..][..HALF]);
                children[half] += goes_on.to_bitmask().count_ones() as usize;
            }
        }
        (children, Row(largest.to_array()))
    }

    /// Copies each child's parent into the bucket, with one shuffle for every row of 32 children.
    #[inline(always)]
    fn store_children<S: Simd>(&self, simd: S, children: [usize; 2], bucket: &mut Bucket) {
        for (half, children) in children.into_iter().enumerate() {
            for first in (0..children).step_by(HALF) {
                let column = bucket.len + first;
                let parents = u8x32::from_slice(simd, &self.parents[half][first..][..HALF]);
                bucket.prey[column..][..HALF].copy_from_slice(&self.prey[half][first..][..HALF]);
                for (line, row) in bucket.head.parts_mut().into_iter().zip(self.head.parts()) {
                    copy_lanes(row, half, parents, &mut line[column..]);
                }
                for (lines, rows) in bucket.fish.iter_mut().zip(&self.fish) {
                    for (line, row) in lines.parts_mut().into_iter().zip(rows.parts()) {
                        copy_lanes(row, half, parents, &mut line[column..]);
                    }
                }
            }
            bucket.len += children;
        }
    }
}

#[inline(always)]
fn copy_lanes<S: Simd>(row: &Row, half: usize, lanes: u8x32<S>, out: &mut [u8]) {
    let bytes = u8x32::from_slice(lanes.simd, &row.0[half * HALF..][..HALF]);
    bytes.swizzle_dyn(lanes).store_slice(&mut out[..HALF]);
}

#[inline(always)]
fn load<S: Simd>(simd: S, line: &Line, column: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &line[column..][..LANES])
}

#[inline(always)]
fn load_fish<S: Simd>(simd: S, lines: &Fish<Line>, column: usize) -> Fish<u8x64<S>> {
    Fish {
        cell: load(simd, &lines.cell, column),
        direction: load(simd, &lines.direction, column),
        number: load(simd, &lines.number, column),
    }
}

#[inline(always)]
fn pick<S: Simd>(first: mask8x64<S>, a: Fish<u8x64<S>>, b: Fish<u8x64<S>>) -> Fish<u8x64<S>> {
    Fish {
        cell: first.select(a.cell, b.cell),
        direction: first.select(a.direction, b.direction),
        number: first.select(a.number, b.number),
    }
}

#[inline(always)]
fn joined(Wide { low, high }: &Wide<Row>) -> [u16; LANES] {
    let mut numbers = [0; LANES];
    for (lane, number) in numbers.iter_mut().enumerate() {
        *number = u16::from(low.0[lane]) | u16::from(high.0[lane]) << 8;
    }
    numbers
}
