//! From the table of targets to the petgraph.

use petgraph::graph::DiGraph;
use prefetch_index::prefetch_index;
use wide::{bytemuck::cast, i32x4};

use super::{Node, index::WON};
use crate::board::Tilt;

/// States whose tilts fit one mask.
const GROUP: usize = 16;
/// A smaller graph stays in the cache, and fetching ahead only costs time.
const PREFETCH_FROM: usize = 1 << 16;

/// Gives the endings their final numbers, and adds every move to a graph of exactly the right size.
pub(super) fn build_petgraph(targets: &mut [[Node; 4]]) -> DiGraph<(), Tilt> {
    let won = targets.len() as Node;
    for target in targets.as_flattened_mut() {
        *target = if *target >= WON { *target - WON + won } else { *target };
    }
    let groups = || (0..).step_by(GROUP).zip(targets.chunks(GROUP));
    let edges = groups().map(|(first, group)| moves(first, group).count_ones() as usize).sum();
    let mut graph = DiGraph::with_capacity(targets.len() + 2, edges);
    for _ in 0..targets.len() + 2 {
        graph.add_node(());
    }
    for (first, group) in groups() {
        if targets.len() >= PREFETCH_FROM {
            for &target in targets[first as usize..].iter().skip(GROUP).take(GROUP).flatten() {
                prefetch_index(graph.raw_nodes(), target as usize);
            }
        }
        let mut moves = moves(first, group);
        while moves != 0 {
            let (row, tilt) = (moves.trailing_zeros() / 4, moves.trailing_zeros() as usize % 4);
            graph.add_edge((first + row).into(), group[row as usize][tilt].into(), Tilt::ALL[tilt]);
            moves &= moves - 1;
        }
    }
    graph
}

/// One bit for each tilt that changes something. Testing them one by one would mispredict.
fn moves(first: Node, group: &[[Node; 4]]) -> u64 {
    (0..).zip(group).fold(0, |moves, (row, &targets)| {
        let still = cast::<_, i32x4>(targets).simd_eq(i32x4::splat((first + row) as i32));
        moves | u64::from(still.to_bitmask() ^ 0b1111) << (4 * row)
    })
}
