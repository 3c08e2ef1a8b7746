//! The best hunts of a batch, as arrays.

use std::ops::Range;

use super::Hunt;
use crate::{Cell, Result, Runner, filling, memory};

/// Each field lists one board after another.
#[cfg_attr(test, derive(PartialEq))]
pub(crate) struct Hunts {
    pub answer: Vec<i64>,
    pub bites: Vec<i64>,
    /// The most bites of any hunt. The paths and the fish eaten are filled up to this length.
    pub longest: usize,
    /// The row and column of each bite, and -1 after the last.
    pub path: Vec<i8>,
    /// The fish of each bite, and 0 after the last.
    pub eaten: Vec<u8>,
}

/// The part of [`Hunts`] for a run of boards.
pub(super) struct HuntRows<'a> {
    first: usize,
    width: usize,
    answer: &'a mut [i64],
    bites: &'a mut [i64],
    path: &'a mut [[i8; 2]],
    eaten: &'a mut [u8],
}

impl Hunts {
    pub(super) fn with_room(boards: usize, longest: usize) -> Result<Self> {
        let (answer, bites) = (memory::zeroed(boards, 1)?, memory::zeroed(boards, 1)?);
        let (path, eaten) =
            (memory::zeroed(boards, 2 * longest)?, memory::zeroed(boards, longest)?);
        Ok(Self { answer, bites, longest, path, eaten })
    }

    pub(super) fn in_runs(
        &mut self,
        size: usize,
    ) -> impl ExactSizeIterator<Item = HuntRows<'_>> + Send {
        let (width, path) = (self.longest, self.path.as_chunks_mut().0);
        let numbers = self.answer.chunks_mut(size).zip(self.bites.chunks_mut(size));
        let lists = path.chunks_mut(size * width).zip(self.eaten.chunks_mut(size * width));
        numbers.zip(lists).enumerate().map(move |(run, ((answer, bites), (path, eaten)))| {
            HuntRows { first: run * size, width, answer, bites, path, eaten }
        })
    }

    /// Without the room that no hunt needs.
    pub(super) fn narrowed(mut self, runner: &Runner) -> Result<Self> {
        let (boards, width) = (self.bites.len(), self.longest);
        self.longest = self.bites.iter().max().map_or(0, |&most| most as usize);
        if self.longest < width {
            self.path = filling::filled(boards, 2 * self.longest, runner, |board, out| {
                out.copy_from_slice(&self.path[2 * width * board..][..out.len()]);
            })?;
            self.eaten = filling::filled(boards, self.longest, runner, |board, out| {
                out.copy_from_slice(&self.eaten[width * board..][..out.len()]);
            })?;
        }
        Ok(self)
    }

    /// The hunt of a batch's only board.
    pub(super) fn only(&self) -> Hunt {
        let cells = self
            .path
            .as_chunks()
            .0
            .iter()
            .map(|&[row, col]| Cell { row: row as u16, col: col as u16 });
        let bites = cells.zip(self.eaten.iter().copied()).collect();
        Hunt { score: self.answer[0] as u16, bites, is_best: true }
    }
}

impl HuntRows<'_> {
    pub fn boards(&self) -> Range<usize> {
        self.first..self.first + self.answer.len()
    }

    /// `offset` counts from the first of these boards.
    #[inline]
    pub fn write(&mut self, offset: usize, score: u16, bites: impl Iterator<Item = (Cell, u8)>) {
        let path = &mut self.path[offset * self.width..][..self.width];
        let (eaten, mut count) = (&mut self.eaten[offset * self.width..], 0);
        path.as_flattened_mut().fill(-1);
        for (cell, fish) in bites {
            (path[count], eaten[count]) = ([cell.row as i8, cell.col as i8], fish);
            count += 1;
        }
        (self.answer[offset], self.bites[offset]) = (score.into(), count as i64);
    }
}
