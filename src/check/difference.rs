//! Where a solution first leaves the rules, and how that is found for named mistakes.

use super::{Catalogue, Engine, Log, Place, Step};
use crate::{Result, Runner};

const MOST_FACTS_SHOWN: usize = 3;

/// The words have no capital at the start and no full stop. They count rows and columns from
/// [`Problem::counts_from`](super::Problem::counts_from).
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Difference {
    pub place: Place,
    /// Such as "in turn 3, at the move of piece 2".
    pub when: String,
    pub by_rules: String,
    pub by_program: String,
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
        let mut pairs = steps(self.right())?.into_iter().zip(steps(self.named(names)?)?);
        let found =
            pairs.find(|(right, wrong)| right.action != wrong.action || right.facts != wrong.facts);
        Ok(found.map(|(right, wrong)| {
            let (by_rules, by_program) = (words(&right, &wrong), words(&wrong, &right));
            let Step { mut place, when, choices, .. } = right;
            let missed = choices.into_iter().find(|cell| !wrong.choices.contains(cell));
            if let Place::Hunt { bite, .. } = &mut place {
                *bite = missed.or(*bite);
            }
            Difference { place, when, by_rules, by_program }
        }))
    }
}

/// A step's action. If the other step has the same, then also the first kind of facts that differs.
/// What differs besides that only follows from it.
fn words(step: &Step, other: &Step) -> String {
    let mut parts = vec![step.action.clone()];
    let differing = step.facts.iter().zip(&other.facts).find(|(own, others)| own != others);
    if let Some((own, others)) = differing.filter(|_| step.action == other.action) {
        let mut facts = own.iter().filter(|fact| !others.contains(fact));
        parts.extend(facts.by_ref().take(MOST_FACTS_SHOWN).cloned());
        if facts.next().is_some() {
            parts.push("and more".into());
        }
    }
    parts.join("; ")
}
