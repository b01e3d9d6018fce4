//! Strongly connected components: groups of states that can all reach one another.

use petgraph::{
    Outgoing,
    graph::{DiGraph, EdgeIndex},
};
use prefetch_index::prefetch_index;

use crate::graph::{Node, START, StateGraph, with_petgraph};

const UNSEEN: u32 = 0;
/// The flag that is added to the number of a finished component. The sum exceeds every visit
/// number, so a finished component never lowers a low link.
const DONE: u32 = 1 << 31;

pub(crate) struct Components {
    pub count: usize,
    /// The component of each state. Components are numbered from 0 in the order of their first
    /// states.
    pub of_state: Vec<u32>,
}

/// A state on the path of the depth-first search.
struct Frame {
    state: Node,
    next_move: EdgeIndex,
    /// Whether the state's low link is still its own visit number. If that holds after all its
    /// moves, the state is the root of a component.
    is_root: bool,
}

impl Components {
    /// Finds the components with Pearce's variant of Tarjan's algorithm, in O(moves) time.
    ///
    /// petgraph's versions do not suit large graphs. Its `tarjan_scc` recurses as deep as the
    /// graph, and its `kosaraju_scc` makes two passes over linked lists and allocates a `Vec` for
    /// each component.
    pub(super) fn find(graph: &StateGraph) -> Self {
        with_petgraph!(graph, |petgraph| Self::find_in(graph, petgraph))
    }

    fn find_in<Weight>(graph: &StateGraph, petgraph: &DiGraph<(), Weight>) -> Self {
        let (nodes, edges) = (petgraph.raw_nodes(), petgraph.raw_edges());
        let enter = |state: Node| Frame {
            state,
            next_move: nodes[state as usize].next_edge(Outgoing),
            is_root: true,
        };
        let mut low = vec![UNSEEN; nodes.len()];
        low[graph.state_count()..].fill(DONE);
        let mut path = vec![enter(START)];
        let mut waiting: Vec<Node> = Vec::new();
        let mut visited = 1;
        let mut count = 0;
        low[START as usize] = visited;

        while let Some(frame) = path.last_mut() {
            let state = frame.state as usize;
            if let Some(edge) = edges.get(frame.next_move.index()) {
                let target = edge.target().index();
                if low[target] == UNSEEN {
                    visited += 1;
                    low[target] = visited;
                    for (_, next) in graph.moves(target as Node) {
                        prefetch_index(&low, next as usize);
                        prefetch_index(nodes, next as usize);
                    }
                    path.push(enter(target as Node));
                } else {
                    frame.next_move = edge.next_edge(Outgoing);
                    frame.is_root &= low[target] >= low[state];
                    low[state] = low[state].min(low[target]);
                }
                continue;
            }
            if frame.is_root {
                while let Some(member) =
                    waiting.pop_if(|member| low[*member as usize] >= low[state])
                {
                    low[member as usize] = DONE + count;
                }
                low[state] = DONE + count;
                count += 1;
            } else {
                waiting.push(frame.state);
            }
            path.pop();
        }
        low.truncate(graph.state_count());
        Self::in_order_of_first_state(low, count as usize)
    }

    /// Removes the `DONE` flags from `of_state`, and renumbers the components in the order of their
    /// first states.
    fn in_order_of_first_state(mut of_state: Vec<u32>, count: usize) -> Self {
        let mut numbers = vec![None; count];
        let mut next = 0;
        for component in &mut of_state {
            *component = *numbers[(*component - DONE) as usize].get_or_insert_with(|| {
                next += 1;
                next - 1
            });
        }
        Self { count, of_state }
    }
}
