//! Every way to see a program's output as a series of printed positions.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cells::{Cell, Cut, OF_A_GRID_ROW, OF_A_LIST, groups, label, unwrapped};
use crate::follow::table::{Digits, Token, tokens, way_named};
use crate::follow::terms::Terms;

/// A program has a few kinds of debug line. More kinds are not prints of a position.
const MOST_KINDS: usize = 40;
/// Besides directions, only these long words stand in a grid. Any other makes the line a title.
const GRID_WORDS: [&str; 8] = ["shark", "shk", "empty", "null", "none", "row", "상어", "행"];

/// What may be one printed position.
#[derive(Clone)]
pub(super) struct Block<'a> {
    pub lines: Range<usize>,
    pub cells: Vec<Cell<'a>>,
    pub is_grid: bool,
}

type Line<'a> = (usize, &'a str);

pub(super) fn all_series<'a>(lines: &[&'a str], terms: &Terms) -> Vec<Vec<Block<'a>>> {
    let lines: Vec<Line> = lines.iter().copied().enumerate().collect();
    let (rows, mut all) = (grid_lines(&lines, terms.side), Vec::new());
    for cut in OF_A_GRID_ROW {
        for margin in 0..=2 {
            let grids = grids(&rows, cut, terms.side, margin);
            if !terms.has_stacks {
                all.push(in_pairs(&grids));
            }
            all.push(grids);
        }
    }
    for runs in runs_by_label(&lines) {
        all.push(runs.iter().map(|run| list(run)).collect());
        all.push(runs.iter().flat_map(|run| run.chunks(terms.items())).map(list).collect());
        all.push(runs.iter().flat_map(|run| run.chunk_by(counts_up)).map(list).collect());
        let of_this_kind = runs.concat();
        for cut in OF_A_LIST {
            all.push(on_one_line(&of_this_kind, |line| cut(line, terms.items())));
        }
        all.push(on_one_line(&of_this_kind, |line| {
            groups(unwrapped(line).unwrap_or("")).into_iter().map(|part| vec![part]).collect()
        }));
    }
    all
}

/// A title is `None`. A whole grid on one line, as from `Arrays.deepToString`, gives all its rows.
fn grid_lines<'a>(lines: &[Line<'a>], side: usize) -> Vec<Option<Line<'a>>> {
    let mut rows = Vec::new();
    for &(number, line) in lines {
        let is_row = |text: &&str| groups(text).len() >= side;
        let inside = unwrapped(line).filter(is_row);
        let parts = inside.iter().flat_map(|it| groups(it));
        let whole: Vec<&str> = parts.filter_map(unwrapped).filter(is_row).collect();
        if whole.len() >= side {
            rows.extend(whole.into_iter().map(|row| Some((number, row))));
        } else {
            rows.push(Some((number, inside.unwrap_or(line))).filter(|(_, row)| !is_title(row)));
        }
    }
    rows
}

fn is_title(line: &str) -> bool {
    line.split(|it: char| !it.is_alphabetic()).any(|word| {
        word.len() > 2 && way_named(word).is_none() && !GRID_WORDS.contains(&&*word.to_lowercase())
    })
}

/// `margin` is the number of extra rows: a line of column numbers, or a border.
fn grids<'a>(rows: &[Option<Line<'a>>], cut: Cut, side: usize, margin: usize) -> Vec<Block<'a>> {
    let (mut blocks, mut run) = (Vec::new(), Vec::<(usize, Vec<Cell>)>::new());
    for row in rows {
        let (number, text) = row.unwrap_or_default();
        let cells = cut(text, side);
        let is_row = (side..=side + 2).contains(&cells.len());
        let is_ruler = row.is_some() && !is_row && !text.contains(|it: char| it.is_ascii_digit());
        let goes_on = is_row && run.last().is_none_or(|(_, last)| last.len() == cells.len());
        if !goes_on && !is_ruler {
            // After a grid that cannot be read, the later ones would be taken for earlier moves.
            if run.len() > 1 && !blocks.is_empty() {
                break;
            }
            run.clear();
        }
        if is_row {
            run.push((number, cells));
        }
        if run.len() == side + margin {
            let lines = run[0].0..number + 1;
            let inner = run.drain(..).skip(margin.min(1)).take(side).flat_map(|(_, cells)| {
                let label = usize::from(cells.len() > side);
                cells.into_iter().skip(label).take(side)
            });
            blocks.push(Block { lines, cells: inner.collect(), is_grid: true });
        }
    }
    blocks
}

/// A grid of numbers, and then one of directions.
fn in_pairs<'a>(grids: &[Block<'a>]) -> Vec<Block<'a>> {
    let join = |pair: &[Block<'a>]| {
        let both = pair[0].cells.iter().zip(&pair[1].cells);
        let cells = both.map(|(first, second)| [&first[..], second].concat()).collect();
        Block { lines: pair[0].lines.start..pair[1].lines.end, cells, is_grid: true }
    };
    grids.chunks_exact(2).map(join).collect()
}

/// For each kind of line, its runs without another line between.
fn runs_by_label<'a, 'b>(lines: &'b [Line<'a>]) -> Vec<Vec<&'b [Line<'a>]>> {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for run in lines.chunk_by(|one, next| label(one.1) == label(next.1)) {
        let kind = label(run[0].1);
        if kinds.len() < MOST_KINDS || kinds.contains_key(&kind) {
            kinds.entry(kind).or_default().push(run);
        }
    }
    kinds.into_values().collect()
}

/// Whether the next line is about a later item, or a later cell, and so is in the same list.
fn counts_up(one: &Line, next: &Line) -> bool {
    let start = |line: &Line| -> Vec<i32> {
        let number = |(_, token)| if let Token::Number(it) = token { Some(it) } else { None };
        tokens(line.1, Digits::Together).into_iter().filter_map(number).take(2).collect()
    };
    start(one) < start(next)
}

fn list<'a>(lines: &[Line<'a>]) -> Block<'a> {
    let cells = lines.iter().map(|&(_, line)| vec![line]).collect();
    Block { lines: lines[0].0..lines[0].0 + lines.len(), cells, is_grid: false }
}

fn on_one_line<'a>(lines: &[Line<'a>], cut: impl Fn(&'a str) -> Vec<Cell<'a>>) -> Vec<Block<'a>> {
    let block =
        |&(at, line): &Line<'a>| Block { lines: at..at + 1, cells: cut(line), is_grid: false };
    lines.iter().map(block).filter(|block| !block.cells.is_empty()).collect()
}
