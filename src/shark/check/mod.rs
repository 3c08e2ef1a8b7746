//! Problem 19236, for testing solutions: where to look, what counts, and how to simplify a board.

mod catalogue;
mod engine;
mod events;
mod follow;
mod words;

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub(crate) use catalogue::CATALOGUE;
pub(crate) use engine::WrongGame;
use events::SIDE;

use super::{Batch, Board, Direction, Game, Recipe, Rules, read};
use crate::check::{Catalogue, Engine, Event, Problem, Size, other_rule, outside_limits};
use crate::follow::{Ending, Evidence, Followed};
use crate::parallel::Watch;
use crate::{Result, Runner};

const DRAWS: u64 = 400_000;
const BOARDS_PER_SCORE: usize = 6;

pub(crate) struct SharkProblem;

impl SharkProblem {
    pub fn with_rules(rules: Rules) -> Result<Self> {
        if rules != Rules::default() {
            return Err(other_rule("start", rules.start, Rules::default().start));
        }
        Ok(Self)
    }
}

impl Problem for SharkProblem {
    fn name(&self) -> &'static str {
        "shark"
    }

    fn counts_from(&self) -> u16 {
        0
    }

    /// The first few boards of each score.
    fn pool(&self, seed: u64, number: u64, runner: &Runner) -> Result<Vec<String>> {
        let (recipe, first) = (Recipe::new(SIDE.into(), SIDE.into())?, number * DRAWS);
        let batch = Batch::random(&recipe, Rules::default(), seed, first..first + DRAWS, runner)?;
        let mut by_score: BTreeMap<i64, Vec<String>> = BTreeMap::new();
        for (index, score) in batch.solve(runner)?.into_iter().enumerate() {
            let boards = by_score.entry(score).or_default();
            if boards.len() < BOARDS_PER_SCORE {
                boards.push(batch.board(index).to_text());
            }
        }
        Ok(by_score.into_values().flatten().collect())
    }

    fn rare_file(&self) -> &'static str {
        include_str!("rare-shark.txt")
    }

    fn tidied(&self, board: &str) -> Result<String> {
        Ok(parsed(board)?.to_text())
    }

    fn events(&self, board: &str, runner: &Runner) -> Result<Vec<Event>> {
        events::of(Game::new(parsed(board)?, Rules::default())?, runner)
    }

    /// The bites of the whole search. A solution tries them all, so its author may follow them all.
    fn size(&self, board: &str, runner: &Runner) -> Result<Size> {
        let batch = Batch::from_boards([parsed(board)], Rules::default())?;
        Ok(vec![batch.tree_sizes(None, runner)?[0] as usize])
    }

    fn edits(&self, board: &str, runner: &Runner) -> Result<Vec<String>> {
        let board = parsed(board)?;
        let (before, mut ranked) = (eaten(board.clone(), runner)?, Vec::new());
        for edit in edits(&board) {
            let (text, after) = (edit.to_text(), eaten(edit, runner)?);
            let shared_bites = before.iter().zip(&after).filter(|(one, other)| one == other);
            ranked.push((shared_bites.count(), text));
        }
        ranked.sort_by_key(|&(shared_bites, _)| Reverse(shared_bites));
        Ok(ranked.into_iter().map(|(_, text)| text).collect())
    }

    fn catalogue(&self) -> &'static Catalogue {
        &CATALOGUE
    }

    fn follow(
        &self,
        board: &str,
        evidence: &Evidence,
        ending: Ending,
        watch: &mut Watch,
    ) -> Result<Followed> {
        follow::follow(&Game::new(parsed(board)?, Rules::default())?, evidence, ending, watch)
    }

    fn engine(&self, board: &str) -> Result<Box<dyn Engine>> {
        Ok(Box::new(WrongGame::new(parsed(board)?, Rules::default())?))
    }

    fn check_limits(&self, board: &str) -> Result<()> {
        let shape = parsed(board)?.shape;
        if [shape.rows(), shape.cols()] != [usize::from(SIDE); 2] {
            return Err(outside_limits(format!("is {shape}"), format!("{SIDE}x{SIDE}")));
        }
        Ok(())
    }
}

/// Turns one fish, or swaps the numbers of two.
fn edits(board: &Board) -> Vec<Board> {
    let (area, mut edits) = (board.shape.area(), Vec::new());
    for cell in 0..area {
        for direction in Direction::ALL {
            let mut turned = board.clone();
            turned.directions[cell] = direction.code();
            edits.push(turned);
        }
    }
    for one in 0..area {
        for other in one + 1..area {
            let mut swapped = board.clone();
            swapped.fish.swap(one, other);
            edits.push(swapped);
        }
    }
    edits
}

fn parsed(board: &str) -> Result<Board> {
    read(board.as_bytes()).only()
}

/// The fish of the best hunt.
fn eaten(board: Board, runner: &Runner) -> Result<Vec<u8>> {
    let hunt = Game::new(board, Rules::default())?.solve(None, runner)?;
    Ok(hunt.bites.into_iter().map(|(_, fish)| fish).collect())
}
