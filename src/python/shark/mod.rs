//! Bindings of the shark game.

mod batch;
mod game;
mod moves;
mod options;

use pyo3::prelude::*;

pub(super) fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<game::SharkGame>()?;
    module.add_class::<batch::SharkBatch>()?;
    module.add_class::<moves::SharkMove>()?;
    module.add_class::<moves::Swim>()
}
