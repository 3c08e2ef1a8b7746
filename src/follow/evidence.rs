//! What was seen of one run of a program, and what is learned from it.

use super::table::Value;
use super::view::Time;
use crate::check::{Answer, Difference};

pub(crate) enum Evidence {
    Variables(Watched),
    Prints(String),
}

pub(crate) struct Watched {
    pub variables: Vec<Variable>,
    pub sites: Vec<Site>,
    /// The time of the last line that was seen.
    pub end: Time,
}

pub(crate) struct Variable {
    /// As a report writes it.
    pub name: String,
    /// The same for all variables of one function.
    pub scope: u32,
    pub changes: Vec<Change>,
}

/// When a variable got a value, and on which line. It has none while its function is not running.
pub(super) type Change = (Time, u32, Option<Value>);

impl Watched {
    /// How many calls are under way.
    pub fn calls_at(&self, time: Time) -> usize {
        let calls = self.sites.iter().filter(|site| !site.is_loop).flat_map(|site| &site.runs);
        calls.filter(|run| run[0] <= time && time <= run[run.len() - 1]).count()
    }
}

/// A loop or a function.
pub(crate) struct Site {
    /// For each run of a loop: when each round began, and when the last ended. A call is one round.
    pub runs: Vec<Vec<Time>>,
    pub is_loop: bool,
}

/// How the run ended, if that was seen.
pub(crate) type Ending = Option<Answer>;

/// Something is wrong, but it may be the reading and not the program.
pub(crate) struct Unclear;

pub(crate) enum Followed {
    /// With the line that made the first wrong change, if one did.
    Wrong(Difference, Option<u32>),
    /// It is wrong here, but it may have gone wrong earlier in what it does not show, named here.
    WrongOrEarlier(Difference, &'static str),
    /// All that it shows is right. The words say how far that goes. It is whole if that is every
    /// aspect, in the whole game.
    Right {
        words: String,
        is_whole: bool,
    },
    Lost,
}
