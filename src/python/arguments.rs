//! The ranges of the arguments that every game takes. Python has checked their types.

use std::ops::{Range, RangeInclusive};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::error::{Given, within};

pub(super) const MAX_BOARDS: u64 = 10_u64.pow(12);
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
pub(super) fn indices(first: Whole, count: Whole) -> PyResult<Range<u64>> {
    let count = count.within("count", 0..=MAX_BOARDS)?;
    let first = first.within("first", 0..=LARGEST + 1 - count)?;
    Ok(first..first + count)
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
