//! Bindings of the stack game.

mod batch;
mod game;
mod moves;
mod options;

use pyo3::prelude::*;

pub(super) fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<game::StackGame>()?;
    module.add_class::<batch::StackBatch>()?;
    module.add_class::<moves::StackMove>()?;
    module.add_class::<moves::StackMoves>()
}
