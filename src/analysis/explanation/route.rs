//! What makes a long solution hard even without a trick: few right tilts, and repetition.

use std::cmp::Reverse;

use itertools::iproduct;

use super::{Explainer, Fact, Trick};
use crate::board::Tilt;

/// The length in moves from which a solution counts as long, if its trick is [`Trick::Route`]. It
/// is also the length of the shortest stretch that counts as a repeat.
const LONG: usize = 12;
/// The length in moves from which a solution with any other trick counts as long.
const VERY_LONG: usize = 30;
/// The length of the longest sequence of tilts whose repeats are searched for.
const LONGEST_PERIOD: usize = 64;
const MAX_REPEATS: usize = 2;

/// A stretch of the solution that plays one sequence of `period` tilts `times` times in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repeat {
    /// The index of the stretch's first move, counted from 0.
    pub start: usize,
    pub period: usize,
    pub times: usize,
}

impl Repeat {
    pub fn end(self) -> usize {
        self.start + self.period * self.times
    }
}

impl Explainer<'_> {
    fn is_long(&self) -> bool {
        self.steps.len()
            >= if self.analysis.trick() == Some(Trick::Route) { LONG } else { VERY_LONG }
    }

    /// Reports a long solution in which at least four fifths of the steps have only one best move.
    pub(super) fn narrowness(&self) -> Option<Fact> {
        let steps =
            self.steps.iter().filter(|step| self.analysis.best(step.from).count() == 1).count();
        (self.is_long() && 5 * steps >= 4 * self.steps.len()).then_some(Fact::Narrow(steps))
    }

    /// Reports the longest repeats that do not overlap, if they make up at least three fifths of a
    /// long solution.
    pub(super) fn repeats(&self) -> Option<Fact> {
        let mut chosen: Vec<Repeat> = Vec::new();
        for _ in 0..MAX_REPEATS {
            let is_apart = |repeat: &Repeat| {
                chosen
                    .iter()
                    .all(|other| repeat.end() <= other.start || other.end() <= repeat.start)
            };
            let longest = self.every_repeat().filter(is_apart).min_by_key(|repeat| {
                (Reverse(repeat.end() - repeat.start), repeat.period, repeat.start)
            });
            chosen.extend(longest);
        }
        chosen.sort_by_key(|repeat| repeat.start);
        let covered: usize = chosen.iter().map(|repeat| repeat.end() - repeat.start).sum();
        (self.is_long() && 5 * covered >= 3 * self.steps.len()).then_some(Fact::Repeats(chosen))
    }

    /// Returns the longest repeat for each start and period, if it has at least [`LONG`] moves.
    fn every_repeat(&self) -> impl Iterator<Item = Repeat> {
        let tilts: Vec<Tilt> = self.steps.iter().map(|step| step.tilt).collect();
        // This counts the moves from `start` on that are played again one period later.
        let mut matching = 0;
        let periods = 1..=LONGEST_PERIOD.min(tilts.len() / 2);
        iproduct!(periods, (0..tilts.len()).rev()).filter_map(move |(period, start)| {
            matching =
                if tilts.get(start + period) == Some(&tilts[start]) { matching + 1 } else { 0 };
            let repeat = Repeat { start, period, times: 1 + matching / period };
            (repeat.times > 1 && repeat.end() - start >= LONG).then_some(repeat)
        })
    }
}
