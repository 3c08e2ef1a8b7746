//! The survey of a game, in words.

use pyo3::prelude::*;

use super::game::StackGame;
use crate::stack::Color;
use crate::stack::check::survey::{Ground, Situation, Slip, Way};

type Word = &'static str;

/// The fields of `Slip` in `_check/stack.py`.
type SlipFields = (Word, String, u8, Word, usize, usize, usize, bool, Word);

/// The slips that change the answer of a game which finishes by turn `max_turns`.
#[pyfunction]
pub(super) fn decisive_slips(game: &StackGame, max_turns: u8) -> Vec<SlipFields> {
    game.0.decisive_slips(max_turns.into()).into_iter().map(fields).collect()
}

fn fields((slip, situation): (Slip, Situation)) -> SlipFields {
    let Situation { way, facing, standing_on, above, below, met, waiting, first, last } = situation;
    let slip = match slip {
        Slip::Facing => "wrong facing",
        Slip::Group => "group upside down",
        Slip::Target => "target upside down",
        Slip::Source => "source upside down",
        Slip::Finish => "finish missed",
    };
    let way = match way {
        Way::SatOut => "sat out".into(),
        Way::Straight { ahead } => name(ahead).into(),
        Way::Bounced { ahead, behind } => format!("{} then {}", name(ahead), name(behind)),
    };
    let mover = match (first, last) {
        (true, _) => "first",
        (_, true) => "last",
        _ => "between",
    };
    (slip, way, facing.code(), name(standing_on), above, below, met, waiting, mover)
}

fn name(ground: Ground) -> Word {
    match ground {
        Some(Color::White) => "white",
        Some(Color::Red) => "red",
        Some(Color::Blue) => "blue",
        None => "edge",
    }
}
