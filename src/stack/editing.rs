//! Batches joined, and some of a batch's boards replaced or taken back to their start.

use super::Batch;
use super::batch::Positions;
use crate::table::Table;
use crate::{Error, Result, Runner};

impl Positions {
    fn concat<'a>(parts: impl Iterator<Item = &'a Self> + Clone, runner: &Runner) -> Result<Self> {
        let pieces = Table::concat(parts.clone().map(|part| &part.pieces), runner)?;
        Ok(Self { pieces, clocks: Table::concat(parts.map(|part| &part.clocks), runner)? })
    }

    fn assign(&mut self, indices: &[usize], part: &Self, runner: &Runner) -> Result<()> {
        self.pieces.assign(indices, &part.pieces, runner)?;
        self.clocks.assign(indices, &part.clocks, runner)
    }

    fn is_shared(&self) -> bool {
        self.pieces.is_shared() || self.clocks.is_shared()
    }
}

impl Batch {
    /// The boards of one part after another, in their present positions.
    pub(crate) fn concat(parts: &[Self], runner: &Runner) -> Result<Self> {
        let first = parts.first().ok_or_else(|| Error::Board("no part given".into()))?;
        for (index, part) in parts.iter().enumerate() {
            first.accept(part, format_args!("part {index}"), "part 0")?;
        }
        let any_played = parts.iter().any(|part| part.played.is_some());
        let present = || Positions::concat(parts.iter().map(Self::present), runner);
        Ok(Self {
            colors: Table::concat(parts.iter().map(|part| &part.colors), runner)?,
            starts: Positions::concat(parts.iter().map(|part| &part.starts), runner)?,
            played: any_played.then(present).transpose()?,
            ..*first
        })
    }

    /// Replaces the boards at `indices` with those of `part`, or all of them with its only board.
    ///
    /// Unless it [works in place](Self::assigns_in_place), an error can leave it half done.
    pub(crate) fn assign(&mut self, indices: &[usize], part: &Self, runner: &Runner) -> Result<()> {
        self.accept(part, "the new part", "the batch")?;
        if self.played.is_some() || part.played.is_some() {
            let played = self.played.get_or_insert_with(|| self.starts.clone());
            played.assign(indices, part.present(), runner)?;
        }
        self.starts.assign(indices, &part.starts, runner)?;
        self.colors.assign(indices, &part.colors, runner)
    }

    /// Whether `assign` writes only the new boards, with no copy of the others.
    pub(crate) fn assigns_in_place(&self, part: &Self) -> bool {
        let played_fits = self.played.as_ref().map_or(part.played.is_none(), |it| !it.is_shared());
        played_fits && !self.colors.is_shared() && !self.starts.is_shared()
    }

    /// Takes the boards at `indices`, or else all, back to their start.
    pub(crate) fn reset(&mut self, indices: Option<&[usize]>, runner: &Runner) -> Result<()> {
        let (Some(played), Some(indices)) = (&mut self.played, indices) else {
            self.played = None;
            return Ok(());
        };
        played.assign(indices, &self.starts.select(indices, runner)?, runner)
    }

    /// Whether `reset` writes only its own boards, with no copy of the others.
    pub(crate) fn resets_in_place(&self) -> bool {
        self.played.as_ref().is_none_or(|played| !played.is_shared())
    }

    /// Fails unless the boards of `part` can be in one batch with these.
    fn accept(&self, part: &Self, name: impl std::fmt::Display, own_name: &str) -> Result<()> {
        let kind = |batch: &Self| (batch.shape, batch.pieces_each(), batch.rules);
        if kind(self) == kind(part) {
            return Ok(());
        }
        let [theirs, ours] = [part, self].map(kind).map(|(shape, pieces, rules)| {
            format!("{shape} with {pieces} pieces, {}", rules.described())
        });
        Err(Error::unlike_parts(name, &theirs, own_name, &ours))
    }
}
