//! `gridgames._native`: conversions of arguments, results and errors, under the Python classes.

mod arguments;
mod arrays;
mod check;
mod current;
mod errors;
mod files;
mod running;
mod shark;
mod stack;
mod sweep;

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::Cell;

type Pair = (u16, u16);

fn pair(cell: Cell) -> Pair {
    (cell.row, cell.col)
}

fn cell((row, col): Pair) -> Cell {
    Cell { row, col }
}

/// A game's options by name, with the types that its spec gives them.
#[derive(FromPyObject)]
struct Options<'py>(Bound<'py, PyDict>);

impl<'py> Options<'py> {
    fn get<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<T> {
        self.0.as_any().get_item(name)?.extract().map_err(Into::into)
    }
}

#[pymodule(gil_used = true)]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(arguments::index_range, module)?)?;
    module.add_function(wrap_pyfunction!(files::decoded, module)?)?;
    module.add_function(wrap_pyfunction!(sweep::tally, module)?)?;
    module.add_function(wrap_pyfunction!(sweep::kept, module)?)?;
    module.add_function(wrap_pyfunction!(running::simd_levels, module)?)?;
    module.add_function(wrap_pyfunction!(running::use_simd_level, module)?)?;
    module.add_class::<check::Problem>()?;
    module.add_class::<check::Diagnosis>()?;
    errors::register(module)?;
    stack::register(module)?;
    shark::register(module)
}
