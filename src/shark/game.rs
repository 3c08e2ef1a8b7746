//! One game: a board, its rules and the present position.

use super::fast::{lanes, search::Search};
use super::{Batch, Board, Hunt, Position, Rules, Swim};
use crate::{Cell, Error, Result, Runner};

/// A shorter search, or one with fewer fish, takes less time than it does to set up the lanes.
const NODES_BEFORE_LANES: u64 = 1000;
const FISH_BEFORE_LANES: usize = 25;

/// One step: the bite, and the swims that followed.
#[derive(Clone, Debug, PartialEq)]
pub struct Bite {
    /// Where the shark moved.
    pub cell: Cell,
    /// The number of the fish it ate.
    pub fish: u8,
    bitten: Position,
}

impl Bite {
    /// The moves of the living fish, in number order. Few callers ask, so they are played again.
    pub fn swims(&self) -> Vec<Swim> {
        let mut swims = Vec::new();
        self.bitten.clone().swim(|swim| swims.push(swim));
        swims
    }

    /// The position after the bite, and after each swim.
    pub(crate) fn stages(&self) -> Vec<Position> {
        let mut stages = vec![self.bitten.clone()];
        for swim in self.swims() {
            let mut next = stages[stages.len() - 1].clone();
            next.repeat(swim);
            stages.push(next);
        }
        stages
    }
}

/// A shark game that can be stepped, taken back and solved.
#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    rules: Rules,
    position: Position,
    path: Vec<Cell>,
}

impl Game {
    /// The game before its first bite. Fails if the start is off the board.
    pub fn new(board: Board, rules: Rules) -> Result<Self> {
        let (rules, position) = (rules.on(board.shape)?, Position::start(&board));
        let path = Vec::with_capacity(board.shape.area());
        Ok(Self { board, rules, position, path })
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
        &self.position
    }

    /// The cells bitten so far.
    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    /// The cells that the shark may bite next, nearest first.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> {
        self.position.legal_moves(self.rules.start)
    }

    /// Bites the fish in `cell`; then the others swim.
    #[inline(always)]
    pub fn step(&mut self, cell: Cell) -> Result<Bite> {
        if !self.legal_moves().any(|legal| legal == cell) {
            return Err(self.move_error(cell));
        }
        let fish = self.position.bite(cell);
        self.path.push(cell);
        let bite = Bite { cell, fish, bitten: self.position.clone() };
        self.position.swim(drop);
        Ok(bite)
    }

    /// Takes back the last step.
    pub fn undo(&mut self) -> Result<()> {
        self.path.pop().ok_or_else(|| Error::Move("there is no step to undo".into()))?;
        self.position = Position::start(&self.board);
        for &cell in &self.path {
            self.position.bite(cell);
            self.position.swim(drop);
        }
        Ok(())
    }

    /// Goes back to the start.
    pub fn reset(&mut self) {
        self.path.clear();
        self.position = Position::start(&self.board);
    }

    /// The best hunt from here, trying at most `max_nodes` bites. Among equally good hunts it is
    /// the one that takes the nearer fish first.
    pub fn solve(&self, max_nodes: Option<u64>, runner: &Runner) -> Result<Hunt> {
        let has_lanes = max_nodes.is_none() && self.lanes_can_help(runner);
        let max_nodes = if has_lanes { Some(NODES_BEFORE_LANES) } else { max_nodes };
        let mut search = Search::new(&self.position);
        let hunt = runner
            .alone(|watch| Ok(search.limit_nodes(max_nodes).run(self.rules, watch)?.hunt()))?;
        if has_lanes && !hunt.is_best {
            return Ok(Batch::of_game(self)?.hunts(runner)?.only());
        }
        Ok(hunt)
    }

    /// The best final score after each legal move, nearest first.
    pub(crate) fn values(&self, runner: &Runner) -> Result<Vec<(Cell, u16)>> {
        if self.position.shark().is_none() {
            return Ok(vec![(self.rules.start, self.solve(None, runner)?.score)]);
        }
        if self.lanes_can_help(runner) && self.position.school().count() > FISH_BEFORE_LANES {
            let values = self.position.line_ahead().zip(Batch::of_game(self)?.values(runner)?);
            return Ok(values
                .filter_map(|((cell, _), value)| Some((cell, value.try_into().ok()?)))
                .collect());
        }
        runner.alone(|watch| {
            let value =
                |cell| Ok((cell, Search::new(&self.position).run_after(cell, watch)?.score()));
            self.legal_moves().map(value).collect()
        })
    }

    fn lanes_can_help(&self, runner: &Runner) -> bool {
        runner.simd.is_some() && lanes::fits(self.board.shape)
    }

    /// Why the shark cannot move to `cell`, which need not be on the board.
    #[cold]
    pub(crate) fn move_error(&self, cell: impl std::fmt::Display) -> Error {
        let legal: Vec<String> = self.legal_moves().map(|cell| cell.to_string()).collect();
        Error::Move(if legal.is_empty() {
            "the game is over: the shark has no fish ahead".into()
        } else {
            format!("the shark cannot move to {cell}; it can move to {}", legal.join(", "))
        })
    }
}
