//! Which levels make a pack that rises smoothly.

use std::collections::HashSet;

use itertools::Itertools;

use super::pack::Level;

/// The choices that one pass of [`nearest_rising`] has for each slot.
const WINDOW: usize = 256;
/// How much finer each pass is than the last.
const REFINEMENT: usize = 8;

/// Keeps `count` of each list of sorted levels, and as far as can be no two of one pattern.
pub(super) fn pick_from_each(lists: &mut [Vec<Level>], count: usize) {
    let mut used = HashSet::new();
    // A list with little choice chooses first.
    let choice =
        |list: &Vec<Level>| list.iter().map(Level::pattern).unique().count().min(2 * count);
    for list in lists.iter_mut().sorted_by_key(|list| choice(list)).collect_vec() {
        let picked = pick(list, count, &used);
        let mut indices = 0..;
        list.retain(|_| indices.next().is_some_and(|index| picked.contains(&index)));
        used.extend(list.iter().map(|level| level.pattern().to_owned()));
    }
}

/// One level stands for each pattern: the easiest, or the hardest of all for its own.
fn pick(levels: &[Level], count: usize, used: &HashSet<String>) -> HashSet<usize> {
    let mut seen = HashSet::new();
    let mut is_new =
        |level: &Level| !used.contains(level.pattern()) && seen.insert(level.pattern().to_owned());
    let last = levels.len().saturating_sub(1);
    let order = [0, last].into_iter().chain(1..last).unique().take(levels.len());
    let (new, repeats): (Vec<usize>, Vec<usize>) = order.partition(|&index| is_new(&levels[index]));
    let mut picked = smoothest(levels, new, count);
    picked.extend(smoothest(levels, repeats, count - picked.len()));
    picked.into_iter().collect()
}

/// Those `count` of some levels whose difficulties lie nearest to equal steps on a logarithmic
/// scale. The easiest and the hardest are among them.
fn smoothest(levels: &[Level], mut among: Vec<usize>, count: usize) -> Vec<usize> {
    among.sort_unstable();
    if count < 2 || count >= among.len() {
        among.truncate(count);
        return among;
    }
    let heights = heights(&among.iter().map(|&index| &levels[index]).collect_vec());
    let step = (heights[among.len() - 1] - heights[0]) / (count - 1) as f64;
    let miss = |slot: usize, level: usize| heights[level] - (heights[0] + step * slot as f64);
    nearest_rising(among.len(), count, miss).into_iter().map(|index| among[index]).collect()
}

/// A step from one level to the next that is far steeper than the rest.
pub(crate) struct SteepStep<'a> {
    /// The levels that rise together with those two, and the index of the harder among them.
    pub run: &'a [Level],
    pub index: usize,
    /// Of its difficulties, and the mean of the other steps'.
    pub ratio: f64,
    pub usual_ratio: f64,
}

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

/// The logarithm of each difficulty. Text counts by rank, and an absent value as the highest.
fn heights(levels: &[&Level]) -> Vec<f64> {
    let numbers = || levels.iter().map(|level| level.difficulty.as_number());
    let Some(highest) = numbers().flatten().reduce(f64::max) else {
        return (0..levels.len()).map(|rank| rank as f64).collect();
    };
    let offset = if numbers().flatten().any(|number| number <= 0.0) { 1.0 } else { 0.0 };
    numbers().map(|number| (number.unwrap_or(highest) + offset).ln()).collect()
}

/// Gives each slot a later level than the one before, with a small sum of squared misses. The first
/// and last slots get the first and last levels.
///
/// A slot's level is its own number plus the levels skipped so far. The first pass counts those in
/// long strides, and each later one looks closer around the last: O(slots × log levels). With
/// fewer than `WINDOW` levels to skip, the sum is the least that there is.
fn nearest_rising(levels: usize, slots: usize, miss: impl Fn(usize, usize) -> f64) -> Vec<usize> {
    let most = levels - slots;
    let mut stride = 1;
    while stride * WINDOW <= most {
        stride *= REFINEMENT;
    }
    let mut skips = vec![0; slots - 2];
    while stride > 0 {
        let lowest = skips.iter().map(|&skip: &usize| skip.saturating_sub(stride * WINDOW / 2));
        skips = cheapest_rising(&lowest.collect::<Vec<_>>(), stride, |inner, skip| {
            if skip > most { f64::INFINITY } else { miss(inner + 1, inner + 1 + skip).powi(2) }
        });
        stride /= REFINEMENT;
    }
    let inner = (1..).zip(skips).map(|(slot, skip)| slot + skip);
    itertools::chain!([0], inner, [levels - 1]).collect()
}

/// The cheapest sequence that never falls. Its `n`th value is one of `WINDOW` from `lowest[n]`,
/// `stride` apart. `lowest` never falls either, and holds multiples of `stride`.
fn cheapest_rising(
    lowest: &[usize],
    stride: usize,
    cost: impl Fn(usize, usize) -> f64,
) -> Vec<usize> {
    let highest_choice = |n: usize, value: usize| ((value - lowest[n]) / stride).min(WINDOW - 1);
    // The least cost so far with at most each choice, and for each `n` the choice that gives it.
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
            let miss =
                |slot: usize, level: usize| heights[level] - slot as f64 / (slots - 1) as f64;
            let mut least = vec![0.0; levels - slots + 1];
            for slot in 1..slots - 1 {
                let mut best = f64::INFINITY;
                for (skip, least) in least.iter_mut().enumerate() {
                    best = best.min(*least + miss(slot, slot + skip).powi(2));
                    *least = best;
                }
            }

            let picked = nearest_rising(levels, slots, miss);
            assert!(picked.is_sorted_by(|a, b| a < b) && picked.len() == slots, "{picked:?}");
            let sum: f64 = (1..slots - 1).map(|slot| miss(slot, picked[slot]).powi(2)).sum();
            assert!(sum <= least[levels - slots] * 1.001, "{slots} of {levels}: {sum}");
        }
    }
}
