//! A position as Python's `SharkState`, such a state as text, and a hunt as its `SharkResult`.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::python::arguments::Value;
use crate::python::results::{Pair, cell, pair, public};
use crate::shark::printed::Printed;
use crate::shark::{Hunt, Position, Rules};

pub(super) fn to_state<'py>(
    py: Python<'py>,
    position: &Position,
    rules: Rules,
) -> PyResult<Value<'py>> {
    let Printed { fish, directions, shark, score, targets } = Printed::of(position, rules);
    let members = directions_by_code(py)?;
    let direction = |code: u8| members[usize::from(code)].bind(py);
    let fish = fish.into_iter().map(|row| PyTuple::new(py, row));
    let directions =
        directions.into_iter().map(|row| PyTuple::new(py, row.into_iter().map(direction)));
    public!(py, "SharkState").call1((
        PyTuple::new(py, fish.collect::<PyResult<Vec<_>>>()?)?,
        PyTuple::new(py, directions.collect::<PyResult<Vec<_>>>()?)?,
        shark.map(|(cell, _)| pair(cell)),
        shark.map(|(_, code)| direction(code)),
        score,
        PyTuple::new(py, targets.into_iter().map(pair))?,
        pair(rules.start),
    ))
}

/// 0 for no fish, and then each `SharkDirection`.
fn directions_by_code(py: Python<'_>) -> PyResult<&Vec<Py<PyAny>>> {
    static MEMBERS: PyOnceLock<Vec<Py<PyAny>>> = PyOnceLock::new();
    MEMBERS.get_or_try_init(py, || {
        let mut members = vec![0_u8.into_pyobject(py)?.into_any().unbind()];
        for member in public!(py, "SharkDirection").try_iter()? {
            members.push(member?.unbind());
        }
        Ok(members)
    })
}

pub(super) fn to_result<'py>(py: Python<'py>, hunt: &Hunt) -> PyResult<Value<'py>> {
    let path = PyTuple::new(py, hunt.bites.iter().map(|&(cell, _)| pair(cell)))?;
    let eaten = PyTuple::new(py, hunt.bites.iter().map(|&(_, fish)| fish))?;
    // The `__init__` of a frozen dataclass takes as long as the search of a 4×4 board.
    let class = public!(py, "SharkResult");
    let result = class.call_method1(intern!(py, "__new__"), (class,))?;
    let fields = result.getattr(intern!(py, "__dict__"))?;
    fields.set_item(intern!(py, "answer"), hunt.score)?;
    fields.set_item(intern!(py, "path"), path)?;
    fields.set_item(intern!(py, "eaten"), eaten)?;
    Ok(result)
}

/// The fields of a `SharkState`.
#[derive(FromPyObject)]
pub(in crate::python) struct State {
    fish: Vec<Vec<u8>>,
    directions: Vec<Vec<u8>>,
    shark: Option<Pair>,
    shark_direction: Option<u8>,
    score: u16,
    _targets: Vec<Pair>,
}

#[pyfunction]
pub(in crate::python) fn shark_state_text(state: State) -> String {
    let State { fish, directions, shark, shark_direction, score, _targets: targets } = state;
    let (shark, targets) = (shark.map(cell).zip(shark_direction), targets.into_iter().map(cell));
    Printed { fish, directions, shark, score, targets: targets.collect() }.to_string()
}
