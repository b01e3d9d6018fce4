//! How many shortest solutions each state has.

use prefetch_index::prefetch_index;

use super::Analysis;

/// A solvable state has at least one solution, so zero is free to mean "past `u64::MAX`".
pub(super) const TOO_MANY: u64 = 0;

/// By node: the sum over each state's best moves, nearest states first. O(moves).
pub(super) fn count_solutions(analysis: &Analysis) -> Vec<u64> {
    let (graph, order) = (analysis.graph(), &analysis.distances.nearest_first);
    let mut counts = vec![0; graph.state_count() + 2];
    counts[graph.won().index()] = 1;
    for (index, &state) in order.iter().enumerate() {
        if let Some(&soon) = order.get(index + 16) {
            prefetch_index(graph.targets(), soon as usize);
        }
        let add = |sum: u64, (_, target): (_, u32)| match counts[target as usize] {
            TOO_MANY => None,
            count => sum.checked_add(count),
        };
        counts[state as usize] = analysis.best(state).try_fold(0, add).unwrap_or(TOO_MANY);
    }
    counts
}
