//! Batches joined, and some of a batch's boards replaced or taken back to their start.

use super::Batch;
use super::batch::Starts;
use super::fast::packed;
use super::record::Record;
use crate::table::Table;
use crate::{Error, Result, Runner};

impl Batch {
    /// The boards of one part after another, in their present positions.
    pub(crate) fn concat(parts: &[Self], runner: &Runner) -> Result<Self> {
        let first = parts.first().ok_or_else(|| Error::Board("no part given".into()))?;
        for (index, part) in parts.iter().enumerate() {
            first.accept(part, format_args!("part {index}"), "part 0")?;
        }
        let joined = |rows_of: &dyn Fn(&Self) -> Result<Table<u8>>| {
            let tables = runner.alone(|watch| {
                let each = |part| watch.spend(64).and_then(|()| rows_of(part));
                parts.iter().map(each).collect::<Result<Vec<_>>>()
            })?;
            Table::concat(tables.iter(), runner)
        };
        let are_records = parts.iter().any(|part| part.starts.are_records);
        let rows = joined(&|part| part.starting_rows(are_records, runner))?;
        let any_played = parts.iter().any(|part| part.played.is_some());
        let played = any_played.then(|| joined(&|part| part.played_rows(runner))).transpose()?;
        Ok(Self { starts: Starts { rows, are_records }, played, ..*first })
    }

    /// Replaces the boards at `indices` with those of `part`, or all of them with its only board.
    ///
    /// Unless it [works in place](Self::assigns_in_place), an error can leave it half done.
    pub(crate) fn assign(&mut self, indices: &[usize], part: &Self, runner: &Runner) -> Result<()> {
        self.accept(part, "the new part", "the batch")?;
        let are_records = self.starts.are_records || part.starts.are_records;
        let starts = part.starting_rows(are_records, runner)?;
        if self.played.is_some() || part.played.is_some() {
            let (new, own) = (part.played_rows(runner)?, self.played_rows(runner)?);
            self.played.insert(own).assign(indices, &new, runner)?;
        }
        self.starts = Starts { rows: self.starting_rows(are_records, runner)?, are_records };
        self.starts.rows.assign(indices, &starts, runner)
    }

    /// Whether `assign` writes only the new boards, with no copy of the others.
    pub(crate) fn assigns_in_place(&self, part: &Self) -> bool {
        let played_fits = self.played.as_ref().map_or(part.played.is_none(), |it| !it.is_shared());
        let starts_fit = self.starts.are_records || !part.starts.are_records;
        played_fits && starts_fit && !self.starts.rows.is_shared()
    }

    /// Takes the boards at `indices`, or else all, back to their start.
    pub(crate) fn reset(&mut self, indices: Option<&[usize]>, runner: &Runner) -> Result<()> {
        let Some(indices) = indices.filter(|_| self.played.is_some()) else {
            self.played = None;
            return Ok(());
        };
        let write = |at: usize, row: &mut [u8]| self.board(indices[at]).record().write(row);
        let starts = Table::filled(indices.len(), self.played_size(), runner, write)?;
        self.played.iter_mut().try_for_each(|played| played.assign(indices, &starts, runner))
    }

    /// Whether `reset` writes only its own boards, with no copy of the others.
    pub(crate) fn resets_in_place(&self) -> bool {
        self.played.as_ref().is_none_or(|played| !played.is_shared())
    }

    /// The same batch, with its starts packed if none has a shark. Those are solved sooner.
    pub(crate) fn packed_if_possible(self, runner: &Runner) -> Result<Self> {
        let start = |index| Record::read(self.shape, self.starts.rows.row(index));
        if !self.starts.are_records || (0..self.len()).any(|index| start(index).shark.is_some()) {
            return Ok(self);
        }
        let rows = Table::filled(self.len(), packed::size(self.shape), runner, |index, row| {
            packed::pack(start(index).fish, start(index).directions, row);
        })?;
        Ok(Self { starts: Starts { rows, are_records: false }, ..self })
    }

    /// The starts, as records if that is asked for.
    fn starting_rows(&self, as_records: bool, runner: &Runner) -> Result<Table<u8>> {
        if as_records && !self.starts.are_records {
            self.starts_in_rows_of(Record::size(self.shape), runner)
        } else {
            Ok(self.starts.rows.clone())
        }
    }

    /// The rows of `played`, also if no board has moved.
    fn played_rows(&self, runner: &Runner) -> Result<Table<u8>> {
        self.played.clone().map_or_else(|| self.starts_in_rows_of(self.played_size(), runner), Ok)
    }

    fn starts_in_rows_of(&self, width: usize, runner: &Runner) -> Result<Table<u8>> {
        Table::filled(self.len(), width, runner, |index, row| self.board(index).record().write(row))
    }

    /// Fails unless the boards of `part` can be in one batch with these.
    fn accept(&self, part: &Self, name: impl std::fmt::Display, own_name: &str) -> Result<()> {
        if (self.shape, self.rules) == (part.shape, part.rules) {
            return Ok(());
        }
        let [theirs, ours] =
            [part, self].map(|it| format!("{}, start {}", it.shape, it.rules.start));
        Err(Error::unlike_parts(name, &theirs, own_name, &ours))
    }
}
