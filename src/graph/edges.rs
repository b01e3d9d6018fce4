//! From the search's table of targets to the petgraph, which then holds each move alone.

use std::cell::Cell;

use petgraph::graph::{Edge, Node as GraphNode};
use prefetch_index::prefetch_index;
use wide::{bytemuck::cast, i32x4};

use super::{Moves, Node, request::WON};
use crate::{board::Tilt, error::Error, memory};

/// States whose tilts fit one mask.
const GROUP: usize = 16;
/// The table is given back in steps of so many states. A graph within one step stays in the cache,
/// and fetching ahead would only cost time.
const STEP: usize = 1 << 16;

/// The largest graph whose memory is kept.
const SPARE_NODES: usize = 1024;

thread_local! {
    /// Allocating a graph is a good part of the work on a classic board, so each thread keeps one.
    static SPARE: Cell<Option<Moves>> = const { Cell::new(None) };
}

/// Keeps a small graph's memory for this thread's next board.
pub(super) fn recycle(mut graph: Moves) {
    if graph.capacity().0 <= SPARE_NODES {
        graph.clear();
        // A thread that is ending has no more boards.
        _ = SPARE.try_with(|spare| spare.set(Some(graph)));
    }
}

/// An empty graph with room for all the moves in `targets`.
fn allocate(targets: &[[Node; 4]]) -> Result<Moves, Error> {
    let nodes = targets.len() + 2;
    if let Some(spare) = SPARE.take().filter(|_| nodes <= SPARE_NODES) {
        return Ok(spare);
    }
    let groups = (0..).step_by(GROUP).zip(targets.chunks(GROUP));
    let edges: usize = groups.map(|(first, group)| moves(first, group).count_ones() as usize).sum();
    let edge_bytes = edges.saturating_mul(size_of::<Edge<Tilt>>());
    memory::ensure_room(edge_bytes.saturating_add(nodes * size_of::<GraphNode<()>>()), 1)?;
    Ok(Moves::with_capacity(nodes, edges))
}

/// Adds the moves from last to first. petgraph lists a node's newest edge first, so its moves come
/// out in alphabetical order; and the table can shrink as the graph grows.
pub(super) fn build_petgraph(mut targets: Vec<[Node; 4]>) -> Result<Moves, Error> {
    let nodes = targets.len() + 2;
    let won = targets.len() as Node;
    for target in targets.as_flattened_mut() {
        *target = if *target >= WON { *target - WON + won } else { *target };
    }
    let mut graph = allocate(&targets)?;
    for _ in 0..nodes {
        graph.add_node(());
    }

    for first in (0..targets.len()).step_by(GROUP).rev() {
        if nodes > STEP {
            for &target in targets[first.saturating_sub(GROUP)..first].as_flattened() {
                prefetch_index(graph.raw_nodes(), target as usize);
            }
        }
        let group = &targets[first..];
        // Reversed, so that the lowest bit is the last move.
        let mut moves = moves(first as Node, group).reverse_bits();
        while moves != 0 {
            let bit = 63 - moves.trailing_zeros() as usize;
            let source = (first + bit / 4) as Node;
            let (target, tilt) = (group.as_flattened()[bit], Tilt::at(bit % 4));
            graph
                .try_add_edge(source.into(), target.into(), tilt)
                .unwrap_or_else(|_| unreachable!("both ends are nodes"));
            moves &= moves - 1;
        }
        targets.truncate(first);
        if first > 0 && first % STEP == 0 {
            targets.shrink_to_fit();
        }
    }
    Ok(graph)
}

/// One bit for each tilt that changes something. Testing them one by one would mispredict.
fn moves(first: Node, group: &[[Node; 4]]) -> u64 {
    let mut source = i32x4::splat((first + group.len() as Node) as i32);
    let still = group.iter().rev().fold(u64::MAX, |still, &targets| {
        source -= i32x4::ONE;
        still << 4 | u64::from(cast::<_, i32x4>(targets).simd_eq(source).to_bitmask())
    });
    !still
}
