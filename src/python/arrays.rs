//! The flat arrays that `_arrays.py` prepares.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

pub(super) type Array<'py, T> = PyResult<Bound<'py, PyArray1<T>>>;

/// The two arrays that describe some boards: bytes as users gave them, and anything else widened.
#[derive(FromPyObject)]
pub(super) enum ArrayChunk<'py> {
    Bytes(PyReadonlyArray1<'py, u8>, PyReadonlyArray1<'py, u8>),
    Wide(PyReadonlyArray1<'py, i64>, PyReadonlyArray1<'py, i64>),
}

/// A copy that Python cannot change while the GIL is released.
pub(super) fn owned<T: numpy::Element + Copy>(array: &PyReadonlyArray1<T>) -> PyResult<Vec<T>> {
    let mut copy = crate::memory::reserved(array.as_slice()?.len(), 1)?;
    copy.extend_from_slice(array.as_slice()?);
    Ok(copy)
}
