//! The breadth-first search of a user's [`Puzzle`].
//!
//! It takes the states in batches. First, every thread lists and hashes the moves of some chunks of
//! the batch. Then one thread numbers the resulting states in order, so that the numbers never depend
//! on timing.

use std::io;

use indexmap::IndexSet;
use rayon::prelude::*;

use super::{
    GraphBuilder, Labels, MoveId, StateGraph,
    builder::MAX_MOVES_PER_STATE,
    hash_index::{HashIndex, hash_of},
    own_game::catching_panics,
};
use crate::{
    budget::Budget,
    error::Error,
    rules::{Next, Puzzle},
    support::memory,
};

/// The number of moves that a chunk should have. Chunks of this size stay in the cache.
const MOVES_PER_CHUNK: usize = 4096;
const CHUNKS_PER_THREAD: usize = 8;
/// How many moves in advance a hash slot is prefetched. The state that the slot refers to is
/// prefetched half as far in advance.
const PREFETCH_DISTANCE: usize = 32;

/// A puzzle and its states, which the graph keeps so that it can compute labels on demand.
pub(super) struct Explored<P: Puzzle> {
    puzzle: P,
    pub states: Vec<P::State>,
}

impl<P: Puzzle> Labels for Explored<P> {
    fn label(&self, state: usize) -> io::Result<String> {
        Ok(catching_panics(|| Ok(self.puzzle.label(&self.states[state])))?)
    }
}

/// The moves of some consecutive states, before their targets are numbered.
struct Chunk<State> {
    /// The distinct names of the moves. Each is formatted once for the chunk.
    names: Vec<String>,
    moves: Vec<ListedMove<State>>,
    /// The number of moves of each state.
    counts: Vec<usize>,
}

struct ListedMove<State> {
    /// An index into the chunk's `names`.
    name: u32,
    /// The hash of the next state, or 0 if the move ends the game.
    hash: u32,
    next: Next<State>,
}

impl<State: Eq + std::hash::Hash> Chunk<State> {
    fn list(puzzle: &impl Puzzle<State = State>, states: &[State]) -> Result<Self, Error> {
        let mut names = IndexSet::with_hasher(foldhash::fast::FixedState::default());
        let (mut moves, mut counts) = (Vec::with_capacity(MOVES_PER_CHUNK), Vec::new());
        for state in states {
            let before = moves.len();
            // The builder refuses a state that has one move more than its limit.
            for (name, next) in puzzle.moves(state).into_iter().take(MAX_MOVES_PER_STATE + 1) {
                let hash = if let Next::State(next) = &next { hash_of(next) } else { 0 };
                memory::reserve(&mut moves, 1)?;
                moves.push(ListedMove { name: names.insert_full(name).0 as u32, hash, next });
            }
            counts.push(moves.len() - before);
            if moves.len() - before > MAX_MOVES_PER_STATE {
                break;
            }
        }
        Ok(Self { names: names.iter().map(ToString::to_string).collect(), moves, counts })
    }

    /// Numbers the states that the moves lead to, and adds the moves to `builder`.
    fn number(self, index: &mut HashIndex<State>, builder: &mut GraphBuilder) -> Result<(), Error> {
        let ids = self.names.iter().map(|name| builder.move_named(name));
        let ids: Vec<MoveId> = ids.collect::<Result<_, _>>()?;
        index.reserve(self.moves.len())?;
        let mut moves = self.moves.into_iter();
        for count in self.counts {
            for _ in 0..count {
                if let Some(far) = moves.as_slice().get(PREFETCH_DISTANCE) {
                    index.prefetch_slot(far.hash);
                    index.prefetch_state(moves.as_slice()[PREFETCH_DISTANCE / 2].hash);
                }
                let ListedMove { name, hash, next } = moves.next().expect("it was counted");
                let next = match next {
                    Next::State(next) => Next::State(index.find_or_add(next, hash) as usize),
                    Next::Won => Next::Won,
                    Next::Lost => Next::Lost,
                };
                builder.add_move(ids[name as usize], &next)?;
            }
            builder.end_state()?;
        }
        Ok(())
    }
}

pub(super) fn explore_puzzle<P: Puzzle>(puzzle: P, budget: Budget) -> Result<StateGraph, Error> {
    let (mut builder, mut index) = (GraphBuilder::new(false, budget), HashIndex::new());
    let start = puzzle.start();
    let start_hash = hash_of(&start);
    index.find_or_add(start, start_hash);

    let chunks_per_batch = CHUNKS_PER_THREAD * rayon::current_num_threads();
    let mut states_per_chunk = 1;
    while let Some(first) = builder.next_state() {
        let waiting = &index.states()[first..];
        let batch = &waiting[..waiting.len().min(chunks_per_batch * states_per_chunk)];
        let list = |states| Chunk::list(&puzzle, states);
        let chunks: Vec<_> = if budget.parallel && batch.len() > 1 {
            let chunk_len = batch.len().div_ceil(chunks_per_batch);
            batch.par_chunks(chunk_len).with_max_len(1).map(list).collect::<Result<_, _>>()?
        } else {
            vec![list(batch)?]
        };
        let moves: usize = chunks.iter().map(|chunk| chunk.moves.len()).sum();
        let fitting = MOVES_PER_CHUNK * batch.len() / moves.max(batch.len());
        states_per_chunk = fitting.clamp(1, 2 * states_per_chunk);
        for chunk in chunks {
            chunk.number(&mut index, &mut builder)?;
        }
    }
    builder.finish(Explored { puzzle, states: index.into_states() })
}
