//! How many shortest solutions each state has.

use itertools::Itertools;
use petgraph::{Outgoing, graph::DiGraph};
use prefetch_index::prefetch_index;

use super::Analysis;
use crate::graph::{Node, START, with_petgraph};

/// The count that stands for more than `u64::MAX` solutions. Zero is free for this purpose, because
/// a solvable state has at least one solution.
pub(super) const TOO_MANY: u64 = 0;

/// Returns the number of shortest solutions from each node, in O(moves) time. A state's count is
/// the sum of the counts that its best moves lead to, so the states nearest to the win go first.
pub(super) fn count_solutions(analysis: &Analysis) -> Vec<u64> {
    with_petgraph!(analysis.graph(), |petgraph| count_in(analysis, petgraph))
}

fn count_in<Weight>(analysis: &Analysis, petgraph: &DiGraph<(), Weight>) -> Vec<u64> {
    let (graph, order) = (analysis.graph(), &analysis.distances.nearest_first);
    let (nodes, edges) = (petgraph.raw_nodes(), petgraph.raw_edges());
    let mut counts = vec![0; graph.state_count() + 2];
    counts[graph.won().index()] = 1;
    for (index, &state) in order.iter().enumerate() {
        if let Some(&soon) = order.get(index + 16) {
            prefetch_index(nodes, soon as usize);
        }
        if let Some(&sooner) = order.get(index + 8) {
            prefetch_index(edges, nodes[sooner as usize].next_edge(Outgoing).index());
        }
        counts[state as usize] =
            total(analysis.best(state).map(|(_, target)| counts[target as usize]));
    }
    counts
}

/// Returns the number of shortest solutions from the start, or `None` if it exceeds `u64::MAX`. It
/// visits only the states on those solutions, which are usually a tiny part of a large graph. On
/// `six-marbles`, that makes `analyze` 1.1 times as fast.
pub(super) fn count_from_start(analysis: &Analysis) -> Option<u64> {
    let Some(moves) = analysis.optimal_moves() else { return Some(0) };
    // Each layer holds the states after the same number of best moves, with the number of ways there.
    let mut layer = vec![(START, 1)];
    for _ in 0..moves {
        let onward = |&(state, ways): &(Node, u64)| {
            analysis.best(state).map(move |(_, target)| (target, ways))
        };
        let next = layer.iter().flat_map(onward).sorted_unstable().collect_vec();
        let merged = |same: &[(Node, u64)]| (same[0].0, total(same.iter().map(|&(_, ways)| ways)));
        layer = next.chunk_by(|a, b| a.0 == b.0).map(merged).collect();
    }
    Some(layer[0].1).filter(|&count| count != TOO_MANY)
}

/// Returns the sum of `counts`, or [`TOO_MANY`] if the sum overflows or any count is `TOO_MANY`.
fn total(mut counts: impl Iterator<Item = u64>) -> u64 {
    let add = |sum: u64, count| sum.checked_add(count).filter(|_| count != TOO_MANY);
    counts.try_fold(0, add).unwrap_or(TOO_MANY)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{StateGraph, test_support::assorted};

    #[test]
    fn counting_from_the_start_agrees_with_counting_from_the_win() {
        for layout in assorted(6) {
            let analysis =
                Analysis::new(StateGraph::explore(&layout.parse().unwrap(), 600).unwrap());
            assert_eq!(count_from_start(&analysis), analysis.solutions_from(START), "{layout}");
        }
    }

    #[test]
    fn a_count_past_the_range_stays_past_it() {
        assert_eq!(total([u64::MAX - 1, 1].into_iter()), u64::MAX);
        assert_eq!(total([u64::MAX, 2].into_iter()), TOO_MANY);
        assert_eq!(total([5, TOO_MANY].into_iter()), TOO_MANY);
    }
}
