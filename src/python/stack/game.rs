//! One stack game.

use std::sync::Arc;

use pyo3::intern;
use pyo3::prelude::*;

use super::moves::{StackMove, StackMoves};
use super::options::{given_rules, rules};
use super::state::to_state;
use crate::check::FAR_LIMIT;
use crate::python::arguments::{Value, limit, origin};
use crate::python::check::{Problem, names_of};
use crate::python::files::{Sink, Source};
use crate::python::game_class::game_class;
use crate::python::results::public;
use crate::python::running::run;
use crate::stack::check::{CATALOGUE, StackProblem, WrongGame};
use crate::stack::replay::Outline;
use crate::stack::{self, Cycle, Game, Outcome};
use crate::{Result, Runner, obstacles};

game_class!(StackGame, stack, rules(goal, bottom_only), recipe(shape, pieces, red, blue));

/// Makes a long change on a copy, so that Ctrl-C leaves the game as it was, and a signal handler or
/// another thread can use it meanwhile. If one of those moves it, the change is made again.
fn change_slowly<T: Send>(
    this: &Bound<StackGame>,
    change: impl Fn(&mut Game, &Runner) -> Result<T> + Sync,
) -> PyResult<T> {
    loop {
        let before = this.try_borrow()?.0.clone();
        let mut after = before.clone();
        let result = run(this.py(), None, |runner| change(&mut after, runner))?;
        let game = &mut this.try_borrow_mut()?.0;
        if game.has_same_steps(&before) {
            *game = after;
            return Ok(result);
        }
    }
}

#[pymethods]
impl StackGame {
    #[staticmethod]
    #[pyo3(signature = (read, write, threads, max_turns, goal=None, bottom_only=None))]
    fn write_answers(
        read: &Value,
        write: Sink,
        threads: Option<&Value>,
        max_turns: &Value,
        goal: Option<&Value>,
        bottom_only: Option<&Value>,
    ) -> PyResult<()> {
        let (given, last) = (given_rules(goal, bottom_only)?, limit("max_turns", max_turns)?);
        let source = Source::new(read)?;
        run(read.py(), threads, |runner| stack::write_answers(source, write, given, last, runner))
    }

    #[staticmethod]
    fn problem(goal: &Value, bottom_only: &Value) -> PyResult<Problem> {
        Ok(Problem(Arc::new(StackProblem::with_rules(rules(goal, bottom_only)?)?)))
    }

    fn answer_with(this: &Bound<Self>, mistakes: Vec<Value>) -> PyResult<Option<i64>> {
        let (game, names) = (this.try_borrow()?.0.clone(), names_of(mistakes)?);
        game.refuse_if_started_late()?;
        let engine =
            WrongGame { board: game.board().clone(), rules: game.rules(), patience: FAR_LIMIT };
        run(this.py(), None, |runner| CATALOGUE.answer_with(&engine, &names, runner))
    }

    #[getter]
    fn goal(&self) -> u64 {
        self.0.rules().goal()
    }

    #[getter]
    fn bottom_only(&self) -> bool {
        self.0.rules().bottom_only()
    }

    #[getter]
    fn turn(&self) -> u64 {
        self.0.position().turn()
    }

    fn colors(&self) -> &[u8] {
        bytemuck::cast_slice(self.0.board().colors())
    }

    fn state<'py>(this: &Bound<Self>, colors: &Value<'py>) -> PyResult<Value<'py>> {
        let (shape, rules, position) = {
            let game = &this.try_borrow()?.0;
            (game.board().shape(), game.rules(), game.position().clone())
        };
        to_state(shape, rules, &position, colors)
    }

    fn step(this: &Bound<Self>) -> PyResult<StackMoves> {
        if let Some(moves) = this.try_borrow_mut()?.0.step_if_quick() {
            return Ok(StackMoves(moves?));
        }
        change_slowly(this, |game, _| game.step()).map(StackMoves)
    }

    fn step_piece(&mut self) -> PyResult<StackMove> {
        Ok(StackMove(self.0.step_piece()?))
    }

    fn undo(this: &Bound<Self>) -> PyResult<()> {
        if let Some(undone) = this.try_borrow_mut()?.0.undo_if_quick() {
            return Ok(undone?);
        }
        change_slowly(this, Game::undo)
    }

    fn solve<'py>(
        this: &Bound<'py, Self>,
        max_turns: &Value,
        colors: &Value<'py>,
    ) -> PyResult<Value<'py>> {
        let (game, last) = (this.try_borrow()?.0.clone(), limit("max_turns", max_turns)?);
        let (py, outcome) = (this.py(), run(this.py(), None, |runner| game.solve(last, runner))?);
        let (member, finish) = match &outcome {
            Outcome::Finished(end) => (
                intern!(py, "FINISHED"),
                Some(to_state(game.board().shape(), game.rules(), end, colors)?),
            ),
            Outcome::Unfinished => (intern!(py, "UNFINISHED"), None),
            Outcome::Never => (intern!(py, "NEVER"), None),
        };
        let member = public!(py, "Outcome").getattr(member)?;
        public!(py, "StackResult").call1((outcome.answer(), member, finish))
    }

    /// The start, and the periods of the groups of pieces.
    fn cycle(this: &Bound<Self>) -> PyResult<Option<(u64, Vec<u64>)>> {
        let game = this.try_borrow()?.0.clone();
        let cycle = run(this.py(), None, |runner| game.cycle(runner))?;
        Ok(cycle.map(|Cycle { start, periods }| (start, periods)))
    }

    fn write_trace(
        this: &Bound<Self>,
        write: Sink,
        max_turns: &Value,
        count_from: &Value,
    ) -> PyResult<()> {
        let (game, last) = (this.try_borrow()?.0.clone(), limit("max_turns", max_turns)?);
        let origin = origin("count_from", count_from)?;
        run(this.py(), None, |runner| game.write_trace(write, last, origin, runner))
    }

    /// A replay's number of moves, its summary and its last words.
    fn outline(this: &Bound<Self>, max_turns: &Value) -> PyResult<(u64, String, String)> {
        let (game, last) = (this.try_borrow()?.0.clone(), limit("max_turns", max_turns)?);
        let Outline { moves, summary, ending } = run(this.py(), None, |on| game.outline(last, on))?;
        Ok((moves, summary, ending))
    }

    #[staticmethod]
    fn sentence(made: &StackMove, count_from: u16) -> String {
        made.0.sentence(count_from)
    }

    fn obstacles(&self, made: &StackMove) -> (Vec<(i8, i8)>, String) {
        obstacles::described(&made.0.obstacles(self.0.board().shape()))
    }

    fn __repr__(&self) -> String {
        let (summary, rules) = (self.0.printed().summary(), self.0.rules().keywords(", "));
        format!("<StackGame {summary}, turn {}{rules}>", self.turn())
    }

    fn __str__(&self) -> String {
        format!("turn {}: {}", self.turn(), self.0.printed())
    }
}
