//! Common causes that a whole board shows, where its first wrong number does not.

use super::skipped::Fault;

/// `fault` with its likely cause first, if `text`, which begins on `line`, shows one.
pub(super) fn improved(
    fault: Fault,
    line: u64,
    text: &str,
    other_game: fn(&[i64]) -> Option<&'static str>,
) -> Fault {
    let rows = text.split(['\r', '\n']).map(|row| numbers_in(row).collect::<Vec<_>>());
    let rows: Vec<_> = rows.filter(|row| !row.is_empty()).collect();
    let counts_from =
        |from, numbers: &[i64]| numbers.iter().copied().eq((from..).take(numbers.len()));
    let has_header = rows.first().is_some_and(|row| row.len() >= 3 && counts_from(0, row));
    let column: Vec<i64> = rows.iter().take(4).map(|row| row[0]).collect();
    let has_index = column.len() == 4 && (counts_from(0, &column) || counts_from(1, &column));
    let cause = if has_header || has_index {
        let part = if has_header { "header" } else { "index column" };
        format!(
            "this looks like a spreadsheet's {part}; save the board with no header and no index, \
             in pandas with header=False, index=False"
        )
    } else if let Some(game) = other_game(&rows.concat()) {
        format!("this looks like a board of the other game, the {game} game")
    } else {
        return fault;
    };
    let problem = format!("{cause} (line {}: {})", fault.line, fault.problem);
    Fault { line, problem, numbers_read: usize::MAX }
}

/// The runs of digits that touch no Latin letter, as those in a name or a hash do.
pub(super) fn numbers_in(text: &str) -> impl Iterator<Item = i64> {
    text.split(|it: char| !it.is_numeric() && !it.is_ascii_alphabetic())
        .filter(|run| !run.is_empty() && run.chars().all(char::is_numeric))
        .map(|run| run.parse().unwrap_or(i64::MAX))
}
