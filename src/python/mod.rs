//! `gridgames._native`: conversions of arguments, results and errors, under the Python classes.

mod arguments;
mod arrays;
mod batch_class;
mod check;
mod current;
mod errors;
mod files;
mod follow;
mod game_class;
mod indices;
mod results;
mod running;
mod shark;
mod stack;
mod sweep;

use pyo3::prelude::*;

#[pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::arguments::{
        cell_or_size, cells, chance, counted, flag, index_range, limit, origin, show, whole,
    };
    #[pymodule_export]
    use super::check::{Diagnosis, FirstDifference, NearSearch, Pool, Problem};
    #[pymodule_export]
    use super::errors::{BoardError, MoveError, ParseError, SearchLimitError};
    #[pymodule_export]
    use super::files::decoded;
    #[pymodule_export]
    use super::follow::Followed;
    #[pymodule_export]
    use super::running::{cores, simd_levels, use_simd_level};
    #[pymodule_export]
    use super::shark::{Scene, SharkBatch, SharkGame, SharkMove, Swim, shark_state_text};
    #[pymodule_export]
    use super::stack::{StackBatch, StackGame, StackMove, StackMoves, stack_state_text};
    #[pymodule_export]
    use super::sweep::tally;

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// No name here is public.
    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        module.delattr("__all__")
    }
}
