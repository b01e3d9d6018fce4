//! The same breadth-first search for states small enough to index a table.
//!
//! A classic board has levels of a few states each, so working level by level would spend its time
//! starting and ending loops. This is one loop, with no branch that depends on the states.

use std::{cell::RefCell, hint::select_unpredictable};

use super::request::{Exploration, Extent, LOST, Request, WON};
use crate::{
    error::Error,
    rules::{PackedState, Packing},
};

const KEYS: usize = 1 << u16::BITS;
/// An entry of the table is a state's number plus this, so that below it are `WON` and `LOST`.
const BIAS: u32 = WON.wrapping_neg();
const UNSEEN: u16 = BIAS as u16 - 1;

/// Each is indexed by a `u16`, and so needs no check of bounds.
struct Tables {
    /// By key.
    numbers: Box<[u16; KEYS]>,
    /// By number, as are the rest.
    keys: Box<[u16; KEYS]>,
    targets: Box<[[u32; 4]; KEYS]>,
    /// How many states were known when each came to be tilted.
    found_before: Box<[u16; KEYS]>,
}

thread_local! {
    /// Filling them takes longer than a whole board, so each thread keeps its own. They have the
    /// endings filled in, which is sound while there is only one type of small state.
    static TABLES: RefCell<Option<Tables>> = const { RefCell::new(None) };
}

/// The tables as plain references, which the compiler can keep in registers.
struct Search<'a> {
    numbers: &'a mut [u16; KEYS],
    keys: &'a mut [u16; KEYS],
    targets: &'a mut [[u32; 4]; KEYS],
    found_before: &'a mut [u16; KEYS],
}

fn table<T: Clone + std::fmt::Debug>(value: T) -> Box<[T; KEYS]> {
    vec![value; KEYS].try_into().expect("the lengths match")
}

impl Tables {
    fn new<State: PackedState>() -> Self {
        let mut numbers = table(UNSEEN);
        for (key, number) in (0..=u16::MAX).zip(numbers.iter_mut()) {
            match State::from_key(key) {
                state if state.is_won() => *number = WON.wrapping_add(BIAS) as u16,
                state if state.is_lost() => *number = LOST.wrapping_add(BIAS) as u16,
                _ => {}
            }
        }
        Self { numbers, keys: table(0), targets: table([0; 4]), found_before: table(0) }
    }

    fn search(&mut self) -> Search<'_> {
        let Self { numbers, keys, targets, found_before } = self;
        Search { numbers, keys, targets, found_before }
    }
}

impl Search<'_> {
    /// The number of a state, given its entry in `numbers`. Whether it is new cannot be predicted,
    /// so each is written to the next free place, and only the count depends on the answer.
    #[inline(always)]
    fn number(&mut self, key: u16, entry: u16, found: &mut u16) -> u32 {
        let is_new = entry == UNSEEN;
        let entry = select_unpredictable(is_new, *found + BIAS as u16, entry);
        self.numbers[usize::from(key)] = entry;
        self.keys[usize::from(*found)] = key;
        *found += u16::from(is_new);
        u32::from(entry).wrapping_sub(BIAS)
    }

    /// Numbers a state's successors, and gives their numbers.
    #[inline(always)]
    fn tilt<P: Packing>(&mut self, packing: &P, state: u16, found: &mut u16) -> [u32; 4] {
        let mut successors = [[P::State::default(); 4]];
        packing.expand(&[P::State::from_key(self.keys[usize::from(state)])], &mut successors);
        let keys = successors[0].map(|successor| successor.key() as u16);
        // No two tilts lead to the same new state, so all four can be looked up at once.
        let entries = keys.map(|key| self.numbers[usize::from(key)]);
        let mut row = [0; 4];
        for tilt in 0..4 {
            row[tilt] = self.number(keys[tilt], entries[tilt], found);
        }
        self.targets[usize::from(state)] = row;
        self.found_before[usize::from(state + 1)] = *found;
        row
    }

    /// A level ends with the states that were known when its first came to be tilted.
    fn level_ends(&self, tilted: u16) -> Vec<u32> {
        let mut ends = Vec::with_capacity(32);
        let mut end = 0;
        while end < tilted {
            end = self.found_before[usize::from(end)];
            ends.push(end.into());
        }
        ends
    }
}

pub(super) fn search<P: Packing>(packing: &P, request: Request) -> Result<Exploration, Error> {
    let Request { roots, extent, budget, .. } = request;
    budget.check_cancelled()?;
    TABLES.with_borrow_mut(|tables| {
        let mut tables = tables.get_or_insert_with(Tables::new::<P::State>).search();
        let mut found = 0;
        for root in roots {
            let key = packing.pack(&root).key() as u16;
            tables.number(key, tables.numbers[usize::from(key)], &mut found);
        }
        tables.found_before[0] = found;

        let mut tilted = 0;
        let mut has_won = false;
        match extent {
            Extent::EveryState => {
                while tilted < found {
                    tables.tilt(packing, tilted, &mut found);
                    tilted += 1;
                }
            }
            Extent::FirstWin { within } => {
                let (mut depth, mut level_end) = (0, found);
                while tilted < found && depth < within && !has_won {
                    has_won = tables.tilt(packing, tilted, &mut found).contains(&WON);
                    tilted += 1;
                    depth += usize::from(tilted == level_end);
                    level_end = select_unpredictable(tilted == level_end, found, level_end);
                }
            }
        }

        let keys = &tables.keys[..usize::from(found)];
        for &key in keys {
            tables.numbers[usize::from(key)] = UNSEEN;
        }
        // States that the winning state finds do not count against the limit.
        let counted = tables.found_before[usize::from(tilted - u16::from(has_won))];
        if usize::from(counted) > budget.max_states {
            return Err(Error::too_many_states(budget.max_states));
        }
        Ok(Exploration {
            states: packing.store(keys.iter().map(|&key| P::State::from_key(key)).collect()),
            targets: tables.targets[..usize::from(tilted)].to_vec(),
            level_ends: tables.level_ends(tilted),
        })
    })
}
