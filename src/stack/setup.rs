//! The one way in: numbers as a user gave them, checked and turned into a start.

use super::clock::{Clock, MAX_TURN};
use super::{Board, Color, Direction, Piece, Rules, checked_shape};
use crate::error::BadNumber;
use crate::{Cell, Error, Shape};

type Checked<T> = std::result::Result<T, BadNumber>;

impl Board {
    /// Checks `colors`, given row by row, and `pieces`, a `[row, col, direction]` each.
    /// Rows and columns count from 0; colours and directions are the judge's codes.
    pub fn new<T: Copy + Into<i64>>(
        (rows, cols): (i64, i64),
        colors: &[T],
        pieces: &[[T; 3]],
    ) -> crate::Result<Self> {
        let shape = checked_shape(rows, cols, pieces.len() as i64)?;
        if colors.len() != shape.area() {
            return Err(Error::Board(format!("{} colours do not fill {shape}", colors.len())));
        }
        Ok(Self::checked(shape, colors, pieces, 0)?)
    }

    /// Rows and columns count from `origin`.
    pub(super) fn checked<T: Copy + Into<i64>>(
        shape: Shape,
        colors: &[T],
        pieces: &[[T; 3]],
        origin: u16,
    ) -> Checked<Self> {
        let mut checker = Checker::new(shape, origin);
        let mut board = Self {
            shape,
            colors: vec![Color::White; colors.len()],
            pieces: vec![bytemuck::Zeroable::zeroed(); pieces.len()],
            clock: Clock::default(),
        };
        checker.colors(colors, &mut board.colors)?;
        checker.pieces(pieces, None, &mut board.pieces)?;
        Ok(board)
    }
}

/// How far one board's game has come, not yet checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ClockSetup {
    pub next_piece: i64,
    pub turn: i64,
    pub done: i64,
}

impl ClockSetup {
    /// Before the first move.
    pub const START: Self = Self { next_piece: 1, turn: 0, done: 0 };

    /// `finish` is the stack that has reached the goal, if there is one.
    pub fn checked(self, pieces: usize, finish: Option<Finish>, rules: Rules) -> Checked<Clock> {
        let (Self { next_piece, turn, done }, goal) = (self, rules.goal());
        let bad = |problem| Err(BadNumber { at: 0, problem });
        let done = match (done, finish) {
            (0, None) => false,
            (1, Some(_)) => true,
            (0, Some(Finish { cell, pieces })) => {
                let stack = format!("{cell} holds {pieces} pieces, and goal is {goal}");
                return bad(format!("the game has already finished: {stack}"));
            }
            (1, None) => return bad(format!("done is True, but no stack has the goal of {goal}")),
            _ => return bad(format!("done is {done}; it must be True or False")),
        };
        let (least_piece, least_turn, case) =
            if done { (0, 1, " where done is True") } else { (1, 0, "") };
        if !(least_piece..=pieces as i64).contains(&next_piece) {
            let allowed = format!("from {least_piece} to {pieces}{case}");
            return bad(format!("next_piece is {next_piece}; it must be {allowed}"));
        }
        if !(least_turn..=MAX_TURN as i64).contains(&turn) {
            return bad(format!(
                "turn is {turn}; it must be from {least_turn} to {MAX_TURN}{case}"
            ));
        }
        let next = if done { 0 } else { next_piece as u16 - 1 };
        // A turn in progress has begun, so it is at least turn 1.
        Ok(Clock { turn: (turn as u64).max((next > 0).into()), next, done })
    }
}

/// A stack that has reached the goal.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    cell: Cell,
    pieces: usize,
}

/// Checks the numbers of one board after another, all of one shape.
pub(super) struct Checker {
    shape: Shape,
    /// Rows and columns count from this.
    origin: u16,
    /// For each cell, the last board that had a piece there. It never needs clearing.
    taken_in: Vec<u64>,
    board: u64,
    /// The cell index, height and number of each piece that may be in a stack.
    stacked: Vec<(usize, i64, usize)>,
}

impl Checker {
    pub fn new(shape: Shape, origin: u16) -> Self {
        Self { shape, origin, taken_in: vec![0; shape.area()], board: 0, stacked: Vec::new() }
    }

    /// Takes the colours of one board or more.
    #[inline]
    pub fn colors<T: Copy + Into<i64>>(&self, codes: &[T], out: &mut [Color]) -> Checked<()> {
        // Without an early exit, the compiler checks a vector of cells at a time.
        let narrowed = |&code: &T| u8::try_from(code.into()).unwrap_or(u8::MAX);
        let mut highest = 0;
        for (out, code) in out.iter_mut().zip(codes) {
            *out = Color::of_checked(narrowed(code));
            highest = highest.max(narrowed(code));
        }
        if highest > 2 {
            let at = codes.iter().take_while(|code| narrowed(code) <= 2).count();
            let cell = self.shape.cell_at(at % self.shape.area()).counted_from(self.origin);
            let problem = format!(
                "cell {cell} has colour {}; colours are 0 (white), 1 (red), 2 (blue)",
                codes[at].into()
            );
            return Err(BadNumber { at, problem });
        }
        Ok(())
    }

    /// Takes the pieces of one board. They may share cells if they come with their heights, and
    /// with the rules that say which stack finishes the game.
    #[inline]
    pub fn pieces<T: Copy + Into<i64>>(
        &mut self,
        pieces: &[[T; 3]],
        stacks: Option<(&[i64], Rules)>,
        out: &mut [Piece],
    ) -> Checked<Option<Finish>> {
        let (good, any_meet) = self.place(pieces, out, stacks.is_some());
        if good < pieces.len() {
            return Err(self.bad_piece(pieces, good));
        }
        match stacks {
            Some((heights, rules)) if any_meet || heights.iter().any(|&height| height != 0) => {
                let checked = self.stacks(out, heights, rules);
                checked.map_err(|problem| BadNumber { at: self.shape.area(), problem })
            }
            _ => Ok(None),
        }
    }

    /// Returns how many pieces came before the first wrong one, and whether any of those meet.
    /// Inlined, its loop would share the registers with its callers' and take twice as long.
    #[inline(never)]
    fn place<T: Copy + Into<i64>>(
        &mut self,
        pieces: &[[T; 3]],
        out: &mut [Piece],
        may_meet: bool,
    ) -> (usize, bool) {
        self.board += 1;
        let (shape, origin, board) = (self.shape, i64::from(self.origin), self.board);
        let (taken_in, mut any_meet) = (&mut self.taken_in[..], false);
        for (index, (piece, out)) in pieces.iter().zip(out).enumerate() {
            let (row, col, code): (i64, i64, i64) =
                (piece[0].into(), piece[1].into(), piece[2].into());
            let cell = shape.cell(row.wrapping_sub(origin), col.wrapping_sub(origin));
            let (Some(cell), Some(direction)) = (cell, Direction::from_code(code)) else {
                return (index, any_meet);
            };
            if std::mem::replace(&mut taken_in[shape.index(cell)], board) == board {
                if !may_meet {
                    return (index, true);
                }
                any_meet = true;
            }
            (out.cell, out.direction) = (cell, direction);
        }
        (pieces.len(), any_meet)
    }

    /// Gives the pieces their heights, if these make stacks without gaps and at most one finish.
    fn stacks(
        &mut self,
        pieces: &mut [Piece],
        heights: &[i64],
        rules: Rules,
    ) -> std::result::Result<Option<Finish>, String> {
        let mut finish = None;
        self.stacked.clear();
        for (number, (piece, &height)) in (1..).zip(pieces.iter_mut().zip(heights)) {
            self.stacked.push((self.shape.index(piece.cell), height, number));
            piece.height = height as u16;
        }
        self.stacked.sort_unstable();
        for stack in self.stacked.chunk_by(|one, other| one.0 == other.0) {
            let cell = || self.shape.cell_at(stack[0].0);
            let out_of_place = (0..stack.len()).find(|&level| stack[level].1 != level as i64);
            if let Some(level) = out_of_place {
                let ((_, height, number), cell) = (stack[level], cell());
                let piece = format!("piece {number} has height {height}");
                return Err(match level.checked_sub(1).map(|below| stack[below]) {
                    _ if height < 0 => format!("{piece}; heights count from 0"),
                    None => format!("{piece}, but it floats: nothing is under it on {cell}"),
                    Some((_, same, other)) if same == height => {
                        format!("pieces {other} and {number} both have height {height} on {cell}")
                    }
                    Some(_) => format!("{piece}, but there is a gap at height {level} on {cell}"),
                });
            }
            if rules.is_reached_by(stack.len())
                && let Some(first) = finish.replace(Finish { cell: cell(), pieces: stack.len() })
            {
                let both = format!("both {} and {}", first.cell, cell());
                return Err(format!(
                    "the game has already finished: {both} have the goal of {}, but only one can",
                    rules.goal()
                ));
            }
        }
        Ok(finish)
    }

    #[cold]
    fn bad_piece<T: Copy + Into<i64>>(&self, pieces: &[[T; 3]], index: usize) -> BadNumber {
        let [row, col, code] = pieces[index].map(Into::into);
        let (at, number) = (self.shape.area() + 3 * index, index + 1);
        let sides = [("row", row, self.shape.rows()), ("column", col, self.shape.cols())];
        for (field, (name, value, side)) in sides.into_iter().enumerate() {
            let (first, last) = (i64::from(self.origin), i64::from(self.origin) + side as i64 - 1);
            if !(first..=last).contains(&value) {
                let problem = format!(
                    "piece {number} has {name} {value}; {name}s count from {first} to {last}"
                );
                return BadNumber { at: at + field, problem };
            }
        }
        if Direction::from_code(code).is_none() {
            let problem = format!(
                "piece {number} has direction {code}; \
                 directions are 1 (right), 2 (left), 3 (up), 4 (down)"
            );
            return BadNumber { at: at + 2, problem };
        }
        let elsewhere = |piece: &&[T; 3]| (piece[0].into(), piece[1].into()) != (row, col);
        let other = pieces.iter().take_while(elsewhere).count() + 1;
        let hint = if self.origin == 0 { "; give heights to stack them" } else { "" };
        let problem =
            format!("pieces {other} and {number} start on one cell, ({row}, {col}){hint}");
        BadNumber { at, problem }
    }
}
