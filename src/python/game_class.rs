//! The methods that every game's class has.

/// Declares `$Class`, for the game in the module `$game`. The lists name its options.
///
/// The game's own bindings supply `arrays::{build, starts}` and `options::{rules, given_rules,
/// recipe, new_game}`.
macro_rules! game_class {
    ($Class:ident, $game:ident, rules($($rule:ident),+), recipe($($part:ident),+)) => {
        #[pyclass(module = "gridgames._native")]
        pub(in crate::python) struct $Class(pub crate::$game::Game);

        const _: () = {
            use pyo3::types::{PyBytes, PyList, PyTuple, PyType};

            use super::{arrays, options};
            use crate::memory::ensure_room_for_game;
            use crate::python::arguments::{self, Value};
            use crate::python::check::{FirstDifference, to_mistakes};
            use crate::python::files::{Source, to_python};
            use crate::$game::{Batch, Game, check::CATALOGUE, read};

            #[pymethods]
            impl $Class {
                #[new]
                fn new(boards: &Value, $($rule: &Value),+) -> PyResult<Self> {
                    ensure_room_for_game()?;
                    let batch = arrays::build(boards, options::rules($($rule),+)?)?;
                    Ok(Self(batch.game(0).ok_or(crate::Error::Damaged)?))
                }

                #[classmethod]
                fn parse(_: &Bound<PyType>, text: &Value, $($rule: Option<&Value>),+) -> PyResult<Self> {
                    ensure_room_for_game()?;
                    let given = options::given_rules($($rule),+)?;
                    let mut boards = read(Source::new(text)?);
                    Ok(Self(options::new_game(boards.only()?, given.over(boards.rules()))?))
                }

                #[staticmethod]
                fn parse_all<'py>(
                    text: &Value<'py>,
                    $($rule: Option<&Value>),+
                ) -> PyResult<Bound<'py, PyList>> {
                    ensure_room_for_game()?;
                    let given = options::given_rules($($rule),+)?;
                    let (mut boards, games) = (read(Source::new(text)?), PyList::empty(text.py()));
                    while let Some(board) = boards.next() {
                        games.append(Self(options::new_game(board?, given.over(boards.rules()))?))?;
                        ensure_room_for_game()?;
                    }
                    Ok(games)
                }

                #[staticmethod]
                #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
                fn random(
                    seed: &Value,
                    index: &Value,
                    $($part: &Value,)+
                    $($rule: &Value),+
                ) -> PyResult<Self> {
                    ensure_room_for_game()?;
                    let (seed, index) = (arguments::seed(seed)?, arguments::index(index)?);
                    let board = options::recipe($($part),+)?.board(seed, index);
                    Ok(Self(options::new_game(board, options::rules($($rule),+)?)?))
                }

                #[staticmethod]
                fn mistakes(py: Python) -> PyResult<Bound<PyTuple>> {
                    to_mistakes(py, CATALOGUE.listed())
                }

                #[classmethod]
                fn from_bytes(_: &Bound<PyType>, stored: &[u8]) -> PyResult<Self> {
                    ensure_room_for_game()?;
                    Ok(Self(Game::from_bytes(stored)?))
                }

                fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
                    to_python(py, &self.0.to_bytes()?)
                }

                fn to_text(&self, rules: &Value) -> PyResult<String> {
                    let (has_rules, board) = (arguments::flag("rules", rules)?, self.0.to_text()?);
                    Ok(if has_rules { self.0.rules().to_text() + &board } else { board })
                }

                /// One array of the starting board.
                fn starts<'py>(this: &Bound<'py, Self>, name: &str) -> PyResult<Value<'py>> {
                    let batch = Batch::of_game(&this.try_borrow()?.0)?;
                    arrays::starts(this.py(), &batch, name)?.get_item(0)
                }

                fn copy(&self) -> PyResult<Self> {
                    ensure_room_for_game()?;
                    Ok(Self(self.0.clone()))
                }

                #[getter]
                fn shape(&self) -> (usize, usize) {
                    (self.0.board().shape().rows(), self.0.board().shape().cols())
                }

                #[getter]
                fn done(&self) -> bool {
                    self.0.position().is_done()
                }

                /// Plays the right moves before a difference. Returns its frame in the replay.
                fn play_to(&mut self, difference: &FirstDifference) -> PyResult<usize> {
                    Ok(self.0.play_to(&difference.0.place)?)
                }

                fn reset(&mut self) {
                    self.0.reset();
                }
            }
        };
    };
}
pub(super) use game_class;
