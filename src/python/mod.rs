//! `gridgames._native`: conversions of arguments, results and errors, under the Python classes.

mod arrays;
mod errors;
mod files;
mod running;
mod shark;
mod stack;

use pyo3::prelude::*;

use crate::Cell;

type Pair = (u16, u16);

fn pair(cell: Cell) -> Pair {
    (cell.row, cell.col)
}

fn cell((row, col): Pair) -> Cell {
    Cell { row, col }
}

#[pymodule(gil_used = true)]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    errors::register(module)?;
    stack::register(module)?;
    shark::register(module)
}
