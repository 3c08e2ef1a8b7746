//! The engine's steps in words, for showing where a solution leaves the rules.

use super::Play;
use crate::Cell;
use crate::check::{Answer, Step};
use crate::stack::Piece;

impl Play<'_> {
    pub(super) fn between_turns(&self, fact: String) -> Step {
        let when = format!("after turn {}", self.turn);
        Step { when, facts: vec![fact], choices: Vec::new(), moves: self.moves }
    }

    pub(super) fn after_move(
        &self,
        place: u16,
        mover: u16,
        source: Cell,
        end: Option<Answer>,
    ) -> Step {
        let target = self.pieces[usize::from(mover)].cell;
        let mut facts = vec![if source == target {
            format!("piece {} stays on {source}", mover + 1)
        } else {
            format!("piece {} goes from {source} to {target}", mover + 1)
        }];
        for cell in [Some(target), Some(source).filter(|&it| it != target)].into_iter().flatten() {
            let numbers: Vec<_> =
                self.stack(cell).iter().map(|index| (index + 1).to_string()).collect();
            facts.push(match numbers.len() {
                0 => format!("{cell} is then empty"),
                1 => format!("{cell} then holds piece {}", numbers[0]),
                _ => format!("{cell} then holds {}, from the bottom up", numbers.join(" ")),
            });
        }
        for &index in self.stack(target) {
            let Piece { cell, direction, .. } = self.pieces[usize::from(index)];
            facts.push(format!("piece {} faces {}", index + 1, direction.word()));
            facts.push(format!("the position of piece {} is {cell}", index + 1));
        }
        facts.push(end.map_or("the game goes on".into(), Answer::in_words));
        let when = format!("in turn {}, at the move of piece {}", self.turn, place + 1);
        Step { when, facts, choices: Vec::new(), moves: self.moves + 1 }
    }
}
