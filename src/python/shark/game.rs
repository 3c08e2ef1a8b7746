//! One shark game.

use std::io::Write;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use super::moves::SharkMove;
use super::options::{given_rules, rules};
use super::scene::Scene;
use super::state::{to_result, to_state};
use crate::python::arguments::{Value, cells, limit};
use crate::python::check::{Problem, names_of};
use crate::python::errors::SearchLimitError;
use crate::python::files::{Sink, Source};
use crate::python::game_class::game_class;
use crate::python::results::{Pair, cell, pair};
use crate::python::running::run;
use crate::shark::check::{CATALOGUE, SharkProblem, WrongGame};
use crate::shark::printed::Printed;
use crate::shark::replay::Story;
use crate::shark::{self, Game, Hunt};
use crate::{Error, error::shown};

game_class!(SharkGame, shark, rules(start), recipe(shape));

/// The best hunt, or a `SearchLimitError` that holds the best one found.
fn best_hunt(py: Python, game: &Game, max_nodes: Option<u64>) -> PyResult<Hunt> {
    let hunt = run(py, None, |runner| game.solve(max_nodes, runner))?;
    let Some(max_nodes) = max_nodes.filter(|_| !hunt.is_best) else { return Ok(hunt) };
    let error = SearchLimitError::new_err(format!(
        "the search ran past max_nodes={max_nodes}; the best hunt so far scores {}",
        hunt.score
    ));
    error.value(py).setattr("best", to_result(py, &hunt)?)?;
    Err(error)
}

/// The shark makes the `bites`, and then hunts as well as it can.
fn story(game: &Game, bites: &Value, max_nodes: Option<u64>) -> PyResult<Story> {
    let (py, mut ahead, mut path) = (bites.py(), game.clone(), Vec::new());
    for (row, col) in cells("bites", bites)? {
        let is_given = |it: &crate::Cell| (row, col) == (it.row.into(), it.col.into());
        let Some(cell) = ahead.legal_moves().find(is_given) else {
            let cause = ahead.move_error(format!("({}, {})", shown(row), shown(col)));
            return Err(Error::Move(format!("bite {}: {cause}", path.len() + 1)).into());
        };
        ahead.step(cell)?;
        path.push(cell);
    }
    let (chosen, Hunt { score, bites: best, .. }) = (path.len(), best_hunt(py, &ahead, max_nodes)?);
    let answer = if chosen == 0 { score } else { best_hunt(py, game, max_nodes)?.score };
    path.extend(best.into_iter().map(|(cell, _)| cell));
    Ok(Story { path, chosen, score, answer })
}

#[pymethods]
impl SharkGame {
    #[staticmethod]
    #[pyo3(signature = (read, write, threads, max_tree_size, start=None))]
    fn write_answers(
        read: &Value,
        write: Sink,
        threads: Option<&Value>,
        max_tree_size: &Value,
        start: Option<&Value>,
    ) -> PyResult<()> {
        let (source, given) = (Source::new(read)?, given_rules(start)?);
        let most = limit("max_tree_size", max_tree_size)?;
        run(read.py(), threads, |runner| shark::write_answers(source, write, given, most, runner))
    }

    #[staticmethod]
    fn problem(start: &Value) -> PyResult<Problem> {
        Ok(Problem(Arc::new(SharkProblem::with_rules(rules(start)?)?)))
    }

    fn answer_with(this: &Bound<Self>, mistakes: Vec<Value>) -> PyResult<Option<i64>> {
        let (game, names) = (this.try_borrow()?.0.clone(), names_of(mistakes)?);
        let engine = WrongGame::new(game.board().clone(), game.rules())?;
        run(this.py(), None, |runner| CATALOGUE.answer_with(&engine, &names, runner))
    }

    #[getter]
    fn start(&self) -> Pair {
        pair(self.0.rules().start)
    }

    fn state<'py>(this: &Bound<'py, Self>) -> PyResult<Value<'py>> {
        let game = this.try_borrow()?.0.clone();
        to_state(this.py(), game.position(), game.rules())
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

    fn values<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let game = this.try_borrow()?.0.clone();
        let values = run(this.py(), None, |runner| game.values(runner))?;
        values.into_iter().map(|(cell, score)| (pair(cell), score)).into_py_dict(this.py())
    }

    fn solve<'py>(this: &Bound<'py, Self>, max_nodes: &Value) -> PyResult<Value<'py>> {
        let game = this.try_borrow()?.0.clone();
        to_result(this.py(), &best_hunt(this.py(), &game, limit("max_nodes", max_nodes)?)?)
    }

    fn write_trace(
        this: &Bound<Self>,
        mut write: Sink,
        max_nodes: &Value,
        bites: &Value,
    ) -> PyResult<()> {
        let game = this.try_borrow()?.0.clone();
        let story = story(&game, bites, limit("max_nodes", max_nodes)?)?;
        Ok(write.write_all(game.trace(&story)?.as_bytes())?)
    }

    /// Without `max_nodes`, each other choice is searched for `other_nodes`.
    fn scenes(
        this: &Bound<Self>,
        bites: &Value,
        max_nodes: &Value,
        other_nodes: u64,
    ) -> PyResult<Vec<Scene>> {
        let (py, game) = (this.py(), this.try_borrow()?.0.clone());
        let max_nodes = limit("max_nodes", max_nodes)?;
        let story = story(&game, bites, max_nodes)?;
        let scenes = run(py, None, |on| story.scenes(&game, max_nodes.unwrap_or(other_nodes), on))?;
        scenes.into_iter().map(|scene| Scene::new(py, scene, game.rules())).collect()
    }

    fn __repr__(&self) -> String {
        let summary = Printed::of(self.0.position(), self.0.rules()).summary();
        format!("<SharkGame {summary}{}>", self.0.rules().keywords(", "))
    }

    fn __str__(&self) -> String {
        Printed::of(self.0.position(), self.0.rules()).to_string()
    }
}
