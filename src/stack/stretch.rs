//! A stretch of one board's game, up to its finish or the end of some turn, and what happens in it.

use super::clock::Clock;
use super::rules::{Field, Play};
use super::{Move, Piece};
use crate::Result;
use crate::parallel::Watch;

/// What happened in a stretch of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Zeroable)]
pub struct Tally {
    /// The finishing turn, or -1.
    pub answer: i64,
    /// Moves that changed cell.
    pub moves: i64,
    /// Moves in which the mover reversed.
    pub bounces: i64,
    /// Moves that landed on red.
    pub flips: i64,
    /// Pieces that rode along.
    pub carried: i64,
    /// The most pieces on one cell, the first position included.
    pub tallest: i64,
}

impl Tally {
    /// Before any move.
    #[inline]
    pub(super) fn of(pieces: &[Piece]) -> Self {
        let highest = pieces.iter().map(|piece| piece.height).max().unwrap_or(0);
        Self { tallest: i64::from(highest) + 1, ..Self::default() }
    }

    #[inline]
    fn add(&mut self, made: &Move, pieces_on_target: u16) {
        self.moves += i64::from(made.source != made.target);
        self.bounces += i64::from(made.bounced);
        self.flips += i64::from(made.flipped);
        self.carried += made.carried().len() as i64;
        self.tallest = self.tallest.max(pieces_on_target.into());
    }

    /// Plays by the plain rules to the finish or the end of `last_turn`, and counts each move.
    pub(super) fn play(
        &mut self,
        play: &mut Play,
        field: &Field,
        last_turn: u64,
        watch: &mut Watch,
    ) -> Result<()> {
        while play.position().clock.plays_on_until(last_turn) {
            let made = play.play_piece(field);
            self.add(&made, play.count_on(made.target));
            watch.spend(1 + made.carried().len())?;
        }
        Ok(())
    }
}

/// A board of a batch that is to be played on from its present position.
pub(super) struct Stretch<'a> {
    pub board: usize,
    pub last_turn: u64,
    pub output: Output<'a>,
}

/// Where the result of a stretch goes.
pub(super) enum Output<'a> {
    Position(&'a mut [Piece], &'a mut Clock),
    Tally(&'a mut Tally),
}

impl Stretch<'_> {
    /// Takes the position at its end, and what was counted on the way.
    #[inline]
    pub fn end(self, pieces: impl Iterator<Item = Piece>, clock: Clock, tally: Tally) {
        match self.output {
            Output::Position(own_pieces, own_clock) => {
                own_pieces.iter_mut().zip(pieces).for_each(|(own, piece)| *own = piece);
                *own_clock = clock;
            }
            Output::Tally(own) => {
                let has_answer = clock.done && clock.turn <= self.last_turn;
                *own = Tally { answer: if has_answer { clock.turn as i64 } else { -1 }, ..tally };
            }
        }
    }

    /// Plays the rest of it by the plain rules. `tally` has the moves that led to `play`.
    pub fn end_plainly(
        self,
        play: &mut Play,
        field: &Field,
        mut tally: Tally,
        watch: &mut Watch,
    ) -> Result<()> {
        tally.play(play, field, self.last_turn, watch)?;
        self.end(play.position().pieces().iter().copied(), play.position().clock, tally);
        watch.count_done(1);
        watch.spend(play.position().pieces().len())
    }
}
