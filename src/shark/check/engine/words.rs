//! The engine's steps in words, for showing where a solution leaves the rules.

use super::{Sea, Search, Shark};
use crate::Cell;
use crate::check::Step;

impl Search<'_> {
    /// `swims` is how many fish have moved since the last bite.
    fn note(&mut self, swims: u32, moment: &str, facts: impl FnOnce(crate::Shape) -> Vec<String>) {
        let (path, shape) = (&self.path, self.shape);
        self.log.note(|| {
            let when = match path.len() {
                0 => moment.into(),
                1 => format!("after the bite on {}, {moment}", listed(path)),
                _ => format!("after the bites on {}, {moment}", listed(path)),
            };
            Step { when, facts: facts(shape), choices: path.clone(), moves: swims }
        });
    }

    pub(super) fn note_bite(&mut self, shark: Shark, fish: u8) {
        self.note(0, "before the fish swim", |_| {
            vec![
                format!("the shark has eaten fish {fish}"),
                format!("it faces {}", shark.heading.word()),
                format!("the score is {}", shark.score),
            ]
        });
    }

    pub(super) fn note_swim(&mut self, sea: &Sea, swims: u32, fish: u8, way: (usize, usize)) {
        self.note(swims, "while the fish swim", |shape| {
            let [from, to] = [way.0, way.1].map(|at| shape.cell_at(at));
            let mut facts = vec![if from == to {
                format!("fish {fish} stays on {from}")
            } else {
                format!("fish {fish} goes from {from} to {to}")
            }];
            facts.extend([way.1, way.0].into_iter().filter_map(|at| facing(sea, at)));
            facts.dedup();
            facts
        });
    }

    pub(super) fn note_choices(&mut self, sea: &Sea, choices: &[Cell], counted: Option<u16>) {
        let swims = sea.fish.iter().filter(|&&fish| fish != 0).count() as u32;
        self.note(swims, "when the shark chooses", |_| {
            let mut facts = vec![match choices {
                [] => "the shark has nowhere to go".into(),
                _ => format!("the shark tries {}", listed(choices)),
            }];
            if choices.is_empty() {
                facts.push(
                    counted.map_or("no score counts".into(), |it| format!("the score {it} counts")),
                );
            }
            facts
        });
    }

    pub(super) fn note_return(&mut self, sea: &Sea, shark: Shark) {
        let swims = sea.fish.iter().filter(|&&fish| fish != 0).count() as u32;
        self.note(swims, "when the search comes back for the next choice", |shape| {
            let holds = |(at, cell)| match sea.fish[at] {
                0 => format!("{cell} is empty"),
                fish => format!("{cell} holds fish {fish}"),
            };
            let mut facts = vec![format!("the score is {}", shark.score)];
            facts.extend(shape.cells().enumerate().map(holds));
            facts.extend((0..shape.area()).filter_map(|at| facing(sea, at)));
            facts
        });
    }
}

fn facing(sea: &Sea, at: usize) -> Option<String> {
    (sea.fish[at] != 0).then(|| format!("fish {} faces {}", sea.fish[at], sea.facing[at].word()))
}

fn listed(cells: &[Cell]) -> String {
    Vec::from_iter(cells.iter().map(Cell::to_string)).join(", ")
}
