//! One game: a board, its rules and the present position.

use super::{Board, Position, Rules, Swim};
use crate::{Cell, Error, Result};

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
    pub(crate) fn swims(&self) -> Vec<Swim> {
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
    pub(crate) fn reset(&mut self) {
        self.path.clear();
        self.position = Position::start(&self.board);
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
