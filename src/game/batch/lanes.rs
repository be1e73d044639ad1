//! One byte for each of several boards, side by side.
//!
//! Every operation is a plain loop of fixed length, which the compiler turns into vector
//! instructions.

use std::ops::{BitAnd, BitOr, Not};

use crate::game::cells::members;

/// `N` is a multiple of 8. As a condition, a lane is all ones for true and all zeros for false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lanes<const N: usize>(pub [u8; N]);

impl<const N: usize> Lanes<N> {
    pub const NONE: Self = Lanes([0; N]);
    pub const ALL: Self = Lanes([u8::MAX; N]);

    #[inline(always)]
    pub fn splat(value: u8) -> Self {
        Lanes([value; N])
    }

    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        for lane in 0..N {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        self.zip(other, u8::min)
    }

    #[inline(always)]
    pub fn saturating_add(self, other: Self) -> Self {
        self.zip(other, u8::saturating_add)
    }

    #[inline(always)]
    pub fn wrapping_sub(self, other: Self) -> Self {
        self.zip(other, u8::wrapping_sub)
    }

    #[inline(always)]
    pub fn equals(self, other: Self) -> Self {
        self.zip(other, |own, other| u8::from(own == other).wrapping_neg())
    }

    #[inline(always)]
    pub fn at_most(self, other: Self) -> Self {
        self.min(other).equals(self)
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        let words = self.0.as_chunks::<8>().0.iter();
        words.fold(0, |any, &word| any | u64::from_le_bytes(word)) != 0
    }

    /// Visits the lanes in which this condition holds, in order.
    #[inline(always)]
    pub fn each(self, mut visit: impl FnMut(usize)) {
        /// Of each byte, the bit that stands for its place in a word.
        const PLACES: u64 = 0x8040_2010_0804_0201;
        /// Multiplying by this adds up the bytes of a word in its highest one.
        const SUM: u64 = 0x0101_0101_0101_0101;
        // Mostly it holds in none.
        if !self.any() {
            return;
        }
        for (first, lanes) in (0..).step_by(64).zip(self.0.chunks(64)) {
            let mut bits = 0;
            for (index, &eight) in lanes.as_chunks::<8>().0.iter().enumerate() {
                let byte = (u64::from_le_bytes(eight) & PLACES).wrapping_mul(SUM) >> 56;
                bits |= byte << (8 * index);
            }
            for lane in members(bits) {
                visit(first + lane);
            }
        }
    }

    /// Adds `bit` to the sets of the lanes in which this condition holds.
    #[inline(always)]
    pub fn mark(self, sets: &mut [u16; N], bit: usize) {
        for (set, holds) in sets.iter_mut().zip(self.0) {
            // Extending the sign widens the condition to 16 bits.
            let holds = i16::from(holds.cast_signed()).cast_unsigned();
            *set |= holds & (1 << bit);
        }
    }
}

impl<const N: usize> BitAnd for Lanes<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, BitAnd::bitand)
    }
}

impl<const N: usize> BitOr for Lanes<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, BitOr::bitor)
    }
}

impl<const N: usize> Not for Lanes<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.zip(self, |lane, _| !lane)
    }
}
