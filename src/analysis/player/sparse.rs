//! Elimination for graphs of any size, with a list of chances for each place.

use std::{cmp::Reverse, collections::BinaryHeap, mem};

use super::{Analysis, Model, Unsolved};

/// Setting up and eliminating a state is charged as this many multiply-adds.
pub(super) const STATE_CHARGE: u64 = 600;
const ABSENT: u32 = u32::MAX;

/// What happens from one state until the player next stands on one that is not yet eliminated.
#[derive(Default)]
struct Equation {
    /// Chances of each other such state. What is left over returns to this one.
    to: Vec<(u32, f64)>,
    to_start: f64,
    to_win: f64,
    moves: f64,
}

struct Chain {
    /// One for each solvable state. The start is last, and is never eliminated.
    rows: Vec<Equation>,
    /// The rows that lead to each row, with some that are since eliminated.
    sources: Vec<Vec<u32>>,
    in_degree: Vec<usize>,
    is_eliminated: Vec<bool>,
    /// Where each row appears in the `to` of the one being eliminated.
    place: Vec<u32>,
}

/// Gives the exact answer in at most `work` multiply-adds.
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
            // Even the cheapest row is too long to eliminate with so many left.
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
            place: vec![ABSENT; rows.len()],
            rows,
            sources,
        }
    }

    fn cost(&self, row: u32) -> u64 {
        self.in_degree[row as usize] as u64 * self.rows[row as usize].to.len() as u64
    }

    /// Routes every way into `gone` straight to its ways out. Returns the work done.
    fn eliminate(&mut self, gone: u32) -> u64 {
        let out = mem::take(&mut self.rows[gone as usize]);
        self.is_eliminated[gone as usize] = true;
        let leave = out.to.iter().map(|entry| entry.1).sum::<f64>() + out.to_start + out.to_win;
        for (place, &(target, _)) in (0..).zip(&out.to) {
            self.in_degree[target as usize] -= 1;
            self.place[target as usize] = place;
        }

        let mut work = 0;
        let mut merged_into = vec![ABSENT; out.to.len()];
        for source in mem::take(&mut self.sources[gone as usize]) {
            if self.is_eliminated[source as usize] {
                continue;
            }
            let row = &mut self.rows[source as usize];
            let way_in =
                row.to.iter().position(|entry| entry.0 == gone).expect("a source leads here");
            let share = row.to.swap_remove(way_in).1 / leave;
            row.moves += share * out.moves;
            row.to_start += share * out.to_start;
            row.to_win += share * out.to_win;
            for (target, chance) in &mut row.to {
                let place = self.place[*target as usize] as usize;
                if let Some(onward) = out.to.get(place) {
                    *chance += share * onward.1;
                    merged_into[place] = source;
                }
            }
            for (&(target, chance), &merged) in out.to.iter().zip(&merged_into) {
                if merged != source && target != source {
                    row.to.push((target, share * chance));
                    self.sources[target as usize].push(source);
                    self.in_degree[target as usize] += 1;
                }
            }
            work += row.to.len() as u64;
        }

        for &(target, _) in &out.to {
            self.place[target as usize] = ABSENT;
        }
        work
    }
}
