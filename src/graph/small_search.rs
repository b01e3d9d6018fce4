//! The same breadth-first search for states small enough to index a table.
//!
//! A classic board has levels of a few states each, so working level by level would spend its time
//! starting and ending loops. This is one loop, with hardly a branch that cannot be predicted.
//! It makes all four tilts, since they come in one vector and choosing among them costs more.

use std::{cell::RefCell, hint::select_unpredictable};

use super::request::{Exploration, Extent, LOST, Request, WON};
use crate::{
    board::{Board, Position},
    error::Error,
    rules::{Ending, PackedStates, Pair},
};

const KEYS: usize = 1 << u16::BITS;
/// An entry of the table is a state's number plus this, so that below it are `WON` and `LOST`.
const BIAS: u16 = WON.wrapping_neg() as u16;
const UNSEEN: u16 = BIAS - 1;

/// Each array is indexed by a `u16`, and so needs no check of bounds.
struct Tables {
    packing: Box<Pair>,
    level_ends: Vec<u32>,
    /// By key.
    numbers: Box<[u16; KEYS]>,
    /// By entry.
    keys: Box<[u16; KEYS]>,
    /// By number, as is the next.
    targets: Box<[[u32; 4]; KEYS]>,
    /// The next free entry when each came to be tilted.
    free_before: Box<[u16; KEYS]>,
}

thread_local! {
    /// Filling them takes longer than a whole board, so each thread keeps its own.
    static TABLES: RefCell<Option<Tables>> = const { RefCell::new(None) };
}

/// The tables as plain references, which the compiler can keep in registers.
struct Search<'a> {
    packing: &'a Pair,
    numbers: &'a mut [u16; KEYS],
    keys: &'a mut [u16; KEYS],
    targets: &'a mut [[u32; 4]; KEYS],
    free_before: &'a mut [u16; KEYS],
}

fn table<T: Clone + std::fmt::Debug>(value: T) -> Box<[T; KEYS]> {
    vec![value; KEYS].try_into().expect("the lengths match")
}

impl Tables {
    fn new() -> Self {
        let mut numbers = table(UNSEEN);
        for (key, ending) in Pair::endings() {
            let target = match ending {
                Ending::Won => WON,
                Ending::Lost => LOST,
            };
            numbers[usize::from(key)] = (target as u16).wrapping_add(BIAS);
        }
        Self {
            packing: Box::new(Pair::blank()),
            level_ends: Vec::new(),
            numbers,
            keys: table(0),
            targets: table([0; 4]),
            free_before: table(0),
        }
    }

    /// A level ends with the states that were known when its first came to be tilted.
    fn find_level_ends(&mut self, tilted: u16) {
        self.level_ends.clear();
        let mut end = 0;
        while end < tilted {
            end = self.free_before[usize::from(end)] - BIAS;
            self.level_ends.push(end.into());
        }
    }
}

impl Search<'_> {
    /// The number of a state, given its entry in `numbers`. Whether it is new cannot be predicted,
    /// so each is written to the next free place, and only the count depends on the answer.
    #[inline(always)]
    fn number(&mut self, key: u16, entry: u16, free: &mut u16) -> u32 {
        let is_new = entry == UNSEEN;
        let entry = select_unpredictable(is_new, *free, entry);
        self.numbers[usize::from(key)] = entry;
        self.keys[usize::from(*free)] = key;
        *free += u16::from(is_new);
        u32::from(entry).wrapping_sub(BIAS.into())
    }

    /// For a state that has no number yet, these mean nothing.
    #[inline(always)]
    fn successors(&self, state: u16) -> [u16; 4] {
        self.packing.tilt(self.keys[usize::from(state + BIAS)])
    }

    /// Numbers each state's successors in turn, and gives how many states it did that for. After
    /// each, `goes_on` gets that count, the state's row of targets and the next free entry.
    #[inline(always)]
    fn tilt_while(
        &mut self,
        free: &mut u16,
        mut goes_on: impl FnMut(u16, [u32; 4], u16) -> bool,
    ) -> u16 {
        let (mut tilted, mut keys) = (0, self.successors(0));
        while tilted + BIAS < *free {
            // No two tilts lead to the same new state, so all four can be looked up at once.
            let entries = keys.map(|key| self.numbers[usize::from(key)]);
            // Tilted one state ahead, or the next would wait for this one's writes.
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

    /// Gives the next free entry, how many states were tilted, and whether the last of those wins.
    fn run(mut self, roots: impl Iterator<Item = Position>, extent: Extent) -> (u16, u16, bool) {
        let mut free = BIAS;
        for root in roots {
            let key = Pair::pack(&root);
            self.number(key, self.numbers[usize::from(key)], &mut free);
        }
        self.free_before[0] = free;

        let mut has_won = false;
        let tilted = match extent {
            Extent::EveryState => self.tilt_while(&mut free, |_, _, _| true),
            Extent::FirstWin { within: 0 } => 0,
            Extent::FirstWin { within } => {
                let (mut depth, mut level_end) = (0, free);
                self.tilt_while(&mut free, |tilted, row, free| {
                    has_won = row.contains(&WON);
                    depth += usize::from(tilted + BIAS == level_end);
                    level_end = select_unpredictable(tilted + BIAS == level_end, free, level_end);
                    depth < within && !has_won
                })
            }
        };
        for &key in &self.keys[usize::from(BIAS)..usize::from(free)] {
            self.numbers[usize::from(key)] = UNSEEN;
        }
        (free, tilted, has_won)
    }
}

/// For a board that [`Pair::fits`].
pub(super) fn search<Output>(
    board: &Board,
    request: Request,
    read: impl FnOnce(Exploration) -> Output,
) -> Result<Output, Error> {
    let Request { roots, extent, budget } = request;
    budget.check_cancelled()?;
    TABLES.with_borrow_mut(|tables| {
        let tables = tables.get_or_insert_with(Tables::new);
        let Tables { packing, numbers, keys, targets, free_before, .. } = tables;
        packing.load(board);
        let search = Search { packing, numbers, keys, targets, free_before };
        let (free, tilted, has_won) = search.run(roots, extent);

        // States that the winning state finds do not count against the limit.
        let counted = tables.free_before[usize::from(tilted - u16::from(has_won))];
        if usize::from(counted - BIAS) > budget.max_states {
            return Err(Error::too_many_states(budget.max_states));
        }
        tables.find_level_ends(tilted);
        let states = match extent {
            Extent::EveryState => tables.keys[usize::from(BIAS)..usize::from(free)].to_vec(),
            Extent::FirstWin { .. } => Vec::new(),
        };
        Ok(read(Exploration {
            states: PackedStates::Pairs(states),
            targets: tables.targets[..usize::from(tilted)].into(),
            level_ends: tables.level_ends[..].into(),
        }))
    })
}
