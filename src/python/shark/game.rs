//! One shark game.

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use super::moves::SharkMove;
use super::rules;
use crate::python::files::{Sink, Source, to_python};
use crate::python::running::run;
use crate::python::{Pair, pair};
use crate::shark::{self, Board, Game, Hunt, Recipe};

/// Fish, their directions, the shark's cell and direction, the score and the legal moves.
type PositionFields = (Vec<u8>, Vec<u8>, Option<(Pair, u8)>, u16, Vec<Pair>);
/// The score, each bite's cell and fish, and whether the search was complete.
type HuntFields = (u16, Vec<(Pair, u8)>, bool);

#[pyclass(module = "gridgames._native")]
pub(super) struct SharkGame(pub Game);

#[pymethods]
impl SharkGame {
    #[new]
    fn new(
        shape: (i64, i64),
        fish: PyReadonlyArray1<i64>,
        directions: PyReadonlyArray1<i64>,
        start: Pair,
    ) -> PyResult<Self> {
        let board = Board::new(shape, fish.as_slice()?, directions.as_slice()?)?;
        Ok(Self(Game::new(board, rules(start))?))
    }

    #[staticmethod]
    fn parse(read: Source, start: Pair) -> PyResult<Self> {
        Ok(Self(Game::new(shark::read(read).only()?, rules(start))?))
    }

    #[staticmethod]
    fn parse_all(py: Python, read: Source, start: Pair) -> PyResult<Bound<PyList>> {
        let games = PyList::empty(py);
        for board in shark::read(read) {
            games.append(Self(Game::new(board?, rules(start))?))?;
        }
        Ok(games)
    }

    #[staticmethod]
    fn random(seed: u64, index: u64, shape: (i64, i64), start: Pair) -> PyResult<Self> {
        Ok(Self(Game::new(Recipe::new(shape.0, shape.1)?.board(seed, index), rules(start))?))
    }

    #[staticmethod]
    fn write_answers(
        py: Python,
        read: Source,
        write: Sink,
        start: Pair,
        threads: Option<usize>,
    ) -> PyResult<()> {
        run(py, threads, |runner| shark::write_answers(read, write, rules(start), runner))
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

    fn start(&self) -> Pair {
        pair(self.0.rules().start)
    }

    fn position(&self) -> PositionFields {
        let position = self.0.position();
        let (fish, directions) = (position.fish().to_vec(), position.directions().collect());
        let shark = position.shark().map(|shark| (pair(shark.cell), shark.direction.code()));
        (fish, directions, shark, position.score(), self.legal_moves())
    }

    fn done(&self) -> bool {
        self.0.position().is_done()
    }

    fn legal_moves(&self) -> Vec<Pair> {
        self.0.legal_moves().map(pair).collect()
    }

    /// Takes any sequence of two whole numbers. A tuple is the quickest.
    fn step(this: &Bound<Self>, cell: &Bound<PyAny>) -> PyResult<SharkMove> {
        let place = cell.extract::<Pair>().or_else(|_| cell.extract::<[u16; 2]>().map(Pair::from));
        let Ok(place) = place else {
            let named = cell.repr().map_or_else(|_| "that cell".into(), |name| format!("{name}"));
            return Err(this.try_borrow()?.0.move_error(format!("{named:.40}")).into());
        };
        Ok(this.try_borrow_mut()?.0.step(crate::python::cell(place))?.into())
    }

    /// If another thread moves during the search, searches again from the new position.
    fn step_best(this: &Bound<Self>) -> PyResult<SharkMove> {
        loop {
            let before = this.try_borrow()?.0.clone();
            let hunt = run(this.py(), None, |runner| before.solve(None, runner))?;
            let game = &mut this.try_borrow_mut()?.0;
            if game.path() == before.path() {
                let (cell, _) = hunt.bites.first().ok_or_else(|| game.move_error("any cell"))?;
                return Ok(game.step(*cell)?.into());
            }
        }
    }

    fn undo(&mut self) -> PyResult<()> {
        Ok(self.0.undo()?)
    }

    fn reset(&mut self) {
        self.0.reset();
    }

    fn solve(this: &Bound<Self>, max_nodes: Option<u64>) -> PyResult<HuntFields> {
        let game = this.try_borrow()?.0.clone();
        let Hunt { score, bites, is_best } = run(this.py(), None, |on| game.solve(max_nodes, on))?;
        Ok((score, bites.into_iter().map(|(cell, fish)| (pair(cell), fish)).collect(), is_best))
    }
}
