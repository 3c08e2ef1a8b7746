//! The words that every difference in a hunt shares.

use crate::Cell;

/// Such as "after the bites on (0, 0), (2, 2)".
pub(super) fn after(bites: &[Cell]) -> String {
    format!("after the {} on {}", if bites.len() == 1 { "bite" } else { "bites" }, listed(bites))
}

pub(super) fn listed(cells: &[Cell]) -> String {
    Vec::from_iter(cells.iter().map(Cell::to_string)).join(", ")
}
