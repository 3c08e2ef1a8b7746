//! The best hunt on one board of any shape: a depth-first search over the plain rules.
//!
//! Two shortcuts skip work, and neither can change the answer:
//!
//! - A shark that faces the edge has no move wherever the fish swim, so they need not.
//! - No hunt beats eating every fish, so the first that does ends the search.
//!
//! On the board `1→ 2→ 3←`, the shark eats 1 and can then take either other fish. If the nearer one
//! leads to a score of 6, the farther one is never tried.

use crate::parallel::Watch;
use crate::shark::rules::perfect_score;
use crate::shark::{Position, Rules};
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

pub(crate) fn best_hunt(
    from: &Position,
    rules: Rules,
    max_nodes: Option<u64>,
    watch: &mut Watch,
) -> Result<Hunt> {
    crate::chosen::note("search");
    let mut search = Search {
        best: Hunt { score: from.score(), bites: Vec::new(), is_best: true },
        perfect: perfect_score(from.shape()),
        nodes_left: max_nodes.unwrap_or(u64::MAX),
        path: Vec::with_capacity(from.shape().area()),
    };
    from.legal_moves(rules.start).try_for_each(|cell| search.bite(from, cell, watch))?;
    Ok(search.best)
}

struct Search {
    best: Hunt,
    perfect: u16,
    nodes_left: u64,
    path: Vec<(Cell, u8)>,
}

impl Search {
    fn bite(&mut self, before: &Position, cell: Cell, watch: &mut Watch) -> Result<()> {
        if self.best.score == self.perfect {
            return Ok(());
        }
        if self.nodes_left == 0 {
            self.best.is_best = false;
            return Ok(());
        }
        self.nodes_left -= 1;
        let mut position = before.clone();
        self.path.push((cell, position.bite(cell)));
        if position.score() > self.best.score {
            self.best.score = position.score();
            self.best.bites.clone_from(&self.path);
        }
        if position.line_ahead().next().is_some() {
            watch.spend(32)?;
            position.swim(drop);
            position.prey().try_for_each(|cell| self.bite(&position, cell, watch))?;
        }
        self.path.pop();
        Ok(())
    }
}
