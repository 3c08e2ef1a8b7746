//! Many boards of one size, in flat arrays: how they are made and read.

use std::ops::Range;

use super::fast::packed;
use super::record::Record;
use super::{Board, Game, Position, Recipe, Rules};
use crate::parallel::boards_per_job;
use crate::table::Table;
use crate::{Cell, Result, Runner, Shape, memory};

/// Many games with one shape and set of rules. Cloning shares the boards.
#[derive(Clone, Debug)]
pub struct Batch {
    pub(super) shape: Shape,
    pub(super) rules: Rules,
    pub(super) starts: Starts,
    /// `None` if every board is at its start. A row is a [`Record`], and then the path so far: a
    /// byte a cell, holding cell indices from 1, and 0 after its end.
    pub(super) played: Option<Table<u8>>,
}

#[derive(Clone, Debug)]
pub(super) struct Starts {
    pub rows: Table<u8>,
    /// If not, they are [`packed`], and every board starts before its first bite.
    pub are_records: bool,
}

impl Batch {
    /// The same boards under other rules. None of them may have moved.
    pub(crate) fn with_rules(self, rules: Rules) -> Result<Self> {
        Ok(Self { rules: rules.on(self.shape)?, ..self })
    }

    /// The batch of one game, in its present position.
    pub(crate) fn of_game(game: &Game) -> Result<Self> {
        let mut batch = Self::from_boards([Ok(game.board())], game.rules())?;
        if !game.path().is_empty() {
            let mut row = vec![0; batch.played_size()];
            game.position().write(&mut row);
            let path = row[Record::size(batch.shape)..].iter_mut().zip(game.path());
            path.for_each(|(entry, &cell)| *entry = batch.shape.index(cell) as u8 + 1);
            batch.played = Some(Table::new(row.len(), row));
        }
        Ok(batch)
    }

    /// The boards of `seed` with these indices.
    pub fn random(
        recipe: &Recipe,
        rules: Rules,
        seed: u64,
        indices: Range<u64>,
        runner: &Runner,
    ) -> Result<Self> {
        let index_of = |board| indices.start + board as u64;
        Self::random_at(recipe, rules, seed, indices.size_hint().0, index_of, runner)
    }

    /// `count` boards of `seed`, with any indices.
    pub(crate) fn random_at(
        recipe: &Recipe,
        rules: Rules,
        seed: u64,
        count: usize,
        index_of: impl Fn(usize) -> u64 + Sync,
        runner: &Runner,
    ) -> Result<Self> {
        let (rules, each) = (rules.on(recipe.shape)?, packed::size(recipe.shape));
        let (mut rows, size) = (memory::zeroed(count, each)?, boards_per_job(each));
        runner.each(rows.chunks_mut(size * each).enumerate(), |(job, out), _| {
            recipe.generate(seed, |offset| index_of(job * size + offset), out);
            Ok(())
        })?;
        let starts = Starts { rows: Table::new(each, rows), are_records: false };
        Ok(Self { shape: recipe.shape, rules, starts, played: None })
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        self.starts.rows.len()
    }

    /// Whether there are no boards.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The size of every board.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// About how much memory a board takes.
    pub(crate) fn bytes_each(&self) -> usize {
        self.shape.area()
    }

    /// The options of the rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Starting board `index`.
    ///
    /// # Panics
    /// If the index is out of range.
    #[inline]
    pub fn board(&self, index: usize) -> Board {
        let row = self.starts.rows.row(index);
        if self.starts.are_records {
            Board::of_record(self.shape, Record::read(self.shape, row))
        } else {
            packed::unpack(self.shape, row)
        }
    }

    /// The present position on board `index`.
    ///
    /// # Panics
    /// If the index is out of range.
    #[inline]
    pub fn position(&self, index: usize) -> Position {
        self.with_present(index, |record| Position::new(self.shape, record))
    }

    /// The game on board `index`, in its present position.
    pub fn game(&self, index: usize) -> Option<Game> {
        let mut game =
            Game::new((index < self.len()).then(|| self.board(index))?, self.rules).ok()?;
        for cell in self.path(index) {
            game.step(cell).expect("the batch made this move");
        }
        Some(game)
    }

    /// The games at these indices, in their present positions.
    ///
    /// # Panics
    /// If an index is out of range.
    pub fn select(&self, indices: &[usize], runner: &Runner) -> Result<Self> {
        let starts = Starts { rows: self.starts.rows.select(indices, runner)?, ..self.starts };
        let played = self.played.as_ref().map(|played| played.select(indices, runner));
        Ok(Self { starts, played: played.transpose()?, ..*self })
    }

    /// The rows whose records are the present positions, unless those are packed.
    #[inline]
    pub(super) fn present_records(&self) -> Option<&Table<u8>> {
        self.played.as_ref().or(self.starts.are_records.then_some(&self.starts.rows))
    }

    #[inline]
    pub(super) fn with_present<T>(&self, index: usize, read: impl FnOnce(Record) -> T) -> T {
        match self.present_records() {
            Some(rows) => read(Record::read(self.shape, rows.row(index))),
            None => read(self.board(index).record()),
        }
    }

    /// The bytes of one row of `played`.
    pub(super) fn played_size(&self) -> usize {
        Record::size(self.shape) + self.shape.area()
    }

    pub(super) fn path(&self, index: usize) -> impl Iterator<Item = Cell> {
        let entries =
            self.played.iter().flat_map(move |it| &it.row(index)[Record::size(self.shape)..]);
        entries.map_while(|entry| Some(self.shape.cell_at(entry.checked_sub(1)?.into())))
    }
}
