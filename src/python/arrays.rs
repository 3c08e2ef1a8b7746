//! The flat arrays that `_base/arrays.py` prepares, and the arrays that go back.

use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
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

/// The arrays of one board. They are converted only now, after the caller has checked their size.
pub(super) fn only_chunk<'py>(
    chunks: &Bound<'py, PyAny>,
) -> PyResult<(PyReadonlyArray1<'py, i64>, PyReadonlyArray1<'py, i64>)> {
    chunks.call_method0("__next__")?.extract()
}

/// The items as an array of this shape, in the same memory.
pub(super) fn shaped<'py, T: numpy::Element>(
    py: Python<'py>,
    items: Vec<T>,
    shape: &[usize],
) -> PyResult<Bound<'py, PyAny>> {
    Ok(items.into_pyarray(py).reshape(shape)?.into_any())
}
