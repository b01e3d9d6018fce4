//! The breadth-first search that numbers states.
//!
//! Tilting states is pure work that any thread can do; numbering them happens on one thread, in
//! order. The two overlap, a batch apart, so the numbers never depend on timing.

use std::{collections::VecDeque, mem, sync::atomic::Ordering};

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::{
    hash_index::HashIndex,
    request::{Exploration, Extent, LOST, Request, WON},
    small_search,
    successors::{LookUp, Move, NO_HELP, Successors, opposite},
};
use crate::{
    board::{Board, Position},
    budget::Budget,
    error::Error,
    rules::{PackedStates, Pair, Sorted, WIDEST, Words},
    support::memory,
};

/// States in one run, which one thread tilts. Its moves are counted in a `u16`.
const RUN: usize = 512;
const RUNS_IN_A_BATCH: usize = 16;
/// Room for so many states spares a small board most of its allocations.
const USUAL_LEVEL: usize = 64;
/// How many look-ups ahead a slot is fetched. Its state is fetched half as far ahead.
const AHEAD: usize = 32;

/// Explores from `roots`: distinct positions with as many red and blue marbles as the board has.
pub(super) fn explore<Output>(
    board: &Board,
    roots: impl IntoIterator<Item = Position>,
    extent: Extent,
    budget: Budget,
    read: impl FnOnce(Exploration) -> Output,
) -> Result<Output, Error> {
    let request = Request { roots: &mut roots.into_iter(), extent, budget };
    if Pair::fits(board) {
        small_search::search(board, request, read)
    } else {
        search(&Sorted::new(board), request, RUN).map(read)
    }
}

pub(super) fn search(
    packing: &Sorted,
    request: Request,
    run: usize,
) -> Result<Exploration<'static>, Error> {
    match packing.codec.words() {
        1 => Search::<1>::explore(packing, request, run),
        2 => Search::<2>::explore(packing, request, run),
        4 => Search::<4>::explore(packing, request, run),
        _ => Search::<WIDEST>::explore(packing, request, run),
    }
}

/// Some states of one level, copied so that they can be tilted while others are numbered.
#[derive(Default)]
struct Batch<const N: usize> {
    first: usize,
    states: Vec<Words<N>>,
    ways_in: Vec<Move>,
    runs: Vec<Successors<N>>,
}

impl<const N: usize> Batch<N> {
    fn end(&self) -> usize {
        self.first + self.states.len()
    }

    fn tilt(&mut self, packing: &Sorted, run: usize, is_parallel: bool) {
        let Self { first, states, ways_in, runs } = self;
        let count = states.len().div_ceil(run);
        runs.resize_with(count.max(runs.len()), || Successors::with_capacity(USUAL_LEVEL));
        let find = |(index, successors): (usize, &mut Successors<N>)| {
            let part = index * run..states.len().min((index + 1) * run);
            successors.find(packing, *first + part.start, &states[part.clone()], &ways_in[part]);
        };
        if is_parallel && count > 2 {
            runs[..count].par_iter_mut().enumerate().with_max_len(1).for_each(find);
        } else {
            runs[..count].iter_mut().enumerate().for_each(find);
        }
    }
}

struct Search<'a, const N: usize> {
    index: HashIndex<N>,
    /// For the states that no batch has taken yet.
    ways_in: VecDeque<Move>,
    targets: Vec<[u32; 4]>,
    run: usize,
    extent: Extent,
    budget: Budget<'a>,
}

impl<'a, const N: usize> Search<'a, N> {
    fn explore(
        packing: &Sorted,
        request: Request<'a>,
        run: usize,
    ) -> Result<Exploration<'static>, Error> {
        let Request { roots, extent, budget } = request;
        let mut index = HashIndex::new();
        let mut roots = roots.map(|root| packing.codec.pack(&root)).peekable();
        while roots.peek().is_some() {
            let some: ArrayVec<Words<N>, AHEAD> = roots.by_ref().take(AHEAD).collect();
            index.add_all(&some)?;
        }
        let mut ways_in = VecDeque::with_capacity(USUAL_LEVEL);
        ways_in.resize(index.states().len(), NO_HELP);
        let targets = Vec::with_capacity(256);
        let mut search = Self { index, ways_in, targets, run, extent, budget };
        let level_ends = search.search_levels(packing)?;
        let states =
            PackedStates::Words(packing.codec, search.index.into_states().into_flattened());
        Ok(Exploration { states, targets: search.targets.into(), level_ends: level_ends.into() })
    }

    /// Returns where each level ends.
    fn search_levels(&mut self, packing: &Sorted) -> Result<Vec<u32>, Error> {
        let levels = match self.extent {
            Extent::EveryState => usize::MAX,
            Extent::FirstWin { within } => within,
        };

        let mut level_ends = Vec::with_capacity(32);
        let (mut this, mut next) = (Batch::default(), Batch::default());
        this.states.reserve(USUAL_LEVEL);
        this.ways_in.reserve(USUAL_LEVEL);
        while self.targets.len() < self.found() && level_ends.len() < levels {
            let level_end = self.found();
            level_ends.push(level_end as u32);
            while self.targets.len() < level_end {
                if this.states.is_empty() {
                    self.take(&mut this, level_end);
                    this.tilt(packing, self.run, self.budget.parallel);
                }

                let has_won = if self.ways_in.is_empty() {
                    let has_won = self.number(&this);
                    this.states.clear();
                    has_won
                } else {
                    // After a level's last batch comes what has been found of the next level.
                    let end = if this.end() < level_end { level_end } else { self.found() };
                    self.take(&mut next, end);
                    let has_won = self.number_while_tilting(&this, &mut next, packing);
                    mem::swap(&mut this, &mut next);
                    has_won
                };
                if has_won? {
                    return Ok(level_ends);
                }
            }
        }
        Ok(level_ends)
    }

    fn number_while_tilting(
        &mut self,
        this: &Batch<N>,
        next: &mut Batch<N>,
        packing: &Sorted,
    ) -> Result<bool, Error> {
        let (run, is_parallel) = (self.run, self.budget.parallel);
        if is_parallel && next.states.len() > run {
            return rayon::join(|| self.number(this), || next.tilt(packing, run, true)).0;
        }
        next.tilt(packing, run, false);
        self.number(this)
    }

    fn found(&self) -> usize {
        self.index.states().len()
    }

    /// Fills a batch with the next states before `end`.
    fn take(&mut self, batch: &mut Batch<N>, end: usize) {
        batch.first = self.found() - self.ways_in.len();
        let end = end.min(batch.first + RUNS_IN_A_BATCH * self.run);
        self.index.states()[batch.first..end].clone_into(&mut batch.states);
        batch.ways_in.clear();
        batch.ways_in.extend(self.ways_in.range(..batch.states.len()));
        self.ways_in.drain(..batch.states.len());
    }

    /// Appends the batch's rows of targets, and tells whether a search for the first win is over.
    fn number(&mut self, batch: &Batch<N>) -> Result<bool, Error> {
        let Budget { max_states, progress, .. } = self.budget;
        self.budget.check_cancelled()?;
        memory::reserve(&mut self.targets, batch.states.len())?;
        let known = self.found();
        for (successors, ways_in) in batch.runs.iter().zip(batch.ways_in.chunks(self.run)) {
            self.number_run(successors, ways_in)?;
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

    fn number_run(&mut self, successors: &Successors<N>, ways_in: &[Move]) -> Result<(), Error> {
        let first_move = 4 * self.targets.len() as Move;
        self.targets.extend_from_slice(&successors.rows);
        let targets = self.targets.as_flattened_mut();
        for (row, &way_in) in (first_move..).step_by(4).zip(ways_in) {
            if way_in != NO_HELP {
                let back = opposite(way_in);
                targets[(row + back % 4) as usize] = targets[back as usize];
            }
        }

        let (index, look_ups) = (&mut self.index, &successors.look_ups[..]);
        index.reserve(look_ups.len())?;
        look_ups.iter().take(AHEAD).for_each(|look_up| index.fetch_slot(look_up.hash));
        for (turn, &LookUp { ref state, hash, tilt, removes }) in look_ups.iter().enumerate() {
            if let Some(far) = look_ups.get(turn + AHEAD) {
                index.fetch_slot(far.hash);
            }
            if let Some(near) = look_ups.get(turn + AHEAD / 2) {
                index.fetch_state(near.hash);
            }
            let (tilt, next_free) = (first_move + Move::from(tilt), index.states().len());
            targets[tilt as usize] = index.find_or_add(state, hash);
            if index.states().len() > next_free {
                self.ways_in.push_back(if removes { NO_HELP } else { tilt });
            }
        }
        Ok(())
    }
}
