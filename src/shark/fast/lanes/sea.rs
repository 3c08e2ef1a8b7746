//! A board's shape as the lanes see it, and a swim on 64 boards at once without a branch.
//!
//! A cell is one byte: 8 times its place along the longer side, plus its place along the shorter.
//! On a *small* board, up to 4×4, it is 4 times, so that a table of 16 bytes holds every cell.
//! There is no grid, only each fish's cell and direction. A fish that moves from `a` to `b` swaps
//! with whoever is there by one rule for all the others: a cell equal to `b` becomes `a`. That is
//! work for every pair of fish, but for 64 boards at a time.
//!
//! Take fish on the cells `[a, b, c]`, and let the first swim to `b`. Every `b` becomes `a`, which
//! gives `[a, a, c]`, and then the swimmer's own cell is set: `[b, a, c]`.
//!
//! A set of directions is a byte of bits. A fish takes the lowest open bit from its own on or, if
//! there is none, the lowest of all. The shark is found by the difference of the two cells. That
//! can seem to be a step when it wraps round an edge, but only in a direction that is closed anyway.

use fearless_simd::{prelude::*, u8x64};

use super::buckets::Fish;
use crate::shark::{Direction, MAX_CELLS};
use crate::simd::{Row, look_up};
use crate::{Cell, Shape};

/// The cell of a fish that has been eaten. No board reaches it.
pub(super) const NOWHERE: u8 = u8::MAX;

/// By direction: its bit with all higher ones.
const FROM_BIT: [u8; 16] = [255, 254, 252, 248, 240, 224, 192, 128, 0, 0, 0, 0, 0, 0, 0, 0];
/// By half a byte: its lowest bit that is clear, or 8.
const CLEAR_IN_LOW: [u8; 16] = [0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0, 8];
const CLEAR_IN_HIGH: [u8; 16] = [4, 5, 4, 6, 4, 5, 4, 7, 4, 5, 4, 6, 4, 5, 4, 8];

pub(super) struct Sea {
    /// The byte of each cell, row by row, and for each byte the index of its cell.
    pub bytes: [u8; MAX_CELLS],
    pub indices: [u8; 256],
    /// By direction: what a step adds to a cell.
    pub step: [u8; 16],
    /// By the place along the shorter side: the directions that do not leave the board sideways.
    open_across: [u8; 16],
    /// Those that do not leave it at the first line, by the cell, and at the last line, by how far
    /// the cell is past `before_last_line`.
    open_back: [u8; 16],
    open_on: [u8; 16],
    before_last_line: u8,
    /// By what a step adds to a cell, and by what it takes away: the directions of that step.
    by_rise: [u8; 16],
    by_fall: [u8; 16],
    pub is_small: bool,
    /// If it is small: `open` by cell, and by the step to the shark plus 5, that step's directions.
    open_by_cell: [u8; 16],
    by_step: [u8; 16],
}

impl Sea {
    pub fn new(shape: Shape) -> Self {
        let is_tall = shape.rows() >= shape.cols();
        let along_and_across =
            |down: i8, right: i8| if is_tall { (down, right) } else { (right, down) };
        let is_small = shape.longer_side() <= 4;
        let line = if is_small { 4 } else { 8 };
        let byte = |(along, across): (i8, i8)| along.wrapping_mul(line).wrapping_add(across);
        let offsets = Direction::ALL
            .map(Direction::offset)
            .map(|(down, right)| along_and_across(down, right));
        let those = |test: &dyn Fn((i8, i8)) -> bool| {
            (0..8).map(|way| u8::from(test(offsets[way])) << way).sum()
        };
        let (shorter, longer) = (shape.rows().min(shape.cols()) as i8, shape.longer_side() as i8);
        let mut sea = Self {
            bytes: [0; _],
            indices: [0; _],
            step: std::array::from_fn(|way| offsets.get(way).map_or(0, |&it| byte(it) as u8)),
            open_across: std::array::from_fn(|at| {
                those(&|(_, across)| (0..shorter).contains(&(at as i8 + across)))
            }),
            open_back: std::array::from_fn(|cell| those(&|(along, _)| along >= 0 || cell >= 8)),
            open_on: std::array::from_fn(|past| those(&|(along, _)| along <= 0 || past == 0)),
            before_last_line: 8 * (shape.longer_side() - 1) as u8 - 1,
            by_rise: std::array::from_fn(|rise| those(&|offset| byte(offset) == rise as i8)),
            by_fall: std::array::from_fn(|fall| those(&|offset| -byte(offset) == fall as i8)),
            is_small,
            open_by_cell: std::array::from_fn(|cell| {
                let (along, across) = (cell as i8 / 4, cell as i8 % 4);
                those(&|step| {
                    (0..longer).contains(&(along + step.0))
                        && (0..shorter).contains(&(across + step.1))
                })
            }),
            by_step: std::array::from_fn(|step| those(&|offset| byte(offset) + 5 == step as i8)),
        };
        for (index, Cell { row, col }) in (0..).zip(shape.cells()) {
            let byte = byte(along_and_across(row as i8, col as i8)) as u8;
            (sea.bytes[usize::from(index)], sea.indices[usize::from(byte)]) = (byte, index);
        }
        sea
    }

    /// The directions that stay on the board.
    #[inline(always)]
    pub fn open<S: Simd>(&self, cell: u8x64<S>) -> u8x64<S> {
        if self.is_small {
            return look_up(&self.open_by_cell, cell & 15);
        }
        look_up(&self.open_across, cell & 7)
            & look_up(&self.open_back, cell.min(8))
            & look_up(&self.open_on, cell.saturating_sub(self.before_last_line) & 15)
    }

    /// The directions in which one step leads to the shark.
    #[inline(always)]
    fn towards<S: Simd>(&self, shark: u8x64<S>, from: u8x64<S>) -> u8x64<S> {
        if self.is_small {
            return look_up(&self.by_step, (shark + 5 - from).min(15));
        }
        look_up(&self.by_rise, shark.saturating_sub(from).min(15))
            | look_up(&self.by_fall, from.saturating_sub(shark).min(15))
    }

    #[inline(always)]
    fn place<S: Simd>(&self, cell: u8x64<S>, shark: u8x64<S>) -> Place<S> {
        Place { cell, ways: self.open(cell) & !self.towards(shark, cell) }
    }

    /// Moves each fish once. With `GAPS`, some may be [`NOWHERE`], and stay there.
    #[inline(always)]
    pub fn swim<S: Simd, const GAPS: bool>(&self, fish: &mut [Fish<Row>], shark: u8x64<S>) {
        let nowhere = u8x64::splat(shark.simd, NOWHERE);
        let mut from = self.place(cell_of(fish, 0, nowhere), shark);
        let mut waiting = cell_of(fish, 1, nowhere);
        // Two fish swim in each pass over the rows. The next two cells do not go through memory,
        // since each swimmer waits for the one before. For the same reason a fish's ways are looked
        // up before that one has moved. If the two swap, it takes over the other's ways.
        for first in (0..fish.len()).step_by(2) {
            let one = self.way::<S, GAPS>(from, &mut fish[first].tag);
            let mut other = Swap { from: Place { cell: nowhere, ways: nowhere }, to: nowhere };
            if let Some(second) = fish.get_mut(first + 1) {
                let from = one.moved_place(self.place(waiting, shark));
                other = self.way::<S, GAPS>(from, &mut second.tag);
            }
            let next = one.moved(cell_of(fish, first + 2, nowhere));
            from = other.moved_place(self.place(next, shark));
            waiting = other.moved(one.moved(cell_of(fish, first + 3, nowhere)));
            for Fish { cell, .. } in fish.iter_mut() {
                cell.set(other.moved(one.moved(cell.get(shark.simd))));
            }
            fish[first].cell.set(other.moved(one.to));
            if let Some(second) = fish.get_mut(first + 1) {
                second.cell.set(other.to);
            }
        }
    }

    /// Turns a fish until it can swim.
    #[inline(always)]
    fn way<S: Simd, const GAPS: bool>(&self, from: Place<S>, tag: &mut Row) -> Swap<S> {
        let Place { cell, ways } = from;
        let onwards = ways & look_up(&FROM_BIT, tag.get(cell.simd) & 7);
        // With no way onwards the first is 255, so the second counts. Taking one away clears the
        // lowest bit of a set, and sets all below it.
        let less_one = (onwards - 1).min(ways - 1);
        let direction =
            look_up(&CLEAR_IN_LOW, less_one & 15).min(look_up(&CLEAR_IN_HIGH, less_one >> 4));
        tag.set(tag.get(cell.simd) & !7 | direction);
        let to = cell + look_up(&self.step, direction);
        Swap { from, to: if GAPS { cell.simd_eq(NOWHERE).select(cell, to) } else { to } }
    }
}

/// A cell, and the directions in which a fish can leave it.
#[derive(Clone, Copy)]
struct Place<S: Simd> {
    cell: u8x64<S>,
    ways: u8x64<S>,
}

/// One fish's move.
#[derive(Clone, Copy)]
struct Swap<S: Simd> {
    from: Place<S>,
    to: u8x64<S>,
}

impl<S: Simd> Swap<S> {
    /// Where another fish is after it.
    #[inline(always)]
    fn moved(self, cell: u8x64<S>) -> u8x64<S> {
        cell.simd_eq(self.to).select(self.from.cell, cell)
    }

    /// As `moved`, with the ways from there.
    #[inline(always)]
    fn moved_place(self, place: Place<S>) -> Place<S> {
        let ways = place.cell.simd_eq(self.to).select(self.from.ways, place.ways);
        Place { cell: self.moved(place.cell), ways }
    }
}

#[inline(always)]
fn cell_of<S: Simd>(fish: &[Fish<Row>], rank: usize, otherwise: u8x64<S>) -> u8x64<S> {
    if rank < fish.len() { fish[rank].cell.get(otherwise.simd) } else { otherwise }
}
