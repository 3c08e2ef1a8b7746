//! The one way in: numbers as a user gave them, checked and turned into a start.

use super::batch::Positions;
use super::rules::Clock;
use super::{Batch, Color, Direction, Piece, Rules, checked_shape};
use crate::error::BadNumber;
use crate::table::Table;
use crate::{Error, Result, Shape, memory};

type Checked<T> = std::result::Result<T, BadNumber>;

/// The pieces of some boards, one board after another and not yet checked.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a, T> {
    /// Row, column and direction code.
    pub pieces: &'a [[T; 3]],
    /// For each piece, the number of pieces under it. Without them, no two may share a cell.
    pub heights: Option<&'a [i64]>,
    /// For each board, the number of the piece to move. Without them, it is piece 1.
    pub next_pieces: Option<&'a [i64]>,
}

impl<'a, T> Setup<'a, T> {
    /// Pieces that start apart, as in the judge's problem.
    pub fn apart(pieces: &'a [[T; 3]]) -> Self {
        Self { pieces, heights: None, next_pieces: None }
    }
}

/// A batch under construction, which an error leaves unusable.
pub(crate) struct Builder {
    checker: Checker,
    rules: Rules,
    pieces_each: usize,
    /// Whether an error says which board it is about.
    names_boards: bool,
    colors: Vec<Color>,
    pieces: Vec<Piece>,
    clocks: Vec<Clock>,
}

impl Builder {
    /// With room for `count` boards or, with `None`, for the only board of a game.
    pub fn new(
        (rows, cols): (i64, i64),
        pieces_each: usize,
        rules: Rules,
        count: Option<usize>,
    ) -> Result<Self> {
        let (shape, room) = (checked_shape(rows, cols, pieces_each as i64)?, count.unwrap_or(1));
        Ok(Self {
            checker: Checker::new(shape, 0),
            rules,
            pieces_each,
            names_boards: count.is_some(),
            colors: memory::reserved(room, shape.area())?,
            pieces: memory::reserved(room, pieces_each)?,
            clocks: memory::zeroed(room, 1)?,
        })
    }

    /// Takes the colours of the next boards.
    pub fn add_colors<T: Copy + Into<i64>>(&mut self, codes: &[T]) -> Result<()> {
        let area = self.checker.shape.area();
        // In runs that are still in the cache when they are copied.
        for run in codes.chunks((1_usize << 12).next_multiple_of(area)) {
            let first = self.colors.len() / area;
            let checked = self.checker.colors(run, &mut self.colors);
            checked.map_err(|bad| self.error(first + bad.at / area, bad))?;
        }
        Ok(())
    }

    /// Takes the pieces of the next boards.
    pub fn add_pieces<T: Copy + Into<i64>>(&mut self, setup: Setup<T>) -> Result<()> {
        let (each, first) = (self.pieces_each, self.pieces.len() / self.pieces_each);
        let boards = setup.pieces.len() / each;
        if setup.pieces.len() != boards * each
            || first + boards > self.clocks.len()
            || setup.heights.is_some_and(|heights| heights.len() != boards * each)
            || setup.next_pieces.is_some_and(|numbers| numbers.len() != boards)
        {
            return Err(unequal_counts());
        }
        for (board, pieces) in setup.pieces.chunks_exact(each).enumerate() {
            let stacks =
                setup.heights.map(|heights| (&heights[board * each..][..each], self.rules));
            let checked = self.checker.pieces(pieces, stacks, &mut self.pieces);
            checked.map_err(|bad| self.error(first + board, bad))?;
            if let Some(numbers) = setup.next_pieces {
                let clock = clock_of(numbers[board], each);
                self.clocks[first + board] = clock.map_err(|bad| self.error(first + board, bad))?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Batch> {
        let (shape, each, count) = (self.checker.shape, self.pieces_each, self.clocks.len());
        if (self.colors.len(), self.pieces.len()) != (count * shape.area(), count * each) {
            return Err(unequal_counts());
        }
        let starts = Positions::new(each, self.pieces, self.clocks);
        let colors = Table::new(shape.area(), self.colors);
        Ok(Batch { shape, rules: self.rules, colors, starts, played: None })
    }

    #[cold]
    fn error(&self, board: usize, bad: BadNumber) -> Error {
        if self.names_boards { bad.in_board(board) } else { bad.into() }
    }
}

fn unequal_counts() -> Error {
    Error::Board("the colours and pieces are not of equally many boards".into())
}

fn clock_of(next_piece: i64, pieces: usize) -> Checked<Clock> {
    if !(1..=pieces as i64).contains(&next_piece) {
        let problem = format!("next_piece is {next_piece}; it must be from 1 to {pieces}");
        return Err(BadNumber { at: 0, problem });
    }
    Ok(Clock::start(next_piece as u16 - 1))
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
    pub fn colors<T: Copy + Into<i64>>(&self, codes: &[T], out: &mut Vec<Color>) -> Checked<()> {
        // Without an early exit, the compiler checks a vector of cells at a time.
        let narrowed = |&code: &T| u8::try_from(code.into()).unwrap_or(u8::MAX);
        if codes.iter().map(narrowed).fold(0, u8::max) > 2 {
            let at = codes.iter().take_while(|code| narrowed(code) <= 2).count();
            let cell = self.shape.cell_at(at % self.shape.area()).counted_from(self.origin);
            let problem = format!(
                "cell {cell} has colour {}; colours are 0 (white), 1 (red), 2 (blue)",
                codes[at].into()
            );
            return Err(BadNumber { at, problem });
        }
        out.extend(codes.iter().map(|code| Color::of_checked(narrowed(code))));
        Ok(())
    }

    /// Takes the pieces of one board. They may share cells if they come with their heights, and
    /// with the rules that say how high a stack may be.
    #[inline]
    pub fn pieces<T: Copy + Into<i64>>(
        &mut self,
        pieces: &[[T; 3]],
        stacks: Option<(&[i64], Rules)>,
        out: &mut Vec<Piece>,
    ) -> Checked<()> {
        self.board += 1;
        let (shape, origin, board) = (self.shape, i64::from(self.origin), self.board);
        let (taken_in, end, mut any_meet) = (&mut self.taken_in[..], out.len(), false);
        out.resize(end + pieces.len(), bytemuck::Zeroable::zeroed());
        for (index, (piece, out)) in pieces.iter().zip(&mut out[end..]).enumerate() {
            let [row, col, code] = piece.map(Into::into);
            let cell = shape.cell(row.wrapping_sub(origin), col.wrapping_sub(origin));
            let (Some(cell), Some(direction)) = (cell, Direction::from_code(code)) else {
                return Err(self.bad_piece(pieces, index));
            };
            any_meet |= std::mem::replace(&mut taken_in[shape.index(cell)], board) == board;
            if any_meet && stacks.is_none() {
                return Err(self.bad_piece(pieces, index));
            }
            (out.cell, out.direction) = (cell, direction);
        }
        match stacks {
            Some((heights, rules)) if any_meet || heights.iter().any(|&height| height != 0) => {
                let checked = self.stacks(&mut out[end..], heights, rules);
                checked.map_err(|problem| BadNumber { at: shape.area(), problem })
            }
            _ => Ok(()),
        }
    }

    /// Gives the pieces their heights, if these make unfinished stacks without gaps.
    fn stacks(
        &mut self,
        pieces: &mut [Piece],
        heights: &[i64],
        rules: Rules,
    ) -> std::result::Result<(), String> {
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
            if rules.is_reached_by(stack.len()) {
                let (cell, count, goal) = (cell(), stack.len(), rules.goal());
                return Err(format!(
                    "the game has already finished: {cell} holds {count} pieces, and goal is {goal}"
                ));
            }
        }
        Ok(())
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
