//! The ranges of the arguments that every game takes. Python has checked their types.

use std::ops::{Range, RangeInclusive};

use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use super::arrays::owned;
use crate::error::{Given, within};

const MAX_BOARDS: u64 = 10_u64.pow(12);
const MAX_THREADS: usize = 1024;
const LARGEST: u64 = i64::MAX as u64;

/// A Python int of any size.
#[derive(Clone, Copy)]
pub(super) struct Whole(pub Given);

impl FromPyObject<'_, '_> for Whole {
    type Error = PyErr;

    #[inline]
    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let value = value.cast::<PyInt>()?;
        let cut = |_| Ok(if value.lt(0)? { Given::MIN } else { Given::MAX });
        value.extract::<i64>().map(Given::from).or_else(|_| value.extract().or_else(cut)).map(Self)
    }
}

impl Whole {
    /// Unlike a wrong board or rule option, a wrong argument is a plain `ValueError`.
    fn within<T>(self, name: &str, allowed: RangeInclusive<T>) -> PyResult<T>
    where
        T: TryFrom<Given> + PartialOrd + std::fmt::Display,
    {
        within(name, self.0, allowed).map_err(|error| PyValueError::new_err(error.to_string()))
    }
}

pub(super) fn given((first, second): (Whole, Whole)) -> (Given, Given) {
    (first.0, second.0)
}

pub(super) fn limit(name: &str, value: Option<Whole>) -> PyResult<Option<u64>> {
    value.map(|value| value.within(name, 0..=LARGEST)).transpose()
}

/// 0 stands for all cores.
pub(super) fn threads(value: Option<Whole>) -> PyResult<usize> {
    value.map_or(Ok(0), |value| value.within("threads", 1..=MAX_THREADS))
}

pub(super) fn seed(value: Whole) -> PyResult<u64> {
    value.within("seed", 0..=u64::MAX)
}

pub(super) fn index(value: Whole) -> PyResult<u64> {
    value.within("index", 0..=LARGEST)
}

/// The indices of a run of seeded boards.
fn indices(first: Whole, count: Whole) -> PyResult<Range<u64>> {
    let count = count.within("count", 0..=MAX_BOARDS)?;
    let first = first.within("first", 0..=LARGEST + 1 - count)?;
    Ok(first..first + count)
}

/// Some boards of a seed, from `(seed, first, count)` or `(seed, array of indices)`.
pub(super) struct Seeded {
    pub seed: u64,
    pub count: usize,
    first: u64,
    listed: Option<Vec<u64>>,
}

impl Seeded {
    #[inline]
    pub fn index(&self, board: usize) -> u64 {
        self.listed.as_ref().map_or(self.first + board as u64, |indices| indices[board])
    }
}

impl FromPyObject<'_, '_> for Seeded {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok((given, first, count)) = value.extract() {
            let (seed, run) = (seed(given)?, indices(first, count)?);
            return Ok(Self { seed, count: run.size_hint().0, first: run.start, listed: None });
        }
        let (given, indices): (Whole, PyReadonlyArray1<u64>) = value.extract()?;
        let listed = owned(&indices)?;
        Ok(Self { seed: seed(given)?, count: listed.len(), first: 0, listed: Some(listed) })
    }
}

/// The start and the stop of a run of seeded boards, for those who make it in parts.
#[pyfunction]
pub(super) fn index_range(first: Whole, count: Whole) -> PyResult<(u64, u64)> {
    indices(first, count).map(|range| (range.start, range.end))
}

/// The number of boards in some arrays.
pub(super) fn boards(count: u64) -> crate::Result<usize> {
    within("the number of boards", count, 0..=MAX_BOARDS)?.try_into().or(Err(crate::Error::Memory))
}
