//! A line of directions that is printed beside each grid, such as `dir: [1, 4, 2, 2]`.

use super::blocks::Block;
use super::cells::label;
use crate::follow::layout::exact_layouts;
use crate::follow::reading::Aspect;
use crate::follow::table::{Digits, Table, Token, tokens};
use crate::follow::terms::Terms;
use crate::follow::view::View;

/// Time counts the blocks.
pub(super) fn beside(blocks: &[&Block], lines: &[&str], terms: &Terms) -> Vec<View> {
    let places: [fn(&Block) -> usize; 3] =
        [|it| it.lines.end, |it| it.lines.end + 1, |it| it.lines.start.wrapping_sub(1)];
    let mut views = Vec::new();
    for place in places {
        let line = |block: &&Block| lines.get(place(block)).copied().unwrap_or("");
        let kind = blocks.first().map_or("", |first| label(line(first)).0);
        if !kind.contains(char::is_alphabetic) || blocks.iter().any(|it| label(line(it)).0 != kind)
        {
            continue;
        }
        // Each direction may come after its item's number.
        for step in [1, 2] {
            let table = |block| table(line(block), step, terms);
            let layouts = exact_layouts([table(&blocks[0])], terms);
            for layout in layouts.into_iter().filter(|it| it.aspect() == Aspect::Way) {
                let mut view = View::new(0, None, layout);
                for (time, block) in (0..).zip(blocks) {
                    view.add(time, 0, Some(layout.read(&table(block), terms)));
                }
                views.push(view);
            }
        }
    }
    views
}

/// The end of the line has the directions in number order.
fn table(line: &str, step: usize, terms: &Terms) -> Table {
    let from_the_end = tokens(line, Digits::Together).into_iter().rev().step_by(step);
    let row = |(item, (_, way)): (usize, _)| vec![Token::number(item as i64), way];
    Table { rows: (0..terms.items()).rev().zip(from_the_end).map(row).collect(), indices: vec![0] }
}
