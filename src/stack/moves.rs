//! What one piece did, as data and as a sentence.

use std::fmt;

use smallvec::SmallVec;

use super::Direction;
use crate::obstacles::Obstacle;
use crate::{Cell, Shape};

/// One piece's move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// Its number, from 1.
    pub piece: u16,
    /// Where it stood.
    pub source: Cell,
    /// Where it stands now: `source`, if it was blocked both ways or sat out.
    pub target: Cell,
    /// Where it faces now.
    pub direction: Direction,
    pub(crate) carried: SmallVec<[u16; 8]>,
    /// Whether it reversed at a blue cell or the edge.
    pub bounced: bool,
    /// Whether it landed on red.
    pub flipped: bool,
    /// Whether it finished the game.
    pub finished: bool,
}

impl Move {
    /// The numbers of the pieces it took along, from bottom to top as they stood before.
    pub fn carried(&self) -> &[u16] {
        &self.carried
    }

    /// What it bounced off, on a board of this shape: ahead, and then behind.
    pub(crate) fn obstacles(&self, shape: Shape) -> Vec<Obstacle> {
        let count = usize::from(self.bounced) * (1 + usize::from(self.source == self.target));
        let obstacle = |way: &Direction| {
            let name = shape.step(self.source, way.offset()).map_or("the edge", |_| "a blue cell");
            Obstacle { offset: way.offset(), way: way.word(), name }
        };
        [self.direction.reversed(), self.direction][..count].iter().map(obstacle).collect()
    }

    /// What it did, for someone who counts rows and columns from `origin`.
    pub(crate) fn sentence(&self, origin: u16) -> String {
        let (piece, target, way) =
            (self.piece, self.target.counted_from(origin), self.direction.word());
        if self.source == self.target && self.bounced {
            return format!("piece {piece} is blocked both ways: stays, now facing {way}");
        }
        if self.source == self.target {
            return format!("piece {piece} is not at the bottom: stays");
        }
        let carried: Vec<String> = self.carried.iter().map(u16::to_string).collect();
        let moves = match carried.split_last() {
            None => "moves".into(),
            Some((only, [])) => format!("carries {only}"),
            Some((last, others)) => format!("carries {} and {last}", others.join(", ")),
        };
        let bounces = if self.bounced { "bounces and " } else { "" };
        let color = if self.flipped { "red" } else { "white" };
        let mut sentence = format!("piece {piece} {bounces}{moves} {way} onto {color} {target}");
        if self.flipped && !carried.is_empty() {
            sentence += ": turned over";
        }
        if self.finished {
            sentence += "; the game is finished";
        }
        sentence
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.sentence(0))
    }
}
