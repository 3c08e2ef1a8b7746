//! What results are made of in Python: pairs, and the package's own public classes.

use crate::Cell;

pub(super) type Pair = (u16, u16);

pub(super) fn pair(cell: Cell) -> Pair {
    (cell.row, cell.col)
}

pub(super) fn cell((row, col): Pair) -> Cell {
    Cell { row, col }
}

/// The class or enum with this public name. It is looked up once, at its first use.
macro_rules! public {
    ($py:expr, $name:literal) => {{
        static CLASS: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
        CLASS.import($py, "gridgames", $name)?
    }};
}
pub(super) use public;
