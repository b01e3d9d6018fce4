//! From the search's table of targets to the petgraph, which then holds each move alone.

use std::{borrow::Cow, cell::Cell, mem};

use bytemuck::cast;
use petgraph::graph::{Edge, Node as GraphNode};
use prefetch_index::prefetch_index;
use wide::{CmpEq, i32x4};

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
    if let Some(mut spare) = SPARE.take().filter(|_| nodes <= SPARE_NODES) {
        spare.reserve_nodes(nodes);
        spare.reserve_edges(4 * nodes);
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
pub(super) fn build_petgraph(mut targets: Cow<[[Node; 4]]>) -> Result<Moves, Error> {
    let won = targets.len() as Node;
    let mut graph = allocate(&targets)?;
    add_nodes(&mut graph, targets.len() + 2);
    for first in (0..targets.len()).step_by(GROUP).rev() {
        if won as usize > STEP {
            for &target in targets[first.saturating_sub(GROUP)..first].as_flattened() {
                prefetch_index(graph.raw_nodes(), target as usize);
            }
        }
        add_moves(
            &mut graph,
            first as Node,
            &targets[first..targets.len().min(first + GROUP)],
            won,
        );
        if let Cow::Owned(targets) = &mut targets
            && first % STEP == 0
        {
            targets.truncate(first);
            targets.shrink_to_fit();
        }
    }
    Ok(graph)
}

// These two stay apart, and check for room themselves. Then the compiler sees that the graph does
// not grow, and keeps it in registers.

#[inline(never)]
fn add_nodes(graph: &mut Moves, nodes: usize) {
    assert!(nodes <= graph.capacity().0 && nodes < Node::MAX as usize);
    while graph.node_count() < nodes {
        graph.add_node(());
    }
}

#[inline(never)]
fn add_moves(graph: &mut Moves, first: Node, group: &[[Node; 4]], won: Node) {
    let mut targets = [0; 4 * GROUP];
    for (node, &target) in targets.iter_mut().rev().zip(group.as_flattened()) {
        *node = if target >= WON { target - WON + won } else { target };
    }
    // Reversed, as `targets` is, so that the lowest bit is the last move.
    let mut moves = moves(first, group).reverse_bits();
    let first_of = |moves: u64| {
        let bit = moves.trailing_zeros() % 64;
        (63 - bit, targets[bit as usize])
    };
    let mut next = first_of(moves);
    while moves != 0 {
        moves &= moves - 1;
        // Read one move ahead, or the read would wait for this move's writes.
        let (place, target) = mem::replace(&mut next, first_of(moves));
        assert!(graph.edge_count() != graph.capacity().1);
        graph
            .try_add_edge((first + place / 4).into(), target.into(), Tilt::at(place as usize % 4))
            .unwrap_or_else(|_| unreachable!("both ends are nodes"));
    }
}

/// One bit for each tilt that changes something. Testing them one by one would mispredict.
fn moves(first: Node, group: &[[Node; 4]]) -> u64 {
    let mut source = i32x4::splat((first + group.len() as Node) as i32);
    let still = group.iter().rev().fold(u64::MAX, |still, &targets| {
        source -= i32x4::ONE;
        still << 4 | cast::<_, i32x4>(targets).cmp_eq(source).move_mask() as u64
    });
    !still
}
