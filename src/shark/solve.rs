//! The best hunt of one game: by a plain search, or as a batch of one if that takes long.

use super::fast::{lanes, search::Search};
use super::{Batch, Game, Hunt};
use crate::{Cell, Result, Runner};

/// A shorter search, or one with fewer fish, takes less time than it does to set up the lanes.
const NODES_BEFORE_LANES: u64 = 1000;
const FISH_BEFORE_LANES: usize = 25;

impl Game {
    /// The best hunt from here, trying at most `max_nodes` bites. Among equally good hunts it is
    /// the one that takes the nearer fish first.
    pub fn solve(&self, max_nodes: Option<u64>, runner: &Runner) -> Result<Hunt> {
        let has_lanes = max_nodes.is_none() && self.lanes_can_help(runner);
        let max_nodes = if has_lanes { Some(NODES_BEFORE_LANES) } else { max_nodes };
        let mut search = Search::new(self.position());
        let hunt = runner
            .alone(|watch| Ok(search.limit_nodes(max_nodes).run(self.rules(), watch)?.hunt()))?;
        if has_lanes && !hunt.is_best {
            return Ok(Batch::of_game(self)?.hunts(runner)?.only());
        }
        Ok(hunt)
    }

    /// The best final score after each legal move, nearest first.
    pub(crate) fn values(&self, runner: &Runner) -> Result<Vec<(Cell, u16)>> {
        if self.position().shark().is_none() {
            return Ok(vec![(self.rules().start, self.solve(None, runner)?.score)]);
        }
        if self.lanes_can_help(runner) && self.position().school().count() > FISH_BEFORE_LANES {
            let values = self.position().line_ahead().zip(Batch::of_game(self)?.values(runner)?);
            return Ok(values
                .filter_map(|((cell, _), value)| Some((cell, value.try_into().ok()?)))
                .collect());
        }
        runner.alone(|watch| {
            let value =
                |cell| Ok((cell, Search::new(self.position()).run_after(cell, watch)?.score()));
            self.legal_moves().map(value).collect()
        })
    }

    fn lanes_can_help(&self, runner: &Runner) -> bool {
        runner.simd.is_some() && lanes::fits(self.board().shape)
    }
}
