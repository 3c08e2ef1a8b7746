//! What a program holds on one aspect of the items, compared with a right position.

use super::terms::{Items, Pair, Spot, Spots, Terms};
use crate::simd::bits_of;

const MOST_FACTS_SHOWN: usize = 3;
/// Stands for a value that is no cell or direction.
pub(super) const UNREADABLE: Pair = (i32::MIN, 0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Aspect {
    Cell,
    /// Which of two items in a cell is the lower.
    Order,
    Way,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Reading {
    pub(super) aspect: Aspect,
    /// For each item, all that is said of it. An `Order` is the first number of its pair.
    pub(super) values: Vec<Vec<Pair>>,
    /// If this is set, `values` has the cells of a board of this side, in place of the items.
    pub(super) by_cell: Option<usize>,
    /// Whether an `Order` has each piece's height, and not its index in a list.
    pub(super) has_heights: bool,
}

impl Reading {
    pub fn agrees(&self, spots: &Spots) -> bool {
        (0..spots.len()).all(|item| self.is_right(item, spots))
    }

    pub fn wrong(&self, spots: &Spots) -> Items {
        (0..spots.len()).filter(|&item| !self.is_right(item, spots)).map(|item| 1 << item).sum()
    }

    /// For a reading of cells: the items that it has on the board.
    pub fn present(&self, terms: &Terms) -> Items {
        let is_there = |item: &usize| self.values[*item].iter().any(|&it| terms.is_on_board(it));
        (0..self.values.len()).filter(is_there).map(|item| 1 << item).sum()
    }

    /// For a reading of cells: the items that it has in this one.
    pub fn items_on(&self, cell: Pair) -> Items {
        let is_there = |item: &usize| self.values[*item].contains(&cell);
        (0..self.values.len()).filter(is_there).map(|item| 1 << item).sum()
    }

    /// For a reading of cells: whether it has two items in one.
    pub fn has_a_stack(&self) -> bool {
        self.values.iter().flatten().any(|&cell| self.items_on(cell).count_ones() > 1)
    }

    /// Whether it says nothing of any of these items.
    pub fn lacks(&self, items: Items) -> bool {
        bits_of(items.into()).all(|item| self.values[item].is_empty())
    }

    pub(super) fn differs_on(&self, items: Items, other: &Self) -> bool {
        self.by_cell.is_none()
            && bits_of(items.into()).any(|it| self.values[it] != other.values[it])
    }

    /// All that it says of an item, if that is one thing.
    pub fn only(&self, item: usize) -> Option<Pair> {
        if let [value] = self.values[item][..] { Some(value) } else { None }
    }

    /// For a reading of heights: the pieces whose height is not exact, though it may be in order.
    pub fn inexact(&self, spots: &Spots) -> Items {
        let is_off =
            |item: &usize| spots[*item].is_some_and(|it| self.only(*item) != Some((it.height, 0)));
        (0..spots.len()).filter(is_off).map(|item| 1 << item).sum()
    }

    /// For a reading of heights: whether each stack has its right heights, in some order.
    pub fn is_a_stacking(&self, spots: &Spots) -> bool {
        spots.iter().flatten().all(|spot| {
            stack_on(spot.cell, spots).any(|(item, _)| self.only(item) == Some((spot.height, 0)))
        })
    }

    pub fn repeats_an_item(&self) -> bool {
        self.values.iter().any(|values| values.len() > 1)
    }

    /// Nothing is asked of an item that has left the board: programs mark those in many ways.
    fn is_right(&self, item: usize, spots: &Spots) -> bool {
        let Some(spot) = spots[item] else { return true };
        let &[value] = self.of(item, spot) else { return false };
        match self.aspect {
            Aspect::Cell => value == spot.cell,
            Aspect::Way => value == spot.way,
            Aspect::Order => stack_on(spot.cell, spots).all(|(other, its)| {
                self.of(other, its).iter().all(|it| it.cmp(&value) == its.height.cmp(&spot.height))
            }),
        }
    }

    fn of(&self, item: usize, spot: Spot) -> &[Pair] {
        let (row, col) = spot.cell;
        &self.values[self.by_cell.map_or(item, |side| row as usize * side + col as usize)]
    }

    /// Whether the step from `before` to here wrote something wrong that is still there in `last`,
    /// or removed something right that never comes back.
    pub(super) fn spoils(&self, before: &Self, last: &Self, spots: &Spots) -> bool {
        bits_of(last.wrong(spots).into()).any(|item| {
            let Some(spot) = spots[item] else { return false };
            let [old, new, end] = [before, self, last].map(|it| it.of(item, spot));
            let right = match self.aspect {
                Aspect::Cell => spot.cell,
                Aspect::Way => spot.way,
                Aspect::Order => return new != old && new == end,
            };
            let writes = |it: &Pair| *it != right && !old.contains(it) && end.contains(it);
            new.iter().any(writes) || (end.is_empty() && old.contains(&right) && new.is_empty())
        })
    }

    /// The first facts on which they differ: by the rules, and as it holds them.
    pub(super) fn in_words(&self, spots: &Spots, first: Items, terms: &Terms) -> [String; 2] {
        let wrong = if self.has_heights { self.inexact(spots) } else { self.wrong(spots) };
        let mut wrong: Vec<usize> = bits_of(wrong.into()).collect();
        wrong.sort_by_key(|item| first >> item & 1 == 0);
        let mut facts = Vec::new();
        for (item, spot) in wrong.into_iter().filter_map(|item| Some((item, spots[item]?))) {
            let (name, held) = (format!("{} {}", terms.noun, item + 1), self.of(item, spot));
            let fact = match self.aspect {
                Aspect::Cell => [&[spot.cell], held].map(|it| cell_words(&name, it, terms)),
                Aspect::Way => [&[spot.way], held].map(|it| way_words(&name, it)),
                Aspect::Order if self.has_heights => {
                    let height = held.first().map_or(0, |it| it.0);
                    [spot.height, height].map(|it| format!("{name} has {it} below it"))
                }
                Aspect::Order => self.order_words(spot.cell, spots, terms),
            };
            if !facts.contains(&fact) && facts.len() < MOST_FACTS_SHOWN {
                facts.push(fact);
            }
        }
        [0, 1].map(|side| Vec::from_iter(facts.iter().map(|it| &*it[side])).join("; "))
    }

    fn order_words(&self, cell: Pair, spots: &Spots, terms: &Terms) -> [String; 2] {
        let words = |stack: &[(usize, Spot)]| {
            let numbers: Vec<_> = stack.iter().map(|(item, _)| (item + 1).to_string()).collect();
            format!("{} holds {}, from the bottom up", terms.cell_name(cell), numbers.join(" "))
        };
        let mut stack: Vec<_> = stack_on(cell, spots).collect();
        stack.sort_by_key(|(_, spot)| spot.height);
        let right = words(&stack);
        stack.sort_by_key(|&(item, spot)| self.of(item, spot));
        [right, words(&stack)]
    }
}

fn stack_on(cell: Pair, spots: &Spots) -> impl Iterator<Item = (usize, Spot)> {
    let numbered = spots.iter().enumerate().filter_map(|(item, spot)| Some((item, (*spot)?)));
    numbered.filter(move |(_, spot)| spot.cell == cell)
}

fn cell_words(name: &str, cells: &[Pair], terms: &Terms) -> String {
    let readable = cells.iter().filter(|&&cell| cell != UNREADABLE).take(MOST_FACTS_SHOWN);
    let names: Vec<_> = readable.map(|&cell| terms.cell_name(cell)).collect();
    if names.is_empty() {
        return format!("{name} is missing");
    }
    format!("{name} is on {}", names.join(" and on "))
}

fn way_words(name: &str, ways: &[Pair]) -> String {
    let words = match ways {
        [(-1, 0)] => "up",
        [(1, 0)] => "down",
        [(0, -1)] => "left",
        [(0, 1)] => "right",
        [(-1, -1)] => "up-left",
        [(-1, 1)] => "up-right",
        [(1, -1)] => "down-left",
        [(1, 1)] => "down-right",
        _ => return format!("{name} has no valid direction"),
    };
    format!("{name} faces {words}")
}
