//! A position as a row of bytes, which is how a batch keeps all but the judge's kind of start.
//!
//! A row holds the fish and then their direction codes, a byte a cell. Four bytes follow: the
//! shark's cell index from 1 or else 0, its direction code, and the score, low byte first.

use super::geometry::Geometry;
use super::{Board, Direction};
use crate::Shape;

const TAIL: usize = 4;

/// A legal position, borrowed from a row or from a [`Board`].
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Record<'a> {
    /// Row by row, with 0 where there is no fish.
    pub fish: &'a [u8],
    pub directions: &'a [u8],
    /// Its cell index and direction, once it has bitten.
    pub shark: Option<(u8, Direction)>,
    pub score: u16,
}

impl<'a> Record<'a> {
    /// The bytes of one row.
    pub fn size(shape: Shape) -> usize {
        2 * shape.area() + TAIL
    }

    /// Reads the beginning of `row`.
    #[inline]
    pub fn read(shape: Shape, row: &'a [u8]) -> Self {
        let (fish, rest) = row.split_at(shape.area());
        let (directions, rest) = rest.split_at(shape.area());
        let &[cell, code, low, high] = rest.first_chunk().expect("a row has a tail");
        let shark = cell.checked_sub(1).map(|cell| (cell, Direction::of_checked(code)));
        Self { fish, directions, shark, score: u16::from_le_bytes([low, high]) }
    }

    /// Writes the beginning of `row`.
    #[inline]
    pub fn write(self, row: &mut [u8]) {
        let area = self.fish.len();
        row[..area].copy_from_slice(self.fish);
        row[area..2 * area].copy_from_slice(self.directions);
        let [cell, code] = self.shark.map_or([0, 0], |(cell, way)| [cell + 1, way.code()]);
        let [low, high] = self.score.to_le_bytes();
        row[2 * area..][..TAIL].copy_from_slice(&[cell, code, low, high]);
    }

    /// Moves the shark of a row onto the fish with this index. Returns the fish and the directions.
    #[inline]
    pub fn bite(shape: Shape, cell: usize, row: &mut [u8]) -> &mut [u8] {
        let (grids, rest) = row.split_at_mut(2 * shape.area());
        let (fish, directions) = grids.split_at_mut(shape.area());
        let [shark, code, low, high] = rest.first_chunk_mut().expect("a row has a tail");
        (*shark, *code) = (cell as u8 + 1, std::mem::take(&mut directions[cell]));
        let score = u16::from_le_bytes([*low, *high]) + u16::from(std::mem::take(&mut fish[cell]));
        [*low, *high] = score.to_le_bytes();
        grids
    }

    /// The cells from the shark to the edge, nearest first, each with its fish or 0.
    #[inline]
    pub fn line_ahead(self, geometry: &Geometry) -> impl Iterator<Item = (u8, u8)> {
        geometry.line(self.shark).map(move |cell| (cell, self.fish[usize::from(cell)]))
    }

    #[inline]
    pub fn is_done(self, geometry: &Geometry) -> bool {
        self.shark.is_some() && self.line_ahead(geometry).all(|(_, fish)| fish == 0)
    }

    /// The score of a shark that eats every living fish, which no hunt can beat.
    #[inline]
    pub fn perfect_score(self) -> u16 {
        self.score + self.fish.iter().map(|&fish| u16::from(fish)).sum::<u16>()
    }
}

impl Board {
    pub(super) fn of_record(shape: Shape, record: Record) -> Self {
        let mut board = Self { shark: record.shark, score: record.score, ..Self::blank(shape) };
        board.fish[..shape.area()].copy_from_slice(record.fish);
        board.directions[..shape.area()].copy_from_slice(record.directions);
        board
    }

    #[inline]
    pub(super) fn record(&self) -> Record<'_> {
        let Self { shark, score, .. } = *self;
        Record { fish: self.fish(), directions: self.directions(), shark, score }
    }
}
