//! What a solution must get right to find a stack board's answer.

use super::limits::{BANDS, LAST_TURN, band, finish_of};
use super::survey::{Ground, InjectedError, Situation, Way};
use crate::check::{Event, event};
use crate::stack::{Color, Game};
use crate::{Result, Runner};

/// A survey takes time that grows with the square of a game's length. Longer games are kept for
/// their length alone, which gives any error time to show.
const SURVEYED_TURNS: u64 = 40;

pub(super) fn of(game: &Game, runner: &Runner) -> Result<Vec<Event>> {
    let (board, answer) = (game.board(), finish_of(game, runner)?);
    let finish = BANDS.get(band(answer)).map_or("not in sight".into(), |n| format!("by turn {n}"));
    let colors = [Color::White, Color::Red, Color::Blue].into_iter();
    let colors: Vec<_> =
        colors.filter(|it| board.colors.contains(it)).map(Some).map(name).collect();
    let first_turn = game.clone().step()?;
    let moving = match first_turn.iter().filter(|made| made.source != made.target).count() {
        0 => "none",
        count if count == first_turn.len() => "all",
        _ => "some",
    };
    let mut events = vec![
        event!("scale", side = board.shape.rows(), pieces = board.pieces.len(), finish = finish),
        event!("start", colors = colors.join(" "), moving = moving),
    ];
    if answer.abs_diff(LAST_TURN as i64) <= 1 {
        events.push(event!("turn limit", finish = answer));
    }
    for (error, situation) in game.decisive_errors(SURVEYED_TURNS) {
        events.push(decisive(error, situation));
        if error == InjectedError::Finish {
            // A finish that no later move of its turn would make up for, if it were missed.
            let height = situation.met + 1 + situation.above;
            events.push(event!("finish", height = height, way = way_name(situation.way)));
        }
    }
    Ok(events)
}

fn decisive(error: InjectedError, situation: Situation) -> Event {
    let kind = match error {
        InjectedError::Facing => "wrong facing",
        InjectedError::Group => "group upside down",
        InjectedError::Target => "target upside down",
        InjectedError::Source => "source upside down",
        InjectedError::Finish => "finish missed",
    };
    let mover = match situation {
        Situation { first: true, .. } => "first",
        Situation { last: true, .. } => "last",
        _ => "between",
    };
    event!(
        kind,
        way = way_name(situation.way),
        facing = situation.facing.code(),
        standing_on = name(situation.standing_on),
        above = situation.above,
        below = situation.below,
        met = situation.met,
        waiting = situation.waiting,
        mover = mover,
    )
}

fn way_name(way: Way) -> String {
    match way {
        Way::SatOut => "sat out".into(),
        Way::Straight { ahead } => name(ahead).into(),
        Way::Bounced { ahead, behind } => format!("{} then {}", name(ahead), name(behind)),
    }
}

fn name(ground: Ground) -> &'static str {
    match ground {
        Some(Color::White) => "white",
        Some(Color::Red) => "red",
        Some(Color::Blue) => "blue",
        None => "edge",
    }
}
