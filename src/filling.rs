//! A buffer of results for each board, written on all of a runner's threads.

use std::sync::atomic::AtomicI64;

use bytemuck::Zeroable;

use crate::memory::zeroed;
use crate::parallel::{Watch, boards_per_job};
use crate::{Result, Runner};

/// `each` items for every one of `boards`, written by `fill` on all the runner's threads.
pub(crate) fn filled<T: Zeroable + Send>(
    boards: usize,
    each: usize,
    runner: &Runner,
    fill: impl Fn(usize, &mut [T]) + Sync,
) -> Result<Vec<T>> {
    let mut buffer = zeroed(boards, each)?;
    if buffer.is_empty() {
        return Ok(buffer);
    }
    let size = boards_per_job(each);
    runner.each(buffer.chunks_mut(size * each).enumerate(), |(job, items), _| {
        (job * size..).zip(items.chunks_exact_mut(each)).for_each(|(board, own)| fill(board, own));
        Ok(())
    })?;
    Ok(buffer)
}

/// As [`filled`], for work that is long or can fail. Of several errors, the first board's counts.
pub(crate) fn try_filled<T: Zeroable + Send>(
    boards: usize,
    each: usize,
    boards_per_job: usize,
    runner: &Runner,
    fill: impl Fn(usize, &mut [T], &mut Watch) -> Result<()> + Sync,
) -> Result<Vec<T>> {
    let mut buffer = zeroed(boards, each)?;
    try_fill(&mut buffer, each, boards_per_job, runner, fill).map(|()| buffer)
}

/// As [`try_filled`], in a buffer that is there already.
pub(crate) fn try_fill<T: Send>(
    buffer: &mut [T],
    each: usize,
    boards_per_job: usize,
    runner: &Runner,
    fill: impl Fn(usize, &mut [T], &mut Watch) -> Result<()> + Sync,
) -> Result<()> {
    runner.in_order(buffer.chunks_mut(boards_per_job * each), |job, items, watch| {
        let count = items.len() / each;
        let mut boards = (job * boards_per_job..).zip(items.chunks_exact_mut(each));
        boards.try_for_each(|(board, own)| fill(board, own, watch))?;
        watch.count_done(count);
        Ok(())
    })
}

/// The answers that threads wrote, in the same memory.
pub(crate) fn into_plain(answers: Vec<AtomicI64>) -> Vec<i64> {
    answers.into_iter().map(AtomicI64::into_inner).collect()
}
