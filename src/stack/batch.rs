//! Many boards of one size, in flat arrays: how they are made and read.

use std::borrow::Borrow;
use std::ops::Range;

use super::clock::Clock;
use super::random::Generator;
use super::rules::Field;
use super::{Board, Color, Game, Piece, Position, Recipe, Rules};
use crate::parallel::boards_per_job;
use crate::table::Table;
use crate::{Error, Result, Runner, Shape, memory};

/// Many games with one shape, number of pieces and set of rules. Cloning shares the boards.
#[derive(Clone, Debug)]
pub struct Batch {
    pub(super) shape: Shape,
    pub(super) rules: Rules,
    pub(super) colors: Table<Color>,
    pub(super) starts: Positions,
    /// `None` if every board is at its start.
    pub(super) played: Option<Positions>,
}

/// A position for each board.
#[derive(Clone, Debug)]
pub(super) struct Positions {
    pub pieces: Table<Piece>,
    pub clocks: Table<Clock>,
}

impl Positions {
    pub fn new(pieces_each: usize, pieces: Vec<Piece>, clocks: Vec<Clock>) -> Self {
        Self { pieces: Table::new(pieces_each, pieces), clocks: Table::new(1, clocks) }
    }

    #[inline]
    pub fn clock(&self, index: usize) -> Clock {
        self.clocks.items()[index]
    }

    #[inline]
    pub fn borrowed(&self, index: usize) -> (&[Piece], Clock) {
        (self.pieces.row(index), self.clock(index))
    }

    pub fn get(&self, index: usize) -> Position {
        Position { pieces: self.pieces.row(index).to_vec(), clock: self.clock(index) }
    }

    pub fn select(&self, indices: &[usize], runner: &Runner) -> Result<Self> {
        let pieces = self.pieces.select(indices, runner)?;
        Ok(Self { pieces, clocks: self.clocks.select(indices, runner)? })
    }
}

impl Batch {
    /// Collects at least one board, as from [`read`](super::read). All must be of one size.
    pub fn from_boards(
        boards: impl IntoIterator<Item = Result<impl Borrow<Board>>>,
        rules: Rules,
    ) -> Result<Self> {
        let (mut size, mut colors, mut pieces, mut clocks) = (None, vec![], vec![], vec![]);
        for (index, board) in boards.into_iter().enumerate() {
            let board = board?;
            let board: &Board = board.borrow();
            let own = (board.shape, board.pieces.len());
            let first = *size.get_or_insert(own);
            if own != first {
                return Err(Error::Board(format!(
                    "board {index} is {} with {} pieces, but board 0 is {} with {}; \
                     a batch holds boards of one size",
                    own.0, own.1, first.0, first.1
                )));
            }
            memory::extend(&mut colors, &board.colors)?;
            memory::extend(&mut pieces, &board.pieces)?;
            memory::extend(&mut clocks, &[board.clock])?;
        }
        let (shape, each) = size.ok_or_else(|| Error::Board("no board given".into()))?;
        let (colors, starts) =
            (Table::new(shape.area(), colors), Positions::new(each, pieces, clocks));
        Ok(Self { shape, rules, colors, starts, played: None })
    }

    /// The batch of one game, in its present position.
    pub(crate) fn of_game(game: &Game) -> Result<Self> {
        let mut batch = Self::from_boards([Ok(game.board())], game.rules())?;
        let Position { pieces, clock } = game.position().clone();
        batch.played = game.has_moved().then(|| Positions::new(pieces.len(), pieces, vec![clock]));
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
        let (shape, each, area) = (recipe.shape, recipe.pieces, recipe.shape.area());
        let (mut colors, mut pieces) = (memory::zeroed(count, area)?, memory::zeroed(count, each)?);
        let size = boards_per_job(area);
        let jobs = colors.chunks_mut(size * area).zip(pieces.chunks_mut(size * each));
        runner.each(jobs.enumerate(), |(job, (colors, pieces)), _| {
            let mut generator = Generator::new(*recipe);
            let boards = colors.chunks_exact_mut(area).zip(pieces.chunks_exact_mut(each));
            for ((colors, pieces), board) in boards.zip(job * size..) {
                generator.generate(seed, index_of(board), colors, pieces);
            }
            Ok(())
        })?;
        let starts = Positions::new(each, pieces, memory::zeroed(count, 1)?);
        Ok(Self { shape, rules, colors: Table::new(area, colors), starts, played: None })
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        self.starts.clocks.items().len()
    }

    /// Whether there are no boards.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The size of every board.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of pieces on every board.
    pub fn pieces_each(&self) -> usize {
        self.starts.pieces.width()
    }

    /// The most pieces that a stack can have while the game goes on.
    pub(super) fn tallest_unfinished(&self) -> usize {
        (self.rules.goal() - 1).min(self.pieces_each() as u64) as usize
    }

    /// About how much memory a board takes.
    pub(crate) fn bytes_each(&self) -> usize {
        self.shape.area() + self.pieces_each() * size_of::<Piece>()
    }

    /// The options of the rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The same boards under other rules. None of them may have moved, or have a stack.
    pub(crate) fn with_rules(self, rules: Rules) -> Result<Self> {
        Ok(Self { rules, ..self })
    }

    /// The colours of one board after another.
    pub fn colors(&self) -> &[Color] {
        self.colors.items()
    }

    /// The starting pieces of one board after another.
    pub(crate) fn starting_pieces(&self) -> &[Piece] {
        self.starts.pieces.items()
    }

    /// The present pieces of one board after another.
    pub fn pieces(&self) -> &[Piece] {
        self.present().pieces.items()
    }

    /// The turns begun on board `index`, and whether it has finished.
    ///
    /// # Panics
    /// If the index is out of range, and the batch has moved.
    #[inline]
    pub fn turn(&self, index: usize) -> (u64, bool) {
        let clock = match &self.played {
            Some(played) => played.clock(index),
            None => self.starts.clocks.items().get(index).copied().unwrap_or_default(),
        };
        (clock.turn, clock.done)
    }

    /// The number of the piece to move on board `index`, unless it has finished.
    pub(crate) fn next_piece(&self, index: usize) -> Option<u16> {
        self.present().clock(index).next_piece()
    }

    /// The game on board `index`, in its present position.
    pub fn game(&self, index: usize) -> Option<Game> {
        (index < self.len()).then(|| {
            let (shape, colors) = (self.shape, self.colors.row(index).to_vec());
            let Position { pieces, clock } = self.starts.get(index);
            let mut game = Game::new(Board { shape, colors, pieces, clock }, self.rules);
            if let Some(played) = &self.played {
                game.play.set_up(played.pieces.row(index), played.clock(index));
            }
            game
        })
    }

    /// The games at these indices, in their present positions.
    ///
    /// # Panics
    /// If an index is out of range.
    pub fn select(&self, indices: &[usize], runner: &Runner) -> Result<Self> {
        Ok(Self {
            colors: self.colors.select(indices, runner)?,
            starts: self.starts.select(indices, runner)?,
            played: self.played.as_ref().map(|it| it.select(indices, runner)).transpose()?,
            ..*self
        })
    }

    #[inline]
    pub(super) fn present(&self) -> &Positions {
        self.played.as_ref().unwrap_or(&self.starts)
    }

    #[inline]
    pub(super) fn field(&self, index: usize) -> Field<'_> {
        Field { shape: self.shape, colors: self.colors.row(index), rules: self.rules }
    }
}
