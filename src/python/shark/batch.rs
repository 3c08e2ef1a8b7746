//! Many shark games. A batch never changes, so threads can share one freely.

use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyTuple};

use super::game::SharkGame;
use super::options::{self, recipe, rules};
use crate::memory::filled;
use crate::python::Options;
use crate::python::arguments::{self, Whole};
use crate::python::arrays::{Array, ArrayChunk, owned, shaped};
use crate::python::files::{Source, to_python};
use crate::python::running::{run, run_with_progress};
use crate::shark::{self, Batch, BatchState};

#[pyclass(module = "gridgames._native", frozen)]
pub(super) struct SharkBatch(Batch);

#[pymethods]
impl SharkBatch {
    #[new]
    fn new(
        count: u64,
        shape: (i64, i64),
        chunks: &Bound<PyAny>,
        options: Options,
    ) -> PyResult<Self> {
        let mut batch = Batch::with_capacity(shape, rules(&options)?, arguments::boards(count)?)?;
        for chunk in chunks.try_iter()? {
            match chunk?.extract()? {
                ArrayChunk::Bytes(fish, ways) => {
                    batch.extend(fish.as_slice()?, ways.as_slice()?)?
                }
                ArrayChunk::Wide(fish, ways) => batch.extend(fish.as_slice()?, ways.as_slice()?)?,
            }
        }
        Ok(Self(batch))
    }

    #[staticmethod]
    fn parse(read: Source, options: Options) -> PyResult<Self> {
        let rules = rules(&options)?;
        Ok(Self(shark::read(read).feed(|boards| Batch::from_boards(boards, rules))?))
    }

    #[staticmethod]
    fn random(
        py: Python,
        seed: Whole,
        first: Whole,
        count: Whole,
        options: Options,
        threads: Option<Whole>,
    ) -> PyResult<Self> {
        let (seed, indices) = (arguments::seed(seed)?, arguments::indices(first, count)?);
        let (recipe, rules) = (recipe(&options)?, rules(&options)?);
        run(py, threads, |runner| Batch::random(&recipe, rules, seed, indices, runner)).map(Self)
    }

    #[staticmethod]
    fn from_bytes(py: Python, stored: &[u8]) -> PyResult<Self> {
        run(py, None, |runner| Batch::from_bytes(stored, runner)).map(Self)
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        to_python(py, &run(py, None, |runner| self.0.to_bytes(runner))?)
    }

    fn to_text<'py>(
        &self,
        py: Python<'py>,
        start: usize,
        stop: usize,
    ) -> PyResult<Bound<'py, PyBytes>> {
        to_python(py, self.0.to_text(start..stop.min(self.0.len()))?.as_bytes())
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn shape(&self) -> (usize, usize) {
        (self.0.shape().rows(), self.0.shape().cols())
    }

    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        options::of_rules(py, self.0.rules())
    }

    fn bytes_each(&self) -> usize {
        self.0.shape().area()
    }

    fn game(&self, index: usize) -> Option<SharkGame> {
        self.0.game(index).map(SharkGame)
    }

    fn select(&self, py: Python, indices: PyReadonlyArray1<usize>) -> PyResult<Self> {
        let indices = owned(&indices)?;
        run(py, None, |runner| self.0.select(&indices, runner)).map(Self)
    }

    /// The starting boards' direction codes, or else their fish.
    fn grids<'py>(&self, py: Python<'py>, directions: bool) -> Array<'py, u8> {
        let copy = |index, own: &mut [u8]| {
            let board = self.0.board(index);
            own.copy_from_slice(if directions { board.directions() } else { board.fish() });
        };
        let area = self.0.shape().area();
        Ok(run(py, None, |runner| filled(self.0.len(), area, runner, copy))?.into_pyarray(py))
    }

    /// The fields of `SharkBatchState`.
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let state = run(py, None, |runner| self.0.state(runner))?;
        let BatchState { fish, directions, shark, shark_direction, score, done, prey } = state;
        let (count, (rows, cols)) = (self.0.len(), self.shape());
        let fields = [
            shaped(py, fish, &[count, rows, cols])?,
            shaped(py, directions, &[count, rows, cols])?,
            shaped(py, shark, &[count, 2])?,
            shaped(py, shark_direction, &[count])?,
            shaped(py, score, &[count])?,
            shaped(py, done, &[count])?,
            shaped(py, prey, &[count, self.0.reach()])?,
        ];
        PyTuple::new(py, fields)
    }

    fn stepped(
        &self,
        py: Python,
        distances: Option<PyReadonlyArray1<i64>>,
        threads: Option<Whole>,
    ) -> PyResult<Self> {
        let distances = distances.as_ref().map(owned).transpose()?;
        run(py, threads, |runner| self.0.stepped(distances.as_deref(), runner)).map(Self)
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        threads: Option<Whole>,
        progress: Option<Py<PyAny>>,
    ) -> Array<'py, i64> {
        let answers = run_with_progress(py, threads, progress, |runner| self.0.solve(runner))?;
        Ok(answers.into_pyarray(py))
    }
}
