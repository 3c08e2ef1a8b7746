//! The rules, plainly. Every fast path is tested against this file.

use std::fmt;

use super::geometry::{Geometry, slot};
use super::record::Record;
use super::{Board, Direction, MAX_CELLS};
use crate::obstacles::Obstacle;
use crate::simd::bits_of;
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

impl Swim {
    /// What it turned away from, on a board of this shape, in the order of its turns.
    pub(crate) fn obstacles(&self, shape: Shape) -> Vec<Obstacle> {
        let count = if self.source == self.target { 8 } else { self.turns };
        let obstacle = |way: Direction| {
            let name = shape.step(self.source, way.offset()).map_or("the edge", |_| "the shark");
            Obstacle { offset: way.offset(), way: way.word(), name }
        };
        (0..count).map(|turn| obstacle(self.direction.turned((8 - count + turn) % 8))).collect()
    }
}

impl fmt::Display for Swim {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "fish {} ", self.fish)?;
        if self.source == self.target {
            return write!(out, "has nowhere to go: stays");
        }
        if self.turns > 0 {
            write!(out, "turns {} degrees and ", 45 * u16::from(self.turns))?;
        }
        write!(out, "swims {} to {}", self.direction.word(), self.target)?;
        if let Some(other) = self.swapped {
            write!(out, ", swapping with {other}, which goes to {}", self.source)?;
        }
        Ok(())
    }
}

/// A moment of a game.
///
/// Cells are indices here, row by row, and a fish's entries stand at its number. Those of number 0,
/// no fish, and of eaten fish mean nothing.
#[derive(Clone, Debug)]
pub struct Position {
    geometry: &'static Geometry,
    fish_in: [u8; MAX_CELLS],
    cell_of: [u8; 1 + MAX_CELLS],
    facing: [Direction; 1 + MAX_CELLS],
    /// Bit `n - 1` stands for fish `n`.
    living: u64,
    shark: Option<(u8, Direction)>,
    score: u16,
}

impl Position {
    #[inline]
    pub(super) fn new(shape: Shape, record: Record) -> Self {
        let Record { fish, directions, shark, score } = record;
        let mut position = Self {
            geometry: Geometry::of(shape),
            fish_in: [0; _],
            cell_of: [0; _],
            facing: [Direction::Up; _],
            living: 0,
            shark,
            score,
        };
        position.fish_in[..fish.len()].copy_from_slice(fish);
        for (cell, (&number, &code)) in (0..).zip(fish.iter().zip(directions)) {
            position.cell_of[usize::from(number)] = cell;
            position.facing[usize::from(number)] = Direction::of_checked(code);
            position.living |= bit_of(number);
        }
        position
    }

    /// Writes it at the beginning of `row`, as a [`Record`].
    #[inline]
    pub(super) fn write(&self, row: &mut [u8]) {
        let (fish, mut codes) = (self.fish(), [0; MAX_CELLS]);
        codes.iter_mut().zip(self.directions()).for_each(|(byte, code)| *byte = code);
        let shark = self.shark().map(|it| (self.shape().index(it.cell) as u8, it.direction));
        Record { fish, directions: &codes[..fish.len()], shark, score: self.score() }.write(row);
    }

    pub(super) fn start(board: &Board) -> Self {
        Self::new(board.shape, board.record())
    }

    /// The size of the board.
    pub fn shape(&self) -> Shape {
        self.geometry.shape
    }

    /// The fish numbers, row by row, with 0 where there is none.
    pub fn fish(&self) -> &[u8] {
        &self.fish_in[..self.shape().area()]
    }

    /// The direction codes, row by row, with 0 where there is no fish.
    pub fn directions(&self) -> impl Iterator<Item = u8> {
        let code = |&number: &u8| self.facing[usize::from(number)].code() * u8::from(number != 0);
        self.fish().iter().map(code)
    }

    /// The living fish with their numbers, in number order.
    #[doc(hidden)]
    #[inline]
    pub(crate) fn school(&self) -> impl Iterator<Item = (u8, Swimmer)> {
        bits_of(self.living)
            .map(|bit| (bit as u8 + 1, self.swimmer((self.cell_of[bit + 1], self.facing[bit + 1]))))
    }

    /// The shark, once it has bitten.
    pub fn shark(&self) -> Option<Swimmer> {
        self.shark.map(|shark| self.swimmer(shark))
    }

    /// The sum of the fish eaten.
    pub fn score(&self) -> u16 {
        self.score
    }

    /// The score of a shark that eats every living fish, which no hunt can beat.
    #[inline]
    pub(super) fn perfect_score(&self) -> u16 {
        self.score + self.fish().iter().map(|&fish| u16::from(fish)).sum::<u16>()
    }

    /// Whether the shark is on the board with nothing to bite.
    pub fn is_done(&self) -> bool {
        self.shark.is_some() && self.prey().next().is_none()
    }

    /// The cells from the shark to the edge, nearest first, each with its fish or 0.
    #[inline]
    pub fn line_ahead(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.geometry.line(self.shark).map(|at| (self.geometry.cell(at), self.fish_in[slot(at)]))
    }

    /// The cells that the shark may bite next, nearest first.
    #[inline]
    pub(crate) fn legal_moves(&self, start: Cell) -> impl Iterator<Item = Cell> {
        self.shark.is_none().then_some(start).into_iter().chain(self.prey())
    }

    #[inline]
    pub(super) fn prey(&self) -> impl Iterator<Item = Cell> {
        self.line_ahead().filter(|&(_, fish)| fish != 0).map(|(cell, _)| cell)
    }

    /// Moves the shark onto the fish in `cell`, and returns that fish's number.
    #[inline]
    pub(super) fn bite(&mut self, cell: Cell) -> u8 {
        let cell = self.shape().index(cell);
        let number = std::mem::take(&mut self.fish_in[cell]);
        self.living &= !bit_of(number);
        self.shark = Some((cell as u8, self.facing[usize::from(number)]));
        self.score += u16::from(number);
        number
    }

    /// After a bite, moves every living fish once, and reports each move.
    #[inline(always)]
    pub(super) fn swim(&mut self, mut report: impl FnMut(Swim)) {
        let Some((shark, _)) = self.shark else { return };
        let (geometry, open) = (self.geometry, self.geometry.open_around(shark));
        for number in bits_of(self.living).map(|bit| bit + 1) {
            let (from, facing) = (self.cell_of[number], self.facing[number]);
            let (mut to, mut turns, mut other) = (from, 0, 0);
            if open[slot(from)] != 0 {
                turns = facing.turns_to(open[slot(from)]);
                to = geometry.stepped(from, facing.turned(turns));
                other = self.fish_in[slot(to)];
                self.swap(number as u8, from, to, facing.turned(turns));
            }
            report(Swim {
                fish: number as u8,
                source: geometry.cell(from),
                target: geometry.cell(to),
                direction: facing.turned(turns),
                turns,
                swapped: (other != 0).then_some(other),
            });
        }
    }

    /// Makes one swim that was reported from this position.
    pub(super) fn repeat(&mut self, swim: Swim) {
        let [from, to] = [swim.source, swim.target].map(|cell| self.shape().index(cell) as u8);
        self.swap(swim.fish, from, to, swim.direction);
    }

    /// Moves a fish, and whatever was in its new cell into its old one.
    #[inline(always)]
    fn swap(&mut self, number: u8, from: u8, to: u8, facing: Direction) {
        let other = self.fish_in[slot(to)];
        (self.fish_in[slot(from)], self.cell_of[usize::from(other)]) = (other, from);
        (self.fish_in[slot(to)], self.cell_of[usize::from(number)]) = (number, to);
        self.facing[usize::from(number)] = facing;
    }

    #[inline]
    fn swimmer(&self, (cell, direction): (u8, Direction)) -> Swimmer {
        Swimmer { cell: self.geometry.cell(cell), direction }
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (self.shape(), self.shark, self.score) == (other.shape(), other.shark, other.score)
            && self.school().eq(other.school())
    }
}

#[inline]
fn bit_of(number: u8) -> u64 {
    u64::from(number != 0) << slot(number.wrapping_sub(1))
}
