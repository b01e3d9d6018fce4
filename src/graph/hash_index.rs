//! Gives each distinct state the next free number: open addressing, with look-ups batched to overlap their cache misses.
//!
//! A slot holds a state's hash and number. The hash only narrows the search: a match is always
//! confirmed against the state itself.

use prefetch_index::prefetch_index;

use super::request::{LOST, WON};
use crate::{error::Error, memory, rules::PackedState};

/// States whose successors are looked up together.
const GROUP: usize = 32;
const FIRST_SLOTS: usize = 512;

/// The hash above the number plus one, or zero if empty.
type Slot = u64;

pub(super) struct HashIndex<State> {
    /// A search starts at the hash's top bits, so growing reads and writes in order.
    slots: Vec<Slot>,
    states: Vec<State>,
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

impl<State: PackedState> HashIndex<State> {
    pub fn new() -> Self {
        Self { slots: vec![0; FIRST_SLOTS], states: Vec::with_capacity(FIRST_SLOTS / 2) }
    }

    /// Keeps the table at most half full after `more` new states.
    fn make_room(&mut self, more: usize) -> Result<(), Error> {
        memory::reserve(&mut self.states, more)?;
        if 2 * (self.states.len() + more) <= self.slots.len() {
            return Ok(());
        }
        let factor = if self.slots.len() < 1 << 22 { 4 } else { 2 };
        memory::ensure_room(self.slots.len(), factor * size_of::<Slot>())?;
        let mut slots = vec![0; self.slots.len() * factor];
        let mask = slots.len() - 1;
        let mut full = [0; FIRST_SLOTS];
        for chunk in self.slots.chunks(FIRST_SLOTS) {
            // Gathering the full slots first avoids a branch that cannot be predicted.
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
        Ok(())
    }

    #[inline(always)]
    fn find_or_add(&mut self, state: &State, hash: u32) -> u32 {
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

    fn number_group(&mut self, first: usize, successors: &[State], targets: &mut [u32]) {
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
            *state_hash = successors[*index].key();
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

    /// Every state so far, by number.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    pub fn add_root(&mut self, state: State) -> Result<(), Error> {
        self.make_room(1)?;
        self.find_or_add(&state, state.key());
        Ok(())
    }

    /// Takes the successors of the states from `targets.len()` on, and appends their numbers.
    pub fn number(
        &mut self,
        successors: &[[State; 4]],
        targets: &mut Vec<[u32; 4]>,
    ) -> Result<(), Error> {
        for group in successors.chunks(GROUP) {
            self.make_room(4 * group.len())?;
            let first = targets.len();
            targets.resize(first + group.len(), [0; 4]);
            self.number_group(first, group.as_flattened(), targets[first..].as_flattened_mut());
        }
        Ok(())
    }

    pub fn into_states(self) -> Vec<State> {
        self.states
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every state has the same hash. 255 is won.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    struct Colliding(u8);

    impl PackedState for Colliding {
        const IS_SMALL: bool = false;

        fn key(&self) -> u32 {
            7
        }

        fn is_won(&self) -> bool {
            self.0 == 255
        }

        fn is_lost(&self) -> bool {
            false
        }
    }

    #[test]
    fn states_with_equal_hashes_stay_apart() {
        let mut index = HashIndex::new();
        let mut targets = Vec::new();
        index.add_root(Colliding(1)).unwrap();
        index.number(&[[2, 1, 2, 255].map(Colliding)], &mut targets).unwrap();
        assert_eq!(targets, [[1, 0, 1, WON]]);
    }
}
