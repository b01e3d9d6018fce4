//! The scales of a map, which turn numbers of moves into positions, and numbers of states into
//! shades.

use crate::{
    export::picture::{round_step, style::SHADES},
    support::wording::grouped,
};

const MAX_BINS: usize = 60;
const MAX_TICKS: usize = 13;

/// An axis from 0 to `last` moves, divided into bins that each cover `span` values.
pub(super) struct Axis {
    last: usize,
    span: usize,
}

impl Axis {
    pub fn up_to(last: usize) -> Self {
        Self { last, span: round_step(last, MAX_BINS) }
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

    /// Returns the position of `moves` along the axis, from 0 at its start to 1 at its end.
    pub fn fraction(&self, moves: usize) -> f64 {
        (moves as f64 + 0.5) / (self.bins() * self.span) as f64
    }

    pub fn ticks(&self) -> impl Iterator<Item = usize> {
        (0..=self.last).step_by(round_step(self.last, MAX_TICKS))
    }
}

fn range(first: usize, last: usize) -> String {
    if first == last { grouped(first) } else { format!("{}–{}", grouped(first), grouped(last)) }
}

/// A logarithmic scale for counts from 1 to `max`. Each step covers counts that are `base` times
/// those of the previous step.
pub(super) struct Shades {
    base: usize,
    max: usize,
}

impl Shades {
    pub fn up_to(max: usize) -> Self {
        let fits = |&base: &usize| (max.ilog(base) as usize) < SHADES.len();
        Self { base: [2, 3, 4, 5, 10].into_iter().find(fits).unwrap_or(100), max }
    }

    /// Returns the shade for a cell that holds `states` states. The steps are spread from the
    /// lightest shade to the darkest, provided that there are at least two.
    pub fn of(&self, states: usize) -> &'static str {
        let [step, last] = [states, self.max].map(|count| count.ilog(self.base) as usize);
        SHADES[(step * (SHADES.len() - 1)).checked_div(last).unwrap_or(1)]
    }

    /// Returns the shade of each step with its range of counts, darkest first.
    pub fn steps(&self) -> impl Iterator<Item = (&'static str, String)> {
        (0..=self.max.ilog(self.base)).rev().map(|step| {
            let first = self.base.pow(step);
            (self.of(first), range(first, self.max.min(first.saturating_mul(self.base) - 1)))
        })
    }
}
