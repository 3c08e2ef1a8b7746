//! The shark game's text: `RxC` unless the board is 4×4, then `fish direction` for every cell.

use std::io::{Read, Write};

use super::board::checked_shape;
use super::setup::SharkSetup;
use super::{Batch, Board, Rules};
use crate::error::BadNumber;
use crate::text::{self, Boards, Format, Opening, Reader, Scanner, write_line};
use crate::{Result, Runner, Shape};

const JUDGE_SHAPE: Shape = Shape::new(4, 4);

/// The boards in a text, ending at the first error.
pub fn read<R: Read>(source: R) -> Boards<R, Board> {
    Boards::new(source, Format { read_plain_board, read_board, lacks_first_token, other_game })
}

/// Answers the boards in a text of any length, one answer a line, in bounded memory.
pub fn write_answers(
    source: impl Read,
    out: impl Write,
    rules: Rules,
    runner: &Runner,
) -> Result<()> {
    answer_all(read(source), out, rules, runner)
}

pub(crate) fn answer_all(
    boards: impl Iterator<Item = Result<Board>>,
    out: impl Write,
    rules: Rules,
    runner: &Runner,
) -> Result<()> {
    let measure = |board: &Board| (size_of::<Board>(), board.shape);
    let solve = |boards: &[&Board]| {
        Batch::from_boards(boards.iter().copied().map(Ok), rules)?.solve(runner)
    };
    text::write_answers(boards, measure, solve, out)
}

/// A 4×4 board takes less time to solve than to read, so the judge's own form has a short way.
fn read_plain_board<R: Read>(scanner: &mut Scanner<R>) -> Option<Board> {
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

fn read_board<R: Read>(reader: &mut Reader<R>, opening: Opening) -> Result<Board> {
    let shape = match opening {
        Opening::Size(rows, cols) => {
            checked_shape(rows, cols).map_err(|error| reader.at_header(error))?
        }
        Opening::Number(first_fish) => {
            reader.keep(first_fish);
            JUDGE_SHAPE
        }
    };
    let progress = |read: usize| format!("{} of {} fish", read / 2, shape.area());
    reader.fill(2 * shape.area(), |_| false, progress)?;
    let cells = reader.numbers().as_chunks().0.iter().copied();
    Board::checked(shape, cells, SharkSetup::NONE, 1)
        .map_err(|bad_number| reader.at_bad_number(bad_number))
}

/// The cells of a board whose size is lost.
fn lacks_first_token(numbers: &[i64]) -> bool {
    let (cells, rest) = numbers.as_chunks::<2>();
    let has_fish = |fish| cells.iter().any(|cell| cell[0] == fish && (1..=8).contains(&cell[1]));
    rest.is_empty() && cells.len() >= 2 && (1..=cells.len() as i64).all(has_fish)
}

/// A stack board has colours after its header, where no sea could have so many small numbers.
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

    pub(crate) fn to_checked_text(&self) -> Result<String> {
        self.fits_text()?;
        Ok(self.to_text())
    }

    /// Fails unless the text format can hold this start.
    pub(super) fn fits_text(&self) -> std::result::Result<(), BadNumber> {
        self.shark
            .map_or(Ok(()), |_| Err(BadNumber::not_for_text("it starts after the first bite")))
    }

    pub(super) fn write(&self, out: &mut String) {
        if self.shape != JUDGE_SHAPE {
            out.push_str(&format!("{}\n", self.shape));
        }
        let cols = self.shape.cols();
        for (fish, directions) in self.fish().chunks(cols).zip(self.directions().chunks(cols)) {
            write_line(out, fish.iter().zip(directions).flat_map(|(&fish, &code)| [fish, code]));
        }
    }
}
