//! A position as people read it.

use std::fmt;

use super::{Game, Piece, Rules};
use crate::Shape;
use crate::words::plural;

/// Of a larger board, only this many rows and columns are printed.
const MOST_LINES: usize = 16;
const MOST_IN_STACK: usize = 10;

/// It prints as a [`summary`](Self::summary), a grid and a legend.
pub(crate) struct Printed<'a> {
    pub shape: Shape,
    pub colors: &'a [u8],
    pub pieces: &'a [Piece],
    pub next_piece: Option<u16>,
}

impl Printed<'_> {
    pub fn summary(&self) -> String {
        let status = self.next_piece.map_or("finished".into(), |it| format!("piece {it} to move"));
        format!("{}, {}, {status}", self.shape, plural(self.pieces.len() as u64, "piece"))
    }

    /// The top left `rows` and `cols`, with their numbers.
    fn table(&self, rows: usize, cols: usize) -> Vec<Vec<String>> {
        let mut stacks = vec![Vec::new(); rows * cols];
        for (piece, number) in self.pieces.iter().zip(1_u32..) {
            let (row, col) = (usize::from(piece.cell.row), usize::from(piece.cell.col));
            if row < rows && col < cols {
                let arrow = ['>', '<', '^', 'v'][piece.direction as usize];
                stacks[row * cols + col].push((piece.height, number, arrow));
            }
        }
        let mut table = vec![vec![String::new()]];
        table[0].extend((0..cols).map(|col| col.to_string()));
        for (row, stacks) in stacks.chunks_mut(cols).enumerate() {
            let mut line = vec![row.to_string()];
            for (col, stack) in stacks.iter_mut().enumerate() {
                let mut cell = String::from(match self.colors[row * self.shape.cols() + col] {
                    0 => '.',
                    1 => 'R',
                    _ => 'B',
                });
                stack.sort_unstable();
                for (_, number, arrow) in stack.iter().take(MOST_IN_STACK) {
                    cell += &format!("{number}{arrow}");
                }
                if stack.len() > MOST_IN_STACK {
                    cell += &format!("+{}", stack.len() - MOST_IN_STACK);
                }
                line.push(cell);
            }
            table.push(line);
        }
        table
    }
}

impl fmt::Display for Printed<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (rows, cols) = (self.shape.rows().min(MOST_LINES), self.shape.cols().min(MOST_LINES));
        let table = self.table(rows, cols);
        let width = |col: usize| table.iter().map(|line| line[col].len()).fold(3, usize::max);
        writeln!(out, "{}", self.summary())?;
        for line in &table {
            let cells = line.iter().enumerate().map(|(col, it)| format!("{it:0$} ", width(col)));
            writeln!(out, "{}", cells.collect::<String>().trim_end())?;
        }
        if rows * cols < self.shape.area() {
            writeln!(out, "(the top left {rows}x{cols} cells)")?;
        }
        write!(out, ". white, R red, B blue; stacks from bottom to top")
    }
}

impl Game {
    pub(crate) fn printed(&self) -> Printed<'_> {
        Printed {
            shape: self.board().shape(),
            colors: bytemuck::cast_slice(self.board().colors()),
            pieces: self.position().pieces(),
            next_piece: self.position().next_piece(),
        }
    }
}

impl Rules {
    /// Those that are not the defaults, as Python's keywords, each after `gap`.
    pub(crate) fn keywords(self, gap: &str) -> String {
        let mut keywords = String::new();
        if self.goal() != Self::default().goal() {
            keywords += &format!("{gap}goal={}", self.goal());
        }
        if self.bottom_only() {
            keywords += &format!("{gap}bottom_only=True");
        }
        keywords
    }
}
