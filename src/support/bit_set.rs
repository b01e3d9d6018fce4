//! Sets of small numbers, stored as bit masks.

use std::{
    array,
    ops::{BitAnd, BitOr, BitOrAssign, Sub},
};

/// Returns the indices of the bits that are 1 in `set`, in ascending order.
#[inline]
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = set.trailing_zeros() as usize;
        set &= set.checked_sub(1)?;
        Some(lowest)
    })
}

/// A set of numbers below `64 * WORDS`. It never allocates. The operators `|`, `&` and `-` give the
/// union, the intersection and the difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BitSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> BitSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// Returns the set of the numbers below `end`.
    #[inline]
    pub fn below(end: usize) -> Self {
        let mut set = Self::EMPTY;
        for (word, first) in set.0.iter_mut().zip((0..end).step_by(64)) {
            *word = u64::MAX >> (first + 64).saturating_sub(end);
        }
        set
    }

    /// Returns the set whose first word is `word`, and which holds no number above 63.
    #[inline]
    pub const fn from_word(word: u64) -> Self {
        let mut set = Self::EMPTY;
        set.0[0] = word;
        set
    }

    /// Returns the bit mask of the members below 64.
    pub fn first_word(&self) -> u64 {
        self.0[0]
    }

    /// Returns the set in which bit `n % 8` of byte `n / 8` of `bytes` stands for the number `n`.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut set = Self::EMPTY;
        bytemuck::cast_slice_mut(&mut set.0)[..bytes.len()].copy_from_slice(bytes);
        Self(set.0.map(u64::from_le))
    }

    /// Appends the first `count` bytes of the set to `out`, in the form that
    /// [`from_bytes`](Self::from_bytes) reads.
    #[inline]
    pub fn append_bytes(&self, count: usize, out: &mut Vec<u8>) {
        out.extend_from_slice(&bytemuck::cast_slice(&self.0.map(u64::to_le))[..count]);
    }

    /// Returns the same members in a set of at least as many words.
    pub fn widened<const MORE: usize>(&self) -> BitSet<MORE> {
        let mut set = BitSet::EMPTY;
        set.0[..WORDS].copy_from_slice(&self.0);
        set
    }

    // Taking the word's index modulo `WORDS` saves a bounds check.
    #[inline(always)]
    pub fn insert(&mut self, number: usize) {
        self.0[number / 64 % WORDS] |= 1 << (number % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, number: usize) {
        self.0[number / 64 % WORDS] &= !(1 << (number % 64));
    }

    #[inline(always)]
    pub fn contains(&self, number: usize) -> bool {
        self.0[number / 64 % WORDS] >> (number % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, u64::bitor) == 0
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones()).sum::<u32>() as usize
    }

    /// Returns the members in ascending order.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| members(self.0[word]).map(move |bit| 64 * word + bit))
    }

    /// Calls `visit` with each member in ascending order. Unlike a loop over [`iter`](Self::iter),
    /// it is always inlined, and so is compiled for the caller's vector instructions.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (word_index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(64 * word_index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    #[inline(always)]
    fn combine(self, other: Self, words: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|word| words(self.0[word], other.0[word])))
    }
}

impl<const WORDS: usize> Default for BitSet<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> FromIterator<usize> for BitSet<WORDS> {
    fn from_iter<Numbers: IntoIterator<Item = usize>>(numbers: Numbers) -> Self {
        let mut set = Self::EMPTY;
        set.extend(numbers);
        set
    }
}

impl<const WORDS: usize> Extend<usize> for BitSet<WORDS> {
    fn extend<Numbers: IntoIterator<Item = usize>>(&mut self, numbers: Numbers) {
        numbers.into_iter().for_each(|number| self.insert(number));
    }
}

impl<const WORDS: usize> BitOr for BitSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, u64::bitor)
    }
}

impl<const WORDS: usize> BitOrAssign for BitSet<WORDS> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> BitAnd for BitSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, u64::bitand)
    }
}

impl<const WORDS: usize> Sub for BitSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_survives_packing_across_the_ends_of_words() {
        for end in 0..=256 {
            let (set, mut bytes) = (BitSet::<4>::below(end), Vec::new());
            assert!(set.iter().eq(0..end) && set.len() == end);
            set.append_bytes(end.div_ceil(8), &mut bytes);
            assert_eq!(BitSet::from_bytes(&bytes), set);
        }
    }
}
