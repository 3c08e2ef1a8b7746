//! Undo: remember how long the steps were, and play again up to the one before.

use std::sync::Arc;

use super::rules::{Field, Play};
use super::{Board, Position};
use crate::codec::ensure_valid;
use crate::parallel::Watch;
use crate::{Result, memory};

/// Playing fewer moves than this again is cheaper than keeping a snapshot.
const SNAPSHOT_GAP: u64 = 64;

/// Steps of equal length, one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Run {
    pub moves_each: u16,
    pub steps: u64,
}

/// Adds a step to the runs.
#[inline]
pub(super) fn record(runs: &mut Vec<Run>, moves_each: u16) {
    match runs.last_mut() {
        Some(run) if run.moves_each == moves_each => run.steps += 1,
        _ => runs.push(Run { moves_each, steps: 1 }),
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    /// Copies of a game share them until one moves. A game from a batch has none for the steps that
    /// the batch made, which were whole turns.
    pub runs: Arc<Vec<Run>>,
    /// Earlier positions, oldest first, at distances from the present that double. Only undo lays
    /// them, and they make a long row of undos cost a logarithm each.
    snapshots: Vec<Position>,
}

impl History {
    /// The runs, with room for one more.
    #[inline]
    pub fn runs_to_change(&mut self) -> Result<&mut Vec<Run>> {
        if Arc::strong_count(&self.runs) > 1 {
            let mut own = Vec::new();
            memory::extend(&mut own, &self.runs)?;
            self.runs = Arc::new(own);
        }
        let runs = Arc::make_mut(&mut self.runs);
        memory::grow(runs, 1).map(|()| runs)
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
        let goal = match self.runs_to_change()?.last() {
            Some(run) => present.moves() - u64::from(run.moves_each),
            None => ((present.turn() - 1) * pieces).max(start.clock.moves(start.pieces.len())),
        };
        if let Err(error) = self.rewind(goal, field, start, play, watch) {
            play.set_up(&present.pieces, present.clock);
            return Err(error);
        }
        let runs = Arc::make_mut(&mut self.runs);
        if let Some(run) = runs.pop().filter(|run| run.steps > 1) {
            runs.push(Run { steps: run.steps - 1, ..run });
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
