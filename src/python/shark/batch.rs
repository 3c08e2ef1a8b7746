//! Many shark games.

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyTuple};

use super::game::SharkGame;
use super::options::{self, recipe, rules};
use crate::filling::filled;
use crate::memory::ensure_room_for_game;
use crate::python::Options;
use crate::python::arguments::{self, Seeded, Whole};
use crate::python::arrays::{Array, ArrayChunk, Wide, optional, owned, shaped, signed, with_slice};
use crate::python::current::Current;
use crate::python::files::{Source, to_python};
use crate::python::running::{on_all_cores, run, run_with_progress};
use crate::shark::builder::Builder;
use crate::shark::setup::SharkSetup;
use crate::shark::{self, Batch, BatchState, Hunts};

#[pyclass(module = "gridgames._native", frozen)]
pub(super) struct SharkBatch(Current<Batch>);

impl From<Batch> for SharkBatch {
    fn from(batch: Batch) -> Self {
        Self(Current::new(batch))
    }
}

/// Takes chunks of fish and directions, and of the sharks' cells, directions and scores.
pub(super) fn build(mut builder: Builder, chunks: &Bound<PyAny>) -> PyResult<Batch> {
    type Chunk<'py, T> = (ArrayChunk<'py>, ArrayChunk<'py>, T, T, T);
    for chunk in chunks.try_iter()? {
        let (fish, directions, cells, ways, scores): Chunk<Option<Wide>> = chunk?.extract()?;
        let (cells, ways, scores) = (optional(&cells)?, optional(&ways)?, optional(&scores)?);
        let shark_of = |index: usize| SharkSetup {
            cell: cells.map_or(SharkSetup::NONE.cell, |all| all.as_chunks().0[index]),
            direction: ways.map_or(0, |all| all[index]),
            score: scores.map_or(0, |all| all[index]),
        };
        with_slice!(fish, {
            with_slice!(directions, on_all_cores(builder.parts(fish, directions, shark_of)?)?);
        });
    }
    Ok(builder.finish())
}

/// A batch, or a game as a batch of one.
fn as_batch(part: &Bound<PyAny>) -> PyResult<Batch> {
    part.py().check_signals()?;
    match part.cast::<SharkBatch>() {
        Ok(batch) => Ok(batch.get().0.snapshot()),
        Err(_) => Ok(Batch::of_game(&part.cast::<SharkGame>()?.try_borrow()?.0)?),
    }
}

#[pymethods]
impl SharkBatch {
    #[new]
    fn new(
        count: u64,
        size: (i64, i64),
        has_sharks: bool,
        chunks: &Bound<PyAny>,
        options: Options,
    ) -> PyResult<Self> {
        let count = Some(arguments::boards(count)?);
        build(Builder::new(size, rules(&options)?, count, has_sharks)?, chunks).map(Self::from)
    }

    #[staticmethod]
    fn parse(read: Source, options: Options) -> PyResult<Self> {
        let (given, mut boards) = (options::given_rules(&options)?, shark::read(read));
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
        self.0.read(|batch| batch.shape().area())
    }

    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        options::of_rules(py, self.0.read(Batch::rules))
    }

    fn game(&self, index: usize) -> PyResult<Option<SharkGame>> {
        ensure_room_for_game()?;
        Ok(self.0.read(|batch| batch.game(index)).map(SharkGame))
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

    /// The starting `fish` or `directions`.
    fn starts<'py>(&self, py: Python<'py>, name: &str) -> Array<'py> {
        let (batch, (rows, cols), is_fish) = (self.0.snapshot(), self.shape(), name == "fish");
        let copy = |index, own: &mut [u8]| {
            let board = batch.board(index);
            own.copy_from_slice(if is_fish { board.fish() } else { board.directions() });
        };
        let grids = run(py, None, |runner| filled(batch.len(), rows * cols, runner, copy))?;
        signed(py, grids, &[batch.len(), rows, cols])
    }

    /// The fields of `SharkBatchState`.
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (batch, (rows, cols)) = (self.0.snapshot(), self.shape());
        let (count, state) = (batch.len(), run(py, None, |runner| batch.state(runner))?);
        let BatchState { fish, directions, shark, shark_direction, score, done, prey } = state;
        let fields = [
            signed(py, fish, &[count, rows, cols])?,
            signed(py, directions, &[count, rows, cols])?,
            shaped(py, shark, &[count, 2])?,
            signed(py, shark_direction, &[count])?,
            shaped(py, score, &[count])?,
            shaped(py, done, &[count])?,
            signed(py, prey, &[count, batch.reach()])?,
        ];
        PyTuple::new(py, fields)
    }

    fn step(&self, py: Python, distances: Option<Wide>, threads: Option<Whole>) -> PyResult<()> {
        let distances = distances.as_ref().map(owned).transpose()?;
        self.0.replace(py, threads, |batch, runner| batch.stepped(distances.as_deref(), runner))
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        threads: Option<Whole>,
        progress: Option<Py<PyAny>>,
    ) -> Array<'py> {
        let batch = self.0.snapshot();
        shaped(py, run_with_progress(py, threads, progress, |on| batch.solve(on))?, &[batch.len()])
    }

    fn values<'py>(
        &self,
        py: Python<'py>,
        threads: Option<Whole>,
        progress: Option<Py<PyAny>>,
    ) -> Array<'py> {
        let batch = self.0.snapshot();
        let values = run_with_progress(py, threads, progress, |runner| batch.values(runner))?;
        shaped(py, values, &[batch.len(), batch.reach()])
    }

    /// The fields of `SharkBatchResult`.
    fn hunts<'py>(
        &self,
        py: Python<'py>,
        threads: Option<Whole>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let batch = self.0.snapshot();
        let hunts = run_with_progress(py, threads, progress, |runner| batch.hunts(runner))?;
        let (count, Hunts { answer, bites, longest, path, eaten }) = (batch.len(), hunts);
        let fields = [
            shaped(py, answer, &[count])?,
            shaped(py, bites, &[count])?,
            shaped(py, path, &[count, longest, 2])?,
            signed(py, eaten, &[count, longest])?,
        ];
        PyTuple::new(py, fields)
    }
}
