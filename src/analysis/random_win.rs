//! The chance that blind play wins within the move limit.

use rayon::prelude::*;

use super::Analysis;
use crate::graph::{Node, START};

/// Below this many states, threads cost more than they save.
const PARALLEL_FROM: usize = 1 << 18;

/// Works back from the last move allowed, in O(limit × states within the limit). It is `None` if
/// the chance is real but too small for an `f64`.
pub(super) fn random_win(analysis: &Analysis) -> Option<f64> {
    if !analysis.within_limit() {
        return Some(0.0);
    }
    let (graph, limit) = (analysis.graph(), analysis.move_limit());
    // By state: the chance of a win in the moves that are left.
    let mut after = vec![0.0; graph.states_within(limit)];
    let mut before = after.clone();
    for moves_left in 1..=limit {
        let chance_at = |node: Node| {
            after.get(node as usize).copied().unwrap_or(f64::from(node == graph.won_node()))
        };
        let update = |(state, chance): (usize, &mut f64)| {
            if analysis.to_win(state as Node).is_some_and(|distance| distance <= moves_left) {
                let add = |(sum, moves), (_, target)| (sum + chance_at(target), moves + 1.0);
                let (sum, moves) = graph.moves(state as Node).fold((0.0, 0.0), add);
                *chance = sum / moves;
            }
        };
        // Only the first states can have been reached with this many moves left.
        let reached = &mut before[..graph.states_within(limit - moves_left)];
        if reached.len() < PARALLEL_FROM {
            reached.iter_mut().enumerate().for_each(update);
        } else {
            reached.par_iter_mut().enumerate().for_each(update);
        }
        std::mem::swap(&mut before, &mut after);
    }
    Some(after[START as usize]).filter(|chance| chance.is_normal())
}
