//! The shark game's options, from Python's values.

use pyo3::prelude::*;

use crate::python::arguments::{Value, cell_or_size};
use crate::shark::{Board, Game, GivenRules, Recipe, Rules, checked_shape};

pub(super) fn rules(start: &Value) -> PyResult<Rules> {
    Ok(Rules::checked(cell_or_size("start", start)?)?)
}

pub(super) fn given_rules(start: Option<&Value>) -> PyResult<GivenRules> {
    Ok(GivenRules::checked(start.map(|start| cell_or_size("start", start)).transpose()?)?)
}

pub(super) fn recipe(shape: &Value) -> PyResult<Recipe> {
    let (rows, cols) = cell_or_size("shape", shape)?;
    Ok(Recipe::of(checked_shape(rows, cols)?))
}

/// Fails if the start is off the board.
pub(super) fn new_game(board: Board, rules: Rules) -> crate::Result<Game> {
    Game::new(board, rules)
}
