//! The types and ranges of single arguments. An error names the argument and its value.

use std::fmt::Display;
use std::ops::RangeInclusive;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyString, PyType};

use super::errors::BoardError;
use crate::error::{Given, within};

/// A value as the user gave it.
pub(super) type Value<'py> = Bound<'py, PyAny>;

const MAX_BOARDS: u64 = 10_u64.pow(12);
const MAX_THREADS: usize = 1024;
const LARGEST: u64 = i64::MAX as u64;

/// A value for a message: short, however large it is.
#[pyfunction]
pub(super) fn show(value: &Value) -> PyResult<String> {
    if value.is_instance_of::<PyInt>() {
        let bits: u64 = value.call_method0("bit_length")?.extract()?;
        if bits > 100 {
            return Ok(format!("a number of about {} digits", bits * 30_103 / 100_000 + 1));
        }
    }
    let text = match value.cast::<PyType>() {
        Ok(class) => class.name()?.to_string(),
        Err(_) => value.repr()?.to_string(),
    };
    Ok(if text.chars().count() <= 40 { text } else { format!("{text:.37}...") })
}

pub(super) fn wrong_type<T>(name: &str, value: &Value, wanted: &str) -> PyResult<T> {
    Err(PyTypeError::new_err(format!("{name} is {}; it must be {wanted}", show(value)?)))
}

/// A whole number of any type, such as `1e6` or one of numpy's.
#[pyfunction]
pub(super) fn whole(name: &str, value: &Value) -> PyResult<Given> {
    if let Ok(number) = value.extract::<i64>() {
        return Ok(number.into());
    }
    let is_float = value.get_type().hasattr("is_integer")?;
    let number = match value.call_method0("__index__") {
        Ok(number) => number,
        Err(_) if is_float && value.call_method0("is_integer")?.is_truthy()? => {
            value.py().get_type::<PyInt>().call1((value,))?
        }
        Err(_) => return wrong_type(name, value, "a whole number"),
    };
    number.extract().or_else(|_| Ok(if number.lt(0)? { Given::MIN } else { Given::MAX }))
}

#[pyfunction]
pub(super) fn flag(name: &str, value: &Value) -> PyResult<bool> {
    for truth in [false, true] {
        if !is_array(value) && value.eq(PyBool::new(value.py(), truth))? {
            return Ok(truth);
        }
    }
    wrong_type(name, value, "True or False")
}

#[pyfunction]
pub(super) fn chance(name: &str, value: &Value) -> PyResult<f64> {
    if is_array(value) {
        return wrong_type(name, value, "one number");
    }
    match value.extract() {
        Ok(chance) => Ok(chance),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
            Ok(if value.lt(0)? { f64::NEG_INFINITY } else { f64::INFINITY })
        }
        Err(_) => wrong_type(name, value, "a number"),
    }
}

fn is_array(value: &Value) -> bool {
    !value.is_instance_of::<PyInt>()
        && value.getattr("ndim").is_ok_and(|it| it.ne(0).is_ok_and(|it| it))
}

#[pyfunction]
pub(super) fn cell_or_size(name: &str, value: &Value) -> PyResult<(Given, Given)> {
    let items = value.try_iter().and_then(|items| items.take(3).collect::<PyResult<Vec<_>>>());
    let Ok([rows, cols]) = items.as_deref() else {
        let problem = format!("{name} is {}; it must be a pair, rows first", show(value)?);
        return Err(BoardError::new_err(problem));
    };
    Ok((whole(&format!("{name}[0]"), rows)?, whole(&format!("{name}[1]"), cols)?))
}

/// Any number of cells. Of more than a board can have, one too many is kept.
#[pyfunction]
pub(super) fn cells(name: &str, value: &Value) -> PyResult<Vec<(Given, Given)>> {
    let Some(items) = value.try_iter().ok().filter(|_| !value.is_instance_of::<PyString>()) else {
        return wrong_type(name, value, "a list of cells, such as [(0, 0), (2, 2)]");
    };
    let numbered = items.take(crate::shark::MAX_CELLS + 1).enumerate();
    numbered.map(|(at, item)| cell_or_size(&format!("{name}[{at}]"), &item?)).collect()
}

/// The number of the first row and column.
#[pyfunction]
pub(super) fn origin(name: &str, value: &Value) -> PyResult<u16> {
    in_range(name, value, 0..=1)
}

/// Unlike a wrong board or rule option, a wrong argument is a plain `ValueError`.
fn in_range<T>(name: &str, value: &Value, allowed: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<Given> + PartialOrd + Display,
{
    let number = within(name, whole(name, value)?, allowed);
    number.map_err(|error| PyValueError::new_err(error.to_string()))
}

/// A number from 1 to `most`.
#[pyfunction]
pub(super) fn counted(name: &str, value: &Value, most: u64) -> PyResult<u64> {
    in_range(name, value, 1..=most)
}

/// A number of turns or nodes.
pub(super) fn amount(name: &str, value: &Value) -> PyResult<u64> {
    in_range(name, value, 0..=LARGEST)
}

/// The same, or `None` for no limit.
#[pyfunction]
pub(super) fn limit(name: &str, value: &Value) -> PyResult<Option<u64>> {
    (!value.is_none()).then(|| amount(name, value)).transpose()
}

/// 0 stands for all cores.
pub(super) fn threads(value: Option<&Value>) -> PyResult<usize> {
    value.map_or(Ok(0), |value| in_range("threads", value, 1..=MAX_THREADS))
}

pub(super) fn seed(value: &Value) -> PyResult<u64> {
    in_range("seed", value, 0..=u64::MAX)
}

pub(super) fn index(value: &Value) -> PyResult<u64> {
    in_range("index", value, 0..=LARGEST)
}

/// The start and the stop of a run of seeded boards.
#[pyfunction]
pub(super) fn index_range(first: &Value, count: &Value) -> PyResult<(u64, u64)> {
    let count = in_range("count", count, 0..=MAX_BOARDS)?;
    let first = in_range("first", first, 0..=LARGEST + 1 - count)?;
    Ok((first, first + count))
}

/// The number of boards in some arrays.
pub(super) fn boards(count: u64) -> crate::Result<usize> {
    within("the number of boards", count, 0..=MAX_BOARDS)?.try_into().or(Err(crate::Error::Memory))
}
