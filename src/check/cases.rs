//! The boards that a solution is asked: first to find a fault, then to find it on a simpler board.

use std::collections::{BTreeSet, HashSet};

use super::Problem;
use super::facts::{Catalog, best_coverage_first};
use super::rare::rare_boards;
use crate::{Result, Runner};

/// The rest of a pool has less to add than a new pool.
const TAKEN_PER_POOL: usize = 300;
/// So many substitutes are chosen for variety, from so many of a pool's smallest boards.
const VARIED_SUBSTITUTES: usize = 40;
const SMALLEST_BOARDS: usize = 150;

/// The boards to ask from pool `number` of a seed, best coverage first.
pub(crate) fn cases(
    problem: &dyn Problem,
    seed: u64,
    number: u64,
    runner: &Runner,
) -> Result<Vec<String>> {
    let pool = pool(problem, seed, number, runner)?;
    let facts = Catalog::default().of_all(problem, &pool, runner)?;
    let order = best_coverage_first(&facts, TAKEN_PER_POOL);
    Ok(order.into_iter().map(|index| pool[index].clone()).collect())
}

/// Smaller boards to try in place of this one, the smallest first: a varied choice of very small
/// ones and, for each fact that this board shows, the smallest that shows it too.
pub(crate) fn substitutes(
    problem: &dyn Problem,
    seed: u64,
    board: &str,
    runner: &Runner,
) -> Result<Vec<String>> {
    let sized = |other: String| Ok((problem.size(&other, runner)?, other));
    let pool = pool(problem, seed, 0, runner)?;
    let mut pool: Vec<_> = pool.into_iter().map(sized).collect::<Result<_>>()?;
    pool.sort_by(|one, other| one.0.cmp(&other.0));
    let pool: Vec<String> = pool.into_iter().map(|(_, other)| other).collect();

    let mut catalog = Catalog::default();
    let facts = catalog.of_all(problem, &pool, runner)?;
    let smallest = &facts[..SMALLEST_BOARDS.min(facts.len())];
    let mut chosen = BTreeSet::from_iter(best_coverage_first(smallest, VARIED_SUBSTITUTES));
    let mut wanted = catalog.facts(problem, board, runner)?.all;
    for (index, shown) in facts.iter().enumerate() {
        if !shown.all.is_disjoint(&wanted) {
            chosen.insert(index);
            wanted.difference_with(&shown.all);
        }
    }
    smaller(problem, board, chosen.into_iter().map(|index| pool[index].clone()), runner)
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
