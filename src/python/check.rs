//! One of the judge's problems, as `check` sees it. Boards come and go as text.

use std::sync::Arc;

use pyo3::prelude::*;

use super::arguments::{self, Whole};
use super::running::run;
use super::{Pair, pair};
use crate::check::{self, Answer, Described};

type Boards = PyResult<Vec<String>>;
type Traits = Vec<(&'static str, String)>;
/// When; what the rules do; what the mistakes do; and the choices and moves that lead there.
type Parting = (String, Vec<String>, Vec<String>, Vec<Pair>, u32);

/// What a solution did: it gave a number, or else this is the value of its `Verdict`.
#[derive(FromPyObject)]
enum Seen {
    Number(i64),
    Other(String),
}

impl Seen {
    fn answer(self) -> Option<Answer> {
        match self {
            Self::Number(number) => Some(Answer::Number(number)),
            Self::Other(verdict) if verdict == "timeout" => Some(Answer::Hang),
            Self::Other(verdict) => (verdict == "crash").then_some(Answer::Crash),
        }
    }
}

#[pyclass(module = "gridgames._native", frozen)]
pub(super) struct Problem(pub Arc<dyn check::Problem>);

#[pymethods]
impl Problem {
    fn cases(&self, py: Python, seed: Whole, pool: u32) -> Boards {
        let seed = arguments::seed(seed)?;
        run(py, None, |runner| check::cases(&*self.0, seed, pool.into(), runner))
    }

    fn substitutes(&self, py: Python, seed: u64, board: &str) -> Boards {
        run(py, None, |runner| check::substitutes(&*self.0, seed, board, runner))
    }

    fn smaller_edits(&self, py: Python, board: &str) -> Boards {
        run(py, None, |runner| check::smaller_edits(&*self.0, board, runner))
    }

    /// What a board tests: the kind and the traits of each event.
    fn events(&self, py: Python, board: &str) -> PyResult<Vec<(&'static str, Traits)>> {
        let events = run(py, None, |runner| self.0.events(board, runner))?;
        Ok(events.into_iter().map(|event| (event.kind, event.traits)).collect())
    }

    fn find_rare(&self, py: Python, pools: u32) -> PyResult<String> {
        run(py, None, |runner| check::find_rare(&*self.0, pools.into(), runner))
    }

    fn diagnosis(
        &self,
        py: Python,
        seed: u64,
        covering: Vec<String>,
        seen: Vec<(String, Seen)>,
    ) -> PyResult<Diagnosis> {
        let seen = seen.into_iter().map(|(board, seen)| (board, seen.answer())).collect();
        run(py, None, |runner| check::Diagnosis::new(self.0.clone(), seed, covering, seen, runner))
            .map(Diagnosis)
    }

    /// The first step on this board that the mistakes change.
    fn parting(&self, py: Python, board: &str, names: Vec<String>) -> PyResult<Option<Parting>> {
        let engine = self.0.engine(board)?;
        let steps = run(py, None, |runner| self.0.catalogue().parting(&*engine, &names, runner))?;
        Ok(steps.map(|(right, wrong)| {
            let (choices, moves) = right.place;
            (right.when, right.facts, wrong.facts, choices.into_iter().map(pair).collect(), moves)
        }))
    }
}

#[pyclass(module = "gridgames._native")]
pub(super) struct Diagnosis(check::Diagnosis);

#[pymethods]
impl Diagnosis {
    fn next_boards(&mut self, py: Python) -> Boards {
        run(py, None, |runner| self.0.next_boards(runner))
    }

    fn add(&mut self, py: Python, board: String, seen: Seen) -> PyResult<bool> {
        run(py, None, |runner| self.0.add(board, seen.answer(), runner))
    }

    fn mistakes(&self, py: Python) -> PyResult<Vec<Described>> {
        run(py, None, |runner| self.0.mistakes(runner))
    }
}
