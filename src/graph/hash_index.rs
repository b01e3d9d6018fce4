//! A hash table that assigns consecutive numbers to distinct states. It uses open addressing with
//! linear probing, and lets the caller prefetch so that the cache misses of several look-ups
//! overlap.
//!
//! A slot holds a state's hash and number. The hash only narrows the search: a match is always
//! confirmed against the state itself.

use std::{
    hash::{BuildHasher, Hash},
    hint::select_unpredictable,
};

use foldhash::quality::FixedState;
use prefetch_index::prefetch_index;

use crate::{error::Error, rules::Words, support::memory};

const INITIAL_SLOTS: usize = 512;
/// A table with fewer slots than this grows fourfold. Any other table doubles.
const MANY_SLOTS: usize = 1 << 21;

/// A state's hash in the high half and its number plus one in the low half. An empty slot is zero.
type Slot = u64;

/// The table itself, whose length is a power of two. The top bits of a hash choose the first slot to
/// probe, so growing the table reads and writes memory in order.
pub(super) struct Slots(Vec<Slot>);

/// A table together with the states that it has numbered.
pub(super) struct HashIndex<State> {
    slots: Slots,
    states: Vec<State>,
}

/// Returns the hash of a state of any type.
pub(super) fn hash_of(state: &(impl Hash + ?Sized)) -> u32 {
    (FixedState::default().hash_one(state) >> 32) as u32
}

/// Returns the hash of a state of a few words.
pub(super) fn hash(state: &[u64]) -> u32 {
    // Each word is mixed in by a 128-bit multiplication, whose two halves are combined with XOR.
    let mixed = state.iter().fold(0, |mixed: u64, word| {
        let product = u128::from(mixed ^ word) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    });
    (mixed.wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 32) as u32
}

/// Returns the index of the first slot to probe for `hash`.
fn home(hash: u32, slots: &[Slot]) -> usize {
    ((u64::from(hash) * slots.len() as u64) >> 32) as usize
}

fn hash_in(slot: Slot) -> u32 {
    (slot >> 32) as u32
}

fn number_in(slot: Slot) -> u32 {
    (slot as u32).wrapping_sub(1)
}

/// Returns a table of `size` slots that holds the entries of `old`.
fn grown(old: &[Slot], size: usize) -> Result<Vec<Slot>, Error> {
    memory::ensure_memory(size, size_of::<Slot>())?;
    let mut slots = vec![0; size];
    let mut full = [0; INITIAL_SLOTS];
    for chunk in old.chunks(INITIAL_SLOTS) {
        // Gathering the full slots first avoids a branch that cannot be predicted.
        let mut count = 0;
        for &slot in chunk {
            full[count] = slot;
            count += usize::from(slot != 0);
        }
        for &slot in &full[..count] {
            let mut probe = home(hash_in(slot), &slots);
            while slots[probe] != 0 {
                probe = (probe + 1) & (size - 1);
            }
            slots[probe] = slot;
        }
    }
    Ok(slots)
}

impl Slots {
    pub fn new() -> Self {
        Self(vec![0; INITIAL_SLOTS])
    }

    /// Grows the table until `states` states would leave it at most half full.
    #[inline]
    pub fn reserve(&mut self, states: usize) -> Result<(), Error> {
        while 2 * states > self.0.len() {
            let factor = if self.0.len() < MANY_SLOTS { 4 } else { 2 };
            self.0 = grown(&self.0, self.0.len() * factor)?;
        }
        Ok(())
    }

    /// Prefetches the first slot that a look-up of `hash` will probe.
    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        prefetch_index(&self.0, home(hash, &self.0));
    }

    /// Returns the number that has this `hash` and for which `is_state` returns `true`. If there is
    /// none, adds `next_number` with that hash and returns `None`.
    #[inline(always)]
    pub fn find_or_add(
        &mut self,
        hash: u32,
        next_number: usize,
        is_state: impl Fn(usize) -> bool,
    ) -> Option<u32> {
        let mut probe = home(hash, &self.0);
        loop {
            let slot = self.0[probe];
            if slot == 0 {
                self.0[probe] = u64::from(hash) << 32 | (next_number + 1) as u64;
                return None;
            }
            if hash_in(slot) == hash && is_state(number_in(slot) as usize) {
                return Some(number_in(slot));
            }
            probe = (probe + 1) & (self.0.len() - 1);
        }
    }
}

impl<State: Eq> HashIndex<State> {
    pub fn new() -> Self {
        Self { slots: Slots::new(), states: Vec::with_capacity(INITIAL_SLOTS / 2) }
    }

    /// Reserves capacity for `more` new states.
    pub fn reserve(&mut self, more: usize) -> Result<(), Error> {
        memory::reserve(&mut self.states, more)?;
        self.slots.reserve(self.states.len() + more)
    }

    /// Prefetches the first slot that a look-up of `hash` will probe.
    #[inline(always)]
    pub fn prefetch_slot(&self, hash: u32) {
        self.slots.prefetch(hash);
    }

    /// Prefetches the state that a look-up of `hash` will probably compare against. This reads the
    /// slot, so call it some time after [`prefetch_slot`](Self::prefetch_slot).
    #[inline(always)]
    pub fn prefetch_state(&self, hash: u32) {
        let (slots, probe) = (&self.slots.0, home(hash, &self.slots.0));
        let (slot, next) = (slots[probe], slots[(probe + 1) & (slots.len() - 1)]);
        let next = select_unpredictable(hash_in(next) == hash, next, 1);
        let likely = select_unpredictable(hash_in(slot) == hash, slot, next);
        prefetch_index(&self.states, number_in(likely) as usize);
    }

    /// Returns the number of `state`, and adds the state first if it is new. The caller must have
    /// reserved capacity for one more state.
    #[inline(always)]
    pub fn find_or_add(&mut self, state: State, hash: u32) -> u32 {
        let next_number = self.states.len();
        match self.slots.find_or_add(hash, next_number, |number| self.states[number] == state) {
            Some(number) => number,
            None => {
                self.states.push(state);
                next_number as u32
            }
        }
    }

    /// Returns every state added so far, indexed by its number.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    pub fn into_states(self) -> Vec<State> {
        self.states
    }
}

impl<const N: usize> HashIndex<Words<N>> {
    /// Adds `states` in order. All their slots are prefetched first, so the slice should be short.
    pub fn add_all(&mut self, states: &[Words<N>]) -> Result<(), Error> {
        self.reserve(states.len())?;
        states.iter().for_each(|state| self.prefetch_slot(hash(state)));
        for state in states {
            self.find_or_add(*state, hash(state));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn states_with_equal_hashes_stay_apart() {
        let mut index = HashIndex::new();
        assert_eq!([1, 2, 1, 3, 2].map(|word| index.find_or_add([word], 7)), [0, 1, 0, 2, 1]);
    }

    #[test]
    fn states_keep_their_numbers_when_the_table_grows() {
        let mut index = HashIndex::new();
        let count = 10 * INITIAL_SLOTS as u32;
        for number in (0..count).chain(0..count) {
            index.reserve(1).unwrap();
            let state = [u64::from(number)];
            assert_eq!(index.find_or_add(state, hash(&state)), number);
        }
        assert!(index.slots.0.len() > INITIAL_SLOTS);
    }
}
