//! The settings of a picture.

use crate::{
    analysis::Analysis,
    error::Error,
    graph::{MoveId, Node},
    support::memory,
};

pub(crate) const DEFAULT_MAX_NODES: usize = 1000;

/// Which states a [`Diagram`](crate::Diagram) draws, or how it groups them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// The first of `Full`, `Optimal` and `Overview` that has few enough nodes.
    Auto,
    /// Every state and move.
    Full,
    /// The states and moves on shortest solutions.
    Optimal,
    /// One node for each distance to the win, with counts.
    Overview,
    /// One node for each group of states that can reach one another.
    Components,
    /// A chart of how many states there are at each depth and distance to the win.
    Map,
}

/// Which way play runs in a [`Diagram`](crate::Diagram).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From the top to the bottom.
    Down,
    /// From left to right.
    Right,
}

/// A search that [`Diagram::frames`](crate::Diagram::frames) shows step by step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Search {
    /// The breadth-first search from the start, which finds the states.
    Forward,
    /// The breadth-first search back from the win, which finds each state's distance to it. This is
    /// also called retrograde analysis.
    Backward,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PictureOptions<'a> {
    pub view: View,
    pub direction: Direction,
    /// If set, only what can be played in this number of moves from the start is drawn. It implies
    /// the full view. With `around`, it is the greatest distance from that state instead.
    pub depth: Option<usize>,
    /// If set, only the neighbourhood of this state is drawn. It implies the full view.
    pub around: Option<Node>,
    /// If set, only this step of a search is drawn. It implies the full view.
    pub frame: Option<(Search, usize)>,
    /// Text that replaces the title and the caption.
    pub title: Option<&'a str>,
    /// Moves to highlight in place of the solution.
    pub path: Option<&'a [MoveId]>,
    /// The number of nodes above which the auto view shows less, and the components view merges
    /// components.
    pub max_nodes: usize,
    /// Whether to leave out the title, the caption and the legend.
    pub is_bare: bool,
}

impl Default for PictureOptions<'_> {
    fn default() -> Self {
        Self {
            view: View::Auto,
            direction: Direction::Down,
            depth: None,
            around: None,
            frame: None,
            title: None,
            path: None,
            max_nodes: DEFAULT_MAX_NODES,
            is_bare: false,
        }
    }
}

impl PictureOptions<'_> {
    /// Checks in advance that there is enough memory for the picture, since the layout cannot
    /// recover from a failed allocation.
    pub fn ensure_memory(&self, analysis: &Analysis) -> Result<(), Error> {
        /// An estimate with a margin. Full views of 100,000 to 1,500,000 states took up to 830
        /// bytes per state.
        const BYTES_PER_NODE: usize = 1200;
        let nodes = match (self.view_of(analysis), self.depth) {
            _ if self.around.is_some() => analysis.states().min(self.max_nodes),
            (_, Some(depth)) => analysis.graph().states_within(depth),
            (View::Full, _) => analysis.states(),
            (View::Optimal, _) => analysis.optimal_states().len(),
            (View::Components, _) => analysis.components().min(self.max_nodes),
            _ => 0,
        };
        memory::ensure_memory(nodes, BYTES_PER_NODE)
    }

    /// Returns whether the picture shows only a chosen part of the full view.
    pub fn is_cut(&self) -> bool {
        self.depth.is_some() || self.around.is_some() || self.frame.is_some()
    }

    /// Returns the greatest distance from the state `around` that is drawn.
    pub fn radius(&self) -> usize {
        self.depth.unwrap_or(1)
    }

    /// Returns the view that is drawn for `analysis`, which is never [`View::Auto`].
    pub fn view_of(&self, analysis: &Analysis) -> View {
        let fits = |states| states <= self.max_nodes;
        match self.view {
            _ if self.is_cut() => View::Full,
            View::Auto if fits(analysis.states()) => View::Full,
            View::Auto if analysis.solvable() && fits(analysis.optimal_states().len()) => {
                View::Optimal
            }
            View::Auto => View::Overview,
            view => view,
        }
    }
}
