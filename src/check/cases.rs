//! The boards that a solution is asked: first to find a fault, then to find it on a simpler board.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::Problem;
use super::facts::{FactNumbers, Facts, best_coverage_first};
use super::rare::rare_boards;
use crate::{Result, Runner};

/// The rest of a pool has less to add than a new pool.
const TAKEN_PER_POOL: usize = 300;
/// How many substitutes are chosen for variety.
const VARIED_SUBSTITUTES: usize = 40;
/// How many of a pool's smallest boards they are chosen from.
const SMALLEST_BOARDS: usize = 150;

/// Some boards of a seed, and what each shows. Finding that is slow, so it is done once.
pub(crate) struct Pool {
    pub problem: Arc<dyn Problem>,
    pub boards: Vec<String>,
    /// The boards to ask, best coverage first.
    pub cases: Vec<String>,
    numbers: FactNumbers,
    /// The indices of the boards, the smallest first.
    by_size: Vec<usize>,
    /// In that order.
    facts: Vec<Facts>,
}

impl Pool {
    /// Each `number` gives other boards.
    pub fn new(problem: Arc<dyn Problem>, seed: u64, number: u64, runner: &Runner) -> Result<Self> {
        let (boards, mut numbers) =
            (pool(&*problem, seed, number, runner)?, FactNumbers::default());
        let mut facts = numbers.of_all(&*problem, &boards, runner)?;
        let order = best_coverage_first(&facts, TAKEN_PER_POOL);
        let cases = order.into_iter().map(|index| boards[index].clone()).collect();
        let sizes = boards.iter().map(|board| problem.size(board, runner));
        let (sizes, mut by_size) =
            (sizes.collect::<Result<Vec<_>>>()?, Vec::from_iter(0..boards.len()));
        by_size.sort_by_key(|&index| &sizes[index]);
        let facts = by_size.iter().map(|&index| std::mem::take(&mut facts[index])).collect();
        Ok(Self { problem, boards, cases, numbers, by_size, facts })
    }

    /// Smaller boards to try in place of this one, the smallest first: a varied choice of very
    /// small ones and, for each fact that this board shows, the smallest that shows it too.
    pub fn substitutes(&self, board: &str, runner: &Runner) -> Result<Vec<String>> {
        let smallest = &self.facts[..SMALLEST_BOARDS.min(self.facts.len())];
        let mut chosen = BTreeSet::from_iter(best_coverage_first(smallest, VARIED_SUBSTITUTES));
        let mut wanted = self.numbers.clone().facts(&*self.problem, board, runner)?.all;
        for (rank, shown) in self.facts.iter().enumerate() {
            if !shown.all.is_disjoint(&wanted) {
                chosen.insert(rank);
                wanted.difference_with(&shown.all);
            }
        }
        let chosen = chosen.into_iter().map(|rank| self.boards[self.by_size[rank]].clone());
        smaller(&*self.problem, board, chosen, runner)
    }
}

/// The edits of a board that make it smaller. The likeliest to keep a fault come first.
pub(crate) fn smaller_edits(
    problem: &dyn Problem,
    board: &str,
    runner: &Runner,
) -> Result<Vec<String>> {
    smaller(problem, board, problem.edits(board, runner)?, runner)
}

fn smaller(
    problem: &dyn Problem,
    than: &str,
    boards: impl IntoIterator<Item = String>,
    runner: &Runner,
) -> Result<Vec<String>> {
    let (size, mut kept) = (problem.size(than, runner)?, Vec::new());
    for board in boards {
        if problem.size(&board, runner)? < size {
            kept.push(board);
        }
    }
    Ok(kept)
}

/// A pool without repeats. The first also holds the rare boards.
pub(super) fn pool(
    problem: &dyn Problem,
    seed: u64,
    number: u64,
    runner: &Runner,
) -> Result<Vec<String>> {
    let rare = rare_boards(problem).filter(|_| number == 0);
    let mut boards: Vec<_> = rare.map(|(_, board)| problem.tidied(board)).collect::<Result<_>>()?;
    boards.extend(problem.pool(seed, number, runner)?);
    let mut seen = HashSet::new();
    boards.retain(|board| seen.insert(board.clone()));
    Ok(boards)
}
