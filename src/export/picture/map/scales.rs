//! From moves to places along an axis, and from counts to shades.

use crate::{
    export::picture::{round_step, style::SHADES},
    support::wording::grouped,
};

const MOST_BINS: usize = 60;
const MOST_TICKS: usize = 13;

/// The moves from 0 up, in bins of equal span.
pub(super) struct Axis {
    last: usize,
    span: usize,
}

impl Axis {
    pub fn up_to(last: usize) -> Self {
        Self { last, span: round_step(last, MOST_BINS) }
    }

    pub fn bins(&self) -> usize {
        self.bin(self.last) + 1
    }

    pub fn bin(&self, moves: usize) -> usize {
        moves / self.span
    }

    pub fn first_of(&self, bin: usize) -> usize {
        bin * self.span
    }

    pub fn range_of(&self, bin: usize) -> String {
        range(self.first_of(bin), self.last.min(self.first_of(bin + 1) - 1))
    }

    /// From 0 at the axis's start to 1 at its end.
    pub fn share(&self, moves: usize) -> f64 {
        (moves as f64 + 0.5) / (self.bins() * self.span) as f64
    }

    pub fn ticks(&self) -> impl Iterator<Item = usize> {
        (0..=self.last).step_by(round_step(self.last, MOST_TICKS))
    }
}

fn range(first: usize, last: usize) -> String {
    if first == last { grouped(first) } else { format!("{}–{}", grouped(first), grouped(last)) }
}

/// Each shade stands for `base` times as many states as the one before.
pub(super) struct Shades {
    base: usize,
    most: usize,
}

impl Shades {
    pub fn up_to(most: usize) -> Self {
        let fits = |&base: &usize| (most.ilog(base) as usize) < SHADES.len();
        Self { base: [2, 3, 4, 5, 10].into_iter().find(fits).unwrap_or(100), most }
    }

    /// However few the steps are, they span all the shades.
    pub fn of(&self, states: usize) -> &'static str {
        let [step, last] = [states, self.most].map(|count| count.ilog(self.base) as usize);
        SHADES[(step * (SHADES.len() - 1)).checked_div(last).unwrap_or(1)]
    }

    /// Each shade with its counts, from the darkest.
    pub fn steps(&self) -> impl Iterator<Item = (&'static str, String)> {
        (0..=self.most.ilog(self.base)).rev().map(|step| {
            let first = self.base.pow(step);
            (self.of(first), range(first, self.most.min(first.saturating_mul(self.base) - 1)))
        })
    }
}
