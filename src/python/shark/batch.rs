//! Many shark games.

use pyo3::prelude::*;

use super::game::SharkGame;
use crate::python::arguments::{Value, limit};
use crate::python::arrays::{Array, Wide, owned, shaped, signed};
use crate::python::batch_class::batch_class;
use crate::python::results::{Pair, pair, public};
use crate::python::running::{run, run_with_progress};
use crate::shark::Hunts;
use crate::words::with_commas;

batch_class!(SharkBatch, SharkGame, shark, rules(start), recipe(shape));

type Progress = Option<Py<PyAny>>;

#[pymethods]
impl SharkBatch {
    #[getter]
    fn start(&self) -> Pair {
        self.0.read(|batch| pair(batch.rules().start))
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        super::arrays::state(py, &self.0.snapshot())
    }

    fn step(&self, py: Python, distances: Option<Wide>, threads: Option<&Value>) -> PyResult<()> {
        let distances = distances.as_ref().map(owned).transpose()?;
        self.0.replace(py, threads, |batch, runner| batch.stepped(distances.as_deref(), runner))
    }

    fn solve<'py>(
        &self,
        max_tree_size: &Value<'py>,
        threads: Option<&Value>,
        progress: Progress,
    ) -> Array<'py> {
        let (py, batch) = (max_tree_size.py(), self.0.snapshot());
        let most = limit("max_tree_size", max_tree_size)?;
        let answers = run_with_progress(py, threads, progress, |on| batch.solve_within(most, on))?;
        shaped(py, answers, &[batch.len()])
    }

    fn tree_size<'py>(
        &self,
        max_tree_size: &Value<'py>,
        threads: Option<&Value>,
        progress: Progress,
    ) -> Array<'py> {
        let (py, batch) = (max_tree_size.py(), self.0.snapshot());
        let most = limit("max_tree_size", max_tree_size)?;
        let sizes = run_with_progress(py, threads, progress, |on| batch.tree_sizes(most, on))?;
        shaped(py, sizes, &[batch.len()])
    }

    fn paths<'py>(&self, py: Python<'py>) -> Array<'py> {
        let batch = self.0.snapshot();
        signed(py, run(py, None, |on| batch.paths(on))?, &[batch.len(), batch.shape().area()])
    }

    fn moved_to(&self, py: Python, present: &Self, paths: &[u8]) -> PyResult<Self> {
        let (batch, present) = (self.0.snapshot(), present.0.snapshot());
        run(py, None, |runner| batch.moved_to(&present, paths, runner)).map(Self::from)
    }

    fn values<'py>(
        &self,
        py: Python<'py>,
        threads: Option<&Value>,
        progress: Progress,
    ) -> Array<'py> {
        let batch = self.0.snapshot();
        let values = run_with_progress(py, threads, progress, |runner| batch.values(runner))?;
        shaped(py, values, &[batch.len(), batch.reach()])
    }

    fn hunts<'py>(
        &self,
        py: Python<'py>,
        threads: Option<&Value>,
        progress: Progress,
    ) -> PyResult<Value<'py>> {
        let batch = self.0.snapshot();
        let hunts = run_with_progress(py, threads, progress, |runner| batch.hunts(runner))?;
        let (count, Hunts { answer, bites, longest, path, eaten }) = (batch.len(), hunts);
        public!(py, "SharkBatchResult").call1((
            shaped(py, answer, &[count])?,
            shaped(py, bites, &[count])?,
            shaped(py, path, &[count, longest, 2])?,
            signed(py, eaten, &[count, longest])?,
        ))
    }

    fn __repr__(&self) -> String {
        let batch = self.0.snapshot();
        let (count, rules) = (with_commas(batch.len() as u64), batch.rules().keywords(", "));
        format!("<SharkBatch of {count} boards, {}{rules}>", batch.shape())
    }
}
