//! The moves of a graph, whether they are tilts or have names of their own.

use petgraph::{
    Outgoing,
    graph::{DiGraph, Edge, EdgeIndex},
};

use super::Node;
use crate::board::Tilt;

/// A move of a [`Puzzle`](crate::Puzzle), as an index into its graph's list of names.
/// [`StateGraph::move_name`](crate::StateGraph::move_name) returns the name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoveId(pub(super) u32);

impl MoveId {
    /// Returns the tilt that this stands for. The graph's moves must be tilts.
    #[inline]
    pub(crate) fn tilt(self) -> Tilt {
        Tilt::at(self.0 as usize)
    }
}

/// In a graph whose moves are tilts, the tilts are the first four names.
impl From<Tilt> for MoveId {
    #[inline]
    fn from(tilt: Tilt) -> Self {
        Self(tilt as u32)
    }
}

impl From<&Tilt> for MoveId {
    fn from(tilt: &Tilt) -> Self {
        (*tilt).into()
    }
}

/// The petgraph. Its nodes are the states in order, then `won`, then `lost`. The outgoing edges of
/// a state are listed in the order in which the search tried its moves.
pub(crate) enum Petgraph {
    Tilts(DiGraph<(), Tilt>),
    /// The edges of a game with other moves, and the name of each [`MoveId`].
    Named(DiGraph<(), MoveId>, Vec<Box<str>>),
}

/// Evaluates `$body` with `$petgraph` bound to the petgraph of a [`StateGraph`](super::StateGraph),
/// whichever type its edge weights have.
macro_rules! with_petgraph {
    ($graph:expr, |$petgraph:ident| $body:expr) => {
        match $graph.either_petgraph() {
            $crate::graph::Petgraph::Tilts($petgraph) => $body,
            $crate::graph::Petgraph::Named($petgraph, _) => $body,
        }
    };
}
pub(crate) use with_petgraph;

/// An iterator over the moves from one state, each with the node that it leads to.
///
/// One of the two slices is empty. The bounds check on the first therefore also tells the two kinds
/// of graph apart, and a board pays nothing for the second kind.
#[derive(Clone)]
pub(crate) struct MovesFrom<'a> {
    tilts: &'a [Edge<Tilt>],
    named: &'a [Edge<MoveId>],
    next: EdgeIndex,
}

impl Petgraph {
    #[inline]
    pub fn moves(&self, state: Node) -> MovesFrom<'_> {
        match self {
            Self::Tilts(graph) => MovesFrom {
                tilts: graph.raw_edges(),
                named: &[],
                next: graph.raw_nodes()[state as usize].next_edge(Outgoing),
            },
            Self::Named(graph, _) => MovesFrom {
                tilts: &[],
                named: graph.raw_edges(),
                next: graph.raw_nodes()[state as usize].next_edge(Outgoing),
            },
        }
    }

    pub fn name(&self, id: MoveId) -> Option<&str> {
        match self {
            Self::Tilts(_) => ["D", "L", "R", "U"].get(id.0 as usize).copied(),
            Self::Named(_, names) => names.get(id.0 as usize).map(|name| &**name),
        }
    }
}

impl Iterator for MovesFrom<'_> {
    type Item = (MoveId, Node);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(edge) = self.tilts.get(self.next.index()) {
            self.next = edge.next_edge(Outgoing);
            return Some((edge.weight.into(), edge.target().index() as Node));
        }
        let edge = self.named.get(self.next.index())?;
        self.next = edge.next_edge(Outgoing);
        Some((edge.weight, edge.target().index() as Node))
    }
}
