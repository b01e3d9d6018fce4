//! The moves that a model player needs, solved for by eliminating states.
//!
//! The answer can be astronomically large, and then iteration looks converged when it is not.
//! Elimination here never subtracts, so the result keeps its precision at any size.

use std::{cmp::Reverse, collections::BinaryHeap, mem};

use super::Analysis;
use crate::graph::START;

/// How much the player favours a move that gets closer.
const BONUS: f64 = 25.0;
/// Boards with up to this many solvable states are always solved.
const ALWAYS_SOLVED: usize = 5000;
/// Larger ones may take this many multiply-adds.
const BUDGET: usize = 50_000_000;
/// Setting up and eliminating a state is charged as this many.
const STATE_CHARGE: usize = 600;

const ABSENT: u32 = u32::MAX;

/// Why a solvable board has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unsolved {
    PastBudget,
    PastRange,
}

/// What happens from one state until the player next stands on one that is not yet eliminated.
#[derive(Default)]
struct Row {
    /// Chances of each other such state. What is left over returns to this one.
    to: Vec<(u32, f64)>,
    to_start: f64,
    to_win: f64,
    moves: f64,
}

struct Chain {
    /// One for each solvable state. The start is first, and is never eliminated.
    rows: Vec<Row>,
    /// The rows that lead to each row, with some that are since eliminated.
    sources: Vec<Vec<u32>>,
    in_degree: Vec<usize>,
    is_eliminated: Vec<bool>,
    /// Where each row appears in the `to` of the one being eliminated.
    place: Vec<u32>,
}

/// The board must be solvable.
pub(super) fn player_moves(analysis: &Analysis) -> Result<f64, Unsolved> {
    let solvable = analysis.distances.nearest_first.len();
    let budget = if solvable <= ALWAYS_SOLVED { usize::MAX } else { BUDGET };
    let mut budget =
        budget.checked_sub(solvable.saturating_mul(STATE_CHARGE)).ok_or(Unsolved::PastBudget)?;

    // Taking the cheapest state first keeps the rows short.
    let mut chain = Chain::new(analysis);
    let mut queue: BinaryHeap<_> =
        (1..solvable as u32).map(|row| Reverse((chain.cost(row), row))).collect();
    while let Some(Reverse((cost, row))) = queue.pop() {
        if chain.cost(row) > cost {
            queue.push(Reverse((chain.cost(row), row)));
        } else if chain.cost(row) * queue.len() / 4 > budget {
            // Even the cheapest row is too dear for the many that are left.
            return Err(Unsolved::PastBudget);
        } else {
            budget = budget.checked_sub(chain.eliminate(row)).ok_or(Unsolved::PastBudget)?;
        }
    }
    let start = &chain.rows[0];
    Some(start.moves / start.to_win).filter(|moves| moves.is_finite()).ok_or(Unsolved::PastRange)
}

impl Chain {
    fn new(analysis: &Analysis) -> Self {
        let graph = analysis.graph();
        let solvable: Vec<_> =
            graph.states().filter(|&state| analysis.to_win(state).is_some()).collect();
        let mut sources = vec![Vec::new(); solvable.len()];
        let mut rows = Vec::with_capacity(solvable.len());
        for (index, &state) in (0..).zip(&solvable) {
            let distance = analysis.to_win(state).unwrap_or_default() as f64;
            let weight =
                |target| distance + BONUS * f64::from(analysis.effect(state, target).is_best());
            let total: f64 = graph.moves(state).map(|(_, target)| weight(target)).sum();
            let mut row = Row { moves: 1.0, ..Row::default() };
            // Two tilts can lead to one state, if each drops a different marble from the same line.
            for (_, target) in graph.moves(state) {
                let chance = weight(target) / total;
                match solvable.binary_search(&target) {
                    Ok(to) if target != START => {
                        match row.to.iter_mut().find(|entry| entry.0 == to as u32) {
                            Some(entry) => entry.1 += chance,
                            None => {
                                row.to.push((to as u32, chance));
                                sources[to].push(index);
                            }
                        }
                    }
                    _ if target == graph.won_node() => row.to_win += chance,
                    _ => row.to_start += chance,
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

    fn cost(&self, row: u32) -> usize {
        self.in_degree[row as usize] * self.rows[row as usize].to.len()
    }

    /// Routes every way into `gone` straight to its ways out. Returns the work done.
    fn eliminate(&mut self, gone: u32) -> usize {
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
            work += row.to.len();
        }

        for &(target, _) in &out.to {
            self.place[target as usize] = ABSENT;
        }
        work
    }
}
