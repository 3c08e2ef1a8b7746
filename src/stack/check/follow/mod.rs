//! Finds the first wrong move in what a program holds or prints.
//!
//! Between two moves a program's variables are half updated, so they are compared only at the ticks
//! of a clock. Every loop and function is tried as that clock. The loop over the pieces is right at
//! more ticks than any other, and its first wrong tick comes just after the first wrong move.

mod clocks;
mod comparison;
mod record;
mod words;

use std::cmp::Reverse;

use clocks::Clock;
use comparison::Comparison;
use record::Record;
use words::{Claim, Kind};

use crate::Result;
use crate::check::Answer;
use crate::follow::{
    Aspect, Ending, Evidence, Followed, Terms, Time, Unclear, Watched, apart, printed_series,
    variable_views,
};
use crate::parallel::Watch;
use crate::simd::bits_of;
use crate::stack::Game;

pub(super) fn follow(
    game: Game,
    evidence: &Evidence,
    ending: Ending,
    watch: &mut Watch,
) -> Result<Followed> {
    let record = Record::new(game)?;
    match evidence {
        Evidence::Variables(watched) => in_variables(&record, watched, ending, watch),
        Evidence::Prints(text) => in_prints(&record, text, ending, watch),
    }
}

fn in_variables(
    record: &Record,
    watched: &Watched,
    ending: Ending,
    watch: &mut Watch,
) -> Result<Followed> {
    let terms = record.terms(0);
    let views = variable_views(&watched.variables, &terms, watch)?;
    let compare = |clock: Clock| {
        // A program may end in the finishing move, or be cut off in any, before it updates all.
        let last = clock.ticks.last()?;
        let is_cut = last.time == watched.end && !matches!(ending, Some(Answer::Number(_)));
        let ends_early = is_cut || record.is_finished && last.moves == record.moves.len();
        let compared = clock.ticks.len() - usize::from(ends_early);
        Comparison::new(record, &views, clock, compared)
    };
    let mut all = Vec::new();
    for site in &watched.sites {
        watch.check()?;
        for it in clocks::of_site(site).filter_map(compare) {
            // Any clock is right for a move or two, so at an early fault its count must decide.
            let signs = clocks::signs(site, &it.clock, record, ending);
            let moves_pieces = |run: &Vec<Time>| it.changes_between(run[0], run[run.len() - 1]);
            if it.agreed <= 2 * record.pieces
                && !((signs.0 || signs.1) && site.runs.iter().any(moves_pieces))
            {
                continue;
            }
            let span =
                it.clock.ticks.get(it.agreed).map(|tick| tick.time - it.tick(it.agreed - 1).time);
            let wrong = it.wrong_pieces(it.agreed).count_ones();
            all.push(((it.agreed, signs, span.is_some(), Reverse(wrong), span), it));
        }
    }
    let Some((_, best)) = all.into_iter().max_by_key(|&(rank, _)| rank) else {
        return Ok(Followed::Lost);
    };
    let at_the_end = goes_on(record, &best).or_else(|| stops(record, &best, watched, ending));
    Ok(match claim(record, &best, at_the_end) {
        Ok(Some(claim)) => judged(record, &claim, &terms, |aspect| best.shows(aspect)),
        Ok(None) => words::right(record, best.tick(best.clock.ticks.len() - 1).moves, |aspect| {
            best.shows(aspect)
        }),
        Err(Unclear) => Followed::Lost,
    })
}

fn in_prints(record: &Record, text: &str, ending: Ending, watch: &mut Watch) -> Result<Followed> {
    let terms = record.terms(record.pieces);
    let all = printed_series(text, ending, &terms, watch)?;
    let rank = |it: &Comparison| {
        let wrong = it.wrong_pieces(it.agreed);
        let mover = it.clock.ticks.get(it.agreed).map_or(0, |tick| record.mover_of(tick.moves));
        Reverse((it.agreed, Reverse(wrong.count_ones()), it.clock.by_turn || wrong & mover != 0))
    };
    let mut best = Vec::new();
    // Nothing tells whether a single print comes after a move or after a turn.
    for series in all.iter().filter(|series| series.count > 1) {
        watch.check()?;
        let clocks = clocks::of_series(series, record).into_iter();
        let each =
            clocks.filter_map(|clock| Comparison::new(record, &series.views, clock, usize::MAX));
        best.extend(each.min_by_key(rank).map(|comparison| (series, comparison)));
    }
    // Some wrong way to cut the lines always comes near the first position.
    if best.iter().any(|(_, it)| it.starts_with_right_cells()) {
        best.retain(|(_, it)| it.starts_with_right_cells());
    }
    // A reading that leaves out an aspect goes farther only because it sees less.
    let aspects =
        |it: &Comparison| [Aspect::Order, Aspect::Way].map(|aspect| u8::from(it.shows(aspect)));
    best.sort_by_key(|(_, it)| (Reverse(aspects(it).iter().sum::<u8>()), rank(it)));
    let best: Vec<Comparison> = apart(best).into_iter().map(|(_, comparison)| comparison).collect();

    let claims = best.iter().map(|it| claim(record, it, goes_on(record, it)));
    let Ok(claims) = claims.collect::<std::result::Result<Vec<_>, Unclear>>() else {
        return Ok(Followed::Lost);
    };
    let right_until = |it: &Comparison| it.moves_before(it.agreed);
    Ok(match claims.into_iter().flatten().min_by_key(|it| (it.last, Reverse(it.before))) {
        Some(claim) => judged(record, &claim, &terms, |aspect| {
            best.iter().any(|it| it.shows(aspect) && right_until(it) >= claim.seen_right)
        }),
        None => words::right(record, best.iter().map(right_until).max().unwrap_or(0), |aspect| {
            best.iter().any(|it| it.shows(aspect))
        }),
    })
}

fn claim<'a>(
    record: &Record,
    comparison: &Comparison<'a>,
    at_the_end: Option<Claim<'a>>,
) -> std::result::Result<Option<Claim<'a>>, Unclear> {
    let Some(fault) = comparison.fault(at_the_end.is_some())? else { return Ok(at_the_end) };
    let (tick, seen_right) = (comparison.tick(fault.tick), comparison.moves_before(fault.tick));
    if tick.moves == 0 {
        return Err(Unclear);
    }
    let wrong = fault.views.iter().fold(0, |all, view| all | comparison.wrong(view, fault.tick));
    let mut before = seen_right;
    // Moves that were not printed, since they change no cell, are not to blame for other pieces.
    while !comparison.clock.by_turn
        && before + 1 < tick.moves
        && wrong & record.mover_of(before + 1) == 0
    {
        before += 1;
    }
    let since = comparison.tick(fault.tick.saturating_sub(1)).time;
    let has_stirred = comparison.stirs(record.mover_of(tick.moves), since, tick.time);
    let kind = Kind::Holds { views: fault.views, since, time: tick.time, has_stirred };
    Ok(Some(Claim { seen_right, before, last: tick.moves, wrong, kind }))
}

/// The rest of the finishing turn may be played with the answer kept in a flag, but no more.
fn goes_on<'a>(record: &Record, comparison: &Comparison) -> Option<Claim<'a>> {
    let last = record.moves.len();
    let is_past = comparison.clock.ticks.last()?.moves > record.turn_of(last) * record.pieces;
    let before = comparison.moves_before(comparison.agreed).min(last - 1);
    let claim = Claim { seen_right: before, before, last, wrong: 0, kind: Kind::GoesOn };
    (record.is_finished && is_past && comparison.is_all_right()).then_some(claim)
}

fn stops<'a>(
    record: &Record,
    comparison: &Comparison,
    watched: &Watched,
    ending: Ending,
) -> Option<Claim<'a>> {
    let &[.., start, end] = &comparison.clock.ticks[..] else { return None };
    let kind = match ending {
        Some(Answer::Crash) if end.time == watched.end => Kind::Crashes,
        Some(Answer::Hang) if end.time == watched.end && start.time < end.time / 2 => Kind::Hangs,
        Some(Answer::Number(turn))
            if turn == record.turn_of(end.moves) as i64 && end.moves < record.moves.len() =>
        {
            Kind::Finishes
        }
        _ => return None,
    };
    let (before, last) = (start.moves, end.moves);
    let claim = Claim { seen_right: before, before, last, wrong: record.mover_of(last), kind };
    (comparison.is_all_right() && last <= record.moves.len()).then_some(claim)
}

/// A move can go wrong because of an earlier fault in an aspect that the program does not show.
fn judged(
    record: &Record,
    claim: &Claim,
    terms: &Terms,
    shows: impl Fn(Aspect) -> bool,
) -> Followed {
    let (difference, line) = claim.in_words(record, terms);
    let is_stacked = |piece: usize, moves: usize| record.stack_of(piece, moves).count_ones() > 1;
    let movers = (claim.before + 1..=claim.last).fold(0, |all, it| all | record.mover_of(it));
    let may_face_wrong = |piece: usize| {
        let mut last_turn = claim.before.saturating_sub(record.pieces)..claim.before;
        last_turn.any(|at| {
            at % record.pieces == piece && record.moves[at].bounced || is_stacked(piece, at)
        })
    };
    // Only the pieces that ride along depend on the order, unless a piece must be at the bottom to move.
    let is_mover_wrong = claim.wrong & movers != 0 && claim.before + 1 == claim.last;
    let depends_on_order =
        record.bottom_only || !is_mover_wrong || !matches!(claim.kind, Kind::Holds { .. });
    if !claim.may_come_of_a_hidden_fault() {
        Followed::Wrong(difference, line)
    } else if !shows(Aspect::Way) && bits_of((claim.wrong & movers).into()).any(may_face_wrong) {
        Followed::WrongOrEarlier(difference, "the directions of the pieces")
    } else if depends_on_order
        && !shows(Aspect::Order)
        && bits_of(claim.wrong.into()).any(|it| is_stacked(it, claim.before))
    {
        Followed::WrongOrEarlier(difference, "the order of the pieces in each stack")
    } else {
        Followed::Wrong(difference, line)
    }
}
