//! Shark boards from arrays, and back.

use pyo3::prelude::*;

use crate::filling::filled;
use crate::python::arguments::{self, Value};
use crate::python::arrays::{
    Array, ArrayChunk, Wide, optional, read_only, shaped, signed, with_slice,
};
use crate::python::results::public;
use crate::python::running::{check_parts, run};
use crate::shark::builder::Builder;
use crate::shark::setup::SharkSetup;
use crate::shark::{Batch, BatchState, Rules};

/// Takes what `_shark/position.py` prepares. The count is `None` for a game's only board.
pub(super) fn build(boards: &Value, rules: Rules) -> PyResult<Batch> {
    type Chunk<'py, T> = (ArrayChunk<'py>, ArrayChunk<'py>, T, T, T);
    let (count, size, has_sharks, chunks): (Option<u64>, _, _, Value) = boards.extract()?;
    let count = count.map(arguments::boards).transpose()?;
    let mut builder = Builder::new(size, rules, count, has_sharks)?;
    let cells_in_all = count.unwrap_or(1).saturating_mul(builder.shape().area());
    for chunk in chunks.try_iter()? {
        let (fish, directions, cells, ways, scores): Chunk<Option<Wide>> = chunk?.extract()?;
        let (cells, ways, scores) = (optional(&cells)?, optional(&ways)?, optional(&scores)?);
        let shark_of = |index: usize| SharkSetup {
            cell: cells.map_or(SharkSetup::NONE.cell, |all| all.as_chunks().0[index]),
            direction: ways.map_or(0, |all| all[index]),
            score: scores.map_or(0, |all| all[index]),
        };
        with_slice!(fish, {
            with_slice!(
                directions,
                check_parts(cells_in_all, builder.parts(fish, directions, shark_of)?)?
            );
        });
    }
    if count.is_some() && has_sharks {
        return run(boards.py(), None, |runner| builder.finish().packed_if_possible(runner));
    }
    Ok(builder.finish())
}

/// The starting `fish` or `directions`.
pub(super) fn starts<'py>(py: Python<'py>, batch: &Batch, name: &str) -> Array<'py> {
    let (shape, is_fish) = (batch.shape(), name == "fish");
    let copy = |index, own: &mut [u8]| {
        let board = batch.board(index);
        own.copy_from_slice(if is_fish { board.fish() } else { board.directions() });
    };
    let grids = run(py, None, |runner| filled(batch.len(), shape.area(), runner, copy))?;
    read_only(signed(py, grids, &[batch.len(), shape.rows(), shape.cols()])?)
}

pub(super) fn state<'py>(py: Python<'py>, batch: &Batch) -> PyResult<Value<'py>> {
    let (count, state) = (batch.len(), run(py, None, |runner| batch.state(runner))?);
    let BatchState { fish, directions, shark, shark_direction, score, done, prey } = state;
    let grids = [count, batch.shape().rows(), batch.shape().cols()];
    public!(py, "SharkBatchState").call1((
        signed(py, fish, &grids)?,
        signed(py, directions, &grids)?,
        shaped(py, shark, &[count, 2])?,
        signed(py, shark_direction, &[count])?,
        shaped(py, score, &[count])?,
        shaped(py, done, &[count])?,
        signed(py, prey, &[count, batch.reach()])?,
    ))
}
