//! A batch that Python threads share and change.
//!
//! Long work is done on a snapshot, without the GIL, and counts only if no other thread changed the
//! batch meanwhile. So a failed call changes nothing, and no lock is held when a process forks.

use std::sync::Mutex;

use pyo3::prelude::*;

use super::arguments::Value;
use super::running::run;
use crate::parallel::lock;
use crate::{Result, Runner};

/// An edit of more bytes than this would hold the GIL for too long.
const MAX_BYTES_IN_PLACE: usize = 1 << 26;

/// The batch, and how often it has changed. The lock is only ever taken with the GIL.
pub(super) struct Current<B>(Mutex<(B, u64)>);

impl<B: Clone + Send + Sync> Current<B> {
    pub fn new(batch: B) -> Self {
        Self(Mutex::new((batch, 0)))
    }

    /// It shares the batch's memory, and never changes.
    pub fn snapshot(&self) -> B {
        self.read(B::clone)
    }

    /// For quick reading that calls no Python.
    pub fn read<T>(&self, read: impl FnOnce(&B) -> T) -> T {
        read(&lock(&self.0).0)
    }

    pub fn replace(
        &self,
        py: Python,
        threads: Option<&Value>,
        change: impl Fn(B, &Runner) -> Result<B> + Sync,
    ) -> PyResult<()> {
        loop {
            let (before, changes) = lock(&self.0).clone();
            let after = run(py, threads, |runner| change(before, runner))?;
            let mut current = lock(&self.0);
            if current.1 == changes {
                *current = (after, changes + 1);
                return Ok(());
            }
        }
    }

    /// Makes an edit of about this many `bytes`: in the batch's own memory, if `works_in_place`.
    pub fn edit(
        &self,
        py: Python,
        bytes: usize,
        works_in_place: impl FnOnce(&B) -> bool,
        edit: impl Fn(&mut B, &Runner) -> Result<()> + Sync,
    ) -> PyResult<()> {
        let mut current = lock(&self.0);
        if bytes <= MAX_BYTES_IN_PLACE && works_in_place(&current.0) {
            current.1 += 1;
            let edited = edit(&mut current.0, &Runner::default());
            drop(current);
            return Ok(edited?);
        }
        drop(current);
        self.replace(py, None, |mut batch, runner| edit(&mut batch, runner).map(|()| batch))
    }
}
