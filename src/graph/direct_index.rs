//! The index for two-byte states: a table with an entry for every possible one.

use std::cell::Cell;

use super::index::{LOST, StateIndex, WON};
use crate::rules::Pair;

const UNSEEN: u32 = u32::MAX;

type Table = Box<[u32; 1 << 16]>;

thread_local! {
    /// Filling a table takes longer than a whole classic board, so each thread keeps a clean one.
    static SPARE: Cell<Option<Table>> = const { Cell::new(None) };
}

pub(super) struct DirectIndex {
    numbers: Table,
    states: Vec<u16>,
}

impl DirectIndex {
    pub fn new() -> Self {
        let numbers = SPARE.take().unwrap_or_else(|| {
            let mut numbers = vec![UNSEEN; 1 << 16];
            Pair::wins().for_each(|state| numbers[usize::from(state)] = WON);
            Pair::losses().for_each(|state| numbers[usize::from(state)] = LOST);
            numbers.try_into().expect("the lengths match")
        });
        Self { numbers, states: Vec::with_capacity(512) }
    }
}

impl StateIndex<u16> for DirectIndex {
    fn states(&self) -> &[u16] {
        &self.states
    }

    fn add_root(&mut self, state: u16) {
        self.numbers[usize::from(state)] = self.states.len() as u32;
        self.states.push(state);
    }

    fn number(&mut self, successors: &[[u16; 4]], targets: &mut Vec<[u32; 4]>) {
        // Whether a state is new cannot be predicted. So each is written to the next free place,
        // and only the count depends on the answer.
        let mut count = self.states.len();
        self.states.resize(count + 4 * successors.len(), 0);
        let (numbers, states) = (&mut *self.numbers, &mut self.states[..]);
        targets.extend(successors.iter().map(|successors| {
            successors.map(|state| {
                let entry = &mut numbers[usize::from(state)];
                let is_new = *entry == UNSEEN;
                *entry = std::hint::select_unpredictable(is_new, count as u32, *entry);
                states[count] = state;
                count += usize::from(is_new);
                *entry
            })
        }));
        self.states.truncate(count);
    }

    fn into_states(mut self) -> Vec<u16> {
        for &state in &self.states {
            self.numbers[usize::from(state)] = UNSEEN;
        }
        SPARE.set(Some(self.numbers));
        self.states
    }
}
