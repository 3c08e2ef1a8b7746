//! A position as Python's `StackState`, and such a state as text.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::python::arguments::Value;
use crate::python::results::{Pair, cell, public};
use crate::stack::printed::Printed;
use crate::stack::{Direction, Piece, Position, Rules};
use crate::{Error, Shape};

/// A piece's row, column, direction code and height.
type Place = (u16, u16, u8, u16);

/// `colors` are the board's, which all its states share.
pub(super) fn to_state<'py>(
    shape: Shape,
    rules: Rules,
    position: &Position,
    colors: &Value<'py>,
) -> PyResult<Value<'py>> {
    let py = colors.py();
    let place = |&Piece { cell, direction, height }| (cell.row, cell.col, direction.code(), height);
    public!(py, "StackState").call1((
        (shape.rows(), shape.cols()),
        colors,
        PyTuple::new(py, position.pieces().iter().map(place))?,
        position.next_piece(),
        rules.goal(),
        rules.bottom_only(),
    ))
}

#[pyfunction]
pub(in crate::python) fn stack_state_text(
    shape: Pair,
    colors: &[u8],
    places: Vec<Place>,
    next_piece: Option<u16>,
) -> PyResult<String> {
    let piece = |(row, col, code, height): Place| {
        Some(Piece {
            cell: cell((row, col)),
            direction: Direction::from_code(code.into())?,
            height,
        })
    };
    let shape = Shape::new(shape.0, shape.1);
    let pieces: Option<Vec<_>> = places.into_iter().map(piece).collect();
    let is_whole = !colors.is_empty() && colors.len() == shape.area();
    let pieces = &pieces.filter(|_| is_whole).ok_or(Error::Damaged)?;
    Ok(Printed { shape, colors, pieces, next_piece }.to_string())
}
