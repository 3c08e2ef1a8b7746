//! A place in a game, or in the search of one.

use crate::Cell;

/// Where a solution first leaves the rules, counted from the starting board.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Place {
    /// In the stack game. Each piece has one move in each turn, even if it stays.
    Moves {
        /// How many moves are right.
        before: u32,
        /// How many have been made when the fault shows: `before + 1` for one wrong move, and more
        /// if only the ends of turns are seen. It is `before` for a fault between two turns.
        last: u32,
    },
    /// In the shark game.
    Hunt {
        /// The bites that are right, with all their swims.
        before: Vec<Cell>,
        /// The next bite, which is wrong, is missed, or is followed by a wrong swim. It is one that
        /// the rules allow, and may be `None` only at a `Moment::Choice`.
        bite: Option<Cell>,
        moment: Moment,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Moment {
    /// The shark looks for its next bite, or comes back for another, or has none left.
    Choice,
    Bite,
    /// The living fish swim in number order. The first of them makes swim 1.
    Swim(u32),
}

impl Place {
    /// The bites that lead into the branch that goes wrong.
    pub fn bites(&self) -> Vec<Cell> {
        match self {
            Self::Moves { .. } => Vec::new(),
            Self::Hunt { before, bite, .. } => before.iter().chain(bite).copied().collect(),
        }
    }
}
