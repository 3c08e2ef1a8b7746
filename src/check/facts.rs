//! What boards show, and the order in which they show the most.
//!
//! A fact is one trait of an event, or two traits of the same event: "a bounce onto red decides the
//! answer", "it does so with two pieces carried".

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use fixedbitset::FixedBitSet;

use super::{Event, Problem};
use crate::{Result, Runner};

/// A set of facts, by their numbers in [`FactNumbers`].
#[derive(Clone, Default)]
pub(super) struct Facts {
    pub all: FixedBitSet,
    /// Those of one trait, which matter most.
    single: FixedBitSet,
}

/// Gives each fact a number, as it is first met.
#[derive(Clone, Default)]
pub(super) struct FactNumbers {
    numbers: HashMap<String, usize>,
    pub names: Vec<String>,
    of_event: HashMap<Event, Facts>,
}

impl FactNumbers {
    pub fn facts(&mut self, problem: &dyn Problem, board: &str, runner: &Runner) -> Result<Facts> {
        let mut facts = Facts::default();
        for event in problem.events(board, runner)? {
            if !self.of_event.contains_key(&event) {
                let own = self.facts_of(&event);
                self.of_event.insert(event.clone(), own);
            }
            facts.all.union_with(&self.of_event[&event].all);
            facts.single.union_with(&self.of_event[&event].single);
        }
        Ok(facts)
    }

    /// The facts of each board.
    pub fn of_all(
        &mut self,
        problem: &dyn Problem,
        boards: &[String],
        runner: &Runner,
    ) -> Result<Vec<Facts>> {
        runner.alone(|watch| {
            let each = |board: &String| watch.check().and(self.facts(problem, board, runner));
            boards.iter().map(each).collect()
        })
    }

    fn facts_of(&mut self, Event { kind, traits }: &Event) -> Facts {
        let traits: Vec<_> = traits.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let single: FixedBitSet =
            traits.iter().map(|one| self.number(format!("{kind}: {one}"))).collect();
        let mut all = single.clone();
        for (at, one) in traits.iter().enumerate() {
            for other in &traits[at + 1..] {
                all.grow_and_insert(self.number(format!("{kind}: {one}, {other}")));
            }
        }
        Facts { all, single }
    }

    fn number(&mut self, name: String) -> usize {
        *self.numbers.entry(name).or_insert_with_key(|name| {
            self.names.push(name.clone());
            self.names.len() - 1
        })
    }
}

/// The indices of `count` boards: next is always the one that adds the most to those before it.
///
/// When no board adds anything, all is forgotten, so that other boards show each fact again.
pub(super) fn best_coverage_first(boards: &[Facts], count: usize) -> Vec<usize> {
    let mut order = Vec::new();
    while order.len() < count {
        let left = (0..boards.len()).filter(|index| !order.contains(index));
        let round = cover(boards, left, FixedBitSet::new());
        if round.is_empty() {
            break;
        }
        order.extend(round);
    }
    order.truncate(count);
    order
}

/// Few of the boards `among`, which show all they can beyond `shown`; single traits before pairs.
pub(super) fn cover(
    boards: &[Facts],
    among: impl Iterator<Item = usize>,
    mut shown: FixedBitSet,
) -> Vec<usize> {
    let rank = |index: usize, shown: &FixedBitSet| {
        let Facts { all, single } = &boards[index];
        (single.difference_count(shown), all.difference_count(shown), Reverse(index))
    };
    let mut heap: BinaryHeap<_> = among.map(|index| rank(index, &shown)).collect();
    let mut chosen = Vec::new();
    // A board only ever adds less, so only the rank at the top needs to be up to date.
    while let Some(stored @ (.., Reverse(index))) = heap.pop() {
        match rank(index, &shown) {
            (_, 0, _) => {}
            present if present != stored => heap.push(present),
            _ => {
                shown.union_with(&boards[index].all);
                chosen.push(index);
            }
        }
    }
    chosen
}
