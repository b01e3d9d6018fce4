//! The fewest moves from each state to a win.

use petgraph::{Incoming, graph::EdgeIndex};
use prefetch_index::prefetch_index;

use crate::graph::{Node, StateGraph};

/// The distance of a dead end, and of `lost`.
pub(crate) const NEVER: u32 = u32::MAX;

/// How many edges ahead to start fetching.
const AHEAD: usize = 24;

pub(crate) struct Distances {
    /// By node, so `won` is 0.
    pub to_win: Vec<u32>,
    /// The solvable states, nearest to the win first.
    pub nearest_first: Vec<Node>,
    /// How many states are 1, 2, 3… moves from a win.
    pub histogram: Vec<usize>,
}

impl Distances {
    /// Searches breadth first from `won` over the petgraph's incoming edges, in O(moves). A tilt
    /// cannot be undone, so forward moves would not do.
    ///
    /// Those edges are linked lists, and following one list misses the cache at every step. So all
    /// the lists of a level are followed in turns, one step each, and the misses overlap.
    pub fn new(states: &StateGraph) -> Self {
        let graph = states.petgraph();
        let (nodes, edges) = (graph.raw_nodes(), graph.raw_edges());
        let mut to_win = vec![NEVER; nodes.len()];
        to_win[states.won().index()] = 0;
        // One spare place, because each source is written before it is known to be new.
        let mut nearest_first: Vec<Node> = vec![0; states.state_count() + 1];
        let mut found = 0;
        let mut histogram = Vec::with_capacity(32);

        let first_edge = |node: Node| nodes[node as usize].next_edge(Incoming);
        let mut cursors = Vec::with_capacity(128);
        cursors.push(first_edge(states.won_node()));
        for distance in 1.. {
            let level_start = found;
            // The start, and `won` on an unsolvable board, may have no way in.
            cursors.retain(|&edge| edge != EdgeIndex::end());
            while !cursors.is_empty() {
                let mut kept = 0;
                for turn in 0..cursors.len() {
                    if let Some(far) = cursors.get(turn + AHEAD) {
                        prefetch_index(edges, far.index());
                        let near = &edges[cursors[turn + AHEAD / 2].index()];
                        prefetch_index(&to_win, near.source().index());
                    }
                    let edge = &edges[cursors[turn].index()];
                    let known = &mut to_win[edge.source().index()];
                    nearest_first[found] = edge.source().index() as Node;
                    found += usize::from(*known == NEVER);
                    *known = distance.min(*known);
                    cursors[kept] = edge.next_edge(Incoming);
                    kept += usize::from(edge.next_edge(Incoming) != EdgeIndex::end());
                }
                cursors.truncate(kept);
            }
            if found == level_start {
                break;
            }
            histogram.push(found - level_start);
            cursors
                .extend(nearest_first[level_start..found].iter().map(|&state| first_edge(state)));
        }
        nearest_first.truncate(found);
        Self { to_win, nearest_first, histogram }
    }
}
