//! What was seen of a run of someone's program, and what is learned from it.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use super::arguments;
use super::check::{FirstDifference, Problem, answer_of};
use super::running::run_with_progress;
use crate::check::Answer;
use crate::follow::{self, Evidence, Site, Time, Value, Variable, Watched};

/// The watcher gives fewer.
const MOST_LEVELS: usize = 16;

type Changes<'py> = Vec<(Time, u32, Option<arguments::Value<'py>>)>;

#[pyclass(module = "gridgames._native", frozen, get_all)]
#[derive(Default)]
pub(super) struct Followed {
    difference: Option<Py<FirstDifference>>,
    line: Option<u32>,
    /// If this is not empty, the program may have gone wrong earlier, in what is named here.
    hidden: &'static str,
    /// If there is no difference: how far the program was seen to be right.
    right: String,
    /// Whether that leaves nothing unseen.
    is_whole: bool,
}

#[pymethods]
impl Problem {
    /// `result` is `None` if the end of the run was not seen.
    fn follow_variables<'py>(
        &self,
        board: &str,
        result: &arguments::Value<'py>,
        variables: Vec<(u32, String, Changes<'py>)>,
        sites: Vec<(bool, Vec<Vec<Time>>)>,
        end: Time,
        stop_if_late: Py<PyAny>,
    ) -> PyResult<Option<Followed>> {
        let variable = |(scope, name, changes): (u32, String, Changes)| {
            let changes = changes.into_iter().map(|(time, line, value)| {
                (time, line, value.map(|it| value_of(&it, MOST_LEVELS)))
            });
            Variable { name: format!("`{name}`"), scope, changes: changes.collect() }
        };
        let site = |(is_loop, mut runs): (bool, Vec<Vec<Time>>)| {
            runs.retain(|run| !run.is_empty());
            Site { runs, is_loop }
        };
        let variables = variables.into_iter().map(variable).collect();
        let sites = sites.into_iter().map(site).filter(|site| !site.runs.is_empty()).collect();
        let watched = Watched { variables, sites, end };
        self.follow(
            result.py(),
            board,
            &Evidence::Variables(watched),
            answer_of(result)?,
            stop_if_late,
        )
    }

    fn follow_prints(
        &self,
        board: &str,
        result: &arguments::Value,
        text: String,
        stop_if_late: Py<PyAny>,
    ) -> PyResult<Option<Followed>> {
        self.follow(result.py(), board, &Evidence::Prints(text), answer_of(result)?, stop_if_late)
    }
}

impl Problem {
    fn follow(
        &self,
        py: Python,
        board: &str,
        evidence: &Evidence,
        ending: Option<Answer>,
        stop_if_late: Py<PyAny>,
    ) -> PyResult<Option<Followed>> {
        let own = |difference| Py::new(py, FirstDifference(difference)).map(Some);
        let followed = run_with_progress(py, None, Some(stop_if_late), |runner| {
            runner.alone(|watch| self.0.follow(board, evidence, ending, watch))
        })?;
        Ok(Some(match followed {
            follow::Followed::Wrong(difference, line) => {
                Followed { difference: own(difference)?, line, ..Followed::default() }
            }
            follow::Followed::WrongOrEarlier(difference, hidden) => {
                Followed { difference: own(difference)?, hidden, ..Followed::default() }
            }
            follow::Followed::Right { words: right, is_whole } => {
                Followed { right, is_whole, ..Followed::default() }
            }
            follow::Followed::Lost => return Ok(None),
        }))
    }
}

/// The watcher gives a list as a tuple, and a map as a list of pairs.
fn value_of(value: &arguments::Value, levels: usize) -> Value {
    let Some(levels) = levels.checked_sub(1) else { return Value::List(Vec::new()) };
    if let Ok(parts) = value.cast::<PyTuple>() {
        Value::List(parts.iter().map(|part| value_of(&part, levels)).collect())
    } else if let Ok(entries) = value.cast::<PyList>() {
        let pairs = entries.iter().filter_map(|entry| entry.extract().ok());
        Value::Map(
            pairs.map(|(key, part)| (value_of(&key, levels), value_of(&part, levels))).collect(),
        )
    } else if let Ok(text) = value.cast::<PyString>() {
        Value::Text(text.to_string_lossy().into())
    } else {
        Value::Number(value.extract().unwrap_or(i64::MAX))
    }
}
