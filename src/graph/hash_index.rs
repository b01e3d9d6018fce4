//! The index for any state: open addressing, with look-ups batched to overlap their cache misses.
//!
//! A slot holds a state's hash and number. The hash only narrows the search: a match is always
//! confirmed against the state itself.

use prefetch_index::prefetch_index;

use super::index::{LOST, StateIndex, WON};
use crate::rules::Words;

/// States whose successors are looked up together.
const GROUP: usize = 32;
const FIRST_SLOTS: usize = 512;

/// The hash above the number plus one, or zero if empty.
type Slot = u64;

pub(super) struct HashIndex<const N: usize> {
    /// A search starts at the hash's top bits, so growing reads and writes in order.
    slots: Vec<Slot>,
    states: Vec<Words<N>>,
}

fn hash<const N: usize>(state: &Words<N>) -> u32 {
    let mixed = state.0.iter().fold(0, |mixed: u64, word| {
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

impl<const N: usize> HashIndex<N> {
    pub fn new() -> Self {
        Self { slots: vec![0; FIRST_SLOTS], states: Vec::with_capacity(FIRST_SLOTS / 2) }
    }

    /// Keeps the table at most half full after `more` new states.
    fn make_room(&mut self, more: usize) {
        if 2 * (self.states.len() + more) <= self.slots.len() {
            return;
        }
        let factor = if self.slots.len() < 1 << 22 { 4 } else { 2 };
        let mut slots = vec![0; self.slots.len() * factor];
        let mask = slots.len() - 1;
        let mut full = [0; FIRST_SLOTS];
        for chunk in self.slots.chunks(FIRST_SLOTS) {
            let mut count = 0;
            for &slot in chunk {
                full[count] = slot;
                count += usize::from(slot != 0);
            }
            for &slot in &full[..count] {
                let mut place = home(hash_in(slot), &slots);
                while slots[place] != 0 {
                    place = (place + 1) & mask;
                }
                slots[place] = slot;
            }
        }
        self.slots = slots;
    }

    #[inline(always)]
    fn find_or_add(&mut self, state: &Words<N>, hash: u32) -> u32 {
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

    fn number_group(&mut self, first: usize, successors: &[Words<N>], targets: &mut [u32]) {
        self.make_room(successors.len());

        // Endings and tilts that change nothing need no look-up. Start fetching the others' slots.
        let mut wanted = [(0, 0); 4 * GROUP];
        let mut count = 0;
        for (index, (state, target)) in successors.iter().zip(&mut *targets).enumerate() {
            let source = first + index / 4;
            let (won, lost) = (state.is_won(), state.is_lost());
            let ending = std::hint::select_unpredictable(won, WON, LOST);
            *target = std::hint::select_unpredictable(won | lost, ending, source as u32);
            wanted[count].0 = index;
            count += usize::from(!(won | lost | (*state == self.states[source])));
        }
        let wanted = &mut wanted[..count];
        for (index, state_hash) in &mut *wanted {
            *state_hash = hash(&successors[*index]);
            prefetch_index(&self.slots, home(*state_hash, &self.slots));
        }

        // Start fetching the states that will confirm a match.
        for &(_, hash) in &*wanted {
            let place = home(hash, &self.slots);
            let (slot, next) =
                (self.slots[place], self.slots[(place + 1) & (self.slots.len() - 1)]);
            let next = std::hint::select_unpredictable(hash_in(next) == hash, next, 1);
            let likely = std::hint::select_unpredictable(hash_in(slot) == hash, slot, next);
            prefetch_index(&self.states, number_in(likely) as usize);
        }

        for &(index, hash) in &*wanted {
            targets[index] = self.find_or_add(&successors[index], hash);
        }
    }
}

impl<const N: usize> StateIndex<Words<N>> for HashIndex<N> {
    fn states(&self) -> &[Words<N>] {
        &self.states
    }

    fn add_root(&mut self, state: Words<N>) {
        self.make_room(1);
        self.find_or_add(&state, hash(&state));
    }

    fn number(&mut self, successors: &[[Words<N>; 4]], targets: &mut Vec<[u32; 4]>) {
        for group in successors.chunks(GROUP) {
            let first = targets.len();
            targets.resize(first + group.len(), [0; 4]);
            self.number_group(first, group.as_flattened(), targets[first..].as_flattened_mut());
        }
    }

    fn into_states(self) -> Vec<Words<N>> {
        self.states
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn states_with_equal_hashes_stay_apart() {
        let mut seen = HashMap::new();
        let [first, second] = (0u64..)
            .map(|n| Words([n.wrapping_mul(n).wrapping_mul(0x2545_F491) >> 1]))
            .find_map(|state| Some([seen.insert(hash(&state), state)?, state]))
            .unwrap();
        assert!(first != second);

        let mut index = HashIndex::new();
        let mut targets = Vec::new();
        index.add_root(first);
        index.number(&[[second, first, second, Words::WON]], &mut targets);
        assert_eq!(targets, [[1, 0, 1, WON]]);
    }
}
