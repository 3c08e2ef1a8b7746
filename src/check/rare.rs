//! The boards that one pool often lacks. They are found once, and included with the package.
//!
//! Their file has two lines for each: a comment with a fact that it shows, and the board.

use fixedbitset::FixedBitSet;

use super::Problem;
use super::facts::{FactNumbers, cover};
use crate::{Result, Runner};

const SEED: u64 = 17837;

/// Each included board, after the fact that it is there for.
pub(super) fn rare_boards(problem: &dyn Problem) -> impl Iterator<Item = (&str, &str)> {
    let mut lines = problem.rare_file().lines();
    std::iter::from_fn(move || Some((lines.next()?.strip_prefix("# ")?, lines.next()?)))
}

/// The file of few boards that show every fact which one of the `pools` lacks.
pub(crate) fn find_rare(problem: &dyn Problem, pools: u64, runner: &Runner) -> Result<String> {
    let (mut numbers, mut boards, mut facts) = (FactNumbers::default(), Vec::new(), Vec::new());
    let mut add = |found: Vec<String>| -> Result<FixedBitSet> {
        let mut shown = FixedBitSet::new();
        for own in numbers.of_all(problem, &found, runner)? {
            shown.union_with(&own.all);
            facts.push(own);
        }
        boards.extend(found);
        Ok(shown)
    };
    let mut common = add(problem.pool(SEED, 0, runner)?)?;
    for number in 1..pools {
        common.intersect_with(&add(problem.pool(SEED, number, runner)?)?);
    }
    add(problem.rare_candidates(SEED, runner)?)?;

    let mut file = String::new();
    for index in cover(&facts, 0..facts.len(), common.clone()) {
        let new = facts[index].all.difference(&common).map(|fact| &numbers.names[fact]);
        let fact = new.min_by_key(|name| name.len()).expect("it was chosen for a new fact");
        let board: Vec<&str> = boards[index].lines().collect();
        file += &format!("# {fact}\n{}\n", board.join("  "));
        common.union_with(&facts[index].all);
    }
    Ok(file)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{shark::check::SharkProblem, stack::check::StackProblem};

    fn facts(problem: &dyn Problem, boards: &[String]) -> HashSet<String> {
        let mut numbers = FactNumbers::default();
        numbers.of_all(problem, boards, &Runner::default()).unwrap();
        numbers.names.into_iter().collect()
    }

    #[test]
    fn rare_boards_show_what_they_are_included_for() {
        let stacks = [false, true].map(|bottom_only| StackProblem { bottom_only });
        for problem in [&stacks[0] as &dyn Problem, &stacks[1], &SharkProblem] {
            assert_eq!(2 * rare_boards(problem).count(), problem.rare_file().lines().count());
            assert_ne!(rare_boards(problem).count(), 0);
            for (fact, board) in rare_boards(problem) {
                assert!(facts(problem, &[board.into()]).contains(fact), "{fact}");
            }
        }
    }

    #[test]
    fn the_search_finds_what_a_pool_lacks() {
        let (problem, runner) = (&SharkProblem, &Runner::default());
        let [one, other] =
            [0, 1].map(|number| facts(problem, &problem.pool(SEED, number, runner).unwrap()));
        let file = find_rare(problem, 2, runner).unwrap();
        let found: Vec<String> = file.lines().skip(1).step_by(2).map(Into::into).collect();
        assert_ne!(one, other);
        assert!(facts(problem, &found).is_superset(&(&one ^ &other)));
    }
}
