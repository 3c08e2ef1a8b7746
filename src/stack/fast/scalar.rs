//! The fast path for one board of any size.
//!
//! It plays the rules of `rules.rs` with less to do for each move: a blue border stands in for the
//! edge, a cell is one index and a direction the number to add to it, nothing is recorded, and a
//! piece with nothing on it, the usual case, skips the walk down its stack.
//!
//! On a board of 2×3 cells the squares are numbered as below, where `#` is the border. Right is +1
//! and down is +4, and a piece on 6 that faces right finds blue on 7, as at any blue cell.
//!
//! ```text
//! #  #  #  #
//! 4  5  6  #
//! 8  9 10  #
//! #  #  #  #
//! ```

use crate::Cell;
use crate::stack::rules::{Field, NO_PIECE, bottom_up};
use crate::stack::{Color, Direction, Piece, Rules};

#[derive(Clone, Copy)]
struct Square {
    color: Color,
    top: u16,
    count: u16,
}

/// Two positions are equal when all their packed pieces are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PackedPiece {
    pub square: u32,
    step: i16,
    below: u16,
}

#[derive(Clone)]
pub(super) struct Engine {
    rules: Rules,
    stride: usize,
    squares: Vec<Square>,
    packed: Vec<PackedPiece>,
    /// How many pieces were carried along since the caller last took this count.
    pub carried: usize,
}

impl Engine {
    pub fn new(field: &Field, pieces: &[Piece]) -> Self {
        // One border column serves as the right edge of a row and the left edge of the next.
        let stride = field.shape.cols() + 1;
        let border = Square { color: Color::Blue, top: NO_PIECE, count: 0 };
        let mut squares = vec![border; (field.shape.rows() + 2) * stride];
        let rows = squares.chunks_exact_mut(stride).skip(1);
        for (row, colors) in rows.zip(field.colors.chunks_exact(field.shape.cols())) {
            row.iter_mut().zip(colors).for_each(|(square, &color)| square.color = color);
        }
        let packed = |piece: &Piece| PackedPiece {
            square: (u32::from(piece.cell.row) + 1) * stride as u32 + u32::from(piece.cell.col),
            step: step_of(piece.direction, stride),
            below: NO_PIECE,
        };
        let packed = pieces.iter().map(packed).collect();
        let mut engine = Self { rules: field.rules, stride, squares, packed, carried: 0 };
        let mut order = Vec::new();
        bottom_up(pieces, &mut order);
        for index in order {
            let packed = &mut engine.packed[usize::from(index)];
            let square = &mut engine.squares[packed.square as usize];
            packed.below = std::mem::replace(&mut square.top, index);
            square.count += 1;
        }
        engine
    }

    pub fn packed(&self) -> &[PackedPiece] {
        &self.packed
    }

    pub fn squares(&self) -> usize {
        self.squares.len()
    }

    pub fn pieces(&self) -> Vec<Piece> {
        let piece = |packed: &PackedPiece| {
            let square = packed.square as usize;
            let (row, col) = ((square / self.stride - 1) as u16, (square % self.stride) as u16);
            let direction = direction_of(packed.step, self.stride);
            Piece { cell: Cell { row, col }, direction, height: 0 }
        };
        let mut pieces: Vec<Piece> = self.packed.iter().map(piece).collect();
        for (index, packed) in self.packed.iter().enumerate() {
            let Square { top, count, .. } = self.squares[packed.square as usize];
            if usize::from(top) == index {
                (0..count).rev().fold(top, |index, height| {
                    pieces[usize::from(index)].height = height;
                    self.packed[usize::from(index)].below
                });
            }
        }
        pieces
    }

    /// Plays one piece, tells `entered` the square it moves to, and says if that ends the game.
    #[inline(always)]
    pub fn play(&mut self, mover: usize, entered: impl FnOnce(u32)) -> bool {
        let PackedPiece { square: from, mut step, below } = self.packed[mover];
        if self.rules.bottom_only() && below != NO_PIECE {
            return false;
        }
        let ahead = |step: i16| from.wrapping_add_signed(step.into());
        let is_blue = |step| self.squares[ahead(step) as usize].color == Color::Blue;
        step = std::hint::select_unpredictable(is_blue(step), -step, step);
        self.packed[mover].step = step;
        let to = ahead(step);
        let target = self.squares[to as usize];
        if target.color == Color::Blue {
            return false;
        }
        entered(to);

        let uppermost = std::mem::replace(&mut self.squares[from as usize].top, below);
        let (top, moved) = if usize::from(uppermost) == mover {
            self.packed[mover] = PackedPiece { square: to, step, below: target.top };
            (uppermost, 1)
        } else {
            self.carry(mover, uppermost, to, target)
        };
        self.squares[from as usize].count -= moved;
        let count = target.count + moved;
        let square = &mut self.squares[to as usize];
        (square.top, square.count) = (top, count);
        self.rules.is_reached_by(count)
    }

    /// Moves the pieces from `uppermost` down to `mover`. Returns the new top and their number.
    #[inline]
    fn carry(&mut self, mover: usize, uppermost: u16, to: u32, target: Square) -> (u16, u16) {
        let red = target.color == Color::Red;
        let (mut index, mut landed, mut moved) = (uppermost, target.top, 1);
        while usize::from(index) != mover {
            let packed = &mut self.packed[usize::from(index)];
            let next = packed.below;
            packed.square = to;
            packed.below = std::hint::select_unpredictable(red, landed, next);
            (landed, index, moved) = (index, next, moved + 1);
        }
        self.carried += usize::from(moved);
        let packed = &mut self.packed[mover];
        packed.square = to;
        packed.below = std::hint::select_unpredictable(red, landed, target.top);
        (std::hint::select_unpredictable(red, index, uppermost), moved)
    }
}

fn direction_of(step: i16, stride: usize) -> Direction {
    let takes_it = |&direction: &Direction| step_of(direction, stride) == step;
    Direction::ALL.into_iter().find(takes_it).expect("a step has a direction")
}

fn step_of(direction: Direction, stride: usize) -> i16 {
    let (down, right) = direction.offset();
    i16::from(down) * stride as i16 + i16::from(right)
}
