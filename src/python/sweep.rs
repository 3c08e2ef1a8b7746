//! What a sweep keeps of a batch's answers. No other thread has those arrays.

use std::collections::BTreeMap;

use pyo3::prelude::*;

use super::arrays::Wide;
use crate::tally::{Tally, places_within};

/// The fields of Python's `Tally`.
type Fields = (BTreeMap<i64, u64>, Vec<(u64, i64)>, Vec<u8>);

/// Tallies the boards from index `first` on. It keeps at most `room` of those whose answers are in
/// the runs of `keep`. Each index that is kept is eight bytes, the lowest first.
#[pyfunction]
pub(super) fn tally(
    answers: Wide,
    first: u64,
    top: usize,
    keep: Vec<(i64, i64)>,
    room: usize,
) -> PyResult<Fields> {
    let (py, answers) = (answers.py(), answers.as_slice()?);
    Ok(py.detach(|| {
        let Tally { histogram, top } = Tally::of(answers, top);
        let top = top.into_iter().map(|(place, answer)| (first + place as u64, answer));
        let kept = places_within(answers, &keep).take(if keep.is_empty() { 0 } else { room });
        let kept = kept.flat_map(|place| (first + place as u64).to_le_bytes());
        (histogram, top.collect(), kept.collect())
    }))
}
