//! The view of the states around one chosen state, which is called the *centre*.

use std::collections::{BTreeMap, VecDeque};

use petgraph::Direction::Incoming;

use super::{Detail, Move, Path, Picture, Presence};
use crate::{
    analysis::Analysis,
    graph::{Node, with_petgraph},
    support::wording::counted,
};

/// The most states around a centre that are drawn as miniatures.
const MAX_MINIATURES: usize = 150;

/// The nodes within some number of moves of a centre, in either direction.
pub(crate) struct Neighbourhood {
    /// The row of each node, relative to the centre's. A node lies one row above the node from which
    /// it was found if it has a move to that node, and otherwise one row below.
    rows: BTreeMap<Node, isize>,
    /// The number of states that are near enough, but are left out because there are too many.
    pub left_out: usize,
}

impl Neighbourhood {
    /// Finds the nodes within `radius` moves of `centre` by a breadth-first search, and keeps the
    /// nearest `max_states` states. The search does not pass through `won` or `lost`.
    pub fn new(analysis: &Analysis, centre: Node, radius: usize, max_states: usize) -> Self {
        let graph = analysis.graph();
        let mut found = Self { rows: BTreeMap::from([(centre, 0)]), left_out: 0 };
        let mut is_seen = vec![false; graph.lost_node() as usize + 1];
        is_seen[centre as usize] = true;
        let (mut queue, mut states) = (VecDeque::from([(centre, 0, 0)]), 1);
        while let Some((state, row, distance)) = queue.pop_front().filter(|next| next.2 < radius) {
            let sources: Vec<Node> = with_petgraph!(graph, |petgraph| {
                petgraph
                    .neighbors_directed(state.into(), Incoming)
                    .map(|node| node.index() as Node)
                    .collect()
            });
            // A neighbour with moves both ways goes above only if it is nearer the start.
            let (earlier, later): (Vec<Node>, Vec<Node>) = sources
                .into_iter()
                .partition(|&source| graph.depth_of(source) < graph.depth_of(state));
            let targets = graph.moves(state).map(|(_, target)| (target, row + 1));
            let above = |sources: Vec<Node>| sources.into_iter().map(|source| (source, row - 1));
            for (node, row) in above(earlier).chain(targets).chain(above(later)) {
                if std::mem::replace(&mut is_seen[node as usize], true) {
                    continue;
                }
                let is_kept = if graph.is_state(node) {
                    states < max_states
                } else {
                    found.rows.contains_key(&state)
                };
                if is_kept {
                    found.rows.insert(node, row);
                }
                if graph.is_state(node) {
                    queue.push_back((node, row, distance + 1));
                    states += usize::from(is_kept);
                    found.left_out += usize::from(!is_kept);
                }
            }
        }
        found
    }
}

impl Picture<'_> {
    pub(super) fn draw_around(
        &mut self,
        centre: Node,
        radius: usize,
        max_states: usize,
        path: &Path,
    ) {
        let (analysis, graph) = (self.analysis, self.analysis.graph());
        let Neighbourhood { rows, left_out } =
            Neighbourhood::new(analysis, centre, radius, max_states);
        let nodes: Vec<Node> = rows.keys().copied().collect();
        let states = nodes.iter().copied().filter(|&node| graph.is_state(node));
        let moves = states.flat_map(|from| graph.moves(from).map(move |(id, to)| (from, id, to)));
        let moves: Vec<Move> = moves.filter(|(_, _, to)| rows.contains_key(to)).collect();
        let top = rows.values().copied().min().unwrap_or(0);
        let states =
            self.draw_nodes(&nodes, &moves, path, MAX_MINIATURES, |node| rows[&node].abs_diff(top));
        for arrow in &mut self.arrows {
            arrow.shapes_layout =
                self.vertices[arrow.from].row.abs_diff(self.vertices[arrow.to].row) == 1;
        }
        self.vertices[nodes.partition_point(|&node| node < centre)].presence = Presence::Marked;
        self.finish(|_| String::new());

        let outlook = match analysis.to_win(centre) {
            Some(moves) => format!("is {} from a win", counted(moves, "move")),
            None => "is a dead end".to_owned(),
        };
        self.title = format!("State {centre} {outlook}");
        self.caption.push(format!(
            "Only the {} within {} of state {centre}, in either direction. The graph has {}.",
            counted(states + left_out, "state"),
            counted(radius, "move"),
            counted(analysis.states(), "state"),
        ));
        if left_out > 0 {
            self.caption.push(format!(
                "They are more than can be drawn, so this shows the nearest {}.",
                counted(states, "state")
            ));
        } else if self.detail == Detail::Numbers && states > MAX_MINIATURES {
            self.caption.push(
                "They are too many to draw in full, so each shows only its number.".to_owned(),
            );
        }
    }
}
