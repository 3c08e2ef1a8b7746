//! Every fast path and shortcut of the shark game against the plain rules.

mod common;

use common::{COUNTS, runners};
use gridgames::shark::{Batch, Game, Recipe, Rules};
use gridgames::{Cell, Runner};

fn random((rows, cols): (i64, i64), start: Cell, count: u64) -> Batch {
    let recipe = Recipe::new(rows, cols).unwrap();
    Batch::random(&recipe, Rules { start }, 7, 0..count, &Runner::default()).unwrap()
}

/// Tries every legal move, with no shortcut.
fn best_score(game: &Game) -> u16 {
    let after = |cell| {
        let mut game = game.clone();
        game.step(cell).unwrap();
        best_score(&game)
    };
    game.legal_moves().map(after).max().unwrap_or(game.position().score())
}

fn assert_all_paths_agree(batch: &Batch) {
    let games = (0..batch.len()).map(|index| batch.game(index).unwrap());
    let plain: Vec<i64> = games.map(|game| best_score(&game).into()).collect();
    for runner in runners() {
        assert_eq!(batch.solve(&runner).unwrap(), plain, "{}", batch.shape());
    }
}

/// The answer of the depth-first search, after checking that its path scores it, and that the lanes
/// find the same path.
fn replayed_score(mut game: Game) -> i64 {
    let hunt = game.solve(None, &Runner::default().simd(None)).unwrap();
    assert_eq!(game.solve(None, &Runner::default()).unwrap(), hunt);
    for (cell, fish) in hunt.bites {
        assert_eq!(game.step(cell).unwrap().fish, fish);
    }
    assert!(game.position().is_done());
    assert_eq!(game.position().score(), hunt.score);
    hunt.score.into()
}

#[test]
fn batches_of_every_count() {
    for count in COUNTS.into_iter().chain([20_000]) {
        assert_all_paths_agree(&random((4, 4), Cell::default(), count));
    }
}

#[test]
fn every_small_shape_from_every_corner_and_the_middle() {
    for rows in 1..=12 {
        for cols in (1..=12).filter(|cols| rows * cols <= 20) {
            let (row, col) = (rows as u16 - 1, cols as u16 - 1);
            for (row, col) in [(0, 0), (row, 0), (0, col), (row, col), (row / 2, col / 2)] {
                assert_all_paths_agree(&random((rows, cols), Cell { row, col }, 40));
            }
        }
    }
    assert_all_paths_agree(&random((5, 5), Cell { row: 2, col: 2 }, 150));
}

#[test]
fn long_and_narrow_boards() {
    for size in [(2, 17), (17, 2), (3, 21), (21, 3), (2, 32), (32, 2), (4, 16), (5, 12)] {
        let (mut played, mut best) = (random(size, Cell { row: 1, col: 1 }, 100), 0);
        // A whole search can take hours, so boards are played on until theirs is short.
        while !played.is_empty() {
            let is_short = |&index: &usize| {
                played.game(index).unwrap().solve(Some(5000), &Runner::default()).unwrap().is_best
            };
            let (short, long): (Vec<_>, Vec<_>) = (0..played.len()).partition(is_short);
            let batch = played.select(&short, &Runner::default()).unwrap();
            let games = (0..batch.len()).map(|index| batch.game(index).unwrap());
            let expected: Vec<i64> = games.map(replayed_score).collect();
            runners().for_each(|runner| assert_eq!(batch.solve(&runner).unwrap(), expected));
            best = expected.into_iter().fold(best, i64::max);
            played = farthest_step(&played.select(&long, &Runner::default()).unwrap());
        }
        assert!(best > 150, "{size:?}");
    }
}

/// The bites after this position, by every legal move.
fn tree_size(game: &Game) -> i64 {
    let after = |cell| {
        let mut game = game.clone();
        game.step(cell).unwrap();
        1 + tree_size(&game)
    };
    game.legal_moves().map(after).sum()
}

#[test]
fn a_limit_on_the_tree_leaves_out_exactly_the_larger_ones() {
    for size in [(1, 1), (1, 7), (4, 4), (3, 6)] {
        let mut batch = random(size, Cell::default(), 200);
        for _ in 0..3 {
            let games = (0..batch.len()).map(|index| batch.game(index).unwrap());
            let plain = Vec::from_iter(games.map(|it| (tree_size(&it), best_score(&it).into())));
            for limit in [None, Some(0), Some(1), Some(5), Some(30)] {
                let is_over = |bites| limit.is_some_and(|limit| bites > limit as i64);
                let kept = plain.iter().map(|&it| if is_over(it.0) { (-1, -1) } else { it });
                let (sizes, scores): (Vec<i64>, Vec<i64>) = kept.unzip();
                for runner in runners() {
                    assert_eq!(batch.tree_sizes(limit, &runner).unwrap(), sizes);
                    assert_eq!(batch.solve_within(limit, &runner).unwrap(), scores);
                }
            }
            batch = farthest_step(&batch);
        }
    }
}

#[test]
fn lockstep_steps_match_the_plain_rules() {
    for size in [(4, 4), (2, 8), (8, 2), (2, 2), (3, 5), (8, 8), (2, 32), (32, 2), (21, 3)] {
        let mut batch = random(size, Cell { row: 1, col: 1 }, 150);
        for _ in 0..size.0 * size.1 {
            let (after, distances) = (farthest_step(&batch), farthest(&batch));
            for runner in runners() {
                let stepped = batch.stepped(Some(&distances), &runner).unwrap();
                assert!((0..150).all(|index| stepped.position(index) == after.position(index)));
            }
            batch = after;
        }
    }
}

#[test]
fn solving_goes_on_from_stepped_positions() {
    let runner = Runner::default();
    let mut batch = random((4, 5), Cell { row: 1, col: 1 }, 300).stepped(None, &runner).unwrap();
    for _ in 0..20 {
        assert_all_paths_agree(&batch);
        batch = farthest_step(&batch);
    }
}

fn farthest(batch: &Batch) -> Vec<i64> {
    let distance = |index| {
        let line: Vec<u8> = batch.position(index).line_ahead().map(|(_, fish)| fish).collect();
        line.iter().rposition(|&fish| fish != 0).map_or(0, |at| at as i64 + 1)
    };
    (0..batch.len()).map(distance).collect()
}

/// By the plain rules.
fn farthest_step(batch: &Batch) -> Batch {
    batch.stepped(Some(&farthest(batch)), &Runner::default().simd(None)).unwrap()
}

#[test]
fn large_boards_and_perfect_scores() {
    let mut perfect = 0;
    for (size, count) in [((6, 6), 200), ((7, 7), 8), ((8, 8), 4), ((2, 16), 8), ((16, 2), 8)] {
        let batch = random(size, Cell { row: 1, col: 1 }, count);
        let games = (0..batch.len()).map(|index| batch.game(index).unwrap());
        let expected: Vec<i64> = games.map(replayed_score).collect();
        let cells = size.0 * size.1;
        perfect += expected.iter().filter(|&&score| score == cells * (cells + 1) / 2).count();
        // The older levels are slow at this size, and every other test compares them.
        for threads in [1, 2, 5] {
            assert_eq!(batch.solve(&Runner::default().threads(threads)).unwrap(), expected);
        }
    }
    assert!(perfect >= 5);
}

#[test]
fn one_exhaustive_search_split_over_threads() {
    let batch = random((6, 7), Cell { row: 2, col: 3 }, 24);
    for index in 0..batch.len() {
        let alone = batch.select(&[index], &Runner::default()).unwrap();
        let expected = replayed_score(alone.game(0).unwrap());
        assert_eq!(alone.solve(&Runner::default().threads(4)).unwrap(), [expected]);
    }
}

#[test]
fn the_quick_check_refuses_what_the_plain_one_does() {
    let batch = random((4, 4), Cell::default(), 9);
    let boards: Vec<_> = (0..9).map(|index| batch.board(index)).collect();
    let fish: Vec<i64> = boards.iter().flat_map(|b| b.fish()).map(|&n| n.into()).collect();
    let codes: Vec<i64> = boards.iter().flat_map(|b| b.directions()).map(|&n| n.into()).collect();
    for at in 0..fish.len() {
        for value in (-1..=18).chain([fish[at] + 256, fish[at] + 16, codes[at] + 256]) {
            let (mut wrong_fish, mut wrong_codes) = (fish.clone(), codes.clone());
            (wrong_fish[at], wrong_codes[at]) = (value, value);
            let made = Batch::new((4, 4), &wrong_fish, &codes, Rules::default());
            assert_eq!(made.is_ok(), value == fish[at]);
            let names_board = |error: gridgames::Error| {
                error.to_string().starts_with(&format!("board {}:", at / 16))
            };
            assert!(made.err().is_none_or(names_board));
            let made = Batch::new((4, 4), &fish, &wrong_codes, Rules::default());
            assert_eq!(made.is_ok(), (1..=8).contains(&value));
        }
    }
}
