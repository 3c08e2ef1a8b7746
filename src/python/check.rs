//! One of the judge's problems, as `check` sees it. Boards come and go as text.

use pyo3::prelude::*;

use super::arguments::{self, Whole};
use super::running::run;
use crate::check;

type Boards = PyResult<Vec<String>>;
type Traits = Vec<(&'static str, String)>;

#[pyclass(module = "gridgames._native", frozen)]
pub(super) struct Problem(pub Box<dyn check::Problem>);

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
}
