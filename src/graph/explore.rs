//! The breadth-first search that numbers states.
//!
//! Tilting states is pure work that any thread can do; numbering them happens on one thread, in
//! order. On a wide level the two overlap, a batch apart, so the numbers never depend on timing.

use std::{
    mem,
    ops::ControlFlow::{self, Break, Continue},
    sync::atomic::{AtomicUsize, Ordering},
};

use rayon::prelude::*;

use super::{
    direct_index::DirectIndex,
    hash_index::HashIndex,
    index::{LOST, StateIndex, WON},
};
use crate::{
    board::{Board, Position},
    error::Error,
    rules::{Codec, PackedStates, Packing, Pair, Sorted},
};

/// States in one batch of a level.
const BATCH: usize = 8192;
/// States that one thread tilts at a time.
const SHARE: usize = 512;

/// What one exploration may use.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub max_states: usize,
    /// Whether it may use every thread of the rayon pool.
    pub parallel: bool,
    /// Kept up to date with the number of states found.
    pub progress: Option<&'a AtomicUsize>,
}

impl Budget<'_> {
    pub const DEFAULT_MAX_STATES: usize = 20_000_000;
    /// Four moves from each of these states still fit petgraph's 32-bit edge indices.
    pub const HIGHEST_MAX_STATES: usize = 1_000_000_000;

    pub fn new(max_states: usize) -> Self {
        Self {
            max_states: max_states.min(Self::HIGHEST_MAX_STATES),
            parallel: true,
            progress: None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Goal {
    EveryState,
    /// Stop at the first winning move, or when none can come within so many moves.
    FirstWin {
        within: usize,
    },
}

pub(super) struct Exploration {
    pub states: PackedStates,
    /// Where each tilt takes each state: itself if nothing moves, or `WON` or `LOST`.
    /// A search for the first win ends with the state that makes it.
    pub targets: Vec<[u32; 4]>,
    /// For each depth, the number of states at most that far from a root.
    pub level_ends: Vec<u32>,
}

/// Explores from `roots`: distinct positions with as many red and blue marbles as the board has.
pub(super) fn explore(
    board: &Board,
    roots: impl IntoIterator<Item = Position>,
    goal: Goal,
    budget: Budget,
) -> Result<Exploration, Error> {
    let mut roots = roots.into_iter().peekable();
    let first = roots.peek().expect("every search has a root");
    if Pair::fits(board, first) {
        return search(&Pair::new(board), DirectIndex::new(), &mut roots, goal, budget);
    }
    let codec = Codec::new(board, first.len());
    match codec.words() {
        1 => search(&Sorted::<1>::new(board, codec), HashIndex::new(), &mut roots, goal, budget),
        2 => search(&Sorted::<2>::new(board, codec), HashIndex::new(), &mut roots, goal, budget),
        4 => search(&Sorted::<4>::new(board, codec), HashIndex::new(), &mut roots, goal, budget),
        _ => search(&Sorted::<8>::new(board, codec), HashIndex::new(), &mut roots, goal, budget),
    }
}

fn search<P: Packing>(
    packing: &P,
    mut index: impl StateIndex<P::State>,
    roots: &mut dyn Iterator<Item = Position>,
    goal: Goal,
    budget: Budget,
) -> Result<Exploration, Error> {
    roots.for_each(|root| index.add_root(packing.pack(&root)));
    let mut search = Search { index, targets: Vec::with_capacity(256), goal, budget };
    let mut level_ends = Vec::with_capacity(32);
    let stop = search.run(packing, &mut level_ends);
    let states = packing.store(search.index.into_states());
    match stop {
        Break(Stop::TooManyStates) => Err(Error::too_many_states(budget.max_states)),
        _ => Ok(Exploration { states, targets: search.targets, level_ends }),
    }
}

enum Stop {
    Won,
    TooManyStates,
}

struct Search<'a, Index> {
    index: Index,
    targets: Vec<[u32; 4]>,
    goal: Goal,
    budget: Budget<'a>,
}

impl<Index> Search<'_, Index> {
    fn run<P: Packing>(&mut self, packing: &P, level_ends: &mut Vec<u32>) -> ControlFlow<Stop>
    where
        Index: StateIndex<P::State>,
    {
        let levels = match self.goal {
            Goal::EveryState => usize::MAX,
            Goal::FirstWin { within } => within,
        };
        let mut successors = Vec::with_capacity(64);
        let (mut next_states, mut next_successors) = (Vec::new(), Vec::new());
        while self.targets.len() < self.index.states().len() && level_ends.len() < levels {
            let level_end = self.index.states().len();
            level_ends.push(level_end as u32);
            let batch = |start: usize| start..level_end.min(start + BATCH);

            let first = batch(self.targets.len());
            let mut start = first.end;
            expand(packing, &self.index.states()[first], &mut successors, self.budget);
            while start < level_end {
                let budget = self.budget;
                self.index.states()[batch(start)].clone_into(&mut next_states);
                start = batch(start).end;
                let number = || self.number(&successors);
                let expand = || expand(packing, &next_states, &mut next_successors, budget);
                join_if(budget.parallel, number, expand)?;
                mem::swap(&mut successors, &mut next_successors);
            }
            self.number(&successors)?;
        }
        Continue(())
    }

    fn number<State>(&mut self, successors: &[[State; 4]]) -> ControlFlow<Stop>
    where
        Index: StateIndex<State>,
    {
        let (first, known) = (self.targets.len(), self.index.states().len());
        self.index.number(successors, &mut self.targets);
        let found = self.index.states().len();
        if let Some(progress) = self.budget.progress {
            progress.store(found, Ordering::Relaxed);
        }
        if let Goal::FirstWin { .. } = self.goal
            && let Some(row) = self.targets[first..].iter().position(|row| row.contains(&WON))
        {
            self.targets.truncate(first + row + 1);
            // States that the batch numbered after the win do not count against the limit.
            let before = self.targets[first..first + row].as_flattened();
            let past_limit = self.budget.max_states as u32..WON.min(LOST);
            let too_many = found > self.budget.max_states
                && (known > self.budget.max_states
                    || before.iter().any(|n| past_limit.contains(n)));
            return Break(if too_many { Stop::TooManyStates } else { Stop::Won });
        }
        if found > self.budget.max_states { Break(Stop::TooManyStates) } else { Continue(()) }
    }
}

fn expand<P: Packing>(
    packing: &P,
    states: &[P::State],
    successors: &mut Vec<[P::State; 4]>,
    budget: Budget,
) {
    successors.resize(states.len(), Default::default());
    if budget.parallel && states.len() > 2 * SHARE {
        let shares = states.par_chunks(SHARE).zip(successors.par_chunks_mut(SHARE));
        shares.with_max_len(1).for_each(|(states, successors)| packing.expand(states, successors));
    } else {
        packing.expand(states, successors);
    }
}

fn join_if<R: Send>(
    parallel: bool,
    first: impl FnOnce() -> R + Send,
    second: impl FnOnce() + Send,
) -> R {
    if parallel { rayon::join(first, second).0 } else { (first(), second()).0 }
}
