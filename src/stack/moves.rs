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
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { piece, target, .. } = self;
        let way = self.direction.word();
        write!(out, "piece {piece} ")?;
        match (self.source == self.target, self.bounced) {
            (true, true) => return write!(out, "is blocked both ways: stays, now facing {way}"),
            (true, false) => return write!(out, "is not at the bottom: stays"),
            (false, true) => write!(out, "bounces and ")?,
            (false, false) => {}
        }
        let carried: Vec<String> = self.carried.iter().map(u16::to_string).collect();
        match carried.split_last() {
            None => write!(out, "moves")?,
            Some((only, [])) => write!(out, "carries {only}")?,
            Some((last, others)) => write!(out, "carries {} and {last}", others.join(", "))?,
        }
        write!(out, " {way} onto {} {target}", if self.flipped { "red" } else { "white" })?;
        if self.flipped && !carried.is_empty() {
            write!(out, ": turned over")?;
        }
        if self.finished {
            write!(out, "; the game is finished")?;
        }
        Ok(())
    }
}
