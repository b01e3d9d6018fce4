//! From the search's table of targets to the petgraph, which then holds each move alone.

use std::{borrow::Cow, mem};

use bytemuck::cast;
use petgraph::graph::{Edge, Node as GraphNode};
use prefetch_index::prefetch_index;
use wide::{CmpEq, i32x4};

use super::{Moves, Node, request::WON};
use crate::{board::Tilt, error::Error, support::memory};

/// States whose tilts fit one mask.
const GROUP: usize = 16;
type Group = [[Node; 4]; GROUP];
/// The table is given back in steps of so many states. A graph within one step stays in the cache,
/// and fetching ahead would only cost time.
const STEP: usize = 1 << 16;

/// Up to this many nodes, a graph reserves four edges for each node, which is quicker than counting.
const SMALL_GRAPH: usize = 1024;

/// An empty graph with room for all the moves in `targets`.
fn allocate(targets: &[[Node; 4]]) -> Result<Moves, Error> {
    let nodes = targets.len() + 2;
    if nodes <= SMALL_GRAPH {
        return Ok(Moves::with_capacity(nodes, 4 * nodes));
    }
    let moves = |(source, row): (Node, &[Node; 4])| row.iter().filter(|&&to| to != source).count();
    let edges: usize = (0..).zip(targets).map(moves).sum();
    let edge_bytes = edges.saturating_mul(size_of::<Edge<Tilt>>());
    memory::ensure_memory(edge_bytes.saturating_add(nodes * size_of::<GraphNode<()>>()), 1)?;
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
        match targets[first..].first_chunk() {
            Some(group) => add_moves(&mut graph, first as Node, group, won),
            None => add_moves(&mut graph, first as Node, &filled_up(&targets, first), won),
        }
        if let Cow::Owned(targets) = &mut targets
            && first % STEP == 0
        {
            targets.truncate(first);
            targets.shrink_to_fit();
        }
    }
    Ok(graph)
}

/// The last states as a whole group. Those past the end have no moves.
fn filled_up(targets: &[[Node; 4]], first: usize) -> Group {
    let row = |state: usize| targets.get(state).copied().unwrap_or([state as Node; 4]);
    std::array::from_fn(|index| row(first + index))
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
fn add_moves(graph: &mut Moves, first: Node, group: &Group, won: Node) {
    let (targets, mut moves) = last_to_first(first, group, won);
    let last_place = 4 * (first + GROUP as Node) - 1;
    let first_of = |moves: u64| {
        let bit = moves.trailing_zeros() % 64;
        (last_place - bit, targets.as_flattened()[bit as usize])
    };
    let mut next = first_of(moves);
    while moves != 0 {
        moves &= moves - 1;
        // Read one move ahead, or the read would wait for this move's writes.
        let (place, target) = mem::replace(&mut next, first_of(moves));
        assert!(graph.edge_count() != graph.capacity().1);
        graph
            .try_add_edge((place / 4).into(), target.into(), Tilt::at(place as usize % 4))
            .unwrap_or_else(|_| unreachable!("both ends are nodes"));
    }
}

/// The node that each tilt leads to, and a bit for each tilt that changes something. Testing them
/// one by one would mispredict.
#[inline(always)]
fn last_to_first(first: Node, group: &Group, won: Node) -> (Group, u64) {
    let mut source = i32x4::splat((first + GROUP as Node) as i32);
    // As signed numbers, only the stand-ins for the endings are negative.
    let to_ending = i32x4::splat(won.wrapping_sub(WON) as i32);
    let (mut nodes, mut still) = ([[0; 4]; GROUP], 0);
    for (index, &[down, left, right, up]) in group.iter().rev().enumerate() {
        let row: i32x4 = cast([up, right, left, down]);
        source -= i32x4::ONE;
        still |= (row.cmp_eq(source).move_mask() as u64) << (4 * index);
        nodes[index] = cast(row + (row >> 31 & to_ending));
    }
    (nodes, !still)
}
