//! From measured boards to a level pack: which of them, and in which tiers.

use super::{Column, Condition, Figures, Query, Selection};
use crate::{
    analysis::{Settings, Value},
    board::{Board, Symmetry, Tile, letters},
    graph::solve,
};

/// The columns of a level after `level` and `tier`.
const COLUMNS: &str = "title,layout,optimal_moves,solution,optimal_solutions,states,dead_ends,idle_pieces,player_moves";
/// With the same solution and no more walls than this changed, a level is a near-copy.
const NEAR_COPY_WALLS: usize = 4;

pub(crate) struct Level {
    pub board: Board,
    /// From 1.
    pub tier: usize,
    /// Its value in the column that orders the pack.
    pub difficulty: Value,
    /// One for each of [`Pack::columns`].
    pub values: Vec<Value>,
}

impl Level {
    pub fn value(&self, column: &str) -> &Value {
        let index = COLUMNS.split(',').position(|name| name == column);
        &self.values[index.expect("it is a column of levels")]
    }

    fn is_near_copy_of(&self, other: &Self) -> bool {
        self.value("optimal_moves") == other.value("optimal_moves")
            && Symmetry::all().map(|symmetry| symmetry.board(&self.board)).any(|turned| {
                let solution =
                    || solve(&turned, usize::MAX).ok().flatten().map(|tilts| letters(&tilts));
                walls_apart(&turned, &other.board).is_some_and(|walls| walls <= NEAR_COPY_WALLS)
                    && Value::from(solution()) == *other.value("solution")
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

/// How many solvable boards were left out, for each reason.
#[derive(Default)]
pub(crate) struct LeftOut {
    pub unmatched: usize,
    pub repeated: usize,
    pub not_picked: usize,
}

pub(crate) struct Pack {
    /// Easiest first.
    pub levels: Vec<Level>,
    pub sort: Column,
    pub left_out: LeftOut,
}

/// Takes measured boards one by one.
pub(crate) struct PackBuilder<'a> {
    query: &'a Query,
    selection: Selection<'a, Board>,
}

impl<'a> PackBuilder<'a> {
    /// `query` is from [`Pack::query`].
    pub fn new(query: &'a Query) -> Self {
        Self { query, selection: Selection::new(query) }
    }

    /// Tells whether the board can be won.
    pub fn offer(&mut self, board: &Board, figures: Figures) -> bool {
        let mut shown = self.query.shown.iter().zip(&figures.values);
        let is_solvable =
            shown.any(|(column, value)| column.name() == "solution" && *value != Value::Absent);
        if is_solvable {
            self.selection.offer(figures, board.clone());
        }
        is_solvable
    }

    pub fn finish(self, pick: Option<usize>, tiers: usize) -> Pack {
        let Selection { unmatched, repeated, .. } = self.selection;
        let rows = self.selection.finish().into_iter();
        let mut levels: Vec<Level> = rows
            .map(|(difficulty, values, board)| Level { board, tier: 0, difficulty, values })
            .collect();
        let before = levels.len();
        if let Some(count) = pick.filter(|&count| count < levels.len()) {
            let picked = pick_smoothly(&levels, count);
            levels = (0..)
                .zip(levels)
                .filter(|(index, _)| picked.binary_search(index).is_ok())
                .map(|(_, level)| level)
                .collect();
        }
        let count = levels.len();
        for (index, level) in levels.iter_mut().enumerate() {
            level.tier = index * tiers.min(count) / count + 1;
        }
        let left_out = LeftOut { unmatched, repeated, not_picked: before - count };
        Pack { levels, sort: self.query.sort.expect("a pack is sorted"), left_out }
    }
}

impl Pack {
    pub fn columns() -> Vec<Column> {
        Column::find_all(COLUMNS, &Column::of_packs()).expect("each is a column of packs")
    }

    pub fn query(sort: Column, conditions: Vec<Condition>, settings: Settings) -> Query {
        Query {
            shown: Self::columns(),
            conditions,
            sort: Some(sort),
            reverse: false,
            distinct: true,
            settings,
        }
    }
}

/// The sorted indices of `count` levels whose difficulties lie nearest to equal steps on a
/// logarithmic scale. The easiest and the hardest are among them.
fn pick_smoothly(levels: &[Level], count: usize) -> Vec<usize> {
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
    for slot in 1..count - 1 {
        let copies_another = |level: usize, picked: &[usize]| {
            (0..count)
                .any(|other| other != slot && levels[level].is_near_copy_of(&levels[picked[other]]))
        };
        if copies_another(picked[slot], &picked) {
            let mut spare: Vec<usize> = (0..levels.len())
                .filter(|&level| miss(slot, level) <= leeway && !picked.contains(&level))
                .collect();
            spare.sort_by(|&a, &b| miss(slot, a).total_cmp(&miss(slot, b)));
            picked[slot] = spare
                .into_iter()
                .find(|&level| !copies_another(level, &picked))
                .unwrap_or(picked[slot]);
        }
    }
    picked.sort_unstable();
    picked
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

/// Gives each slot a later level than the one before, with the least sum of squared misses. The
/// first and last slots get the first and last levels. O(slots × levels).
fn nearest_rising(levels: usize, slots: usize, miss: impl Fn(usize, usize) -> f64) -> Vec<usize> {
    // A slot's level is its own number plus the levels skipped so far.
    let skips = levels - slots + 1;
    let mut least = vec![0.0; skips];
    let mut is_best_so_far = vec![false; slots * skips];
    for slot in 1..slots - 1 {
        let mut best = f64::INFINITY;
        for skipped in 0..skips {
            let sum = least[skipped] + miss(slot, slot + skipped).powi(2);
            is_best_so_far[slot * skips + skipped] = sum < best;
            best = best.min(sum);
            least[skipped] = best;
        }
    }
    let mut picked = vec![0; slots];
    picked[slots - 1] = levels - 1;
    let mut skipped = skips - 1;
    for slot in (1..slots - 1).rev() {
        skipped = (0..=skipped).rfind(|&fewer| is_best_so_far[slot * skips + fewer]).unwrap_or(0);
        picked[slot] = slot + skipped;
    }
    picked
}
