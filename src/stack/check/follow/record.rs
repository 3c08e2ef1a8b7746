//! A game by the rules, move by move.

use super::super::limits::{COUNTS_FROM, LAST_TURN};
use crate::Result;
use crate::follow::{Coding, Items, Spot, Spots, Terms};
use crate::stack::{Direction, Game, Move, Piece};

pub(super) struct Record {
    pub moves: Vec<Move>,
    /// The start, and the position after each move.
    pub positions: Vec<Spots>,
    pub pieces: usize,
    pub is_finished: bool,
    pub bottom_only: bool,
    side: usize,
}

impl Record {
    pub fn new(mut game: Game) -> Result<Self> {
        let spots = |game: &Game| {
            let spot = |it: &Piece| Some(Spot::new(it.cell, it.height, it.direction.offset()));
            game.position().pieces().iter().map(spot).collect::<Spots>()
        };
        let (mut moves, mut positions) = (Vec::new(), vec![spots(&game)]);
        let (pieces, side) = (positions[0].len(), game.board().shape.rows());
        while !game.position().is_done() && moves.len() < LAST_TURN as usize * pieces {
            moves.push(game.step_piece()?);
            positions.push(spots(&game));
        }
        let (is_finished, bottom_only) = (game.position().is_done(), game.rules().bottom_only());
        Ok(Self { moves, positions, pieces, is_finished, bottom_only, side })
    }

    /// Layouts are learned from the start and the first `moves`.
    pub fn terms(&self, moves: usize) -> Terms {
        let mut codings = Vec::new();
        for order in 0..256 {
            let digits = [6, 4, 2, 0].map(|shift| order >> shift & 3);
            if (0..4).all(|digit| digits.contains(&digit)) {
                let ways = digits.map(|digit| Direction::ALL[digit].offset());
                let is_usual = digits.is_sorted();
                codings.extend([0, 1].map(|first| Coding {
                    first,
                    ways: ways.into(),
                    wraps: false,
                    is_usual,
                }));
            }
        }
        // With all pieces on one cell, any two constant numbers would fit.
        let last = self.moves.len() - usize::from(self.is_finished);
        let samples = self.positions[..=moves.min(last)].to_vec();
        Terms {
            noun: "piece",
            side: self.side,
            has_stacks: true,
            origin: COUNTS_FROM.into(),
            codings,
            samples,
        }
    }

    /// The turn of a move. Moves count from 1.
    pub fn turn_of(&self, number: usize) -> usize {
        number.div_ceil(self.pieces)
    }

    pub fn mover_of(&self, number: usize) -> Items {
        1 << ((number + self.pieces - 1) % self.pieces)
    }

    /// The pieces in the same cell as this one after `moves`, itself too.
    pub fn stack_of(&self, piece: usize, moves: usize) -> Items {
        let cell = |piece: usize| self.positions[moves][piece].map(|spot| spot.cell);
        (0..self.pieces).filter(|&other| cell(other) == cell(piece)).map(|it| 1 << it).sum()
    }
}
