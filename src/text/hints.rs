//! Common causes that a whole board shows, where its first wrong number does not.

use super::reader::{Format, Reader};
use super::token::ends_line;

/// What `text`, which could not be read as a board, seems to be.
pub(super) fn likely_cause<B, R>(text: &str, format: &Format<B, R>) -> Option<String> {
    let lines = text.split(ends_line).map(|line| numbers_in(line).collect::<Vec<_>>());
    let rows: Vec<_> = lines.filter(|row| !row.is_empty()).collect();
    let counts_from = |from, numbers: &[i64]| (from..).zip(numbers).all(|(own, &it)| own == it);
    let has_header = rows.first().is_some_and(|row| row.len() >= 3 && counts_from(0, row));
    let body = &rows[usize::from(has_header)..];
    let column: Vec<i64> = body.iter().take(4).map(|row| row[0]).collect();
    let has_index = counts_from(0, &column) || counts_from(1, &column);
    let rest = body.iter().flat_map(|row| &row[usize::from(has_index)..]);
    if (has_header || has_index) && begin_with_board(rest, format) {
        let part = if has_header { "header" } else { "index column" };
        return Some(format!(
            "this looks like a spreadsheet's {part}; save the board with no header and no index, \
             in pandas with header=False, index=False"
        ));
    }
    let game = (format.other_game)(&rows.concat())?;
    Some(format!("this looks like a board of the other game, the {game} game"))
}

pub(super) fn begin_with_board<'a, B, R>(
    numbers: impl Iterator<Item = &'a i64>,
    format: &Format<B, R>,
) -> bool {
    let text: String = numbers.map(|number| format!("{number} ")).collect();
    !text.is_empty() && matches!(Reader::new(text.as_bytes()).board(format, false), Ok(Some(_)))
}

/// The runs of digits that touch no Latin letter, as those in a name or a hash do.
pub(super) fn numbers_in(text: &str) -> impl Iterator<Item = i64> {
    text.split(|it: char| !it.is_ascii_alphanumeric()).filter_map(|run| run.parse().ok())
}

pub(super) fn is_file_name(word: &str) -> bool {
    let is_suffix = |part: &str| part.starts_with(|first: char| first.is_ascii_alphabetic());
    word.split(['.', '/', '\\']).skip(1).any(is_suffix)
}
