//! Finds the positions in a program's debug prints, in whatever layout it has.
//!
//! Nothing here decides what the layout is. Every way to cut the output is offered, and of those
//! that read the same lines, the game keeps the one that follows its moves best.

mod blocks;
mod cells;
mod directions;

use std::ops::Range;

use blocks::{Block, all_series};

use super::evidence::Ending;
use super::layout::{Layout, fitting};
use super::reading::{Aspect, Reading};
use super::table::{Digits, Row, Table, Token, tokens};
use super::terms::Terms;
use super::view::{Time, View};
use crate::Result;
use crate::check::Answer;
use crate::parallel::Watch;

/// The first position may come after a title, or after a grid of colours.
const BLOCKS_LEARNED_FROM: usize = 3;
/// A line with more numbers is not about one item, and some of them would fit by chance.
const LONGEST_ROW: usize = 9;

/// One kind of print. Time counts its positions.
pub(crate) struct Series {
    pub views: Vec<View>,
    pub count: Time,
    /// The lines of its first position.
    lines: Range<usize>,
}

pub(crate) fn printed_series(
    text: &str,
    ending: Ending,
    terms: &Terms,
    watch: &mut Watch,
) -> Result<Vec<Series>> {
    let (mut found, lines) = (Vec::new(), Vec::from_iter(text.lines()));
    for mut blocks in all_series(&lines, terms) {
        // The output of a run that did not end well may stop in the middle of a position.
        if !matches!(ending, Some(Answer::Number(_))) {
            blocks.pop();
        }
        for form in Form::all(terms) {
            watch.check()?;
            let learned = |at| Some((at, layouts(&blocks[at], form, terms)?));
            if let Some((first, layouts)) =
                (0..blocks.len().min(BLOCKS_LEARNED_FROM)).find_map(learned)
            {
                found.push(read(&blocks[first..], form, &layouts, &lines, terms));
            }
        }
    }
    Ok(found)
}

/// Of the series that read the same lines, only the first.
pub(crate) fn apart<T>(best_first: Vec<(&Series, T)>) -> Vec<(&Series, T)> {
    let mut kept: Vec<(&Series, T)> = Vec::new();
    for (series, result) in best_first {
        let Range { start, end } = series.lines;
        if kept.iter().all(|(other, _)| other.lines.end <= start || end <= other.lines.start) {
            kept.push((series, result));
        }
    }
    kept
}

/// How the cells of a block become rows.
#[derive(Clone, Copy)]
struct Form {
    /// If a cell lists a stack: the numbers before that list, and those for each piece in it.
    stack: Option<(usize, usize)>,
    digits: Digits,
}

impl Form {
    fn all(terms: &Terms) -> Vec<Self> {
        let mut all = vec![Self { stack: None, digits: Digits::Together }];
        if terms.has_stacks {
            let apart = if terms.items() < 10 { Digits::Apart } else { Digits::ApartButTen };
            all.extend([0, 2].map(|head| Self { stack: Some((head, 1)), digits: apart }));
            for head in 0..=4 {
                all.extend([1, 2].map(|each| Self { stack: Some((head, each)), ..all[0] }));
            }
        }
        all
    }

    fn table(self, block: &Block, side: usize) -> Table {
        let mut table = Table { rows: Vec::new(), indices: vec![0] };
        if block.is_grid {
            table.indices.push(1);
        }
        let number = |index: usize| Token::number(index as i64);
        for (at, cell) in block.cells.iter().enumerate() {
            let place = if block.is_grid {
                vec![number(at / side), number(at % side)]
            } else {
                vec![number(at)]
            };
            let held: Row =
                cell.iter().flat_map(|it| tokens(it, self.digits)).map(|it| it.1).collect();
            let Some((head, each)) = self.stack else {
                table.rows.push([place, held].concat());
                continue;
            };
            let (head, pieces) = held.split_at(head.min(held.len()));
            for (height, piece) in pieces.chunks(each).enumerate() {
                table.rows.push([&place, head, &[number(height)], piece].concat());
            }
        }
        table.indices.extend(self.stack.map(|(head, _)| table.indices.len() + head));
        table
    }
}

/// The layouts that fit best, if one of them gives cells. The first print may already be wrong.
fn layouts(block: &Block, form: Form, terms: &Terms) -> Option<Vec<Layout>> {
    let (table, slack) =
        (form.table(block, terms.side), terms.items() / if terms.has_stacks { 3 } else { 2 });
    if table.rows.iter().filter(|row| row.len() > LONGEST_ROW).count() > 1 {
        return None;
    }
    let fits: Vec<_> =
        terms.samples.iter().flat_map(|it| fitting(&table, it, slack, terms)).collect();
    let mut layouts = Vec::new();
    for &(layout, wrong) in &fits {
        let is_best =
            fits.iter().all(|(it, fewer)| it.aspect() != layout.aspect() || *fewer >= wrong);
        if is_best && !layouts.contains(&layout) {
            layouts.push(layout);
        }
    }
    if layouts.iter().any(|layout| layout.aspect() == Aspect::Cell) {
        return Some(layouts);
    }
    // A wrong first swim can move every fish, but a full grid with the first bite out of it is still that.
    let cells = Layout::plain_grid().read(&table, terms);
    let is_sea = block.is_grid && !terms.has_stacks && cells.items_on((0, 0)) == 0;
    (is_sea && cells.present(terms).count_ones() as usize > slack)
        .then(|| vec![Layout::plain_grid()])
}

fn read(blocks: &[Block], form: Form, layouts: &[Layout], lines: &[&str], terms: &Terms) -> Series {
    let mut views: Vec<View> = layouts.iter().map(|&layout| View::new(0, None, layout)).collect();
    let mut positions = Vec::new();
    for block in blocks {
        let table = form.table(block, terms.side);
        let readings: Vec<Reading> = layouts.iter().map(|it| it.read(&table, terms)).collect();
        if readings.iter().any(|it| it.aspect == Aspect::Cell && is_a_position(it, terms)) {
            let time = positions.len() as Time;
            views.iter_mut().zip(readings).for_each(|(view, it)| view.add(time, 0, Some(it)));
            positions.push(block);
        }
    }
    if layouts.iter().all(|layout| layout.aspect() != Aspect::Way) {
        views.extend(directions::beside(&positions, lines, terms));
    }
    Series { views, count: positions.len() as Time, lines: blocks[0].lines.clone() }
}

/// A grid of colours, counts or directions repeats a few small numbers.
fn is_a_position(cells: &Reading, terms: &Terms) -> bool {
    let present = cells.present(terms);
    let has_high_numbers = present >> (terms.items() / 2) != 0;
    present.count_ones() > 1 && (has_high_numbers || !cells.repeats_an_item())
}
