//! One stack game.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList};

use super::batch::build;
use super::moves::{StackMove, StackMoves};
use super::options::{self, recipe, rules};
use crate::check::{Described, FAR_LIMIT};
use crate::memory::ensure_room_for_game;
use crate::obstacles;
use crate::python::Options;
use crate::python::arguments::{self, Whole};
use crate::python::check::Problem;
use crate::python::files::{Sink, Source, to_python};
use crate::python::running::run;
use crate::stack::builder::Builder;
use crate::stack::check::{CATALOGUE, StackProblem, WrongGame};
use crate::stack::{self, Cycle, Game, Outcome, Piece, Position};
use crate::{Error, Result, Runner};

/// `(row, col, direction, height)` for each piece, and the piece to move.
type PositionFields = (Vec<(u16, u16, u8, u16)>, Option<u16>);

fn fields(position: &Position) -> PositionFields {
    let piece = |&Piece { cell, direction, height }| (cell.row, cell.col, direction.code(), height);
    (position.pieces().iter().map(piece).collect(), position.next_piece())
}

#[pyclass(module = "gridgames._native")]
pub(super) struct StackGame(pub Game);

/// Makes a long change on a copy, so that Ctrl-C leaves the game as it was, and a signal handler or
/// another thread can use it meanwhile. If one of those moves it, the change is made again.
fn change_slowly<T: Send>(
    this: &Bound<StackGame>,
    change: impl Fn(&mut Game, &Runner) -> Result<T> + Sync,
) -> PyResult<T> {
    loop {
        let before = this.try_borrow()?.0.clone();
        let mut after = before.clone();
        let result = run(this.py(), None, |runner| change(&mut after, runner))?;
        let game = &mut this.try_borrow_mut()?.0;
        if game.has_same_steps(&before) {
            *game = after;
            return Ok(result);
        }
    }
}

#[pymethods]
impl StackGame {
    #[new]
    fn new(
        size: (i64, i64),
        pieces: usize,
        chunks: &Bound<PyAny>,
        options: Options,
    ) -> PyResult<Self> {
        ensure_room_for_game()?;
        let batch = build(Builder::new(size, pieces, rules(&options)?, None)?, chunks)?;
        Ok(Self(batch.game(0).ok_or(Error::Damaged)?))
    }

    #[staticmethod]
    fn parse(read: Source, options: Options) -> PyResult<Self> {
        ensure_room_for_game()?;
        let (given, mut boards) = (options::given_rules(&options)?, stack::read(read));
        Ok(Self(Game::new(boards.only()?, given.over(boards.rules()))))
    }

    #[staticmethod]
    fn parse_all<'py>(read: Source, options: Options<'py>) -> PyResult<Bound<'py, PyList>> {
        let (given, mut boards) = (options::given_rules(&options)?, stack::read(read));
        let games = PyList::empty(options.0.py());
        ensure_room_for_game()?;
        while let Some(board) = boards.next() {
            games.append(Self(Game::new(board?, given.over(boards.rules()))))?;
            ensure_room_for_game()?;
        }
        Ok(games)
    }

    #[staticmethod]
    fn random(seed: Whole, index: Whole, options: Options) -> PyResult<Self> {
        ensure_room_for_game()?;
        let board = recipe(&options)?.board(arguments::seed(seed)?, arguments::index(index)?);
        Ok(Self(Game::new(board, rules(&options)?)))
    }

    #[staticmethod]
    fn write_answers(
        py: Python,
        read: Source,
        write: Sink,
        options: Options,
        threads: Option<Whole>,
    ) -> PyResult<()> {
        let given = options::given_rules(&options)?;
        let max_turns = options::max_turns(options.get("max_turns")?)?;
        run(py, threads, |runner| stack::write_answers(read, write, given, max_turns, runner))
    }

    #[staticmethod]
    fn problem(options: Options) -> PyResult<Problem> {
        Ok(Problem(Arc::new(StackProblem { bottom_only: rules(&options)?.bottom_only() })))
    }

    #[staticmethod]
    fn mistakes() -> Vec<Described> {
        CATALOGUE.listed()
    }

    fn answer_with(this: &Bound<Self>, names: Vec<String>) -> PyResult<Option<i64>> {
        let game = this.try_borrow()?.0.clone();
        let engine =
            WrongGame { board: game.board().clone(), rules: game.rules(), patience: FAR_LIMIT };
        run(this.py(), None, |runner| CATALOGUE.answer_with(&engine, &names, runner))
    }

    #[staticmethod]
    fn from_bytes(stored: &[u8]) -> PyResult<Self> {
        ensure_room_for_game()?;
        Ok(Self(Game::from_bytes(stored)?))
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        to_python(py, &self.0.to_bytes()?)
    }

    fn to_text(&self) -> PyResult<String> {
        Ok(self.0.to_text()?)
    }

    fn rules_line(&self) -> String {
        self.0.rules().to_text()
    }

    fn copy(&self) -> PyResult<Self> {
        ensure_room_for_game()?;
        Ok(Self(self.0.clone()))
    }

    fn shape(&self) -> (usize, usize) {
        (self.0.board().shape().rows(), self.0.board().shape().cols())
    }

    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        options::of_rules(py, self.0.rules())
    }

    fn colors(&self) -> &[u8] {
        bytemuck::cast_slice(self.0.board().colors())
    }

    fn position(&self) -> PositionFields {
        fields(self.0.position())
    }

    fn turn(&self) -> u64 {
        self.0.position().turn()
    }

    fn done(&self) -> bool {
        self.0.position().is_done()
    }

    fn step(this: &Bound<Self>) -> PyResult<StackMoves> {
        if let Some(moves) = this.try_borrow_mut()?.0.step_if_quick() {
            return Ok(StackMoves(moves?));
        }
        change_slowly(this, |game, _| game.step()).map(StackMoves)
    }

    fn step_piece(&mut self) -> PyResult<StackMove> {
        Ok(StackMove(self.0.step_piece()?))
    }

    fn undo(this: &Bound<Self>) -> PyResult<()> {
        if let Some(undone) = this.try_borrow_mut()?.0.undo_if_quick() {
            return Ok(undone?);
        }
        change_slowly(this, Game::undo)
    }

    fn reset(&mut self) {
        self.0.reset();
    }

    /// The answer, the value of the `Outcome`, and the finishing position.
    fn solve(
        this: &Bound<Self>,
        max_turns: Option<Whole>,
    ) -> PyResult<(i64, &'static str, Option<PositionFields>)> {
        let (game, max_turns) = (this.try_borrow()?.0.clone(), options::max_turns(max_turns)?);
        let outcome = run(this.py(), None, |runner| game.solve(max_turns, runner))?;
        let (name, finish) = match &outcome {
            Outcome::Finished(position) => ("finished", Some(fields(position))),
            Outcome::Unfinished => ("unfinished", None),
            Outcome::Never => ("never", None),
        };
        Ok((outcome.answer(), name, finish))
    }

    fn write_trace(this: &Bound<Self>, write: Sink, max_turns: Option<Whole>) -> PyResult<()> {
        let (game, max_turns) = (this.try_borrow()?.0.clone(), options::max_turns(max_turns)?);
        run(this.py(), None, |runner| game.write_trace(write, max_turns, runner))
    }

    fn obstacles(&self, made: &StackMove) -> (Vec<(i8, i8)>, String) {
        obstacles::described(&made.0.obstacles(self.0.board().shape()))
    }

    /// How many moves a replay has, and why it stops there.
    fn replay_length(
        this: &Bound<Self>,
        max_turns: Option<Whole>,
        max_moves: u64,
    ) -> PyResult<(u64, String)> {
        let (game, max_turns) = (this.try_borrow()?.0.clone(), options::max_turns(max_turns)?);
        let mut moves = 0;
        let count = |_: &_, after: &Position| {
            moves += 1;
            if moves <= max_moves {
                return Ok(());
            }
            Err(Error::Board(format!("set max_turns to {} or less", after.turn() - 1)))
        };
        let stop = run(this.py(), None, |runner| game.follow(max_turns, runner, count))?;
        Ok((moves, stop.to_string()))
    }

    fn cycle(this: &Bound<Self>) -> PyResult<Option<(u64, Vec<u64>)>> {
        let game = this.try_borrow()?.0.clone();
        let cycle = run(this.py(), None, |runner| game.cycle(runner))?;
        Ok(cycle.map(|Cycle { start, periods }| (start, periods)))
    }
}
