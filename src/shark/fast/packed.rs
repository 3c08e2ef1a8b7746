//! How a batch keeps boards that start before the first bite, and the quick check on the way in.
//!
//! Most 4×4 boards are solved in less time than it takes to fetch them from memory, so size counts.
//! A cell is one byte: the low five bits of `fish - 1`, under `direction - 1`. Boards of more than
//! 32 cells add a second byte a cell, after the first ones, for the sixth bit of the fish.
//!
//! Fish 7 with direction 3 is `010` and `00110`: the byte `0x46`.

use fearless_simd::{dispatch, prelude::*, u8x16, u8x64};

use crate::shark::Board;
use crate::simd::look_up;
use crate::{Shape, SimdLevel};

const LOW_FISH: u8 = 31;

/// The bytes of one board.
pub(crate) fn size(shape: Shape) -> usize {
    shape.area() * if shape.area() > 32 { 2 } else { 1 }
}

/// Takes legal fish numbers and direction codes.
#[inline]
pub(crate) fn pack(fish: &[u8], directions: &[u8], out: &mut [u8]) {
    let (low, high) = out.split_at_mut(fish.len());
    for ((byte, fish), direction) in low.iter_mut().zip(fish).zip(directions) {
        *byte = (fish - 1) & LOW_FISH | (direction - 1) << 5;
    }
    high.iter_mut().zip(fish).for_each(|(byte, fish)| *byte = (fish - 1) & !LOW_FISH);
}

/// The fish and direction on a cell, both counted from 0.
#[inline(always)]
pub(crate) fn cell(board: &[u8], area: usize, index: usize) -> (u8, u8) {
    let high = if area > 32 { board[area + index] } else { 0 };
    (board[index] & LOW_FISH | high, board[index] >> 5)
}

#[inline]
pub(crate) fn unpack(shape: Shape, bytes: &[u8]) -> Board {
    let mut board = Board::blank(shape);
    unpack_into(bytes, &mut board.fish[..shape.area()], &mut board.directions);
    board
}

/// Writes as many direction codes as there are `fish`.
#[inline]
pub(crate) fn unpack_into(bytes: &[u8], fish: &mut [u8], directions: &mut [u8]) {
    let (low, high) = bytes.split_at(fish.len());
    for ((byte, fish), direction) in low.iter().zip(&mut *fish).zip(directions) {
        (*fish, *direction) = ((byte & LOW_FISH) + 1, (byte >> 5) + 1);
    }
    fish.iter_mut().zip(high).for_each(|(fish, byte)| *fish += byte);
}

/// Packs boards of 16 cells, four at a time, and returns how many. It stops short of a group that
/// holds a wrong board, and of the last three or fewer, and leaves those to the plain check.
pub(crate) fn pack_sixteens<F: Copy + Into<i64>, D: Copy + Into<i64>>(
    fish: &[F],
    directions: &[D],
    out: &mut [u8],
) -> usize {
    dispatch!(SimdLevel::best().0, simd => pack_groups(simd, fish, directions, out))
}

#[inline(always)]
fn pack_groups<S: Simd, F: Copy + Into<i64>, D: Copy + Into<i64>>(
    simd: S,
    fish: &[F],
    directions: &[D],
    out: &mut [u8],
) -> usize {
    const LOW_BIT: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
    const HIGH_BIT: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128];
    let mut taken = 0;
    let upper_half = u8x64::block_splat(u8x16::from_fn(simd, |byte| byte as u8)).simd_ge(8);
    let groups = fish.as_chunks().0.iter().zip(directions.as_chunks().0);
    for ((fish, directions), out) in groups.zip(out.as_chunks_mut().0) {
        let fish = narrowed(simd, fish) - 1;
        let directions = narrowed(simd, directions) - 1;
        // Sixteen numbers under 16 are all different if between them they set all sixteen bits.
        // The low eight bits gather in the first byte of each board, the high eight in the ninth.
        let (low, high) = (look_up(&LOW_BIT, fish & 15), look_up(&HIGH_BIT, fish & 15));
        let crossing = upper_half.select(low, high);
        let seen = upper_half.select(high, low) | crossing.slide_within_blocks::<8>(crossing);
        let mut seen: fearless_simd::u64x8<S> = seen.bitcast();
        seen |= seen >> 32;
        seen |= seen >> 16;
        seen |= seen >> 8;
        let missing: u8x64<S> = (!seen & 0xFF).bitcast();
        if !(missing | fish & !15 | directions & !7).simd_eq(0).all_true() {
            break;
        }
        crate::chosen::note("four boards");
        (fish | directions << 5).store_array(out);
        taken += 4;
    }
    taken
}

/// A number that does not fit a byte becomes 0 or 255, which are neither fish nor directions.
#[inline(always)]
fn narrowed<S: Simd, T: Copy + Into<i64>>(simd: S, numbers: &[T; 64]) -> u8x64<S> {
    let mut bytes = [0; 64];
    for (byte, &number) in bytes.iter_mut().zip(numbers) {
        *byte = number.into().clamp(0, 255) as u8;
    }
    u8x64::load_array(simd, bytes)
}
