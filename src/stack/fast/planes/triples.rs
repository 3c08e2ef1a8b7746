//! The colours of three cells in five planes, not six.
//!
//! A cell takes two planes, "open" and "red", but is never red without being open. That spare pair
//! of bits, the *escape*, says that the third cell is blue:
//!
//! | Cells `a b c` | First two planes | Next two | Last |
//! |---|---|---|---|
//! | `c` is open | `a` | `b` | `c` is red |
//! | `c` is blue, `a` is open | escape | `b` | `a` is red |
//! | `c` and `a` are blue | `b` | escape | 0 |
//!
//! The fourth plane is stored turned over, so that five zeros are three blue cells.

use fearless_simd::Simd;

use super::plane::Plane;

/// A cell's colour on each lane. Off the board counts as blue.
#[derive(Clone, Copy)]
pub(super) struct Color<S: Simd> {
    pub open: Plane<S>,
    pub red: Plane<S>,
}

pub(super) type Triple<S> = [Plane<S>; 5];

#[inline(always)]
pub(super) fn pack<S: Simd>([a, b, c]: [Color<S>; 3]) -> Triple<S> {
    let (first_escapes, next_escapes) = (!c.open & a.open, !c.open & !a.open);
    [
        c.open & a.open | next_escapes & b.open,
        c.open & a.red | next_escapes & b.red | first_escapes,
        b.open & !next_escapes,
        !(b.red | next_escapes),
        c.red | first_escapes & a.red,
    ]
}

/// The cell that is `wanted` on each lane, or blue where none is.
#[inline(always)]
pub(super) fn unpack<S: Simd>(triple: Triple<S>, wanted: [Plane<S>; 3]) -> Color<S> {
    let [first_open, first_red, next_open, next_not_red, last] = triple;
    let (first_escapes, next_escapes) = (!first_open & first_red, !next_open & !next_not_red);
    let from_first = first_open & next_escapes.select(wanted[1], wanted[0]);
    let from_next = wanted[1] & next_open;
    let from_last = !next_escapes & first_escapes.select(wanted[0], wanted[2]);
    Color {
        open: from_first | from_next | from_last,
        red: from_first & first_red | from_next & !next_not_red | from_last & last,
    }
}
