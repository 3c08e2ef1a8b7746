//! The shortcuts. Each gives what `rules.rs` gives, and `tests/shark_paths.rs` compares them.

pub(super) mod lanes;
pub(super) mod packed;
pub(super) mod search;

#[cfg(test)]
mod tests {
    use crate::shark::builder::Builder;
    use crate::shark::setup::SharkSetup;
    use crate::shark::{Batch, Game, Recipe, Rules};
    use crate::{Cell, Runner, SimdLevel, chosen};

    const PATHS: [&str; 2] = ["lanes", "search"];

    fn random(rows: i64, cols: i64) -> Batch {
        let recipe = Recipe::new(rows, cols).unwrap();
        Batch::random(&recipe, Rules::default(), 1, 0..100, &Runner::default()).unwrap()
    }

    #[test]
    fn batches_that_fit_are_solved_on_the_lanes() {
        let stepped = random(4, 4).stepped(None, &Runner::default()).unwrap();
        for batch in [random(4, 4), random(2, 2), random(5, 5), random(2, 17), stepped] {
            assert_eq!(chosen::counts(PATHS, |on| batch.solve(on)), [1, 0]);
            assert_eq!(chosen::counts(PATHS, |on| batch.solve(&on.simd(None))), [0, 100]);
        }
    }

    #[test]
    fn positions_and_their_values_are_solved_on_the_lanes() {
        let mut builder = Builder::new((2, 3), Rules::default(), Some(1), true).unwrap();
        let shark = SharkSetup { cell: [0, 0], direction: 7, score: 1 };
        builder.add(&[0, 2, 6, 0, 4, 5], &[0, 1, 3, 0, 7, 2], |_| shark).unwrap();
        let batch = builder.finish();
        assert_eq!(chosen::counts(PATHS, |on| batch.solve(on)), [1, 0]);
        assert_eq!(chosen::counts(PATHS, |on| batch.values(on)), [1, 0]);
    }

    #[test]
    fn steps_and_long_searches_of_one_game_use_the_lanes() {
        assert_eq!(chosen::counts(["lockstep"], |on| random(4, 4).stepped(None, on)), [1]);
        let batch = random(6, 6);
        let is_long = |game: &Game| !game.solve(Some(5000), &Runner::default()).unwrap().is_best;
        let game = (0..100).filter_map(|index| batch.game(index)).find(is_long).unwrap();
        assert_eq!(chosen::counts(["lanes"], |on| game.solve(None, on)), [1]);
        assert_eq!(chosen::counts(["lanes"], |on| game.solve(Some(u64::MAX), on)), [0]);
    }

    #[test]
    fn the_lanes_break_ties_as_the_plain_search_does() {
        // Small boards tie between hunts of different lengths, and larger ones between perfect hunts.
        for (size, count) in
            [((2, 3), 2000), ((4, 4), 20_000), ((5, 5), 2000), ((2, 17), 30), ((6, 6), 60)]
        {
            let (recipe, plain) =
                (Recipe::new(size.0, size.1).unwrap(), &Runner::default().simd(None));
            let rules = Rules { start: Cell { row: 1, col: 1 } };
            let fresh = Batch::random(&recipe, rules, 3, 0..count, plain).unwrap();
            for batch in [fresh.stepped(None, plain).unwrap(), fresh] {
                let expected = batch.hunts(plain).unwrap();
                for level in SimdLevel::available() {
                    assert!(batch.hunts(&plain.simd(Some(level))).unwrap() == expected, "{size:?}");
                }
            }
        }
    }

    #[test]
    fn a_search_that_fills_its_trail_finds_the_plain_hunt() {
        let recipe = Recipe::new(7, 7).unwrap();
        let batch = Batch::random(&recipe, Rules::default(), 7, 0..1, &Runner::default()).unwrap();
        assert!(chosen::counts(["full trail"], |on| batch.hunts(on))[0] > 0);
        let expected = batch.hunts(&Runner::default().simd(None)).unwrap();
        for level in SimdLevel::available() {
            assert!(batch.hunts(&Runner::default().simd(Some(level))).unwrap() == expected);
        }
    }

    #[test]
    fn boards_of_16_cells_are_checked_four_at_a_time() {
        let board = random(4, 4).board(0);
        let (fish, directions) = (board.fish().repeat(9), board.directions().repeat(9));
        let make = |_: &Runner| Batch::new((4, 4), &fish, &directions, Rules::default());
        assert_eq!(chosen::counts(["four boards"], make), [2]);
    }
}
