//! Elimination for small graphs: a square table of chances, and bit sets that say which are in use.

use std::cell::RefCell;

use super::Model;
use crate::support::vectors::with_wide_vectors;

/// With the win, they fill eight words of a bit set.
pub(super) const MAX_STATES: usize = 511;

thread_local! {
    /// All zeros between boards, since clearing it whole would take longer than solving.
    static CHANCES: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn eliminate(model: &Model) -> f64 {
    let places = model.win() + 1;
    CHANCES.with_borrow_mut(|chances| {
        if chances.len() < places * places {
            chances.resize(places * places, 0.0);
        }
        // A processor that has them also counts bits in one instruction.
        with_wide_vectors(
            #[inline(always)]
            || match places.div_ceil(64) {
                1 => Table::<1>::new(model, chances).solve(),
                2 => Table::<2>::new(model, chances).solve(),
                3 | 4 => Table::<4>::new(model, chances).solve(),
                _ => Table::<8>::new(model, chances).solve(),
            },
        )
    })
}

#[derive(Clone, Copy)]
struct Places<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Places<WORDS> {
    const NONE: Self = Self([0; WORDS]);

    fn insert(&mut self, place: usize) {
        self.0[place / 64 % WORDS] |= 1 << (place % 64);
    }

    fn add_all(&mut self, other: Self) {
        self.0 = std::array::from_fn(|word| self.0[word] | other.0[word]);
    }

    fn only(self, allowed: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & allowed.0[word]))
    }

    fn remove(&mut self, place: usize) {
        self.0[place / 64 % WORDS] &= !(1 << (place % 64));
    }

    #[inline(always)]
    fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }
}

/// What happens from one place until the player next stands on one that is not yet eliminated.
#[derive(Clone, Copy)]
struct Links<const WORDS: usize> {
    targets: Places<WORDS>,
    sources: Places<WORDS>,
    moves: f64,
}

struct Table<'a, const WORDS: usize> {
    /// A row for each place, with a column for each.
    chances: &'a mut [f64],
    links: Vec<Links<WORDS>>,
    left: Places<WORDS>,
    onward: Vec<(usize, f64)>,
}

impl<'a, const WORDS: usize> Table<'a, WORDS> {
    #[inline(always)]
    fn new(model: &Model, chances: &'a mut [f64]) -> Self {
        let places = model.win() + 1;
        let unlinked = Links { targets: Places::NONE, sources: Places::NONE, moves: 1.0 };
        let mut links = vec![unlinked; places];
        let mut left = Places::NONE;
        left.insert(model.win());
        for source in 0..model.win() {
            left.insert(source);
            for (target, chance) in model.choices(source) {
                chances[source * places + target] += chance;
                links[source].targets.insert(target);
                links[target].sources.insert(source);
            }
        }
        Self { chances, links, left, onward: Vec::with_capacity(64) }
    }

    /// Takes the cheap places first, which keeps the rows short.
    #[inline(always)]
    fn solve(mut self) -> f64 {
        let places = self.links.len();
        let (start, win) = (places - 2, places - 1);
        let mut waiting = self.left;
        waiting.remove(start);
        waiting.remove(win);
        let mut dearest = 4;
        while waiting.len() > 0 {
            waiting.for_each(
                #[inline(always)]
                |place| {
                    let Links { targets, sources, .. } = self.links[place];
                    if targets.only(self.left).len() * sources.only(self.left).len() <= dearest {
                        self.eliminate(place);
                    }
                },
            );
            waiting = waiting.only(self.left);
            dearest *= 3;
        }
        self.chances[start * places + start] = 0.0;
        self.links[start].moves / std::mem::take(&mut self.chances[start * places + win])
    }

    /// Routes every way into `gone` straight to its ways out, and leaves zeros in its place.
    #[inline(always)]
    fn eliminate(&mut self, gone: usize) {
        let places = self.links.len();
        self.left.remove(gone);
        let Links { targets, sources, moves } = self.links[gone];
        let (targets, sources) = (targets.only(self.left), sources.only(self.left));

        let row = &mut self.chances[gone * places..][..places];
        row[gone] = 0.0;
        self.onward.clear();
        let mut leave = 0.0;
        targets.for_each(|target| {
            leave += row[target];
            self.onward.push((target, std::mem::take(&mut row[target])));
            self.links[target].sources.add_all(sources);
        });
        sources.for_each(|source| {
            let row = &mut self.chances[source * places..][..places];
            let share = std::mem::take(&mut row[gone]) / leave;
            for &(target, chance) in &self.onward {
                row[target] += share * chance;
            }
            self.links[source].moves += share * moves;
            self.links[source].targets.add_all(targets);
        });
    }
}
