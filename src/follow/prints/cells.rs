//! The ways to cut a printed line into cells, or into one entry for each item.

use crate::follow::table::{Digits, tokens};

/// A cell's text. It has two parts if the line holds two grids side by side.
pub(super) type Cell<'a> = Vec<&'a str>;

/// Cuts a line that should have this many cells.
pub(super) type Cut = for<'a> fn(&'a str, usize) -> Vec<Cell<'a>>;

pub(super) const OF_A_GRID_ROW: [Cut; 8] = [
    |line, _| each(words(line)),
    |line, _| each(groups(line)),
    |line, _| each(between(line, "|")),
    |line, _| each(between(line, "\t")),
    |line, _| each(line.split("  ").filter(|it| !it.trim().is_empty())),
    |line, _| words(line).rchunks_exact(2).rev().map(Vec::from).collect(),
    side_by_side,
    equal_widths,
];

/// For a line that lists a whole position. A title may come first.
pub(super) const OF_A_LIST: [Cut; 10] = [
    |line, _| like_the_last(groups(line)),
    |line, _| like_the_last(words(line)),
    |line, _| like_the_last(line.split(['|', ';', '/']).map(str::trim).collect()),
    |line, _| each(line.split('(').skip(1)),
    |line, _| each(line.split('[').skip(1)),
    last_tokens::<2>,
    last_tokens::<3>,
    last_tokens::<4>,
    last_tokens::<5>,
    last_tokens::<6>,
];

/// What lines of one kind share: the text before the first number, and the mark right after it.
pub(super) fn label(line: &str) -> (&str, Option<char>) {
    let is_digit = |it: char| it.is_ascii_digit();
    let (before, rest) = line.split_at(line.find(is_digit).unwrap_or(line.len()));
    let after = rest.trim_start_matches(is_digit).chars().next();
    // A star or an arrow often marks the piece that has moved.
    (before.trim_matches([' ', '\t', '*', '>', '-']), after.filter(|it| !it.is_whitespace()))
}

/// Cuts outside brackets, at spaces and commas and after each closing bracket. Brackets round the
/// whole list, such as those of `Arrays.toString`, do not count.
pub(super) fn groups(line: &str) -> Vec<&str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, letter) in line.char_indices() {
        match letter {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth > 0 => {
                depth -= 1;
                if depth == 0 {
                    parts.push(&line[start..=at]);
                    start = at + 1;
                }
            }
            ' ' | '\t' | ',' | '|' if depth == 0 => {
                parts.push(&line[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(&line[start..]);
    parts.retain(|part| !part.is_empty());
    parts
}

/// What is inside the last brackets of a line, if it has no others outside them.
pub(super) fn unwrapped(line: &str) -> Option<&str> {
    let parts = groups(line);
    let (last, others) = parts.split_last()?;
    let inside = last.split_once(['[', '{'])?.1.strip_suffix([']', '}'])?;
    (!others.iter().any(|it| it.ends_with([']', '}']) && !it.contains(char::is_alphabetic)))
        .then_some(inside)
}

fn each<'a>(parts: impl IntoIterator<Item = &'a str>) -> Vec<Cell<'a>> {
    parts.into_iter().map(|part| vec![part]).collect()
}

fn words(line: &str) -> Vec<&str> {
    line.split([' ', '\t', '|']).filter(|word| !word.is_empty()).collect()
}

fn between<'a>(line: &'a str, bar: &str) -> Vec<&'a str> {
    let line = line.trim_matches(' ');
    let line = line.strip_prefix(bar).unwrap_or(line);
    line.strip_suffix(bar).unwrap_or(line).split(bar).collect()
}

fn side_by_side(line: &str, count: usize) -> Vec<Cell<'_>> {
    match words(line) {
        all if all.len() == 2 * count => {
            (0..count).map(|at| vec![all[at], all[count + at]]).collect()
        }
        _ => Vec::new(),
    }
}

fn equal_widths(line: &str, count: usize) -> Vec<Cell<'_>> {
    let starts: Vec<usize> = line.char_indices().map(|(at, _)| at).chain([line.len()]).collect();
    let width = (starts.len() - 1) / count;
    if width == 0 || width * count != starts.len() - 1 {
        return Vec::new();
    }
    each((0..count).map(|at| &line[starts[at * width]..starts[(at + 1) * width]]))
}

fn like_the_last(mut parts: Vec<&str>) -> Vec<Cell<'_>> {
    parts.retain(|part| part.contains(|it: char| it.is_ascii_digit()));
    let last = parts.last().map(|part| label(part));
    each(parts.into_iter().filter(|part| Some(label(part)) == last))
}

/// The end of the line, as `count` entries of `SIZE` numbers or directions.
fn last_tokens<const SIZE: usize>(line: &str, count: usize) -> Vec<Cell<'_>> {
    let tokens = tokens(line, Digits::Together);
    let Some(title) = tokens.len().checked_sub(SIZE * count) else { return Vec::new() };
    let starts =
        tokens[title..].iter().step_by(SIZE).map(|&(at, _)| line[..at].trim_end_matches('-').len());
    let starts: Vec<usize> = starts.chain([line.len()]).collect();
    each(starts.windows(2).map(|pair| &line[pair[0]..pair[1]]))
}
