//! One step on every board of a batch, by the plain rules.

use super::geometry::Geometry;
use super::record::Record;
use super::{Batch, Position};
use crate::codec::ensure_valid;
use crate::parallel::{Watch, boards_per_job};
use crate::table::Table;
use crate::{Cell, Error, Result, Runner, memory};

impl Batch {
    /// The batch after one more step on every unfinished board: each shark moves its number of
    /// `distances` cells ahead. A first step bites the start, whatever its distance.
    pub fn stepped(&self, distances: Option<&[i64]>, runner: &Runner) -> Result<Self> {
        if let Some(given) = distances.map(<[i64]>::len).filter(|&given| given != self.len()) {
            return Err(Error::Move(format!("{given} distances for {} boards", self.len())));
        }
        let geometry = Geometry::of(self.shape);
        self.with_played(runner, |index, row| {
            self.with_present(index, |before| {
                match &self.played {
                    Some(played) => row.copy_from_slice(played.row(index)),
                    None => before.write(row),
                }
                let cell = match before.shark {
                    None => self.rules.start,
                    Some(_) if before.is_done(geometry) => return Ok(()),
                    Some(_) => prey_at(before, geometry, distances.map(|all| all[index]), index)?,
                };
                play(&mut Position::new(self.shape, before), cell, row);
                Ok(())
            })
        })
    }

    /// A batch at its starts after each board's path, which stands as in a row of `played`.
    pub(super) fn along(&self, paths: &[u8], runner: &Runner) -> Result<Self> {
        let (shape, area) = (self.shape, self.shape.area());
        self.with_played(runner, |index, row| {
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
        })
    }

    fn with_played(
        &self,
        runner: &Runner,
        fill: impl Fn(usize, &mut [u8]) -> Result<()> + Sync,
    ) -> Result<Self> {
        let width = self.played_size();
        let fill = |index, row: &mut [u8], _: &mut Watch| fill(index, row);
        let rows = memory::try_filled(self.len(), width, boards_per_job(width), runner, fill)?;
        Ok(Self { played: Some(Table::new(width, rows)), ..self.clone() })
    }
}

/// Makes a legal move, and brings the row up to date.
#[inline]
fn play(position: &mut Position, cell: Cell, row: &mut [u8]) {
    position.bite(cell);
    position.swim(drop);
    position.write(row);
    let mut path = row[Record::size(position.shape())..].iter_mut();
    let end = path.find(|entry| **entry == 0).expect("each cell's fish is eaten at most once");
    *end = position.shape().index(cell) as u8 + 1;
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
