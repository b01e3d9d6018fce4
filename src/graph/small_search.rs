//! The breadth-first search for classic boards, whose states are small enough to index a table. It
//! numbers states in the same way as `explore`.
//!
//! A classic board has only a few states in each layer, so a search that went layer by layer would
//! spend its time starting and ending loops. This search is one loop, with almost no unpredictable
//! branches. It makes all four tilts of every state, because one vector computes them together and
//! choosing among them would cost more.
//!
//! A state's *key* is its packed form. The *entry* for a key says what is known about it:
//!
//! ```text
//! 0       the game is won
//! 1       the game is lost
//! 2       UNSEEN: the state has not been found
//! 3 + n   the state has number n
//! ```

use std::{cell::RefCell, hint::select_unpredictable};

use super::request::{Exploration, Extent, LOST, Request, WON};
use crate::{
    board::{Board, Position},
    error::Error,
    rules::{Ending, PackedStates, Pair},
};

const KEYS: usize = 1 << u16::BITS;
/// The amount that is added to a state's number to make its entry. Subtracting it from the entries
/// 0 and 1 wraps around to `WON` and `LOST`.
const BIAS: u16 = WON.wrapping_neg() as u16;
const UNSEEN: u16 = BIAS - 1;

/// The buffers of the search. Each array has an element for every `u16`, so indexing it needs no
/// bounds check.
struct Tables {
    packing: Box<Pair>,
    layer_ends: Vec<u32>,
    /// The entry for each key. Between searches, every key that is not an ending is `UNSEEN`.
    entry_by_key: Box<[u16; KEYS]>,
    /// The key of each state, indexed by its entry.
    keys: Box<[u16; KEYS]>,
    /// The row of targets of each state, indexed by its number.
    targets: Box<[[u32; 4]; KEYS]>,
    /// The next free entry just before each state was tilted, indexed by the state's number.
    free_before: Box<[u16; KEYS]>,
}

thread_local! {
    /// Initialising the tables takes longer than searching a board, so each thread reuses its own.
    static TABLES: RefCell<Option<Tables>> = const { RefCell::new(None) };
}

/// The tables as plain references, which the compiler can keep in registers.
struct Search<'a> {
    packing: &'a Pair,
    entry_by_key: &'a mut [u16; KEYS],
    keys: &'a mut [u16; KEYS],
    targets: &'a mut [[u32; 4]; KEYS],
    free_before: &'a mut [u16; KEYS],
}

fn table<T: Clone + std::fmt::Debug>(value: T) -> Box<[T; KEYS]> {
    vec![value; KEYS].try_into().expect("the lengths match")
}

impl Tables {
    fn new() -> Self {
        let mut entry_by_key = table(UNSEEN);
        for (key, ending) in Pair::endings() {
            let target = match ending {
                Ending::Won => WON,
                Ending::Lost => LOST,
            };
            entry_by_key[usize::from(key)] = (target as u16).wrapping_add(BIAS);
        }
        Self {
            packing: Box::new(Pair::blank()),
            layer_ends: Vec::new(),
            entry_by_key,
            keys: table(0),
            targets: table([0; 4]),
            free_before: table(0),
        }
    }

    /// Computes `layer_ends` for a search that tilted the first `tilted` states. A layer ends with
    /// the last state that had been found when the layer's first state was about to be tilted.
    fn find_layer_ends(&mut self, tilted: u16) {
        self.layer_ends.clear();
        let mut end = 0;
        while end < tilted {
            end = self.free_before[usize::from(end)] - BIAS;
            self.layer_ends.push(end.into());
        }
    }
}

impl Search<'_> {
    /// Returns the number of the state with `key`, whose current entry is `entry`. A new state
    /// takes the entry `free`, which then advances.
    ///
    /// Whether a state is new is unpredictable. To avoid a branch, every key is written at `free`,
    /// and `free` advances only for a new state.
    #[inline(always)]
    fn number(&mut self, key: u16, entry: u16, free: &mut u16) -> u32 {
        let is_new = entry == UNSEEN;
        let entry = select_unpredictable(is_new, *free, entry);
        self.entry_by_key[usize::from(key)] = entry;
        self.keys[usize::from(*free)] = key;
        *free += u16::from(is_new);
        u32::from(entry).wrapping_sub(BIAS.into())
    }

    /// Returns the keys that the four tilts lead to from the state numbered `state`. The result is
    /// meaningless if no state has that number yet.
    #[inline(always)]
    fn successors(&self, state: u16) -> [u16; 4] {
        self.packing.tilt(self.keys[usize::from(state + BIAS)])
    }

    /// Tilts the states in order and numbers their successors, until no state is left or `goes_on`
    /// returns `false`. Returns the number of states that were tilted.
    ///
    /// After each state, `goes_on` receives the number tilted so far, the state's row of targets
    /// and the next free entry.
    #[inline(always)]
    fn tilt_while(
        &mut self,
        free: &mut u16,
        mut goes_on: impl FnMut(u16, [u32; 4], u16) -> bool,
    ) -> u16 {
        let (mut tilted, mut keys) = (0, self.successors(0));
        while tilted + BIAS < *free {
            // No two tilts lead to the same new state, so all four can be looked up at once.
            let entries = keys.map(|key| self.entry_by_key[usize::from(key)]);
            // The next state is tilted early, or it would have to wait for this state's writes.
            let (next, is_next_known) = (self.successors(tilted + 1), tilted + 1 + BIAS < *free);
            let mut row = [0; 4];
            for tilt in 0..4 {
                row[tilt] = self.number(keys[tilt], entries[tilt], free);
            }
            self.targets[usize::from(tilted)] = row;
            tilted += 1;
            self.free_before[usize::from(tilted)] = *free;
            if !goes_on(tilted, row, *free) {
                break;
            }
            keys = if is_next_known { next } else { self.successors(tilted) };
        }
        tilted
    }

    /// Searches from `roots`, and then resets the entries for the next search. Returns the next
    /// free entry, the number of states that were tilted, and whether the search stopped at a
    /// winning move.
    fn run(mut self, roots: impl Iterator<Item = Position>, extent: Extent) -> (u16, u16, bool) {
        let mut free = BIAS;
        for root in roots {
            let key = Pair::pack(&root);
            self.number(key, self.entry_by_key[usize::from(key)], &mut free);
        }
        self.free_before[0] = free;

        let mut has_won = false;
        let tilted = match extent {
            Extent::EveryState => self.tilt_while(&mut free, |_, _, _| true),
            Extent::FirstWin { within: 0 } => 0,
            Extent::FirstWin { within } => {
                let (mut depth, mut layer_end) = (0, free);
                self.tilt_while(&mut free, |tilted, row, free| {
                    has_won = row.contains(&WON);
                    depth += usize::from(tilted + BIAS == layer_end);
                    layer_end = select_unpredictable(tilted + BIAS == layer_end, free, layer_end);
                    depth < within && !has_won
                })
            }
        };
        for &key in &self.keys[usize::from(BIAS)..usize::from(free)] {
            self.entry_by_key[usize::from(key)] = UNSEEN;
        }
        (free, tilted, has_won)
    }
}

/// Searches `board`, which must satisfy [`Pair::fits`], and returns what `read` makes of the
/// result.
pub(super) fn search<Output>(
    board: &Board,
    request: Request,
    read: impl FnOnce(Exploration) -> Output,
) -> Result<Output, Error> {
    let Request { roots, extent, budget } = request;
    budget.check_cancelled()?;
    TABLES.with_borrow_mut(|tables| {
        let tables = tables.get_or_insert_with(Tables::new);
        let Tables { packing, entry_by_key, keys, targets, free_before, .. } = tables;
        packing.load(board);
        let search = Search { packing, entry_by_key, keys, targets, free_before };
        let (free, tilted, has_won) = search.run(roots, extent);

        // The successors of the state with the winning move do not count against the limit.
        let counted = tables.free_before[usize::from(tilted - u16::from(has_won))];
        if usize::from(counted - BIAS) > budget.max_states {
            return Err(Error::too_many_states(budget.max_states));
        }
        tables.find_layer_ends(tilted);
        let states = match extent {
            Extent::EveryState => tables.keys[usize::from(BIAS)..usize::from(free)].to_vec(),
            Extent::FirstWin { .. } => Vec::new(),
        };
        Ok(read(Exploration {
            states: PackedStates::Pairs(states),
            targets: tables.targets[..usize::from(tilted)].into(),
            layer_ends: tables.layer_ends[..].into(),
        }))
    })
}
