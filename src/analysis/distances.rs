//! The fewest moves from each state to a win.
//!
//! A backward breadth-first search finds them. In this file, a *layer* is all the states at one
//! distance from the win.

use petgraph::{
    Incoming,
    graph::{DiGraph, EdgeIndex},
};
use prefetch_index::prefetch_index;
use rayon::prelude::*;

use crate::{budget::MAX_STATES_ON_ONE_THREAD, error::Error, graph::Node, support::memory};

/// The distance of a dead end, and of `lost`.
pub(crate) const NEVER: u32 = u32::MAX;

/// How many edges in advance to prefetch.
const PREFETCH_DISTANCE: usize = 64;
/// The smallest chunk of a layer that is worth a thread, in states.
const MIN_CHUNK_LEN: usize = 1024;
/// The largest chunk of a layer that one thread takes at a time, in states.
const MAX_CHUNK_LEN: usize = 32 * 1024;

pub(crate) struct Distances {
    /// The distance of each node, or [`NEVER`]. The distance of `won` is 0.
    pub to_win: Vec<u32>,
    /// The solvable states, nearest to the win first. The generator reads this list, so changing
    /// the order of ties changes the boards that a seed produces.
    pub nearest_first: Vec<Node>,
    /// The number of states at each distance from a win. Index 0 is for distance 1.
    pub histogram: Vec<usize>,
}

impl Distances {
    /// Returns an error if [`new`](Self::new) would run out of memory on `graph`.
    pub fn ensure_memory<Weight>(graph: &DiGraph<(), Weight>) -> Result<(), Error> {
        memory::ensure_memory(graph.node_count(), 12)
    }

    /// Searches breadth first from `won` along incoming edges, in O(moves) time. A tilt cannot in
    /// general be undone, so outgoing edges would give the wrong distances.
    pub fn new<Weight: Sync>(graph: &DiGraph<(), Weight>) -> Self {
        let won = graph.node_count() - 2;
        match graph.node_count() {
            _ if graph.first_edge((won as Node).into(), Incoming).is_none() => Self {
                to_win: initial_distances(graph),
                nearest_first: Vec::new(),
                histogram: Vec::new(),
            },
            ..=64 => Self::by_bit_sets::<1, _>(graph),
            65..=128 => Self::by_bit_sets::<2, _>(graph),
            129..=256 => Self::by_bit_sets::<4, _>(graph),
            _ => Self::by_lists(
                graph,
                MIN_CHUNK_LEN,
                graph.node_count() > MAX_STATES_ON_ONE_THREAD + 2,
            ),
        }
    }

    /// Finds the distances of a graph with at most `64 * WORDS` nodes, using bit sets of states.
    ///
    /// Most classic boards are small enough for this. Each layer is the union of the sources of the
    /// previous layer's states, minus the states already seen. Without this method, computing the
    /// states and optimal moves of a batch of classic boards takes 1.2 times as long.
    fn by_bit_sets<const WORDS: usize, Weight>(graph: &DiGraph<(), Weight>) -> Self {
        let won = graph.node_count() - 2;
        let mut sources = [[[0_u64; WORDS]; 64]; WORDS];
        let sources = sources.as_flattened_mut();
        for edge in graph.raw_edges() {
            let source = edge.source().index();
            sources[edge.target().index()][source / 64] |= 1 << (source % 64);
        }

        let mut to_win = initial_distances(graph);
        let mut nearest_first = Vec::with_capacity(won);
        let mut histogram = Vec::with_capacity(32);
        let mut seen = [0; WORDS];
        let mut layer = sources[won];
        for distance in 1.. {
            let layer_start = nearest_first.len();
            let mut next_layer = [0; WORDS];
            for word in 0..WORDS {
                let mut new = layer[word] & !seen[word];
                seen[word] |= new;
                while new != 0 {
                    let state = 64 * word + new.trailing_zeros() as usize;
                    to_win[state] = distance;
                    nearest_first.push(state as Node);
                    next_layer = std::array::from_fn(|at| next_layer[at] | sources[state][at]);
                    // This clears the lowest set bit.
                    new &= new - 1;
                }
            }
            if nearest_first.len() == layer_start {
                break;
            }
            histogram.push(nearest_first.len() - layer_start);
            layer = next_layer;
        }
        Self { to_win, nearest_first, histogram }
    }

    /// Finds the distances of a graph of any size, by following its lists of incoming edges.
    ///
    /// If `is_large` is set, each layer is divided among the threads in chunks of `min_chunk_len`
    /// states or more, and the next layer is then sorted. Sorting makes the result independent of
    /// the number of threads, and means that the graph is read from front to back.
    fn by_lists<Weight: Sync>(
        graph: &DiGraph<(), Weight>,
        min_chunk_len: usize,
        is_large: bool,
    ) -> Self {
        let won = graph.node_count() - 2;
        let mut to_win = initial_distances(graph);
        // This bit set is read far more often than written, and fits in the cache when `to_win`
        // does not.
        let mut seen = vec![0_u64; won.div_ceil(64)];
        let mut spare_set = if is_large { seen.clone() } else { Vec::new() };
        // The list has one spare element, because each source is written before it is known to be
        // new.
        let mut nearest_first: Vec<Node> = vec![0; won + 1];
        let mut histogram = Vec::with_capacity(32);
        let threads = if is_large { rayon::current_num_threads() } else { 1 };
        let mut walks = Vec::from_iter(std::iter::repeat_with(Walk::new).take(threads));

        let (mut layer, mut found) = (Vec::with_capacity(128), 0);
        layer.push(won as Node);
        for distance in 1.. {
            let layer_start = found;
            // At the end of a chunk only its longest list is left, and no cache misses overlap.
            // Chunks are therefore as large as possible.
            let chunk_len = layer.len().div_ceil(threads).clamp(min_chunk_len, MAX_CHUNK_LEN);
            for states in layer.chunks(chunk_len * threads) {
                let walks = &mut walks[..states.len().div_ceil(chunk_len)];
                let follow = |(walk, states): (&mut Walk, _)| walk.follow(graph, states, &seen);
                match walks {
                    [only] => follow((only, states)),
                    _ => walks.par_iter_mut().zip(states.par_chunks(chunk_len)).for_each(follow),
                }
                for walk in walks {
                    for &source in &walk.sources {
                        nearest_first[found] = source;
                        found += usize::from(!contains(&seen, source));
                        insert(&mut seen, source);
                    }
                }
            }
            let states = &mut nearest_first[layer_start..found];
            if states.is_empty() {
                break;
            }
            if is_large {
                sort(states, &mut spare_set);
            }
            states.iter().for_each(|&state| to_win[state as usize] = distance);
            histogram.push(states.len());
            (*states).clone_into(&mut layer);
        }
        nearest_first.truncate(found);
        Self { to_win, nearest_first, histogram }
    }

    /// Returns the distance of `node`, or `None` if it cannot be won.
    pub fn of(&self, node: Node) -> Option<usize> {
        match self.to_win[node as usize] {
            NEVER => None,
            moves => Some(moves as usize),
        }
    }
}

/// Returns the initial distances: 0 for `won`, and [`NEVER`] for every other node.
fn initial_distances<Weight>(graph: &DiGraph<(), Weight>) -> Vec<u32> {
    let mut to_win = vec![NEVER; graph.node_count()];
    to_win[graph.node_count() - 2] = 0;
    to_win
}

fn contains(set: &[u64], state: Node) -> bool {
    set[state as usize / 64] >> (state % 64) & 1 == 1
}

fn insert(set: &mut [u64], state: Node) {
    set[state as usize / 64] |= 1 << (state % 64);
}

/// Sorts `states`, which must be distinct. A long list is sorted faster by inserting it into the
/// bit set `set` and reading it back. `set` must be empty, and is left empty.
fn sort(states: &mut [Node], set: &mut [u64]) {
    if states.len() < set.len() / 16 {
        return states.sort_unstable();
    }
    states.iter().for_each(|&state| insert(set, state));
    let mut next_index = 0;
    for (first, word) in (0..).step_by(64).zip(set) {
        while *word != 0 {
            states[next_index] = first + word.trailing_zeros();
            next_index += 1;
            *word &= *word - 1;
        }
    }
}

/// One thread's buffers for following incoming edges. They are reused from layer to layer.
struct Walk {
    /// The next edge of each list that is not yet finished.
    cursors: Vec<EdgeIndex>,
    /// The sources that were found and are not in the `seen` set. A source may appear more than
    /// once.
    sources: Vec<Node>,
}

impl Walk {
    fn new() -> Self {
        Self { cursors: Vec::with_capacity(128), sources: Vec::with_capacity(256) }
    }

    /// Fills `sources` with the source of each move into `targets`, leaving out those in `seen`.
    ///
    /// A node's incoming edges form a linked list, and following one list misses the cache at every
    /// step. The lists therefore take turns, one step each, so that the misses overlap.
    fn follow<Weight>(&mut self, graph: &DiGraph<(), Weight>, targets: &[Node], seen: &[u64]) {
        let (nodes, edges) = (graph.raw_nodes(), graph.raw_edges());
        let Self { cursors, sources } = self;
        sources.clear();
        cursors.extend(targets.iter().map(|&node| nodes[node as usize].next_edge(Incoming)));
        // The start may have no incoming edge, and `won` has none on an unsolvable board.
        cursors.retain(|&edge| edge != EdgeIndex::end());
        while !cursors.is_empty() {
            let (mut kept, mut found) = (0, sources.len());
            sources.resize(found + cursors.len(), 0);
            for turn in 0..cursors.len() {
                if let Some(ahead) = cursors.get(turn + PREFETCH_DISTANCE) {
                    prefetch_index(edges, ahead.index());
                }
                let edge = &edges[cursors[turn].index()];
                sources[found] = edge.source().index() as Node;
                found += usize::from(!contains(seen, sources[found]));
                cursors[kept] = edge.next_edge(Incoming);
                kept += usize::from(edge.next_edge(Incoming) != EdgeIndex::end());
            }
            cursors.truncate(kept);
            sources.truncate(found);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{StateGraph, test_support::assorted};

    #[test]
    fn chunks_and_threads_change_no_distance() {
        for layout in assorted(4) {
            let graph = StateGraph::explore(&layout.parse().unwrap(), 600).unwrap();
            let whole = Distances::new(graph.petgraph());
            let shared = Distances::by_lists(graph.petgraph(), 2, true);
            assert_eq!((&shared.to_win, &shared.histogram), (&whole.to_win, &whole.histogram));
            let mut in_order = whole.nearest_first;
            in_order.sort_by_key(|&state| (whole.to_win[state as usize], state));
            assert_eq!(shared.nearest_first, in_order, "{layout}");
        }
    }
}
