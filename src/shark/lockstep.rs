//! One step on every board of a batch.

use super::fast::{lanes::Swims, packed};
use super::geometry::Geometry;
use super::record::Record;
use super::{Batch, Position};
use crate::codec::ensure_valid;
use crate::parallel::boards_per_job;
use crate::table::Table;
use crate::{Cell, Error, Result, Runner, Shape, filling, memory};

/// Fewer boards are stepped sooner one at a time, by the plain rules.
const MIN_BOARDS_ON_LANES: usize = 16;

impl Batch {
    /// The batch after one more step on every unfinished board: each shark moves its number of
    /// `distances` cells ahead. A first step bites the start, whatever its distance.
    pub fn stepped(&self, distances: Option<&[i64]>, runner: &Runner) -> Result<Self> {
        if let Some(given) = distances.map(<[i64]>::len).filter(|&given| given != self.len()) {
            return Err(Error::Move(format!("{given} distances for {} boards", self.len())));
        }
        let (geometry, width) = (Geometry::of(self.shape), self.played_size());
        let level = self.lanes_level(runner).filter(|_| self.len() >= MIN_BOARDS_ON_LANES);
        let (mut rows, size) = (memory::zeroed(self.len(), width)?, boards_per_job(width));
        runner.in_order(rows.chunks_mut(size * width), |job, rows, _| {
            let mut on_lanes = level.map(|level| Swims::new(level, self.shape));
            for (index, row) in (job * size..).zip(rows.chunks_exact_mut(width)) {
                self.write_present(index, row);
                let before = Record::read(self.shape, row);
                let cell = match before.shark {
                    None => self.rules.start,
                    Some(_) if before.is_done(geometry) => continue,
                    Some(_) => prey_at(before, geometry, distances.map(|all| all[index]), index)?,
                };
                match &mut on_lanes {
                    Some(swims) => {
                        let cell = self.shape.index(cell);
                        extend_path(self.shape, cell, row);
                        swims.add(Record::bite(self.shape, cell, row), cell);
                    }
                    None => play(&mut Position::new(self.shape, before), cell, row),
                }
            }
            on_lanes.iter_mut().for_each(Swims::finish);
            Ok(())
        })?;
        Ok(Self { played: Some(Table::new(width, rows)), ..self.clone() })
    }

    /// Writes a board's row of `played`, over zeros.
    #[inline]
    fn write_present(&self, index: usize, row: &mut [u8]) {
        match self.present_records() {
            Some(rows) => row[..rows.width()].copy_from_slice(rows.row(index)),
            None => {
                let (fish, rest) = row.split_at_mut(self.shape.area());
                packed::unpack_into(self.starts.rows.row(index), fish, rest);
            }
        }
    }

    /// A batch at its starts after each board's path, which stands as in a row of `played`.
    pub(super) fn along(&self, paths: &[u8], runner: &Runner) -> Result<Self> {
        let (shape, area, width) = (self.shape, self.shape.area(), self.played_size());
        let rows = filling::try_filled(
            self.len(),
            width,
            boards_per_job(width),
            runner,
            |index, row, _| {
                let (path, mut position) = (&paths[index * area..][..area], self.position(index));
                let bites = path.iter().take_while(|&&entry| entry != 0).count();
                ensure_valid(path[bites..].iter().all(|&entry| entry == 0))?;
                position.write(row);
                for &entry in &path[..bites] {
                    let is_entry = |&cell: &Cell| shape.index(cell) + 1 == usize::from(entry);
                    let cell = position.legal_moves(self.rules.start).find(is_entry);
                    play(&mut position, cell.ok_or(Error::Damaged)?, row);
                }
                Ok(())
            },
        )?;
        Ok(Self { played: Some(Table::new(width, rows)), ..self.clone() })
    }
}

/// Makes a legal move, and brings the row up to date.
#[inline]
fn play(position: &mut Position, cell: Cell, row: &mut [u8]) {
    position.bite(cell);
    position.swim(drop);
    position.write(row);
    extend_path(position.shape(), position.shape().index(cell), row);
}

#[inline]
fn extend_path(shape: Shape, cell: usize, row: &mut [u8]) {
    let end = row[Record::size(shape)..].iter_mut().find(|entry| **entry == 0);
    *end.expect("each cell's fish is eaten at most once") = cell as u8 + 1;
}

#[inline]
fn prey_at(
    record: Record,
    geometry: &Geometry,
    distance: Option<i64>,
    board: usize,
) -> Result<Cell> {
    let prey = || (1..).zip(record.line_ahead(geometry)).filter(|&(_, (_, fish))| fish != 0);
    let found = prey().find(|&(away, _)| Some(away) == distance);
    found.map(|(_, (cell, _))| geometry.cell(cell)).ok_or_else(|| {
        let legal: Vec<String> = prey().map(|(away, _)| away.to_string()).collect();
        let problem = match distance {
            Some(distance) => format!("the shark has no fish at distance {distance}, only at"),
            None => "after the first bite, each step needs a distance; here one of".into(),
        };
        Error::Move(format!("board {board}: {problem} {}", legal.join(", ")))
    })
}
