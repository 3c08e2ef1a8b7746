//! One step on every board of a batch, by the plain rules.

use std::sync::{Arc, Mutex};

use super::{Batch, Direction, Position};
use crate::parallel::boards_per_job;
use crate::{Cell, Error, Result, Runner, Shape, memory};

/// The positions of a batch that has moved.
///
/// A board's record holds, a byte a cell, its fish, their directions and the path so far, as cell
/// indices from 1 with 0 after its end. Then come the shark's cell index and direction.
#[derive(Debug)]
pub(super) struct Played(Vec<u8>);

fn record_size(shape: Shape) -> usize {
    3 * shape.area() + 2
}

impl Played {
    /// Plays each board's path, which stands as in a record, and fails on an illegal move.
    pub fn along(batch: &Batch, paths: &[u8], runner: &Runner) -> Result<Self> {
        let (shape, area) = (batch.shape, batch.shape.area());
        Self::made_by(batch, runner, |index, record| {
            let (path, mut position) = (&paths[index * area..][..area], batch.position(index));
            let bites = path.iter().take_while(|&&entry| entry != 0).count();
            crate::codec::ensure_valid(bites > 0 && path[bites..].iter().all(|&entry| entry == 0))?;
            for &entry in &path[..bites] {
                let is_entry = |&cell: &Cell| shape.index(cell) + 1 == usize::from(entry);
                let cell = position.legal_moves(batch.rules.start).find(is_entry);
                play(&mut position, cell.ok_or(Error::Damaged)?, record);
            }
            Ok(())
        })
    }

    /// Fills a record for each board. Of several errors, that of the first board is returned.
    fn made_by(
        batch: &Batch,
        runner: &Runner,
        fill: impl Fn(usize, &mut [u8]) -> Result<()> + Sync,
    ) -> Result<Self> {
        let each = record_size(batch.shape);
        let mut records = memory::zeroed(batch.len(), each)?;
        let (size, errors) = (boards_per_job(each), Mutex::new(Vec::new()));
        runner.each(records.chunks_mut(size * each).enumerate(), |(job, records), _| {
            let mut boards = (job * size..).zip(records.chunks_exact_mut(each));
            if let Err(error) = boards.try_for_each(|(index, record)| fill(index, record)) {
                errors.lock().expect("pushing does not panic").push((job, error));
            }
            Ok(())
        })?;
        let errors = errors.into_inner().expect("pushing does not panic");
        errors
            .into_iter()
            .min_by_key(|error| error.0)
            .map_or(Ok(Self(records)), |error| Err(error.1))
    }

    #[inline]
    fn record(&self, shape: Shape, index: usize) -> &[u8] {
        &self.0[index * record_size(shape)..][..record_size(shape)]
    }

    #[inline]
    pub fn position(&self, shape: Shape, index: usize) -> Position {
        let (record, area) = (self.record(shape, index), shape.area());
        let shark = (record[3 * area], Direction::ALL[usize::from(record[3 * area + 1])]);
        Position::new(shape, &record[..area], &record[area..2 * area], Some(shark))
    }

    pub fn stored_path(&self, shape: Shape, index: usize) -> &[u8] {
        &self.record(shape, index)[2 * shape.area()..3 * shape.area()]
    }

    pub fn path(&self, shape: Shape, index: usize) -> impl Iterator<Item = Cell> {
        let entries = self.stored_path(shape, index).iter();
        entries.map_while(move |entry| Some(shape.cell_at(entry.checked_sub(1)?.into())))
    }

    pub fn select(&self, shape: Shape, indices: &[usize], runner: &Runner) -> Result<Self> {
        memory::gathered(&self.0, record_size(shape), indices, runner).map(Self)
    }
}

/// Makes a legal move, and brings the record up to date.
#[inline]
fn play(position: &mut Position, cell: Cell, record: &mut [u8]) {
    position.bite(cell);
    position.swim(drop);
    let (shape, area) = (position.shape(), position.shape().area());
    let shark = position.shark().expect("it has just bitten");
    let bites = record[2 * area..3 * area].iter().take_while(|&&entry| entry != 0).count();
    record[..area].copy_from_slice(position.fish());
    record[area..].iter_mut().zip(position.directions()).for_each(|(byte, code)| *byte = code);
    record[2 * area + bites] = shape.index(cell) as u8 + 1;
    record[3 * area..].copy_from_slice(&[shape.index(cell) as u8, shark.direction as u8]);
}

impl Batch {
    /// The batch after one more step on every unfinished board: each shark moves its number of
    /// `distances` cells ahead. The first step, onto the start, takes none.
    pub fn stepped(&self, distances: Option<&[i64]>, runner: &Runner) -> Result<Self> {
        let refuse = |problem: &str| Err(Error::Move(problem.into()));
        let played = match (&self.played, distances) {
            (None, Some(_)) => {
                return refuse("the first step bites the start, and takes no distance");
            }
            (Some(_), None) => return refuse("after the first step, each step needs a distance"),
            (_, Some(distances)) if distances.len() != self.len() => {
                return refuse(&format!("{} distances for {} boards", distances.len(), self.len()));
            }
            (None, None) => Played::made_by(self, runner, |index, record| {
                play(&mut self.position(index), self.rules.start, record);
                Ok(())
            }),
            (Some(before), Some(distances)) => Played::made_by(self, runner, |index, record| {
                record.copy_from_slice(before.record(self.shape, index));
                let mut position = before.position(self.shape, index);
                if !position.is_done() {
                    let cell = prey_at(&position, distances[index], index)?;
                    play(&mut position, cell, record);
                }
                Ok(())
            }),
        };
        let mut stepped = self.clone();
        stepped.played = Some(Arc::new(played?));
        Ok(stepped)
    }
}

#[inline]
fn prey_at(position: &Position, distance: i64, board: usize) -> Result<Cell> {
    let prey = || (1..).zip(position.line_ahead()).filter(|&(_, (_, fish))| fish != 0);
    prey().find(|&(away, _)| away == distance).map(|(_, (cell, _))| cell).ok_or_else(|| {
        let legal: Vec<String> = prey().map(|(away, _): (i64, _)| away.to_string()).collect();
        Error::Move(format!(
            "board {board}: the shark has no fish at distance {distance}, only at {}",
            legal.join(", ")
        ))
    })
}
