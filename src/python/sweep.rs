//! What a sweep keeps of a batch's answers.

use std::collections::BTreeMap;

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::tally::Tally;

type Counts = (BTreeMap<i64, u64>, Vec<(usize, i64)>);

/// The histogram, and the `top` highest answers with their places. No other thread has `answers`.
#[pyfunction]
pub(super) fn tally(py: Python, answers: PyReadonlyArray1<i64>, top: usize) -> PyResult<Counts> {
    let answers = answers.as_slice()?;
    let Tally { histogram, top } = py.detach(|| Tally::of(answers, top));
    Ok((histogram, top))
}
