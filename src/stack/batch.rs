//! Many boards of one size, in flat arrays.

use std::borrow::Borrow;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use super::board::{Checker, checked_shape};
use super::fast::{lanes, solve};
use super::random::Generator;
use super::rules::{Clock, Field, Play};
use super::{Board, Color, Game, Piece, Position, Recipe, Rules, text};
use crate::parallel::{Queue, boards_per_job, runs};
use crate::{Error, Result, Runner, Shape, memory};

/// Many games with one shape, number of pieces and set of rules. Cloning shares the boards.
#[derive(Clone, Debug)]
pub struct Batch {
    pub(super) shape: Shape,
    pub(super) pieces_each: usize,
    pub(super) rules: Rules,
    pub(super) boards: Arc<Starts>,
    /// `None` until the first step.
    pub(super) played: Option<Arc<Played>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Starts {
    colors: Vec<Color>,
    pieces: Vec<Piece>,
}

#[derive(Debug)]
pub(super) struct Played {
    pub pieces: Vec<Piece>,
    pub clocks: Vec<Clock>,
}

impl Batch {
    /// Checks and copies boards given as in [`Board::new`], one after another.
    pub fn new<T: Copy + Into<i64>>(
        size: (i64, i64),
        pieces_each: usize,
        colors: &[T],
        pieces: &[[T; 3]],
        rules: Rules,
    ) -> Result<Self> {
        let count = pieces.len().checked_div(pieces_each).unwrap_or(0);
        let mut batch = Self::with_capacity(size, pieces_each, rules, count)?;
        batch.extend(colors, pieces)?;
        Ok(batch)
    }

    pub(crate) fn with_capacity(
        (rows, cols): (i64, i64),
        pieces_each: usize,
        rules: Rules,
        count: usize,
    ) -> Result<Self> {
        let shape = checked_shape(rows, cols, pieces_each as i64)?;
        let boards = Starts {
            colors: memory::reserved(count, shape.area())?,
            pieces: memory::reserved(count, pieces_each)?,
        };
        Ok(Self { shape, pieces_each, rules, boards: Arc::new(boards), played: None })
    }

    /// Adds boards to a batch under construction, which an error leaves unusable.
    pub(crate) fn extend<T: Copy + Into<i64>>(
        &mut self,
        colors: &[T],
        pieces: &[[T; 3]],
    ) -> Result<()> {
        let (first, area, each) = (self.len(), self.shape.area(), self.pieces_each);
        let count = pieces.len() / each;
        if (colors.len(), pieces.len()) != (count * area, count * each) {
            return Err(Error::Board(
                "the colours and pieces are not of equally many boards".into(),
            ));
        }
        let mut checker = Checker::new(self.shape, 0);
        let boards = Arc::make_mut(&mut self.boards);
        let size = (1_usize << 12).div_ceil(area);
        let runs = colors.chunks(size * area).zip(pieces.chunks(size * each));
        for (first, (colors, pieces)) in (first..).step_by(size).zip(runs) {
            if let Err(bad_number) = checker.colors(colors, &mut boards.colors) {
                let index = first + bad_number.at / area;
                return Err(bad_number.in_board(index));
            }
            for (index, pieces) in (first..).zip(pieces.chunks_exact(each)) {
                checker
                    .pieces(pieces, &mut boards.pieces)
                    .map_err(|bad_number| bad_number.in_board(index))?;
            }
        }
        Ok(())
    }

    /// Collects at least one board, as from [`read`](super::read). All must be of one size.
    pub fn from_boards(
        boards: impl IntoIterator<Item = Result<impl Borrow<Board>>>,
        rules: Rules,
    ) -> Result<Self> {
        let (mut size, mut all) = (None, Starts::default());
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
            memory::grow(&mut all.colors, board.colors.len())?;
            memory::grow(&mut all.pieces, board.pieces.len())?;
            all.colors.extend_from_slice(&board.colors);
            all.pieces.extend_from_slice(&board.pieces);
        }
        let (shape, pieces_each) = size.ok_or_else(|| Error::Board("no board given".into()))?;
        Ok(Self { shape, pieces_each, rules, boards: Arc::new(all), played: None })
    }

    /// The boards of `seed` with these indices.
    pub fn random(
        recipe: &Recipe,
        rules: Rules,
        seed: u64,
        indices: Range<u64>,
        runner: &Runner,
    ) -> Result<Self> {
        let (shape, each) = (recipe.shape, recipe.pieces);
        let (count, area) = (indices.size_hint().0, shape.area());
        let mut boards =
            Starts { colors: memory::zeroed(count, area)?, pieces: memory::zeroed(count, each)? };
        let size = boards_per_job(area);
        let jobs = boards.colors.chunks_mut(size * area).zip(boards.pieces.chunks_mut(size * each));
        runner.each(jobs.enumerate(), |(job, (colors, pieces)), _| {
            let mut generator = Generator::new(*recipe);
            let boards = colors.chunks_exact_mut(area).zip(pieces.chunks_exact_mut(each));
            for ((colors, pieces), index) in boards.zip(indices.clone().skip(job * size)) {
                generator.generate(seed, index, colors, pieces);
            }
            Ok(())
        })?;
        Ok(Self { shape, pieces_each: each, rules, boards: Arc::new(boards), played: None })
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        self.boards.pieces.len() / self.pieces_each
    }

    /// Whether there are no boards.
    pub fn is_empty(&self) -> bool {
        self.boards.pieces.is_empty()
    }

    /// The size of every board.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of pieces on every board.
    pub fn pieces_each(&self) -> usize {
        self.pieces_each
    }

    /// The options of the rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The colours of one board after another.
    pub fn colors(&self) -> &[Color] {
        &self.boards.colors
    }

    /// The starting pieces of one board after another.
    pub fn starting_pieces(&self) -> &[Piece] {
        &self.boards.pieces
    }

    /// The present pieces of one board after another.
    pub fn pieces(&self) -> &[Piece] {
        self.played.as_ref().map_or(&self.boards.pieces, |played| &played.pieces)
    }

    /// The turns begun on board `index`, and whether it has finished.
    ///
    /// # Panics
    /// If the index is out of range, and the batch has moved.
    #[inline]
    pub fn turn(&self, index: usize) -> (u64, bool) {
        (self.clock(index).turn, self.clock(index).done)
    }

    /// The game on board `index`, in its present position.
    pub fn game(&self, index: usize) -> Option<Game> {
        (index < self.len()).then(|| {
            let colors = self.field(index).colors.to_vec();
            let pieces = self.boards.pieces[self.span(index)].to_vec();
            let mut game = Game::new(Board { shape: self.shape, colors, pieces }, self.rules);
            game.play.set_up(&self.pieces()[self.span(index)], self.clock(index));
            game
        })
    }

    /// The games at these indices, in their present positions.
    ///
    /// # Panics
    /// If an index is out of range.
    pub fn select(&self, indices: &[usize], runner: &Runner) -> Result<Self> {
        let each = self.pieces_each;
        let boards = Starts {
            colors: memory::gathered(&self.boards.colors, self.shape.area(), indices, runner)?,
            pieces: memory::gathered(&self.boards.pieces, each, indices, runner)?,
        };
        let played = match &self.played {
            None => None,
            Some(played) => Some(Arc::new(Played {
                pieces: memory::gathered(&played.pieces, each, indices, runner)?,
                clocks: memory::gathered(&played.clocks, 1, indices, runner)?,
            })),
        };
        Ok(Self { boards: Arc::new(boards), played, ..*self })
    }

    /// These starting boards in the text format.
    ///
    /// # Panics
    /// If the range reaches past the last board.
    pub fn to_text(&self, boards: Range<usize>) -> Result<String> {
        let longest = 16 + 2 * self.shape.area() + 12 * self.pieces_each;
        let mut out = memory::text(boards.len(), longest)?;
        for index in boards {
            let pieces = &self.boards.pieces[self.span(index)];
            text::write_board(&mut out, self.shape, self.field(index).colors, pieces);
        }
        Ok(out)
    }

    /// The batch after one more turn on every unfinished board.
    pub fn stepped(&self, runner: &Runner) -> Result<Self> {
        let (count, each) = (self.len(), self.pieces_each);
        let mut played =
            Played { pieces: memory::zeroed(count, each)?, clocks: memory::zeroed(count, 1)? };
        let size = boards_per_job(4 * each);
        let jobs = played.pieces.chunks_mut(size * each).zip(played.clocks.chunks_mut(size));
        runner.each(jobs.enumerate(), |(job, (pieces, clocks)), watch| {
            let mut play = Play::new(self.shape, &self.pieces()[..each], Clock::default());
            for ((pieces, clock), index) in pieces.chunks_mut(each).zip(clocks).zip(job * size..) {
                play.set_up(&self.pieces()[self.span(index)], self.clock(index));
                play.play_turn(&self.field(index), |made| watch.spend(made.carried().len()))?;
                pieces.copy_from_slice(&play.position().pieces);
                *clock = play.position().clock;
            }
            Ok(())
        })?;
        Ok(Self { played: Some(Arc::new(played)), ..self.clone() })
    }

    /// For each board, what [`Game::solve`] answers.
    pub fn solve(&self, max_turns: Option<u64>, runner: &Runner) -> Result<Vec<i64>> {
        let answers: Vec<AtomicI64> = memory::zeroed(self.len(), 1)?;
        let simd = runner.simd;
        let on_lanes = simd.filter(|_| lanes::fits(self));
        let jobs = runs(self.len(), if on_lanes.is_some() { lanes::BOARDS_PER_JOB } else { 1 });
        let useful = jobs.len();
        let jobs = Queue::new(jobs);
        runner.spread(useful, |watch| {
            let mut boards = std::iter::from_fn(|| jobs.take()).fuse().flatten();
            if let Some(simd) = on_lanes {
                return lanes::solve(simd, self, boards, max_turns, &answers, watch);
            }
            boards.try_for_each(|index| {
                let from = self.position(index);
                let outcome = solve::outcome(&self.field(index), &from, max_turns, simd, watch)?;
                answers[index].store(outcome.answer(), Relaxed);
                watch.count_done(1);
                watch.spend(self.shape.area())
            })
        })?;
        Ok(memory::into_plain(answers))
    }

    #[inline]
    pub(super) fn field(&self, index: usize) -> Field<'_> {
        let area = self.shape.area();
        let colors = &self.boards.colors[index * area..][..area];
        Field { shape: self.shape, colors, rules: self.rules }
    }

    #[inline]
    pub(super) fn clock(&self, index: usize) -> Clock {
        self.played.as_ref().map_or_else(Clock::default, |played| played.clocks[index])
    }

    pub(super) fn position(&self, index: usize) -> Position {
        Position { pieces: self.pieces()[self.span(index)].to_vec(), clock: self.clock(index) }
    }

    #[inline]
    pub(super) fn span(&self, index: usize) -> Range<usize> {
        index * self.pieces_each..(index + 1) * self.pieces_each
    }
}
