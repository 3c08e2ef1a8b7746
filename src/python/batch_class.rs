//! The methods that every game's batch has.

/// Declares `$Class`, the batch of `$GameClass`. It needs what `game_class!` needs.
macro_rules! batch_class {
    ($Class:ident, $GameClass:ident, $game:ident, rules($($rule:ident),+), recipe($($part:ident),+)) => {
        #[pyclass(module = "gridgames._native", frozen)]
        pub(in crate::python) struct $Class(crate::python::current::Current<crate::$game::Batch>);

        const _: () = {
            use numpy::PyReadonlyArray1;
            use pyo3::IntoPyObjectExt;
            use pyo3::types::{PyBytes, PyType};

            use super::{arrays, options};
            use crate::memory::{self, ensure_room_for_game};
            use crate::parallel::{boards_per_job, runs};
            use crate::python::arguments::{self, Value};
            use crate::python::arrays::owned;
            use crate::python::current::Current;
            use crate::python::errors::BoardError;
            use crate::python::files::{Source, to_python};
            use crate::python::indices;
            use crate::python::running::run;
            use crate::$game::{Batch, read};

            impl From<Batch> for $Class {
                fn from(batch: Batch) -> Self {
                    Self(Current::new(batch))
                }
            }

            /// The boards of one of Python's batches or games, and whether it is a batch.
            fn boards_of(name: &str, part: &Value) -> PyResult<(Batch, bool)> {
                part.py().check_signals()?;
                let core = part.getattr("_core").unwrap_or_else(|_| part.clone());
                if let Ok(batch) = core.cast::<$Class>() {
                    return Ok((batch.get().0.snapshot(), true));
                }
                let Ok(game) = core.cast::<$GameClass>() else {
                    let wanted = concat!("a ", stringify!($GameClass), " or a ", stringify!($Class));
                    return arguments::wrong_type(name, &part.get_type(), wanted);
                };
                Ok((Batch::of_game(&game.try_borrow()?.0)?, false))
            }

            #[pymethods]
            impl $Class {
                #[new]
                fn new(boards: &Value, $($rule: &Value),+) -> PyResult<Self> {
                    arrays::build(boards, options::rules($($rule),+)?).map(Self::from)
                }

                #[classmethod]
                fn parse(_: &Bound<PyType>, text: &Value, $($rule: Option<&Value>),+) -> PyResult<Self> {
                    let given = options::given_rules($($rule),+)?;
                    let mut boards = read(Source::new(text)?);
                    let batch = boards.feed(|all| Batch::from_boards(all, Default::default()))?;
                    Ok(batch.with_rules(given.over(boards.rules()))?.into())
                }

                #[staticmethod]
                #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
                fn random(
                    count: &Value,
                    seed: &Value,
                    first: &Value,
                    threads: Option<&Value>,
                    $($part: &Value,)+
                    $($rule: &Value),+
                ) -> PyResult<Self> {
                    let (py, seed) = (seed.py(), arguments::seed(seed)?);
                    let (first, stop) = arguments::index_range(first, count)?;
                    let (recipe, rules) = (options::recipe($($part),+)?, options::rules($($rule),+)?);
                    run(py, threads, |runner| Batch::random(&recipe, rules, seed, first..stop, runner))
                        .map(Self::from)
                }

                /// The boards of `seed` with any `indices`.
                #[staticmethod]
                #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
                fn random_at(
                    seed: u64,
                    indices: PyReadonlyArray1<u64>,
                    $($part: &Value,)+
                    $($rule: &Value),+
                ) -> PyResult<Self> {
                    let (py, indices) = (indices.py(), owned(&indices)?);
                    let (recipe, rules) = (options::recipe($($part),+)?, options::rules($($rule),+)?);
                    let (count, index_of) = (indices.len(), |board| indices[board]);
                    run(py, None, |on| Batch::random_at(&recipe, rules, seed, count, index_of, on))
                        .map(Self::from)
                }

                #[classmethod]
                fn concat(_: &Bound<PyType>, parts: &Value) -> PyResult<Self> {
                    let mut batches = Vec::new();
                    for (at, part) in parts.try_iter()?.enumerate() {
                        batches.push(boards_of(&format!("parts[{at}]"), &part?)?.0);
                    }
                    run(parts.py(), None, |runner| Batch::concat(&batches, runner)).map(Self::from)
                }

                #[classmethod]
                fn from_bytes(_: &Bound<PyType>, py: Python, stored: &[u8]) -> PyResult<Self> {
                    run(py, None, |runner| Batch::from_bytes(stored, runner)).map(Self::from)
                }

                fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
                    let batch = self.0.snapshot();
                    to_python(py, &run(py, None, |runner| batch.to_bytes(runner))?)
                }

                fn to_text<'py>(&self, rules: &Value<'py>) -> PyResult<Value<'py>> {
                    let (py, batch, mut text) = (rules.py(), self.0.snapshot(), Vec::new());
                    if arguments::flag("rules", rules)? {
                        text = batch.rules().to_text().into_bytes();
                    }
                    for boards in runs(batch.len(), boards_per_job(batch.bytes_each())) {
                        py.check_signals()?;
                        memory::extend(&mut text, batch.to_text(boards)?.as_bytes())?;
                    }
                    let bytes = to_python(py, &text)?;
                    drop(text);
                    bytes.call_method0("decode")
                }

                /// One array of the starting boards.
                fn starts<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Value<'py>> {
                    arrays::starts(py, &self.0.snapshot(), name)
                }

                fn copy(&self) -> Self {
                    self.0.snapshot().into()
                }

                fn __len__(&self) -> usize {
                    self.0.read(Batch::len)
                }

                #[getter]
                fn shape(&self) -> (usize, usize) {
                    self.0.read(|batch| (batch.shape().rows(), batch.shape().cols()))
                }

                /// How many such boards, with their answers, fit in this many `bytes`: at least one.
                fn boards_in(&self, bytes: usize) -> usize {
                    (bytes / (self.0.read(Batch::bytes_each) + size_of::<i64>())).max(1)
                }

                /// A game for a number, and a batch for any other index.
                fn get<'py>(&self, index: &Value<'py>) -> PyResult<Value<'py>> {
                    let py = index.py();
                    if let Some(board) = indices::one(index, self.__len__())? {
                        ensure_room_for_game()?;
                        let game = self.0.read(|batch| batch.game(board));
                        return game.map($GameClass).into_bound_py_any(py);
                    }
                    let (boards, batch) = (indices::all(index, self.__len__())?, self.0.snapshot());
                    let part = run(py, None, |runner| batch.select(&boards, runner))?;
                    Self::from(part).into_bound_py_any(py)
                }

                fn assign(&self, index: &Value, part: &Value) -> PyResult<()> {
                    let boards = indices::all(index, self.__len__())?;
                    let (part, is_batch) = boards_of("the new part", part)?;
                    if is_batch && part.len() != boards.len() {
                        let (picked, given) = (boards.len(), part.len());
                        return Err(BoardError::new_err(format!(
                            "the index picks {picked} boards, but the new part has {given}"
                        )));
                    }
                    self.0.edit(
                        index.py(),
                        boards.len().saturating_mul(part.bytes_each()),
                        |batch| batch.assigns_in_place(&part),
                        |batch, runner| batch.assign(&boards, &part, runner),
                    )
                }

                fn reset(&self, py: Python, index: Option<&Value>) -> PyResult<()> {
                    let boards = index.map(|it| indices::all(it, self.__len__())).transpose()?;
                    let count = boards.as_ref().map_or(0, Vec::len);
                    self.0.edit(
                        py,
                        count.saturating_mul(self.0.read(Batch::bytes_each)),
                        Batch::resets_in_place,
                        |batch, runner| batch.reset(boards.as_deref(), runner),
                    )
                }
            }
        };
    };
}
pub(super) use batch_class;
