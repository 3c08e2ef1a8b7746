//! Long calls: other Python threads go on, progress is reported, and Ctrl-C ends them.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pyo3::prelude::*;

use super::arguments::{self, Value};
use crate::{Result, Runner, SimdLevel};

/// Set only by the tests: the place in [`levels`], from 1.
static CHOSEN_LEVEL: AtomicUsize = AtomicUsize::new(0);

/// Fewer are checked in about a millisecond, and more threads would cost half as much again.
const CELLS_FOR_THREADS: usize = 1 << 22;

/// Runs `work` without the GIL, on `threads` threads or all cores.
pub(super) fn run<T: Send>(
    py: Python,
    threads: Option<&Value>,
    work: impl FnOnce(&Runner) -> Result<T> + Send,
) -> PyResult<T> {
    run_with_progress(py, threads, None, work)
}

/// Also calls `progress` now and then with the number of boards done.
pub(super) fn run_with_progress<T: Send>(
    py: Python,
    threads: Option<&Value>,
    progress: Option<Py<PyAny>>,
    work: impl FnOnce(&Runner) -> Result<T> + Send,
) -> PyResult<T> {
    let threads = arguments::threads(threads)?;
    let result = py.detach(|| observed(threads, progress.as_ref(), work))?;
    // A late Ctrl-C must come before the caller changes anything.
    py.check_signals().map(|()| result)
}

/// Runs `work` so that an exception from a signal handler, or from `progress`, ends it.
fn observed<T>(
    threads: usize,
    progress: Option<&Py<PyAny>>,
    work: impl FnOnce(&Runner) -> Result<T>,
) -> PyResult<T> {
    let raised = Cell::new(None);
    let observer = |done: u64| {
        let report = Python::attach(|py| {
            py.check_signals()?;
            progress.iter().try_for_each(|progress| progress.call1(py, (done,)).map(drop))
        });
        let Err(error) = report else { return ControlFlow::Continue(()) };
        raised.set(Some(error));
        ControlFlow::Break(())
    };
    let mut runner = Runner::default().threads(threads).observer(&observer);
    if let Some(place) = CHOSEN_LEVEL.load(Relaxed).checked_sub(1) {
        runner = runner.simd(levels().nth(place).flatten());
    }
    let result = work(&runner);
    raised.take().map_or_else(|| Ok(result?), Err)
}

/// Runs short jobs that check part of a batch of this many `cells`. They read Python's memory, so it
/// keeps the GIL. The first one's error counts.
pub(super) fn check_parts(
    cells: usize,
    jobs: impl ExactSizeIterator<Item = impl FnOnce() -> Result<()>> + Send,
) -> Result<()> {
    let threads = if cells < CELLS_FOR_THREADS { 1 } else { 0 };
    Runner::default().threads(threads).in_order(jobs, |_, job, _| job())
}

#[pyfunction]
pub(super) fn cores() -> usize {
    crate::parallel::cores()
}

/// No SIMD at all, and then each level of this CPU.
fn levels() -> impl Iterator<Item = Option<SimdLevel>> {
    [None].into_iter().chain(SimdLevel::available().into_iter().map(Some))
}

/// For the tests: how many levels there are.
#[pyfunction]
pub(super) fn simd_levels() -> usize {
    levels().count()
}

/// For the tests: makes all later calls use the level with this index or, with `None`, the best.
#[pyfunction]
pub(super) fn use_simd_level(index: Option<u8>) {
    CHOSEN_LEVEL.store(index.map_or(0, |index| usize::from(index) + 1), Relaxed);
}
