//! Guesses of when a program has just made which move. The right guess follows it the farthest.

use super::record::Record;
use crate::check::Answer;
use crate::follow::{Aspect, Ending, Series, Site, Time, View};

const PRINTS_SAMPLED: Time = 20;

/// At this time, the program should hold the position after this many moves.
#[derive(Clone, Copy)]
pub(super) struct Tick {
    pub time: Time,
    pub moves: usize,
}

pub(super) struct Clock {
    pub ticks: Vec<Tick>,
    pub by_turn: bool,
}

/// Takes each round of a loop, or each call, for one move. Its list may start with an unused entry.
///
/// The ticks are the starts of the rounds. Inside one, the variables may be half updated, or right
/// for a moment and then spoiled.
pub(super) fn of_site(site: &Site) -> impl Iterator<Item = Clock> {
    (0..=usize::from(site.is_loop)).map(|unused| {
        let starts = site.runs.iter().flat_map(|run| run[..run.len() - 1].iter().skip(unused));
        let times = starts.chain(site.runs.last().and_then(|run| run.last())).copied();
        clock(times, 0.., false)
    })
}

/// The signs that a clock counts moves: a loop has a round for each piece, and the program's answer
/// is the turn of the last tick.
pub(super) fn signs(site: &Site, clock: &Clock, record: &Record, ending: Ending) -> (bool, bool) {
    let rounds = || site.runs.iter().map(|run| run.len() - 1);
    let moves = clock.ticks.len().saturating_sub(1);
    let unused = rounds().sum::<usize>().saturating_sub(moves) / site.runs.len();
    let is_over_pieces = site.is_loop && rounds().max() == Some(record.pieces + unused);
    (is_over_pieces, ending == Some(Answer::Number(record.turn_of(moves) as i64)))
}

/// A program prints after each turn, after each move, or only after the moves that change something.
/// It may or may not print the start.
pub(super) fn of_series(series: &Series, record: &Record) -> Vec<Clock> {
    let shows_ways = series.views.iter().any(|view| view.aspect() == Aspect::Way);
    let moves_that = |counts_bounces: bool| {
        (0..).filter(move |&number: &usize| {
            match number.checked_sub(1).and_then(|it| record.moves.get(it)) {
                Some(made) => made.source != made.target || counts_bounces && made.bounced,
                None => true,
            }
        })
    };
    let is_new = |&time: &Time| {
        time == 0 || series.views.iter().any(|it| it.changes_between(time - 1, time))
    };
    let mut clocks = Vec::new();
    for first in [0, 1] {
        clocks.push(clock(0..series.count, (0..).step_by(record.pieces).skip(first), true));
    }
    if has_several_moves_in_a_print(series, record) {
        return clocks;
    }
    for first in [0, 1] {
        clocks.extend([
            clock(0..series.count, first.., false),
            clock(0..series.count, moves_that(false).skip(first), false),
            clock((0..series.count).filter(is_new), moves_that(shows_ways).skip(first), false),
        ]);
    }
    clocks
}

/// In one move, pieces leave only one cell. This holds if that fails in the first print, or in most.
fn has_several_moves_in_a_print(series: &Series, record: &Record) -> bool {
    let has_several = |view: &View, time: Time| {
        let cell = |time, piece| view.at(time)?.only(piece);
        let before = |piece: usize| match time {
            0 => record.positions[0][piece].map(|spot| spot.cell),
            _ => cell(time - 1, piece),
        };
        let moved = (0..record.pieces).filter(|&piece| before(piece) != cell(time, piece));
        let left: Vec<_> = moved.filter_map(before).collect();
        left.iter().any(|&it| it != left[0])
    };
    let times = 1..series.count.min(PRINTS_SAMPLED);
    series.views.iter().filter(|view| view.aspect() == Aspect::Cell).all(|view| {
        let several = times.clone().filter(|&time| has_several(view, time)).count();
        has_several(view, 0) || 2 * several > times.len()
    })
}

fn clock(
    times: impl Iterator<Item = Time>,
    moves: impl Iterator<Item = usize>,
    by_turn: bool,
) -> Clock {
    Clock { ticks: times.zip(moves).map(|(time, moves)| Tick { time, moves }).collect(), by_turn }
}
