//! The exact cycle of an endless game, read from a record of its turns.
//!
//! When the proof ends, each piece is known to repeat from the mark on, and to have been back with
//! its cluster after some number of turns. Its least period divides that number, and the game's
//! period is the least common multiple of those of its pieces. The cycle starts after the last turn
//! on which some piece stands otherwise than one of its own periods later.
//!
//! Say a piece's places are `x a b a b a b`, with the mark at the second `a`, and it was back 2
//! turns later. Its period is 2, and only `x` differs from the place 2 turns on: the start is 1.

use num_integer::Integer;

/// The start, and the period if it fits. Turns count from the first one recorded.
///
/// `back_on` has a turn for each piece on which its cluster was as at the `mark`, and `place` gives
/// how a piece stood after any number of turns before that.
#[inline]
pub(super) fn cycle<P: Eq>(
    mark: usize,
    back_on: impl Iterator<Item = usize>,
    place: impl Fn(usize, usize) -> P,
) -> (usize, Option<i64>) {
    let (mut start, mut period) = (0, Some(1_i64));
    for (piece, back_on) in back_on.enumerate() {
        let turns = back_on - mark;
        let repeats = |turn, later| place(piece, turn) == place(piece, turn + later);
        let is_period = |&own: &usize| {
            repeats(mark, own)
                && turns.is_multiple_of(own)
                && (mark..back_on - own).all(|turn| repeats(turn, own))
        };
        let own = (1..=turns / 2).find(is_period).unwrap_or(turns);
        start = (start..mark).rfind(|&turn| !repeats(turn, own)).map_or(start, |turn| turn + 1);
        period = period
            .and_then(|all| (all / (all % own as i64).gcd(&(own as i64))).checked_mul(own as i64));
    }
    (start, period)
}
