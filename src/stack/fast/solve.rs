//! How one game ends: played on the scalar [`Engine`] until it finishes, or until [`Clusters`] proves
//! it endless.
//!
//! The mark of that proof moves on after 8 turns, then after 16 more, and so on. So a game whose
//! clusters repeat every 10 turns from turn 5 on is proved endless on turn 18.

use num_integer::Integer;

use super::clusters::Clusters;
use super::scalar::Engine;
use crate::Result;
use crate::parallel::Watch;
use crate::stack::Position;
use crate::stack::clock::Clock;
use crate::stack::rules::Field;

/// The turns before the mark first moves on.
const FIRST_INTERVAL: u64 = 8;

/// How a game ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It finishes in this position.
    Finished(Position),
    /// It has not finished by the last turn allowed.
    Unfinished,
    /// It is proved endless. Given only when there is no limit on the turns.
    Never,
}

impl Outcome {
    /// What the judge expects: the finishing turn, or -1.
    pub fn answer(&self) -> i64 {
        match self {
            Self::Finished(position) => position.turn() as i64,
            Self::Unfinished | Self::Never => -1,
        }
    }
}

/// How an endless game repeats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The first turn after which the position comes back.
    pub start: u64,
    /// The distinct periods of the groups of pieces that never meet. The game's period is their
    /// least common multiple, which on a large board can exceed any integer type.
    pub periods: Vec<u64>,
}

impl Cycle {
    /// The game's period, if it fits.
    pub(crate) fn period(&self) -> Option<u64> {
        self.periods.iter().try_fold(1_u64, |all, &own| (all / all.gcd(&own)).checked_mul(own))
    }
}

enum Ending {
    Finished(Clock),
    OutOfTurns,
    /// Proved at the end of this turn.
    Endless(u64, Vec<u64>),
}

pub(crate) fn outcome(
    field: &Field,
    from: &Position,
    max_turns: Option<u64>,
    watch: &mut Watch,
) -> Result<Outcome> {
    let (pieces, last_turn) = (from.pieces.len(), max_turns.unwrap_or(u64::MAX));
    let otherwise = if max_turns.is_some() { Outcome::Unfinished } else { Outcome::Never };
    if from.turn() > last_turn || !field.rules.is_reached_by(pieces) {
        return Ok(otherwise);
    }
    if from.is_done() {
        return Ok(Outcome::Finished(from.clone()));
    }
    crate::chosen::note("scalar");
    let mut engine = Engine::new(field, &from.pieces);
    Ok(match play_out(&mut engine, from.clock, last_turn, watch)? {
        Ending::Finished(clock) => Outcome::Finished(Position { pieces: engine.pieces(), clock }),
        Ending::OutOfTurns | Ending::Endless(..) => otherwise,
    })
}

fn play_out(engine: &mut Engine, from: Clock, last_turn: u64, watch: &mut Watch) -> Result<Ending> {
    let pieces = engine.packed().len();
    let finished = |turn, mover: usize| {
        Ok(Ending::Finished(Clock { turn, next: ((mover + 1) % pieces) as u16, done: true }))
    };
    if let Some(mover) = end_turn(engine, from, watch)? {
        return finished(from.turn, mover);
    }
    let (mut clusters, mut interval) = (Clusters::new(engine), FIRST_INTERVAL);
    for turn in from.turn + 1..=last_turn {
        for mover in 0..pieces {
            if play(engine, mover, |square| clusters.enter(mover, square), watch)? {
                return finished(turn, mover);
            }
        }
        if clusters.end_turn(engine) {
            return Ok(Ending::Endless(turn, clusters.periods()));
        }
        if clusters.turns() == interval {
            clusters.set_mark(engine);
            interval *= 2;
        }
    }
    Ok(Ending::OutOfTurns)
}

/// Plays the rest of a turn that has begun. Returns the mover that finishes the game, if one does.
fn end_turn(engine: &mut Engine, from: Clock, watch: &mut Watch) -> Result<Option<usize>> {
    if from.next > 0 {
        for mover in from.next.into()..engine.packed().len() {
            if play(engine, mover, |_| (), watch)? {
                return Ok(Some(mover));
            }
        }
    }
    Ok(None)
}

/// Checks in with the caller within a turn, because a turn of tall stacks can take seconds.
#[inline(always)]
fn play(
    engine: &mut Engine,
    mover: usize,
    entered: impl FnOnce(u32),
    watch: &mut Watch,
) -> Result<bool> {
    if mover.is_multiple_of(256) {
        watch.spend(engine.packed().len().min(256) + std::mem::take(&mut engine.carried))?;
    }
    Ok(engine.play(mover, entered))
}

/// The turns that prove a game endless, if its whole position repeats within `turns`.
///
/// The first mark set after those turns comes before `2 * turns + FIRST_INTERVAL` and stays for
/// longer than `turns`. It is on the cycle, so every cluster settles within one more period.
pub(crate) fn turns_to_prove(turns: u64) -> u64 {
    3 * turns + FIRST_INTERVAL
}

/// How the game repeats from here on, if that is proved by `last_turn`.
///
/// The start is found with a *ghost*: the position from which the game would have been on its cycle
/// all along. It is made by playing each cluster on to a multiple of its own period. The game has
/// reached its cycle exactly when it stands as the ghost does after as many turns.
pub(crate) fn cycle(
    field: &Field,
    from: &Position,
    last_turn: u64,
    watch: &mut Watch,
) -> Result<Option<Cycle>> {
    crate::chosen::note("cycle");
    let (pieces, mut game) = (from.pieces.len(), Engine::new(field, &from.pieces));
    if from.is_done() || end_turn(&mut game, from.clock, watch)?.is_some() {
        return Ok(None);
    }
    let (mut ghost, clock) = (game.clone(), Clock { next: 0, ..from.clock });
    let Ending::Endless(turn, mut periods) = play_out(&mut ghost, clock, last_turn, watch)? else {
        return Ok(None);
    };
    let turns = turn - from.turn();
    let behind: Vec<u64> =
        periods.iter().map(|&each| turns.next_multiple_of(each) - turns).collect();
    for played in 0..behind.iter().copied().max().unwrap_or(0) {
        watch.spend(pieces)?;
        for mover in (0..pieces).filter(|&mover| played < behind[mover]) {
            play(&mut ghost, mover, |_| (), watch)?;
        }
    }
    let mut start = from.turn();
    while game.packed() != ghost.packed() {
        for mover in 0..pieces {
            play(&mut game, mover, |_| (), watch)?;
            play(&mut ghost, mover, |_| (), watch)?;
        }
        start += 1;
    }
    periods.sort_unstable();
    periods.dedup();
    Ok(Some(Cycle { start, periods }))
}
