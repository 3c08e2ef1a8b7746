//! Every fast path and shortcut of the stack game against the plain rules.

mod common;

use std::collections::HashMap;

use common::{COUNTS, runners};
use gridgames::stack::{Batch, Board, Game, Outcome, Recipe, Rules, Tally};
use gridgames::{Runner, SimdLevel};

fn random(size: (i64, i64), pieces: i64, blue: f64, rules: Rules, count: u64) -> Batch {
    let recipe = Recipe::new(size, pieces, (1.0 - blue) / 2.0, blue).unwrap();
    Batch::random(&recipe, rules, 7, 0..count, &Runner::default()).unwrap()
}

fn games(batch: &Batch) -> impl Iterator<Item = Game> {
    (0..batch.len()).map(|index| batch.game(index).unwrap())
}

fn played_out(mut game: Game, max_turns: u64) -> Outcome {
    let goes_on = |game: &Game| game.position().next_piece() != Some(1);
    while !game.position().is_done() && (game.position().turn() < max_turns || goes_on(&game)) {
        game.step().unwrap();
    }
    if game.position().is_done() && game.position().turn() <= max_turns {
        Outcome::Finished(game.position().clone())
    } else {
        Outcome::Unfinished
    }
}

/// Copies of a batch, end to end, and how many. They fill the lanes of the planes, and then refill them.
fn large_enough_for_planes(batch: &Batch) -> (Batch, usize) {
    let fits = batch.shape().rows().max(batch.shape().cols()) <= 12;
    let copies = if fits { 1100_usize.div_ceil(batch.len().max(1)) } else { 0 };
    let indices = Vec::from_iter(0..batch.len()).repeat(copies);
    (batch.select(&indices, &Runner::default()).unwrap(), copies)
}

fn assert_all_paths_agree(batch: &Batch, max_turns: u64) -> Vec<i64> {
    let plain: Vec<Outcome> = games(batch).map(|game| played_out(game, max_turns)).collect();
    let answers: Vec<i64> = plain.iter().map(Outcome::answer).collect();
    let (large, copies) = large_enough_for_planes(batch);
    for runner in runners() {
        assert_eq!(batch.solve(Some(max_turns), &runner).unwrap(), answers);
        assert_eq!(
            large.solve(Some(max_turns), &runner.as_if_large()).unwrap(),
            answers.repeat(copies)
        );
        for (game, outcome) in games(batch).zip(&plain).take(40) {
            assert_eq!(&game.solve(Some(max_turns), &runner).unwrap(), outcome);
        }
    }
    answers
}

/// The cycle of the whole position, found by remembering every turn.
fn remembered_cycle(mut game: Game) -> Option<(u64, u64)> {
    let mut seen = HashMap::new();
    while !game.position().is_done() {
        let turn = game.position().turn();
        if let Some(start) = seen.insert(game.position().pieces().to_vec(), turn) {
            return Some((start, turn - start));
        }
        game.step().unwrap();
    }
    None
}

fn lcm(a: u64, b: u64) -> u64 {
    (1..).map(|times| a * times).find(|multiple| multiple % b == 0).unwrap()
}

/// A board from rows of `.` and `#` for blue, and pieces as `[row, col, direction]`.
fn drawn(rows: &[&str], pieces: &[[u8; 3]], goal: i64) -> Game {
    let colors: Vec<u8> = rows.concat().bytes().map(|cell| 2 * u8::from(cell == b'#')).collect();
    let board = Board::new((rows.len() as i64, rows[0].len() as i64), &colors, pieces).unwrap();
    Game::new(board, Rules::new(goal, false).unwrap())
}

#[test]
fn batches_of_every_count() {
    for count in COUNTS {
        assert_all_paths_agree(&random((12, 12), 10, 0.2, Rules::default(), count), 1000);
    }
}

#[test]
fn every_shape_and_rule_option() {
    let sizes = [
        ((1, 1), 1),
        ((1, 16), 5),
        ((16, 1), 5),
        ((2, 2), 4),
        ((4, 4), 10),
        ((5, 9), 11),
        ((14, 15), 16),
        ((15, 15), 17),
        ((16, 16), 32),
        ((6, 6), 33),
        ((17, 3), 8),
        ((1, 84), 6),
        ((83, 2), 6),
        ((20, 20), 30),
        ((256, 2), 32),
        ((3, 256), 32),
        ((2, 257), 9),
    ];
    for (size, pieces) in sizes {
        for (goal, bottom_only) in [(2, false), (3, true), (4, false), (4, true), (7, false)] {
            let rules = Rules::new(goal, bottom_only).unwrap();
            assert_all_paths_agree(&random(size, pieces, 0.15, rules, 80), 150);
        }
    }
}

#[test]
fn every_shape_of_the_planes() {
    for rows in 1..=12 {
        for cols in 1..=12 {
            let rules = Rules::new(2 + (rows + cols) % 4, rows % 3 == 0).unwrap();
            let pieces = (rows * cols).min(7);
            assert_all_paths_agree(&random((rows, cols), pieces, 0.15, rules, 30), 70);
        }
    }
}

#[test]
fn stacks_as_tall_as_the_lanes_allow() {
    for (size, pieces, goal) in [((4, 4), 16, 12), ((6, 6), 32, 20), ((1, 40), 32, 32)] {
        let rules = Rules::new(goal, false).unwrap();
        assert_all_paths_agree(&random(size, pieces, 0.0, rules, 80), 300);
    }
}

#[test]
fn goals_around_each_bit_of_a_height() {
    for goal in [4, 5, 8, 9, 15, 16] {
        for (size, pieces) in [((3, 5), 15), ((4, 8), 32)] {
            for bottom_only in [false, true] {
                let rules = Rules::new(goal, bottom_only).unwrap();
                assert_all_paths_agree(&random(size, pieces, 0.05, rules, 60), 100);
            }
        }
    }
}

#[test]
fn a_limit_just_before_or_after_the_finish() {
    let batch = random((6, 6), 8, 0.1, Rules::default(), 300);
    let mut finishes_on_limit = 0;
    for max_turns in 0..=34 {
        let answers = assert_all_paths_agree(&batch, max_turns);
        finishes_on_limit += usize::from(answers.contains(&(max_turns as i64)));
    }
    assert!(finishes_on_limit > 30);
}

#[test]
fn late_finishes_are_not_taken_for_endless() {
    // The latest finishes among five million boards outlast the patience of every path.
    let late = [2349554, 165672, 412504, 2537906, 2431592, 1102546, 1618464, 1468440];
    let recipe = Recipe::new((12, 12), 10, 0.45, 0.1).unwrap();
    let boards = late.repeat(3).into_iter().chain(0..30).map(|index| Ok(recipe.board(7, index)));
    let extremes = Batch::from_boards(boards, Rules::default()).unwrap();
    let expected = assert_all_paths_agree(&extremes, 30_000);
    assert!(expected[..24].iter().all(|&turn| turn > 8192));
    assert!(expected.iter().any(|&turn| turn > 8192 + 4096));
    let (large, copies) = large_enough_for_planes(&extremes);
    for runner in runners() {
        assert_eq!(extremes.solve(None, &runner).unwrap(), expected);
    }
    for level in SimdLevel::available() {
        let runner = Runner::default().simd(Some(level));
        assert_eq!(large.solve(None, &runner.as_if_large()).unwrap(), expected.repeat(copies));
    }
}

#[test]
fn proofs_and_cycles_match_a_search_that_remembers_every_turn() {
    let mut endless = 0;
    for (size, pieces, blue) in [((4, 4), 5, 0.2), ((7, 7), 7, 0.25), ((12, 12), 10, 0.35)] {
        for bottom_only in [false, true] {
            let batch = random(size, pieces, blue, Rules::new(4, bottom_only).unwrap(), 1500);
            let answers = batch.solve(None, &Runner::default()).unwrap();
            for runner in runners().flat_map(|runner| [runner, runner.as_if_large()]) {
                assert_eq!(batch.solve(None, &runner).unwrap(), answers);
            }
            for (game, answer) in games(&batch).zip(answers) {
                let expected = remembered_cycle(game.clone());
                let cycle = game.cycle(&Runner::default()).unwrap();
                let found = cycle.map(|it| (it.start, it.periods.into_iter().fold(1, lcm)));
                assert_eq!(found, expected, "{}", game.board().to_text());
                assert_eq!(answer == -1, expected.is_some());
                let outcome = game.solve(None, &Runner::default()).unwrap();
                assert_eq!(outcome == Outcome::Never, expected.is_some());
                endless += usize::from(expected.is_some());
            }
        }
    }
    assert!(endless > 3000);
}

#[test]
fn paths_that_cross_from_every_phase() {
    // Each piece soon repeats by itself. They meet late or, when the periods share a factor, never.
    let (mut never, mut late) = (0, 0);
    for (height, width) in [(5, 9), (7, 7), (12, 11), (12, 14), (9, 13), (16, 15), (18, 21)] {
        let row = ".".repeat(width);
        let rows = vec![row.as_str(); height];
        let starts = (0..height as u8).flat_map(|row| (0..width as u8).map(move |col| (row, col)));
        let boards: Vec<Board> = starts
            .filter(|&start| start != (0, 0))
            .map(|(row, col)| drawn(&rows, &[[0, col, 1], [row, 0, 3]], 2).board().clone())
            .collect();
        let batch = Batch::from_boards(boards.iter().map(Ok), Rules::new(2, false).unwrap());
        let answers = assert_all_paths_agree(&batch.unwrap(), 2000);
        never += answers.iter().filter(|&&answer| answer == -1).count();
        late += answers.iter().filter(|&&answer| answer > 100).count();
    }
    assert!(never > 50 && late > 50, "{never} never meet, and {late} meet late");
}

#[test]
fn a_piece_carried_into_a_cluster_that_had_settled() {
    // Two pieces pace in a pen at the bottom. A third can only reach them once the first, on the
    // top row, has carried it to another column.
    let (mut never, mut late) = (0, 0);
    for (height, width) in [(7, 9), (11, 12), (9, 13), (12, 14), (14, 16), (18, 21)] {
        let (open, pen) = (".".repeat(width), "...".to_owned() + &"#".repeat(width - 3));
        let rows = [vec![open.as_str(); height - 1], vec![&pen]].concat();
        let (last, mut boards) = (height as u8 - 1, Vec::new());
        for (row, col) in (1..last).flat_map(|row| (3..width as u8).map(move |col| (row, col))) {
            let pieces = [[0, 0, 1], [row, col, 3], [last, 0, 1], [last, 2, 1]];
            boards.push(drawn(&rows, &pieces, 3).board().clone());
        }
        let batch = Batch::from_boards(boards.iter().map(Ok), Rules::new(3, false).unwrap());
        let answers = assert_all_paths_agree(&batch.unwrap(), 5000);
        never += answers.iter().filter(|&&answer| answer == -1).count();
        late += answers.iter().filter(|&&answer| answer > 100).count();
    }
    assert!(never > 20 && late > 20, "{never} never finish, and {late} finish late");
}

#[test]
fn a_period_longer_than_any_run_is_proved_at_once() {
    let primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61];
    let rows: Vec<String> = primes.map(|p| ".".repeat(p + 1) + &"#".repeat(61 - p)).into();
    let pieces: Vec<[u8; 3]> = (0..primes.len() as u8).map(|row| [row, 1, 1]).collect();
    let game = drawn(&rows.iter().map(String::as_str).collect::<Vec<_>>(), &pieces, 2);
    assert_eq!(game.solve(None, &Runner::default()).unwrap(), Outcome::Never);
    assert_eq!(game.solve(Some(u64::MAX), &Runner::default()).unwrap(), Outcome::Unfinished);
    let cycle = game.cycle(&Runner::default()).unwrap().unwrap();
    assert_eq!((cycle.start, cycle.periods), (0, primes.map(|p| 2 * p as u64).into()));
}

#[test]
fn solving_goes_on_from_stepped_positions() {
    for bottom_only in [false, true] {
        let mut batch = random((5, 6), 9, 0.15, Rules::new(5, bottom_only).unwrap(), 200);
        let answers = assert_all_paths_agree(&batch, 60);
        for turn in 1..=12 {
            batch = batch.stepped(1, &Runner::default()).unwrap();
            assert_eq!(assert_all_paths_agree(&batch, 60), answers);
            assert_all_paths_agree(&batch, turn / 2);
        }
    }
}

#[test]
fn lockstep_turns_match_the_plain_rules() {
    let sizes = [((1, 1), 1), ((4, 4), 10), ((6, 6), 32), ((1, 256), 32), ((256, 256), 3)];
    for (size, pieces) in sizes {
        for (goal, bottom_only) in [(2, false), (4, true), (5, false), (i64::MAX, false)] {
            let mut batch = random(size, pieces, 0.2, Rules::new(goal, bottom_only).unwrap(), 70);
            let mut games: Vec<Game> = games(&batch).collect();
            for _ in 0..12 {
                games.iter_mut().for_each(|game| drop(game.step()));
                for runner in runners() {
                    let after = batch.stepped(1, &runner).unwrap();
                    let pieces = after.pieces().chunks(after.pieces_each());
                    for (index, (game, pieces)) in games.iter().zip(pieces).enumerate() {
                        assert_eq!(pieces, game.position().pieces());
                        assert_eq!(
                            after.turn(index),
                            (game.position().turn(), game.position().is_done())
                        );
                    }
                }
                batch = batch.stepped(1, &Runner::default()).unwrap();
            }
            assert!(
                self::games(&batch)
                    .zip(&games)
                    .all(|(one, other)| one.position() == other.position())
            );
        }
    }
}

/// Counts the moves of a single game, and leaves it at its finish or the end of `last_turn`.
fn counted_plainly(game: &mut Game, last_turn: u64) -> Tally {
    let tallest = |game: &Game| {
        game.position().pieces().iter().map(|piece| i64::from(piece.height) + 1).max().unwrap()
    };
    let mut tally = Tally { tallest: tallest(game), ..Tally::default() };
    while !game.position().is_done() && game.position().turn() < last_turn {
        loop {
            let made = game.step_piece().unwrap();
            tally.moves += i64::from(made.source != made.target);
            tally.bounces += i64::from(made.bounced);
            tally.flips += i64::from(made.flipped);
            tally.carried += made.carried().len() as i64;
            tally.tallest = tally.tallest.max(tallest(game));
            if matches!(game.position().next_piece(), None | Some(1)) {
                break;
            }
        }
    }
    Tally { answer: played_out(game.clone(), last_turn).answer(), ..tally }
}

fn assert_many_turns_agree(batch: &Batch, turns: u64) -> Vec<Tally> {
    let mut games: Vec<Game> = games(batch).collect();
    let tallies: Vec<Tally> = games.iter_mut().map(|game| counted_plainly(game, turns)).collect();
    for runner in runners() {
        assert_eq!(batch.tally(turns, &runner).unwrap(), tallies);
        let after = batch.stepped(turns, &runner).unwrap();
        for (index, game) in games.iter().enumerate() {
            assert_eq!(after.game(index).unwrap().position(), game.position());
        }
    }
    tallies
}

#[test]
fn many_turns_and_their_tallies_match_the_plain_rules() {
    for count in COUNTS {
        assert_many_turns_agree(&random((12, 12), 10, 0.2, Rules::default(), count), 100);
    }
    let sizes =
        [((1, 1), 1), ((4, 4), 10), ((16, 16), 17), ((17, 3), 8), ((1, 256), 32), ((6, 6), 33)];
    for (size, pieces) in sizes {
        for (goal, bottom_only) in [(2, false), (4, true), (5, false), (i64::MAX, false)] {
            let batch = random(size, pieces, 0.15, Rules::new(goal, bottom_only).unwrap(), 140);
            for turns in [0, 2, 16, 41] {
                assert_many_turns_agree(&batch, turns);
            }
        }
    }
}

#[test]
fn a_tally_of_tall_stacks_counts_more_riders_in_a_turn_than_a_byte_holds() {
    // Each piece carries all the earlier ones onto the next.
    let pieces = Vec::from_iter((0..32).map(|col| [0, col, 1]));
    let game = drawn(&[&".".repeat(200)], &pieces, 33);
    let batch = Batch::from_boards([game.board(); 20].map(Ok), game.rules()).unwrap();
    let first_turn = assert_many_turns_agree(&batch, 1)[0];
    assert_eq!((first_turn.carried, first_turn.tallest), ((0..32).sum(), 32));
    assert_many_turns_agree(&batch, 100);
}

#[test]
fn cells_sixteen_apart_are_not_taken_for_one() {
    let row = ".".repeat(40);
    let game = drawn(&[row.as_str(); 40], &[[0, 0, 1], [16, 0, 1], [32, 16, 3], [32, 32, 3]], 3);
    let batch = Batch::from_boards([game.board(); 20].map(Ok), game.rules()).unwrap();
    assert_all_paths_agree(&batch, 500);
}

#[test]
fn solving_goes_on_from_the_middle_of_a_turn() {
    for mut game in games(&random((5, 5), 7, 0.1, Rules::default(), 60)) {
        while !game.position().is_done() && game.position().turn() < 4 {
            game.step_piece().unwrap();
            for max_turns in [game.position().turn(), 40] {
                let expected = played_out(game.clone(), max_turns);
                for runner in runners() {
                    assert_eq!(game.solve(Some(max_turns), &runner).unwrap(), expected);
                }
            }
        }
    }
}

#[test]
fn the_largest_board() {
    assert_all_paths_agree(
        &random((1024, 1024), 65_535, 0.1, Rules::new(7, false).unwrap(), 1),
        12,
    );
}
