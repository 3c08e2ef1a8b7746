//! Many stack games.

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyTuple};

use super::game::StackGame;
use super::options::{self, recipe, rules};
use crate::filling::filled;
use crate::memory::ensure_room_for_game;
use crate::python::Options;
use crate::python::arguments::{self, Seeded, Whole};
use crate::python::arrays::{Array, ArrayChunk, Wide, optional, owned, shaped, signed, with_slice};
use crate::python::current::Current;
use crate::python::files::{Source, to_python};
use crate::python::running::{on_all_cores, run, run_with_progress};
use crate::stack::builder::{Builder, Setup};
use crate::stack::{self, Batch, Piece};

#[pyclass(module = "gridgames._native", frozen)]
pub(super) struct StackBatch(Current<Batch>);

impl From<Batch> for StackBatch {
    fn from(batch: Batch) -> Self {
        Self(Current::new(batch))
    }
}

/// Takes chunks of colours, pieces, heights and next pieces.
pub(super) fn build(mut builder: Builder, chunks: &Bound<PyAny>) -> PyResult<Batch> {
    for chunk in chunks.try_iter()? {
        let (colors, pieces, heights, next): (ArrayChunk, ArrayChunk, Option<Wide>, Option<Wide>) =
            chunk?.extract()?;
        let (heights, next_pieces) = (optional(&heights)?, optional(&next)?);
        with_slice!(colors, {
            with_slice!(pieces, {
                let setup = Setup { colors, pieces: pieces.as_chunks().0, heights, next_pieces };
                on_all_cores(builder.parts(setup)?)?;
            });
        });
    }
    Ok(builder.finish()?)
}

/// A batch, or a game as a batch of one.
fn as_batch(part: &Bound<PyAny>) -> PyResult<Batch> {
    part.py().check_signals()?;
    match part.cast::<StackBatch>() {
        Ok(batch) => Ok(batch.get().0.snapshot()),
        Err(_) => Ok(Batch::of_game(&part.cast::<StackGame>()?.try_borrow()?.0)?),
    }
}

#[pymethods]
impl StackBatch {
    #[new]
    fn new(
        count: u64,
        size: (i64, i64),
        pieces_each: usize,
        chunks: &Bound<PyAny>,
        options: Options,
    ) -> PyResult<Self> {
        let count = Some(arguments::boards(count)?);
        build(Builder::new(size, pieces_each, rules(&options)?, count)?, chunks).map(Self::from)
    }

    #[staticmethod]
    fn parse(read: Source, options: Options) -> PyResult<Self> {
        let (given, mut boards) = (options::given_rules(&options)?, stack::read(read));
        let batch = boards.feed(|boards| Batch::from_boards(boards, Default::default()))?;
        Ok(batch.with_rules(given.over(boards.rules()))?.into())
    }

    #[staticmethod]
    fn random(
        py: Python,
        boards: Seeded,
        options: Options,
        threads: Option<Whole>,
    ) -> PyResult<Self> {
        let (recipe, rules, Seeded { seed, count, .. }) =
            (recipe(&options)?, rules(&options)?, &boards);
        let index_of = |board| boards.index(board);
        run(py, threads, |on| Batch::random_at(&recipe, rules, *seed, *count, index_of, on))
            .map(Self::from)
    }

    #[staticmethod]
    fn concat(py: Python, parts: Vec<Bound<PyAny>>) -> PyResult<Self> {
        let parts: Vec<Batch> = parts.iter().map(as_batch).collect::<PyResult<_>>()?;
        run(py, None, |runner| Batch::concat(&parts, runner)).map(Self::from)
    }

    #[staticmethod]
    fn from_bytes(py: Python, stored: &[u8]) -> PyResult<Self> {
        run(py, None, |runner| Batch::from_bytes(stored, runner)).map(Self::from)
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let batch = self.0.snapshot();
        to_python(py, &run(py, None, |runner| batch.to_bytes(runner))?)
    }

    fn to_text<'py>(
        &self,
        py: Python<'py>,
        start: usize,
        stop: usize,
    ) -> PyResult<Bound<'py, PyBytes>> {
        to_python(py, self.0.read(|batch| batch.to_text(start..stop.min(batch.len())))?.as_bytes())
    }

    fn rules_line(&self) -> String {
        self.0.read(Batch::rules).to_text()
    }

    fn copy(&self) -> Self {
        self.0.snapshot().into()
    }

    fn __len__(&self) -> usize {
        self.0.read(Batch::len)
    }

    fn shape(&self) -> (usize, usize) {
        self.0.read(|batch| (batch.shape().rows(), batch.shape().cols()))
    }

    fn bytes_each(&self) -> usize {
        self.0.read(|batch| batch.shape().area() + batch.pieces_each() * size_of::<Piece>())
    }

    fn pieces_each(&self) -> usize {
        self.0.read(Batch::pieces_each)
    }

    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        options::of_rules(py, self.0.read(Batch::rules))
    }

    fn game(&self, index: usize) -> PyResult<Option<StackGame>> {
        ensure_room_for_game()?;
        Ok(self.0.read(|batch| batch.game(index)).map(StackGame))
    }

    fn select(&self, py: Python, indices: PyReadonlyArray1<usize>) -> PyResult<Self> {
        let (batch, indices) = (self.0.snapshot(), owned(&indices)?);
        run(py, None, |runner| batch.select(&indices, runner)).map(Self::from)
    }

    fn assign(&self, indices: PyReadonlyArray1<usize>, part: &Bound<PyAny>) -> PyResult<()> {
        let (py, indices, part) = (part.py(), owned(&indices)?, as_batch(part)?);
        let bytes = indices.len().saturating_mul(self.bytes_each());
        let assign =
            |batch: &mut Batch, runner: &crate::Runner| batch.assign(&indices, &part, runner);
        self.0.edit(py, bytes, |batch| batch.assigns_in_place(&part), assign)
    }

    fn reset(&self, py: Python, indices: Option<PyReadonlyArray1<usize>>) -> PyResult<()> {
        let indices = indices.as_ref().map(owned).transpose()?;
        let bytes = indices.as_ref().map_or(0, Vec::len).saturating_mul(self.bytes_each());
        self.0.edit(py, bytes, Batch::resets_in_place, |it, on| it.reset(indices.as_deref(), on))
    }

    /// The starting `colors` or `pieces`.
    fn starts<'py>(&self, py: Python<'py>, name: &str) -> Array<'py> {
        let (batch, (rows, cols)) = (self.0.snapshot(), self.shape());
        if name == "pieces" {
            return places(py, batch.starting_pieces(), batch.pieces_each());
        }
        let (colors, area) = (bytemuck::cast_slice(batch.colors()), rows * cols);
        let copy = |index, own: &mut [u8]| own.copy_from_slice(&colors[index * area..][..area]);
        let colors = run(py, None, |runner| filled(batch.len(), area, runner, copy))?;
        signed(py, colors, &[batch.len(), rows, cols])
    }

    /// The fields of `StackBatchState`.
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let batch = self.0.snapshot();
        let (count, each, pieces) = (batch.len(), batch.pieces_each(), batch.pieces());
        let fields = [
            places(py, pieces, each)?,
            listed(py, &[count, each], |at| i32::from(pieces[at].height))?,
            listed(py, &[count], |index| batch.turn(index).0 as i64)?,
            listed(py, &[count], |index| batch.turn(index).1)?,
            listed(py, &[count], |index| batch.next_piece(index).map_or(0, i32::from))?,
        ];
        PyTuple::new(py, fields)
    }

    fn step(&self, py: Python, threads: Option<Whole>) -> PyResult<()> {
        self.0.replace(py, threads, |batch, runner| batch.stepped(runner))
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        max_turns: Option<Whole>,
        threads: Option<Whole>,
        progress: Option<Py<PyAny>>,
    ) -> Array<'py> {
        let (batch, max_turns) = (self.0.snapshot(), options::max_turns(max_turns)?);
        let answers = run_with_progress(py, threads, progress, |on| batch.solve(max_turns, on))?;
        shaped(py, answers, &[batch.len()])
    }

    fn cycle<'py>(
        &self,
        py: Python<'py>,
        threads: Option<Whole>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let batch = self.0.snapshot();
        let [start, period] = run_with_progress(py, threads, progress, |on| batch.cycles(on))?;
        Ok((shaped(py, start, &[batch.len()])?, shaped(py, period, &[batch.len()])?))
    }
}

/// Row, column and direction of every piece.
fn places<'py>(py: Python<'py>, pieces: &[Piece], each: usize) -> Array<'py> {
    let describe = |index: usize, fields: &mut [i32]| {
        let Piece { cell, direction, .. } = pieces[index];
        fields.copy_from_slice(&[cell.row.into(), cell.col.into(), direction.code().into()]);
    };
    let places = run(py, None, |runner| filled(pieces.len(), 3, runner, describe))?;
    shaped(py, places, &[pieces.len() / each, each, 3])
}

/// An array of this shape, from the value at each flat index.
fn listed<'py, T: numpy::Element + bytemuck::Zeroable>(
    py: Python<'py>,
    shape: &[usize],
    value: impl Fn(usize) -> T + Sync,
) -> Array<'py> {
    let fill = |index, out: &mut [T]| out[0] = value(index);
    shaped(py, run(py, None, |runner| filled(shape.iter().product(), 1, runner, fill))?, shape)
}
