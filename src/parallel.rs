//! Work over threads, with cancelling and progress.
//!
//! Threads live for one call. With no pool, a forked child has nothing to inherit and hang on.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::{Error, Result, SimdLevel};

const REPORT_EVERY: Duration = Duration::from_millis(40);
/// This many threads are started if asked for, even on fewer cores.
const ALWAYS_ALLOWED: usize = 8;

type Observer<'a> = &'a dyn Fn(u64) -> ControlFlow<()>;

/// How a long call may run. By default: on all cores, at the best SIMD level, unobserved.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    threads: Option<NonZero<usize>>,
    pub(crate) simd: Option<SimdLevel>,
    pub(crate) is_as_if_large: bool,
    observer: Option<Observer<'a>>,
    counts_boards: bool,
}

impl Default for Runner<'_> {
    fn default() -> Self {
        Self {
            threads: None,
            simd: Some(SimdLevel::best()),
            is_as_if_large: false,
            observer: None,
            counts_boards: true,
        }
    }
}

impl<'a> Runner<'a> {
    /// Uses at most this many threads, the calling one included. 0 stands for all cores.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZero::new(threads), ..self }
    }

    /// Solves batches at this SIMD level or, with `None`, one board at a time.
    #[doc(hidden)]
    pub fn simd(self, simd: Option<SimdLevel>) -> Self {
        Self { simd, ..self }
    }

    /// Takes the path of a large batch with any batch, so that tests of that path can be small.
    #[doc(hidden)]
    pub fn as_if_large(self) -> Self {
        Self { is_as_if_large: true, ..self }
    }

    /// Tells `observer`, many times a second and on the calling thread, how many boards are done.
    /// When it breaks, the call ends with [`Error::Stopped`].
    pub(crate) fn observer(self, observer: Observer<'a>) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// For a first pass over the boards: the observer can stop it, but is told that none is done.
    pub(crate) fn uncounted(self) -> Self {
        Self { counts_boards: false, ..self }
    }

    /// Runs `work` on the calling thread.
    pub(crate) fn alone<T>(&self, work: impl FnOnce(&mut Watch) -> Result<T>) -> Result<T> {
        work(&mut Watch::new(&self.shared(), self.observer))
    }

    /// Threads beyond the cores gain nothing, and hundreds of them can exhaust the memory.
    pub(crate) fn max_threads(&self) -> usize {
        match self.threads.map(NonZero::get) {
            None => cores(),
            Some(few @ ..=ALWAYS_ALLOWED) => few,
            Some(many) => many.min(cores().max(ALWAYS_ALLOWED)),
        }
    }

    /// Runs `work` once on each of at most `useful` threads. The first error stops them all.
    pub(crate) fn spread(
        &self,
        useful: usize,
        work: impl Fn(&mut Watch) -> Result<()> + Sync,
    ) -> Result<()> {
        if useful <= 1 {
            return self.alone(work);
        }
        let (threads, shared) = (self.max_threads(), self.shared());
        thread::scope(|scope| {
            let (running, all_ended) = mpsc::channel::<()>();
            for _ in 1..useful.min(threads) {
                let (running, shared, work) = (running.clone(), &shared, &work);
                // If the system has no more threads to give, fewer do the same work.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    let _guard = StopOnPanic(shared);
                    shared.note(work(&mut Watch::new(shared, None)));
                    drop(running);
                });
            }
            drop(running);
            let _guard = StopOnPanic(&shared);
            let mut watch = Watch::new(&shared, self.observer);
            shared.note(work(&mut watch));
            while all_ended.recv_timeout(REPORT_EVERY) == Err(RecvTimeoutError::Timeout) {
                shared.note(watch.check());
            }
        });
        lock(&shared.error).take().map_or(Ok(()), Err)
    }

    fn shared(&self) -> Shared {
        Shared { counts_boards: self.counts_boards, ..Shared::default() }
    }

    /// Hands each of the `jobs` to whichever thread is free.
    pub(crate) fn each<J>(
        &self,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(J, &mut Watch) -> Result<()> + Sync,
    ) -> Result<()> {
        let useful = jobs.len();
        let jobs = Queue::new(jobs);
        self.spread(useful, |watch| {
            while let Some(job) = jobs.take() {
                work(job, watch)?;
                watch.check()?;
            }
            Ok(())
        })
    }

    /// As [`each`](Self::each), with each job's number. Of several errors, the first job's counts.
    pub(crate) fn in_order<J>(
        &self,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(usize, J, &mut Watch) -> Result<()> + Sync,
    ) -> Result<()> {
        let (first_error, failed_job) = (Mutex::new(None), AtomicUsize::new(usize::MAX));
        self.each(jobs.enumerate(), |(number, job), watch| {
            if number > failed_job.load(Relaxed) {
                return Ok(());
            }
            match work(number, job, watch) {
                done @ (Ok(()) | Err(Error::Stopped)) => done,
                Err(error) => {
                    let mut first_error = lock(&first_error);
                    if number < failed_job.fetch_min(number, Relaxed) {
                        *first_error = Some(error);
                    }
                    Ok(())
                }
            }
        })?;
        lock(&first_error).take().map_or(Ok(()), Err)
    }
}

/// How many cores this process may use.
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// A panic in one worker reaches the caller through the scope, so the others need not add theirs.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
struct Shared {
    stop: AtomicBool,
    counts_boards: bool,
    boards_done: AtomicU64,
    error: Mutex<Option<Error>>,
}

impl Shared {
    fn note(&self, result: Result<()>) {
        if let Err(error) = result {
            lock(&self.error).get_or_insert(error);
            self.stop.store(true, Relaxed);
        }
    }
}

/// The other workers may be waiting for this one's work, and the scope waits for them.
struct StopOnPanic<'a>(&'a Shared);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        self.0.stop.fetch_or(thread::panicking(), Relaxed);
    }
}

/// A worker's link to its caller.
pub(crate) struct Watch<'a> {
    shared: &'a Shared,
    observer: Option<Observer<'a>>,
    report_at: Option<Instant>,
    unchecked_moves: usize,
}

impl<'a> Watch<'a> {
    fn new(shared: &'a Shared, observer: Option<Observer<'a>>) -> Self {
        Self { shared, observer, report_at: None, unchecked_moves: 0 }
    }

    pub fn count_done(&self, boards: usize) {
        if self.shared.counts_boards {
            self.shared.boards_done.fetch_add(boards as u64, Relaxed);
        }
    }

    /// Notes work of about this many moves, and fails soon after the call is to stop.
    #[inline]
    pub fn spend(&mut self, moves: usize) -> Result<()> {
        self.unchecked_moves += moves;
        if self.unchecked_moves < 1 << 15 { Ok(()) } else { self.check() }
    }

    /// Fails if the call is to stop.
    pub fn check(&mut self) -> Result<()> {
        self.unchecked_moves = 0;
        if self.shared.stop.load(Relaxed) {
            return Err(Error::Stopped);
        }
        let Some(observer) = self.observer else { return Ok(()) };
        let now = Instant::now();
        if now >= *self.report_at.get_or_insert(now + REPORT_EVERY) {
            self.report_at = None;
            if observer(self.shared.boards_done.load(Relaxed)).is_break() {
                return Err(Error::Stopped);
            }
        }
        Ok(())
    }
}

/// Jobs known in advance, each taken by one thread.
pub(crate) struct Queue<I>(Mutex<I>);

impl<I: Iterator> Queue<I> {
    pub fn new(jobs: I) -> Self {
        Self(Mutex::new(jobs))
    }

    pub fn take(&self) -> Option<I::Item> {
        lock(&self.0).next()
    }
}

/// `0..count` in runs of `size`.
pub(crate) fn runs(
    count: usize,
    size: usize,
) -> impl ExactSizeIterator<Item = std::ops::Range<usize>> {
    (0..count).step_by(size).map(move |start| start..count.min(start + size))
}

/// How many boards of this many cells make a job that is short, yet worth handing out.
pub(crate) fn boards_per_job(cells: usize) -> usize {
    (1_usize << 17).div_ceil(cells)
}

/// Where busy threads leave parts of their job for threads that have run out of work.
pub(crate) struct WorkPool<J> {
    state: Mutex<PoolState<J>>,
    changed: Condvar,
    wanted: AtomicUsize,
}

struct PoolState<J> {
    jobs: Vec<J>,
    busy: usize,
}

impl<J> WorkPool<J> {
    pub fn new() -> Self {
        let state = Mutex::new(PoolState { jobs: Vec::new(), busy: 0 });
        Self { state, changed: Condvar::new(), wanted: AtomicUsize::new(0) }
    }

    /// Every thread calls this before its first job.
    pub fn join(&self) {
        lock(&self.state).busy += 1;
    }

    /// Calls `split` and passes on its job, but only if some thread is waiting for one.
    pub fn offer(&self, split: impl FnOnce() -> Option<J>) {
        if self.wanted.load(Relaxed) > 0 {
            let mut state = lock(&self.state);
            if state.jobs.len() < self.wanted.load(Relaxed) {
                state.jobs.extend(split());
                self.changed.notify_one();
            }
        }
    }

    /// Waits for a job. `None` once every thread is waiting.
    pub fn wait(&self, watch: &mut Watch) -> Result<Option<J>> {
        lock(&self.state).busy -= 1;
        self.wanted.fetch_add(1, Relaxed);
        loop {
            let mut state = lock(&self.state);
            if let Some(job) = state.jobs.pop() {
                state.busy += 1;
                self.wanted.fetch_sub(1, Relaxed);
                return Ok(Some(job));
            }
            if state.busy == 0 {
                self.changed.notify_all();
                return Ok(None);
            }
            drop(self.changed.wait_timeout(state, REPORT_EVERY));
            watch.check()?;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn a_panic_on_any_thread_ends_those_that_wait_for_it() {
        for caller_panics in [true, false] {
            let (pool, both, caller) = (WorkPool::<()>::new(), Barrier::new(2), thread::current());
            let work = |watch: &mut Watch| {
                pool.join();
                both.wait();
                assert_ne!(thread::current().id() == caller.id(), caller_panics, "on purpose");
                pool.wait(watch).map(drop)
            };
            let spread = || Runner::default().threads(2).spread(2, work);
            assert!(catch_unwind(AssertUnwindSafe(spread)).is_err());
        }
    }
}
