//! The breadth-first search for boards that use the `Sorted` packing, and the choice between it,
//! `small_search` and `plain_search`.
//!
//! The search takes states in *batches*, and splits each batch into *chunks*. Any thread can tilt a
//! chunk, since that changes nothing shared. One thread then numbers the resulting states in order,
//! so the numbers never depend on timing. The two stages overlap, one batch apart:
//!
//! ```text
//! any thread    tilt batch 1   tilt batch 2     tilt batch 3
//! one thread                   number batch 1   number batch 2   number batch 3
//! ```

use std::{collections::VecDeque, mem, sync::atomic::Ordering};

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::{
    hash_index::HashIndex,
    plain_search,
    request::{Exploration, Extent, LOST, Request, WON},
    small_search,
    successors::{LookUp, Move, NO_USABLE_PARENT, Successors, opposite},
};
use crate::{
    board::{Board, BoardLimits, Position},
    budget::Budget,
    error::Error,
    rules::{PackedStates, Pair, Sorted, WIDEST, Words},
    support::memory,
};

/// The number of states in a chunk. The index of a move within its chunk must fit in a `u16`.
const CHUNK_LEN: usize = 512;
const CHUNKS_PER_BATCH: usize = 16;
/// The initial capacity of the buffers, in states. It saves a small board most of its allocations.
const INITIAL_CAPACITY: usize = 64;
/// How many look-ups in advance a hash slot is prefetched. The state that the slot refers to is
/// prefetched half as far in advance.
const PREFETCH_DISTANCE: usize = 32;

/// Searches from `roots` as far as `extent` asks, and returns what `read` makes of the result.
///
/// The roots must be distinct, and each must have as many red and blue marbles as `board` has.
pub(super) fn explore<Output>(
    board: &Board,
    roots: impl IntoIterator<Item = Position>,
    extent: Extent,
    budget: Budget,
    read: impl FnOnce(Exploration) -> Output,
) -> Result<Output, Error> {
    let request = Request { roots: &mut roots.into_iter(), extent, budget };
    if !BoardLimits::SMALL.admits(board) {
        plain_search::search(board, request).map(read)
    } else if Pair::fits(board) {
        small_search::search(board, request, read)
    } else {
        search(&Sorted::new(board), request, CHUNK_LEN).map(read)
    }
}

/// Runs the version of the search that is compiled for the size of `packing`'s states, with
/// `chunk_len` states in each chunk.
pub(super) fn search(
    packing: &Sorted,
    request: Request,
    chunk_len: usize,
) -> Result<Exploration<'static>, Error> {
    match packing.codec.words() {
        1 => Search::<1>::explore(packing, request, chunk_len),
        2 => Search::<2>::explore(packing, request, chunk_len),
        4 => Search::<4>::explore(packing, request, chunk_len),
        _ => Search::<WIDEST>::explore(packing, request, chunk_len),
    }
}

/// Consecutive states of one layer. They are copied out of the hash index, so that they can be
/// tilted while other states are added to it.
#[derive(Default)]
struct Batch<const N: usize> {
    /// The number of the batch's first state.
    first: usize,
    states: Vec<Words<N>>,
    /// The parent move of each of `states`, as `successors` defines it.
    parent_moves: Vec<Move>,
    /// The results of tilting each chunk. Any further entries are left over from a larger batch.
    chunk_results: Vec<Successors<N>>,
}

impl<const N: usize> Batch<N> {
    fn end(&self) -> usize {
        self.first + self.states.len()
    }

    fn tilt(&mut self, packing: &Sorted, chunk_len: usize, is_parallel: bool) {
        let Self { first, states, parent_moves, chunk_results } = self;
        let count = states.len().div_ceil(chunk_len);
        chunk_results.resize_with(count.max(chunk_results.len()), || {
            Successors::with_capacity(INITIAL_CAPACITY)
        });
        let find = |(index, successors): (usize, &mut Successors<N>)| {
            let range = index * chunk_len..states.len().min((index + 1) * chunk_len);
            successors.find(
                packing,
                *first + range.start,
                &states[range.clone()],
                &parent_moves[range],
            );
        };
        if is_parallel && count > 2 {
            chunk_results[..count].par_iter_mut().enumerate().with_max_len(1).for_each(find);
        } else {
            chunk_results[..count].iter_mut().enumerate().for_each(find);
        }
    }
}

struct Search<'a, const N: usize> {
    index: HashIndex<Words<N>>,
    /// The parent move of each state that has been found but not yet taken into a batch.
    parent_moves: VecDeque<Move>,
    /// The row of targets of each state whose successors have been numbered.
    targets: Vec<[u32; 4]>,
    chunk_len: usize,
    extent: Extent,
    budget: Budget<'a>,
}

impl<'a, const N: usize> Search<'a, N> {
    fn explore(
        packing: &Sorted,
        request: Request<'a>,
        chunk_len: usize,
    ) -> Result<Exploration<'static>, Error> {
        let Request { roots, extent, budget } = request;
        let mut index = HashIndex::new();
        let mut roots = roots.map(|root| packing.codec.pack(&root)).peekable();
        while roots.peek().is_some() {
            let group: ArrayVec<Words<N>, PREFETCH_DISTANCE> =
                roots.by_ref().take(PREFETCH_DISTANCE).collect();
            index.add_all(&group)?;
        }
        let mut parent_moves = VecDeque::with_capacity(INITIAL_CAPACITY);
        parent_moves.resize(index.states().len(), NO_USABLE_PARENT);
        let targets = Vec::with_capacity(256);
        let mut search = Self { index, parent_moves, targets, chunk_len, extent, budget };
        let layer_ends = search.search_layers(packing)?;
        let states =
            PackedStates::Words(packing.codec, search.index.into_states().into_flattened());
        Ok(Exploration { states, targets: search.targets.into(), layer_ends: layer_ends.into() })
    }

    /// Searches layer by layer, and returns the number of states up to the end of each layer.
    fn search_layers(&mut self, packing: &Sorted) -> Result<Vec<u32>, Error> {
        let max_layers = self.extent.max_layers();
        let mut layer_ends = Vec::with_capacity(32);
        let (mut this, mut next) = (Batch::default(), Batch::default());
        this.states.reserve(INITIAL_CAPACITY);
        this.parent_moves.reserve(INITIAL_CAPACITY);
        while self.targets.len() < self.found() && layer_ends.len() < max_layers {
            let layer_end = self.found();
            layer_ends.push(layer_end as u32);
            while self.targets.len() < layer_end {
                if this.states.is_empty() {
                    self.take(&mut this, layer_end);
                    this.tilt(packing, self.chunk_len, self.budget.parallel);
                }

                let has_won = if self.parent_moves.is_empty() {
                    let has_won = self.number(&this);
                    this.states.clear();
                    has_won
                } else {
                    // After a layer's last batch, take the part of the next layer found so far.
                    let end = if this.end() < layer_end { layer_end } else { self.found() };
                    self.take(&mut next, end);
                    let has_won = self.number_while_tilting(&this, &mut next, packing);
                    mem::swap(&mut this, &mut next);
                    has_won
                };
                if has_won? {
                    return Ok(layer_ends);
                }
            }
        }
        Ok(layer_ends)
    }

    /// Numbers the successors of `this` and tilts `next`, in parallel if `next` has several chunks
    /// and the budget allows it. Returns the result of [`number`](Self::number).
    fn number_while_tilting(
        &mut self,
        this: &Batch<N>,
        next: &mut Batch<N>,
        packing: &Sorted,
    ) -> Result<bool, Error> {
        let (chunk_len, is_parallel) = (self.chunk_len, self.budget.parallel);
        if is_parallel && next.states.len() > chunk_len {
            return rayon::join(|| self.number(this), || next.tilt(packing, chunk_len, true)).0;
        }
        next.tilt(packing, chunk_len, false);
        self.number(this)
    }

    fn found(&self) -> usize {
        self.index.states().len()
    }

    /// Fills `batch` with the next states that no batch has taken, stopping before state `end`.
    fn take(&mut self, batch: &mut Batch<N>, end: usize) {
        batch.first = self.found() - self.parent_moves.len();
        let end = end.min(batch.first + CHUNKS_PER_BATCH * self.chunk_len);
        self.index.states()[batch.first..end].clone_into(&mut batch.states);
        batch.parent_moves.clear();
        batch.parent_moves.extend(self.parent_moves.range(..batch.states.len()));
        self.parent_moves.drain(..batch.states.len());
    }

    /// Numbers the successors of `batch`, and appends its rows to `targets`. Returns `true` if the
    /// search is for the first win and has found it.
    fn number(&mut self, batch: &Batch<N>) -> Result<bool, Error> {
        let Budget { max_states, progress, .. } = self.budget;
        self.budget.check_cancelled()?;
        memory::reserve(&mut self.targets, batch.states.len())?;
        let known = self.found();
        for (successors, parent_moves) in
            batch.chunk_results.iter().zip(batch.parent_moves.chunks(self.chunk_len))
        {
            self.number_chunk(successors, parent_moves)?;
        }
        let found = self.found();
        if let Some(progress) = progress {
            progress.states.store(found, Ordering::Relaxed);
        }

        if let Extent::FirstWin { .. } = self.extent
            && let Some(row) = self.targets[batch.first..].iter().position(|row| row.contains(&WON))
        {
            self.targets.truncate(batch.first + row + 1);
            // States that the batch numbered after the win do not count against the limit.
            let before = self.targets[batch.first..][..row].as_flattened();
            let past_limit = max_states as u32..WON.min(LOST);
            if found <= max_states
                || (known <= max_states && !before.iter().any(|n| past_limit.contains(n)))
            {
                return Ok(true);
            }
        }
        if found > max_states {
            return Err(Error::too_many_states(max_states));
        }
        Ok(false)
    }

    /// Appends the rows of one chunk to `targets`. The tilt opposite to a parent move copies its
    /// target from the parent's row, and the other moves are looked up in the hash index.
    fn number_chunk(
        &mut self,
        successors: &Successors<N>,
        parent_moves: &[Move],
    ) -> Result<(), Error> {
        let first_move = 4 * self.targets.len() as Move;
        self.targets.extend_from_slice(&successors.rows);
        let targets = self.targets.as_flattened_mut();
        for (row, &parent_move) in (first_move..).step_by(4).zip(parent_moves) {
            if parent_move != NO_USABLE_PARENT {
                let back = opposite(parent_move);
                targets[(row + back % 4) as usize] = targets[back as usize];
            }
        }

        let (index, look_ups) = (&mut self.index, &successors.look_ups[..]);
        index.reserve(look_ups.len())?;
        look_ups
            .iter()
            .take(PREFETCH_DISTANCE)
            .for_each(|look_up| index.prefetch_slot(look_up.hash));
        for (turn, &LookUp { ref state, hash, tilt, removes }) in look_ups.iter().enumerate() {
            if let Some(far) = look_ups.get(turn + PREFETCH_DISTANCE) {
                index.prefetch_slot(far.hash);
            }
            if let Some(near) = look_ups.get(turn + PREFETCH_DISTANCE / 2) {
                index.prefetch_state(near.hash);
            }
            let (tilt, next_free) = (first_move + Move::from(tilt), index.states().len());
            targets[tilt as usize] = index.find_or_add(*state, hash);
            if index.states().len() > next_free {
                self.parent_moves.push_back(if removes { NO_USABLE_PARENT } else { tilt });
            }
        }
        Ok(())
    }
}
