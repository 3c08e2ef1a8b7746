//! The rules, plainly. Every fast path is tested against this file.

use smallvec::SmallVec;

use super::clock::Clock;
use super::{Color, Direction, Move, Piece, Rules};
use crate::{Cell, Result, Shape};

/// Marks a cell with no piece, and the lack of a piece below.
pub(super) const NO_PIECE: u16 = u16::MAX;

/// All that stays the same during a game.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub shape: Shape,
    pub colors: &'a [Color],
    pub rules: Rules,
}

impl Field<'_> {
    /// The cell ahead, unless it is blue or off the board.
    #[inline]
    fn open_cell(&self, from: Cell, direction: Direction) -> Option<Cell> {
        self.shape.step(from, direction.offset()).filter(|&cell| self.color(cell) != Color::Blue)
    }

    #[inline]
    fn color(&self, cell: Cell) -> Color {
        self.colors[self.shape.index(cell)]
    }
}

/// A moment of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) pieces: Vec<Piece>,
    pub(super) clock: Clock,
}

impl Position {
    /// The pieces, in number order.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The number of turns begun.
    pub fn turn(&self) -> u64 {
        self.clock.turn
    }

    /// The number of the piece to move, unless the game has finished.
    pub fn next_piece(&self) -> Option<u16> {
        self.clock.next_piece()
    }

    /// Whether the game has finished.
    pub fn is_done(&self) -> bool {
        self.clock.done
    }

    pub(super) fn moves(&self) -> u64 {
        self.clock.moves(self.pieces.len())
    }
}

/// A position in play. Stacks are linked lists, so a move costs only as much as it carries.
#[derive(Clone, Debug)]
pub(super) struct Play {
    position: Position,
    shape: Shape,
    /// For each cell, the index of the piece on top.
    top: Vec<u16>,
    /// For each piece, the index of the piece under it.
    below: Vec<u16>,
    /// The pieces being carried, top first. Kept to save an allocation a move.
    hand: Vec<u16>,
}

impl Play {
    pub fn new(shape: Shape, pieces: &[Piece], clock: Clock) -> Self {
        let mut play = Self {
            position: Position { pieces: Vec::new(), clock },
            shape,
            top: vec![NO_PIECE; shape.area()],
            below: vec![NO_PIECE; pieces.len()],
            hand: Vec::new(),
        };
        play.set_up(pieces, clock);
        play
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Replaces the position with another of as many pieces.
    pub fn set_up(&mut self, pieces: &[Piece], clock: Clock) {
        for piece in self.position.pieces.drain(..) {
            self.top[self.shape.index(piece.cell)] = NO_PIECE;
        }
        self.position.pieces.extend_from_slice(pieces);
        self.position.clock = clock;
        let mut order = std::mem::take(&mut self.hand);
        bottom_up(pieces, &mut order);
        order.iter().for_each(|&piece| self.put(piece, pieces[usize::from(piece)].cell));
        order.clear();
        self.hand = order;
    }

    /// Plays the rest of the turn and reports each move, until a report fails.
    #[inline]
    pub fn play_turn(
        &mut self,
        field: &Field,
        mut report: impl FnMut(Move) -> Result<()>,
    ) -> Result<()> {
        while !self.position.clock.done {
            report(self.play_piece(field))?;
            if self.position.clock.next == 0 {
                break;
            }
        }
        Ok(())
    }

    /// Plays the next piece of an unfinished game.
    #[inline(always)]
    pub fn play_piece(&mut self, field: &Field) -> Move {
        let mover = self.advance_clock();
        let Piece { cell: source, direction: facing, height } =
            self.position.pieces[usize::from(mover)];
        let sits_out = field.rules.bottom_only() && height > 0;
        let bounced = !sits_out && field.open_cell(source, facing).is_none();
        let direction = if bounced { facing.reversed() } else { facing };
        self.position.pieces[usize::from(mover)].direction = direction;

        let target = field.open_cell(source, direction).filter(|_| !sits_out);
        let flipped = target.is_some_and(|target| field.color(target) == Color::Red);
        let mut carried = SmallVec::new();
        if let Some(target) = target {
            self.lift(mover, source);
            if !self.hand.is_empty() {
                carried = self.hand.iter().rev().map(|index| index + 1).collect();
            }
            self.land(mover, target, flipped);
            self.position.clock.done = field.rules.is_reached_by(self.count_on(target));
        }
        let (target, finished) = (target.unwrap_or(source), self.position.clock.done);
        Move { piece: mover + 1, source, target, direction, carried, bounced, flipped, finished }
    }

    /// Returns the index of the piece whose move it was.
    #[inline]
    fn advance_clock(&mut self) -> u16 {
        let Position { pieces, clock } = &mut self.position;
        let mover = clock.next;
        clock.turn += u64::from(mover == 0);
        clock.next = if usize::from(mover) + 1 == pieces.len() { 0 } else { mover + 1 };
        mover
    }

    /// Takes the mover off its cell, and the pieces above it into the hand.
    #[inline(always)]
    fn lift(&mut self, mover: u16, cell: Cell) {
        let top = &mut self.top[self.shape.index(cell)];
        while *top != mover {
            self.hand.push(*top);
            *top = self.below[usize::from(*top)];
        }
        *top = self.below[usize::from(mover)];
    }

    /// Puts the mover and the pieces in the hand on a cell.
    #[inline(always)]
    fn land(&mut self, mover: u16, cell: Cell, upside_down: bool) {
        let mut lowest = mover;
        if !self.hand.is_empty() && upside_down {
            self.hand.push(mover);
            self.hand.reverse();
            lowest = self.hand.pop().unwrap_or(mover);
        }
        self.put(lowest, cell);
        while let Some(piece) = self.hand.pop() {
            self.put(piece, cell);
        }
    }

    #[inline(always)]
    fn put(&mut self, index: u16, cell: Cell) {
        let height = self.count_on(cell);
        let piece = &mut self.position.pieces[usize::from(index)];
        (piece.cell, piece.height) = (cell, height);
        let top = &mut self.top[self.shape.index(cell)];
        self.below[usize::from(index)] = std::mem::replace(top, index);
    }

    #[inline]
    pub fn count_on(&self, cell: Cell) -> u16 {
        match self.top[self.shape.index(cell)] {
            NO_PIECE => 0,
            top => self.position.pieces[usize::from(top)].height + 1,
        }
    }
}

/// Fills `order` with the pieces' indices, so that each comes after those under it.
pub(super) fn bottom_up(pieces: &[Piece], order: &mut Vec<u16>) {
    order.clear();
    order.extend(0..pieces.len() as u16);
    order.sort_unstable_by_key(|&index| pieces[usize::from(index)].height);
}
