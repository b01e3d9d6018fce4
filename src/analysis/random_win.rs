//! The chance that random play wins within the move limit.

use rayon::prelude::*;

use super::Analysis;
use crate::graph::{Node, START};

/// Below this many states, threads cost more than they save.
pub(super) const PARALLEL_FROM: usize = 1 << 18;
/// A move limit above this threshold is treated as no limit. The computation then gives up unless
/// the chances converge within this many updates, counted over all states.
const LONGEST_LIMIT: usize = 100_000_000;

/// Computes the chance by working backwards from the last move allowed, in
/// O(limit × states within the limit) time. A pass over at least `parallel_from` states uses
/// threads.
///
/// Returns `None` if the chance is positive but too small for an `f64`, or if the limit exceeds
/// [`LONGEST_LIMIT`] and the chances do not converge.
pub(super) fn random_win(analysis: &Analysis, parallel_from: usize) -> Option<f64> {
    if !analysis.within_limit() {
        return Some(0.0);
    }
    let (graph, limit) = (analysis.graph(), analysis.move_limit());
    // For each state, `before` is the chance of winning within `moves_left` moves, and `after` is
    // the chance with one move fewer.
    let mut after = vec![0.0; graph.states_within(limit)];
    let mut before = after.clone();
    for moves_left in 1..=limit {
        let chance_at = |node: Node| {
            after.get(node as usize).copied().unwrap_or(f64::from(node == graph.won_node()))
        };
        let update = |(state, chance): (usize, &mut f64)| {
            if analysis.to_win(state as Node).is_some_and(|distance| distance <= moves_left) {
                let (mut sum, mut moves) = (0.0, 0.0);
                for (_, target) in graph.moves(state as Node) {
                    sum += chance_at(target);
                    moves += 1.0;
                }
                *chance = sum / moves;
            }
        };
        // With `moves_left` moves to go, play can only be in a state of depth `limit - moves_left`
        // or less.
        let reached = &mut before[..graph.states_within(limit - moves_left)];
        if reached.len() < parallel_from {
            reached.iter_mut().enumerate().for_each(update);
        } else {
            reached.par_iter_mut().enumerate().for_each(update);
        }
        // If one more move changes no state's chance, no further move will.
        if reached.len() == graph.state_count() && before == after {
            break;
        }
        if limit > LONGEST_LIMIT && moves_left.saturating_mul(after.len()) > LONGEST_LIMIT {
            return None;
        }
        std::mem::swap(&mut before, &mut after);
    }
    Some(after[START as usize]).filter(|chance| chance.is_normal())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{StateGraph, test_support::assorted};

    #[test]
    fn threads_change_nothing() {
        let mut chances = 0;
        for layout in assorted(4) {
            let analysis =
                Analysis::new(StateGraph::explore(&layout.parse().unwrap(), 600).unwrap());
            let alone = random_win(&analysis, usize::MAX);
            assert_eq!(random_win(&analysis, 0), alone, "{layout}");
            chances += usize::from(alone > Some(0.0));
        }
        assert!(chances > 10);
    }
}
