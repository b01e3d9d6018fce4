//! The breadth-first search that numbers states.
//!
//! Tilting states is pure work that any thread can do; numbering them happens on one thread, in
//! order. On a wide level the two overlap, a batch apart, so the numbers never depend on timing.

use std::{mem, sync::atomic::Ordering};

use rayon::prelude::*;

use super::{
    hash_index::HashIndex,
    request::{Exploration, Extent, LOST, Request, WON},
    small_search,
};
use crate::{
    board::{Board, Position},
    error::Error,
    limits::Budget,
    memory,
    rules::{PackedState, Packing, PackingUser, with_fastest_packing},
};

/// States in one batch of a level.
const BATCH: usize = 8192;
/// The parts of a batch, which threads tilt side by side.
const SHARES: usize = 16;

/// Explores from `roots`: distinct positions with as many red and blue marbles as the board has.
pub(super) fn explore(
    board: &Board,
    roots: impl IntoIterator<Item = Position>,
    extent: Extent,
    budget: Budget,
) -> Result<Exploration, Error> {
    let roots = &mut roots.into_iter();
    with_fastest_packing(board, Request { roots, extent, budget, batch: BATCH })
}

impl PackingUser for Request<'_> {
    type Output = Result<Exploration, Error>;

    fn run<P: Packing>(self, packing: &P) -> Self::Output {
        if P::State::IS_SMALL {
            return small_search::search(packing, self);
        }
        let Self { roots, extent, budget, batch } = self;
        let mut index = HashIndex::new();
        for root in roots {
            index.add_root(packing.pack(&root))?;
        }
        let mut search = Search { index, targets: Vec::with_capacity(256), extent, budget };
        let level_ends = search.run(packing, batch);
        let states = packing.store(search.index.into_states());
        Ok(Exploration { states, targets: search.targets, level_ends: level_ends? })
    }
}

#[derive(PartialEq)]
enum Progress {
    Searching,
    Won,
}

struct Search<'a, State> {
    index: HashIndex<State>,
    targets: Vec<[u32; 4]>,
    extent: Extent,
    budget: Budget<'a>,
}

impl<State: PackedState> Search<'_, State> {
    /// Returns where each level ends.
    fn run(
        &mut self,
        packing: &impl Packing<State = State>,
        batch: usize,
    ) -> Result<Vec<u32>, Error> {
        let levels = match self.extent {
            Extent::EveryState => usize::MAX,
            Extent::FirstWin { within } => within,
        };
        let is_parallel = self.budget.parallel;
        let share = batch.div_ceil(SHARES);
        let expand = |states: &[State], successors: &mut Vec<[State; 4]>| {
            successors.resize(states.len(), Default::default());
            if is_parallel && states.len() > 2 * share {
                let shares = states.par_chunks(share).zip(successors.par_chunks_mut(share));
                shares.with_max_len(1).for_each(|(states, out)| packing.expand(states, out));
            } else {
                packing.expand(states, successors);
            }
        };

        let mut level_ends = Vec::with_capacity(32);
        let mut successors = Vec::with_capacity(64);
        let mut next_states = Vec::new();
        let mut next_successors = Vec::new();
        while self.targets.len() < self.index.states().len() && level_ends.len() < levels {
            let level_end = self.index.states().len();
            level_ends.push(level_end as u32);
            let batch_from = |start: usize| start..level_end.min(start + batch);

            let mut tilted = batch_from(self.targets.len());
            expand(&self.index.states()[tilted.clone()], &mut successors);
            while tilted.end < level_end {
                tilted = batch_from(tilted.end);
                self.index.states()[tilted.clone()].clone_into(&mut next_states);
                let mut number_this = || self.number(&successors);
                let mut tilt_next = || expand(&next_states, &mut next_successors);
                let (progress, ()) = if is_parallel {
                    rayon::join(number_this, tilt_next)
                } else {
                    (number_this(), tilt_next())
                };
                if progress? == Progress::Won {
                    return Ok(level_ends);
                }
                mem::swap(&mut successors, &mut next_successors);
            }
            if self.number(&successors)? == Progress::Won {
                break;
            }
        }
        Ok(level_ends)
    }

    fn number(&mut self, successors: &[[State; 4]]) -> Result<Progress, Error> {
        let Budget { max_states, progress, .. } = self.budget;
        self.budget.check_cancelled()?;
        memory::reserve(&mut self.targets, successors.len())?;
        let first = self.targets.len();
        let known = self.index.states().len();
        self.index.number(successors, &mut self.targets)?;
        let found = self.index.states().len();
        if let Some(progress) = progress {
            progress.states.store(found, Ordering::Relaxed);
        }

        if let Extent::FirstWin { .. } = self.extent
            && let Some(row) = self.targets[first..].iter().position(|row| row.contains(&WON))
        {
            self.targets.truncate(first + row + 1);
            // States that the batch numbered after the win do not count against the limit.
            let before = self.targets[first..first + row].as_flattened();
            let past_limit = max_states as u32..WON.min(LOST);
            if found <= max_states
                || (known <= max_states && !before.iter().any(|n| past_limit.contains(n)))
            {
                return Ok(Progress::Won);
            }
        }
        if found > max_states {
            return Err(Error::too_many_states(max_states));
        }
        Ok(Progress::Searching)
    }
}
