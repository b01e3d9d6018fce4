//! Converts a search's table of targets into the petgraph, which then holds the only copy of the
//! moves.

use std::{borrow::Cow, mem};

use bytemuck::cast;
use petgraph::graph::{Edge, Node as GraphNode};
use prefetch_index::prefetch_index;
use wide::{CmpEq, i32x4};

use super::{Moves, Node, request::WON};
use crate::{board::Tilt, error::Error, support::memory};

/// The number of states whose tilts fit in one 64-bit mask.
const GROUP: usize = 16;
type Group = [[Node; 4]; GROUP];
/// The table of targets is freed in steps of this many states. It is also the threshold for
/// prefetching: a graph of at most this many states stays in the cache, so prefetching would only
/// cost time.
const SHRINK_STEP: usize = 1 << 16;

/// A graph of up to this many nodes reserves four edges for each node, which is quicker than
/// counting its moves.
const SMALL_GRAPH: usize = 1024;

/// Returns an empty graph with the capacity for all the nodes and moves in `targets`.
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

/// Builds the petgraph from `targets`, which has a row for each state and a column for each tilt.
///
/// The moves are added from last to first, for two reasons. petgraph lists a node's newest edge
/// first, so each state's moves come out in alphabetical order. An owned table can also be
/// truncated as the graph grows.
pub(super) fn build_petgraph(mut targets: Cow<[[Node; 4]]>) -> Result<Moves, Error> {
    let won = targets.len() as Node;
    let mut graph = allocate(&targets)?;
    add_nodes(&mut graph, targets.len() + 2);
    for first in (0..targets.len()).step_by(GROUP).rev() {
        if won as usize > SHRINK_STEP {
            for &target in targets[first.saturating_sub(GROUP)..first].as_flattened() {
                prefetch_index(graph.raw_nodes(), target as usize);
            }
        }
        match targets[first..].first_chunk() {
            Some(group) => add_moves(&mut graph, first as Node, group, won),
            None => add_moves(&mut graph, first as Node, &padded_group(&targets, first), won),
        }
        if let Cow::Owned(targets) = &mut targets
            && first % SHRINK_STEP == 0
        {
            targets.truncate(first);
            targets.shrink_to_fit();
        }
    }
    Ok(graph)
}

/// Returns the rows of `targets` from `first` on, padded to a whole group with rows that have no
/// moves.
fn padded_group(targets: &[[Node; 4]], first: usize) -> Group {
    let row = |state: usize| targets.get(state).copied().unwrap_or([state as Node; 4]);
    std::array::from_fn(|index| row(first + index))
}

// `add_nodes` and `add_moves` are never inlined, and each asserts that the graph has capacity. The
// compiler can then see that the graph never reallocates, and keeps its fields in registers.

#[inline(never)]
fn add_nodes(graph: &mut Moves, nodes: usize) {
    assert!(nodes <= graph.capacity().0 && nodes < Node::MAX as usize);
    while graph.node_count() < nodes {
        graph.add_node(());
    }
}

/// Adds the moves of `group` from last to first. `first` is the number of the group's first state.
#[inline(never)]
fn add_moves(graph: &mut Moves, first: Node, group: &Group, won: Node) {
    let (targets, mut moves) = reversed_targets(first, group, won);
    let last_move_index = 4 * (first + GROUP as Node) - 1;
    let first_of = |moves: u64| {
        let bit = moves.trailing_zeros() % 64;
        (last_move_index - bit, targets.as_flattened()[bit as usize])
    };
    let mut next = first_of(moves);
    while moves != 0 {
        moves &= moves - 1;
        // The next move is read early, because a later read would wait for this move's writes.
        let (move_index, target) = mem::replace(&mut next, first_of(moves));
        assert!(graph.edge_count() != graph.capacity().1);
        graph
            .try_add_edge((move_index / 4).into(), target.into(), Tilt::at(move_index as usize % 4))
            .unwrap_or_else(|_| unreachable!("both ends are nodes"));
    }
}

/// Returns the targets of `group` in reverse order, with the placeholders for the endings replaced
/// by their nodes. Also returns a bit mask, in the same order, of the tilts that are moves. Testing
/// the tilts one by one would cause branch mispredictions.
#[inline(always)]
fn reversed_targets(first: Node, group: &Group, won: Node) -> (Group, u64) {
    let mut source = i32x4::splat((first + GROUP as Node) as i32);
    // Read as signed numbers, only the placeholders `WON` and `LOST` are negative.
    let to_ending = i32x4::splat(won.wrapping_sub(WON) as i32);
    let (mut nodes, mut unchanged) = ([[0; 4]; GROUP], 0);
    for (index, &[down, left, right, up]) in group.iter().rev().enumerate() {
        let row: i32x4 = cast([up, right, left, down]);
        source -= i32x4::ONE;
        unchanged |= (row.cmp_eq(source).move_mask() as u64) << (4 * index);
        nodes[index] = cast(row + (row >> 31 & to_ending));
    }
    (nodes, !unchanged)
}
