//! What a replay tells: a scene for each choice, each bite and each fish's swim.

use super::{Game, Position};
use crate::check::{Moment, Place};
use crate::{Cell, Error, Result, Runner, obstacles};

pub(crate) struct Scene {
    pub position: Position,
    pub sentence: String,
    pub note: String,
    /// The number of the bite that it belongs to.
    pub bite: usize,
    /// The cell that the shark chooses, or that the shark or a fish has moved to.
    pub target: Cell,
    /// The cell to keep in view.
    pub focus: Cell,
    /// The move that was just made. Between steps there is none.
    pub motion: Option<Motion>,
    /// Before a bite: the final score that each choice leads to, and the best choice.
    pub totals: Vec<(Cell, String)>,
    pub best: Cell,
}

#[derive(Default)]
pub(crate) struct Motion {
    pub status: String,
    pub source: Option<Cell>,
    /// The ways that a fish found blocked, as rows down and columns right.
    pub blocked: Vec<(i8, i8)>,
}

/// A hunt to show.
pub(crate) struct Story {
    pub path: Vec<Cell>,
    /// This many bites at its start are someone's own choice. The others are the best.
    pub chosen: usize,
    /// Its final score, and that of the best hunt.
    pub score: u16,
    pub answer: u16,
}

impl Scene {
    fn new(position: &Position, sentence: String, note: String, bite: usize, target: Cell) -> Self {
        let position = position.clone();
        Self {
            position,
            sentence,
            note,
            bite,
            target,
            focus: target,
            motion: None,
            totals: vec![],
            best: target,
        }
    }
}

impl Game {
    /// Makes the right bites before a place. Returns the scene that shows the place, in a story that
    /// starts with its bites.
    pub(crate) fn play_to(&mut self, place: &Place) -> Result<usize> {
        let Place::Hunt { before, moment, .. } = place else { return Err(Error::Damaged) };
        let mut choice = 0;
        for &cell in before {
            choice += 2 + self.step(cell)?.swims().len();
        }
        Ok(match moment {
            Moment::Choice => choice,
            Moment::Bite => choice + 1,
            Moment::Swim(swim) => choice + 1 + *swim as usize,
        })
    }
}

impl Story {
    /// The search for each other choice may try `max_nodes` bites.
    pub fn scenes(&self, start: &Game, max_nodes: u64, runner: &Runner) -> Result<Vec<Scene>> {
        let (mut game, mut scenes) = (start.clone(), Vec::new());
        for (&cell, bite) in self.path.iter().zip(1..) {
            let choice = self.choice(&game, cell, bite, max_nodes, runner)?;
            let (note, source) = (choice.note.clone(), game.position().shark().map(|it| it.cell));
            let step = game.step(cell)?;
            let (stages, swims) = (step.stages(), step.swims());
            let sentence = format!("the shark eats fish {} at {cell}", step.fish);
            let motion = Some(Motion { status: "Bite".into(), source, blocked: Vec::new() });
            scenes.push(choice);
            scenes.push(Scene { motion, ..Scene::new(&stages[0], sentence, note, bite, cell) });
            for (swim, count) in swims.iter().zip(1..) {
                let (blocked, cause) = obstacles::described(&swim.obstacles(game.board().shape()));
                let status = format!("Swim {count} of {}", swims.len());
                let scene = Scene::new(&stages[count], swim.to_string(), cause, bite, swim.target);
                let motion = Some(Motion { status, source: Some(swim.source), blocked });
                scenes.push(Scene { motion, focus: swim.source, ..scene });
            }
        }
        let last = game.position().shark().map_or(game.rules().start, |shark| shark.cell);
        let (sentence, note) = ("the shark has nothing left to bite".into(), self.ending(start));
        scenes.push(Scene::new(game.position(), sentence, note, self.path.len(), last));
        Ok(scenes)
    }

    fn choice(
        &self,
        game: &Game,
        cell: Cell,
        bite: usize,
        max_nodes: u64,
        runner: &Runner,
    ) -> Result<Scene> {
        let fish = |cell| game.position().fish()[game.board().shape().index(cell)];
        let (mut totals, mut others, mut own_total) = (Vec::new(), Vec::new(), String::new());
        let mut best = (0, false, cell);
        for choice in game.legal_moves() {
            let (score, is_exact) = if choice == cell && bite > self.chosen {
                (self.score, true)
            } else {
                let mut branch = game.clone();
                branch.step(choice)?;
                branch.solve(Some(max_nodes), runner).map(|hunt| (hunt.score, hunt.is_best))?
            };
            let total = if is_exact { score.to_string() } else { format!("{score}+") };
            if choice == cell {
                own_total.clone_from(&total);
            } else {
                others.push(format!("{} would total {total}", fish(choice)));
            }
            // On a tie, the choice that is made counts as the best.
            if (score, choice == cell) > (best.0, best.1) {
                best = (score, choice == cell, choice);
            }
            totals.push((choice, total));
        }
        let outcome = if best.2 == cell { "the best total," } else { "a total of" };
        let sentence = format!("biting {} leads to {outcome} {own_total}", fish(cell));
        let note = match others[..] {
            [] => "there is no other choice".into(),
            _ => format!("biting {}", others.join("; ")),
        };
        Ok(Scene {
            totals,
            best: best.2,
            ..Scene::new(game.position(), sentence, note, bite, cell)
        })
    }

    fn ending(&self, start: &Game) -> String {
        let Self { score, answer, .. } = self;
        let ending = match start.position().shark() {
            Some(_) => format!("the answer from where this replay starts is {answer}"),
            None => format!("the answer is {answer}"),
        };
        if score == answer { ending } else { format!("this hunt scores {score}, but {ending}") }
    }
}
