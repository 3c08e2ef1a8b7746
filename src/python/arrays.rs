//! The flat arrays that `_base/arrays.py` prepares, and the arrays that go back.

use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::memory;

pub(super) type Array<'py> = PyResult<Bound<'py, PyAny>>;
pub(super) type Wide<'py> = PyReadonlyArray1<'py, i64>;

/// The numbers of some boards: bytes as users gave them, and anything else widened.
pub(super) enum ArrayChunk<'py> {
    Bytes(PyReadonlyArray1<'py, u8>),
    Wide(Wide<'py>),
}

// Not derived: that words an error for each variant that fails, which costs more than a board.
impl<'py> FromPyObject<'_, 'py> for ArrayChunk<'py> {
    type Error = PyErr;

    fn extract(array: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(match array.extract() {
            Ok(bytes) => Self::Bytes(bytes),
            Err(_) => Self::Wide(array.extract()?),
        })
    }
}

/// Evaluates `$body` with `$chunk` as a slice of whichever type it holds.
macro_rules! with_slice {
    ($chunk:ident, $body:expr) => {
        match &$chunk {
            $crate::python::arrays::ArrayChunk::Bytes(array) => {
                let $chunk = array.as_slice()?;
                $body
            }
            $crate::python::arrays::ArrayChunk::Wide(array) => {
                let $chunk = array.as_slice()?;
                $body
            }
        }
    };
}
pub(super) use with_slice;

pub(super) fn optional<'a>(array: &'a Option<Wide>) -> PyResult<Option<&'a [i64]>> {
    Ok(array.as_ref().map(PyReadonlyArray1::as_slice).transpose()?)
}

/// A copy that Python cannot change while the GIL is released.
pub(super) fn owned<T: numpy::Element + Copy>(array: &PyReadonlyArray1<T>) -> PyResult<Vec<T>> {
    let mut copy = memory::reserved(array.as_slice()?.len(), 1)?;
    copy.extend_from_slice(array.as_slice()?);
    Ok(copy)
}

/// As [`shaped`], for bytes below 128. They are signed, so that a difference cannot wrap round.
pub(super) fn signed<'py>(py: Python<'py>, bytes: Vec<u8>, shape: &[usize]) -> Array<'py> {
    shaped(py, bytemuck::cast_vec::<u8, i8>(bytes), shape)
}

/// The items as an array of this shape, in the same memory.
pub(super) fn shaped<'py, T: numpy::Element>(
    py: Python<'py>,
    items: Vec<T>,
    shape: &[usize],
) -> Array<'py> {
    Ok(items.into_pyarray(py).reshape(shape)?.into_any())
}

pub(super) fn read_only(array: Bound<PyAny>) -> Array {
    array.call_method1("setflags", (false,)).map(|_| array)
}
