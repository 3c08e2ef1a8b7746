//! Many shark games. A batch never changes, so threads can share one freely.

use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::game::SharkGame;
use super::rules;
use crate::memory::filled;
use crate::python::arrays::{Array, ArrayChunk, owned};
use crate::python::files::{Source, to_python};
use crate::python::running::{Counts, counts, run, run_with_progress};
use crate::python::{Pair, pair};
use crate::shark::{self, Batch, Recipe};

#[pyclass(module = "gridgames._native", frozen)]
pub(super) struct SharkBatch(Batch);

#[pymethods]
impl SharkBatch {
    #[new]
    fn new(count: usize, shape: (i64, i64), parts: &Bound<PyAny>, start: Pair) -> PyResult<Self> {
        let mut batch = Batch::with_capacity(shape, rules(start), count)?;
        for part in parts.try_iter()? {
            match part?.extract()? {
                ArrayChunk::Bytes(fish, ways) => {
                    batch.extend(fish.as_slice()?, ways.as_slice()?)?
                }
                ArrayChunk::Wide(fish, ways) => batch.extend(fish.as_slice()?, ways.as_slice()?)?,
            }
        }
        Ok(Self(batch))
    }

    #[staticmethod]
    fn parse(read: Source, start: Pair) -> PyResult<Self> {
        Ok(Self(shark::read(read).feed(|boards| Batch::from_boards(boards, rules(start)))?))
    }

    #[staticmethod]
    fn random(
        py: Python,
        seed: u64,
        indices: (u64, u64),
        shape: (i64, i64),
        start: Pair,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let (recipe, indices) = (Recipe::new(shape.0, shape.1)?, indices.0..indices.1);
        run(py, threads, |on| Batch::random(&recipe, rules(start), seed, indices, on)).map(Self)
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

    fn start(&self) -> Pair {
        pair(self.0.rules().start)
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

    /// A record for each board, laid out as `SharkBatch.state` reads it, with `reach` cells of
    /// prey.
    fn positions<'py>(&self, py: Python<'py>, reach: usize) -> Array<'py, u8> {
        let area = self.0.shape().area();
        let describe = |index, record: &mut [u8]| {
            let position = self.0.position(index);
            let (grids, rest) = record.split_at_mut(2 * area);
            let (prey, hunter) = rest.split_at_mut(reach);
            grids[..area].copy_from_slice(position.fish());
            grids[area..].iter_mut().zip(position.directions()).for_each(|(to, code)| *to = code);
            prey.iter_mut().zip(position.line_ahead()).for_each(|(to, (_, fish))| *to = fish);
            let [row, col, direction] = position.shark().map_or([u8::MAX, u8::MAX, 0], |shark| {
                [shark.cell.row as u8, shark.cell.col as u8, shark.direction.code()]
            });
            let [low, high] = position.score().to_le_bytes();
            hunter.copy_from_slice(&[row, col, direction, position.is_done().into(), low, high]);
        };
        let each = 2 * area + reach + 6;
        Ok(run(py, None, |runner| filled(self.0.len(), each, runner, describe))?.into_pyarray(py))
    }

    fn stepped(
        &self,
        py: Python,
        distances: Option<PyReadonlyArray1<i64>>,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let distances = distances.as_ref().map(owned).transpose()?;
        run(py, threads, |runner| self.0.stepped(distances.as_deref(), runner)).map(Self)
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        threads: Option<usize>,
        progress: Option<Py<PyAny>>,
    ) -> Array<'py, i64> {
        let answers = run_with_progress(py, threads, progress, |runner| self.0.solve(runner))?;
        Ok(answers.into_pyarray(py))
    }

    fn tally(&self, py: Python, threads: Option<usize>, top: usize) -> PyResult<Counts> {
        run(py, threads, |runner| Ok(counts(&self.0.solve(runner)?, top)))
    }
}
