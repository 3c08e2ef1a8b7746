//! One game: a board, its rules and the present position.

use std::sync::Arc;

use super::clock::Clock;
use super::fast::solve;
use super::history::{History, record};
use super::rules::{Field, Play};
use super::{Board, Cycle, Move, Outcome, Position, Rules};
use crate::{Error, Result, Runner};

const MAX_CARRIED: u64 = 1 << 25;
/// Moving this many pieces takes well under a millisecond.
const QUICK_WORK: u64 = 1 << 16;

/// A stack game that can be stepped, taken back and solved.
#[derive(Clone, Debug)]
pub struct Game {
    board: Arc<Board>,
    rules: Rules,
    pub(super) play: Play,
    pub(super) history: History,
}

impl Game {
    /// The game before its first move.
    pub fn new(board: Board, rules: Rules) -> Self {
        let play = Play::new(board.shape, &board.pieces, board.clock);
        Self { board: Arc::new(board), rules, play, history: History::default() }
    }

    /// The starting board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The options of the rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The present position.
    pub fn position(&self) -> &Position {
        self.play.position()
    }

    /// Plays the rest of the turn.
    ///
    /// Each move lists what it carried, which for stacks thousands high would fill the memory. So a
    /// turn that carries more than 2²⁵ pieces in all is refused, and must be played piece by piece.
    pub fn step(&mut self) -> Result<Vec<Move>> {
        self.refuse_if_done()?;
        let pieces = self.board.pieces.len();
        let could_carry = pieces as u64 * self.tallest();
        let before = (could_carry > MAX_CARRIED).then(|| self.position().clone());
        let mut moves = Vec::with_capacity(pieces - usize::from(self.position().clock.next));
        let (runs, mut carried) = (self.history.runs_to_change()?, 0);
        let played = self.play.play_turn(&self.board.field(self.rules), |made| {
            carried += made.carried().len() as u64;
            moves.push(made);
            if carried > MAX_CARRIED { Err(Error::Memory) } else { Ok(()) }
        });
        if let (Err(_), Some(before)) = (played, before) {
            self.play.set_up(&before.pieces, before.clock);
            return Err(Error::Move(format!(
                "this turn carries more than {MAX_CARRIED} pieces in all, too many to list; \
                 play it with step_piece"
            )));
        }
        record(runs, moves.len() as u16);
        Ok(moves)
    }

    /// Plays one piece.
    pub fn step_piece(&mut self) -> Result<Move> {
        self.refuse_if_done()?;
        record(self.history.runs_to_change()?, 1);
        Ok(self.play.play_piece(&self.board.field(self.rules)))
    }

    /// Takes back the last [`step`](Self::step) or [`step_piece`](Self::step_piece).
    ///
    /// No moves are stored: the game is played again, so the first undo of a long game takes time.
    pub fn undo(&mut self, runner: &Runner) -> Result<()> {
        if !self.has_moved() {
            return Err(Error::Move("there is no step to undo".into()));
        }
        let field = self.board.field(self.rules);
        runner.alone(|watch| self.history.undo(&field, &self.board, &mut self.play, watch))
    }

    /// Goes back to the start.
    pub(crate) fn reset(&mut self) {
        self.play.set_up(&self.board.pieces, self.board.clock);
        self.history = History::default();
    }

    /// How the game ends from here, by turn `max_turns`. With no limit, this returns only when the
    /// game finishes or is proved endless.
    pub fn solve(&self, max_turns: Option<u64>, runner: &Runner) -> Result<Outcome> {
        let field = self.field();
        runner.alone(|watch| solve::outcome(&field, self.position(), max_turns, watch))
    }

    /// How the game repeats, counted from its start, or `None` if it finishes.
    pub fn cycle(&self, runner: &Runner) -> Result<Option<Cycle>> {
        let start = Position { pieces: self.board.pieces.clone(), clock: self.board.clock };
        runner.alone(|watch| solve::cycle(&self.field(), &start, u64::MAX, watch))
    }

    /// [`step`](Self::step), unless that could take long enough for someone to interrupt it.
    #[inline]
    pub(crate) fn step_if_quick(&mut self) -> Option<Result<Vec<Move>>> {
        (self.board.pieces.len() as u64 * self.tallest() <= QUICK_WORK).then(|| self.step())
    }

    /// [`undo`](Self::undo), with the same exception.
    pub(crate) fn undo_if_quick(&mut self) -> Option<Result<()>> {
        let moves = self.history.most_moves_to_undo(self.position());
        (moves <= QUICK_WORK / self.tallest()).then(|| self.undo(&Runner::default()))
    }

    /// Whether a copy of this game has been stepped just as it has.
    pub(crate) fn has_same_steps(&self, copy: &Self) -> bool {
        self.position().clock == copy.position().clock && self.history.runs == copy.history.runs
    }

    /// Fails unless its turns count from its start, as those of a solution do.
    pub(crate) fn refuse_if_started_late(&self) -> Result<()> {
        let start = self.board.clock;
        if start.turns_ended() == 0 {
            return Ok(());
        }
        let problem = format!("the game starts on turn {}", start.turn);
        Err(Error::Board(format!("{problem}, but a solution counts turns from the start")))
    }

    /// The most pieces that one move can carry.
    fn tallest(&self) -> u64 {
        self.rules.goal().min(self.board.pieces.len() as u64)
    }

    pub(super) fn has_moved(&self) -> bool {
        self.position().clock != self.board.clock
    }

    pub(super) fn field(&self) -> Field<'_> {
        self.board.field(self.rules)
    }

    fn refuse_if_done(&self) -> Result<()> {
        match self.position().clock {
            Clock { done: true, turn, .. } => {
                Err(Error::Move(format!("the game finished on turn {turn}; no piece can move")))
            }
            _ => Ok(()),
        }
    }
}

impl Board {
    #[inline]
    fn field(&self, rules: Rules) -> Field<'_> {
        Field { shape: self.shape, colors: &self.colors, rules }
    }
}
