//! Finds one mistake that gives most wrong answers of a solution which has another fault too.
//!
//! Boards of every kind are asked first, and then boards on which the likeliest mistake shows.
//! Many faults crash, hang or answer -1, so only other answers count as evidence for a mistake.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Answer, Described, Pool, Problem, Theory};
use crate::{Result, Runner};

/// How many boards of every kind are asked.
const COVERING: usize = 60;
/// If no mistake gives a third of this many wrong answers, no more boards are asked.
const ENOUGH_WRONG: usize = 12;
/// How many boards with evidence are wanted, and how many the solution must answer as the mistake does.
const EVIDENCE: usize = 30;
const LEAST_EVIDENCE: usize = 10;

/// A mistake, and how well it fits.
pub(crate) struct NearMistake {
    pub mistake: Described,
    /// The solution's wrong answers, and how many of them the mistake gives.
    pub wrong: usize,
    pub given: usize,
    /// The answers, right or wrong, that the mistake does not give.
    pub unexplained: usize,
}

/// How one mistake fits the answers so far.
#[derive(Clone, Copy, Default)]
struct Fit {
    given: usize,
    unexplained: usize,
    /// Boards of the pool on which it shows as a number other than -1.
    evidence: usize,
    /// Those of them on which the solution gave that number.
    agreed: usize,
}

#[derive(PartialEq)]
enum Stage {
    Covering,
    Evidence,
    Over,
}

pub(crate) struct NearSearch {
    problem: Arc<dyn Problem>,
    /// Best coverage first. Other boards are edits of each other, and so are no fresh evidence.
    pool: Vec<String>,
    answered: HashSet<String>,
    wrong: usize,
    /// For each mistake of the catalogue.
    fits: Vec<Fit>,
    next: Stage,
}

impl NearSearch {
    /// The arguments are those of [`Diagnosis::new`](super::Diagnosis::new).
    pub fn new(first: &Pool, seen: Vec<(String, Option<Answer>)>, runner: &Runner) -> Result<Self> {
        let others = first.boards.iter().filter(|board| !first.cases.contains(board));
        let mut search = Self {
            problem: first.problem.clone(),
            pool: first.cases.iter().chain(others).cloned().collect(),
            answered: HashSet::new(),
            wrong: 0,
            fits: vec![Fit::default(); first.problem.catalogue().mistakes.len()],
            next: Stage::Covering,
        };
        for (board, answer) in seen {
            search.add(board, answer, runner)?;
        }
        Ok(search)
    }

    /// Takes the answer to one of the next boards, and says whether the others are still wanted.
    pub fn add(&mut self, board: String, seen: Option<Answer>, runner: &Runner) -> Result<bool> {
        let (engine, is_fresh) = (self.problem.engine(&board)?, self.pool.contains(&board));
        runner.alone(|watch| {
            let right = engine.answer(self.problem.catalogue().right(), watch)?;
            self.wrong += usize::from(seen != Some(right));
            for mistake in 0..self.fits.len() {
                let answer = engine.answer(self.theory(mistake), watch)?;
                let (fit, agrees) = (&mut self.fits[mistake], seen == Some(answer));
                fit.given += usize::from(agrees && answer != right);
                fit.unexplained += usize::from(!agrees);
                if is_fresh && is_evidence(answer, right) {
                    fit.evidence += 1;
                    fit.agreed += usize::from(agrees);
                }
            }
            Ok(())
        })?;
        self.answered.insert(board);
        // Each hang costs the user a whole timeout.
        if seen == Some(Answer::Hang) {
            self.next = Stage::Over;
        }
        Ok(seen != Some(Answer::Hang) && !self.is_hopeless())
    }

    /// The boards to ask next: none when there is no more to learn.
    pub fn next_boards(&mut self, runner: &Runner) -> Result<Vec<String>> {
        if self.next == Stage::Over || self.is_hopeless() {
            return Ok(Vec::new());
        }
        if self.next == Stage::Covering {
            self.next = Stage::Evidence;
            let covering = self.pool.iter().take(COVERING);
            let boards =
                Vec::from_iter(covering.filter(|it| !self.answered.contains(*it)).cloned());
            if !boards.is_empty() {
                return Ok(boards);
            }
        }
        self.next = Stage::Over;
        let Some(leader) = self.leader() else { return Ok(Vec::new()) };
        let (wanted, mut boards) =
            (EVIDENCE.saturating_sub(self.fits[leader].evidence), Vec::new());
        runner.alone(|watch| {
            for board in self.pool.iter().filter(|it| !self.answered.contains(*it)) {
                if boards.len() == wanted {
                    break;
                }
                let engine = self.problem.engine(board)?;
                let right = engine.answer(self.problem.catalogue().right(), watch)?;
                if is_evidence(engine.answer(self.theory(leader), watch)?, right) {
                    boards.push(board.clone());
                }
            }
            Ok(boards)
        })
    }

    /// The result, once no boards are left to ask.
    pub fn mistake(&self) -> Option<NearMistake> {
        let (leader, catalogue) = (self.leader()?, self.problem.catalogue());
        let Fit { given, unexplained, evidence, agreed } = self.fits[leader];
        let has_rival = self.fits.iter().zip(catalogue.mistakes).any(|(fit, other)| {
            fit.unexplained <= unexplained && other.rule != catalogue.mistakes[leader].rule
        });
        let is_confirmed = agreed >= LEAST_EVIDENCE && 3 * agreed >= 2 * evidence;
        if has_rival || !is_confirmed || unexplained == 0 {
            return None;
        }
        let mistake = catalogue.described(self.theory(leader)).pop()?;
        Some(NearMistake { mistake, wrong: self.wrong, given, unexplained })
    }

    /// Of the mistakes that give most of the wrong answers, the one that fits all answers best.
    fn leader(&self) -> Option<usize> {
        let likely = (0..self.fits.len()).filter(|&at| 2 * self.fits[at].given > self.wrong);
        likely.min_by_key(|&at| self.fits[at].unexplained)
    }

    fn is_hopeless(&self) -> bool {
        self.wrong >= ENOUGH_WRONG && self.fits.iter().all(|fit| 3 * fit.given < self.wrong)
    }

    fn theory(&self, mistake: usize) -> Theory {
        Theory { set: 1 << mistake, ..self.problem.catalogue().right() }
    }
}

fn is_evidence(answer: Answer, right: Answer) -> bool {
    answer != right && matches!(answer, Answer::Number(0..))
}
