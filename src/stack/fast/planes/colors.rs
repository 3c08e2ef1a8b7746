//! The colours of boards up to 12×12, looked up with nothing but AND and XOR.
//!
//! Every cell has its own planes. To look up is to choose between all of them by the bits of a
//! place, and one pass over the planes can do that for two cells at once:
//!
//! ```text
//! 0 0 1 1 0 0     Split the cells into two halves, like a chessboard with squares of 2×2.
//! 0 0 1 1 0 0     Of a cell's two neighbours in a row or a column, the *near* one is in its own
//! 1 1 0 0 1 1     square, and so in its own half. The *far* one is in the other half.
//! 1 1 0 0 1 1
//! ```
//!
//! The cells in columns `c`, `c + 4` and `c + 8` are stored as one of the [`triples`]. A *tile* is the
//! 8 triples that one half has in four rows.
//!
//! A choice by the bit `s` between `a` and `b` is `a ^ (s & (a ^ b))`. So `a ^ b` is stored in place
//! of `b`, for each of the three choices within a tile. Every plane then costs two operations.

use std::hint::black_box;

use fearless_simd::{prelude::*, u8x32};

use super::place::{Facing, Place};
use super::plane::{Number, Plane};
use super::triples::{self, Color};
use super::words::Words;
use crate::Cell;
use crate::stack::{self, Batch};

/// The cells of the largest board, and more, up to a multiple of 32.
const ROOM: usize = 160;

/// For each plane of a triple, that of all 8: by row, and by the low bit of the column.
type Tile<S> = [[Plane<S>; 8]; 5];

pub(super) struct Colors<'a, S: Simd> {
    simd: S,
    batch: &'a Batch,
    /// For every 16 cells, row by row: the bits "open" and the bits "red".
    words: Box<[[Words; 2]; ROOM / 16]>,
    /// All planes "open", and all planes "red". The last of each stays 0.
    planes: Box<[[[Plane<S>; 16]; ROOM / 16]; 2]>,
    /// For each triple of each tile, the places of its cells in `planes`.
    sources: Vec<[[u8; 3]; 8]>,
    /// Those of one half from the top down, and then those of the other.
    tiles: Vec<Tile<S>>,
}

impl<'a, S: Simd> Colors<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, batch: &'a Batch) -> Self {
        let (each_half, zero) = (batch.shape.rows().div_ceil(4), Plane::zero(simd));
        let mut sources = vec![[[ROOM as u8 - 1; 3]; 8]; 2 * each_half];
        for (index, Cell { row, col }) in (0..).zip(batch.shape.cells()) {
            let (row, col) = (usize::from(row), usize::from(col));
            let half = (row / 2 + col / 2) % 2;
            sources[half * each_half + row / 4][row % 4 * 2 + col % 2][col / 4] = index;
        }
        Self {
            simd,
            batch,
            words: Box::new([const { [Words::ZERO, Words::ZERO] }; _]),
            planes: Box::new([[[zero; 16]; _]; 2]),
            tiles: vec![[[zero; 8]; 5]; sources.len()],
            sources,
        }
    }

    /// Puts a board on a lane. It counts from the next `finish_loading`.
    #[inline(always)]
    pub fn load(&mut self, lane: usize, board: usize) {
        let area = self.batch.shape.area();
        // What is read of the next boards is never used.
        let colors: &[u8] = bytemuck::cast_slice(&self.batch.colors()[board * area..]);
        let last_colors;
        let colors: &[u8; ROOM] = match colors.first_chunk() {
            Some(colors) => colors,
            None => {
                last_colors = padded(colors);
                &last_colors
            }
        };
        let chunks = colors.as_chunks::<32>().0.iter().zip(self.words.as_chunks_mut::<2>().0);
        for (colors, [first, second]) in chunks.take(area.div_ceil(32)) {
            let colors = u8x32::load_array_ref(self.simd, colors);
            let open = !colors.simd_eq(stack::Color::Blue as u8).to_bitmask();
            let red = colors.simd_eq(stack::Color::Red as u8).to_bitmask();
            (first[0][lane], second[0][lane]) = (open as u16, (open >> 16) as u16);
            (first[1][lane], second[1][lane]) = (red as u16, (red >> 16) as u16);
        }
    }

    #[inline(always)]
    pub fn finish_loading(&mut self) {
        let [open, red] = &mut *self.planes;
        for (chunk, words) in self.words[..self.batch.shape.area().div_ceil(16)].iter().enumerate()
        {
            words[0].write_planes(self.simd, &mut open[chunk]);
            words[1].write_planes(self.simd, &mut red[chunk]);
        }
        let (open, red) = (open.as_flattened(), red.as_flattened());
        let color = |source: u8| Color { open: open[source as usize], red: red[source as usize] };
        for (tile, sources) in self.tiles.iter_mut().zip(&self.sources) {
            for (at, &[a, b, c]) in sources.iter().enumerate() {
                let triple = triples::pack([color(a), color(b), color(c)]);
                for (planes, plane) in tile.iter_mut().zip(triple) {
                    planes[at] = plane;
                }
            }
            for planes in tile {
                *planes = differences(*planes);
            }
        }
    }

    /// The cell ahead of a piece, and the cell behind it.
    #[inline(always)]
    pub fn look(&self, piece: &Facing<S>) -> [Color<S>; 2] {
        let Facing { place, upright, backwards } = *piece;
        let mut near = place;
        near.row[0] ^= upright;
        near.col[0] ^= !upright;
        let far = Place { row: far_from(place.row, upright), col: far_from(place.col, !upright) };
        let (mut first, mut second, own_half) = (near, near, place.row[1] ^ place.col[1]);
        first.copy(&far, own_half);
        second.copy(&far, !own_half);

        let far_is_ahead = upright.select(place.row[0], place.col[0]) ^ backwards;
        // Worked out now, it is one plane to keep during the lookups, and not six.
        let second_is_ahead = black_box(own_half ^ far_is_ahead);
        let (first_tiles, second_tiles) = self.tiles.split_at(self.tiles.len() / 2);
        let (first, second) =
            (self.look_up(first_tiles, &first), self.look_up(second_tiles, &second));

        let open = second_is_ahead & (first.open ^ second.open);
        let red = second_is_ahead & (first.red ^ second.red);
        [
            Color { open: first.open ^ open, red: first.red ^ red },
            Color { open: second.open ^ open, red: second.red ^ red },
        ]
    }

    /// Takes the tiles of a half, and a cell of it. One that is in no tile is not open.
    #[inline(always)]
    fn look_up(&self, tiles: &[Tile<S>], Place { row, col }: &Place<S>) -> Color<S> {
        let mut triple = [Plane::zero(self.simd); 5];
        for (tile, &in_tile) in tiles.iter().zip(&thirds(row)) {
            for (found, planes) in triple.iter_mut().zip(tile) {
                *found ^= in_tile & chosen(planes, [col[0], row[0], row[1]]);
            }
        }
        triples::unpack(triple, thirds(col))
    }
}

/// The lanes where a row or a column is from 0 to 3, from 4 to 7, and from 8 to 11.
#[inline(always)]
fn thirds<S: Simd>(&[_, _, low, high]: &Number<S, 4>) -> [Plane<S>; 3] {
    [!low & !high, low & !high, !low & high]
}

/// The far neighbour of a row or a column, on the lanes of `flips`: 2 for 1, 1 for 2, 4 for 3, and
/// so on. That of 0 is 15, which is off the board.
#[inline(always)]
fn far_from<S: Simd>(number: Number<S, 4>, mut flips: Plane<S>) -> Number<S, 4> {
    let mut far = number;
    far[0] ^= flips;
    for bit in 1..4 {
        far[bit] ^= flips;
        flips &= !(number[bit] ^ number[bit - 1]);
    }
    far
}

#[inline(always)]
fn chosen<S: Simd>(planes: &[Plane<S>; 8], [by_1, by_2, by_4]: [Plane<S>; 3]) -> Plane<S> {
    let low = planes[0] ^ (by_1 & planes[1]) ^ (by_2 & (planes[2] ^ (by_1 & planes[3])));
    let high = planes[4] ^ (by_1 & planes[5]) ^ (by_2 & (planes[6] ^ (by_1 & planes[7])));
    low ^ (by_4 & high)
}

#[inline(always)]
fn differences<S: Simd>(mut planes: [Plane<S>; 8]) -> [Plane<S>; 8] {
    for bit in [1, 2, 4] {
        for at in 0..8 {
            if at & bit != 0 {
                planes[at] ^= planes[at - bit];
            }
        }
    }
    planes
}

#[cold]
fn padded(last_colors: &[u8]) -> [u8; ROOM] {
    let mut colors = [0; _];
    colors[..last_colors.len()].copy_from_slice(last_colors);
    colors
}
