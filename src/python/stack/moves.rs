//! What a step returns. These classes are native, and lazy, because a step must be cheap.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::python::results::{Pair, cell, pair};
use crate::stack::{Direction, Move};

type Fields = (u16, Pair, Pair, u8, Vec<u16>, bool, bool, bool);

/// One piece's move. Under `str` it reads as a sentence.
#[pyclass(module = "gridgames", frozen, eq, hash, str = "{0}")]
#[derive(PartialEq, Hash)]
pub(in crate::python) struct StackMove(pub Move);

#[pymethods]
impl StackMove {
    /// The number of the piece, from 1.
    #[getter]
    fn piece(&self) -> u16 {
        self.0.piece
    }

    /// The cell it stood on.
    #[getter]
    fn source(&self) -> Pair {
        pair(self.0.source)
    }

    /// The cell it stands on now: `source`, if it stayed.
    #[getter]
    fn target(&self) -> Pair {
        pair(self.0.target)
    }

    /// The code of the `StackDirection` it faces now.
    #[getter]
    fn direction(&self) -> u8 {
        self.0.direction.code()
    }

    /// The other pieces it took along, from bottom to top as they stood before.
    #[getter]
    fn carried<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.carried())
    }

    /// Whether it reversed at a blue cell or the edge.
    #[getter]
    fn bounced(&self) -> bool {
        self.0.bounced
    }

    /// Whether it landed on red.
    #[getter]
    fn flipped(&self) -> bool {
        self.0.flipped
    }

    /// Whether it finished the game.
    #[getter]
    fn finished(&self) -> bool {
        self.0.finished
    }

    fn __repr__(&self) -> String {
        format!("<StackMove: {}>", self.0)
    }

    fn _to_fields(&self) -> Fields {
        let Move { piece, bounced, flipped, finished, .. } = self.0;
        let (source, target, carried) = (self.source(), self.target(), self.0.carried().to_vec());
        (piece, source, target, self.direction(), carried, bounced, flipped, finished)
    }

    #[staticmethod]
    fn _from_fields(fields: Fields) -> PyResult<Self> {
        let (piece, source, target, code, carried, bounced, flipped, finished) = fields;
        let direction = Direction::from_code(code.into());
        let direction = direction.ok_or_else(|| PyValueError::new_err("no such direction"))?;
        let (source, target, carried) = (cell(source), cell(target), carried.into());
        Ok(Self(Move { piece, source, target, direction, carried, bounced, flipped, finished }))
    }
}

/// The moves of one step, as a read-only sequence. Under `str` it reads a sentence a line.
#[pyclass(module = "gridgames", frozen, sequence)]
pub(in crate::python) struct StackMoves(pub Vec<Move>);

#[pymethods]
impl StackMoves {
    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let from_start =
            |at: isize| at.wrapping_add_unsigned(if at < 0 { self.0.len() } else { 0 });
        match index.extract().ok().and_then(|at| self.0.get(from_start(at) as usize)) {
            Some(made) => Ok(Bound::new(index.py(), StackMove(made.clone()))?.into_any()),
            // A list does the slicing, and words the errors.
            None => self._to_fields(index.py())?.as_any().get_item(index),
        }
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, pyo3::types::PyIterator>> {
        self._to_fields(py)?.try_iter()
    }

    fn __eq__(&self, other: &Bound<PyAny>) -> bool {
        let others = other.extract::<Vec<PyRef<StackMove>>>();
        others.is_ok_and(|others| others.iter().map(|other| &other.0).eq(&self.0))
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        self._to_fields(py)?.to_tuple().hash()
    }

    fn __str__(&self) -> String {
        self.0.iter().map(Move::to_string).collect::<Vec<_>>().join("\n")
    }

    fn __repr__(&self) -> String {
        let mut pieces = self.0.iter().map(|made| made.piece);
        let first = pieces.next().unwrap_or(0);
        format!("<StackMoves: pieces {first} to {}>", pieces.next_back().unwrap_or(first))
    }

    /// The position of the first move equal to `value`.
    ///
    /// ```pycon
    /// >>> moves = gg.StackGame.random(seed=1).step()
    /// >>> moves.index(moves[2])
    /// 2
    ///
    /// ```
    fn index(&self, value: &Bound<PyAny>) -> PyResult<usize> {
        self._to_fields(value.py())?.index(value)
    }

    /// The number of moves equal to `value`.
    ///
    /// ```pycon
    /// >>> moves = gg.StackGame.random(seed=1).step()
    /// >>> moves.count(moves[2])
    /// 1
    ///
    /// ```
    fn count(&self, value: &Bound<PyAny>) -> PyResult<usize> {
        self._to_fields(value.py())?.as_sequence().count(value)
    }

    fn _to_fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.0.iter().cloned().map(StackMove))
    }

    #[staticmethod]
    fn _from_fields(fields: Vec<PyRef<StackMove>>) -> Self {
        Self(fields.iter().map(|made| made.0.clone()).collect())
    }
}
