//! One row of items for each board of a batch.

use std::sync::Arc;

use bytemuck::Zeroable;

use crate::{Error, Result, Runner, filling, memory};

/// Rows of one width. Clones share their memory until one of them is written to.
#[derive(Clone, Debug)]
pub(crate) struct Table<T> {
    width: usize,
    items: Arc<Vec<T>>,
}

impl<T: Zeroable + Copy + Send + Sync> Table<T> {
    pub fn new(width: usize, items: Vec<T>) -> Self {
        Self { width, items: Arc::new(items) }
    }

    /// A table of `rows` rows, written by `fill` on all the runner's threads.
    pub fn filled(
        rows: usize,
        width: usize,
        runner: &Runner,
        fill: impl Fn(usize, &mut [T]) + Sync,
    ) -> Result<Self> {
        filling::filled(rows, width, runner, fill).map(|items| Self::new(width, items))
    }

    /// The rows of one table after another. There is at least one, and all have one width.
    pub fn concat<'a>(
        parts: impl Iterator<Item = &'a Self> + Clone,
        runner: &Runner,
    ) -> Result<Self>
    where
        T: 'a,
    {
        let width = parts.clone().next().map_or(1, |first| first.width);
        let rows = parts.clone().try_fold(0_usize, |rows, part| rows.checked_add(part.len()));
        let mut items = memory::reserved(rows.ok_or(Error::Memory)?, width)?;
        runner.alone(|watch| {
            parts.flat_map(|part| part.items.chunks(1 << 15)).try_for_each(|chunk| {
                items.extend_from_slice(chunk);
                watch.spend(chunk.len())
            })
        })?;
        Ok(Self::new(width, items))
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.items.len() / self.width
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    #[inline]
    pub fn row(&self, index: usize) -> &[T] {
        &self.items[index * self.width..][..self.width]
    }

    pub fn select(&self, indices: &[usize], runner: &Runner) -> Result<Self> {
        let copy = |row: usize, own: &mut [T]| own.copy_from_slice(self.row(indices[row]));
        Self::filled(indices.len(), self.width, runner, copy)
    }

    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.items) > 1
    }

    /// Overwrites the rows at `indices` with those of `part`, or all of them with its only row.
    ///
    /// It can fail only if the table is shared, and is then left as it was.
    pub fn assign(&mut self, indices: &[usize], part: &Self, runner: &Runner) -> Result<()> {
        let (width, mut rows) = (self.width, part.items.chunks_exact(part.width).cycle());
        let mut write = |items: &mut [T], indices: &[usize]| {
            for (&index, row) in indices.iter().zip(&mut rows) {
                items[index * width..][..width].copy_from_slice(row);
            }
        };
        if let Some(items) = Arc::get_mut(&mut self.items) {
            write(items, indices);
            return Ok(());
        }
        let copy = |row: usize, own: &mut [T]| own.copy_from_slice(self.row(row));
        let mut items = filling::filled(self.len(), width, runner, copy)?;
        runner.alone(|watch| {
            indices.chunks((1_usize << 15).div_ceil(width)).try_for_each(|indices| {
                write(&mut items, indices);
                watch.check()
            })
        })?;
        self.items = Arc::new(items);
        Ok(())
    }
}
