//! What a sweep keeps of its answers.

use std::cmp::Reverse;
use std::collections::BTreeMap;

/// How often each answer occurs, and where the highest are.
pub(crate) struct Tally {
    /// The number of boards for each answer.
    pub histogram: BTreeMap<i64, u64>,
    /// The highest `(index, answer)` pairs, the lower index first on ties.
    pub top: Vec<(usize, i64)>,
}

impl Tally {
    /// Counts `answers`, and keeps the `top` highest.
    pub fn of(answers: &[i64], top: usize) -> Self {
        // Nearly every answer is small, and an array counts those far faster than a map.
        let mut small = [0_u64; 4096];
        let mut tally = Self { histogram: BTreeMap::new(), top: Vec::new() };
        let mut to_beat = i64::MIN;
        for (index, &answer) in answers.iter().enumerate() {
            match small.get_mut(answer.wrapping_add(1) as usize) {
                Some(count) => *count += 1,
                None => *tally.histogram.entry(answer).or_default() += 1,
            }
            if answer > to_beat {
                tally.top.push((index, answer));
                tally.top.sort_by_key(|&(_, answer)| Reverse(answer));
                if tally.top.len() > top {
                    tally.top.pop();
                    to_beat = tally.top.last().map_or(i64::MAX, |&(_, answer)| answer);
                }
            }
        }
        tally.histogram.extend((-1..).zip(small).filter(|&(_, count)| count > 0));
        tally
    }
}

/// The places of the answers that lie in one of the `runs`: `(least, most)`, apart and in order.
pub(crate) fn places_within(answers: &[i64], runs: &[(i64, i64)]) -> impl Iterator<Item = usize> {
    let is_kept = |answer: i64| {
        let run = runs.get(runs.partition_point(|&(_, most)| most < answer));
        run.is_some_and(|&(least, _)| least <= answer)
    };
    (0..answers.len()).filter(move |&place| is_kept(answers[place]))
}
