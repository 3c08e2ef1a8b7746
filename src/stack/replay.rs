//! How long a replay is, and how it ends. Finding that is quick, so it comes before any drawing.

use super::Game;
use super::check::LAST_TURN;
use super::trace::Stop;
use crate::words::{plural, with_commas};
use crate::{Error, Result, Runner};

const MAX_MOVES: u64 = 50_000;

pub(crate) struct Outline {
    pub moves: u64,
    pub summary: String,
    pub ending: String,
}

impl Game {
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
