//! Problems 17837 and 17780, for testing solutions: where to look, what counts, how to simplify.

mod catalogue;
mod edits;
mod engine;
mod events;
mod follow;
mod limits;
mod pool;
mod survey;

pub(crate) use catalogue::CATALOGUE;
pub(crate) use engine::WrongGame;
pub(super) use limits::LAST_TURN;
use limits::{COUNTS_FROM, LONGEST_GAME, finish_of};

use super::{Board, Color, Game, Rules, read};
use crate::check::{Catalogue, Engine, Event, Problem, Size, Theory, other_rule};
use crate::follow::{Ending, Evidence, Followed};
use crate::parallel::Watch;
use crate::{Result, Runner};

pub(crate) struct StackProblem {
    pub bottom_only: bool,
}

impl StackProblem {
    pub fn with_rules(rules: Rules) -> Result<Self> {
        if rules.goal() != Rules::default().goal() {
            return Err(other_rule("goal", rules.goal(), Rules::default().goal()));
        }
        Ok(Self { bottom_only: rules.bottom_only() })
    }

    fn rules(&self) -> Result<Rules> {
        Rules::new(Rules::default().goal() as i64, self.bottom_only)
    }

    fn game(&self, board: &str) -> Result<Game> {
        Ok(Game::new(read(board.as_bytes()).only()?, self.rules()?))
    }
}

impl Problem for StackProblem {
    fn name(&self) -> &'static str {
        if self.bottom_only { "stack-bottom-only" } else { "stack" }
    }

    fn counts_from(&self) -> u16 {
        COUNTS_FROM
    }

    fn pool(&self, seed: u64, number: u64, runner: &Runner) -> Result<Vec<String>> {
        pool::first_of_each_band(self.rules()?, seed, number, runner)
    }

    fn rare_candidates(&self, seed: u64, runner: &Runner) -> Result<Vec<String>> {
        let mut boards = pool::around_last_turn(self.rules()?, seed, runner)?;
        boards.extend(pool::crowded(seed)?);
        Ok(boards)
    }

    fn rare_file(&self) -> &'static str {
        if self.bottom_only {
            include_str!("rare-stack-bottom-only.txt")
        } else {
            include_str!("rare-stack.txt")
        }
    }

    fn tidied(&self, board: &str) -> Result<String> {
        Ok(self.game(board)?.board().to_text())
    }

    fn events(&self, board: &str, runner: &Runner) -> Result<Vec<Event>> {
        events::of(&self.game(board)?, runner)
    }

    fn size(&self, board: &str, runner: &Runner) -> Result<Size> {
        size(&self.game(board)?, runner)
    }

    fn edits(&self, board: &str, runner: &Runner) -> Result<Vec<String>> {
        let game = self.game(board)?;
        let (finish, mut ranked) = (finish_of(&game, runner)?, Vec::new());
        for edit in edits::of(&game)? {
            let edit = Game::new(edit, game.rules());
            // An edit that leaves the finish as it is has most likely left the moves as they are.
            let rank = (finish_of(&edit, runner)? != finish, size(&edit, runner)?);
            ranked.push((rank, edit.board().to_text()));
        }
        ranked.sort_by(|one, other| one.0.cmp(&other.0));
        Ok(ranked.into_iter().map(|(_, edit)| edit).collect())
    }

    fn catalogue(&self) -> &'static Catalogue {
        &CATALOGUE
    }

    fn engine(&self, board: &str) -> Result<Box<dyn Engine>> {
        let board = read(board.as_bytes()).only()?;
        Ok(Box::new(WrongGame { board, rules: self.rules()?, patience: LONGEST_GAME }))
    }

    fn follow(
        &self,
        board: &str,
        evidence: &Evidence,
        ending: Ending,
        watch: &mut Watch,
    ) -> Result<Followed> {
        follow::follow(self.game(board)?, evidence, ending, watch)
    }

    fn board_ending_on(&self, theory: Theory, watch: &mut Watch) -> Result<Option<String>> {
        pool::ending_on(self.rules()?, theory, watch)
    }

    fn check_limits(&self, board: &str) -> Result<()> {
        limits::check(self.game(board)?.board())
    }
}

fn size(game: &Game, runner: &Runner) -> Result<Size> {
    let Board { shape, colors, pieces, .. } = game.board();
    let answer = game.solve(Some(LAST_TURN), runner)?.answer();
    let turns = usize::try_from(answer).unwrap_or(LAST_TURN as usize + 1);
    let colored = colors.iter().filter(|&&color| color != Color::White).count();
    Ok(vec![shape.rows(), pieces.len(), turns, colored])
}
