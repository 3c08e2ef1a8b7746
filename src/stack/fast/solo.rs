//! The fast path for one small board: all its pieces in one vector, a byte each.
//!
//! On a small board pieces meet all the time, and the scalar path spends most of its time on
//! wrongly guessed branches. Here a move is the branch-free pass over [`depths`](super::depths).
//!
//! With A and B on cell 7 and C on cell 8, the cells are `[7, 7, 8]`. One comparison with A's cell
//! gives `[yes, yes, no]`: the pieces that its move can lift.
//!
//! The only shortcut is that a game back in an earlier position is endless. A game that is neither
//! finished nor back after some thousand turns goes on to the sharper proof of the scalar path.

use fearless_simd::{dispatch, prelude::*, u8x16};

use super::depths::{self, Lift};
use super::scalar::step_of;
use crate::stack::rules::{Clock, Field};
use crate::stack::{Color, Direction, Piece, Position};
use crate::{Cell, SimdLevel};

const MAX_TURNS: u64 = 4096;
const WIDTH: usize = 16;

/// A cell is one byte, with a blue border above, below and between the rows.
pub(super) fn fits(field: &Field, pieces: usize) -> bool {
    pieces <= WIDTH && (field.shape.rows() + 2) * (field.shape.cols() + 1) <= 256
}

/// Plays an unfinished game on, and returns where it finished or reached `MAX_TURNS`.
/// `None` if it does not finish by `last_turn`.
pub(super) fn play(
    level: SimdLevel,
    field: &Field,
    from: &Position,
    last_turn: u64,
) -> Option<Position> {
    crate::chosen::note("solo");
    dispatch!(level.0, simd => play_with(simd, field, from, last_turn))
}

/// Where a piece that faces one way goes from each cell, worked out in advance: each move waits for
/// the one before, so what counts is the length of that chain.
struct MoveTable {
    target: [u8; 256],
    color: [u8; 256],
    direction: [u8; 256],
}

impl MoveTable {
    /// `colors` is the bordered board, with 256 more blue cells on either side.
    #[inline(always)]
    fn new(colors: &[Color; 768], facing: Direction, stride: usize) -> Self {
        let step = step_of(facing, stride);
        let (ahead, behind) = (&colors[(256 + step) as usize..], &colors[(256 - step) as usize..]);
        let mut table = Self { target: [0; 256], color: [0; 256], direction: [0; 256] };
        for (cell, (&ahead, &behind)) in (0..256).zip(ahead[..256].iter().zip(&behind[..256])) {
            let (color, direction, step) = match ahead {
                Color::Blue => (behind, facing.reversed(), -step),
                _ => (ahead, facing, step),
            };
            let step = if color == Color::Blue { 0 } else { step as u8 };
            table.target[cell] = (cell as u8).wrapping_add(step);
            (table.color[cell], table.direction[cell]) = (color as u8, direction as u8);
        }
        table
    }
}

#[inline(always)]
fn play_with<S: Simd>(simd: S, field: &Field, from: &Position, last_turn: u64) -> Option<Position> {
    let (count, cols, stride) = (from.pieces.len(), field.shape.cols(), field.shape.cols() + 1);
    let mut colors = [Color::Blue; 768];
    let rows = colors[256 + stride..].chunks_exact_mut(stride);
    rows.zip(field.colors.chunks(cols)).for_each(|(row, given)| row[..cols].copy_from_slice(given));
    let tables =
        Direction::ALL.map(|facing| simd.vectorize(|| MoveTable::new(&colors, facing, stride)));
    // Unused bytes stand on cell 0, in the border, where no piece ever comes.
    let (mut cells, mut depths, mut directions) = ([0; WIDTH], [0; WIDTH], [0; WIDTH]);
    for (index, piece) in from.pieces.iter().enumerate() {
        cells[index] = ((piece.cell.row + 1) * stride as u16 + piece.cell.col) as u8;
        depths[index] = depths::depth_of(piece, &from.pieces);
        directions[index] = piece.direction as u8;
    }
    let (mut cells, mut depths) = (u8x16::load_array(simd, cells), u8x16::load_array(simd, depths));
    let finishing_depth = field.rules.goal() as i8 - 1;

    let Clock { mut turn, next, .. } = from.clock;
    let mut first = usize::from(next);
    turn -= u64::from(first > 0);
    let (mut mark, mut interval, mut since_mark) = (None, 8, 0);
    let give_up = turn + MAX_TURNS;
    let clock = 'game: loop {
        if turn == last_turn {
            return None;
        }
        if turn == give_up {
            break Clock { turn, next: 0, done: false };
        }
        turn += 1;
        for mover in std::mem::take(&mut first)..count {
            let own = u8x16::splat(simd, mover as u8);
            let source = cells.swizzle_dyn_within_blocks(own);
            let depth = depths.swizzle_dyn_within_blocks(own);
            let with_it = cells.simd_eq(source);
            let under_it = depths.cast_signed().simd_gt(depth.cast_signed());
            if field.rules.bottom_only() && (with_it & under_it).any_true() {
                continue;
            }
            let (cell, direction) = (usize::from(source[0]), &mut directions[mover % WIDTH]);
            let table = &tables[usize::from(*direction % 4)];
            *direction = table.direction[cell];
            let target = u8x16::splat(simd, table.target[cell]);
            let (color, zero) = (u8x16::splat(simd, table.color[cell]), u8x16::splat(simd, 0));
            let lifted = color.simd_eq(Color::Blue as u8).select(zero, depth + 1);
            let red = color.simd_eq(Color::Red as u8).select(!zero, zero);
            let lift = Lift::new(source, target, lifted, red);
            let shifted = lift.shift(cells, depths);
            depths = lift.land(cells, shifted).1;
            // The same cells as `land` gives, some cycles sooner.
            cells = (with_it & !under_it).select(target, cells);
            if shifted.cast_signed().simd_ge(finishing_depth).any_true() {
                break 'game Clock { turn, next: ((mover + 1) % count) as u16, done: true };
            }
        }
        let position = (cells.to_array(), depths.to_array(), directions);
        if mark == Some(position) {
            return None;
        }
        since_mark += 1;
        if since_mark == interval {
            (mark, interval, since_mark) = (Some(position), 2 * interval, 0);
        }
    };

    let places: Vec<(u8, u8)> =
        cells.to_array().into_iter().zip(depths.to_array()).take(count).collect();
    let piece = |(&(cell, depth), direction): (&(u8, u8), u8)| Piece {
        cell: Cell {
            row: u16::from(cell) / stride as u16 - 1,
            col: u16::from(cell) % stride as u16,
        },
        direction: Direction::ALL[usize::from(direction)],
        height: depths::height_of((cell, depth), places.iter().copied()),
    };
    Some(Position { pieces: places.iter().zip(directions).map(piece).collect(), clock })
}
