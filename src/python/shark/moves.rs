//! What a step returns. These classes are native, and lazy, because a step must be cheap.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::python::results::{Pair, cell, pair};
use crate::shark::{self, Bite, Direction};

type SwimFields = (u8, Pair, Pair, u8, u8, Option<u8>);

/// One fish's move. Under `str` it reads as a sentence.
#[pyclass(module = "gridgames", frozen, eq, hash, str = "{0}")]
#[derive(PartialEq, Hash)]
pub(in crate::python) struct Swim(pub shark::Swim);

#[pymethods]
impl Swim {
    /// The number of the fish.
    #[getter]
    fn fish(&self) -> u8 {
        self.0.fish
    }

    /// The cell it was in.
    #[getter]
    fn source(&self) -> Pair {
        pair(self.0.source)
    }

    /// The cell it is in now: `source`, if it had nowhere to go.
    #[getter]
    fn target(&self) -> Pair {
        pair(self.0.target)
    }

    /// The code of the `SharkDirection` it faces now.
    #[getter]
    fn direction(&self) -> u8 {
        self.0.direction.code()
    }

    /// How many times it turned 45 degrees.
    #[getter]
    fn turns(&self) -> u8 {
        self.0.turns
    }

    /// The fish it swapped places with, or `None`.
    #[getter]
    fn swapped(&self) -> Option<u8> {
        self.0.swapped
    }

    fn __repr__(&self) -> String {
        format!("<Swim: {}>", self.0)
    }

    fn _to_fields(&self) -> SwimFields {
        (self.fish(), self.source(), self.target(), self.direction(), self.turns(), self.swapped())
    }

    #[staticmethod]
    fn _from_fields(fields: SwimFields) -> PyResult<Self> {
        let (fish, source, target, code, turns, swapped) = fields;
        let direction = Direction::from_code(code.into());
        let direction = direction.ok_or_else(|| PyValueError::new_err("no such direction"))?;
        let (source, target) = (cell(source), cell(target));
        Ok(Self(shark::Swim { fish, source, target, direction, turns, swapped }))
    }
}

/// One step of the shark game: the bite, and the swims that followed.
#[pyclass(module = "gridgames", frozen)]
pub(in crate::python) struct SharkMove {
    /// The cell that the shark moved to.
    #[pyo3(get)]
    cell: Pair,
    /// The number of the fish it ate.
    #[pyo3(get)]
    fish: u8,
    swims: Swims,
}

enum Swims {
    Played(Bite),
    Unpickled(Vec<shark::Swim>),
}

impl From<Bite> for SharkMove {
    #[inline]
    fn from(bite: Bite) -> Self {
        Self { cell: pair(bite.cell), fish: bite.fish, swims: Swims::Played(bite) }
    }
}

#[pymethods]
impl SharkMove {
    /// A `Swim` for each living fish, in number order.
    #[getter]
    fn swims<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let swims = match &self.swims {
            Swims::Played(bite) => bite.swims(),
            Swims::Unpickled(swims) => swims.clone(),
        };
        PyTuple::new(py, swims.into_iter().map(Swim))
    }

    fn __eq__(&self, other: &Bound<Self>) -> PyResult<bool> {
        self._to_fields(other.py())?.eq(other.get()._to_fields(other.py())?)
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        self._to_fields(py)?.hash()
    }

    fn __str__(&self) -> String {
        format!("the shark eats fish {} at {}", self.fish, cell(self.cell))
    }

    fn __repr__(&self) -> String {
        format!("<SharkMove: {}>", self.__str__())
    }

    fn _to_fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (self.cell, self.fish, self.swims(py)?).into_pyobject(py)
    }

    #[staticmethod]
    fn _from_fields(fields: (Pair, u8, Vec<PyRef<Swim>>)) -> Self {
        let (cell, fish, swims) = fields;
        Self { cell, fish, swims: Swims::Unpickled(swims.iter().map(|swim| swim.0).collect()) }
    }
}
