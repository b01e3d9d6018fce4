//! A vector of 256 bits, with bitwise operations.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::support::bit_set::members;

/// The bits are held in a plain array, so that each operation compiles to whichever vector
/// instructions the calling function is built for.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Bits(pub [u64; 4]);

impl Bits {
    pub const COUNT: usize = 256;
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([u64::MAX; 4]);

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] != 0
    }

    /// Returns the bits of `yes` where `self` has ones, and the bits of `no` elsewhere.
    #[inline(always)]
    pub fn choose(self, yes: Self, no: Self) -> Self {
        (yes & self) | (no & !self)
    }

    #[inline(always)]
    pub fn set(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    /// Counts, for each bit position, how many of `vectors` have a one there. Overwrites `vectors`.
    ///
    /// Each count is reported as a sum of powers of two. If five vectors have bit 7 set, the calls
    /// are `add(7, 1)` and `add(7, 4)`.
    #[inline(always)]
    pub fn count_each(mut vectors: &mut [Self], mut add: impl FnMut(usize, u64)) {
        let mut digit_value = 1;
        while !vectors.is_empty() {
            // A chain of full adders yields the lowest binary digit of every count, and half as
            // many vectors of carries. The next pass counts the carries, which are worth double.
            let mut digit =
                if vectors.len() % 2 == 1 { vectors[vectors.len() - 1] } else { Self::NONE };
            let pairs = vectors.len() / 2;
            for pair in 0..pairs {
                let (a, b) = (vectors[2 * pair], vectors[2 * pair + 1]);
                vectors[pair] = (a & b) | ((a ^ b) & digit);
                digit = digit ^ (a ^ b);
            }
            for (word, bits) in digit.0.into_iter().enumerate() {
                for bit in members(bits) {
                    add(64 * word + bit, digit_value);
                }
            }
            (vectors, digit_value) = (&mut vectors[..pairs], 2 * digit_value);
        }
    }

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let (Self(a), Self(b)) = (self, other);
        Self([join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2]), join(a[3], b[3])])
    }
}

impl BitAnd for Bits {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl BitOr for Bits {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, u64::bitor)
    }
}

impl BitXor for Bits {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        self.zip(other, u64::bitxor)
    }
}

impl Not for Bits {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}
