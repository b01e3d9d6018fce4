//! Counting the ways to choose cells, and picking one of those ways.
//!
//! A choice is made in two steps: first a case, such as the number of pairs among the walls, and then
//! one of that case's ways. A random case has a probability in proportion to its number of ways, so
//! every way is equally likely. Counts are held as natural logarithms, because they can be too large
//! for any number type.

use rand::distr::weighted::WeightedIndex;

use super::chooser::Chooser;
use crate::board::{BoardLimits, Cell};

/// The logarithm of a count of zero, which marks an impossible choice.
pub(super) const LOG_ZERO: f64 = f64::NEG_INFINITY;

/// Returns the logarithm of the number of ways to choose `count` of `from` items.
pub(super) fn log_choose(from: usize, count: usize) -> f64 {
    static LOG_FACTORIALS: std::sync::LazyLock<Vec<f64>> = std::sync::LazyLock::new(|| {
        let next = |sum: &mut f64, n: usize| {
            *sum += (n.max(1) as f64).ln();
            Some(*sum)
        };
        (0..=2 * BoardLimits::SMALL.tiles()).scan(0.0, next).collect()
    });
    from.checked_sub(count).map_or(LOG_ZERO, |rest| {
        LOG_FACTORIALS[from] - LOG_FACTORIALS[count] - LOG_FACTORIALS[rest]
    })
}

/// A set of cases to pick from, each with a probability in proportion to its number of ways.
pub(super) struct Cases<Case> {
    pub cases: Vec<Case>,
    pub weights: WeightedIndex<f64>,
    /// The logarithm of the number of ways of all the cases together.
    pub log_total: f64,
}

impl<Case: Copy> Cases<Case> {
    /// Takes each case with the logarithm of its number of ways, and drops the impossible cases.
    /// Returns `None` if no case is left.
    pub fn new(all: impl Iterator<Item = (Case, f64)>) -> Option<Self> {
        let (cases, logs): (Vec<Case>, Vec<f64>) = all.filter(|&(_, log)| log > LOG_ZERO).unzip();
        let largest = logs.iter().copied().reduce(f64::max)?;
        let weights = WeightedIndex::new(logs.iter().map(|log| (log - largest).exp())).ok()?;
        Some(Self { cases, log_total: largest + weights.total_weight().ln(), weights })
    }
}

/// The places where a wall or a thin wall can go, grouped by the family's symmetry.
///
/// A place on the axis of a mirror is its own twin, and is taken alone. Any other place must be
/// taken together with its twin:
///
/// ```text
/// a b 1 b a      1 and 2 are singles, and each letter is a pair. Three walls
/// c d 2 d c      are one single and one pair, so they can stand in 2 × 4 ways.
/// ```
///
/// Without a symmetry, every place is a single.
pub(super) struct Places<Place> {
    singles: Vec<Place>,
    pairs: Vec<[Place; 2]>,
}

impl<Place: Copy + Ord> Places<Place> {
    /// Groups `places`, which must be sorted. Drops any place whose `twin` is not in `places`.
    pub fn new(places: &[Place], twin: impl Fn(Place) -> Place) -> Self {
        let twins = places.iter().map(|&place| [place, twin(place)]);
        Self {
            singles: places.iter().copied().filter(|&place| twin(place) == place).collect(),
            pairs: twins
                .filter(|[place, twin]| place < twin && places.binary_search(twin).is_ok())
                .collect(),
        }
    }

    /// Returns the ways to take `count` places, with one case for each number of pairs among them.
    fn cases(&self, count: usize) -> Option<Cases<usize>> {
        let ways = |pairs| {
            log_choose(self.pairs.len(), pairs) + log_choose(self.singles.len(), count - 2 * pairs)
        };
        let fewest = count.saturating_sub(self.singles.len()).div_ceil(2);
        Cases::new((fewest..=self.pairs.len().min(count / 2)).map(|pairs| (pairs, ways(pairs))))
    }

    /// Returns the logarithm of the number of ways to take `count` places.
    pub fn log_ways(&self, count: usize) -> f64 {
        self.cases(count).map_or(LOG_ZERO, |cases| cases.log_total)
    }

    /// Picks `count` places, or returns `None` if there is no way to take that many.
    pub fn pick(&self, count: usize, chooser: &mut impl Chooser) -> Option<Vec<Place>> {
        let pairs = chooser.case(&self.cases(count)?);
        let mut picked = chooser.several(&self.pairs, pairs).into_flattened();
        picked.extend(chooser.several(&self.singles, count - 2 * pairs));
        Some(picked)
    }
}

/// The cells where red and blue items can go, grouped by the colours that each cell allows. The
/// items are marbles or targets, and a cell holds at most one. `Cells` is a list of cells, or just
/// their number.
#[derive(Clone, Copy, Default)]
pub(super) struct AllowedCells<Cells> {
    pub red_only: Cells,
    pub blue_only: Cells,
    pub either: Cells,
}

impl AllowedCells<usize> {
    /// Returns the ways to place `red` and `blue` items, with one case for each number of red items
    /// on cells that allow either colour.
    fn cases(self, red: usize, blue: usize) -> Option<Cases<usize>> {
        let ways = |red_on_either| {
            let for_red = log_choose(self.either, red_on_either)
                + log_choose(self.red_only, red - red_on_either);
            for_red + log_choose(self.blue_only + self.either - red_on_either, blue)
        };
        Cases::new(
            (red.saturating_sub(self.red_only)..=red.min(self.either))
                .map(|red_on_either| (red_on_either, ways(red_on_either))),
        )
    }

    /// Returns the logarithm of the number of ways to place `red` and `blue` items.
    pub fn log_ways(self, red: usize, blue: usize) -> f64 {
        self.cases(red, blue).map_or(LOG_ZERO, |cases| cases.log_total)
    }
}

impl AllowedCells<Vec<Cell>> {
    pub fn sizes(&self) -> AllowedCells<usize> {
        AllowedCells {
            red_only: self.red_only.len(),
            blue_only: self.blue_only.len(),
            either: self.either.len(),
        }
    }

    /// Picks cells for `red` and `blue` items, and returns the red cells and then the
    /// blue cells. Returns `None` if the items do not fit.
    pub fn pick(
        mut self,
        red: usize,
        blue: usize,
        chooser: &mut impl Chooser,
    ) -> Option<[Vec<Cell>; 2]> {
        let red_on_either = chooser.case(&self.sizes().cases(red, blue)?);
        let mut reds = chooser.several(&self.either, red_on_either);
        self.blue_only.extend(self.either.iter().filter(|cell| !reds.contains(cell)));
        reds.extend(chooser.several(&self.red_only, red - red_on_either));
        Some([reds, chooser.several(&self.blue_only, blue)])
    }
}
