//! Strongly connected components: groups of states that can all reach one another.

use prefetch_index::prefetch_index;

use crate::graph::{Node, START, StateGraph};

const UNSEEN: u32 = 0;
/// For a state whose component is complete. It never lowers a low link.
const DONE: u32 = u32::MAX;

struct Frame {
    state: Node,
    next_tilt: u8,
    is_root: bool,
}

/// Counts components by Pearce's form of Tarjan's algorithm, in O(moves).
///
/// petgraph's `tarjan_scc` recurses on the graph's depth, and its `kosaraju_scc` makes two passes
/// over linked lists and a `Vec` for each component.
pub(super) fn count_components(graph: &StateGraph) -> usize {
    let targets = graph.targets();
    let mut low = vec![UNSEEN; graph.state_count()];
    low.extend([DONE; 2]);
    let mut path = vec![Frame { state: START, next_tilt: 0, is_root: true }];
    let mut waiting: Vec<Node> = Vec::new();
    let (mut visited, mut components) = (1, 0);
    low[START as usize] = visited;

    while let Some(frame) = path.last_mut() {
        let state = frame.state as usize;
        match targets[state].get(usize::from(frame.next_tilt)) {
            Some(&target) if low[target as usize] == UNSEEN => {
                visited += 1;
                low[target as usize] = visited;
                for next in targets[target as usize] {
                    prefetch_index(&low, next as usize);
                    prefetch_index(targets, next as usize);
                }
                path.push(Frame { state: target, next_tilt: 0, is_root: true });
            }
            Some(&target) => {
                frame.next_tilt += 1;
                frame.is_root &= low[target as usize] >= low[state];
                low[state] = low[state].min(low[target as usize]);
            }
            None => {
                if frame.is_root {
                    components += 1;
                    while let Some(member) =
                        waiting.pop_if(|member| low[*member as usize] >= low[state])
                    {
                        low[member as usize] = DONE;
                    }
                    low[state] = DONE;
                } else {
                    waiting.push(frame.state);
                }
                path.pop();
            }
        }
    }
    components
}
