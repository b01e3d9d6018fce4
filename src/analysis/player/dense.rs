//! State elimination for small graphs. It uses a square matrix of chances, with bit sets that mark
//! the entries in use. The `sparse` module explains the method.

use std::cell::RefCell;

use super::Model;
use crate::support::{bit_set::BitSet, vectors::with_wide_vectors};

/// The most solvable states that this method takes. Together with the win, they fill a bit set of
/// eight words.
pub(super) const MAX_STATES: usize = 511;

thread_local! {
    /// The buffer for the matrix. Each elimination leaves it all zeros, because clearing the whole
    /// buffer would take longer than solving.
    static CHANCES: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
}

/// Returns the exact expected number of moves for `model`, which has at most [`MAX_STATES`] states.
pub(super) fn eliminate(model: &Model) -> f64 {
    let size = model.win() + 1;
    CHANCES.with_borrow_mut(|chances| {
        if chances.len() < size * size {
            chances.resize(size * size, 0.0);
        }
        // A processor that has wide vectors can also count bits in one instruction.
        with_wide_vectors(
            #[inline(always)]
            || match size.div_ceil(64) {
                1 => Table::<1>::new(model, chances).solve(),
                2 => Table::<2>::new(model, chances).solve(),
                3 | 4 => Table::<4>::new(model, chances).solve(),
                _ => Table::<8>::new(model, chances).solve(),
            },
        )
    })
}

/// One state's links to other states. Both sets may still contain states that have been eliminated.
#[derive(Clone, Copy)]
struct Links<const WORDS: usize> {
    targets: BitSet<WORDS>,
    sources: BitSet<WORDS>,
    /// The expected number of moves from this state until the player is next on a remaining state.
    moves: f64,
}

struct Table<'a, const WORDS: usize> {
    /// The chance of going from each index to each other, at `source * size + target`.
    chances: &'a mut [f64],
    links: Vec<Links<WORDS>>,
    /// The indices that have not been eliminated.
    remaining: BitSet<WORDS>,
    /// A buffer for the targets and chances of the state that is being eliminated.
    onward: Vec<(usize, f64)>,
}

impl<'a, const WORDS: usize> Table<'a, WORDS> {
    #[inline(always)]
    fn new(model: &Model, chances: &'a mut [f64]) -> Self {
        let size = model.win() + 1;
        let unlinked = Links { targets: BitSet::EMPTY, sources: BitSet::EMPTY, moves: 1.0 };
        let mut links = vec![unlinked; size];
        let mut remaining = BitSet::EMPTY;
        remaining.insert(model.win());
        for source in 0..model.win() {
            remaining.insert(source);
            for (target, chance) in model.choices(source) {
                chances[source * size + target] += chance;
                links[source].targets.insert(target);
                links[target].sources.insert(source);
            }
        }
        Self { chances, links, remaining, onward: Vec::with_capacity(64) }
    }

    /// Eliminates every state but the start, and returns the expected number of moves.
    ///
    /// Eliminating a state costs its number of sources times its number of targets. Cheap states go
    /// first, which keeps the rows sparse.
    #[inline(always)]
    fn solve(mut self) -> f64 {
        let size = self.links.len();
        let (start, win) = (size - 2, size - 1);
        let mut waiting = self.remaining;
        waiting.remove(start);
        waiting.remove(win);
        let mut max_cost = 4;
        while !waiting.is_empty() {
            waiting.for_each(
                #[inline(always)]
                |index| {
                    let Links { targets, sources, .. } = self.links[index];
                    if (targets & self.remaining).len() * (sources & self.remaining).len()
                        <= max_cost
                    {
                        self.eliminate(index);
                    }
                },
            );
            waiting = waiting & self.remaining;
            max_cost *= 3;
        }
        self.chances[start * size + start] = 0.0;
        self.links[start].moves / std::mem::take(&mut self.chances[start * size + win])
    }

    /// Redirects every link into `pivot` to the targets of `pivot`, and zeroes its row and column.
    #[inline(always)]
    fn eliminate(&mut self, pivot: usize) {
        let size = self.links.len();
        self.remaining.remove(pivot);
        let Links { targets, sources, moves } = self.links[pivot];
        let (targets, sources) = (targets & self.remaining, sources & self.remaining);

        let row = &mut self.chances[pivot * size..][..size];
        row[pivot] = 0.0;
        self.onward.clear();
        let mut leave_chance = 0.0;
        targets.for_each(|target| {
            leave_chance += row[target];
            self.onward.push((target, std::mem::take(&mut row[target])));
            self.links[target].sources |= sources;
        });
        sources.for_each(|source| {
            let row = &mut self.chances[source * size..][..size];
            let scale = std::mem::take(&mut row[pivot]) / leave_chance;
            for &(target, chance) in &self.onward {
                row[target] += scale * chance;
            }
            self.links[source].moves += scale * moves;
            self.links[source].targets |= targets;
        });
    }
}
