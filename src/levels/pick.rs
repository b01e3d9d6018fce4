//! Picking the levels of a pack so that their difficulty rises smoothly.
//!
//! A level's *height* is the logarithm of its difficulty. A pack of `n` levels has `n` *slots*,
//! whose ideal heights rise in equal steps from the easiest level to the hardest. A level's
//! *pattern* is its solution in a form that is the same for rotations and mirror images.

use std::collections::HashSet;

use itertools::Itertools;

use super::pack::Level;
use crate::board::Board;

/// The number of choices that one pass of [`nearest_rising`] tries for each slot.
const WINDOW: usize = 256;
/// The factor by which the stride shrinks from one pass to the next.
const REFINEMENT: usize = 8;

/// Returns `count` of `levels`, which must be sorted by difficulty. The levels whose boards are
/// `preferred` are taken first.
///
/// Each pattern is represented by its easiest level, except that the hardest level of all is
/// considered second, so that it can represent its own pattern. Levels that repeat a pattern are
/// picked only if there are too few others.
pub(super) fn pick<'a>(
    levels: &[&'a Level],
    count: usize,
    preferred: &HashSet<Board>,
) -> Vec<&'a Level> {
    let last = levels.len() - 1;
    let order = [0, last].into_iter().chain(1..last).unique();
    let (kept, rest): (Vec<usize>, Vec<usize>) =
        order.partition(|&index| preferred.contains(&levels[index].board));
    let has_kept = !kept.is_empty();
    let (mut picked, mut patterns) = (Vec::new(), HashSet::new());
    for (candidates, fills_gaps) in [(kept, false), (rest, has_kept)] {
        let (new, repeats) =
            candidates.into_iter().partition(|&index| patterns.insert(levels[index].pattern()));
        for among in [new, repeats] {
            let missing = count - picked.len();
            picked.extend(match fills_gaps {
                true => in_widest_gaps(levels, among, missing, &picked),
                false => smoothest(levels, among, missing),
            });
        }
    }
    picked.into_iter().map(|index| levels[index]).collect()
}

/// Returns up to `count` indices from `among`. Each in turn is that of the level whose height is
/// farthest from the heights of the levels in `picked` and of those that were chosen before it.
fn in_widest_gaps(
    levels: &[&Level],
    among: Vec<usize>,
    count: usize,
    picked: &[usize],
) -> Vec<usize> {
    let heights = heights(levels);
    let mut gaps: Vec<(usize, f64)> =
        among.into_iter().map(|index| (index, f64::INFINITY)).collect();
    let narrow = |gaps: &mut [(usize, f64)], taken: usize| {
        for (index, gap) in gaps {
            *gap = gap.min((heights[*index] - heights[taken]).abs());
        }
    };
    picked.iter().for_each(|&taken| narrow(&mut gaps, taken));
    let take_widest = || {
        let (taken, _) = gaps.remove(gaps.iter().position_max_by(|a, b| a.1.total_cmp(&b.1))?);
        narrow(&mut gaps, taken);
        Some(taken)
    };
    std::iter::from_fn(take_widest).take(count).collect()
}

/// Returns the `count` indices from `among` whose levels lie nearest to equal steps in height. If
/// `count` is at least 2, they include the easiest and the hardest.
fn smoothest(levels: &[&Level], mut among: Vec<usize>, count: usize) -> Vec<usize> {
    among.sort_unstable();
    if count < 2 || count >= among.len() {
        among.truncate(count);
        return among;
    }
    let heights = heights(&among.iter().map(|&index| levels[index]).collect_vec());
    let step = (heights[among.len() - 1] - heights[0]) / (count - 1) as f64;
    let residual = |slot: usize, level: usize| heights[level] - (heights[0] + step * slot as f64);
    nearest_rising(among.len(), count, residual).into_iter().map(|index| among[index]).collect()
}

/// A step from one level to the next that is far steeper than the rest.
pub(crate) struct SteepStep<'a> {
    /// The run of rising levels that contains the step.
    pub run: &'a [Level],
    /// The index in `run` of the harder of the step's two levels.
    pub index: usize,
    /// The harder level's difficulty divided by the easier level's.
    pub ratio: f64,
    /// The geometric mean of that ratio over the run's other steps.
    pub usual_ratio: f64,
}

/// Returns the steepest step of `run`, if it at least doubles the difficulty and gains at least
/// three times the mean height of the other steps. Returns `None` if `run` has fewer than five
/// levels, or if a difficulty is not a number.
pub(crate) fn steepest_step(run: &[Level]) -> Option<SteepStep<'_>> {
    const LEAST_RATIO: f64 = 2.0;
    const TIMES_THE_USUAL: f64 = 3.0;
    let is_measured = run.iter().all(|level| level.difficulty.as_number().is_some());
    let heights = heights(&run.iter().collect_vec());
    let steps: Vec<f64> = heights.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let steepest = steps.iter().position_max_by(|a, b| a.total_cmp(b))?;
    let usual = (steps.iter().sum::<f64>() - steps[steepest]) / (steps.len() - 1) as f64;
    let is_steep = steps[steepest] >= LEAST_RATIO.ln().max(TIMES_THE_USUAL * usual);
    (is_measured && steps.len() > 3 && is_steep).then(|| SteepStep {
        run,
        index: steepest + 1,
        ratio: steps[steepest].exp(),
        usual_ratio: usual.exp(),
    })
}

/// Returns the logarithm of each level's difficulty, after adding 1 to all of them if any is not
/// positive. An absent value counts as the highest. If no difficulty is a number, returns each
/// level's rank instead.
fn heights(levels: &[&Level]) -> Vec<f64> {
    let numbers = || levels.iter().map(|level| level.difficulty.as_number());
    let Some(highest) = numbers().flatten().reduce(f64::max) else {
        return (0..levels.len()).map(|rank| rank as f64).collect();
    };
    let offset = if numbers().flatten().any(|number| number <= 0.0) { 1.0 } else { 0.0 };
    numbers().map(|number| (number.unwrap_or(highest) + offset).ln()).collect()
}

/// Returns a level for each of `slots` slots, each later than the one before, with a small sum of
/// the squares of `residual(slot, level)`. The first and last slots get the first and last of the
/// `levels` levels.
///
/// A slot's level is the slot's index plus the number of levels skipped so far, so the task is to
/// find a sequence of skips that never falls:
///
/// ```text
/// level    0  1  2  3  4  5  6
/// slot     0  .  1  2  .  .  3
/// skips    0     1  1        3
/// ```
///
/// The first pass tries skips that are a long stride apart, and each later pass tries a shorter
/// stride around the previous result. This takes O(slots × log levels) time. With fewer than
/// [`WINDOW`] levels to skip, there is only one pass, and the sum is the least possible.
fn nearest_rising(
    levels: usize,
    slots: usize,
    residual: impl Fn(usize, usize) -> f64,
) -> Vec<usize> {
    let most = levels - slots;
    let mut stride = 1;
    while stride * WINDOW <= most {
        stride *= REFINEMENT;
    }
    let mut skips = vec![0; slots - 2];
    while stride > 0 {
        let lowest = skips.iter().map(|&skip: &usize| skip.saturating_sub(stride * WINDOW / 2));
        skips = cheapest_rising(&lowest.collect::<Vec<_>>(), stride, |inner, skip| {
            if skip > most { f64::INFINITY } else { residual(inner + 1, inner + 1 + skip).powi(2) }
        });
        stride /= REFINEMENT;
    }
    let inner = (1..).zip(skips).map(|(slot, skip)| slot + skip);
    itertools::chain!([0], inner, [levels - 1]).collect()
}

/// Returns the sequence that never falls and has the least sum of `cost(n, value)`, by dynamic
/// programming. Its `n`th value is `lowest[n] + choice * stride`, for a choice below [`WINDOW`].
///
/// `lowest` must never fall, and must hold multiples of `stride`.
fn cheapest_rising(
    lowest: &[usize],
    stride: usize,
    cost: impl Fn(usize, usize) -> f64,
) -> Vec<usize> {
    let highest_choice = |n: usize, value: usize| ((value - lowest[n]) / stride).min(WINDOW - 1);
    // `least[choice]` is the least cost so far if the latest value uses at most that choice, and
    // `best_choices[n][choice]` is the choice for value `n` that achieves it.
    let mut least = [0.0; WINDOW];
    let mut best_choices = vec![[0_u8; WINDOW]; lowest.len()];
    for (n, best_choices) in best_choices.iter_mut().enumerate() {
        let (before, mut best) = (least, (f64::INFINITY, 0));
        for choice in 0..WINDOW {
            let value = lowest[n] + choice * stride;
            let sum = before[highest_choice(n.saturating_sub(1), value)] + cost(n, value);
            if sum < best.0 {
                best = (sum, choice as u8);
            }
            (least[choice], best_choices[choice]) = best;
        }
    }
    let mut values = vec![0; lowest.len()];
    let mut ceiling = usize::MAX;
    for n in (0..lowest.len()).rev() {
        ceiling = lowest[n] + stride * usize::from(best_choices[n][highest_choice(n, ceiling)]);
        values[n] = ceiling;
    }
    values
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn coarse_to_fine_comes_close_to_the_least_sum() {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        for (levels, slots) in [(5, 2), (9, 8), (200, 30), (3000, 40), (3000, 900), (20_000, 60)] {
            let mut heights: Vec<f64> = (0..levels).map(|_| rng.random::<f64>().powi(3)).collect();
            heights.sort_by(f64::total_cmp);
            let residual =
                |slot: usize, level: usize| heights[level] - slot as f64 / (slots - 1) as f64;
            let mut least = vec![0.0; levels - slots + 1];
            for slot in 1..slots - 1 {
                let mut best = f64::INFINITY;
                for (skip, least) in least.iter_mut().enumerate() {
                    best = best.min(*least + residual(slot, slot + skip).powi(2));
                    *least = best;
                }
            }

            let picked = nearest_rising(levels, slots, residual);
            assert!(picked.is_sorted_by(|a, b| a < b) && picked.len() == slots, "{picked:?}");
            let sum: f64 = (1..slots - 1).map(|slot| residual(slot, picked[slot]).powi(2)).sum();
            assert!(sum <= least[levels - slots] * 1.001, "{slots} of {levels}: {sum}");
        }
    }
}
