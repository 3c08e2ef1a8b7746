//! The stack game's options, from and to a dict by the names in its spec.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::python::Options;
use crate::python::arguments::{self, Whole, given};
use crate::stack::{GivenRules, Recipe, Rules};

pub(super) fn rules(options: &Options) -> PyResult<Rules> {
    Ok(Rules::checked(options.get::<Whole>("goal")?.0, options.get("bottom_only")?)?)
}

pub(super) fn given_rules(options: &Options) -> PyResult<GivenRules> {
    let goal = options.get::<Option<Whole>>("goal")?.map(|goal| goal.0);
    Ok(GivenRules::checked(goal, options.get("bottom_only")?)?)
}

pub(super) fn of_rules(py: Python, rules: Rules) -> PyResult<Bound<PyDict>> {
    let options = PyDict::new(py);
    options.set_item("goal", rules.goal())?;
    options.set_item("bottom_only", rules.bottom_only())?;
    Ok(options)
}

pub(super) fn recipe(options: &Options) -> PyResult<Recipe> {
    let (size, pieces) = (given(options.get("shape")?), options.get::<Whole>("pieces")?.0);
    Ok(Recipe::checked(size, pieces, options.get("red")?, options.get("blue")?)?)
}

pub(super) fn max_turns(value: Option<Whole>) -> PyResult<Option<u64>> {
    arguments::limit("max_turns", value)
}
