//! A move on every lane at once, without a branch.
//!
//! There are no stacks, only each piece's cell and height. One pass over the other pieces finds the
//! *riders*, which are on the mover's cell and higher. A second counts the pieces on the target. A
//! third gives the riders their new cells and heights.
//!
//! Take C on B on A, let B move, and let the target hold one piece. So there is 1 rider, and the top
//! will be at height 1 + 1 = 2. On white, B lands at 1 and C keeps its distance above B: 2. On red,
//! B lands at the top, 2, and C as far below B as it was above: 1. The game is over once the top
//! reaches `goal - 1`.
//!
//! Where the mover stays, it "lands" on white at the height that it had, so nothing changes.

use std::hint::black_box;

use fearless_simd::Simd;

use super::colors::Colors;
use super::pieces::PiecePlanes;
use super::place::Place;
use super::plane::{Number, Plane, add, constant, count_up, flipped, less};
use super::words::Words;
use crate::stack::Batch;

/// The pieces of every lane. `H` bits must hold the number of pieces in any unfinished stack.
pub(super) struct Boards<S: Simd, const H: usize> {
    simd: S,
    bottom_only: bool,
    /// The height that finishes the game, and one more bit of it.
    finishing: (Number<S, H>, Plane<S>),
    pub pieces: Vec<PiecePlanes<S, H>>,
}

/// The pieces before the mover, and those after it.
type Others<'a, S, const H: usize> = [&'a mut [PiecePlanes<S, H>]; 2];

impl<S: Simd, const H: usize> Boards<S, H> {
    #[inline(always)]
    pub fn new(simd: S, batch: &Batch) -> Self {
        let finishing = batch.tallest_unfinished();
        Self {
            simd,
            bottom_only: batch.rules.bottom_only(),
            finishing: (constant(simd, finishing), Plane::all(simd, finishing >> H > 0)),
            pieces: vec![PiecePlanes::zero(simd); batch.pieces_each()],
        }
    }

    /// Takes the pieces of these lanes from `words`.
    #[inline(always)]
    pub fn load(&mut self, words: &[Words], lanes: Plane<S>) {
        for (piece, words) in self.pieces.iter_mut().zip(words) {
            piece.copy(&PiecePlanes::load(self.simd, words), lanes);
        }
    }

    #[inline(always)]
    pub fn store(&self, words: &mut [Words]) {
        for (piece, words) in self.pieces.iter().zip(words) {
            piece.store(self.simd, words);
        }
    }

    /// Moves a piece, and returns the lanes where that finishes the game.
    #[inline(always)]
    pub fn play(&mut self, mover: usize, colors: &Colors<S>) -> Plane<S> {
        let zero = Plane::zero(self.simd);
        let (before, rest) = self.pieces.split_at_mut(mover);
        let (own, after) = rest.split_first_mut().expect("the mover is a piece");
        let riders = find_riders(own, [before, after], zero);

        let [ahead, behind] = colors.look(&own.at);
        // Read again, the mover's planes need not be put aside during the lookup.
        let own = black_box(own);
        let playing = if self.bottom_only { own.is_at_bottom() } else { !zero };
        let moves = playing & (ahead.open | behind.open);
        let red = playing & (ahead.red | behind.red & !ahead.open);
        own.at.backwards ^= playing & !ahead.open;
        let flips = own.at.step(moves);
        own.at.place.flip(&flips, !zero);

        let on_target = count_on(&own.at.place, [before, after], zero);
        let (top, top_overflows) = add(&on_target, &riders, zero);
        let (finishing, finishing_overflows) = self.finishing;
        let too_low = (top_overflows ^ finishing_overflows)
            .select(finishing_overflows, less(&top, &finishing));

        let (height, mut landing) = (own.height, on_target);
        red.copy(&top, &mut landing);
        moves.copy(&landing, &mut own.height);
        // A rider at `h` lands at `h + (landing - height)` on white, and on red at
        // `-h + (landing + height)`. To negate a number, flip its bits and add 1.
        let (shift, _) = add(&own.height, &flipped(height, !red), !zero);
        carry([after, before], &flips, &shift, red);
        moves & !too_low
    }
}

/// Notes in each piece whether it is a rider, and returns how many are.
#[inline(always)]
fn find_riders<S: Simd, const H: usize>(
    mover: &PiecePlanes<S, H>,
    others: Others<S, H>,
    zero: Plane<S>,
) -> Number<S, H> {
    let (place, height, at_bottom) = (mover.at.place, mover.height, mover.is_at_bottom());
    let mut riders = [zero; H];
    for others in others {
        for other in others {
            // In a stack of up to three, all are above the first, and the third is above all.
            let higher =
                if H == 2 { at_bottom | other.height[1] } else { less(&height, &other.height) };
            other.rides = higher & !other.at.place.differs(&place);
            if H == 2 {
                riders[0] ^= other.rides;
                riders[1] |= other.rides;
            } else {
                count_up(&mut riders, other.rides);
            }
        }
    }
    if H == 2 {
        // There are two riders where there are some, and not an odd number.
        riders[1] ^= riders[0];
    }
    riders
}

#[inline(always)]
fn count_on<S: Simd, const H: usize>(
    cell: &Place<S>,
    others: Others<S, H>,
    zero: Plane<S>,
) -> Number<S, H> {
    // Counting the pieces that are elsewhere, down from all, saves turning each plane over.
    let (mut count, all) = ([zero; H], others[0].len() + others[1].len());
    for (bit, plane) in count.iter_mut().enumerate() {
        *plane = if all >> bit & 1 == 1 { zero } else { !zero };
    }
    for others in others {
        for other in others {
            count_up(&mut count, other.at.place.differs(cell));
        }
    }
    flipped(count, !zero)
}

/// Moves the riders. Their heights, with all bits flipped on `red`, grow by `shift`.
#[inline(always)]
fn carry<S: Simd, const H: usize>(
    others: Others<S, H>,
    flips: &Place<S>,
    shift: &Number<S, H>,
    red: Plane<S>,
) {
    // A bit of a height changes by that of `changes`, and by the carry into it.
    let changes = flipped(*shift, red);
    for others in others {
        for other in others {
            let (rides, old) = (other.rides, other.height);
            other.at.place.flip(flips, rides);
            other.height[0] ^= rides & changes[0];
            let mut carry = (shift[0] & red) ^ (shift[0] & old[0]);
            for bit in 1..H {
                other.height[bit] ^= rides & (changes[bit] ^ carry);
                carry = (old[bit] ^ changes[bit]).select(carry, shift[bit]);
            }
        }
    }
}
