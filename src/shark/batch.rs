//! Many boards of one size, in flat arrays.

use std::borrow::Borrow;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use super::board::{checked_shape, pairs};
use super::fast::{lanes, packed, search};
use super::lockstep::Played;
use super::{Board, Game, Position, Recipe, Rules};
use crate::parallel::{Queue, boards_per_job, runs};
use crate::{Error, Result, Runner, Shape, memory};

/// Many games with one shape and set of rules. Cloning shares the boards.
#[derive(Clone, Debug)]
pub struct Batch {
    pub(super) shape: Shape,
    pub(super) rules: Rules,
    packed: Arc<Vec<u8>>,
    /// `None` until the first step.
    pub(super) played: Option<Arc<Played>>,
}

impl Batch {
    /// Checks and copies boards given as in [`Board::new`], one after another.
    pub fn new<T: Copy + Into<i64>>(
        size: (i64, i64),
        fish: &[T],
        directions: &[T],
        rules: Rules,
    ) -> Result<Self> {
        let count = fish.len() / checked_shape(size.0, size.1)?.area();
        let mut batch = Self::with_capacity(size, rules, count)?;
        batch.extend(fish, directions)?;
        Ok(batch)
    }

    pub(crate) fn with_capacity(
        (rows, cols): (i64, i64),
        rules: Rules,
        count: usize,
    ) -> Result<Self> {
        let shape = checked_shape(rows, cols)?;
        Self::of_packed(shape, rules, memory::reserved(count, packed::size(shape))?)
    }

    fn of_packed(shape: Shape, rules: Rules, packed: Vec<u8>) -> Result<Self> {
        Ok(Self { shape, rules: rules.on(shape)?, packed: Arc::new(packed), played: None })
    }

    /// Adds boards to a batch under construction, which an error leaves unusable.
    pub(crate) fn extend<T: Copy + Into<i64>>(
        &mut self,
        fish: &[T],
        directions: &[T],
    ) -> Result<()> {
        let mut taken = 0;
        if self.shape.area() == 16 {
            taken = 16 * packed::pack_sixteens(fish, directions, Arc::make_mut(&mut self.packed));
        }
        let (fish, directions) = (&fish[taken..], &directions[taken..]);
        let (first, shape, area) = (self.len(), self.shape, self.shape.area());
        if fish.len() != directions.len() || !fish.len().is_multiple_of(area) {
            return Err(Error::Board(
                "the fish and directions are not of equally many boards".into(),
            ));
        }
        let packed = Arc::make_mut(&mut self.packed);
        let given = fish.chunks_exact(area).zip(directions.chunks_exact(area));
        for (index, (fish, directions)) in (first..).zip(given) {
            let board = Board::checked(shape, pairs(fish, directions), 0);
            push(packed, &board.map_err(|bad_number| bad_number.in_board(index))?)?;
        }
        Ok(())
    }

    /// Collects at least one board, as from [`read`](super::read). All must be of one size.
    pub fn from_boards(
        boards: impl IntoIterator<Item = Result<impl Borrow<Board>>>,
        rules: Rules,
    ) -> Result<Self> {
        let (mut shape, mut packed) = (None, Vec::new());
        for (index, board) in boards.into_iter().enumerate() {
            let board = board?;
            let board: &Board = board.borrow();
            let (own, first) = (board.shape, *shape.get_or_insert(board.shape));
            if own != first {
                return Err(Error::Board(format!(
                    "board {index} is {own}, but board 0 is {first}; a batch holds boards of one size"
                )));
            }
            push(&mut packed, board)?;
        }
        Self::of_packed(shape.ok_or_else(|| Error::Board("no board given".into()))?, rules, packed)
    }

    /// The boards of `seed` with these indices.
    pub fn random(
        recipe: &Recipe,
        rules: Rules,
        seed: u64,
        indices: Range<u64>,
        runner: &Runner,
    ) -> Result<Self> {
        let (rules, each) = (rules.on(recipe.shape)?, packed::size(recipe.shape));
        let mut packed = memory::zeroed(indices.size_hint().0, each)?;
        let size = boards_per_job(each);
        runner.each(packed.chunks_mut(size * each).enumerate(), |(job, out), _| {
            recipe.generate(seed, indices.start + (job * size) as u64, out);
            Ok(())
        })?;
        Self::of_packed(recipe.shape, rules, packed)
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        self.packed.len() / packed::size(self.shape)
    }

    /// Whether there are no boards.
    pub fn is_empty(&self) -> bool {
        self.packed.is_empty()
    }

    /// The size of every board.
    pub fn shape(&self) -> Shape {
        self.shape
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
        packed::unpack(self.shape, self.packed(index..index + 1))
    }

    /// The present position on board `index`.
    ///
    /// # Panics
    /// If the index is out of range.
    #[inline]
    pub fn position(&self, index: usize) -> Position {
        match &self.played {
            None => Position::start(&self.board(index)),
            Some(played) => played.position(self.shape, index),
        }
    }

    /// The game on board `index`, in its present position.
    pub fn game(&self, index: usize) -> Option<Game> {
        let mut game =
            Game::new((index < self.len()).then(|| self.board(index))?, self.rules).ok()?;
        for cell in self.played.iter().flat_map(|played| played.path(self.shape, index)) {
            game.step(cell).expect("the batch made this move");
        }
        Some(game)
    }

    /// The games at these indices, in their present positions.
    ///
    /// # Panics
    /// If an index is out of range.
    pub fn select(&self, indices: &[usize], runner: &Runner) -> Result<Self> {
        let packed = memory::gathered(&self.packed, packed::size(self.shape), indices, runner)?;
        let played = self.played.as_ref().map(|played| played.select(self.shape, indices, runner));
        Ok(Self { packed: Arc::new(packed), played: played.transpose()?.map(Arc::new), ..*self })
    }

    /// These starting boards in the text format.
    ///
    /// # Panics
    /// If the range reaches past the last board.
    pub fn to_text(&self, boards: Range<usize>) -> Result<String> {
        let longest = 6 + 5 * self.shape.area();
        let mut out = memory::text(boards.len(), longest)?;
        boards.for_each(|index| self.board(index).write(&mut out));
        Ok(out)
    }

    /// For each board, the score of [`Game::solve`].
    pub fn solve(&self, runner: &Runner) -> Result<Vec<i64>> {
        let answers: Vec<AtomicI64> = memory::zeroed(self.len(), 1)?;
        match runner.simd.filter(|_| lanes::fits(self.shape)) {
            Some(level) => lanes::solve(level, self, &answers, runner)?,
            None => self.solve_one_by_one(&answers, runner)?,
        }
        Ok(memory::into_plain(answers))
    }

    fn solve_one_by_one(&self, answers: &[AtomicI64], runner: &Runner) -> Result<()> {
        let jobs = runs(self.len(), if self.shape.area() <= 16 { 256 } else { 1 });
        let useful = jobs.len();
        let jobs = Queue::new(jobs);
        runner.spread(useful, |watch| {
            std::iter::from_fn(|| jobs.take()).flatten().try_for_each(|index| {
                let hunt = search::best_hunt(&self.position(index), self.rules, None, watch)?;
                answers[index].store(hunt.score.into(), Relaxed);
                watch.count_done(1);
                watch.spend(self.shape.area())
            })
        })
    }

    #[inline]
    pub(super) fn packed(&self, boards: Range<usize>) -> &[u8] {
        let size = packed::size(self.shape);
        &self.packed[boards.start * size..boards.end * size]
    }
}

#[inline]
fn push(packed: &mut Vec<u8>, board: &Board) -> Result<()> {
    let (end, size) = (packed.len(), packed::size(board.shape));
    memory::grow(packed, size)?;
    packed.resize(end + size, 0);
    packed::pack(board.fish(), board.directions(), &mut packed[end..]);
    Ok(())
}
