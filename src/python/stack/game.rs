//! One stack game.

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use super::moves::{StackMove, StackMoves};
use super::{RecipeArguments, RuleArguments, recipe, rule_arguments};
use crate::python::files::{Sink, Source, to_python};
use crate::python::running::{observed, run};
use crate::stack::{self, Board, Cycle, Game, Outcome, Piece, Position};

/// `(row, col, direction, height)` for each piece, and the piece to move.
type PositionFields = (Vec<(u16, u16, u8, u16)>, Option<u16>);

fn fields(position: &Position) -> PositionFields {
    let piece = |&Piece { cell, direction, height }| (cell.row, cell.col, direction.code(), height);
    (position.pieces().iter().map(piece).collect(), position.next_piece())
}

#[pyclass(module = "gridgames._native")]
pub(super) struct StackGame(pub Game);

#[pymethods]
impl StackGame {
    #[new]
    fn new(
        shape: (i64, i64),
        colors: PyReadonlyArray1<i64>,
        pieces: PyReadonlyArray1<i64>,
        rules: RuleArguments,
    ) -> PyResult<Self> {
        let board = Board::new(shape, colors.as_slice()?, pieces.as_slice()?.as_chunks().0)?;
        Ok(Self(Game::new(board, super::rules(rules)?)))
    }

    #[staticmethod]
    fn parse(read: Source, rules: RuleArguments) -> PyResult<Self> {
        Ok(Self(Game::new(stack::read(read).only()?, super::rules(rules)?)))
    }

    #[staticmethod]
    fn parse_all(py: Python, read: Source, rules: RuleArguments) -> PyResult<Bound<PyList>> {
        let (rules, games) = (super::rules(rules)?, PyList::empty(py));
        for board in stack::read(read) {
            games.append(Self(Game::new(board?, rules)))?;
        }
        Ok(games)
    }

    #[staticmethod]
    fn random(
        seed: u64,
        index: u64,
        kind: RecipeArguments,
        rules: RuleArguments,
    ) -> PyResult<Self> {
        Ok(Self(Game::new(recipe(kind)?.board(seed, index), super::rules(rules)?)))
    }

    #[staticmethod]
    fn write_answers(
        py: Python,
        read: Source,
        write: Sink,
        rules: RuleArguments,
        max_turns: Option<u64>,
        threads: Option<usize>,
    ) -> PyResult<()> {
        let rules = super::rules(rules)?;
        run(py, threads, |runner| stack::write_answers(read, write, rules, max_turns, runner))
    }

    #[staticmethod]
    fn from_bytes(stored: &[u8]) -> PyResult<Self> {
        Ok(Self(Game::from_bytes(stored)?))
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        to_python(py, &self.0.to_bytes()?)
    }

    fn to_text(&self) -> String {
        self.0.board().to_text()
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn shape(&self) -> (usize, usize) {
        (self.0.board().shape().rows(), self.0.board().shape().cols())
    }

    fn rules(&self) -> RuleArguments {
        rule_arguments(self.0.rules())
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

    fn step(&mut self) -> PyResult<StackMoves> {
        Ok(StackMoves(self.0.step()?))
    }

    fn step_piece(&mut self) -> PyResult<StackMove> {
        Ok(StackMove(self.0.step_piece()?))
    }

    /// Keeps the GIL, so that no other thread finds the game borrowed.
    fn undo(&mut self) -> PyResult<()> {
        observed(None, None, |runner| self.0.undo(runner))
    }

    fn reset(&mut self) {
        self.0.reset();
    }

    /// The finishing turn and position, if any.
    fn solve(
        this: &Bound<Self>,
        max_turns: Option<u64>,
    ) -> PyResult<Option<(u64, PositionFields)>> {
        let game = this.try_borrow()?.0.clone();
        Ok(match run(this.py(), None, |runner| game.solve(max_turns, runner))? {
            Outcome::Finished(position) => Some((position.turn(), fields(&position))),
            Outcome::Unfinished | Outcome::Never => None,
        })
    }

    fn cycle(this: &Bound<Self>) -> PyResult<Option<(u64, Vec<u64>)>> {
        let game = this.try_borrow()?.0.clone();
        let cycle = run(this.py(), None, |runner| game.cycle(runner))?;
        Ok(cycle.map(|Cycle { start, periods }| (start, periods)))
    }
}
