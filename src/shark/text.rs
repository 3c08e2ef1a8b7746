//! The shark game's text: `RxC` unless the board is 4×4, then `fish direction` for every cell.

use std::io::{Read, Write};
use std::ops::Range;

use super::board::checked_shape;
use super::setup::SharkSetup;
use super::{Batch, Board, Game, GivenRules, Rules};
use crate::error::BadNumber;
use crate::text::{self, Boards, Format, Reader, Scanner, Token, write_line};
use crate::{Error, Result, Runner, Shape, memory};

const JUDGE_SHAPE: Shape = Shape::new(4, 4);

/// The boards in a text, ending at the first error.
pub fn read<'a>(source: impl Read + 'a) -> Boards<'a, Board, Rules> {
    let rule_names = &["start"];
    let format =
        Format { read_plain_board, read_board, could_be_board, other_game, rule_names, with_rule };
    Boards::new(source, format)
}

/// Answers the boards in a text of any length, one answer a line, in bounded memory.
pub(crate) fn write_answers(
    source: impl Read,
    out: impl Write,
    given: GivenRules,
    max_tree_size: Option<u64>,
    runner: &Runner,
) -> Result<()> {
    let measure = |board: &Board| (size_of::<Board>(), board.shape);
    let solve = |boards: &[&Board], rules| {
        let batch = Batch::from_boards(boards.iter().copied().map(Ok), given.over(rules))?;
        batch.solve_within(max_tree_size, runner)
    };
    text::write_answers(read(source), measure, solve, out)
}

/// A 4×4 board takes less time to solve than to read, so the judge's own form has a short way.
fn read_plain_board(scanner: &mut Scanner) -> Option<Board> {
    scanner.plain_lines(|rows: &[[u8; 8]; 4]| {
        let (mut board, mut seen, mut last_direction) = (Board::blank(JUDGE_SHAPE), 0_u32, 0);
        for (cell, &[fish, code]) in rows.as_flattened().as_chunks().0.iter().enumerate() {
            (board.fish[cell], board.directions[cell]) = (fish, code);
            seen |= 1 << fish.min(17);
            last_direction = code.wrapping_sub(1).max(last_direction);
        }
        (seen == 0xFFFF << 1 && last_direction < 8).then_some(board)
    })
}

fn read_board(reader: &mut Reader, opening: Token) -> Result<Board> {
    let shape = match opening {
        Token::Size(rows, cols) => {
            checked_shape(rows, cols).map_err(|error| reader.at_header(error))?
        }
        Token::Number(first_fish) => {
            reader.keep(first_fish);
            JUDGE_SHAPE
        }
        _ => unreachable!("a board opens with a number or a size"),
    };
    let progress = |read: usize| format!("{} of {} fish", read / 2, shape.area());
    // numpy prints each cell on a line of its own, in brackets.
    let ends_row = |read: usize, is_wrapped| {
        read.is_multiple_of(if is_wrapped { 2 } else { 2 * shape.cols() })
    };
    reader.fill(2 * shape.area(), ends_row, progress)?;
    let cells = reader.numbers().as_chunks().0.iter().copied();
    Board::checked(shape, cells, SharkSetup::NONE, 1)
        .map_err(|bad_number| reader.at_number(bad_number))
}

/// The reader notices a size with numbers after it. This finds the cells of a board that lost it.
fn could_be_board(tokens: &[Option<i64>]) -> bool {
    tokens.split(Option::is_none).any(|run| {
        let cells = run.rchunks_exact(2);
        let count = cells.len() as i64;
        let has_fish =
            |fish| cells.clone().any(|it| it[0] == Some(fish) && matches!(it[1], Some(1..=8)));
        count >= 2 && (1..=count).all(has_fish)
    })
}

fn with_rule(_: Rules, _name: &str, values: &[i64]) -> Result<Rules> {
    match *values {
        [row, col] => Rules::checked((row.into(), col.into())),
        _ => Err(Error::Board("start must be a row and a column, such as 1,2".into())),
    }
}

/// A stack board has colours after its header, where no sea could have that many small numbers.
fn other_game(numbers: &[i64]) -> Option<&'static str> {
    let has_colors = numbers.get(2..8)?.iter().all(|color| (0..=2).contains(color));
    (numbers[0] > 0 && has_colors).then_some("stack")
}

impl Board {
    /// The board in the text format: the judge's own form, if it is 4×4.
    pub fn to_text(&self) -> String {
        let mut out = String::new();
        self.write(&mut out);
        out
    }

    /// Fails unless the text format can hold a game with this start.
    fn fits_text(&self, has_moved: bool) -> std::result::Result<(), BadNumber> {
        match self.shark {
            Some(_) => Err(BadNumber::not_for_text("it starts after the first bite")),
            None if has_moved => Err(BadNumber::has_moved()),
            None => Ok(()),
        }
    }

    fn write(&self, out: &mut String) {
        if self.shape != JUDGE_SHAPE {
            out.push_str(&format!("{}\n", self.shape));
        }
        let cols = self.shape.cols();
        for (fish, directions) in self.fish().chunks(cols).zip(self.directions().chunks(cols)) {
            write_line(out, fish.iter().zip(directions).flat_map(|(&fish, &code)| [fish, code]));
        }
    }
}

impl Rules {
    /// The first line of a text with these rules. It is empty for the defaults.
    pub(crate) fn to_text(self) -> String {
        if self == Self::default() {
            return String::new();
        }
        format!("# rules: start={},{}\n", self.start.row, self.start.col)
    }
}

impl Game {
    /// Its board in the text format. Fails unless that is the present position.
    pub(crate) fn to_text(&self) -> Result<String> {
        self.board().fits_text(!self.path().is_empty())?;
        Ok(self.board().to_text())
    }
}

impl Batch {
    /// These boards in the text format. Fails if one is past its first bite.
    ///
    /// # Panics
    /// If the range reaches past the last board.
    pub fn to_text(&self, boards: Range<usize>) -> Result<String> {
        let longest = 6 + 5 * self.shape.area();
        let mut out = memory::text(boards.len(), longest)?;
        for (index, board) in boards.map(|index| (index, self.board(index))) {
            board
                .fits_text(self.path(index).next().is_some())
                .map_err(|bad| bad.in_board(index))?;
            board.write(&mut out);
        }
        Ok(out)
    }
}
