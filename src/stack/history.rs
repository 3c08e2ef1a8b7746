//! Undo in bounded memory: remember how long the steps were, and play again up to the one before.

use std::collections::VecDeque;

use super::rules::{Field, Play};
use super::{Board, Position};
use crate::Result;
use crate::codec::ensure_valid;
use crate::parallel::Watch;

/// Steps of equal length count as one run. Beyond the last runs, undo goes back by whole turns.
pub(super) const RUNS_KEPT: usize = 1024;

/// Playing fewer moves than this again is cheaper than keeping a snapshot.
const SNAPSHOT_GAP: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Run {
    pub moves_each: u16,
    pub steps: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    pub runs: VecDeque<Run>,
    /// Earlier positions, oldest first, at distances from the present that double. Only undo lays
    /// them, and they make a long row of undos cost a logarithm each.
    snapshots: Vec<Position>,
}

impl History {
    #[inline]
    pub fn record(&mut self, moves_each: u16) {
        match self.runs.back_mut() {
            Some(run) if run.moves_each == moves_each => run.steps += 1,
            _ => {
                if self.runs.len() == RUNS_KEPT {
                    self.runs.pop_front();
                }
                self.runs.push_back(Run { moves_each, steps: 1 });
            }
        }
    }

    /// At most how many moves an undo from `present` plays again.
    pub fn most_moves_to_undo(&self, present: &Position) -> u64 {
        let earliest_goal = present.moves().saturating_sub(present.pieces.len() as u64);
        let mut kept = self.snapshots.iter().rev().map(Position::moves);
        present.moves() - kept.find(|&moves| moves <= earliest_goal).unwrap_or(0)
    }

    /// Takes the last step of a game that has made one back.
    pub fn undo(
        &mut self,
        field: &Field,
        start: &Board,
        play: &mut Play,
        watch: &mut Watch,
    ) -> Result<()> {
        let (present, pieces) = (play.position().clone(), start.pieces.len() as u64);
        let goal = match self.runs.back() {
            Some(run) => present.moves() - u64::from(run.moves_each),
            None => ((present.turn() - 1) * pieces).max(start.clock.next.into()),
        };
        if let Err(error) = self.rewind(goal, field, start, play, watch) {
            play.set_up(&present.pieces, present.clock);
            return Err(error);
        }
        if let Some(run) = self.runs.pop_back().filter(|run| run.steps > 1) {
            self.runs.push_back(Run { steps: run.steps - 1, ..run });
        }
        Ok(())
    }

    fn rewind(
        &mut self,
        goal: u64,
        field: &Field,
        start: &Board,
        play: &mut Play,
        watch: &mut Watch,
    ) -> Result<()> {
        self.snapshots.retain(|snapshot| snapshot.moves() <= goal);
        match self.snapshots.last() {
            Some(snapshot) => play.set_up(&snapshot.pieces, snapshot.clock),
            None => play.set_up(&start.pieces, start.clock),
        }
        self.snapshots.dedup_by_key(|snapshot| (goal - snapshot.moves()).checked_ilog2());
        let mut left = goal - play.position().moves();
        while left > 0 {
            // Only forged bytes can claim a position that lies past the game's finish.
            ensure_valid(!play.position().is_done())?;
            let made = play.play_piece(field);
            left -= 1;
            if left.is_power_of_two() && left >= SNAPSHOT_GAP.max(start.pieces.len() as u64) {
                self.snapshots.push(play.position().clone());
            }
            watch.spend(1 + made.carried().len())?;
        }
        Ok(())
    }
}
