//! Which columns of a table hold an item's number, and which hold one aspect of it.

use super::reading::{Aspect, Reading, UNREADABLE};
use super::table::{Row, Table, Token};
use super::terms::{Pair, Spot, Spots, Terms};

const MOST_COLUMNS: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Layout {
    subject: Subject,
    field: Field,
    /// Whether other things would fit the start as well, as a list of zeros does. Such a layout
    /// counts only once it has followed a right change.
    pub is_weak: bool,
    /// Whether stacks are listed from the bottom, and directions numbered in the input's order.
    pub is_usual: bool,
}

/// What a row is about. `first` is the number that the program counts from.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Item {
        column: usize,
        first: i32,
    },
    /// Whatever is in that cell, as in a grid of directions.
    Cell(Field),
}

#[derive(Clone, Copy, PartialEq)]
enum Field {
    RowAndCol {
        row: usize,
        col: usize,
        first: i32,
    },
    /// `row * width + col`
    CellNumber {
        column: usize,
        width: i32,
        first: i32,
    },
    /// A piece's index in a list of its stack.
    Index {
        column: usize,
        from_top: bool,
    },
    /// A number that the program keeps for each piece.
    Height {
        column: usize,
        first: i32,
    },
    Code {
        column: usize,
        coding: usize,
    },
    Arrow {
        column: usize,
    },
    /// What a step adds to a cell's number.
    Step {
        column: usize,
        width: i32,
    },
    /// Rows down and columns right, side by side.
    Offset {
        row: usize,
        col: usize,
    },
}

impl Field {
    fn aspect(self) -> Aspect {
        match self {
            Self::RowAndCol { .. } | Self::CellNumber { .. } => Aspect::Cell,
            Self::Index { .. } | Self::Height { .. } => Aspect::Order,
            Self::Code { .. } | Self::Arrow { .. } | Self::Step { .. } | Self::Offset { .. } => {
                Aspect::Way
            }
        }
    }

    fn uses(self, at: usize) -> bool {
        match self {
            Self::RowAndCol { row, col, .. } | Self::Offset { row, col } => at == row || at == col,
            Self::CellNumber { column, .. }
            | Self::Index { column, .. }
            | Self::Height { column, .. }
            | Self::Step { column, .. }
            | Self::Code { column, .. }
            | Self::Arrow { column } => at == column,
        }
    }

    fn read(self, of: &Row, terms: &Terms) -> Option<Pair> {
        Some(match self {
            Self::RowAndCol { row, col, first } => {
                (number(of, row)? - first, number(of, col)? - first)
            }
            Self::CellNumber { column, width, first } => {
                let index = number(of, column).filter(|&it| it >= 0)?;
                (index / width - first, index % width - first)
            }
            Self::Index { column, from_top: false } => (number(of, column)?, 0),
            Self::Index { column, from_top: true } => (-number(of, column)?, 0),
            Self::Height { column, first } => (number(of, column)? - first, 0),
            Self::Step { column, width } => {
                let step = number(of, column)?;
                let down = (step + width / 2).div_euclid(width);
                (down, step - down * width)
            }
            Self::Code { column, coding } => terms.codings[coding].way(number(of, column)?)?,
            Self::Arrow { column } => match of.get(column)? {
                Token::Way(way) => *way,
                Token::Number(_) => return None,
            },
            Self::Offset { row, col } => (number(of, row)?, number(of, col)?),
        })
    }
}

impl Subject {
    /// The index of a row's item, or of its cell.
    fn index(self, row: &Row, terms: &Terms) -> Option<usize> {
        match self {
            Self::Item { column, first } => {
                usize::try_from(number(row, column)? - first).ok().filter(|&it| it < terms.items())
            }
            Self::Cell(field) => {
                let cell = field.read(row, terms).filter(|&cell| terms.is_on_board(cell))?;
                Some(cell.0 as usize * terms.side + cell.1 as usize)
            }
        }
    }

    /// Each item that is on the board, with its row, unless one has several rows or none.
    fn rows<'a>(self, table: &'a Table, spots: &Spots, terms: &Terms) -> Option<Vec<Entry<'a>>> {
        let mut found = vec![(0, None); terms.items().max(terms.side * terms.side)];
        for row in &table.rows {
            if let Some(index) = self.index(row, terms) {
                found[index] = (found[index].0 + 1, Some(row));
            }
        }
        let living = spots.iter().enumerate().filter_map(|(item, spot)| Some((item, (*spot)?)));
        let entry = |(item, spot): (usize, Spot)| {
            let index = match self {
                Self::Item { .. } => item,
                Self::Cell(_) => spot.cell.0 as usize * terms.side + spot.cell.1 as usize,
            };
            if let (1, Some(row)) = found[index] { Some((spot, row)) } else { None }
        };
        living.map(entry).collect()
    }
}

type Entry<'a> = (Spot, &'a Row);

impl Layout {
    pub fn aspect(self) -> Aspect {
        self.field.aspect()
    }

    /// Whether it has a row for each item, and is no grid.
    pub fn is_a_list(self) -> bool {
        !self.field.uses(0)
    }

    /// A plain grid of numbers from 1, which is known by its form alone.
    pub(super) fn plain_grid() -> Self {
        let field = Field::RowAndCol { row: 0, col: 1, first: 0 };
        let subject = Subject::Item { column: 2, first: 1 };
        Self { subject, field, is_weak: false, is_usual: true }
    }

    pub(super) fn read(self, table: &Table, terms: &Terms) -> Reading {
        let by_cell = matches!(self.subject, Subject::Cell(_)).then_some(terms.side);
        let mut values = vec![Vec::new(); by_cell.map_or(terms.items(), |side| side * side)];
        for row in &table.rows {
            if let Some(index) = self.subject.index(row, terms) {
                values[index].push(self.field.read(row, terms).unwrap_or(UNREADABLE));
            }
        }
        let has_heights = matches!(self.field, Field::Height { .. });
        Reading { aspect: self.aspect(), values, by_cell, has_heights }
    }
}

/// Every layout by which the table shows this position, with at most `slack` items wrong. Each comes
/// with the number that are.
pub(super) fn fitting(
    table: &Table,
    spots: &Spots,
    slack: usize,
    terms: &Terms,
) -> Vec<(Layout, usize)> {
    let width = table.rows.iter().map(Vec::len).max().unwrap_or(0).min(MOST_COLUMNS);
    let mut layouts = Vec::new();
    for subject in subjects(table, width, terms) {
        let Some(entries) = subject.rows(table, spots, terms) else { continue };
        let fit = Fit { table, subject, entries, width, slack, terms };
        let cells = fit.cells();
        let ways = fit.ways(&cells);
        let orders = if terms.has_stacks { fit.orders(&cells, &ways) } else { Vec::new() };
        layouts.extend([cells, ways, orders].concat());
    }
    layouts
}

/// Each layout by which some table shows some sample position exactly, once.
pub(super) fn exact_layouts(tables: impl IntoIterator<Item = Table>, terms: &Terms) -> Vec<Layout> {
    let mut layouts = Vec::new();
    for table in tables {
        for (layout, _) in terms.samples.iter().flat_map(|spots| fitting(&table, spots, 0, terms)) {
            if !layouts.contains(&layout) {
                layouts.push(layout);
            }
        }
    }
    layouts
}

fn subjects(table: &Table, width: usize, terms: &Terms) -> Vec<Subject> {
    let mut subjects = Vec::new();
    for first in [1, 0] {
        subjects.extend((0..width).map(|column| Subject::Item { column, first }));
        if !terms.has_stacks {
            let width = terms.side as i32 + 2 * first;
            subjects.push(Subject::Cell(match table.indices.len() {
                1 => Field::CellNumber { column: 0, width, first },
                _ => Field::RowAndCol { row: 0, col: 1, first },
            }));
        }
    }
    subjects
}

/// A table in which every item has its one row.
struct Fit<'a> {
    table: &'a Table,
    subject: Subject,
    entries: Vec<Entry<'a>>,
    width: usize,
    slack: usize,
    terms: &'a Terms,
}

type Fitting = Vec<(Layout, usize)>;

impl Fit<'_> {
    fn cells(&self) -> Fitting {
        if let Subject::Cell(_) = self.subject {
            return Vec::new();
        }
        let (side, mut fields) = (self.terms.side as i32, Vec::new());
        for column in 0..self.width {
            for first in [0, 1] {
                let others = (0..self.width).filter(|col| col.abs_diff(column) == 1);
                fields.extend(others.map(|col| Field::RowAndCol { row: column, col, first }));
                let widths = side + first..=side + 2 * first;
                fields.extend(widths.map(|width| Field::CellNumber { column, width, first }));
            }
        }
        self.those_that_fit(fields, |spot| spot.cell)
    }

    fn ways(&self, cells: &Fitting) -> Fitting {
        let mut fields = Vec::new();
        let holds_cells =
            |column| !cells.is_empty() && cells.iter().all(|(it, _)| it.field.uses(column));
        for column in
            (0..self.width).filter(|&it| !self.table.indices.contains(&it) && !holds_cells(it))
        {
            fields.push(Field::Arrow { column });
            fields.extend(
                [(column, column + 1), (column + 1, column)]
                    .map(|(row, col)| Field::Offset { row, col }),
            );
            let side = self.terms.side as i32;
            fields.extend((side..=side + 2).map(|width| Field::Step { column, width }));
            fields
                .extend((0..self.terms.codings.len()).map(|coding| Field::Code { column, coding }));
        }
        let is_uniform = self.entries.iter().all(|(spot, _)| spot.way == self.entries[0].0.way);
        let mut ways = self.those_that_fit(fields, |spot| spot.way);
        // Numbers that go round fit a few directions by chance, whatever they are.
        ways.retain(|&(layout, wrong)| match layout.field {
            Field::Code { column, .. } if wrong > 0 => {
                self.entries.iter().all(|(_, row)| number(row, column).is_none_or(|it| it <= 8))
            }
            _ => true,
        });
        for (layout, _) in &mut ways {
            if let Field::Code { coding, .. } = layout.field {
                layout.is_usual = self.terms.codings[coding].is_usual;
                // Four pieces fit some numbering by chance. Fifteen fish do not.
                layout.is_weak = self.terms.has_stacks && (is_uniform || !layout.is_usual);
            }
        }
        ways
    }

    fn orders(&self, cells: &Fitting, ways: &Fitting) -> Fitting {
        let mut orders = Vec::new();
        for column in (0..self.width).filter(|&column| !self.is_subject(column)) {
            let counts_from = |first: &i32| {
                let is_wrong =
                    |(spot, row): &&Entry| number(row, column) != Some(spot.height + first);
                self.entries.iter().filter(is_wrong).count() <= self.slack
            };
            let mut add = |field, is_weak, is_usual| {
                orders.push((Layout { subject: self.subject, field, is_weak, is_usual }, 0));
            };
            if self.table.indices.contains(&column) {
                let holds_the_item =
                    matches!(self.subject, Subject::Item { column: at, .. } if at > column);
                if holds_the_item && !cells.is_empty() && [0, 1].iter().any(counts_from) {
                    add(Field::Index { column, from_top: false }, false, true);
                    add(Field::Index { column, from_top: true }, false, false);
                }
            } else if ways.is_empty() || !ways.iter().all(|(it, _)| it.field.uses(column)) {
                for first in [0, 1].into_iter().filter(counts_from) {
                    add(Field::Height { column, first }, true, true);
                }
            }
        }
        orders
    }

    fn those_that_fit(&self, fields: Vec<Field>, right: fn(&Spot) -> Pair) -> Fitting {
        let mut found = Vec::new();
        for field in fields {
            let is_wrong = |(spot, row): &&Entry| field.read(row, self.terms) != Some(right(spot));
            let wrong = self.entries.iter().filter(is_wrong).take(self.slack + 1).count();
            if wrong <= self.slack
                && !(0..self.width).any(|it| self.is_subject(it) && field.uses(it))
            {
                found.push((
                    Layout { subject: self.subject, field, is_weak: false, is_usual: true },
                    wrong,
                ));
            }
        }
        found
    }

    fn is_subject(&self, at: usize) -> bool {
        match self.subject {
            Subject::Item { column, .. } => column == at,
            Subject::Cell(field) => field.uses(at),
        }
    }
}

fn number(row: &Row, column: usize) -> Option<i32> {
    if let Token::Number(number) = row.get(column)? { Some(*number) } else { None }
}
