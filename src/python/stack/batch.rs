//! Many stack games. A batch never changes, so threads can share one freely.

use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use super::game::StackGame;
use super::options::{self, recipe, rules};
use crate::memory::filled;
use crate::python::Options;
use crate::python::arguments::{self, Whole};
use crate::python::arrays::{Array, ArrayChunk, owned};
use crate::python::files::{Source, to_python};
use crate::python::running::{run, run_with_progress};
use crate::stack::{self, Batch, Piece};

#[pyclass(module = "gridgames._native", frozen)]
pub(super) struct StackBatch(Batch);

#[pymethods]
impl StackBatch {
    #[new]
    fn new(
        count: u64,
        shape: (i64, i64),
        pieces_each: usize,
        chunks: &Bound<PyAny>,
        options: Options,
    ) -> PyResult<Self> {
        let count = arguments::boards(count)?;
        let mut batch = Batch::with_capacity(shape, pieces_each, rules(&options)?, count)?;
        for chunk in chunks.try_iter()? {
            match chunk?.extract()? {
                ArrayChunk::Bytes(colors, pieces) => {
                    batch.extend(colors.as_slice()?, pieces.as_slice()?.as_chunks().0)?;
                }
                ArrayChunk::Wide(colors, pieces) => {
                    batch.extend(colors.as_slice()?, pieces.as_slice()?.as_chunks().0)?;
                }
            }
        }
        Ok(Self(batch))
    }

    #[staticmethod]
    fn parse(read: Source, options: Options) -> PyResult<Self> {
        let rules = rules(&options)?;
        Ok(Self(stack::read(read).feed(|boards| Batch::from_boards(boards, rules))?))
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

    fn bytes_each(&self) -> usize {
        self.0.shape().area() + self.0.pieces_each() * size_of::<Piece>()
    }

    fn pieces_each(&self) -> usize {
        self.0.pieces_each()
    }

    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        options::of_rules(py, self.0.rules())
    }

    fn game(&self, index: usize) -> Option<StackGame> {
        self.0.game(index).map(StackGame)
    }

    fn select(&self, py: Python, indices: PyReadonlyArray1<usize>) -> PyResult<Self> {
        let indices = owned(&indices)?;
        run(py, None, |runner| self.0.select(&indices, runner)).map(Self)
    }

    fn colors<'py>(&self, py: Python<'py>) -> Array<'py, u8> {
        let (colors, area) = (bytemuck::cast_slice(self.0.colors()), self.0.shape().area());
        let copy = |index, own: &mut [u8]| own.copy_from_slice(&colors[index * area..][..area]);
        Ok(run(py, None, |runner| filled(self.0.len(), area, runner, copy))?.into_pyarray(py))
    }

    /// Row, column, direction and height of every piece, now or at the start.
    fn pieces<'py>(&self, py: Python<'py>, present: bool) -> Array<'py, i32> {
        let pieces = if present { self.0.pieces() } else { self.0.starting_pieces() };
        let describe = |index: usize, fields: &mut [i32]| {
            let Piece { cell, direction, height } = pieces[index];
            let own = [cell.row, cell.col, direction.code().into(), height];
            fields.copy_from_slice(&own.map(i32::from));
        };
        Ok(run(py, None, |runner| filled(pieces.len(), 4, runner, describe))?.into_pyarray(py))
    }

    /// For every board, the turns begun and whether it has finished.
    fn turns<'py>(&self, py: Python<'py>) -> Array<'py, i64> {
        let describe = |index, fields: &mut [i64]| {
            let (turn, done) = self.0.turn(index);
            fields.copy_from_slice(&[turn as i64, done.into()]);
        };
        Ok(run(py, None, |runner| filled(self.0.len(), 2, runner, describe))?.into_pyarray(py))
    }

    fn stepped(&self, py: Python, threads: Option<Whole>) -> PyResult<Self> {
        run(py, threads, |runner| self.0.stepped(runner)).map(Self)
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        max_turns: Option<Whole>,
        threads: Option<Whole>,
        progress: Option<Py<PyAny>>,
    ) -> Array<'py, i64> {
        let max_turns = options::max_turns(max_turns)?;
        let answers = run_with_progress(py, threads, progress, |on| self.0.solve(max_turns, on))?;
        Ok(answers.into_pyarray(py))
    }
}
