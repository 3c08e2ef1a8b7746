//! A wrong move, and how to say it.

use super::super::limits::COUNTS_FROM;
use super::record::Record;
use crate::check::{Difference, Place};
use crate::follow::{Aspect, Followed, Items, Terms, Time, View, first_wrong_line};

pub(super) struct Claim<'a> {
    /// The moves up to the last position that was seen to be right.
    pub seen_right: usize,
    /// The moves before the wrong one, or before the turn that holds it.
    pub before: usize,
    /// The moves up to the position that is wrong.
    pub last: usize,
    pub wrong: Items,
    pub kind: Kind<'a>,
}

pub(super) enum Kind<'a> {
    Holds { views: Vec<&'a View>, since: Time, time: Time, has_stirred: bool },
    GoesOn,
    Finishes,
    Crashes,
    Hangs,
}

impl Claim<'_> {
    pub fn may_come_of_a_hidden_fault(&self) -> bool {
        match &self.kind {
            // In a whole turn, pieces that went astray may meet again in another order.
            Kind::Holds { views, .. } => views.iter().any(|view| match view.aspect() {
                Aspect::Cell => true,
                Aspect::Order => self.before + 1 < self.last,
                Aspect::Way => false,
            }),
            Kind::GoesOn | Kind::Finishes => false,
            Kind::Crashes | Kind::Hangs => true,
        }
    }

    /// With the line of the first wrong change.
    pub fn in_words(&self, record: &Record, terms: &Terms) -> (Difference, Option<u32>) {
        let (made, turn) = (&record.moves[self.last - 1], record.turn_of(self.last));
        let (mut when, mut right) = (format!("in turn {turn}"), Vec::new());
        if self.before + 1 == self.last {
            when += &format!(", at the move of piece {}", made.piece);
            right.push(made.sentence(COUNTS_FROM));
        }
        let mut line = None;
        let wrong = match &self.kind {
            Kind::Holds { views, since, time, has_stirred } => {
                let spots = &record.positions[self.last];
                let [facts, held] =
                    views[0].in_words(*time, spots, record.mover_of(self.last), terms);
                right.push(format!(
                    "{} {facts}",
                    if right.is_empty() { "at its end," } else { "then" }
                ));
                // If the piece has not stirred, it was skipped, and the change is another's right move.
                if *has_stirred {
                    line = first_wrong_line(views, *since, *time, spots);
                }
                held
            }
            Kind::GoesOn => {
                if right.is_empty() {
                    right.push(made.sentence(COUNTS_FROM));
                }
                "it plays on into the next turn".into()
            }
            Kind::Finishes => {
                right.push("the game goes on".into());
                format!("it stops here, and answers {turn}")
            }
            Kind::Crashes => "it crashes in this move".into(),
            Kind::Hangs => "it never ends this move".into(),
        };
        let place = Place::Moves { before: self.before as u32, last: self.last as u32 };
        (Difference { place, when, by_rules: right.join("; "), by_program: wrong }, line)
    }
}

/// For a program that was right for this many moves, and showed no more.
pub(super) fn right(record: &Record, moves: usize, shows: impl Fn(Aspect) -> bool) -> Followed {
    if moves == 0 {
        return Followed::Lost;
    }
    if moves >= record.moves.len() {
        let is_whole = shows(Aspect::Order) && shows(Aspect::Way);
        return Followed::Right { words: "to the end of the game".into(), is_whole };
    }
    let (piece, turn) = (record.moves[moves - 1].piece, record.turn_of(moves));
    Followed::Right {
        words: format!("up to the move of piece {piece} in turn {turn}"),
        is_whole: false,
    }
}
