//! Small changes to a square stack board, each of which may make it simpler.

use super::limits::{LAST_TURN, PIECES, SIDES};
use crate::stack::{Board, Color, Direction, Game, Move, Piece};
use crate::{Cell, Result, Shape};

const MAX_LATER_STARTS: usize = 8;

pub(super) fn of(game: &Game) -> Result<Vec<Board>> {
    let board = game.board();
    let (moves, apart) = play(game.clone())?;
    let with = |pieces: Vec<Piece>| Board { pieces, ..board.clone() };
    let mut edits = whitened(board, &moves);
    edits.extend(apart[apart.len().saturating_sub(MAX_LATER_STARTS)..].iter().cloned().map(with));
    if board.pieces.len() as i64 > *PIECES.start() {
        let without = |at: usize| [&board.pieces[..at], &board.pieces[at + 1..]].concat();
        edits.extend((0..board.pieces.len()).map(without).map(with));
    }
    if board.shape.rows() as i64 > *SIDES.start() {
        let is_free = |at: &Cell| {
            board.pieces.iter().all(|piece| piece.cell.row != at.row && piece.cell.col != at.col)
        };
        edits.extend(board.shape.cells().filter(is_free).map(|at| cut(board, at)));
    }
    Ok(edits)
}

/// The moves that matter, and the pieces after each turn that leaves them apart, as at a start.
fn play(mut game: Game) -> Result<(Vec<Move>, Vec<Vec<Piece>>)> {
    let (mut moves, mut apart) = (Vec::new(), Vec::new());
    while !game.position().is_done() && game.position().turn() <= LAST_TURN {
        moves.extend(game.step()?);
        let pieces = game.position().pieces();
        if pieces.iter().all(|piece| piece.height == 0) {
            apart.push(pieces.to_vec());
        }
    }
    Ok((moves, apart))
}

/// Whitens all cells that play no part in the moves, then each row, then each cell.
fn whitened(board: &Board, moves: &[Move]) -> Vec<Board> {
    let shape = board.shape;
    let color = |cell| board.colors[shape.index(cell)];
    let whiten = |chosen: &dyn Fn(Cell) -> bool| {
        let colors = shape.cells().map(|at| if chosen(at) { Color::White } else { color(at) });
        Board { colors: colors.collect(), ..board.clone() }
    };
    let mut used = vec![false; shape.area()];
    for made in moves {
        let around =
            Direction::ALL.into_iter().filter_map(|to| shape.step(made.source, to.offset()));
        for cell in around.chain([made.source]) {
            used[shape.index(cell)] |= made.bounced && color(cell) == Color::Blue;
        }
        used[shape.index(made.target)] |= !made.carried().is_empty();
    }
    let mut boards = vec![whiten(&|cell| !used[shape.index(cell)])];
    boards.extend((0..shape.rows() as u16).map(|row| whiten(&|cell| cell.row == row)));
    let colored = shape.cells().filter(|&cell| color(cell) != Color::White);
    boards.extend(colored.map(|one| whiten(&|cell| cell == one)));
    boards
}

/// Takes out the row and the column of a cell. No piece starts on either.
fn cut(board: &Board, at: Cell) -> Board {
    let cells = board.shape.cells().zip(&board.colors);
    let kept = cells.filter(|(cell, _)| cell.row != at.row && cell.col != at.col);
    let closer = |piece: &Piece| {
        let Cell { row, col } = piece.cell;
        let cell = Cell { row: row - u16::from(row > at.row), col: col - u16::from(col > at.col) };
        Piece { cell, ..*piece }
    };
    Board {
        shape: Shape::new(board.shape.rows() as u16 - 1, board.shape.cols() as u16 - 1),
        colors: kept.map(|(_, &color)| color).collect(),
        pieces: board.pieces.iter().map(closer).collect(),
        clock: board.clock,
    }
}
