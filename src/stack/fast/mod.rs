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

    const PATHS: [&str; 2] = ["lanes", "scalar"];

    fn random(size: (i64, i64), pieces: i64) -> Batch {
        let recipe = Recipe::new(size, pieces, 0.3, 0.3).unwrap();
        Batch::random(&recipe, Rules::default(), 1, 0..500, &Runner::default()).unwrap()
    }

    #[test]
    fn batches_that_fit_are_solved_on_the_lanes() {
        for batch in
            [random((12, 12), 10), random((16, 16), 32), random((1, 16), 4), random((17, 256), 9)]
        {
            let [lanes, scalar] = chosen::counts(PATHS, |on| batch.solve(Some(1000), on));
            // Only the last few boards leave the lanes.
            assert!(lanes == 500 && scalar < 12, "{lanes}, {scalar}");
        }
    }

    #[test]
    fn positions_with_stacks_and_within_a_turn_are_solved_on_the_lanes() {
        let (pieces, count) = ([[0, 0, 1], [0, 0, 4], [3, 3, 2], [3, 0, 1]].repeat(100), 100);
        let (heights, next_pieces) = ([1, 0, 0, 0].repeat(count), [3].repeat(count));
        let (heights, next_pieces) = (Some(&heights[..]), Some(&next_pieces[..]));
        let mut builder = Builder::new((4, 4), 4, Rules::default(), Some(count)).unwrap();
        let colors = &[0].repeat(16 * count);
        builder.add(Setup { colors, pieces: &pieces, heights, next_pieces }).unwrap();
        let batch = builder.finish().unwrap();
        assert_eq!(chosen::counts(["lanes"], |on| batch.solve(None, on)), [count]);
    }

    #[test]
    fn steps_and_cycles_use_the_lanes() {
        for batch in [random((12, 12), 10), random((17, 17), 10)] {
            assert_eq!(chosen::counts(["lockstep"], |on| batch.stepped(on)), [1]);
            let [lanes, alone] = chosen::counts(["lanes", "cycle"], |on| batch.cycles(on));
            assert!(lanes == 500 && alone < 12, "{lanes}, {alone}");
        }
    }

    #[test]
    fn the_lanes_find_the_cycles_that_the_scalar_path_does() {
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
                let batch = Batch::random(&recipe, rules, 1, 0..300, plain).unwrap();
                let expected = batch.cycles(plain).unwrap();
                for level in SimdLevel::available() {
                    assert_eq!(batch.cycles(&plain.simd(Some(level))).unwrap(), expected);
                }
            }
        }
    }

    #[test]
    fn without_simd_every_board_is_scalar() {
        let batch = random((12, 12), 10);
        assert_eq!(chosen::counts(PATHS, |on| batch.solve(None, &on.simd(None))), [0, 500]);
    }
}
