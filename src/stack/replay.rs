//! How long a replay is, and how it ends. Finding that is quick, so it comes before any drawing.

use super::Game;
use super::check::LAST_TURN;
use super::trace::Stop;
use crate::check::Place;
use crate::words::{plural, with_commas};
use crate::{Error, Result, Runner};

const MAX_MOVES: u64 = 50_000;

pub(crate) struct Outline {
    pub moves: u64,
    pub summary: String,
    pub ending: String,
}

impl Game {
    /// Makes the right moves before a place. Returns the frame of the replay that shows the place.
    pub(crate) fn play_to(&mut self, place: &Place) -> Result<usize> {
        let &Place::Moves { before, last } = place else { return Err(Error::Damaged) };
        for _ in 0..before {
            self.step_piece()?;
        }
        Ok(last as usize)
    }

    pub(crate) fn outline(&self, max_turns: Option<u64>, runner: &Runner) -> Result<Outline> {
        let mut moves = 0;
        let stop = self.follow(max_turns, runner, |_, _| {
            moves += 1;
            Ok(moves <= MAX_MOVES)
        })?;
        let ending = match stop {
            Stop::Limit { turn } if moves > MAX_MOVES => {
                let going =
                    format!("the game is still going after {} moves", with_commas(MAX_MOVES));
                let advice = format!("set max_turns to {turn} or less");
                return Err(Error::Board(format!(
                    "{going}, the most that a replay holds; {advice}"
                )));
            }
            Stop::Limit { turn } if turn < LAST_TURN => {
                format!("{stop}, so the replay stops before the answer is known")
            }
            _ => format!("{stop}, so the answer is {}", self.solve(max_turns, runner)?.answer()),
        };
        let summary = format!("stack game, {}, {stop}", plural(moves, "move"));
        Ok(Outline { moves, summary, ending })
    }
}
