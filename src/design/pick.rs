//! Which levels make a pack that rises smoothly.

use std::collections::{BTreeSet, HashMap};

use super::pack::Level;
use crate::{
    analysis::Value,
    board::{Board, Symmetry, Tile, letters},
    graph::solve,
};

/// With the same solution and no more walls than this changed, a level is a near-copy.
const NEAR_COPY_WALLS: usize = 4;
/// The levels on each side of a near-copy that may stand in for it.
const STAND_INS: usize = 32;
/// The choices that one pass of [`nearest_rising`] has for each slot.
const WINDOW: usize = 256;
/// How much finer each pass is than the last.
const REFINEMENT: usize = 8;

/// The sorted indices of `count` levels whose difficulties lie nearest to equal steps on a
/// logarithmic scale. The easiest and the hardest are among them.
pub(super) fn pick_smoothly(levels: &[Level], count: usize) -> Vec<usize> {
    if count == 1 {
        return vec![0];
    }
    let heights = heights(levels);
    let step = (heights[levels.len() - 1] - heights[0]) / (count - 1) as f64;
    let miss =
        |slot: usize, level: usize| (heights[level] - (heights[0] + step * slot as f64)).abs();
    let mut picked = nearest_rising(levels.len(), count, miss);

    // A stand-in for a near-copy may stray by a step and a half, or by half as much again in value.
    let leeway = (1.5 * step).max(1.5_f64.ln());
    let mut spare: BTreeSet<usize> =
        (0..levels.len()).filter(|level| picked.binary_search(level).is_err()).collect();
    let mut chosen = Chosen { levels, by_solution: HashMap::new(), turned: HashMap::new() };
    picked.iter().for_each(|&level| chosen.insert(level));
    for (slot, level) in picked.iter_mut().enumerate().take(count - 1).skip(1) {
        chosen.remove(*level);
        let easier = spare.range(..*level).rev().take(STAND_INS);
        let near = easier.chain(spare.range(*level..).take(STAND_INS));
        let mut near: Vec<_> = near.copied().filter(|&other| miss(slot, other) <= leeway).collect();
        near.sort_by(|&a, &b| miss(slot, a).total_cmp(&miss(slot, b)).then(a.cmp(&b)));
        if !near.is_empty()
            && chosen.is_copied_by(*level)
            && let Some(stand_in) = near.into_iter().find(|&other| !chosen.is_copied_by(other))
        {
            spare.remove(&stand_in);
            spare.insert(std::mem::replace(level, stand_in));
        }
        chosen.insert(*level);
    }
    picked.sort_unstable();
    picked
}

/// The levels that are picked so far. A near-copy is looked for only among those with its solution.
struct Chosen<'a> {
    levels: &'a [Level],
    by_solution: HashMap<String, BTreeSet<usize>>,
    /// A level's solution under each symmetry, once it has been needed.
    turned: HashMap<usize, Vec<String>>,
}

impl Chosen<'_> {
    fn alike(&mut self, level: usize) -> &mut BTreeSet<usize> {
        let Value::Text(solution) = self.levels[level].value("solution") else {
            unreachable!("every level can be won")
        };
        self.by_solution.entry(solution.clone()).or_default()
    }

    fn insert(&mut self, level: usize) {
        self.alike(level).insert(level);
    }

    fn remove(&mut self, level: usize) {
        self.alike(level).remove(&level);
    }

    fn is_copied_by(&mut self, level: usize) -> bool {
        let boards = || Symmetry::all().map(|symmetry| symmetry.board(&self.levels[level].board));
        let solution =
            |board| letters(&solve(&board, usize::MAX).ok().flatten().unwrap_or_default());
        let solutions =
            self.turned.entry(level).or_insert_with(|| boards().map(solution).collect());
        boards().zip(solutions).any(|(board, solution)| {
            let alike = self.by_solution.get(solution).into_iter().flatten();
            let mut walls =
                alike.filter_map(|&other| walls_apart(&board, &self.levels[other].board));
            walls.any(|walls| walls <= NEAR_COPY_WALLS)
        })
    }
}

fn walls_apart(one: &Board, other: &Board) -> Option<usize> {
    if (one.rows(), one.cols()) != (other.rows(), other.cols()) {
        return None;
    }
    let (one, other) = (one.terrain(), other.terrain());
    let grounds = one.ground().iter().zip(other.ground());
    let walls = grounds.filter(|&(&a, &b)| (a == Tile::Wall) != (b == Tile::Wall)).count();
    let shared = one.thin_walls().iter().filter(|wall| other.thin_walls().contains(wall)).count();
    Some(walls + one.thin_walls().len() + other.thin_walls().len() - 2 * shared)
}

/// The logarithm of each difficulty. Text counts by rank, and an absent value as the highest.
fn heights(levels: &[Level]) -> Vec<f64> {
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
