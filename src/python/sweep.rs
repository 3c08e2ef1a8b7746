//! What a sweep keeps of a batch's answers. No other thread has those arrays.

use std::collections::BTreeMap;

use pyo3::prelude::*;

use super::arrays::Wide;
use crate::tally::{Tally, places_within};

type Counts = (BTreeMap<i64, u64>, Vec<(usize, i64)>);

/// The histogram, and the `top` highest answers with their places.
#[pyfunction]
pub(super) fn tally(py: Python, answers: Wide, top: usize) -> PyResult<Counts> {
    let answers = answers.as_slice()?;
    let Tally { histogram, top } = py.detach(|| Tally::of(answers, top));
    Ok((histogram, top))
}

/// The indices, from `first`, of at most `room` boards whose answers are in the `runs`. Each is
/// eight bytes, the lowest first.
#[pyfunction]
pub(super) fn kept(
    py: Python,
    answers: Wide,
    runs: Vec<(i64, i64)>,
    first: u64,
    room: usize,
) -> PyResult<Vec<u8>> {
    let places = places_within(answers.as_slice()?, &runs).take(room);
    Ok(py.detach(|| places.flat_map(|place| (first + place as u64).to_le_bytes()).collect()))
}
