//! Gives each distinct state the next free number: open addressing, with look-ups batched to
//! overlap their cache misses.
//!
//! A slot holds a state's hash and number. The hash only narrows the search: a match is always
//! confirmed against the state itself.

use std::hint::select_unpredictable;

use prefetch_index::prefetch_index;

use crate::{error::Error, rules::Words, support::memory};

const FIRST_SLOTS: usize = 512;
/// A table smaller than this grows fourfold, and a larger one doubles.
const MANY_SLOTS: usize = 1 << 21;

/// The hash above the number plus one, or zero if empty.
type Slot = u64;

pub(super) struct HashIndex<const N: usize> {
    /// A search starts at the hash's top bits, so growing reads and writes in order.
    slots: Vec<Slot>,
    states: Vec<Words<N>>,
}

pub(super) fn hash(state: &[u64]) -> u32 {
    // Each word is stirred in by a wide multiplication, whose halves are folded together.
    let mixed = state.iter().fold(0, |mixed: u64, word| {
        let product = u128::from(mixed ^ word) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    });
    (mixed.wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 32) as u32
}

fn home(hash: u32, slots: &[Slot]) -> usize {
    ((u64::from(hash) * slots.len() as u64) >> 32) as usize
}

fn hash_in(slot: Slot) -> u32 {
    (slot >> 32) as u32
}

fn number_in(slot: Slot) -> u32 {
    (slot as u32).wrapping_sub(1)
}

fn grown(old: &[Slot], size: usize) -> Result<Vec<Slot>, Error> {
    memory::ensure_memory(size, size_of::<Slot>())?;
    let mut slots = vec![0; size];
    let mut full = [0; FIRST_SLOTS];
    for chunk in old.chunks(FIRST_SLOTS) {
        // Gathering the full slots first avoids a branch that cannot be predicted.
        let mut count = 0;
        for &slot in chunk {
            full[count] = slot;
            count += usize::from(slot != 0);
        }
        for &slot in &full[..count] {
            let mut place = home(hash_in(slot), &slots);
            while slots[place] != 0 {
                place = (place + 1) & (size - 1);
            }
            slots[place] = slot;
        }
    }
    Ok(slots)
}

impl<const N: usize> HashIndex<N> {
    pub fn new() -> Self {
        Self { slots: vec![0; FIRST_SLOTS], states: Vec::with_capacity(FIRST_SLOTS / 2) }
    }

    /// Keeps the table at most half full after `more` new states.
    pub fn reserve(&mut self, more: usize) -> Result<(), Error> {
        memory::reserve(&mut self.states, more)?;
        while 2 * (self.states.len() + more) > self.slots.len() {
            let factor = if self.slots.len() < MANY_SLOTS { 4 } else { 2 };
            self.slots = grown(&self.slots, self.slots.len() * factor)?;
        }
        Ok(())
    }

    /// Starts fetching the slot that a look-up will need.
    #[inline(always)]
    pub fn fetch_slot(&self, hash: u32) {
        prefetch_index(&self.slots, home(hash, &self.slots));
    }

    /// Once the slot has come, starts fetching the state that will confirm a match.
    #[inline(always)]
    pub fn fetch_state(&self, hash: u32) {
        let place = home(hash, &self.slots);
        let (slot, next) = (self.slots[place], self.slots[(place + 1) & (self.slots.len() - 1)]);
        let next = select_unpredictable(hash_in(next) == hash, next, 1);
        let likely = select_unpredictable(hash_in(slot) == hash, slot, next);
        prefetch_index(&self.states, number_in(likely) as usize);
    }

    /// There must be room for one more.
    #[inline(always)]
    pub fn find_or_add(&mut self, state: &Words<N>, hash: u32) -> u32 {
        let mut place = home(hash, &self.slots);
        loop {
            let slot = self.slots[place];
            if slot == 0 {
                self.states.push(*state);
                self.slots[place] = u64::from(hash) << 32 | self.states.len() as u64;
                return self.states.len() as u32 - 1;
            }
            if hash_in(slot) == hash && self.states[number_in(slot) as usize] == *state {
                return number_in(slot);
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
    }

    /// Adds a few states in order. Their slots are fetched together.
    pub fn add_all(&mut self, states: &[Words<N>]) -> Result<(), Error> {
        self.reserve(states.len())?;
        states.iter().for_each(|state| self.fetch_slot(hash(state)));
        for state in states {
            self.find_or_add(state, hash(state));
        }
        Ok(())
    }

    /// Every state so far, by number.
    pub fn states(&self) -> &[Words<N>] {
        &self.states
    }

    pub fn into_states(self) -> Vec<Words<N>> {
        self.states
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn states_with_equal_hashes_stay_apart() {
        let mut index = HashIndex::new();
        assert_eq!([1, 2, 1, 3, 2].map(|word| index.find_or_add(&[word], 7)), [0, 1, 0, 2, 1]);
    }

    #[test]
    fn states_keep_their_numbers_when_the_table_grows() {
        let mut index = HashIndex::new();
        let count = 10 * FIRST_SLOTS as u32;
        for number in (0..count).chain(0..count) {
            index.reserve(1).unwrap();
            let state = [u64::from(number)];
            assert_eq!(index.find_or_add(&state, hash(&state)), number);
        }
        assert!(index.slots.len() > FIRST_SLOTS);
    }
}
