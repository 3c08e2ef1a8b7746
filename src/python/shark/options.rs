//! The shark game's options, from and to a dict by the names in its spec.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::python::arguments::given;
use crate::python::{Options, pair};
use crate::shark::{GivenRules, Recipe, Rules, checked_shape};

pub(super) fn rules(options: &Options) -> PyResult<Rules> {
    Ok(Rules::checked(given(options.get("start")?))?)
}

pub(super) fn given_rules(options: &Options) -> PyResult<GivenRules> {
    Ok(GivenRules::checked(options.get::<Option<_>>("start")?.map(given))?)
}

pub(super) fn of_rules(py: Python, rules: Rules) -> PyResult<Bound<PyDict>> {
    let options = PyDict::new(py);
    options.set_item("start", pair(rules.start))?;
    Ok(options)
}

pub(super) fn recipe(options: &Options) -> PyResult<Recipe> {
    let (rows, cols) = given(options.get("shape")?);
    Ok(Recipe::of(checked_shape(rows, cols)?))
}
