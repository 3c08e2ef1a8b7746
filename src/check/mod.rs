//! Testing other people's solutions and naming their mistakes, as far as it is the same for every game.
//!
//! A board is its text here, which is all that a solution gets to see.

mod cases;
mod diagnosis;
mod difference;
mod facts;
mod mistakes;
mod near;
mod place;
mod rare;

use std::fmt::Display;

pub(crate) use cases::{Pool, smaller_edits};
pub(crate) use diagnosis::Diagnosis;
pub(crate) use difference::Difference;
pub(crate) use mistakes::{
    Answer, Catalogue, Described, Engine, FAR_LIMIT, Log, Mistake, MistakeSet, Prediction, Step,
    Theory, mistakes,
};
pub(crate) use near::{NearMistake, NearSearch};
pub(crate) use place::{Moment, Place};
pub(crate) use rare::find_rare;

use crate::follow::{Ending, Evidence, Followed};
use crate::parallel::Watch;
use crate::{Error, Result, Runner};

/// A game under the judge's rules and limits.
pub(crate) trait Problem: Send + Sync {
    /// Such as "stack-bottom-only": the game, and the flag of a rule that is on.
    fn name(&self) -> &'static str;

    /// The number of the first row and column in the problem's statement, and so in a report.
    fn counts_from(&self) -> u16;

    /// Some hundreds of boards with all sorts of answers. Each `number` gives other boards.
    fn pool(&self, seed: u64, number: u64, runner: &Runner) -> Result<Vec<String>>;

    /// Boards that even many pools would not hold.
    fn rare_candidates(&self, _seed: u64, _runner: &Runner) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// What [`find_rare`] wrote.
    fn rare_file(&self) -> &'static str;

    /// The board as the judge lays it out.
    fn tidied(&self, board: &str) -> Result<String>;

    /// What a solution must get right to find this board's answer.
    fn events(&self, board: &str, runner: &Runner) -> Result<Vec<Event>>;

    /// Less for a game that is easier to follow.
    fn size(&self, board: &str, runner: &Runner) -> Result<Size>;

    /// Boards much like this one, within the limits. The likeliest to keep a fault come first.
    fn edits(&self, board: &str, runner: &Runner) -> Result<Vec<String>>;

    fn catalogue(&self) -> &'static Catalogue;

    fn engine(&self, board: &str) -> Result<Box<dyn Engine>>;

    /// Compares what a program held or printed on this board with the right moves.
    fn follow(
        &self,
        board: &str,
        evidence: &Evidence,
        ending: Ending,
        watch: &mut Watch,
    ) -> Result<Followed>;

    /// A board that ends on the theory's last turn, or else later, if a short search finds one.
    fn board_ending_on(&self, _theory: Theory, _watch: &mut Watch) -> Result<Option<String>> {
        Ok(None)
    }

    /// Fails for a board that the judge would never give.
    fn check_limits(&self, board: &str) -> Result<()>;
}

/// A solution may count on the limits, such as in the sizes of its arrays.
pub(crate) fn outside_limits(fact: impl Display, limits: impl Display) -> Error {
    Error::Board(format!(
        "the board {fact}; solutions are checked within the judge's limits, {limits}"
    ))
}

/// A solution is never told the rules, so they must be those of one of the judge's problems.
pub(crate) fn other_rule(name: &str, value: impl Display, judges: impl Display) -> Error {
    Error::Board(format!("{name} is {value}; solutions are checked with the judge's, {judges}"))
}

/// Compared in order: the first number counts most.
pub(crate) type Size = Vec<usize>;

/// Something that matters in a game, such as a bite with `direction=3` and `last=true`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Event {
    pub kind: &'static str,
    pub traits: Vec<(&'static str, String)>,
}

/// `event!("bite", direction = 3, last = true)`
macro_rules! event {
    ($kind:expr, $($name:ident = $value:expr),+ $(,)?) => {
        $crate::check::Event {
            kind: $kind,
            traits: vec![$((stringify!($name), $value.to_string())),+],
        }
    };
}
pub(crate) use event;
