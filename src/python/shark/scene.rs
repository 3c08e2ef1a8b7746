//! A scene of a replay, for Python to draw.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use super::state::to_state;
use crate::python::results::{Pair, pair};
use crate::shark::Rules;
use crate::shark::replay::{self, Motion};

/// Its fields are those of [`replay::Scene`] and its [`Motion`]. Between steps, `status` is empty.
#[pyclass(module = "gridgames._native", frozen, get_all)]
pub(in crate::python) struct Scene {
    state: Py<PyAny>,
    sentence: String,
    note: String,
    bite: usize,
    target: Pair,
    focus: Pair,
    status: String,
    source: Option<Pair>,
    blocked: Vec<(i8, i8)>,
    totals: Py<PyDict>,
    best: Pair,
}

impl Scene {
    pub(super) fn new(py: Python, scene: replay::Scene, rules: Rules) -> PyResult<Self> {
        let Motion { status, source, blocked } = scene.motion.unwrap_or_default();
        let totals = scene.totals.into_iter().map(|(cell, total)| (pair(cell), total));
        Ok(Self {
            state: to_state(py, &scene.position, rules)?.unbind(),
            sentence: scene.sentence,
            note: scene.note,
            bite: scene.bite,
            target: pair(scene.target),
            focus: pair(scene.focus),
            status,
            source: source.map(pair),
            blocked,
            totals: totals.into_py_dict(py)?.unbind(),
            best: pair(scene.best),
        })
    }
}
