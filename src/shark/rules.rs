//! The rules, plainly. Every fast path is tested against this file.

use std::fmt;

use super::{Board, Direction, MAX_CELLS};
use crate::{Cell, Shape};

/// Where a fish or the shark is, and where it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Swimmer {
    /// Its cell.
    pub cell: Cell,
    /// Where it faces.
    pub direction: Direction,
}

/// One fish's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Swim {
    /// Its number.
    pub fish: u8,
    /// Where it was.
    pub source: Cell,
    /// Where it is now: `source`, if it had nowhere to go.
    pub target: Cell,
    /// Where it faces now.
    pub direction: Direction,
    /// How many times it turned 45°.
    pub turns: u8,
    /// The fish it swapped places with.
    pub swapped: Option<u8>,
}

impl fmt::Display for Swim {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const WAYS: [&str; 8] =
            ["up", "up-left", "left", "down-left", "down", "down-right", "right", "up-right"];
        write!(out, "fish {} ", self.fish)?;
        if self.source == self.target {
            return write!(out, "has nowhere to go: stays");
        }
        if self.turns > 0 {
            write!(out, "turns {} degrees and ", 45 * u16::from(self.turns))?;
        }
        write!(out, "swims {} to {}", WAYS[self.direction as usize], self.target)?;
        self.swapped.map_or(Ok(()), |other| write!(out, ", swapping with {other}"))
    }
}

/// A moment of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    shape: Shape,
    /// For each cell, the number of its fish, or 0.
    fish_in: [u8; MAX_CELLS],
    /// For each number from 1, the fish, unless it is eaten.
    school: [Option<Swimmer>; MAX_CELLS],
    shark: Option<Swimmer>,
    score: u16,
}

impl Position {
    /// From legal fish numbers and direction codes, row by row, with 0 on cells without a fish.
    #[inline]
    pub(super) fn new(
        shape: Shape,
        fish: &[u8],
        directions: &[u8],
        shark: Option<Swimmer>,
    ) -> Self {
        let (fish_in, school) = ([0; MAX_CELLS], [None; MAX_CELLS]);
        let mut position = Self { shape, fish_in, school, shark, score: perfect_score(shape) };
        position.fish_in[..fish.len()].copy_from_slice(fish);
        shape.cells().zip(fish).zip(directions).for_each(|((cell, &number), &code)| {
            if let Some(direction) = Direction::from_code(code.into()) {
                position.school[usize::from(number - 1)] = Some(Swimmer { cell, direction });
                position.score -= u16::from(number);
            }
        });
        position
    }

    pub(super) fn start(board: &Board) -> Self {
        Self::new(board.shape, board.fish(), board.directions(), None)
    }

    /// The size of the board.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The fish numbers, row by row, with 0 where there is none.
    pub fn fish(&self) -> &[u8] {
        &self.fish_in[..self.shape.area()]
    }

    /// The direction codes, row by row, with 0 where there is no fish.
    pub fn directions(&self) -> impl Iterator<Item = u8> {
        self.fish().iter().map(|&number| self.find(number).map_or(0, |fish| fish.direction.code()))
    }

    /// The living fish with this number.
    #[inline]
    pub fn find(&self, number: u8) -> Option<Swimmer> {
        *self.school.get(usize::from(number.wrapping_sub(1)))?
    }

    /// The shark, once it has bitten.
    pub fn shark(&self) -> Option<Swimmer> {
        self.shark
    }

    /// The sum of the fish eaten.
    pub fn score(&self) -> u16 {
        self.score
    }

    /// Whether the shark is on the board with nothing to bite.
    pub fn is_done(&self) -> bool {
        self.shark.is_some() && self.prey().next().is_none()
    }

    /// The cells from the shark to the edge, nearest first, each with its fish or 0.
    #[inline]
    pub fn line_ahead(&self) -> impl Iterator<Item = (Cell, u8)> {
        let mut shark = self.shark;
        std::iter::from_fn(move || {
            let shark = shark.as_mut()?;
            shark.cell = self.shape.step(shark.cell, shark.direction.offset())?;
            Some((shark.cell, self.fish_in[self.shape.index(shark.cell)]))
        })
    }

    /// The cells that the shark may bite next, nearest first.
    #[inline]
    pub(super) fn legal_moves(&self, start: Cell) -> impl Iterator<Item = Cell> {
        self.shark.is_none().then_some(start).into_iter().chain(self.prey())
    }

    #[inline]
    fn prey(&self) -> impl Iterator<Item = Cell> {
        self.line_ahead().filter(|&(_, fish)| fish != 0).map(|(cell, _)| cell)
    }

    /// Moves the shark onto the fish in `cell`, and returns that fish's number.
    #[inline]
    pub(super) fn bite(&mut self, cell: Cell) -> u8 {
        let number = std::mem::take(&mut self.fish_in[self.shape.index(cell)]);
        self.shark = self.school[usize::from(number - 1)].take();
        self.score += u16::from(number);
        number
    }

    /// Moves every living fish once, and reports each move.
    #[inline]
    pub(super) fn swim(&mut self, mut report: impl FnMut(Swim)) {
        for number in 1..=self.shape.area() as u8 {
            if let Some(fish) = self.find(number) {
                report(self.swim_one(number, fish));
            }
        }
    }

    #[inline]
    fn swim_one(&mut self, number: u8, fish: Swimmer) -> Swim {
        let (source, shark) = (fish.cell, self.shark.map(|shark| shark.cell));
        let way = (0..8).find_map(|turns| {
            let ahead = self.shape.step(source, fish.direction.turned(turns).offset());
            ahead.filter(|&cell| Some(cell) != shark).map(|target| (turns, target))
        });
        let (turns, target) = way.unwrap_or((0, source));
        let direction = fish.direction.turned(turns);

        let other = self.fish_in[self.shape.index(target)];
        self.fish_in.swap(self.shape.index(source), self.shape.index(target));
        if let Some(Some(swapped)) = self.school.get_mut(usize::from(other.wrapping_sub(1))) {
            swapped.cell = source;
        }
        self.school[usize::from(number - 1)] = Some(Swimmer { cell: target, direction });
        let swapped = (other != 0 && other != number).then_some(other);
        Swim { fish: number, source, target, direction, turns, swapped }
    }
}

/// The sum of all fish.
pub(super) fn perfect_score(shape: Shape) -> u16 {
    (shape.area() * (shape.area() + 1) / 2) as u16
}
