//! The settings of a picture.

use crate::{analysis::Analysis, error::Error, graph::MoveId, support::memory};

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

#[derive(Clone, Copy, Debug)]
pub(crate) struct PictureOptions<'a> {
    pub view: View,
    pub direction: Direction,
    /// If set, only what can be played in this number of moves from the start is drawn. It implies
    /// the full view.
    pub depth: Option<usize>,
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
            (_, Some(depth)) => analysis.graph().states_within(depth),
            (View::Full, _) => analysis.states(),
            (View::Optimal, _) => analysis.optimal_states().len(),
            (View::Components, _) => analysis.components().min(self.max_nodes),
            _ => 0,
        };
        memory::ensure_memory(nodes, BYTES_PER_NODE)
    }

    /// Returns the view that is drawn for `analysis`, which is never [`View::Auto`].
    pub fn view_of(&self, analysis: &Analysis) -> View {
        let fits = |states| states <= self.max_nodes;
        match self.view {
            _ if self.depth.is_some() => View::Full,
            View::Auto if fits(analysis.states()) => View::Full,
            View::Auto if analysis.solvable() && fits(analysis.optimal_states().len()) => {
                View::Optimal
            }
            View::Auto => View::Overview,
            view => view,
        }
    }
}
