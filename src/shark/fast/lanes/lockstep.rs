//! The swims of a lockstep step, 64 boards at a time.
//!
//! Boards have lost different fish, so here every fish keeps its row, and one that is gone is
//! nowhere. If fish 2 of 3 is eaten on the first lane and fish 1 on the second, the rows of cells
//! are `[a, nowhere]`, `[nowhere, b]` and `[c, d]`.

use fearless_simd::{dispatch, prelude::*, u8x16};

use super::buckets::Fish;
use super::sea::{NOWHERE, Sea};
use super::sixteens::{NONE, by_board, by_cell, inverted};
use crate::simd::{LANES, Row};
use crate::{Shape, SimdLevel};

pub(crate) struct Swims<'a> {
    level: SimdLevel,
    sea: Sea,
    /// By number, so a tag holds only a direction. Row 0 takes what the empty cells hold.
    fish: Vec<Fish<Row>>,
    shark: Row,
    /// For each board that waits, its fish and then their direction codes.
    grids: Vec<&'a mut [u8]>,
}

impl<'a> Swims<'a> {
    pub fn new(level: SimdLevel, shape: Shape) -> Self {
        crate::chosen::note("lockstep");
        let fish = vec![Fish::all(Row::ZERO); shape.area() + 1];
        Self {
            level,
            sea: Sea::new(shape),
            fish,
            shark: Row::ZERO,
            grids: Vec::with_capacity(LANES),
        }
    }

    /// Takes a board just after a bite on the cell with this index. It swims by the next `finish`.
    #[inline]
    pub fn add(&mut self, grids: &'a mut [u8], shark: usize) {
        self.shark.0[self.grids.len()] = self.sea.bytes[shark];
        self.grids.push(grids);
        if self.grids.len() == LANES {
            self.finish();
        }
    }

    pub fn finish(&mut self) {
        match self.fish.len() - 1 {
            16 => dispatch!(self.level.0, simd => self.swim_sixteens(simd)),
            area => dispatch!(self.level.0, simd => self.swim(simd, area)),
        }
        self.grids.clear();
    }

    #[inline(always)]
    fn swim<S: Simd>(&mut self, simd: S, area: usize) {
        self.fish.fill(Fish { cell: Row([NOWHERE; LANES]), ..Fish::all(Row::ZERO) });
        for (lane, grids) in (0..LANES).zip(&mut self.grids) {
            for ((&number, &code), &cell) in
                grids[..area].iter().zip(&grids[area..]).zip(&self.sea.bytes)
            {
                let rows = &mut self.fish[usize::from(number)];
                (rows.cell.0[lane], rows.tag.0[lane]) = (cell, code.wrapping_sub(1));
            }
            grids.fill(0);
        }
        let (fish, shark) = (&mut self.fish[1..], self.shark.get(simd));
        self.sea.swim::<S, true>(fish, shark);
        // A fish that is gone is written to the shark's cell, which is then emptied.
        for rows in &mut *fish {
            rows.cell.set_where(rows.cell.get(simd).simd_eq(NOWHERE), shark);
        }
        let index =
            |cells: &Row, lane: usize| usize::from(self.sea.indices[usize::from(cells.0[lane])]);
        for (lane, grids) in (0..LANES).zip(&mut self.grids) {
            for (number, rows) in (1..).zip(&*fish) {
                let at = index(&rows.cell, lane);
                (grids[at], grids[area + at]) = (number, rows.tag.0[lane] + 1);
            }
            let at = index(&self.shark, lane);
            (grids[at], grids[area + at]) = (0, 0);
        }
    }

    #[inline(always)]
    fn swim_sixteens<S: Simd>(&mut self, simd: S) {
        let mut rows = [Row::ZERO; 16];
        for (lane, grids) in (0..LANES).zip(&self.grids) {
            let (fish, codes) =
                (u8x16::from_slice(simd, &grids[..16]), u8x16::from_slice(simd, &grids[16..32]));
            ((fish - 1) & NONE | (codes - 1) << 5)
                .store_array(&mut rows[lane / 4].0.as_chunks_mut().0[lane % 4]);
        }
        let fish = &mut self.fish[1..];
        for (fish, found) in fish.iter_mut().zip(&inverted(simd, &by_cell(simd, rows))) {
            let (cell, direction) = self.sea.place_of(found.get(simd));
            fish.cell.set(cell);
            fish.tag.set(direction);
        }
        self.sea.swim::<S, true>(fish, self.shark.get(simd));
        for (row, fish) in rows.iter_mut().zip(fish) {
            row.set(self.sea.byte_of(fish.cell.get(simd), fish.tag.get(simd)));
        }
        let rows = by_board(simd, inverted(simd, &rows));
        for (lane, grids) in (0..LANES).zip(&mut self.grids) {
            let bytes = u8x16::load_array_ref(simd, &rows[lane / 4].0.as_chunks().0[lane % 4]);
            let fish = (bytes + 1) & NONE;
            fish.store_slice(&mut grids[..16]);
            fish.simd_eq(0).select(fish, (bytes >> 5) + 1).store_slice(&mut grids[16..32]);
        }
    }
}
