//! Which moves decide a game's answer. The checker chooses its boards by this.
//!
//! That something happens in a game does not mean that a solution which gets it wrong prints
//! another answer. So the game is played again for each situation that arises in it, with a small
//! error after every move in that situation. If the answer changes, the situation decides it.

use crate::Cell;
use crate::stack::rules::{Field, Play};
use crate::stack::{Color, Direction, Game, Move, Piece};

/// A cell's colour, or `None` off the board.
pub(super) type Ground = Option<Color>;

/// What a move did with the cells that it tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    SatOut,
    Straight { ahead: Ground },
    Bounced { ahead: Ground, behind: Ground },
}

/// All that a solution might treat a move differently for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Situation {
    pub way: Way,
    pub facing: Direction,
    pub standing_on: Ground,
    /// Pieces above the mover, under it, and already on the cell that it went to.
    pub above: usize,
    pub below: usize,
    pub met: usize,
    /// Whether a piece on the mover's new cell has yet to move in this turn.
    pub waiting: bool,
    pub first: bool,
    pub last: bool,
}

/// A way to get the result of a move slightly wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum InjectedError {
    /// The mover faces the other way.
    Facing,
    /// The pieces that moved are upside down.
    Group,
    /// All the pieces on the cell that they moved to are.
    Target,
    /// The pieces left behind are.
    Source,
    /// The game goes on, though it has finished.
    Finish,
}

impl InjectedError {
    const ALL: [Self; 5] = [Self::Facing, Self::Group, Self::Target, Self::Source, Self::Finish];

    /// Saves playing a game again for an error that would leave the position as it is.
    fn shows_after(self, made: &Move, situation: &Situation) -> bool {
        let moved = made.source != made.target;
        match self {
            Self::Finish => made.finished,
            _ if made.finished => false,
            Self::Facing => true,
            Self::Group => moved && situation.above > 0,
            Self::Target => situation.met > 0,
            Self::Source => moved && situation.below > 1,
        }
    }

    fn make(self, play: &mut Play, made: &Move, situation: &Situation) {
        let (mut pieces, mut clock) = (play.position().pieces.clone(), play.position().clock);
        match self {
            Self::Facing => {
                pieces[usize::from(made.piece - 1)].direction = made.direction.reversed();
            }
            Self::Group => turn_over(&mut pieces, made.target, situation.met),
            Self::Target => turn_over(&mut pieces, made.target, 0),
            Self::Source => turn_over(&mut pieces, made.source, 0),
            Self::Finish => clock.done = false,
        }
        play.set_up(&pieces, clock);
    }
}

impl Game {
    /// Each error and situation that together change the finishing turn, from the present position.
    /// A game that has not finished by turn `max_turns` has none.
    pub(super) fn decisive_errors(&self, max_turns: u64) -> Vec<(InjectedError, Situation)> {
        let field = self.field();
        let mut possible = Vec::new();
        let answer = finish(&field, self.play.clone(), max_turns, |_, made, situation| {
            for error in InjectedError::ALL {
                if error.shows_after(made, situation) && !possible.contains(&(error, *situation)) {
                    possible.push((error, *situation));
                }
            }
        });
        let Some(answer) = answer else { return Vec::new() };
        possible.retain(|(error, when)| {
            let injecting = |play: &mut Play, made: &Move, situation: &Situation| {
                if situation == when {
                    error.make(play, made, situation);
                }
            };
            finish(&field, self.play.clone(), answer, injecting) != Some(answer)
        });
        possible
    }
}

/// The finishing turn, if it is `max_turns` at the latest. `after_move` may change the position.
fn finish(
    field: &Field,
    mut play: Play,
    max_turns: u64,
    mut after_move: impl FnMut(&mut Play, &Move, &Situation),
) -> Option<u64> {
    while !play.position().is_done() && play.position().turn() <= max_turns {
        let (made, situation) = observe_move(field, &mut play);
        after_move(&mut play, &made, &situation);
    }
    Some(play.position().turn()).filter(|&turn| turn <= max_turns)
}

fn observe_move(field: &Field, play: &mut Play) -> (Move, Situation) {
    let index = usize::from(play.position().clock.next);
    let mover = play.position().pieces[index];
    let below = usize::from(mover.height);
    let above = count_on(play.position().pieces(), mover.cell) - below - 1;
    let made = play.play_piece(field);

    let (pieces, moved) = (play.position().pieces(), made.source != made.target);
    let color = |cell| field.colors[field.shape.index(cell)];
    let towards = |way: Direction| field.shape.step(mover.cell, way.offset()).map(color);
    let ahead = towards(mover.direction);
    let situation = Situation {
        way: match (made.bounced, moved) {
            (true, _) => Way::Bounced { ahead, behind: towards(made.direction) },
            (false, true) => Way::Straight { ahead },
            (false, false) => Way::SatOut,
        },
        facing: mover.direction,
        standing_on: Some(color(mover.cell)),
        above,
        below,
        met: if moved { count_on(pieces, made.target) - above - 1 } else { 0 },
        waiting: count_on(&pieces[index + 1..], made.target) > 0,
        first: index == 0,
        last: index + 1 == pieces.len(),
    };
    (made, situation)
}

fn count_on(pieces: &[Piece], cell: Cell) -> usize {
    pieces.iter().filter(|piece| piece.cell == cell).count()
}

/// Reverses the order of the pieces on `cell`, but for the lowest `kept`.
fn turn_over(pieces: &mut [Piece], cell: Cell, kept: usize) {
    let (lowest, count) = (kept as u16, count_on(pieces, cell) as u16);
    for piece in pieces.iter_mut().filter(|piece| piece.cell == cell && piece.height >= lowest) {
        piece.height = lowest + (count - 1 - piece.height);
    }
}
