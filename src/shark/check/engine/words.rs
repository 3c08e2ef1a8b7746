//! The engine's steps in words, for showing where a solution leaves the rules.

use super::{Sea, Search, Shark};
use crate::Cell;
use crate::check::{Moment, Place, Step};
use crate::shark::check::words::after;

/// A fish that is about to swim.
pub(super) struct Swimmer {
    /// The sea as it is then.
    pub sea: Sea,
    pub from: usize,
    pub has_swum: bool,
}

impl Search<'_> {
    pub(super) fn bite_step(&self, shark: Shark, fish: u8) -> Step {
        let action = format!("the shark eats fish {fish}");
        let facts = vec![
            vec![format!("it then faces {}", shark.heading.word())],
            vec![format!("the score is then {}", shark.score)],
        ];
        Step { facts, ..self.step(Moment::Bite, "", action) }
    }

    /// `swims` counts those since the last bite, and this one too.
    pub(super) fn swim_step(&self, swimmer: &Swimmer, sea: &Sea, to: usize, swims: u32) -> Step {
        let Swimmer { sea: before, from, has_swum } = swimmer;
        let (fish, [source, target]) =
            (before.fish[*from], [*from, to].map(|at| self.shape.cell_at(at)));
        let goes = if *has_swum { "goes again" } else { "goes" };
        let action = match before.fish[to] {
            _ if source == target => format!("fish {fish} stays on {source}"),
            0 if self.path.last() == Some(&target) => {
                format!("fish {fish} {goes} from {source} to {target}, where the shark is")
            }
            0 => format!("fish {fish} {goes} from {source} to the empty cell {target}"),
            other => {
                format!("fish {fish} {goes} from {source} to {target}, and swaps with fish {other}")
            }
        };
        let mut moved =
            Vec::from_iter([to, *from].into_iter().filter_map(|at| faces(sea, at, "then ")));
        moved.dedup();
        let when =
            format!(", at the swim of fish {fish}, which faces {}", before.facing[*from].word());
        Step { facts: vec![moved], ..self.step(Moment::Swim(swims), &when, action) }
    }

    pub(super) fn end_of_swims_step(&self, swims: u32) -> Step {
        let action = if swims == 0 { "no fish swims" } else { "no more fish swim" };
        self.step(Moment::Swim(swims), ", when all the fish have swum", action.into())
    }

    pub(super) fn choice_step(&self, sea: &Sea, choices: &[Cell], counted: Option<u16>) -> Step {
        if choices.is_empty() {
            let score =
                counted.map_or("no score counts".into(), |it| format!("the score {it} counts"));
            let action = "the shark has nowhere to go".into();
            let step = self.step(Moment::Choice, ", when the shark chooses", action);
            return Step { facts: vec![vec![score]], ..step };
        }
        let prey = Vec::from_iter(choices.iter().map(|&cell| self.prey(sea, cell)));
        let action = format!("the shark tries {}", prey.join(" and "));
        Step {
            choices: choices.into(),
            ..self.step(Moment::Choice, ", when the shark chooses", action)
        }
    }

    /// The search is back from the bite on `tried`. What it has restored matters only if there is a
    /// `next` bite.
    pub(super) fn return_step(
        &self,
        sea: &Sea,
        shark: Shark,
        tried: Cell,
        next: Option<Cell>,
    ) -> Step {
        let when = ", when the search comes back for the next choice";
        let Some(next) = next else {
            let action = format!("back from {tried}, the shark has no other choice");
            return self.step(Moment::Choice, when, action);
        };
        let action = format!("back from {tried}, the shark tries {}", self.prey(sea, next));
        // The fish that is bitten next matters most.
        let mut cells = Vec::from_iter(self.shape.cells());
        cells.sort_by_key(|&cell| cell != next);
        let holds = |&cell: &Cell| match sea.fish[self.shape.index(cell)] {
            0 => format!("{cell} is empty"),
            fish => format!("{cell} holds fish {fish}"),
        };
        let facts = vec![
            vec![format!("the score before that bite is {}", shark.score)],
            cells.iter().map(holds).collect(),
            cells.iter().filter_map(|&cell| faces(sea, self.shape.index(cell), "")).collect(),
        ];
        let place =
            Place::Hunt { before: self.path.clone(), bite: Some(next), moment: Moment::Choice };
        Step { place, facts, ..self.step(Moment::Choice, when, action) }
    }

    /// `detail` says what comes after the bites so far.
    fn step(&self, moment: Moment, detail: &str, action: String) -> Step {
        let mut before = self.path.clone();
        let bite = if moment == Moment::Choice { None } else { before.pop() };
        let when = match bite {
            Some(cell) if moment == Moment::Bite && before.is_empty() => {
                format!("at the first bite, on {cell}")
            }
            Some(cell) if moment == Moment::Bite => {
                format!("{}, at the bite on {cell}", after(&before))
            }
            _ => after(&self.path) + detail,
        };
        let place = Place::Hunt { before, bite, moment };
        Step { place, when, action, facts: Vec::new(), choices: Vec::new() }
    }

    fn prey(&self, sea: &Sea, cell: Cell) -> String {
        match sea.fish[self.shape.index(cell)] {
            0 => format!("the empty cell {cell}"),
            fish => format!("fish {fish} at {cell}"),
        }
    }
}

fn faces(sea: &Sea, at: usize, then: &str) -> Option<String> {
    (sea.fish[at] != 0)
        .then(|| format!("fish {} {then}faces {}", sea.fish[at], sea.facing[at].word()))
}
