//! A batch from flat arrays, checked in parts that threads can share.

use super::batch::Positions;
use super::clock::Clock;
use super::setup::{Checker, ClockSetup};
use super::{Batch, Color, Piece, Rules, checked_shape_with_stacks};
use crate::error::BadNumber;
use crate::parallel::boards_per_job;
use crate::table::Table;
use crate::{Error, Result, Shape, memory};

/// Some boards, one after another and not yet checked.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a, C, T> {
    pub colors: &'a [C],
    /// Row, column and direction code.
    pub pieces: &'a [[T; 3]],
    /// For each piece, the number of pieces under it. Without them, no two may share a cell.
    pub heights: Option<&'a [i64]>,
    /// For each board, the number of the piece to move. Without them, it is piece 1.
    pub next_pieces: Option<&'a [i64]>,
    /// For each board, the turns begun. Without them, there are none.
    pub turns: Option<&'a [i64]>,
    /// For each board, 1 if it has finished and 0 if not. Without them, none has.
    pub done: Option<&'a [i64]>,
}

impl<'a, C, T> Setup<'a, C, T> {
    /// Pieces that start apart, as in the judge's problem.
    pub fn apart(colors: &'a [C], pieces: &'a [[T; 3]]) -> Self {
        Self { colors, pieces, heights: None, next_pieces: None, turns: None, done: None }
    }

    #[inline]
    fn clock(&self, board: usize) -> ClockSetup {
        let start = ClockSetup::START;
        ClockSetup {
            next_piece: self.next_pieces.map_or(start.next_piece, |all| all[board]),
            turn: self.turns.map_or(start.turn, |all| all[board]),
            done: self.done.map_or(start.done, |all| all[board]),
        }
    }
}

/// A batch under construction, which an error leaves unusable.
pub(crate) struct Builder {
    shape: Shape,
    rules: Rules,
    pieces_each: usize,
    /// Whether an error says which board it is about.
    names_boards: bool,
    boards_taken: usize,
    colors: Vec<Color>,
    pieces: Vec<Piece>,
    clocks: Vec<Clock>,
}

impl Builder {
    /// With room for `count` boards or, with `None`, for the only board of a game.
    pub fn new(
        (rows, cols): (i64, i64),
        pieces_each: usize,
        rules: Rules,
        count: Option<usize>,
    ) -> Result<Self> {
        let (shape, room) =
            (checked_shape_with_stacks(rows, cols, pieces_each)?, count.unwrap_or(1));
        Ok(Self {
            shape,
            rules,
            pieces_each,
            names_boards: count.is_some(),
            boards_taken: 0,
            colors: memory::zeroed(room, shape.area())?,
            pieces: memory::zeroed(room, pieces_each)?,
            clocks: memory::zeroed(room, 1)?,
        })
    }

    /// Takes the next boards, on this thread.
    pub fn add<C: Copy + Into<i64>, T: Copy + Into<i64>>(
        &mut self,
        setup: Setup<C, T>,
    ) -> Result<()> {
        self.parts(setup)?.try_for_each(|part| part())
    }

    /// The work of taking the next boards. Every part must be run.
    pub fn parts<C: Copy + Into<i64>, T: Copy + Into<i64>>(
        &mut self,
        setup: Setup<C, T>,
    ) -> Result<impl ExactSizeIterator<Item = impl FnOnce() -> Result<()>>> {
        let Self { shape, rules, pieces_each: each, names_boards, boards_taken: first, .. } = *self;
        let (area, boards, size) =
            (shape.area(), setup.pieces.len() / each, boards_per_job(shape.area().max(each)));
        let per_board = [setup.next_pieces, setup.turns, setup.done];
        if (setup.colors.len(), setup.pieces.len()) != (boards * area, boards * each)
            || first + boards > self.clocks.len()
            || setup.heights.is_some_and(|heights| heights.len() != boards * each)
            || per_board.iter().flatten().any(|numbers| numbers.len() != boards)
        {
            return Err(unequal_counts());
        }
        self.boards_taken += boards;
        let colors = self.colors[first * area..].chunks_mut(size * area);
        let pieces = self.pieces[first * each..].chunks_mut(size * each);
        let parts = self.clocks[first..][..boards].chunks_mut(size).zip(colors.zip(pieces));
        let error = move |board, bad: BadNumber| {
            if names_boards { bad.in_board(first + board) } else { bad.into() }
        };
        Ok(parts.enumerate().map(move |(part, (clocks, (colors, pieces)))| {
            move || {
                let (start, mut checker) = (part * size, Checker::new(shape, 0));
                let codes = &setup.colors[start * area..][..clocks.len() * area];
                checker.colors(codes, colors).map_err(|bad| error(start + bad.at / area, bad))?;
                for ((clock, out), board) in
                    clocks.iter_mut().zip(pieces.chunks_mut(each)).zip(start..)
                {
                    let own = board * each..(board + 1) * each;
                    let stacks = setup.heights.map(|heights| (&heights[own.clone()], rules));
                    let finish = checker
                        .pieces(&setup.pieces[own], stacks, out)
                        .map_err(|bad| error(board, bad))?;
                    let given = setup.clock(board);
                    if given != ClockSetup::START || finish.is_some() {
                        *clock =
                            given.checked(each, finish, rules).map_err(|bad| error(board, bad))?;
                    }
                }
                Ok(())
            }
        }))
    }

    pub fn finish(self) -> Result<Batch> {
        if self.boards_taken != self.clocks.len() {
            return Err(unequal_counts());
        }
        let starts = Positions::new(self.pieces_each, self.pieces, self.clocks);
        let colors = Table::new(self.shape.area(), self.colors);
        Ok(Batch { shape: self.shape, rules: self.rules, colors, starts, played: None })
    }
}

fn unequal_counts() -> Error {
    Error::Board("the colours and pieces are not of equally many boards".into())
}

impl Batch {
    /// Checks and copies boards given as in [`Board::new`](super::Board::new), one after another.
    pub fn new<T: Copy + Into<i64>>(
        size: (i64, i64),
        pieces_each: usize,
        colors: &[T],
        pieces: &[[T; 3]],
        rules: Rules,
    ) -> Result<Self> {
        let count = pieces.len().checked_div(pieces_each).unwrap_or(0);
        let mut builder = Builder::new(size, pieces_each, rules, Some(count))?;
        builder.add(Setup::apart(colors, pieces))?;
        builder.finish()
    }
}
