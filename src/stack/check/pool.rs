//! Seeded boards of every size and length that the judge allows.

use super::engine::WrongGame;
use super::limits::{BANDS, LAST_TURN, LAST_TURN_SEEN, PIECES, SIDES, band};
use crate::check::{Engine, Log, Theory};
use crate::parallel::Watch;
use crate::stack::{Batch, Recipe, Rules};
use crate::{Result, Runner};

/// Chances of red and of blue. Little blue makes long games; much blue makes bounces and dead ends.
const MIXED: [(f64, f64); 3] = [(0.35, 0.05), (0.35, 0.2), (0.25, 0.45)];
const EXTREME: [(f64, f64); 6] =
    [(0.0, 0.0), (1.0, 0.0), (0.0, 0.2), (0.8, 0.2), (0.1, 0.8), (0.0, 1.0)];
const DRAWS_PER_RECIPE: u64 = 150;

/// Of each kind of board, the first to finish in each band.
pub(super) fn first_of_each_band(
    rules: Rules,
    seed: u64,
    number: u64,
    runner: &Runner,
) -> Result<Vec<String>> {
    let mut all = recipes(&Vec::from_iter(SIDES), &Vec::from_iter(PIECES), &MIXED)?;
    all.extend(recipes(&[4, 7, 12], &[4, 7, 10], &EXTREME)?);
    let (runner, mut boards) = (runner.threads(1), Vec::new());
    for (recipe, at) in all.iter().zip(number * all.len() as u64..) {
        let indices = at * DRAWS_PER_RECIPE..(at + 1) * DRAWS_PER_RECIPE;
        let batch = Batch::random(recipe, rules, seed, indices, &runner)?;
        let answers = batch.solve(Some(LAST_TURN_SEEN), &runner)?;
        for wanted in 0..=BANDS.len() {
            if let Some(index) = answers.iter().position(|&answer| band(answer) == wanted) {
                boards.push(batch.to_text(index..index + 1)?);
            }
        }
    }
    Ok(boards)
}

fn recipes(sides: &[i64], counts: &[i64], chances: &[(f64, f64)]) -> Result<Vec<Recipe>> {
    let mut recipes = Vec::new();
    for &side in sides {
        for &pieces in counts {
            for &(red, blue) in chances {
                recipes.push(Recipe::new((side, side), pieces, red, blue)?);
            }
        }
    }
    Ok(recipes)
}

/// Boards that finish on the judge's last turn, and on the turns before and after it.
pub(super) fn around_last_turn(rules: Rules, seed: u64, runner: &Runner) -> Result<Vec<String>> {
    const DRAWS: u64 = 100_000;
    let slowest = Recipe::new((12, 12), 5, 0.35, 0.05)?;
    let mut missing = Vec::from_iter(LAST_TURN as i64 - 1..=LAST_TURN as i64 + 1);
    let (mut first, mut boards) = (0, Vec::new());
    while !missing.is_empty() {
        let batch = Batch::random(&slowest, rules, seed, first..first + DRAWS, runner)?;
        let answers = batch.solve(Some(LAST_TURN + 1), runner)?;
        missing.retain(|turn| {
            let found = (first..).zip(&answers).find(|&(_, answer)| answer == turn);
            boards.extend(found.map(|(index, _)| slowest.board(seed, index).to_text()));
            found.is_none()
        });
        first += DRAWS;
    }
    Ok(boards)
}

/// A board that a solution finishes on its very last turn. Such boards are rare, but any longer
/// game gives one if its pieces stand apart that many turns before its end. If none does,
/// the shortest of those games tells nearly as much.
pub(super) fn ending_on(rules: Rules, theory: Theory, watch: &mut Watch) -> Result<Option<String>> {
    // Only by the right rules can the fast solver pick out the long games.
    let (rounds, draws) = if theory.set == 0 { (200, 5000) } else { (40, 50) };
    let recipes = if rules.bottom_only() {
        // Stacks never split then, so only a few pieces that seldom change their way last long.
        recipes(&[12], &[4], &[(0.15, 0.02)])?
    } else {
        recipes(&[12], &[5, 6, 8, 10], &[(0.35, 0.05)])?
    };
    let longer = Theory { limit: theory.limit + 300, ..theory };
    let runner = Runner::default().threads(1);
    let mut longer_games = Vec::new();
    for (seed, recipe) in (0..rounds).zip(recipes.iter().cycle()) {
        let mut indices = Vec::from_iter(0..draws);
        if theory.set == 0 {
            let batch = Batch::random(recipe, rules, seed, 0..draws, &runner)?;
            let answers = batch.solve(Some(longer.limit.into()), &runner)?;
            indices.retain(|&index| answers[index as usize] >= theory.limit.into());
        }
        for index in indices {
            let game = WrongGame { board: recipe.board(seed, index), rules, patience: 0 };
            let end = game.predict(longer, &mut Log::default(), watch)?.end;
            let too_many = end.and_then(|(turn, _)| turn.checked_sub(theory.limit));
            if let Some(board) = too_many.and_then(|turns| game.later_start(theory.set, turns)) {
                return Ok(Some(board.to_text()));
            }
            longer_games.extend(too_many.map(|turns| (turns, game.board.to_text())));
        }
        watch.check()?;
    }
    Ok(longer_games.into_iter().min().map(|(_, board)| board))
}

/// Crowds make tall stacks, and pieces that are carried twice between their own moves.
pub(super) fn crowded(seed: u64) -> Result<impl Iterator<Item = String>> {
    let recipe = Recipe::new((4, 4), 9, 0.35, 0.2)?;
    Ok((0..60_000).map(move |index| recipe.board(seed, index).to_text()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stack::{Game, read};

    #[test]
    fn the_search_finds_the_turn_limits() {
        let (rules, runner) = (Rules::default(), Runner::default());
        let text = around_last_turn(rules, 1, &runner).unwrap().concat();
        let answer = |board| Game::new(board, rules).solve(None, &runner).unwrap().answer();
        let mut answers: Vec<i64> = read(text.as_bytes()).flatten().map(answer).collect();
        answers.sort_unstable();
        assert_eq!(answers, [999, 1000, 1001]);
    }
}
