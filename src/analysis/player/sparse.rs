//! State elimination for graphs of any size, with a list of chances for each state.
//!
//! Eliminating a state, the *pivot*, replaces each path through it with a direct link. Here the
//! pivot is `b`, and the letters on the links are chances:
//!
//! ```text
//! before   a --p--> b --q--> c     b also leads to other states, with a total chance of r
//! after    a --p*q/(q+r)---> c
//! ```
//!
//! Dividing by `q + r`, the chance of leaving `b`, accounts for any returns from `b` to itself
//! without a subtraction. The expected moves of `b` are added to those of `a`, scaled by
//! `p / (q + r)`. When only the start remains, its equation describes one whole try.

use std::{cmp::Reverse, collections::BinaryHeap, mem};

use super::{Analysis, Model, Unsolved};

/// The fixed cost of setting up and eliminating one state, counted in multiply-adds.
pub(super) const STATE_CHARGE: u64 = 600;
const ABSENT: u32 = u32::MAX;

/// What happens from one state until the player is next on a state that has not been eliminated.
#[derive(Default)]
struct Equation {
    /// The index and chance of each next state, other than the start and the win. Any chance that
    /// the fields do not account for is that of returning to this state.
    to: Vec<(u32, f64)>,
    to_start: f64,
    to_win: f64,
    /// The expected number of moves that this takes.
    moves: f64,
}

struct Chain {
    /// The equation of each solvable state. The start is last, and is never eliminated.
    rows: Vec<Equation>,
    /// For each row, the rows that lead to it. The lists may include rows that have been
    /// eliminated.
    sources: Vec<Vec<u32>>,
    /// For each row, the number of its sources that have not been eliminated.
    in_degree: Vec<usize>,
    is_eliminated: Vec<bool>,
    /// For each row, its offset in the `to` list of the current pivot, or `ABSENT`.
    offset: Vec<u32>,
}

/// Returns the exact expected number of moves, or an error if that takes more than `work`
/// multiply-adds, including the cost of setting up.
pub(super) fn eliminate(analysis: &Analysis, work: u64) -> Result<f64, Unsolved> {
    let setup = analysis.solvable_states().len() as u64 * STATE_CHARGE;
    let work = work.checked_sub(setup).ok_or(Unsolved::PastBudget)?;
    eliminate_within(&Model::new(analysis), work)
}

/// Eliminates every state of `model` but the start, in at most `work` multiply-adds.
pub(super) fn eliminate_within(model: &Model, mut work: u64) -> Result<f64, Unsolved> {
    // Taking the cheapest state first keeps the rows short.
    let mut chain = Chain::new(model);
    let mut queue: BinaryHeap<_> =
        (0..model.start() as u32).map(|row| Reverse((chain.cost(row), row))).collect();
    while let Some(Reverse((cost, row))) = queue.pop() {
        if chain.cost(row) > cost {
            queue.push(Reverse((chain.cost(row), row)));
        } else if chain.cost(row).saturating_mul(queue.len() as u64) / 4 > work {
            // Even at the cost of the cheapest row, the remaining rows would exceed the budget.
            return Err(Unsolved::PastBudget);
        } else {
            work = work.checked_sub(chain.eliminate(row)).ok_or(Unsolved::PastBudget)?;
        }
    }
    let start = &chain.rows[model.start()];
    Ok(start.moves / start.to_win)
}

impl Chain {
    fn new(model: &Model) -> Self {
        let mut sources = vec![Vec::new(); model.win()];
        let mut rows = Vec::with_capacity(model.win());
        for source in 0..model.win() {
            let mut row = Equation { moves: 1.0, ..Equation::default() };
            for (target, chance) in model.choices(source) {
                if target == model.win() {
                    row.to_win += chance;
                } else if target == model.start() {
                    row.to_start += chance;
                } else if let Some(entry) = row.to.iter_mut().find(|entry| entry.0 == target as u32)
                {
                    entry.1 += chance;
                } else {
                    row.to.push((target as u32, chance));
                    sources[target].push(source as u32);
                }
            }
            rows.push(row);
        }
        Self {
            in_degree: sources.iter().map(Vec::len).collect(),
            is_eliminated: vec![false; rows.len()],
            offset: vec![ABSENT; rows.len()],
            rows,
            sources,
        }
    }

    fn cost(&self, row: u32) -> u64 {
        self.in_degree[row as usize] as u64 * self.rows[row as usize].to.len() as u64
    }

    /// Redirects every link into `pivot` to the targets of `pivot`. Returns the work done, in
    /// multiply-adds.
    fn eliminate(&mut self, pivot: u32) -> u64 {
        let out = mem::take(&mut self.rows[pivot as usize]);
        self.is_eliminated[pivot as usize] = true;
        let leave_chance =
            out.to.iter().map(|entry| entry.1).sum::<f64>() + out.to_start + out.to_win;
        for (offset, &(target, _)) in (0..).zip(&out.to) {
            self.in_degree[target as usize] -= 1;
            self.offset[target as usize] = offset;
        }

        let mut work = 0;
        let mut merged_into = vec![ABSENT; out.to.len()];
        for source in mem::take(&mut self.sources[pivot as usize]) {
            if self.is_eliminated[source as usize] {
                continue;
            }
            let row = &mut self.rows[source as usize];
            let link =
                row.to.iter().position(|entry| entry.0 == pivot).expect("a source leads here");
            let scale = row.to.swap_remove(link).1 / leave_chance;
            row.moves += scale * out.moves;
            row.to_start += scale * out.to_start;
            row.to_win += scale * out.to_win;
            for (target, chance) in &mut row.to {
                let offset = self.offset[*target as usize] as usize;
                if let Some(onward) = out.to.get(offset) {
                    *chance += scale * onward.1;
                    merged_into[offset] = source;
                }
            }
            for (&(target, chance), &merged) in out.to.iter().zip(&merged_into) {
                if merged != source && target != source {
                    row.to.push((target, scale * chance));
                    self.sources[target as usize].push(source);
                    self.in_degree[target as usize] += 1;
                }
            }
            work += row.to.len() as u64;
        }

        for &(target, _) in &out.to {
            self.offset[target as usize] = ABSENT;
        }
        work
    }
}
