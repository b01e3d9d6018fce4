//! The fewest moves from each state to a win.

use petgraph::{Incoming, graph::EdgeIndex};
use prefetch_index::prefetch_index;

use crate::{
    error::Error,
    graph::{Moves, Node},
    memory,
};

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
    /// Fails if [`new`](Self::new) would run out of memory.
    pub fn ensure_room(graph: &Moves) -> Result<(), Error> {
        memory::ensure_room(graph.node_count(), 12)
    }

    /// Searches breadth first from `won` against the petgraph's edges, in O(moves). A tilt cannot
    /// be undone, so forward moves would not do.
    pub fn new(graph: &Moves) -> Self {
        match graph.node_count() {
            ..=64 => Self::by_bit_sets::<1>(graph),
            65..=128 => Self::by_bit_sets::<2>(graph),
            129..=256 => Self::by_bit_sets::<4>(graph),
            _ => Self::by_lists(graph),
        }
    }

    /// Most classic boards are so small that a few words hold any set of their states. A level is
    /// then the union of the sources of the level before.
    fn by_bit_sets<const WORDS: usize>(graph: &Moves) -> Self {
        let won = graph.node_count() - 2;
        let mut sources = [[[0_u64; WORDS]; 64]; WORDS];
        let sources = sources.as_flattened_mut();
        for edge in graph.raw_edges() {
            let source = edge.source().index();
            sources[edge.target().index()][source / 64] |= 1 << (source % 64);
        }

        let mut to_win = vec![NEVER; graph.node_count()];
        to_win[won] = 0;
        let mut nearest_first = Vec::with_capacity(won);
        let mut histogram = Vec::with_capacity(32);
        let mut seen = [0; WORDS];
        let mut level = sources[won];
        for distance in 1.. {
            let level_start = nearest_first.len();
            let mut next_level = [0; WORDS];
            for word in 0..WORDS {
                let mut new = level[word] & !seen[word];
                seen[word] |= new;
                while new != 0 {
                    let state = 64 * word + new.trailing_zeros() as usize;
                    to_win[state] = distance;
                    nearest_first.push(state as Node);
                    next_level = std::array::from_fn(|at| next_level[at] | sources[state][at]);
                    // Clears the lowest bit.
                    new &= new - 1;
                }
            }
            if nearest_first.len() == level_start {
                break;
            }
            histogram.push(nearest_first.len() - level_start);
            level = next_level;
        }
        Self { to_win, nearest_first, histogram }
    }

    /// Incoming edges are linked lists, and following one list misses the cache at every step. So
    /// all the lists of a level are followed in turns, one step each, and the misses overlap.
    fn by_lists(graph: &Moves) -> Self {
        let won = graph.node_count() - 2;
        let (nodes, edges) = (graph.raw_nodes(), graph.raw_edges());
        let mut to_win = vec![NEVER; nodes.len()];
        to_win[won] = 0;
        // One spare place, because each source is written before it is known to be new.
        let mut nearest_first: Vec<Node> = vec![0; won + 1];
        let mut found = 0;
        let mut histogram = Vec::with_capacity(32);

        let first_edge = |node: Node| nodes[node as usize].next_edge(Incoming);
        let mut cursors = Vec::with_capacity(128);
        cursors.push(first_edge(won as Node));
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

    pub fn of(&self, node: Node) -> Option<usize> {
        match self.to_win[node as usize] {
            NEVER => None,
            moves => Some(moves as usize),
        }
    }
}
