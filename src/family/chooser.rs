//! The source of the choices that make up a board: either chance, or every possibility in turn.

use rand::{distr::Distribution, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;

use super::ways::Cases;

/// Makes the choices that are needed to place a board's pieces.
pub(super) trait Chooser {
    /// Chooses one of `cases`.
    fn case<Case: Copy>(&mut self, cases: &Cases<Case>) -> Case;

    /// Chooses `count` different `items`, or all of them if there are fewer.
    fn several<Item: Copy>(&mut self, items: &[Item], count: usize) -> Vec<Item>;

    /// Chooses one of `items`, or returns `None` if there are none.
    fn one<Item: Copy>(&mut self, items: &[Item]) -> Option<Item> {
        self.several(items, 1).pop()
    }
}

/// A random number generator chooses a case in proportion to its number of ways, and chooses items
/// uniformly.
impl Chooser for Pcg64Mcg {
    fn case<Case: Copy>(&mut self, cases: &Cases<Case>) -> Case {
        cases.cases[cases.weights.sample(self)]
    }

    fn several<Item: Copy>(&mut self, items: &[Item], count: usize) -> Vec<Item> {
        items.sample(self, count).copied().collect()
    }

    fn one<Item: Copy>(&mut self, items: &[Item]) -> Option<Item> {
        items.choose(self).copied()
    }
}

/// A chooser that makes every possible sequence of choices once, if the same procedure is run again
/// after each call to [`advance`](Self::advance). The last choice changes fastest, like the last digit
/// of an odometer.
#[derive(Default)]
pub(super) struct Odometer {
    /// For each choice of the current sequence, the option taken and the number of options.
    digits: Vec<(usize, usize)>,
    /// The number of choices that the current run has made.
    made: usize,
}

impl Odometer {
    /// Moves on to the next sequence of choices. Returns `false` if there is none.
    pub fn advance(&mut self) -> bool {
        self.made = 0;
        while let Some((taken, options)) = self.digits.pop() {
            if taken + 1 < options {
                self.digits.push((taken + 1, options));
                return true;
            }
        }
        false
    }

    /// Chooses a number below `options`.
    fn digit(&mut self, options: usize) -> usize {
        if self.made == self.digits.len() {
            self.digits.push((0, options));
        }
        self.made += 1;
        self.digits[self.made - 1].0
    }
}

impl Chooser for Odometer {
    fn case<Case: Copy>(&mut self, cases: &Cases<Case>) -> Case {
        cases.cases[self.digit(cases.cases.len())]
    }

    fn several<Item: Copy>(&mut self, mut items: &[Item], count: usize) -> Vec<Item> {
        // Items are taken in order, so that each set of them is chosen only once.
        let mut chosen = Vec::new();
        for still_needed in (0..count.min(items.len())).rev() {
            let index = self.digit(items.len() - still_needed);
            chosen.push(items[index]);
            items = &items[index + 1..];
        }
        chosen
    }
}
