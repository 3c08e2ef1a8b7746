//! The whole search tree of each board: how many bites it has, and the best score in it.
//!
//! Nothing is pruned, so the count depends on the position alone. On the board `1→ 2→ 3←`, the
//! shark eats 1, and then either other fish. After the nearer one it takes the last fish, and after
//! the farther one it faces the edge: 4 bites in all.

use super::{Batch, Position};
use crate::parallel::Watch;
use crate::{Cell, Result, Runner};

impl Batch {
    /// For each board, the bites in its tree, or -1 if there are more than `limit`.
    pub fn tree_sizes(&self, limit: Option<u64>, runner: &Runner) -> Result<Vec<i64>> {
        self.of_each_tree(limit.unwrap_or(u64::MAX), runner, |tree| tree.bites as i64)
    }

    /// As [`solve`](Self::solve), with -1 where the tree has more bites than `limit`.
    pub fn solve_within(&self, limit: Option<u64>, runner: &Runner) -> Result<Vec<i64>> {
        match limit {
            Some(limit) => self.of_each_tree(limit, runner, |tree| tree.best_score.into()),
            None => self.solve(runner),
        }
    }

    fn of_each_tree(&self, limit: u64, runner: &Runner, read: fn(Tree) -> i64) -> Result<Vec<i64>> {
        self.one_by_one(1, runner, |position, out, watch| {
            let mut tree = Tree { limit, bites: 0, best_score: position.score() };
            tree.walk(position, self.rules.start, watch)?;
            out[0] = if tree.bites > limit { -1 } else { read(tree) };
            watch.spend(1)
        })
    }
}

/// What has been seen of one tree. The walk stops as soon as the bites are past the limit.
struct Tree {
    limit: u64,
    bites: u64,
    best_score: u16,
}

impl Tree {
    fn walk(&mut self, from: &Position, start: Cell, watch: &mut Watch) -> Result<()> {
        for cell in from.legal_moves(start) {
            self.bites += 1;
            if self.bites > self.limit {
                break;
            }
            let mut position = from.clone();
            position.bite(cell);
            self.best_score = self.best_score.max(position.score());
            // A shark that faces the edge has no move, wherever the fish swim.
            if position.line_ahead().next().is_some() {
                watch.spend(32)?;
                position.swim(drop);
                self.walk(&position, start, watch)?;
            }
        }
        Ok(())
    }
}
