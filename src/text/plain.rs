//! The fast path for the commonest line: a few numbers of one or two digits, between spaces.
//!
//! Whether a number has one digit or two is a coin toss that no branch can guess, so all of a
//! line's numbers are found at once, as bits. Any other line is left to the scanner.

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

const WIDTH: usize = 32;

/// The line feed before a line, its longest text, and one more byte for the end of a CRLF.
type Window = [u8; 1 + WIDTH + 1];

/// Reads a line of exactly `N` such numbers, and returns its length with its line end.
#[inline(always)]
pub(super) fn line<const N: usize>(window: &Window, numbers: &mut [u8; N]) -> Option<usize> {
    let (values, digits, gaps) = dispatch!(Level::baseline(), simd => classify(simd, window));
    let length = (digits | gaps).trailing_ones() as usize;
    let line_end = match window[1 + length..] {
        [b'\n', ..] if length < WIDTH => 1,
        [b'\r', b'\n', ..] => 2,
        _ => return None,
    };
    let digits = digits & ((1 << length) - 1);
    let mut last_digits = digits & !(digits >> 1);
    let mut too_few = false;
    for number in numbers {
        too_few |= last_digits == 0;
        *number = values[last_digits.trailing_zeros() as usize % WIDTH];
        last_digits &= last_digits.wrapping_sub(1);
    }
    let has_long_number = digits & digits >> 1 & digits >> 2 != 0;
    (!too_few && last_digits == 0 && !has_long_number).then_some(length + line_end)
}

/// The value of the number that ends at each byte, and a bit for each digit and for each gap.
#[inline(always)]
fn classify<S: Simd>(simd: S, window: &Window) -> ([u8; WIDTH], u32, u32) {
    let bytes = u8x32::from_slice(simd, &window[1..=WIDTH]);
    let (units, tens) = (bytes - b'0', u8x32::from_slice(simd, &window[..WIDTH]) - b'0');
    let tens = tens.simd_le(9).select(tens, u8x32::splat(simd, 0));
    // Left to itself, the compiler turns these bits back into a vector, one by one.
    let digits = std::hint::black_box(units.simd_le(9).to_bitmask() as u32);
    let gaps = bytes.simd_eq(b' ').to_bitmask() as u32;
    ((units + (tens << 3) + tens + tens).to_array(), digits, gaps)
}
