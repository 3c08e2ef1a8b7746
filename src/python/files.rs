//! Python's `read` and `write` functions as Rust sources and sinks.

use std::io;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView, PyString};

use super::arguments::{Value, wrong_type};

/// A text, or a function from a size to at most that many bytes.
pub(super) struct Source(Py<PyAny>);

impl Source {
    pub fn new(text: &Value) -> PyResult<Self> {
        let bytes = if text.is_instance_of::<PyString>() {
            text.call_method1("encode", ("utf-8", "replace"))?
        } else if text.is_instance_of::<PyBytes>()
            || text.is_instance_of::<PyByteArray>()
            || text.is_instance_of::<PyMemoryView>()
        {
            text.clone()
        } else if text.is_callable() {
            return Ok(Self(text.clone().unbind()));
        } else {
            return wrong_type("text", text, "str or bytes, such as Path(name).read_bytes()");
        };
        let file = text.py().import("io")?.call_method1("BytesIO", (bytes,))?;
        Ok(Self(file.getattr("read")?.unbind()))
    }
}

impl io::Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Python::attach(|py| {
            py.check_signals()?;
            let bytes = self.0.bind(py).call1((buffer.len(),))?;
            bytes.cast::<PyBytes>().map_err(PyErr::from)?.as_bytes().read(buffer)
        })
    }
}

/// A function that writes all the bytes it is given.
#[derive(FromPyObject)]
pub(super) struct Sink(Py<PyAny>);

impl io::Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Python::attach(|py| self.0.call1(py, (to_python(py, bytes)?,)).map(drop))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Unlike `PyBytes::new`, raises `MemoryError` when there is no room.
pub(super) fn to_python<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, bytes.len(), |buffer| {
        buffer.copy_from_slice(bytes);
        Ok(())
    })
}

/// The text of a student's source file, or of what their program printed.
#[pyfunction]
pub(super) fn decoded(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, false);
    detector.guess(Some(b"kr"), Utf8Detection::Allow).decode(bytes).0.into()
}
