//! The public way to choose a picture of a graph or a board.

use std::io::{self, BufWriter, Write};

use super::{
    Direction, Picture, PictureOptions, View, dot::write_plain_dot, graphml::write_graphml,
    picture::Network, write_dot, write_svg,
};
use crate::{analysis::Analysis, board::Tilt};

/// A state graph as a picture, in Graphviz's DOT or SVG, or as data, in plain DOT or GraphML.
///
/// ```
/// use tiltgraph::{Analysis, Diagram, Direction, StateGraph, Tilt, View};
///
/// let analysis = Analysis::new(StateGraph::explore(&"R../.#O".parse()?, 100)?).with_name("Corner");
/// let mut dot = Vec::new();
/// Diagram::new(&analysis).view(View::Optimal).direction(Direction::Right).write_dot(&mut dot)?;
/// assert!(String::from_utf8(dot)?.contains("rankdir=LR"));
///
/// let mut svg = Vec::new();
/// let first_steps = Diagram::new(&analysis).depth(1).path(&[Tilt::Down]);
/// first_steps.max_nodes(50).write_svg(&mut svg)?;
/// assert!(String::from_utf8(svg)?.contains("Corner"));
///
/// let whole = Diagram::new(&analysis).view(View::Full);
/// assert_eq!(whole.write_graphml(std::io::sink())?, whole.write_plain_dot(std::io::sink())?);
/// let map = Diagram::new(&analysis).view(View::Map).bare();
/// assert_eq!(map.shown_view(), View::Map);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Diagram<'a> {
    analysis: &'a Analysis,
    pub(super) options: PictureOptions<'a>,
}

impl<'a> Diagram<'a> {
    /// Unless [`max_nodes`](Self::max_nodes) says otherwise.
    pub const DEFAULT_MAX_NODES: usize = super::picture::DEFAULT_MAX_NODES;

    /// The picture of a report: [`View::Auto`], running down, with the solution highlighted.
    pub fn new(analysis: &'a Analysis) -> Self {
        Self { analysis, options: PictureOptions::default() }
    }

    /// Which states to draw, or how to group them.
    pub fn view(mut self, view: View) -> Self {
        self.options.view = view;
        self
    }

    /// Which way play runs.
    pub fn direction(mut self, direction: Direction) -> Self {
        self.options.direction = direction;
        self
    }

    /// Draws every move this close to the start and no other, whatever the view.
    pub fn depth(mut self, moves: usize) -> Self {
        self.options.depth = Some(moves);
        self
    }

    /// Highlights these tilts in place of the solution, as far as the game lasts.
    pub fn path(mut self, tilts: &'a [Tilt]) -> Self {
        self.options.path = Some(tilts);
        self
    }

    /// The most nodes for [`View::Auto`] and [`View::Components`].
    pub fn max_nodes(mut self, nodes: usize) -> Self {
        self.options.max_nodes = nodes;
        self
    }

    /// Leaves out the title, the caption and the legend.
    pub fn bare(mut self) -> Self {
        self.options.is_bare = true;
        self
    }

    /// The view that it will show, which is never [`View::Auto`].
    pub fn shown_view(&self) -> View {
        self.options.view_of(self.analysis)
    }

    /// Streams DOT to `out`, which needs no buffering, and flushes it. Gives the number of nodes.
    ///
    /// # Errors
    ///
    /// Whatever `out` gives.
    pub fn write_dot(&self, out: impl Write) -> io::Result<usize> {
        self.write(write_dot, out)
    }

    /// Like [`write_dot`](Self::write_dot), for SVG that is already laid out.
    ///
    /// # Errors
    ///
    /// Whatever `out` gives.
    pub fn write_svg(&self, out: impl Write) -> io::Result<usize> {
        self.write(write_svg, out)
    }

    /// Like [`write_dot`](Self::write_dot), with only the nodes, edges, labels and attributes. The
    /// full view then takes no memory of its own.
    ///
    /// # Errors
    ///
    /// Whatever `out` gives, and [`Unsupported`](io::ErrorKind::Unsupported) for [`View::Map`].
    pub fn write_plain_dot(&self, out: impl Write) -> io::Result<usize> {
        let network = self.network()?;
        buffered(out, |out| write_plain_dot(&network, self.options.direction, out))?;
        Ok(network.node_count())
    }

    /// Like [`write_plain_dot`](Self::write_plain_dot), for GraphML with typed attributes.
    ///
    /// # Errors
    ///
    /// As for [`write_plain_dot`](Self::write_plain_dot).
    pub fn write_graphml(&self, out: impl Write) -> io::Result<usize> {
        let network = self.network()?;
        buffered(out, |out| write_graphml(&network, out))?;
        Ok(network.node_count())
    }

    fn network(&self) -> io::Result<Network<'a>> {
        if self.shown_view() != View::Full || self.options.depth.is_some() {
            self.options.ensure_memory(self.analysis)?;
        }
        Network::new(self.analysis, &self.options).ok_or_else(|| {
            io::Error::new(
                io::ErrorKind::Unsupported,
                "a map is a chart, and has no nodes or edges",
            )
        })
    }

    fn write(
        &self,
        format: fn(&Picture, &mut dyn Write) -> io::Result<()>,
        out: impl Write,
    ) -> io::Result<usize> {
        self.options.ensure_memory(self.analysis)?;
        let picture = Picture::new(self.analysis, &self.options);
        buffered(out, |out| format(&picture, out)).map(|()| picture.node_count())
    }
}

pub(super) fn buffered(
    out: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    write(&mut out)?;
    out.flush()
}
