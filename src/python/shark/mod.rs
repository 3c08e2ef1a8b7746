//! Bindings of the shark game.

mod batch;
mod game;
mod moves;

use pyo3::prelude::*;

use super::{Pair, cell};
use crate::shark::Rules;

fn rules(start: Pair) -> Rules {
    Rules { start: cell(start) }
}

pub(super) fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<game::SharkGame>()?;
    module.add_class::<batch::SharkBatch>()?;
    module.add_class::<moves::SharkMove>()?;
    module.add_class::<moves::Swim>()
}
