//! The engine's steps in words, for showing where a solution leaves the rules.

use super::{Play, Stack};
use crate::Cell;
use crate::check::{Answer, Place, Step};
use crate::stack::check::limits::COUNTS_FROM;
use crate::stack::{Color, Direction, Piece};

/// A piece that is about to move.
pub(super) struct Mover {
    index: u16,
    piece: Piece,
    /// It, and the pieces above it.
    group: Stack,
    is_covered: bool,
}

impl Play<'_> {
    pub(super) fn mover(&self, index: u16) -> Mover {
        let piece = self.pieces[usize::from(index)];
        let stack = self.stack(piece.cell);
        let group: Stack = stack.iter().copied().skip_while(|&other| other != index).collect();
        Mover { index, piece, is_covered: group.len() < stack.len(), group }
    }

    pub(super) fn between_turns(&self, action: String) -> Step {
        let place = Place::Moves { before: self.moves, last: self.moves };
        let when = format!("after turn {}", self.turn);
        Step { place, when, action, facts: Vec::new(), choices: Vec::new() }
    }

    pub(super) fn after_move(&self, mover: &Mover, end: Option<Answer>) -> Step {
        let (number, source) = (mover.index + 1, mover.piece.cell);
        let target = self.pieces[usize::from(mover.index)].cell;
        let (from, to) = (self.colored(source), self.colored(target));
        let action = match end {
            Some(failure @ (Answer::Hang | Answer::Crash)) => failure.in_words(),
            _ if source == target => format!("piece {number} stays on {from}"),
            _ => format!("piece {number} goes from {from} to {to}"),
        };
        let mut stacks = vec![self.holds(target), self.holds(source)];
        stacks.dedup();
        let (mut directions, mut cells) = (Vec::new(), Vec::new());
        for &index in &mover.group {
            let Piece { cell, direction, .. } = self.pieces[usize::from(index)];
            directions.push(format!("piece {} then faces {}", index + 1, direction.word()));
            cells.push(format!("the position of piece {} is then {}", index + 1, named(cell)));
        }
        let outcome = end.map_or("the game goes on".into(), Answer::in_words);
        let height = crate::words::plural(self.stack(target).len() as u64, "piece");
        Step {
            place: Place::Moves { before: self.moves, last: self.moves + 1 },
            when: format!(
                "in turn {}, at the move of piece {number}{}",
                self.turn,
                self.cause(mover)
            ),
            action,
            facts: vec![stacks, directions, cells, vec![format!("with {height} there, {outcome}")]],
            choices: Vec::new(),
        }
    }

    /// Why a piece does not simply go ahead, if it does not.
    fn cause(&self, mover: &Mover) -> String {
        let obstacle = |direction: Direction| match self.ahead(mover.piece.cell, direction) {
            None => Some("the edge".to_string()),
            Some(cell) => (!self.is_open(cell)).then(|| self.colored(cell)),
        };
        let facing = mover.piece.direction;
        match (obstacle(facing), obstacle(facing.reversed())) {
            _ if mover.is_covered && self.game.rules.bottom_only() => {
                ", which is not at the bottom".into()
            }
            (Some(ahead), Some(behind)) => format!(", which has {ahead} ahead and {behind} behind"),
            (Some(ahead), None) => format!(", which has {ahead} ahead"),
            (None, _) => String::new(),
        }
    }

    fn holds(&self, cell: Cell) -> String {
        let numbers = Vec::from_iter(self.stack(cell).iter().map(|index| (index + 1).to_string()));
        match &numbers[..] {
            [] => format!("{} is then empty", named(cell)),
            [only] => format!("{} then holds piece {only}", named(cell)),
            _ => format!("{} then holds {}, from the bottom up", named(cell), numbers.join(" ")),
        }
    }

    /// With the colour that the cell really has.
    fn colored(&self, cell: Cell) -> String {
        let color = match self.game.board.colors[self.game.board.shape.index(cell)] {
            Color::White => "white",
            Color::Red => "red",
            Color::Blue => "blue",
        };
        format!("{color} {}", named(cell))
    }
}

fn named(cell: Cell) -> Cell {
    cell.counted_from(COUNTS_FROM)
}
