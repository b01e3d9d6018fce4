//! Counting the ways to choose things, and picking one of them evenly. Counts are logarithms, since
//! they can be past any number's range.

use rand::{
    distr::{Distribution, weighted::WeightedIndex},
    seq::IndexedRandom,
};
use rand_pcg::Pcg64Mcg;

use crate::board::{Cell, MAX_TILES};

pub(super) const NO_WAY: f64 = f64::NEG_INFINITY;

pub(super) fn log_choose(from: usize, count: usize) -> f64 {
    static LOG_FACTORIALS: std::sync::LazyLock<Vec<f64>> = std::sync::LazyLock::new(|| {
        let next = |sum: &mut f64, n: usize| {
            *sum += (n.max(1) as f64).ln();
            Some(*sum)
        };
        (0..=2 * MAX_TILES).scan(0.0, next).collect()
    });
    from.checked_sub(count)
        .map_or(NO_WAY, |rest| LOG_FACTORIALS[from] - LOG_FACTORIALS[count] - LOG_FACTORIALS[rest])
}

/// Cases, each as likely as its number of ways.
pub(super) struct Cases<Case> {
    pub cases: Vec<Case>,
    weights: WeightedIndex<f64>,
    pub log_total: f64,
}

impl<Case: Copy> Cases<Case> {
    /// It keeps those that have a way, and is `None` if none has.
    pub fn new(all: impl Iterator<Item = (Case, f64)>) -> Option<Self> {
        let (cases, logs): (Vec<Case>, Vec<f64>) = all.filter(|&(_, log)| log > NO_WAY).unzip();
        let largest = logs.iter().copied().reduce(f64::max)?;
        let weights = WeightedIndex::new(logs.iter().map(|log| (log - largest).exp())).ok()?;
        Some(Self { cases, log_total: largest + weights.total_weight().ln(), weights })
    }

    pub fn pick(&self, rng: &mut Pcg64Mcg) -> Case {
        self.cases[self.weights.sample(rng)]
    }
}

/// Places for walls or thin walls: those that are taken alone, and those that are taken in pairs.
pub(super) struct Places<Place> {
    singles: Vec<Place>,
    pairs: Vec<[Place; 2]>,
}

impl<Place: Copy + Ord> Places<Place> {
    /// `places` are sorted. One whose twin is not among them cannot be taken.
    pub fn new(places: &[Place], twin: impl Fn(Place) -> Place) -> Self {
        let twins = places.iter().map(|&place| [place, twin(place)]);
        Self {
            singles: places.iter().copied().filter(|&place| twin(place) == place).collect(),
            pairs: twins
                .filter(|[place, twin]| place < twin && places.binary_search(twin).is_ok())
                .collect(),
        }
    }

    /// By the number of pairs among them.
    fn cases(&self, count: usize) -> Option<Cases<usize>> {
        let ways = |pairs| {
            log_choose(self.pairs.len(), pairs) + log_choose(self.singles.len(), count - 2 * pairs)
        };
        let fewest = count.saturating_sub(self.singles.len()).div_ceil(2);
        Cases::new((fewest..=self.pairs.len().min(count / 2)).map(|pairs| (pairs, ways(pairs))))
    }

    pub fn log_ways(&self, count: usize) -> f64 {
        self.cases(count).map_or(NO_WAY, |cases| cases.log_total)
    }

    pub fn pick(&self, count: usize, rng: &mut Pcg64Mcg) -> Option<Vec<Place>> {
        let pairs = self.cases(count)?.pick(rng);
        let mut picked: Vec<Place> = self.pairs.sample(rng, pairs).flatten().copied().collect();
        picked.extend(self.singles.sample(rng, count - 2 * pairs));
        Some(picked)
    }
}

/// Cells for red and blue things, no two of which share one. Some cells take only one colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Room<Cells> {
    pub red_only: Cells,
    pub blue_only: Cells,
    pub either: Cells,
}

impl Room<usize> {
    /// By the number of red things on cells that take either.
    fn cases(self, red: usize, blue: usize) -> Option<Cases<usize>> {
        let ways = |shared| {
            let for_red = log_choose(self.either, shared) + log_choose(self.red_only, red - shared);
            for_red + log_choose(self.blue_only + self.either - shared, blue)
        };
        Cases::new(
            (red.saturating_sub(self.red_only)..=red.min(self.either))
                .map(|shared| (shared, ways(shared))),
        )
    }

    pub fn log_ways(self, red: usize, blue: usize) -> f64 {
        self.cases(red, blue).map_or(NO_WAY, |cases| cases.log_total)
    }
}

impl Room<Vec<Cell>> {
    pub fn sizes(&self) -> Room<usize> {
        Room {
            red_only: self.red_only.len(),
            blue_only: self.blue_only.len(),
            either: self.either.len(),
        }
    }

    /// The cells of the red things, and those of the blue.
    pub fn pick(mut self, red: usize, blue: usize, rng: &mut Pcg64Mcg) -> Option<[Vec<Cell>; 2]> {
        let shared = self.sizes().cases(red, blue)?.pick(rng);
        let mut reds: Vec<Cell> = self.either.sample(rng, shared).copied().collect();
        self.blue_only.extend(self.either.iter().filter(|cell| !reds.contains(cell)));
        reds.extend(self.red_only.sample(rng, red - shared));
        Some([reds, self.blue_only.sample(rng, blue).copied().collect()])
    }
}
