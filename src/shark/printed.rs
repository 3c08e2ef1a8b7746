//! A position as people read it.

use std::fmt;

use super::{Position, Rules};
use crate::Cell;

/// By direction code. Many code pages of Windows have no real arrows.
const ARROWS: [&str; 9] = ["  ", "^ ", "^<", "< ", "v<", "v ", "v>", "> ", "^>"];

/// It prints as a [`summary`](Self::summary), a grid and a legend.
pub(crate) struct Printed {
    /// Rows of fish, and rows of direction codes.
    pub fish: Vec<Vec<u8>>,
    pub directions: Vec<Vec<u8>>,
    pub shark: Option<(Cell, u8)>,
    pub score: u16,
    pub targets: Vec<Cell>,
}

impl Printed {
    pub fn of(position: &Position, rules: Rules) -> Self {
        let rows = |cells: &[u8]| cells.chunks(position.shape().cols()).map(Vec::from).collect();
        Self {
            fish: rows(position.fish()),
            directions: rows(&position.directions().collect::<Vec<_>>()),
            shark: position.shark().map(|shark| (shark.cell, shark.direction.code())),
            score: position.score(),
            targets: position.legal_moves(rules.start).collect(),
        }
    }

    pub fn summary(&self) -> String {
        let status = match self.shark {
            _ if self.targets.is_empty() => "finished".into(),
            Some((cell, _)) => format!("shark at {cell}"),
            None => "no bite yet".into(),
        };
        format!("{}x{}, score {}, {status}", self.fish.len(), self.cols(), self.score)
    }

    fn cols(&self) -> usize {
        self.fish.first().map_or(0, Vec::len)
    }

    fn cell(&self, cell: Cell, fish: u8, direction: u8) -> String {
        let (name, direction) = match self.shark {
            Some((at, direction)) if at == cell => ("S".into(), direction),
            _ if fish == 0 => (".".into(), 0),
            _ if self.targets.contains(&cell) => (format!("*{fish}"), direction),
            _ => (fish.to_string(), direction),
        };
        format!("{name:>4}{}", ARROWS.get(usize::from(direction)).unwrap_or(&"? "))
    }
}

impl fmt::Display for Printed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let numbers: String = (0..self.cols()).map(|col| format!("{col:4}  ")).collect();
        writeln!(out, "{}\n  {}", self.summary(), numbers.trim_end())?;
        for ((fish, directions), row) in self.fish.iter().zip(&self.directions).zip(0..=u16::MAX) {
            let cells = fish.iter().zip(directions).zip(0..=u16::MAX);
            let line = cells.map(|((&fish, &code), col)| self.cell(Cell { row, col }, fish, code));
            writeln!(out, "{row:<2}{}", line.collect::<String>().trim_end())?;
        }
        write!(out, "S shark, * what it can bite")
    }
}

impl Rules {
    /// Those that are not the defaults, as Python's keywords, each after `gap`.
    pub(crate) fn keywords(self, gap: &str) -> String {
        if self == Self::default() { String::new() } else { format!("{gap}start={}", self.start) }
    }
}
