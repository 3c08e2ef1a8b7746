//! The first step at which a solution with some mistakes leaves the rules.

use std::fmt;

use super::{Catalogue, Engine, Log, Step};
use crate::{Result, Runner};

const MOST_FACTS_SHOWN: usize = 4;
/// Nobody reads a trace as far as this move.
const LONGEST_TRACE: u32 = 1000;

/// Each step keeps its first fact, and those that the other step lacks.
pub(crate) struct Difference {
    pub right: Step,
    pub wrong: Step,
    /// Whether reading the trace of the right moves would help. It does not for a turn limit.
    pub shows_in_trace: bool,
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "The first difference on this board comes {}.", self.right.when)?;
        writeln!(out, "  By the rules: {}.", self.right.facts.join("; "))?;
        write!(out, "  Your program: {}.", self.wrong.facts.join("; "))
    }
}

impl Catalogue {
    pub fn first_difference(
        &self,
        engine: &dyn Engine,
        names: &[String],
        runner: &Runner,
    ) -> Result<Option<Difference>> {
        let steps = |theory| -> Result<Vec<Step>> {
            let mut log = Log(Some(Vec::new()));
            runner.alone(|watch| engine.predict(theory, &mut log, watch))?;
            Ok(log.0.unwrap_or_default())
        };
        let theory = self.named(names)?;
        let mut pairs = steps(self.right())?.into_iter().zip(steps(theory)?);
        Ok(pairs.find(|(right, wrong)| right != wrong).map(|(mut right, mut wrong)| {
            let shared = right.facts[1..].iter().filter(|fact| wrong.facts.contains(fact));
            let shared: Vec<String> = shared.cloned().collect();
            for step in [&mut right, &mut wrong] {
                step.facts.retain(|fact| !shared.contains(fact));
                step.facts.truncate(MOST_FACTS_SHOWN);
            }
            let shows_in_trace = theory.set != 0 && right.moves <= LONGEST_TRACE;
            Difference { right, wrong, shows_in_trace }
        }))
    }
}
