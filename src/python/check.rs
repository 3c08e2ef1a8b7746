//! One of the judge's problems, as `check` sees it. Boards come and go as text.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString, PyTuple};

use super::arguments::{self, Value, wrong_type};
use super::results::{Pair, pair, public};
use super::running::run;
use crate::check::{self, Answer, Described, NearMistake, Place};

type Boards = PyResult<Vec<String>>;
type Traits = Vec<(&'static str, String)>;

pub(super) fn to_mistakes(py: Python, mistakes: Vec<Described>) -> PyResult<Bound<PyTuple>> {
    let class = public!(py, "Mistake");
    let made = mistakes.into_iter().map(|it| class.call1((it.name, it.description, it.rule)));
    PyTuple::new(py, made.collect::<PyResult<Vec<_>>>()?)
}

/// The names of `Mistake`s, which may be given as names too.
pub(super) fn names_of(mistakes: Vec<Value>) -> PyResult<Vec<String>> {
    let name_of = |mistake: Value| {
        if mistake.is_instance(public!(mistake.py(), "Mistake"))? {
            mistake.getattr("name")?.extract()
        } else if mistake.is_instance_of::<PyString>() {
            mistake.extract()
        } else {
            wrong_type("a mistake", &mistake, "a Mistake or its name")
        }
    };
    mistakes.into_iter().map(name_of).collect()
}

/// What a solution did: a number or a `Verdict`. It is `None` if no known mistake does that.
pub(super) fn answer_of(result: &Value) -> PyResult<Option<Answer>> {
    let verdicts = public!(result.py(), "Verdict");
    Ok(if result.is_instance_of::<PyInt>() {
        result.extract().ok().map(Answer::Number)
    } else if result.is(verdicts.getattr("TIMEOUT")?) {
        Some(Answer::Hang)
    } else {
        result.is(verdicts.getattr("CRASH")?).then_some(Answer::Crash)
    })
}

fn answers_of(seen: Vec<(String, Value)>) -> PyResult<Vec<(String, Option<Answer>)>> {
    seen.into_iter().map(|(board, result)| Ok((board, answer_of(&result)?))).collect()
}

/// What Python's `Difference` is made from.
#[pyclass(module = "gridgames._native", frozen)]
pub(super) struct FirstDifference(pub check::Difference);

#[pymethods]
impl FirstDifference {
    /// When it comes, what the rules give, and what the program does.
    #[getter]
    fn words(&self) -> (&str, &str, &str) {
        (&self.0.when, &self.0.by_rules, &self.0.by_program)
    }

    /// The bites that lead into the branch that goes wrong.
    #[getter]
    fn bites(&self) -> Vec<Pair> {
        self.0.place.bites().into_iter().map(pair).collect()
    }

    /// How many moves may be the wrong one: more than 1 if only the ends of turns were seen.
    #[getter]
    fn moves(&self) -> u32 {
        match self.0.place {
            Place::Moves { before, last } => last - before,
            Place::Hunt { .. } => 1,
        }
    }
}

#[pyclass(module = "gridgames._native", frozen)]
pub(super) struct Problem(pub Arc<dyn check::Problem>);

#[pymethods]
impl Problem {
    #[getter]
    fn name(&self) -> &'static str {
        self.0.name()
    }

    #[getter]
    fn counts_from(&self) -> u16 {
        self.0.counts_from()
    }

    fn pool(&self, py: Python, seed: &Value, number: u64) -> PyResult<Pool> {
        let seed = arguments::seed(seed)?;
        run(py, None, |runner| check::Pool::new(self.0.clone(), seed, number, runner)).map(Pool)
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

    fn first_difference(
        &self,
        py: Python,
        board: &str,
        mistakes: Vec<Value>,
    ) -> PyResult<Option<FirstDifference>> {
        let (engine, names) = (self.0.engine(board)?, names_of(mistakes)?);
        let found = run(py, None, |on| self.0.catalogue().first_difference(&*engine, &names, on))?;
        Ok(found.map(FirstDifference))
    }

    fn check_limits(&self, board: &str) -> PyResult<()> {
        Ok(self.0.check_limits(board)?)
    }
}

#[pyclass(module = "gridgames._native", frozen)]
pub(super) struct Pool(check::Pool);

#[pymethods]
impl Pool {
    fn cases(&self) -> Vec<String> {
        self.0.cases.clone()
    }

    fn substitutes(&self, py: Python, board: &str) -> Boards {
        run(py, None, |runner| self.0.substitutes(board, runner))
    }

    fn diagnosis(&self, py: Python, seen: Vec<(String, Value)>) -> PyResult<Diagnosis> {
        let seen = answers_of(seen)?;
        run(py, None, |runner| check::Diagnosis::new(&self.0, seen, runner)).map(Diagnosis)
    }

    fn near_search(&self, py: Python, seen: Vec<(String, Value)>) -> PyResult<NearSearch> {
        let seen = answers_of(seen)?;
        run(py, None, |runner| check::NearSearch::new(&self.0, seen, runner)).map(NearSearch)
    }
}

#[pyclass(module = "gridgames._native")]
pub(super) struct Diagnosis(check::Diagnosis);

#[pymethods]
impl Diagnosis {
    fn next_boards(&mut self, py: Python) -> Boards {
        run(py, None, |runner| self.0.next_boards(runner))
    }

    fn add(&mut self, py: Python, board: String, result: &Value) -> PyResult<bool> {
        let answer = answer_of(result)?;
        run(py, None, |runner| self.0.add(board, answer, runner))
    }

    fn mistakes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        to_mistakes(py, run(py, None, |runner| self.0.mistakes(runner))?)
    }
}

#[pyclass(module = "gridgames._native")]
pub(super) struct NearSearch(check::NearSearch);

#[pymethods]
impl NearSearch {
    fn next_boards(&mut self, py: Python) -> Boards {
        run(py, None, |runner| self.0.next_boards(runner))
    }

    fn add(&mut self, py: Python, board: String, result: &Value) -> PyResult<bool> {
        let answer = answer_of(result)?;
        run(py, None, |runner| self.0.add(board, answer, runner))
    }

    /// The mistake, the wrong answers that it gives, all wrong answers, and the answers it does not give.
    fn mistake<'py>(&self, py: Python<'py>) -> PyResult<Option<(Value<'py>, usize, usize, usize)>> {
        let Some(NearMistake { mistake, given, wrong, unexplained }) = self.0.mistake() else {
            return Ok(None);
        };
        Ok(Some((to_mistakes(py, vec![mistake])?.get_item(0)?, given, wrong, unexplained)))
    }
}
