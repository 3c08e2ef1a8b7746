//! A game followed to where a trace or a replay stops, and the trace's text.
//!
//! People diff against that text, so it never changes.

use std::fmt;
use std::io::{BufWriter, Write};

use super::fast::solve;
use super::{Game, Move, Position};
use crate::parallel::Watch;
use crate::{Result, Runner};

/// Why a trace or a replay stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Finished { turn: u64 },
    Repeats { turn: u64, earlier: u64 },
    Limit { turn: u64 },
}

impl fmt::Display for Stop {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Finished { turn } => write!(out, "finished on turn {turn}"),
            Self::Repeats { turn, earlier } => write!(
                out,
                "endless: the position after turn {turn} repeats that after turn {earlier}"
            ),
            Self::Limit { turn } => write!(out, "unfinished at the limit of turn {turn}"),
        }
    }
}

impl Game {
    /// Plays a copy on until it finishes, repeats a position or ends turn `max_turns`. `report`
    /// gets each move and the position after it, and says whether to go on.
    pub(super) fn follow(
        &self,
        max_turns: Option<u64>,
        runner: &Runner,
        mut report: impl FnMut(&Move, &Position) -> Result<bool>,
    ) -> Result<Stop> {
        let (field, mut play) = (self.field(), self.play.clone());
        let mut repeat = FirstRepeat { game: self, searched: 0, found: None };
        runner.alone(|watch| {
            loop {
                let clock = play.position().clock;
                if clock.done {
                    return Ok(Stop::Finished { turn: clock.turn });
                }
                if clock.next == 0
                    && let Some(earlier) = repeat.earlier_turn(clock.turn, watch)?
                {
                    return Ok(Stop::Repeats { turn: clock.turn, earlier });
                }
                let next_turn = clock.turn + u64::from(clock.next == 0);
                if let Some(turn) = max_turns.filter(|&last| next_turn > last) {
                    return Ok(Stop::Limit { turn });
                }
                let made = play.play_piece(&field);
                if !report(&made, play.position())? {
                    return Ok(Stop::Limit { turn: next_turn - 1 });
                }
                watch.spend(32 + made.carried().len())?;
            }
        })
    }

    /// Writes every move from here on, with rows and columns counted from `origin`.
    pub(crate) fn write_trace(
        &self,
        out: impl Write,
        max_turns: Option<u64>,
        origin: u16,
        runner: &Runner,
    ) -> Result<()> {
        let mut out = BufWriter::new(out);
        let stop = self.follow(max_turns, runner, |made, after| {
            write_move(&mut out, made, after, origin).map(|()| true)
        })?;
        let answer = if let Stop::Finished { turn } = stop { turn as i64 } else { -1 };
        writeln!(out, "{stop}\nanswer {answer}")?;
        Ok(out.flush()?)
    }
}

/// Looks ahead for the first repeat, twice as far each time. A whole cycle is not asked for,
/// because on a large board that search can run far past any turn limit.
struct FirstRepeat<'a> {
    game: &'a Game,
    /// If the game repeats within this many turns, the cycle is `found`.
    searched: u64,
    found: Option<solve::Cycle>,
}

impl FirstRepeat<'_> {
    /// The turn whose position is back after `turn`, if this is the first time that one is.
    fn earlier_turn(&mut self, turn: u64, watch: &mut Watch) -> Result<Option<u64>> {
        let from = self.game.position();
        if self.found.is_none() && turn - from.turn() > self.searched {
            self.searched = 2 * (turn - from.turn());
            let last_turn = from.turn() + solve::turns_to_prove(self.searched);
            self.found = solve::cycle(&self.game.field(), from, last_turn, watch)?;
        }
        let is_back = |cycle: &&solve::Cycle| {
            cycle.period().is_some_and(|period| turn.checked_sub(period) == Some(cycle.start))
        };
        Ok(self.found.as_ref().filter(is_back).map(|cycle| cycle.start))
    }
}

fn write_move(out: &mut impl Write, made: &Move, after: &Position, origin: u16) -> Result<()> {
    let (turn, piece) = (after.turn(), made.piece);
    let [source, target] = [made.source, made.target].map(|cell| cell.counted_from(origin));
    write!(out, "turn {turn} piece {piece} from {} {}", source.row, source.col)?;
    write!(out, " to {} {} facing {}", target.row, target.col, made.direction.code())?;
    if !made.carried().is_empty() {
        write!(out, " carrying")?;
        made.carried().iter().try_for_each(|other| write!(out, " {other}"))?;
    }
    writeln!(out)?;
    if made.finished || after.clock.next == 0 {
        let numbered = after.pieces.iter().zip(1_u32..);
        let mut places: Vec<_> =
            numbered.map(|(it, number)| (it.cell, it.height, number)).collect();
        places.sort_unstable();
        for stack in places.chunk_by(|one, other| one.0 == other.0) {
            let cell = stack[0].0.counted_from(origin);
            write!(out, "turn {turn} cell {} {} holds", cell.row, cell.col)?;
            stack.iter().try_for_each(|(.., number)| write!(out, " {number}"))?;
            writeln!(out)?;
        }
    }
    Ok(())
}
