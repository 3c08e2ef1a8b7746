//! The stack game's options, from Python's values.

use pyo3::prelude::*;

use crate::python::arguments::{Value, cell_or_size, chance, flag, whole};
use crate::stack::{Board, Game, GivenRules, Recipe, Rules};

pub(super) fn rules(goal: &Value, bottom_only: &Value) -> PyResult<Rules> {
    Ok(Rules::checked(whole("goal", goal)?, flag("bottom_only", bottom_only)?)?)
}

pub(super) fn given_rules(
    goal: Option<&Value>,
    bottom_only: Option<&Value>,
) -> PyResult<GivenRules> {
    let goal = goal.map(|goal| whole("goal", goal)).transpose()?;
    let bottom_only = bottom_only.map(|value| flag("bottom_only", value)).transpose()?;
    Ok(GivenRules::checked(goal, bottom_only)?)
}

pub(super) fn recipe(shape: &Value, pieces: &Value, red: &Value, blue: &Value) -> PyResult<Recipe> {
    let (size, pieces) = (cell_or_size("shape", shape)?, whole("pieces", pieces)?);
    Ok(Recipe::checked(size, pieces, chance("red", red)?, chance("blue", blue)?)?)
}

/// Any rules fit any board.
pub(super) fn new_game(board: Board, rules: Rules) -> crate::Result<Game> {
    Ok(Game::new(board, rules))
}
