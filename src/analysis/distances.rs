//! The fewest moves from each state to a win.

use petgraph::{Incoming, graph::EdgeIndex};
use prefetch_index::prefetch_index;
use rayon::prelude::*;

use crate::{
    budget::MAX_STATES_ON_ONE_THREAD,
    error::Error,
    graph::{Moves, Node},
    support::memory,
};

/// The distance of a dead end, and of `lost`.
pub(crate) const NEVER: u32 = u32::MAX;

/// How many edges ahead to start fetching.
const AHEAD: usize = 64;
/// The fewest states of a level that are worth a thread, and the most that one takes at once.
const SMALLEST_PART: usize = 1024;
const LARGEST_PART: usize = 32 * 1024;

pub(crate) struct Distances {
    /// By node, so `won` is 0.
    pub to_win: Vec<u32>,
    /// The solvable states, nearest to the win first. A seed's boards depend on the order of ties.
    pub nearest_first: Vec<Node>,
    /// How many states are 1, 2, 3… moves from a win.
    pub histogram: Vec<usize>,
}

impl Distances {
    /// Fails if [`new`](Self::new) would run out of memory.
    pub fn ensure_memory(graph: &Moves) -> Result<(), Error> {
        memory::ensure_memory(graph.node_count(), 12)
    }

    /// Searches breadth first from `won` against the petgraph's edges, in O(moves). A tilt cannot
    /// be undone, so forward moves would not do.
    pub fn new(graph: &Moves) -> Self {
        let won = graph.node_count() - 2;
        match graph.node_count() {
            _ if graph.first_edge((won as Node).into(), Incoming).is_none() => {
                Self { to_win: only_won(graph), nearest_first: Vec::new(), histogram: Vec::new() }
            }
            ..=64 => Self::by_bit_sets::<1>(graph),
            65..=128 => Self::by_bit_sets::<2>(graph),
            129..=256 => Self::by_bit_sets::<4>(graph),
            _ => Self::by_lists(
                graph,
                SMALLEST_PART,
                graph.node_count() > MAX_STATES_ON_ONE_THREAD + 2,
            ),
        }
    }

    /// Most classic boards are so small that a few words hold any set of their states. A level is
    /// then the union of the sources of the level before. Without this, a batch of classic boards
    /// takes 1.2 times as long to give its states and optimal moves.
    fn by_bit_sets<const WORDS: usize>(graph: &Moves) -> Self {
        let won = graph.node_count() - 2;
        let mut sources = [[[0_u64; WORDS]; 64]; WORDS];
        let sources = sources.as_flattened_mut();
        for edge in graph.raw_edges() {
            let source = edge.source().index();
            sources[edge.target().index()][source / 64] |= 1 << (source % 64);
        }

        let mut to_win = only_won(graph);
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

    /// A large graph shares each level among threads, and then puts the next one in order. That makes
    /// the result independent of their number, and reads the graph from front to back.
    fn by_lists(graph: &Moves, smallest_part: usize, is_large: bool) -> Self {
        let won = graph.node_count() - 2;
        let mut to_win = only_won(graph);
        // It is asked far more often than it changes, and fits the cache where `to_win` does not.
        let mut seen = vec![0_u64; won.div_ceil(64)];
        let mut spare_set = if is_large { seen.clone() } else { Vec::new() };
        // One spare place, because each source is written before it is known to be new.
        let mut nearest_first: Vec<Node> = vec![0; won + 1];
        let mut histogram = Vec::with_capacity(32);
        let threads = if is_large { rayon::current_num_threads() } else { 1 };
        let mut walks = Vec::from_iter(std::iter::repeat_with(Walk::new).take(threads));

        let (mut level, mut found) = (Vec::with_capacity(128), 0);
        level.push(won as Node);
        for distance in 1.. {
            let level_start = found;
            // Each part ends with its longest list alone, so parts are as large as they can be.
            let part = level.len().div_ceil(threads).clamp(smallest_part, LARGEST_PART);
            for states in level.chunks(part * threads) {
                let walks = &mut walks[..states.len().div_ceil(part)];
                let follow = |(walk, states): (&mut Walk, _)| walk.follow(graph, states, &seen);
                match walks {
                    [only] => follow((only, states)),
                    _ => walks.par_iter_mut().zip(states.par_chunks(part)).for_each(follow),
                }
                for walk in walks {
                    for &source in &walk.sources {
                        nearest_first[found] = source;
                        found += usize::from(!contains(&seen, source));
                        insert(&mut seen, source);
                    }
                }
            }
            let states = &mut nearest_first[level_start..found];
            if states.is_empty() {
                break;
            }
            if is_large {
                sort(states, &mut spare_set);
            }
            states.iter().for_each(|&state| to_win[state as usize] = distance);
            histogram.push(states.len());
            (*states).clone_into(&mut level);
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

/// The distances before any is known.
fn only_won(graph: &Moves) -> Vec<u32> {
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

/// Many states are sorted sooner by way of an empty set, which is left empty.
fn sort(states: &mut [Node], set: &mut [u64]) {
    if states.len() < set.len() / 16 {
        return states.sort_unstable();
    }
    states.iter().for_each(|&state| insert(set, state));
    let mut place = 0;
    for (first, word) in (0..).step_by(64).zip(set) {
        while *word != 0 {
            states[place] = first + word.trailing_zeros();
            place += 1;
            *word &= *word - 1;
        }
    }
}

/// A walk along the ways into some nodes. It keeps its memory from level to level.
struct Walk {
    cursors: Vec<EdgeIndex>,
    /// Those not seen before this level. They may repeat.
    sources: Vec<Node>,
}

impl Walk {
    fn new() -> Self {
        Self { cursors: Vec::with_capacity(128), sources: Vec::with_capacity(256) }
    }

    /// Incoming edges are linked lists, and following one list misses the cache at every step. So
    /// all the lists are followed in turns, one step each, and the misses overlap.
    fn follow(&mut self, graph: &Moves, targets: &[Node], seen: &[u64]) {
        let (nodes, edges) = (graph.raw_nodes(), graph.raw_edges());
        let Self { cursors, sources } = self;
        sources.clear();
        cursors.extend(targets.iter().map(|&node| nodes[node as usize].next_edge(Incoming)));
        // The start, and `won` on an unsolvable board, may have no way in.
        cursors.retain(|&edge| edge != EdgeIndex::end());
        while !cursors.is_empty() {
            let (mut kept, mut found) = (0, sources.len());
            sources.resize(found + cursors.len(), 0);
            for turn in 0..cursors.len() {
                if let Some(ahead) = cursors.get(turn + AHEAD) {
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
    fn parts_and_threads_change_no_distance() {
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
