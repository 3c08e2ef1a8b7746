//! The judge's limits, and the bands of lengths from which games are chosen.

use std::ops::RangeInclusive;

use crate::check::outside_limits;
use crate::stack::{Board, Game};
use crate::words::plural;
use crate::{Result, Runner};

pub(super) const SIDES: RangeInclusive<i64> = 4..=12;
pub(super) const PIECES: RangeInclusive<i64> = 4..=10;
pub(crate) const LAST_TURN: u64 = 1000;
/// The number of the first row and column in the input.
pub(super) const COUNTS_FROM: u16 = 1;

/// The last finishing turn of each band of games. One more band holds all later ones.
pub(super) const BANDS: [u64; 8] = [1, 4, 15, 40, 150, 500, LAST_TURN, LAST_TURN_SEEN];
pub(super) const LAST_TURN_SEEN: u64 = 1200;
/// While mistakes are sought, a game that has not finished by this turn is taken to be endless.
pub(super) const LONGEST_GAME: u32 = 3000;

pub(super) fn check(Board { shape, pieces, .. }: &Board) -> Result<()> {
    if shape.rows() != shape.cols() || !SIDES.contains(&(shape.rows() as i64)) {
        let (least, most) = SIDES.into_inner();
        let limits = format!("a square from {least}x{least} to {most}x{most}");
        return Err(outside_limits(format!("is {shape}"), limits));
    }
    if !PIECES.contains(&(pieces.len() as i64)) {
        let (least, most) = PIECES.into_inner();
        let fact = format!("has {}", plural(pieces.len() as u64, "piece"));
        return Err(outside_limits(fact, format!("from {least} to {most} pieces")));
    }
    Ok(())
}

/// The band of a finishing turn, or of -1.
pub(super) fn band(answer: i64) -> usize {
    u64::try_from(answer).map_or(BANDS.len(), |turn| BANDS.partition_point(|&last| last < turn))
}

pub(super) fn finish_of(game: &Game, runner: &Runner) -> Result<i64> {
    Ok(game.solve(Some(LAST_TURN_SEEN), runner)?.answer())
}
