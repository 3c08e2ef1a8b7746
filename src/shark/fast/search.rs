//! The best hunt on one board of any shape: a depth-first search over the plain rules.
//!
//! Two shortcuts skip work, and neither can change the answer:
//!
//! - A shark that faces the edge has no move wherever the fish swim, so they need not.
//! - No hunt beats eating every living fish, so the first that does ends the search.
//!
//! On the board `1→ 2→ 3←`, the shark eats 1 and can then take either other fish. If the nearer one
//! leads to a score of 6, the farther one is never tried.

use crate::parallel::Watch;
use crate::shark::{MAX_CELLS, Position, Rules};
use crate::{Cell, Result};

/// A way to go on from a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hunt {
    /// The final score, with the points already won.
    pub score: u16,
    /// The cells still to bite, each with the number of its fish.
    pub bites: Vec<(Cell, u8)>,
    /// Whether it is the best. If not, the search ran out of nodes, and it is the best one found.
    pub is_best: bool,
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct SmallBite {
    row: u8,
    col: u8,
    fish: u8,
}

/// A search from one position. It allocates nothing, since a batch runs millions of short ones.
pub(crate) struct Search<'a> {
    from: &'a Position,
    /// A hunt with this score ends the search.
    enough: u16,
    nodes_left: u64,
    is_complete: bool,
    path: [SmallBite; MAX_CELLS],
    best_score: u16,
    best_path: [SmallBite; MAX_CELLS],
    best_length: usize,
}

impl<'a> Search<'a> {
    #[inline]
    pub fn new(from: &'a Position) -> Self {
        crate::chosen::note("search");
        Self {
            from,
            enough: from.perfect_score(),
            nodes_left: u64::MAX,
            is_complete: true,
            path: bytemuck::Zeroable::zeroed(),
            best_score: from.score(),
            best_path: bytemuck::Zeroable::zeroed(),
            best_length: 0,
        }
    }

    /// Lets it try at most this many bites.
    #[inline]
    pub fn limit_nodes(&mut self, max_nodes: Option<u64>) -> &mut Self {
        self.nodes_left = max_nodes.unwrap_or(u64::MAX);
        self
    }

    #[inline]
    pub fn run(&mut self, rules: Rules, watch: &mut Watch) -> Result<&Self> {
        let from = self.from;
        from.legal_moves(rules.start).try_for_each(|cell| self.bite(from, cell, 0, watch))?;
        Ok(self)
    }

    /// Tries only the hunts that begin with this legal move.
    pub fn run_after(&mut self, cell: Cell, watch: &mut Watch) -> Result<&Self> {
        self.bite(self.from, cell, 0, watch)?;
        Ok(self)
    }

    pub fn score(&self) -> u16 {
        self.best_score
    }

    pub fn bites(&self) -> impl Iterator<Item = (Cell, u8)> {
        let bite = |it: &SmallBite| (Cell { row: it.row.into(), col: it.col.into() }, it.fish);
        self.best_path[..self.best_length].iter().map(bite)
    }

    pub fn hunt(&self) -> Hunt {
        Hunt { score: self.best_score, bites: self.bites().collect(), is_best: self.is_complete }
    }

    fn bite(
        &mut self,
        before: &Position,
        cell: Cell,
        depth: usize,
        watch: &mut Watch,
    ) -> Result<()> {
        if self.best_score == self.enough {
            return Ok(());
        }
        if self.nodes_left == 0 {
            self.is_complete = false;
            return Ok(());
        }
        self.nodes_left -= 1;
        let mut position = before.clone();
        let fish = position.bite(cell);
        self.path[depth] = SmallBite { row: cell.row as u8, col: cell.col as u8, fish };
        if position.score() > self.best_score {
            (self.best_score, self.best_path) = (position.score(), self.path);
            self.best_length = depth + 1;
        }
        if position.line_ahead().next().is_some() && self.best_score != self.enough {
            watch.spend(32)?;
            position.swim(drop);
            position.prey().try_for_each(|cell| self.bite(&position, cell, depth + 1, watch))?;
        }
        Ok(())
    }
}
