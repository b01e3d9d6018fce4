//! 256 bits that are worked on at once.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::support::bit_set::members;

/// A plain array, so that it compiles to whichever vectors the code around it has.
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

    /// The bits of `yes` where this has ones, and of `no` elsewhere.
    #[inline(always)]
    pub fn choose(self, yes: Self, no: Self) -> Self {
        (yes & self) | (no & !self)
    }

    #[inline(always)]
    pub fn set(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    /// Counts the ones in each position of some vectors, and uses the vectors up. `add` gets a
    /// position and a power of two, once for each binary digit of its count.
    #[inline(always)]
    pub fn count_each(mut vectors: &mut [Self], mut add: impl FnMut(usize, u64)) {
        let mut worth = 1;
        while !vectors.is_empty() {
            // A chain of full adders gives the lowest digit, and half as many carries.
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
                    add(64 * word + bit, worth);
                }
            }
            (vectors, worth) = (&mut vectors[..pairs], 2 * worth);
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
