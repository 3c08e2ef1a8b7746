//! One shark game.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList};

use super::batch::build;
use super::moves::{SharkMove, Swim};
use super::options::{self, recipe, rules};
use crate::check::Described;
use crate::memory::ensure_room_for_game;
use crate::obstacles;
use crate::python::arguments::{self, Whole};
use crate::python::check::Problem;
use crate::python::files::{Sink, Source, to_python};
use crate::python::running::run;
use crate::python::{Options, Pair, cell, pair};
use crate::shark::builder::Builder;
use crate::shark::check::{CATALOGUE, SharkProblem, WrongGame};
use crate::shark::{self, Game, Hunt, Position, Rules};

/// Fish, their directions, the shark's cell and direction, the score and the legal moves.
type PositionFields = (Vec<u8>, Vec<u8>, Option<(Pair, u8)>, u16, Vec<Pair>);
/// The score, each bite's cell and fish, and whether the search was complete.
type HuntFields = (u16, Vec<(Pair, u8)>, bool);

fn fields(position: &Position, rules: Rules) -> PositionFields {
    let (fish, directions) = (position.fish().to_vec(), position.directions().collect());
    let shark = position.shark().map(|shark| (pair(shark.cell), shark.direction.code()));
    (
        fish,
        directions,
        shark,
        position.score(),
        position.legal_moves(rules.start).map(pair).collect(),
    )
}

#[pyclass(module = "gridgames._native")]
pub(super) struct SharkGame(pub Game);

#[pymethods]
impl SharkGame {
    #[new]
    fn new(
        size: (i64, i64),
        has_shark: bool,
        chunks: &Bound<PyAny>,
        options: Options,
    ) -> PyResult<Self> {
        ensure_room_for_game()?;
        let batch = build(Builder::new(size, rules(&options)?, None, has_shark)?, chunks)?;
        Ok(Self(batch.game(0).ok_or(crate::Error::Damaged)?))
    }

    #[staticmethod]
    fn parse(read: Source, options: Options) -> PyResult<Self> {
        ensure_room_for_game()?;
        let (given, mut boards) = (options::given_rules(&options)?, shark::read(read));
        Ok(Self(Game::new(boards.only()?, given.over(boards.rules()))?))
    }

    #[staticmethod]
    fn parse_all<'py>(read: Source, options: Options<'py>) -> PyResult<Bound<'py, PyList>> {
        let (given, mut boards) = (options::given_rules(&options)?, shark::read(read));
        let games = PyList::empty(options.0.py());
        ensure_room_for_game()?;
        while let Some(board) = boards.next() {
            games.append(Self(Game::new(board?, given.over(boards.rules()))?))?;
            ensure_room_for_game()?;
        }
        Ok(games)
    }

    #[staticmethod]
    fn random(seed: Whole, index: Whole, options: Options) -> PyResult<Self> {
        ensure_room_for_game()?;
        let board = recipe(&options)?.board(arguments::seed(seed)?, arguments::index(index)?);
        Ok(Self(Game::new(board, rules(&options)?)?))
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
        run(py, threads, |runner| shark::write_answers(read, write, given, runner))
    }

    #[staticmethod]
    fn problem(_options: Options) -> Problem {
        Problem(Arc::new(SharkProblem))
    }

    #[staticmethod]
    fn mistakes() -> Vec<Described> {
        CATALOGUE.listed()
    }

    fn answer_with(this: &Bound<Self>, names: Vec<String>) -> PyResult<Option<i64>> {
        let game = this.try_borrow()?.0.clone();
        let engine = WrongGame::new(game.board().clone(), game.rules())?;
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

    fn position(&self) -> PositionFields {
        fields(self.0.position(), self.0.rules())
    }

    /// The positions within a step onto `target`: after the bite, and after each swim.
    fn stages(&self, target: Pair) -> PyResult<Vec<PositionFields>> {
        let stages = self.0.clone().step(cell(target))?.stages();
        Ok(stages.iter().map(|position| fields(position, self.0.rules())).collect())
    }

    fn obstacles(&self, swim: &Swim) -> (Vec<(i8, i8)>, String) {
        obstacles::described(&swim.0.obstacles(self.0.board().shape()))
    }

    fn trace(&self, path: Vec<Pair>) -> PyResult<String> {
        Ok(self.0.trace(path.into_iter().map(cell))?)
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
        Ok(this.try_borrow_mut()?.0.step(self::cell(place))?.into())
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

    fn values(this: &Bound<Self>) -> PyResult<Vec<(Pair, u16)>> {
        let game = this.try_borrow()?.0.clone();
        let values = run(this.py(), None, |runner| game.values(runner))?;
        Ok(values.into_iter().map(|(cell, score)| (pair(cell), score)).collect())
    }

    fn solve(this: &Bound<Self>, max_nodes: Option<Whole>) -> PyResult<HuntFields> {
        let max_nodes = arguments::limit("max_nodes", max_nodes)?;
        let game = this.try_borrow()?.0.clone();
        let Hunt { score, bites, is_best } = run(this.py(), None, |on| game.solve(max_nodes, on))?;
        Ok((score, bites.into_iter().map(|(cell, fish)| (pair(cell), fish)).collect(), is_best))
    }
}
