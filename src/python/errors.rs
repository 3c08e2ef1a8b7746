//! The package's exceptions, and which of them each error becomes.

use pyo3::create_exception;
use pyo3::exceptions::{
    PyKeyboardInterrupt, PyMemoryError, PyOverflowError, PyRuntimeError, PyValueError,
};
use pyo3::prelude::*;

use crate::Error;

create_exception!(
    gridgames,
    BoardError,
    PyValueError,
    "A board or rule option that the game does not allow, or a damaged pickle or saved batch."
);
create_exception!(
    gridgames,
    ParseError,
    BoardError,
    "Text that does not hold boards. `line` is where, counted from 1."
);
create_exception!(gridgames, MoveError, PyValueError, "A move that the rules forbid.");
create_exception!(
    gridgames,
    SearchLimitError,
    PyRuntimeError,
    "A search that ran past `max_nodes`. `best` is the best result it had found."
);

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::Board(_) | Error::Damaged => BoardError::new_err(message),
            Error::Parse { line, .. } => Python::attach(|py| {
                let error = ParseError::new_err(message);
                error.value(py).setattr("line", line).err().unwrap_or(error)
            }),
            Error::Move(_) => MoveError::new_err(message),
            Error::Overflow(_) => PyOverflowError::new_err(message),
            Error::Memory => PyMemoryError::new_err(message),
            Error::Stopped => PyKeyboardInterrupt::new_err(message),
            Error::Io(error) => error.into(),
        }
    }
}
