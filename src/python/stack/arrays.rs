//! Stack boards from arrays, and back.

use pyo3::prelude::*;

use crate::filling::filled;
use crate::python::arguments::{self, Value};
use crate::python::arrays::{
    Array, ArrayChunk, Wide, optional, read_only, shaped, signed, with_slice,
};
use crate::python::results::public;
use crate::python::running::{check_parts, run};
use crate::stack::builder::{Builder, Setup};
use crate::stack::{Batch, Piece, Rules, Tally};

/// Takes what `_stack/position.py` prepares. The count is `None` for a game's only board.
pub(super) fn build(boards: &Value, rules: Rules) -> PyResult<Batch> {
    type Chunk<'py, T> = (ArrayChunk<'py>, ArrayChunk<'py>, T, T, T, T);
    let (count, size, pieces_each, chunks): (Option<u64>, _, _, Value) = boards.extract()?;
    let count = count.map(arguments::boards).transpose()?;
    let mut builder = Builder::new(size, pieces_each, rules, count)?;
    let cells_each = ((size.0 * size.1) as usize).max(pieces_each);
    let cells_in_all = count.unwrap_or(1).saturating_mul(cells_each);
    for chunk in chunks.try_iter()? {
        let (colors, pieces, heights, next, turns, done): Chunk<Option<Wide>> = chunk?.extract()?;
        let (heights, next_pieces) = (optional(&heights)?, optional(&next)?);
        let (turns, done) = (optional(&turns)?, optional(&done)?);
        with_slice!(colors, {
            with_slice!(pieces, {
                let pieces = pieces.as_chunks().0;
                let setup = Setup { colors, pieces, heights, next_pieces, turns, done };
                check_parts(cells_in_all, builder.parts(setup)?)?;
            });
        });
    }
    Ok(builder.finish()?)
}

/// The starting `colors` or `pieces`.
pub(super) fn starts<'py>(py: Python<'py>, batch: &Batch, name: &str) -> Array<'py> {
    if name == "pieces" {
        return read_only(places(py, batch.starting_pieces(), batch.pieces_each())?);
    }
    let (colors, shape) = (bytemuck::cast_slice(batch.colors()), batch.shape());
    let area = shape.area();
    let copy = |index, own: &mut [u8]| own.copy_from_slice(&colors[index * area..][..area]);
    let colors = run(py, None, |runner| filled(batch.len(), area, runner, copy))?;
    read_only(signed(py, colors, &[batch.len(), shape.rows(), shape.cols()])?)
}

pub(super) fn state<'py>(py: Python<'py>, batch: &Batch) -> PyResult<Value<'py>> {
    let (count, each, pieces) = (batch.len(), batch.pieces_each(), batch.pieces());
    public!(py, "StackBatchState").call1((
        places(py, pieces, each)?,
        listed(py, &[count, each], |at| i32::from(pieces[at].height))?,
        listed(py, &[count], |index| batch.turn(index).0 as i64)?,
        listed(py, &[count], |index| batch.turn(index).1)?,
        listed(py, &[count], |index| batch.next_piece(index).map_or(0, i32::from))?,
    ))
}

pub(super) fn tally<'py>(py: Python<'py>, all: &[Tally]) -> PyResult<Value<'py>> {
    let column = |field: fn(&Tally) -> i64| listed(py, &[all.len()], |index| field(&all[index]));
    public!(py, "StackTally").call1((
        column(|it| it.answer)?,
        column(|it| it.moves)?,
        column(|it| it.bounces)?,
        column(|it| it.flips)?,
        column(|it| it.carried)?,
        column(|it| it.tallest)?,
    ))
}

/// Row, column and direction of every piece.
fn places<'py>(py: Python<'py>, pieces: &[Piece], each: usize) -> Array<'py> {
    let describe = |index: usize, fields: &mut [i32]| {
        let Piece { cell, direction, .. } = pieces[index];
        fields.copy_from_slice(&[cell.row.into(), cell.col.into(), direction.code().into()]);
    };
    let places = run(py, None, |runner| filled(pieces.len(), 3, runner, describe))?;
    shaped(py, places, &[pieces.len() / each, each, 3])
}

/// An array of this shape, from the value at each flat index.
fn listed<'py, T: numpy::Element + bytemuck::Zeroable>(
    py: Python<'py>,
    shape: &[usize],
    value: impl Fn(usize) -> T + Sync,
) -> Array<'py> {
    let fill = |index, out: &mut [T]| out[0] = value(index);
    shaped(py, run(py, None, |runner| filled(shape.iter().product(), 1, runner, fill))?, shape)
}
