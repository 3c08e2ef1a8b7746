//! Many stack games.

use pyo3::prelude::*;

use super::game::StackGame;
use crate::python::arguments::{Value, amount, limit};
use crate::python::arrays::{Array, shaped};
use crate::python::batch_class::batch_class;
use crate::python::running::{run, run_with_progress};
use crate::words::with_commas;

batch_class!(
    StackBatch,
    StackGame,
    stack,
    rules(goal, bottom_only),
    recipe(shape, pieces, red, blue)
);

#[pymethods]
impl StackBatch {
    #[getter]
    fn goal(&self) -> u64 {
        self.0.read(|batch| batch.rules().goal())
    }

    #[getter]
    fn bottom_only(&self) -> bool {
        self.0.read(|batch| batch.rules().bottom_only())
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        super::arrays::state(py, &self.0.snapshot())
    }

    fn step(&self, turns: &Value, threads: Option<&Value>) -> PyResult<()> {
        let (py, turns) = (turns.py(), amount("turns", turns)?);
        self.0.replace(py, threads, |batch, runner| batch.stepped(turns, runner))
    }

    fn tally<'py>(
        &self,
        max_turns: &Value<'py>,
        threads: Option<&Value>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Value<'py>> {
        let (py, batch, last) =
            (max_turns.py(), self.0.snapshot(), amount("max_turns", max_turns)?);
        let tallies = run_with_progress(py, threads, progress, |runner| batch.tally(last, runner))?;
        super::arrays::tally(py, &tallies)
    }

    fn moved_to(&self, py: Python, present: &Self) -> PyResult<Self> {
        let (batch, present) = (self.0.snapshot(), present.0.snapshot());
        run(py, None, |runner| batch.moved_to(&present, runner)).map(Self::from)
    }

    fn solve<'py>(
        &self,
        max_turns: &Value<'py>,
        threads: Option<&Value>,
        progress: Option<Py<PyAny>>,
    ) -> Array<'py> {
        let (py, batch, last) = (max_turns.py(), self.0.snapshot(), limit("max_turns", max_turns)?);
        let answers = run_with_progress(py, threads, progress, |runner| batch.solve(last, runner))?;
        shaped(py, answers, &[batch.len()])
    }

    fn cycle<'py>(
        &self,
        py: Python<'py>,
        threads: Option<&Value>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<(Value<'py>, Value<'py>)> {
        let batch = self.0.snapshot();
        let [start, period] = run_with_progress(py, threads, progress, |on| batch.cycles(on))?;
        Ok((shaped(py, start, &[batch.len()])?, shaped(py, period, &[batch.len()])?))
    }

    fn __repr__(&self) -> String {
        let batch = self.0.snapshot();
        let (count, rules) = (with_commas(batch.len() as u64), batch.rules().keywords(", "));
        let size = format!("{} with {} pieces", batch.shape(), batch.pieces_each());
        format!("<StackBatch of {count} boards, {size}{rules}>")
    }
}
