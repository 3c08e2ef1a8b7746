//! The stack game's text: `N K` or `RxC K`, the rows of colours, then `row col direction` K times.

use std::io::{Read, Write};
use std::ops::Range;

use super::board::checked_shape;
use super::clock::Clock;
use super::{Batch, Board, Color, Game, GivenRules, Piece, Rules};
use crate::error::BadNumber;
use crate::text::{self, Boards, Format, Reader, Scanner, Token, write_line};
use crate::{Error, Result, Runner, Shape, memory};

/// The boards in a text, ending at the first error.
pub fn read<'a>(source: impl Read + 'a) -> Boards<'a, Board, Rules> {
    let (read_plain_board, rule_names) = (|_: &mut Scanner| None, &["goal", "bottom_only"]);
    let format =
        Format { read_plain_board, read_board, could_be_board, other_game, rule_names, with_rule };
    Boards::new(source, format)
}

/// Answers the boards in a text of any length, one answer a line, in bounded memory.
pub(crate) fn write_answers(
    source: impl Read,
    out: impl Write,
    given: GivenRules,
    max_turns: Option<u64>,
    runner: &Runner,
) -> Result<()> {
    let measure = |board: &Board| {
        let bytes = size_of::<Board>() + board.colors.len() + size_of_val(&board.pieces[..]);
        (bytes, (board.shape, board.pieces.len()))
    };
    let solve = |boards: &[&Board], rules| {
        let batch = Batch::from_boards(boards.iter().copied().map(Ok), given.over(rules))?;
        batch.solve(max_turns, runner)
    };
    text::write_answers(read(source), measure, solve, out)
}

fn read_board(reader: &mut Reader, opening: Token) -> Result<Board> {
    let (rows, cols) = match opening {
        Token::Number(side) => (side, side),
        Token::Size(rows, cols) => (rows, cols),
        _ => unreachable!("a board opens with a number or a size"),
    };
    let pieces = reader.header_number("the number of pieces")?;
    let shape = checked_shape(rows, cols, pieces).map_err(|error| reader.at_header(error))?;
    let area = shape.area();
    let progress = |read: usize| match read.checked_sub(area) {
        None => format!("{read} of {area} colours"),
        Some(read) => format!("{} of {pieces} pieces", read / 3),
    };
    let ends_row = |read: usize, _| match read.checked_sub(area) {
        None => read.is_multiple_of(shape.cols()),
        Some(read) => read.is_multiple_of(3),
    };
    reader.fill(area + 3 * pieces as usize, ends_row, progress)?;
    if rows <= 2 && matches!(opening, Token::Number(_)) && reader.header_is_crowded() {
        return Err(reader.at_header(
            "expected the header `N K`, the size and the number of pieces, on a line of its own",
        ));
    }
    let (colors, pieces) = reader.numbers().split_at(area);
    Board::checked(shape, colors, pieces.as_chunks().0, 1)
        .map_err(|bad_number| reader.at_number(bad_number))
}

/// Of any small board's first six numbers, three or more are 0, 1 or 2, even after a slip.
fn could_be_board(tokens: &[Option<i64>]) -> bool {
    (0..tokens.len()).any(|start| {
        let near = tokens[start..].iter().take(6).flatten();
        let count = |most: i64| near.clone().filter(|&number| (0..=most).contains(number)).count();
        count(2) >= 3 && count(16) >= 5
    })
}

fn with_rule(rules: Rules, name: &str, values: &[i64]) -> Result<Rules> {
    match (name, values) {
        ("goal", &[goal]) => Rules::new(goal, rules.bottom_only()),
        ("goal", _) => Err(Error::Board("goal must be one whole number".into())),
        (_, &[flag @ (0 | 1)]) => Rules::new(rules.goal() as i64, flag == 1),
        _ => Err(Error::Board("bottom_only must be True or False".into())),
    }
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
}

impl Rules {
    /// The first line of a text with these rules. It is empty for the defaults.
    pub(crate) fn to_text(self) -> String {
        let settings = self.keywords(" ");
        if settings.is_empty() { settings } else { format!("# rules:{settings}\n") }
    }
}

impl Game {
    /// Its board in the text format. Fails unless that is the present position.
    pub(crate) fn to_text(&self) -> Result<String> {
        can_hold(&self.board().pieces, self.board().clock, self.position().clock)?;
        Ok(self.board().to_text())
    }
}

impl Batch {
    /// These boards in the text format. Fails if one has moved, has a stack, or is within a turn.
    ///
    /// # Panics
    /// If the range reaches past the last board.
    pub fn to_text(&self, boards: Range<usize>) -> Result<String> {
        let longest = 16 + 2 * self.shape.area() + 12 * self.pieces_each();
        let mut out = memory::text(boards.len(), longest)?;
        for index in boards {
            let pieces = self.starts.pieces.row(index);
            let fits = can_hold(pieces, self.starts.clock(index), self.present().clock(index));
            fits.map_err(|bad| bad.in_board(index))?;
            write_board(&mut out, self.shape, self.colors.row(index), pieces);
        }
        Ok(out)
    }
}

/// Fails unless the text format can hold a game with this start and this present clock.
fn can_hold(pieces: &[Piece], start: Clock, now: Clock) -> std::result::Result<(), BadNumber> {
    let cause = match pieces.iter().find(|piece| piece.height > 0) {
        Some(piece) => format!("it starts with a stack on {}", piece.cell),
        None if start.next > 0 => format!("it starts with piece {} to move", start.next + 1),
        None if start.turn > 0 => format!("it starts after turn {}", start.turn),
        None if now != start => return Err(BadNumber::has_moved()),
        None => return Ok(()),
    };
    Err(BadNumber::not_for_text(&cause))
}

fn write_board(out: &mut String, shape: Shape, colors: &[Color], pieces: &[Piece]) {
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
