//! The breadth-first search for boards that use the `Plain` packing.
//!
//! It takes each layer in batches. First, every thread tilts some chunks of the batch. Then one
//! thread numbers the resulting states in order, so that the numbers never depend on timing.

use std::sync::atomic::Ordering;

use rayon::prelude::*;

use super::{
    StateGraph,
    hash_index::{Slots, hash_of},
    request::{Exploration, Extent, LOST, Request, WON},
};
use crate::{
    board::{Board, Tilt},
    error::Error,
    rules::{Ending, PackedStates, Plain, PlainCodec},
    support::memory,
};

/// A chunk holds about this many bytes of states, and at most `MAX_CHUNK_LEN` states.
const CHUNK_BYTES: usize = 32 << 10;
const MAX_CHUNK_LEN: usize = 256;
const CHUNKS_PER_BATCH: usize = 64;

/// The results of tilting some consecutive states.
#[derive(Default)]
struct Successors {
    /// The result of each tilt of each state.
    results: Vec<Successor>,
    /// The packed state for each [`Successor::Other`], in order.
    states: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Successor {
    Unchanged,
    Ending(Ending),
    Other { hash: u32 },
}

impl Successors {
    fn find(rules: &Plain, codec: PlainCodec, states: &[u8]) -> Self {
        let mut found = Self::default();
        found.results.reserve(4 * states.len() / codec.bytes());
        found.states.reserve(4 * states.len());
        for position in states.chunks_exact(codec.bytes()).map(|state| codec.unpack(state)) {
            for tilt in Tilt::ALL {
                let after = rules.slide(&position, tilt);
                found.results.push(if after.rolls.iter().all(|roll| roll.from == roll.to) {
                    Successor::Unchanged
                } else if let Some(ending) = after.ending(rules.board) {
                    Successor::Ending(ending)
                } else {
                    let first = found.states.len();
                    codec.pack(&after.position, &mut found.states);
                    Successor::Other { hash: hash_of(&found.states[first..]) }
                });
            }
        }
        found
    }
}

struct Search {
    /// The length of a packed state.
    width: usize,
    /// Every state found so far, in the order of their numbers.
    states: Vec<u8>,
    found: usize,
    slots: Slots,
    /// The row of targets of each state whose successors have been numbered.
    targets: Vec<[u32; 4]>,
}

impl Search {
    /// Returns the number of `state`, and adds the state first if it is new.
    fn find_or_add(&mut self, state: &[u8], hash: u32) -> Result<u32, Error> {
        self.slots.reserve(self.found + 1)?;
        let is_state = |number| self.states[number * self.width..].starts_with(state);
        if let Some(number) = self.slots.find_or_add(hash, self.found, is_state) {
            return Ok(number);
        }
        memory::reserve(&mut self.states, self.width)?;
        self.states.extend_from_slice(state);
        self.found += 1;
        Ok(self.found as u32 - 1)
    }

    /// Appends a row to `targets` for each state of a chunk, and stops after a row for which
    /// `is_last` returns `true`. Returns whether it stopped there.
    fn number(
        &mut self,
        chunk: &Successors,
        is_last: impl Fn(&Self) -> bool,
    ) -> Result<bool, Error> {
        memory::reserve(&mut self.targets, chunk.results.len() / 4)?;
        for &result in &chunk.results {
            if let Successor::Other { hash } = result {
                self.slots.prefetch(hash);
            }
        }
        let mut states = chunk.states.chunks_exact(self.width);
        for results in chunk.results.chunks_exact(4) {
            let mut row = [self.targets.len() as u32; 4];
            for (target, &result) in row.iter_mut().zip(results) {
                match result {
                    Successor::Unchanged => {}
                    Successor::Ending(Ending::Won) => *target = WON,
                    Successor::Ending(Ending::Lost) => *target = LOST,
                    Successor::Other { hash } => {
                        *target = self.find_or_add(states.next().expect("it was packed"), hash)?;
                    }
                }
            }
            self.targets.push(row);
            if is_last(self) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

pub(super) fn search(board: &Board, request: Request) -> Result<Exploration<'static>, Error> {
    let Request { roots, extent, budget } = request;
    let (rules, codec) = (Plain::new(board), PlainCodec::new(board));
    let (width, max_states) = (codec.bytes(), StateGraph::max_states(board, budget));
    let mut search =
        Search { width, states: Vec::new(), found: 0, slots: Slots::new(), targets: Vec::new() };
    let mut packed = Vec::new();
    for root in roots {
        packed.clear();
        codec.pack(&root, &mut packed);
        search.find_or_add(&packed, hash_of(&packed[..]))?;
    }

    let has_first_win = |search: &Search| {
        matches!(extent, Extent::FirstWin { .. })
            && search.targets.last().is_some_and(|row| row.contains(&WON))
    };
    let chunk_len = (CHUNK_BYTES / width).clamp(1, MAX_CHUNK_LEN);
    let mut layer_ends = Vec::new();
    'layers: while search.targets.len() < search.found && layer_ends.len() < extent.max_layers() {
        let layer_end = search.found;
        layer_ends.push(layer_end as u32);
        for first in (search.targets.len()..layer_end).step_by(CHUNKS_PER_BATCH * chunk_len) {
            budget.check_cancelled()?;
            let end = layer_end.min(first + CHUNKS_PER_BATCH * chunk_len);
            let batch = &search.states[first * width..end * width];
            let find = |states| Successors::find(&rules, codec, states);
            let chunks: Vec<Successors> = if budget.parallel && end - first > chunk_len {
                batch.par_chunks(chunk_len * width).map(find).collect()
            } else {
                batch.chunks(chunk_len * width).map(find).collect()
            };
            for chunk in &chunks {
                if search
                    .number(chunk, |search| has_first_win(search) || search.found > max_states)?
                {
                    if has_first_win(&search) {
                        break 'layers;
                    }
                    let error = Error::too_many_states(max_states);
                    return Err(error.with_state_bytes(StateGraph::bytes_per_state(board)));
                }
            }
            if let Some(progress) = budget.progress {
                progress.states.store(search.found, Ordering::Relaxed);
            }
        }
    }
    let states = PackedStates::Bytes(codec, search.states);
    Ok(Exploration { states, targets: search.targets.into(), layer_ends: layer_ends.into() })
}
