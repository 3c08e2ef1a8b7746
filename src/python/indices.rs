//! The boards that an index picks from a batch, in time that depends on the index alone.

use numpy::PyReadonlyArray1;
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PySlice, PyTuple};

use super::arguments::{Value, show, whole};
use crate::error::{Given, shown};
use crate::memory;

/// The board that `index` names, unless that is not one number.
pub(super) fn one(index: &Value, count: usize) -> PyResult<Option<usize>> {
    let Ok(number) = index.call_method0(pyo3::intern!(index.py(), "__index__")) else {
        return Ok(None);
    };
    match from_start(whole("index", &number)?, count) {
        Some(board) => Ok(Some(board)),
        None => Err(out_of_range(&show(&number)?, count)),
    }
}

/// The boards of a number, a slice, a mask or an index array.
pub(super) fn all(index: &Value, count: usize) -> PyResult<Vec<usize>> {
    if let Some(board) = one(index, count)? {
        return Ok(vec![board]);
    }
    if let Ok(slice) = index.cast::<PySlice>() {
        let slice = slice.indices(count as isize)?;
        let mut boards = memory::reserved(slice.slicelength, 1)?;
        let steps = 0..slice.slicelength as isize;
        boards.extend(steps.map(|steps| (slice.start + steps * slice.step) as usize));
        return Ok(boards);
    }
    let numpy = index.py().import("numpy")?;
    let array = numpy.call_method1("asarray", (index,))?;
    let is_list = !index.is_instance_of::<PyTuple>() && array.getattr("ndim")?.eq(1)?;
    let as_type = |dtype: &str| numpy.call_method1("require", (&array, dtype, ["C", "A"]));
    match array.getattr("dtype")?.getattr("kind")?.extract()? {
        'b' if is_list && array.len()? != count => Err(PyIndexError::new_err(format!(
            "the mask has {} entries, but the batch {count} boards",
            array.len()?
        ))),
        'b' if is_list => listed::<i64>(numpy.call_method1("flatnonzero", (&array,))?, count),
        'i' if is_list => listed::<i64>(as_type("int64")?, count),
        'u' if is_list => listed::<u64>(as_type("uint64")?, count),
        _ if is_list && array.is_empty()? => Ok(Vec::new()),
        _ => Err(PyTypeError::new_err(
            "a batch is indexed by a whole number, a slice, a mask or an index array",
        )),
    }
}

fn listed<T>(array: Value, count: usize) -> PyResult<Vec<usize>>
where
    T: numpy::Element + Copy + Into<Given>,
{
    let array: PyReadonlyArray1<T> = array.extract()?;
    let mut boards = memory::reserved(array.as_slice()?.len(), 1)?;
    for &index in array.as_slice()? {
        let board = from_start(index.into(), count);
        boards.push(board.ok_or_else(|| out_of_range(&shown(index.into()), count))?);
    }
    Ok(boards)
}

/// A negative index counts from the end.
fn from_start(index: Given, count: usize) -> Option<usize> {
    let board = if index < 0 { index + count as Given } else { index };
    usize::try_from(board).ok().filter(|&board| board < count)
}

fn out_of_range(index: &str, count: usize) -> PyErr {
    PyIndexError::new_err(format!("index {index} is out of range for {count} boards"))
}
