//! Buffers whose size the caller of the library chooses: a refusal is an error, never an abort.

use bytemuck::Zeroable;

use crate::{Error, Result};

/// An empty buffer with room for `each` items for every one of `boards`.
pub(crate) fn reserved<T>(boards: usize, each: usize) -> Result<Vec<T>> {
    let mut buffer = Vec::new();
    let items = boards.checked_mul(each).ok_or(Error::Memory)?;
    buffer.try_reserve_exact(items).map_err(|_| Error::Memory)?;
    prefer_huge_pages(&buffer);
    Ok(buffer)
}

/// An empty text with room for `each` bytes for every one of `boards`.
pub(crate) fn text(boards: usize, each: usize) -> Result<String> {
    Ok(String::from_utf8(reserved(boards, each)?).expect("it is empty"))
}

/// Makes room for `more` items, growing by doubling.
pub(crate) fn grow<T>(buffer: &mut Vec<T>, more: usize) -> Result<()> {
    buffer.try_reserve(more).map_err(|_| Error::Memory)
}

/// Adds `items` at the end.
pub(crate) fn extend<T: Copy>(buffer: &mut Vec<T>, items: &[T]) -> Result<()> {
    grow(buffer, items.len()).map(|()| buffer.extend_from_slice(items))
}

/// `each` zeros for every one of `boards`. Whichever thread first writes a page pays for it.
pub(crate) fn zeroed<T: Zeroable>(boards: usize, each: usize) -> Result<Vec<T>> {
    let items = boards.checked_mul(each).ok_or(Error::Memory)?;
    let buffer = bytemuck::try_zeroed_vec(items).map_err(|()| Error::Memory)?;
    prefer_huge_pages(&buffer);
    Ok(buffer)
}

/// Fails unless there is room for the largest game, and for reading it.
///
/// A game is made of ordinary small allocations, which abort when refused. Callers can keep any
/// number of games, so this comes before each. The room is never written to, and costs no pages.
pub(crate) fn ensure_room_for_game() -> Result<()> {
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(24 << 20).map_err(|_| Error::Memory)?;
    // Otherwise the compiler may leave the allocation out.
    std::hint::black_box(&room);
    Ok(())
}

/// Touching 4 KB pages for the first time can cost as much as solving the shark boards in them.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library has no madvise")]
fn prefer_huge_pages<T>(buffer: &Vec<T>) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = buffer.as_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = (buffer.capacity() * size_of::<T>()).saturating_sub(skipped);
    if length >= HUGE_PAGE {
        let aligned = start.wrapping_add(skipped).cast_mut().cast();
        // SAFETY: the range lies inside the buffer, and this advice changes no contents.
        unsafe { libc::madvise(aligned, length - length % HUGE_PAGE, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages<T>(_: &Vec<T>) {}
