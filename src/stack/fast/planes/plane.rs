//! A *plane*, which is one bit of every lane, and numbers made of planes, lowest bit first.
//!
//! If three lanes hold the numbers 1, 2 and 3, their two planes are `101` and `011`.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use fearless_simd::prelude::*;

/// The widest vector of the SIMD level.
pub(super) type Vector<S> = <S as Simd>::u16s;

#[derive(Clone, Copy)]
pub(super) struct Plane<S: Simd>(pub Vector<S>);

impl<S: Simd> Plane<S> {
    pub const LANES: usize = 16 * Vector::<S>::LEN;

    /// The same bit on every lane.
    #[inline(always)]
    pub fn all(simd: S, bit: bool) -> Self {
        Self(Vector::<S>::splat(simd, if bit { u16::MAX } else { 0 }))
    }

    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self::all(simd, false)
    }

    /// `yes` on the lanes where this plane is set, and `no` on the others.
    #[inline(always)]
    pub fn select(self, yes: Self, no: Self) -> Self {
        no ^ (self & (yes ^ no))
    }

    /// Overwrites a number on the lanes where this plane is set.
    #[inline(always)]
    pub fn copy<const N: usize>(self, from: &[Self; N], to: &mut [Self; N]) {
        for bit in 0..N {
            to[bit] = self.select(from[bit], to[bit]);
        }
    }
}

macro_rules! operator {
    ($Op:ident $op:ident $Assign:ident $assign:ident) => {
        impl<S: Simd> $Op for Plane<S> {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                Self(self.0.$op(other.0))
            }
        }

        impl<S: Simd> $Assign for Plane<S> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$op(other);
            }
        }
    };
}

operator!(BitAnd bitand BitAndAssign bitand_assign);
operator!(BitOr bitor BitOrAssign bitor_assign);
operator!(BitXor bitxor BitXorAssign bitxor_assign);

impl<S: Simd> Not for Plane<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

pub(super) type Number<S, const N: usize> = [Plane<S>; N];

/// The low bits of `value`, on every lane.
#[inline(always)]
pub(super) fn constant<S: Simd, const N: usize>(simd: S, value: usize) -> Number<S, N> {
    let mut number = [Plane::zero(simd); N];
    for (bit, plane) in number.iter_mut().enumerate() {
        *plane = Plane::all(simd, value >> bit & 1 == 1);
    }
    number
}

#[inline(always)]
pub(super) fn differ<S: Simd, const N: usize>(a: &Number<S, N>, b: &Number<S, N>) -> Plane<S> {
    let mut any = a[0] ^ b[0];
    for bit in 1..N {
        any |= a[bit] ^ b[bit];
    }
    any
}

/// The lanes where `a < b`. The highest bit in which they differ decides.
#[inline(always)]
pub(super) fn less<S: Simd, const N: usize>(a: &Number<S, N>, b: &Number<S, N>) -> Plane<S> {
    let mut is_less = !a[0] & b[0];
    for bit in 1..N {
        is_less = (a[bit] ^ b[bit]).select(b[bit], is_less);
    }
    is_less
}

/// `a + b + carry`, and the carry out of the highest bit.
#[inline(always)]
pub(super) fn add<S: Simd, const N: usize>(
    a: &Number<S, N>,
    b: &Number<S, N>,
    mut carry: Plane<S>,
) -> (Number<S, N>, Plane<S>) {
    let mut sum = *a;
    for bit in 0..N {
        let one_of_two = a[bit] ^ b[bit];
        sum[bit] = one_of_two ^ carry;
        carry = one_of_two.select(carry, a[bit]);
    }
    (sum, carry)
}

/// Adds 1 on the `lanes`.
#[inline(always)]
pub(super) fn count_up<S: Simd, const N: usize>(number: &mut Number<S, N>, mut lanes: Plane<S>) {
    for plane in number {
        (*plane, lanes) = (*plane ^ lanes, *plane & lanes);
    }
}

/// From the highest bit down, a number that has proved larger counts as all ones.
#[inline(always)]
pub(super) fn min<S: Simd, const N: usize>(a: &Number<S, N>, b: &Number<S, N>) -> Number<S, N> {
    let (mut least, zero) = (*a, Plane::zero(a[0].0.token()));
    let (mut a_is_out, mut b_is_out) = (zero, zero);
    for bit in (0..N).rev() {
        let (a_bit, b_bit) = (a[bit] | a_is_out, b[bit] | b_is_out);
        least[bit] = a_bit & b_bit;
        a_is_out |= a[bit] & !b_bit;
        b_is_out |= b[bit] & !a_bit;
    }
    least
}

/// From the highest bit down, a number that has proved smaller counts as all zeros.
#[inline(always)]
pub(super) fn max<S: Simd, const N: usize>(a: &Number<S, N>, b: &Number<S, N>) -> Number<S, N> {
    let (mut most, zero) = (*a, Plane::zero(a[0].0.token()));
    let (mut a_is_out, mut b_is_out) = (zero, zero);
    for bit in (0..N).rev() {
        let (a_bit, b_bit) = (a[bit] & !a_is_out, b[bit] & !b_is_out);
        most[bit] = a_bit | b_bit;
        a_is_out |= b_bit & !a[bit];
        b_is_out |= a_bit & !b[bit];
    }
    most
}

/// With all its bits flipped on these lanes.
#[inline(always)]
pub(super) fn flipped<S: Simd, const N: usize>(
    mut number: Number<S, N>,
    lanes: Plane<S>,
) -> Number<S, N> {
    for plane in &mut number {
        *plane ^= lanes;
    }
    number
}
