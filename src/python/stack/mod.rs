//! Bindings of the stack game.

mod batch;
mod game;
mod moves;
mod survey;

use pyo3::prelude::*;

use crate::stack::{Recipe, Rules};

/// `(goal, bottom_only)`
type RuleArguments = (i64, bool);
/// `(shape, pieces, red, blue)`
type RecipeArguments = ((i64, i64), i64, f64, f64);

fn rules((goal, bottom_only): RuleArguments) -> crate::Result<Rules> {
    Rules::new(goal, bottom_only)
}

fn rule_arguments(rules: Rules) -> RuleArguments {
    (rules.goal() as i64, rules.bottom_only())
}

fn recipe((shape, pieces, red, blue): RecipeArguments) -> crate::Result<Recipe> {
    Recipe::new(shape, pieces, red, blue)
}

pub(super) fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(survey::decisive_slips, module)?)?;
    module.add_class::<game::StackGame>()?;
    module.add_class::<batch::StackBatch>()?;
    module.add_class::<moves::StackMove>()?;
    module.add_class::<moves::StackMoves>()
}
