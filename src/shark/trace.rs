//! A hunt as plain text. People diff against this format, so it never changes.

use super::replay::Story;
use super::{Game, Swim};
use crate::{Cell, Result};

impl Game {
    /// Every bite and swim of a shark that hunts like this from here.
    pub(crate) fn trace(&self, story: &Story) -> Result<String> {
        let (mut game, mut out) = (self.clone(), String::new());
        for (step, &cell) in (1..).zip(&story.path) {
            let mut line = |words: String| out += &format!("step {step} {words}\n");
            let (bite, position) = (game.step(cell)?, game.position());
            let facing = position.shark().map_or(0, |shark| shark.direction.code());
            let (fish, score) = (bite.fish, position.score());
            line(format!("shark eats {fish} at {} facing {facing} score {score}", spaced(cell)));
            for Swim { fish, source, target, direction, .. } in bite.swims() {
                let (from, to, facing) = (spaced(source), spaced(target), direction.code());
                line(format!("fish {fish} from {from} to {to} facing {facing}"));
            }
            let mut names: Vec<String> = position.fish().iter().map(u8::to_string).collect();
            names[position.shape().index(cell)] = "S".into();
            for (row, names) in names.chunks(position.shape().cols()).enumerate() {
                line(format!("row {row} holds {}", names.join(" ")));
            }
        }
        if story.score != story.answer {
            out += &format!("this hunt scores {}\n", story.score);
        }
        Ok(format!("{out}answer {}\n", story.answer))
    }
}

fn spaced(cell: Cell) -> String {
    format!("{} {}", cell.row, cell.col)
}
