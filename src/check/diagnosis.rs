//! Finds the fewest mistakes, at most two, that give every answer of a solution.
//!
//! Each answer strikes out the candidates that would have given another. The simplest one left
//! leads, and the next boards are chosen to strike it out too: boards of every kind, boards on
//! which a rival answers otherwise, and boards on which each of its mistakes shows. It is named
//! only if it outlives them all, since a wrong name is worse than none.

use std::collections::HashSet;
use std::sync::Arc;

use super::mistakes::{FAR_LIMIT, HIGHEST_EXACT_LIMIT};
use super::{Answer, Described, Engine, Log, MistakeSet, Pool, Prediction, Problem, Theory};
use crate::parallel::Watch;
use crate::simd::bits_of;
use crate::{Result, Runner};

const MAX_BOARDS: usize = 300;
/// Each costs the user a whole timeout.
const MAX_HANGS: usize = 6;
/// How many boards of every kind are asked.
const COVERING: usize = 60;
/// How many boards are asked on which a mistake shows.
const SHOWING: usize = 30;
/// A mistake that shows on fewer boards may fit by chance.
const LEAST_SHOWING: usize = 3;
/// The most boards that are searched for one that rules out a rival with more mistakes.
const SEARCHED: usize = 300;

/// Some mistakes, and the turn limits with which they fit every answer so far.
#[derive(Clone, Copy)]
struct Candidate {
    set: MistakeSet,
    least: u32,
    most: u32,
    prints_limit: bool,
}

impl Candidate {
    /// With the right limit, if that fits.
    fn theory(self, right: u32) -> Theory {
        let limit = match right.clamp(self.least, self.most) {
            HIGHEST_EXACT_LIMIT.. if self.most == FAR_LIMIT => FAR_LIMIT,
            limit => limit,
        };
        Theory { set: self.set, limit, prints_limit: self.prints_limit }
    }

    fn mistakes(self, right: u32) -> u32 {
        self.set.count_ones() + u32::from(self.theory(right).limit != right)
    }

    /// What is left of it after this answer.
    fn after(self, engine: &dyn Engine, seen: Answer, watch: &mut Watch) -> Result<Option<Self>> {
        let claimed = if let Answer::Number(turn) = seen { turn.saturating_add(1) } else { 0 };
        let far_enough = claimed.clamp(HIGHEST_EXACT_LIMIT.into(), FAR_LIMIT.into()) as u32;
        let Self { set, least, most, prints_limit } = self;
        let theory = Theory { set, limit: far_enough.clamp(least, most), prints_limit };
        let Prediction { end, unfinished } = engine.predict(theory, &mut Log::default(), watch)?;
        let left = match (end.filter(|&(_, answer)| answer == seen), unfinished == seen) {
            (None, _) if prints_limit => self.with_printed_limit(seen, end),
            (Some((turn, _)), _) if prints_limit => Some(Self { least: least.max(turn), ..self }),
            (Some(_), true) => Some(self),
            (Some((turn, _)), false) => Some(Self { least: self.least.max(turn), ..self }),
            (None, true) => end
                .map_or(Some(self.most), |(turn, _)| turn.checked_sub(1))
                .map(|most| Self { most, ..self }),
            (None, false) => None,
        };
        Ok(left.filter(|left| left.least <= left.most))
    }

    /// What is left of it if `seen` is its limit, in a game that would go on to `end`.
    fn with_printed_limit(self, seen: Answer, end: Option<(u32, Answer)>) -> Option<Self> {
        let Answer::Number(printed) = seen else { return None };
        let limit =
            u32::try_from(printed).ok().filter(|it| (self.least..=self.most).contains(it))?;
        end.is_none_or(|(turn, _)| turn > limit).then_some(Self {
            least: limit,
            most: limit,
            ..self
        })
    }

    /// The finishing turn that tells the most about its limit, while that is open.
    fn turn_to_try(self, right: u32) -> Option<u32> {
        let Self { least, most, .. } = self;
        let turn = match self.theory(right).limit == right {
            true => right.max(least + 1),
            false if least == right + 1 => least + 1,
            false => (least + most.min(HIGHEST_EXACT_LIMIT)) / 2 + 1,
        };
        (least < turn && turn <= most.min(HIGHEST_EXACT_LIMIT)).then_some(turn)
    }
}

struct Known {
    board: String,
    engine: Box<dyn Engine>,
}

pub(crate) struct Diagnosis {
    problem: Arc<dyn Problem>,
    right_limit: u32,
    /// Best coverage first.
    pool: Vec<Known>,
    answered: HashSet<String>,
    candidates: Vec<Candidate>,
    turns_tried: HashSet<(MistakeSet, u32)>,
    /// The leader for which the last boards have been chosen.
    on_trial: Option<Theory>,
    boards_left: usize,
    hangs_left: usize,
}

impl Diagnosis {
    /// `first` is the seed's first pool. `seen` has the answers so far, the wrong ones first, and
    /// `None` for any that is neither a number, a hang nor a crash.
    pub fn new(first: &Pool, seen: Vec<(String, Option<Answer>)>, runner: &Runner) -> Result<Self> {
        let problem = first.problem.clone();
        let catalogue = problem.catalogue();
        let right = catalogue.right().limit;
        let most = catalogue.limit.map_or(0, |_| FAR_LIMIT);
        let any_limit = |set| Candidate { set, least: 0, most, prints_limit: false };
        let mut candidates = vec![any_limit(0)];
        for one in 0..catalogue.mistakes.len() {
            candidates.push(any_limit(1 << one));
            let pair = |other: usize| Candidate {
                least: right,
                most: right,
                ..any_limit(1 << one | 1 << other)
            };
            candidates.extend((0..one).map(pair));
        }
        if catalogue.limit.is_some() {
            // A program that always prints 1 does not play, and the catalogue has the right limit.
            let printed = |set| Candidate { set, least: 2, most: right - 1, prints_limit: true };
            candidates.push(printed(0));
            candidates.extend((0..catalogue.mistakes.len()).map(|one| printed(1 << one)));
        }
        let (mut boards, mut pool) = ([&first.cases[..], &first.boards].concat(), Vec::new());
        boards.extend(seen.iter().map(|(board, _)| board.clone()));
        let mut met = HashSet::new();
        for board in boards.into_iter().filter(|board| met.insert(board.clone())) {
            pool.push(Known { engine: problem.engine(&board)?, board });
        }
        let mut diagnosis = Self {
            problem,
            right_limit: right,
            pool,
            answered: HashSet::new(),
            candidates,
            turns_tried: HashSet::new(),
            on_trial: None,
            boards_left: MAX_BOARDS,
            hangs_left: MAX_HANGS,
        };
        for (board, answer) in seen {
            runner.alone(|watch| diagnosis.strike_out(board, answer, watch))?;
        }
        Ok(diagnosis)
    }

    /// Takes the answer to one of the next boards, and says whether the others are still wanted.
    pub fn add(&mut self, board: String, answer: Option<Answer>, runner: &Runner) -> Result<bool> {
        let leader = self.leader();
        if self.boards_left == 0 || (self.hangs_left == 0 && answer == Some(Answer::Hang)) {
            self.candidates.clear();
            return Ok(false);
        }
        self.boards_left -= 1;
        self.hangs_left -= usize::from(answer == Some(Answer::Hang));
        runner.alone(|watch| self.strike_out(board, answer, watch))?;
        if self.leader() != leader {
            self.on_trial = None;
        }
        Ok(self.leader() == leader)
    }

    /// The boards to ask next: none when there is no more to learn.
    pub fn next_boards(&mut self, runner: &Runner) -> Result<Vec<String>> {
        let Some(leader) = self.leader().filter(|&it| Some(it) != self.on_trial) else {
            return Ok(Vec::new());
        };
        runner.alone(|watch| {
            let mut covering = Vec::new();
            for known in self.pool.iter().take(COVERING).filter(|it| !self.is_answered(it)) {
                if known.engine.answer(leader, watch)? != Answer::Hang {
                    covering.push(known.board.clone());
                }
            }
            if !covering.is_empty() {
                return Ok(covering);
            }
            if let Some(board) = self.board_for_limit(watch)? {
                return Ok(vec![board]);
            }
            self.on_trial = Some(leader);
            self.trial_of(leader, watch)
        })
    }

    /// The mistakes, once no boards are left to ask. There are none if the answers leave a doubt.
    pub fn mistakes(&self, runner: &Runner) -> Result<Vec<Described>> {
        let (Some(first), Some(leader)) = (self.simplest().next(), self.leader()) else {
            return Ok(Vec::new());
        };
        let described = |theory| self.problem.catalogue().described(theory);
        let rules = |theory| Vec::from_iter(described(theory).into_iter().map(|it| it.rule));
        // Two forms of one misreading may answer all boards alike. Either name is then true.
        let mut sure =
            self.simplest().all(|it| rules(it.theory(self.right_limit)) == rules(leader));
        sure &= [self.right_limit, FAR_LIMIT, first.least].contains(&leader.limit)
            && [self.right_limit, FAR_LIMIT, first.most].contains(&leader.limit);
        runner.alone(|watch| {
            for without in self.without_each(leader).filter(|it| it.set != leader.set) {
                let mut showing = 0;
                for Known { engine, .. } in self.pool.iter().filter(|it| self.is_answered(it)) {
                    showing += usize::from(
                        engine.answer(leader, watch)? != engine.answer(without, watch)?,
                    );
                }
                sure &= showing >= LEAST_SHOWING;
            }
            Ok(if sure { described(leader) } else { Vec::new() })
        })
    }

    fn strike_out(&mut self, board: String, seen: Option<Answer>, watch: &mut Watch) -> Result<()> {
        let (engine, mut left) = (self.problem.engine(&board)?, Vec::new());
        if let Some(seen) = seen {
            for candidate in &self.candidates {
                left.extend(candidate.after(&*engine, seen, watch)?);
            }
        }
        self.candidates = left;
        self.answered.insert(board);
        Ok(())
    }

    fn is_answered(&self, known: &Known) -> bool {
        self.answered.contains(&known.board)
    }

    /// The candidates with the fewest mistakes.
    fn simplest(&self) -> impl Iterator<Item = Candidate> {
        let count = |candidate: &Candidate| candidate.mistakes(self.right_limit);
        let fewest = self.candidates.iter().map(count).min();
        self.candidates.iter().copied().filter(move |it| Some(count(it)) == fewest)
    }

    fn leader(&self) -> Option<Theory> {
        self.simplest().next().map(|candidate| candidate.theory(self.right_limit))
    }

    /// The theory with each of its mistakes put right in turn.
    fn without_each(&self, theory: Theory) -> impl Iterator<Item = Theory> {
        let sets =
            bits_of(theory.set).map(move |bit| Theory { set: theory.set ^ 1 << bit, ..theory });
        let right_limit = Theory { limit: self.right_limit, prints_limit: false, ..theory };
        sets.chain(Some(right_limit).filter(|&it| it != theory))
    }

    fn board_for_limit(&mut self, watch: &mut Watch) -> Result<Option<String>> {
        let Some(leader) = self.simplest().next() else { return Ok(None) };
        match leader.turn_to_try(self.right_limit) {
            Some(turn) if self.turns_tried.insert((leader.set, turn)) => {
                let theory = Theory { set: leader.set, limit: turn, prints_limit: false };
                self.problem.board_ending_on(theory, watch)
            }
            _ => Ok(None),
        }
    }

    /// A board against each rival, and then those on which the leader's mistakes show.
    fn trial_of(&self, leader: Theory, watch: &mut Watch) -> Result<Vec<String>> {
        let mut open = Vec::new();
        for known in self.pool.iter().filter(|known| !self.is_answered(known)) {
            open.push((known, known.engine.answer(leader, watch)?));
        }
        open.sort_by_key(|&(_, answer)| answer == Answer::Hang);
        let prompt = open.partition_point(|&(_, answer)| answer != Answer::Hang);
        let mut chosen: Vec<usize> = Vec::new();
        // Sees to it that `wanted` of the chosen boards tell `other` from the leader.
        let mut choose = |other: Theory, wanted: usize, among: usize| -> Result<usize> {
            let (before, mut found) = (chosen.clone(), 0);
            let further = (0..among).filter(|at| !before.contains(at));
            for at in before.iter().copied().chain(further) {
                let (known, answer) = open[at];
                if found < wanted && known.engine.answer(other, watch)? != answer {
                    found += 1;
                    chosen.extend(Some(at).filter(|at| !before.contains(at)));
                }
            }
            Ok(found)
        };
        let ties: Vec<MistakeSet> = self.simplest().map(|it| it.set).collect();
        for rival in self.candidates.iter().filter(|it| it.set != leader.set) {
            let among = if ties.contains(&rival.set) { open.len() } else { prompt.min(SEARCHED) };
            choose(rival.theory(self.right_limit), 1, among)?;
        }
        for without in self.without_each(leader) {
            if choose(without, SHOWING, prompt)? < LEAST_SHOWING {
                choose(without, LEAST_SHOWING, open.len())?;
            }
        }
        Ok(chosen.into_iter().map(|at| open[at].0.board.clone()).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{shark::check::SharkProblem, stack::check::StackProblem};

    /// The names given to a solution that plays by these mistakes, or `None` if it passes.
    fn names_given(pool: &Pool, names: &[String]) -> Option<Vec<String>> {
        let (problem, covering) = (&pool.problem, &pool.cases);
        let (theory, runner) = (problem.catalogue().named(names).unwrap(), &Runner::default());
        let answer = |theory, board: &str| {
            runner.alone(|watch| problem.engine(board)?.answer(theory, watch)).ok()
        };
        let right = problem.catalogue().right();
        let failure = covering.iter().find(|it| answer(theory, it) != answer(right, it))?;
        let seen = vec![(failure.clone(), answer(theory, failure))];
        let mut diagnosis = Diagnosis::new(pool, seen, runner).unwrap();
        while let boards @ [_, ..] = &diagnosis.next_boards(runner).unwrap()[..] {
            boards.iter().all(|it| diagnosis.add(it.clone(), answer(theory, it), runner).unwrap());
        }
        Some(diagnosis.mistakes(runner).unwrap().into_iter().map(|it| it.name).collect())
    }

    fn assert_each_is_told_apart(problem: Arc<dyn Problem>, harmless: &[&str]) {
        let pool = Pool::new(problem.clone(), 0, 0, &Runner::default()).unwrap();
        for Described { name, .. } in problem.catalogue().listed() {
            let expected = (!harmless.contains(&&*name)).then(|| vec![name.clone()]);
            assert_eq!(names_given(&pool, &[name]), expected);
        }
    }

    #[test]
    fn each_stack_mistake_is_told_from_all_others() {
        let harmless = ["every-piece-moves", "upper-piece-reverses"];
        assert_each_is_told_apart(Arc::new(StackProblem { bottom_only: false }), &harmless);
    }

    #[test]
    fn each_shark_mistake_is_told_from_all_others() {
        assert_each_is_told_apart(Arc::new(SharkProblem), &[]);
    }
}
