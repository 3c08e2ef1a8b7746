//! The stack game's text: `N K` or `RxC K`, the rows of colours, then `row col direction` K times.

use std::io::{Read, Write};

use super::board::checked_shape;
use super::rules::Clock;
use super::{Batch, Board, Color, Piece, Rules};
use crate::error::BadNumber;
use crate::text::{self, Boards, Format, Opening, Reader, write_line};
use crate::{Result, Runner, Shape};

/// The boards in a text, ending at the first error.
pub fn read<R: Read>(source: R) -> Boards<R, Board> {
    Boards::new(
        source,
        Format { read_plain_board: |_| None, read_board, lacks_first_token, other_game },
    )
}

/// Answers the boards in a text of any length, one answer a line, in bounded memory.
pub fn write_answers(
    source: impl Read,
    out: impl Write,
    rules: Rules,
    max_turns: Option<u64>,
    runner: &Runner,
) -> Result<()> {
    answer_all(read(source), out, rules, max_turns, runner)
}

pub(crate) fn answer_all(
    boards: impl Iterator<Item = Result<Board>>,
    out: impl Write,
    rules: Rules,
    max_turns: Option<u64>,
    runner: &Runner,
) -> Result<()> {
    let measure = |board: &Board| {
        let bytes = size_of::<Board>() + board.colors.len() + size_of_val(&board.pieces[..]);
        (bytes, (board.shape, board.pieces.len()))
    };
    let solve = |boards: &[&Board]| {
        Batch::from_boards(boards.iter().copied().map(Ok), rules)?.solve(max_turns, runner)
    };
    text::write_answers(boards, measure, solve, out)
}

fn read_board<R: Read>(reader: &mut Reader<R>, opening: Opening) -> Result<Board> {
    let (rows, cols) = match opening {
        Opening::Number(side) => (side, side),
        Opening::Size(rows, cols) => (rows, cols),
    };
    let pieces = reader.header_number("the number of pieces")?;
    let shape = checked_shape(rows, cols, pieces).map_err(|error| reader.at_header(error))?;
    let area = shape.area();
    let progress = |read: usize| match read.checked_sub(area) {
        None => format!("{read} of {area} colours"),
        Some(read) => format!("{} of {pieces} pieces", read / 3),
    };
    reader.fill(area + 3 * pieces as usize, |index| cols == 1 && index < area, progress)?;
    if rows <= 2 && matches!(opening, Opening::Number(_)) && reader.header_is_crowded() {
        return Err(reader.at_header(
            "expected the header `N K`, the size and the number of pieces, on a line of its own",
        ));
    }
    let (colors, pieces) = reader.numbers().split_at(area);
    Board::checked(shape, colors, pieces.as_chunks().0, 1)
        .map_err(|bad_number| reader.at_bad_number(bad_number))
}

fn lacks_first_token(numbers: &[i64]) -> bool {
    let Some((&count, rest)) = numbers.split_first() else { return false };
    let area = usize::try_from(count).ok().and_then(|k| rest.len().checked_sub(k.checked_mul(3)?));
    area.is_some_and(|area| {
        let (colors, pieces) = rest.split_at(area);
        (1..=area as i64).contains(&count)
            && colors.iter().all(|color| (0..=2).contains(color))
            && pieces.iter().all(|&number| number >= 1)
            && pieces.as_chunks().0.iter().all(|[_, _, code]| *code <= 4)
    })
}

/// A shark board holds each of its fish once, and a direction after each.
fn other_game(numbers: &[i64]) -> Option<&'static str> {
    let cells = numbers.as_chunks().0.iter().take_while(|[_, code]| (1..=8).contains(code));
    let fish: Vec<i64> = cells.map(|[fish, _]| *fish).take(64).collect();
    let is_whole = |area: usize| (1..=area as i64).all(|number| fish[..area].contains(&number));
    (4..=fish.len()).any(is_whole).then_some("shark")
}

impl Board {
    /// The board in the text format: the judge's own form, if it is square.
    pub fn to_text(&self) -> String {
        let mut out = String::new();
        write_board(&mut out, self.shape, &self.colors, &self.pieces);
        out
    }

    pub(crate) fn to_checked_text(&self) -> Result<String> {
        can_hold(&self.pieces, self.clock)?;
        Ok(self.to_text())
    }
}

/// Fails unless the text format can hold this start.
pub(super) fn can_hold(pieces: &[Piece], clock: Clock) -> std::result::Result<(), BadNumber> {
    let cause = match pieces.iter().find(|piece| piece.height > 0) {
        Some(piece) => format!("it starts with a stack on {}", piece.cell),
        None if clock.next > 0 => format!("it starts with piece {} to move", clock.next + 1),
        None => return Ok(()),
    };
    Err(BadNumber::not_for_text(&cause))
}

pub(super) fn write_board(out: &mut String, shape: Shape, colors: &[Color], pieces: &[Piece]) {
    if shape.rows() == shape.cols() {
        write_line(out, [shape.rows(), pieces.len()]);
    } else {
        out.push_str(&format!("{shape} {}\n", pieces.len()));
    }
    for row in colors.chunks_exact(shape.cols()) {
        write_line(out, row.iter().map(|&color| color as u8));
    }
    for Piece { cell, direction, .. } in pieces {
        write_line(out, [cell.row + 1, cell.col + 1, direction.code().into()]);
    }
}
