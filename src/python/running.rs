//! Long calls: other Python threads go on, progress is reported, and Ctrl-C ends them.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

use pyo3::prelude::*;

use crate::tally::Tally;
use crate::{Result, Runner};

/// Runs `work` without the GIL, on `threads` threads or all cores.
pub(super) fn run<T: Send>(
    py: Python,
    threads: Option<usize>,
    work: impl FnOnce(&Runner) -> Result<T> + Send,
) -> PyResult<T> {
    run_with_progress(py, threads, None, work)
}

/// Also calls `progress` now and then with the number of boards done.
pub(super) fn run_with_progress<T: Send>(
    py: Python,
    threads: Option<usize>,
    progress: Option<Py<PyAny>>,
    work: impl FnOnce(&Runner) -> Result<T> + Send,
) -> PyResult<T> {
    py.detach(|| observed(threads, progress.as_ref(), work))
}

/// Runs `work` so that an exception from a signal handler, or from `progress`, ends it.
pub(super) fn observed<T>(
    threads: Option<usize>,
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
    let result = work(&Runner::default().threads(threads.unwrap_or(0)).observer(&observer));
    raised.take().map_or_else(|| Ok(result?), Err)
}

pub(super) type Counts = (BTreeMap<i64, u64>, Vec<(usize, i64)>);

pub(super) fn counts(answers: &[i64], top: usize) -> Counts {
    let Tally { histogram, top } = Tally::of(answers, top);
    (histogram, top)
}
