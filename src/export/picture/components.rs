//! The view of strongly connected components, which shows the moves that can never be undone.
//!
//! Each vertex stands for a *cluster*. A cluster is a single component unless there are too many to
//! draw. In that case a few components are *kept* as clusters of their own, and the rest are
//! merged.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use itertools::Itertools;
use petgraph::{
    algo::{greedy_feedback_arc_set, toposort},
    graph::DiGraph,
    visit::EdgeRef,
};

use super::{Arrow, Detail, Group, Kind, Label, Path, Picture, Subject, Vertex};
use crate::{
    analysis::{Analysis, Effect},
    graph::{Node, START},
    support::wording::{counted, grouped},
};

/// The most components that are kept when merging. Up to two merged clusters can follow each of
/// them.
const MAX_KEPT: usize = 14;
/// The number of arrows out of each vertex that a merged picture always draws, choosing those that
/// stand for the most moves.
const ARROWS_OUT: usize = 2;

/// The components that one vertex stands for.
#[derive(Default)]
struct Cluster {
    components: Vec<usize>,
    states: usize,
    /// The cluster's lowest-numbered state.
    sample: Node,
}

impl Picture<'_> {
    pub(super) fn draw_components(&mut self, max_nodes: usize, path: &Path) {
        let (analysis, graph) = (self.analysis, self.analysis.graph());
        let components = analysis.component_map();
        let is_merged = components.count > max_nodes;
        let (clusters, cluster_of) = cluster(
            analysis,
            if is_merged { Some(MAX_KEPT.min(max_nodes / 3).max(1)) } else { None },
        );
        let won = clusters.len();
        // `lost` is not drawn. It maps to `won + 1`, which is not the index of any vertex.
        let vertex_of = move |node: Node| match components.of_state.get(node as usize) {
            Some(&component) => cluster_of[component as usize],
            None => won + (node - graph.won_node()) as usize,
        };

        let bottlenecks = analysis
            .bottleneck_states()
            .unwrap_or_default()
            .iter()
            .map(|&state| vertex_of(state))
            .counts();
        for (index, cluster) in clusters.iter().enumerate() {
            self.vertices.push(self.cluster_vertex(
                index,
                cluster,
                bottlenecks.get(&index).copied().unwrap_or(0),
            ));
        }
        if analysis.solvable() {
            self.vertices.push(Vertex::new(analysis, graph.won_node(), 0));
        }

        let mut moves: HashMap<(usize, usize), usize> = HashMap::new();
        graph.for_each_move(|source, target| {
            let (from, to) = (vertex_of(source), vertex_of(target));
            if from != to && to <= won {
                *moves.entry((from, to)).or_default() += 1;
            }
        });
        let highlighted: HashSet<(usize, usize)> =
            path.moves.iter().map(|&(from, _, to)| (vertex_of(from), vertex_of(to))).collect();
        let mut moves: Vec<((usize, usize), usize)> =
            moves.into_iter().sorted_by_key(|&(ends, count)| (Reverse(count), ends)).collect_vec();
        let all_arrows = moves.len();
        if is_merged {
            keep_heaviest(&mut moves, &highlighted);
        }
        for ((from, to), count) in moves {
            let effect = match (self.vertices[from].kind, self.vertices[to].kind) {
                (Kind::Dead, _) => Effect::Dead,
                (_, Kind::Dead) => Effect::Trap,
                _ => Effect::Closer,
            };
            let on_path = highlighted.contains(&(from, to));
            self.arrows.push(Arrow {
                on_path,
                is_assist: path.assists_between((from, to), &vertex_of),
                shapes_layout: true,
                ..Arrow::new(from, to, Label::Moves(count), effect)
            });
        }
        self.assign_rows();

        self.detail = Detail::Components;
        self.caption.push(format!(
            "{} in {}. Play can go round inside a component, but never back to one that it has left.",
            counted(analysis.states(), "state"),
            counted(components.count, "component"),
        ));
        self.caption.push(
            "Larger nodes have more states, and arrows count moves. Losing moves are left out."
                .to_owned(),
        );
        if is_merged {
            let unmerged = clusters.iter().filter(|cluster| cluster.components.len() == 1).count();
            self.caption.push(format!(
                "Merged: {}, each with others that follow the same node. So arrows can run both ways.",
                counted(components.count - unmerged, "smaller component"),
            ));
        }
        if self.arrows.len() < all_arrows {
            self.caption.push(format!(
                "Only {} of {} are drawn: the {ARROWS_OUT} heaviest out of each node, one into each, and any that are highlighted.",
                grouped(self.arrows.len()),
                counted(all_arrows, "arrow"),
            ));
        }
        self.finish(|_| String::new());
        self.group_of = Some(Box::new(vertex_of));
    }

    fn cluster_vertex(&self, index: usize, cluster: &Cluster, bottlenecks: usize) -> Vertex {
        let is_start = cluster.sample == START;
        let (name, mut note) = match cluster.components[..] {
            [only] => (format!("c{only}"), format!("c{only}")),
            _ => (format!("merged{index}"), counted(cluster.components.len(), "component")),
        };
        if is_start {
            note += ", start";
        }
        if bottlenecks > 0 {
            note += &format!(", {}", counted(bottlenecks, "bottleneck"));
        }
        let group =
            Group { name, states: cluster.states, note, bottlenecks, sample: cluster.sample };
        Vertex::of(
            Subject::Group(Box::new(group)),
            Kind::of(self.analysis, cluster.sample),
            0,
            is_start,
        )
    }

    /// Puts each vertex in a row below every vertex that leads to it. Merging can create cycles.
    /// These are broken by ignoring some arrows, which may then point up.
    fn assign_rows(&mut self) {
        let mut graph: DiGraph<(), ()> = DiGraph::from_edges(
            self.arrows.iter().map(|arrow| (arrow.from as u32, arrow.to as u32)),
        );
        if toposort(&graph, None).is_err() {
            let upward: HashSet<_> =
                greedy_feedback_arc_set(&graph).map(|edge| edge.id()).collect();
            graph = graph
                .filter_map(|_, ()| Some(()), |edge, ()| (!upward.contains(&edge)).then_some(()));
        }
        for from in toposort(&graph, None).expect("no cycle is left") {
            for to in graph.neighbors(from) {
                let below = self.vertices[from.index()].row + 1;
                let row = &mut self.vertices[to.index()].row;
                *row = below.max(*row);
            }
        }
    }
}

/// Returns the clusters, ordered by their first states, and the index of each component's cluster.
///
/// If `max_kept` is `None`, every component is kept. Otherwise up to that many are: the start's
/// component, then the largest on the solution (up to half of `max_kept`), then the largest of all.
///
/// Any other component is traced back, along the moves by which the search first reached it, to the
/// nearest kept component. Components that trace back to the same one form up to two clusters, one
/// of solvable states and one of dead ends.
fn cluster(analysis: &Analysis, max_kept: Option<usize>) -> (Vec<Cluster>, Vec<usize>) {
    let components = analysis.component_map();
    let component_of = |state: Node| components.of_state[state as usize] as usize;
    let mut sizes = vec![0; components.count];
    let mut first_states = Vec::with_capacity(components.count);
    for state in analysis.graph().states() {
        if component_of(state) == first_states.len() {
            first_states.push(state);
        }
        sizes[component_of(state)] += 1;
    }

    let mut is_kept = vec![max_kept.is_none(); components.count];
    if let Some(max) = max_kept {
        let solution = analysis
            .best_line(START)
            .map(|(_, node)| node)
            .filter(|&node| analysis.graph().is_state(node));
        let by_size = |&component: &usize| (Reverse(sizes[component]), component);
        let on_solution = solution.map(component_of).unique().k_smallest_by_key(max / 2, by_size);
        let largest = (0..components.count).k_smallest_by_key(max, by_size);
        for component in [0].into_iter().chain(on_solution).chain(largest).unique().take(max) {
            is_kept[component] = true;
        }
    }

    let mut clusters: Vec<Cluster> = Vec::new();
    let mut cluster_of = Vec::with_capacity(components.count);
    let mut last_kept: Vec<usize> = Vec::with_capacity(components.count);
    let mut numbers = HashMap::new();
    for (component, &state) in first_states.iter().enumerate() {
        let key = if is_kept[component] {
            (component, None)
        } else {
            let source = analysis.ways_in().last_move(state).map_or(START, |(source, _)| source);
            (last_kept[component_of(source)], Some(analysis.to_win(state).is_some()))
        };
        last_kept.push(key.0);
        let number = *numbers.entry(key).or_insert(clusters.len());
        if number == clusters.len() {
            clusters.push(Cluster { sample: state, ..Cluster::default() });
        }
        clusters[number].components.push(component);
        clusters[number].states += sizes[component];
        cluster_of.push(number);
    }
    (clusters, cluster_of)
}

/// Thins out `moves`, which holds the ends and the move count of each arrow, with the highest count
/// first.
///
/// It keeps the arrows in `highlighted`, the heaviest arrow into each vertex from an earlier
/// vertex, and the [`ARROWS_OUT`] heaviest arrows out of each vertex.
fn keep_heaviest(moves: &mut Vec<((usize, usize), usize)>, highlighted: &HashSet<(usize, usize)>) {
    let mut has_arrow_in = HashSet::new();
    let mut arrows_out: HashMap<usize, usize> = HashMap::new();
    moves.retain(|&((from, to), _)| {
        let rank = arrows_out.entry(from).or_default();
        *rank += 1;
        let is_first_in = from < to && has_arrow_in.insert(to);
        is_first_in || *rank <= ARROWS_OUT || highlighted.contains(&(from, to))
    });
}
