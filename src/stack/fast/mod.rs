//! The shortcuts. Each gives what `rules.rs` gives, and `tests/stack_paths.rs` compares them.
//!
//! [`solve`] plays one game, and [`planes`] or [`lanes`] play a batch, whichever is faster for it.

mod clusters;
pub(super) mod job;
pub(super) mod lanes;
mod periods;
pub(super) mod planes;
mod scalar;
pub(super) mod solve;

#[cfg(test)]
mod tests {
    use crate::stack::builder::{Builder, Setup};
    use crate::stack::{Batch, Recipe, Rules};
    use crate::{Runner, SimdLevel, chosen};

    const PATHS: [&str; 3] = ["planes", "lanes", "scalar"];

    fn random(size: (i64, i64), pieces: i64, count: u64) -> Batch {
        let recipe = Recipe::new(size, pieces, 0.3, 0.3).unwrap();
        Batch::random(&recipe, Rules::default(), 1, 0..count, &Runner::default()).unwrap()
    }

    /// Boards with two pieces on one cell, and with piece 3 to move next.
    fn within_a_turn(count: usize) -> Batch {
        let pieces = [[0, 0, 1], [0, 0, 4], [3, 3, 2], [3, 0, 1]].repeat(count);
        let (heights, next_pieces) = ([1, 0, 0, 0].repeat(count), [3].repeat(count));
        let (heights, next_pieces) = (Some(&heights[..]), Some(&next_pieces[..]));
        let mut builder = Builder::new((4, 4), 4, Rules::default(), Some(count)).unwrap();
        let colors = &(0..16 * count).map(|cell| (cell * cell / 7 % 3) as u8).collect::<Vec<_>>();
        builder.add(Setup { heights, next_pieces, ..Setup::apart(colors, &pieces) }).unwrap();
        builder.finish().unwrap()
    }

    #[test]
    fn large_batches_of_small_boards_are_solved_on_the_planes() {
        for batch in [random((12, 12), 10, 2000), random((6, 7), 32, 3000), within_a_turn(2000)] {
            let [planes, lanes, scalar] = chosen::counts(PATHS, |on| batch.solve(None, on));
            // Only the last few boards leave the planes.
            assert!(
                planes == batch.len() && lanes == 0 && scalar < 12,
                "{planes}, {lanes}, {scalar}"
            );
        }
    }

    #[test]
    fn other_batches_that_fit_are_solved_on_the_lanes() {
        for batch in [
            random((12, 12), 10, 1999),
            random((6, 7), 32, 2999),
            random((16, 16), 32, 3000),
            random((1, 16), 4, 3000),
            random((17, 256), 9, 500),
            within_a_turn(100),
        ] {
            let [planes, lanes, scalar] = chosen::counts(PATHS, |on| batch.solve(Some(1000), on));
            assert!(planes == 0 && lanes == batch.len() && scalar < 12, "{lanes}, {scalar}");
        }
    }

    #[test]
    fn each_thread_must_have_enough_boards_for_the_planes() {
        let (batch, on) = (random((12, 12), 10, 4000), |count| Runner::default().threads(count));
        assert!(super::planes::are_fastest(&batch, &on(2)));
        assert!(!super::planes::are_fastest(&batch, &on(3)));
        assert!(super::planes::are_fastest(&batch, &on(3).as_if_large()));
    }

    #[test]
    fn a_turn_in_progress_gives_the_scalar_answers() {
        for batch in [within_a_turn(100), within_a_turn(2000)] {
            let expected = batch.solve(None, &Runner::default().simd(None)).unwrap();
            for level in SimdLevel::available() {
                let runner = Runner::default().simd(Some(level)).threads(1);
                assert_eq!(batch.solve(None, &runner).unwrap(), expected);
            }
        }
    }

    #[test]
    fn steps_tallies_and_cycles_use_the_lanes_and_planes() {
        for (side, path) in [(12, "planes"), (17, "lanes")] {
            let [one_job, batch] = [500, 2000].map(|count| random((side, side), 10, count));
            assert_eq!(chosen::counts(["lockstep"], |on| one_job.stepped(1, on)), [1]);
            assert_eq!(chosen::counts(["counting"], |on| one_job.stepped(9, on)), [500]);
            assert_eq!(chosen::counts(["counting"], |on| one_job.tally(1000, on)), [500]);
            let [together, alone] = chosen::counts([path, "cycle"], |on| batch.cycles(on));
            assert!(together == 2000 && alone < 12, "{together}, {alone}");
        }
    }

    #[test]
    fn the_lanes_and_planes_find_the_cycles_that_the_scalar_path_does() {
        let plain = &Runner::default().simd(None);
        for (size, pieces, blue) in [
            ((1, 5), 3, 0.1),
            ((4, 4), 5, 0.2),
            ((12, 12), 10, 0.3),
            ((12, 12), 6, 0.05),
            ((20, 33), 32, 0.4),
        ] {
            for (goal, bottom_only) in [(4, false), (4, true), (40, false)] {
                let (recipe, rules) = (
                    Recipe::new(size, pieces, 0.3, blue).unwrap(),
                    Rules::new(goal, bottom_only).unwrap(),
                );
                for (count, runner) in [(300, *plain), (1100, plain.as_if_large())] {
                    let batch = Batch::random(&recipe, rules, 1, 0..count, plain).unwrap();
                    let expected = batch.cycles(plain).unwrap();
                    for level in SimdLevel::available() {
                        assert_eq!(batch.cycles(&runner.simd(Some(level))).unwrap(), expected);
                    }
                }
            }
        }
    }

    #[test]
    fn without_simd_every_board_is_scalar() {
        let batch = random((12, 12), 10, 1000);
        assert_eq!(chosen::counts(PATHS, |on| batch.solve(None, &on.simd(None))), [0, 0, 1000]);
    }
}
