//! States that every winning game passes through.

use std::collections::VecDeque;

use super::Analysis;
use crate::graph::Node;

/// Returns the bottlenecks in the order that play passes them. This takes O(moves) time and needs
/// no dominator tree.
///
/// `solution` holds the nodes of one shortest solution, and every bottleneck must lie on it. From
/// each of its nodes in turn, the function searches the states off the solution, and records the
/// farthest step of the solution that it reaches. A node is a bottleneck if no search from an
/// earlier node has reached past it.
pub(super) fn find_bottlenecks(analysis: &Analysis, solution: &[Node]) -> Vec<Node> {
    let graph = analysis.graph();
    let last = solution.len() - 1;
    let mut seen = vec![false; graph.state_count() + 2];
    let mut queue = VecDeque::new();
    let mut farthest = 0;
    let mut bottlenecks = Vec::new();
    for (step, &node) in solution[..last].iter().enumerate() {
        if step > 0 && farthest == step {
            bottlenecks.push(node);
        }
        queue.push_back(node);
        while let Some(state) = queue.pop_front().filter(|_| farthest < last) {
            for (_, target) in graph.moves(state) {
                if std::mem::replace(&mut seen[target as usize], true) {
                    continue;
                }
                // On a shortest solution, a node's distance to the win determines its step.
                let Some(distance) = analysis.to_win(target) else { continue };
                match last.checked_sub(distance).filter(|&step| solution[step] == target) {
                    Some(step) => farthest = farthest.max(step),
                    None => queue.push_back(target),
                }
            }
        }
    }
    bottlenecks
}
