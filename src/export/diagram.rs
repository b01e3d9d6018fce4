//! The public builder for a picture of a state graph.

use std::io::{self, BufWriter, Write};

use super::{
    Direction, Picture, PictureOptions, View, dot::write_plain_dot, graphml::write_graphml,
    picture::Network, write_dot, write_svg,
};
use crate::{analysis::Analysis, board::Tilt, error::Error, graph::MoveId};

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
    /// Its own `path` is unused, because the moves are known only once `highlight` has been read.
    pub(super) options: PictureOptions<'static>,
    highlight: Highlight<'a>,
}

/// The moves to highlight.
#[derive(Clone, Copy, Debug)]
enum Highlight<'a> {
    Solution,
    Tilts(&'a [Tilt]),
    Text(&'a str),
}

impl<'a> Diagram<'a> {
    /// The default for [`max_nodes`](Self::max_nodes).
    pub const DEFAULT_MAX_NODES: usize = super::picture::DEFAULT_MAX_NODES;

    /// Makes the diagram of `analysis` that a report shows: [`View::Auto`], running down, with the
    /// solution highlighted.
    pub fn new(analysis: &'a Analysis) -> Self {
        Self { analysis, options: PictureOptions::default(), highlight: Highlight::Solution }
    }

    /// Sets which states to draw, or how to group them.
    pub fn view(mut self, view: View) -> Self {
        self.options.view = view;
        self
    }

    /// Sets the direction in which play runs across the picture.
    pub fn direction(mut self, direction: Direction) -> Self {
        self.options.direction = direction;
        self
    }

    /// Draws only what can be played in the first `moves` moves from the start. This overrides the
    /// view.
    pub fn depth(mut self, moves: usize) -> Self {
        self.options.depth = Some(moves);
        self
    }

    /// Highlights `tilts` instead of the solution. Tilts after the end of the game are ignored.
    pub fn path(mut self, tilts: &'a [Tilt]) -> Self {
        self.highlight = Highlight::Tilts(tilts);
        self
    }

    /// Highlights the moves that `names` lists, instead of the solution. For a
    /// [`Puzzle`](crate::Puzzle), spaces separate the names. Tilts can have any spelling that
    /// [`Tilt::sequence`] reads. Writing the diagram fails if the moves cannot be played.
    pub fn named_path(mut self, names: &'a str) -> Self {
        self.highlight = Highlight::Text(names);
        self
    }

    /// Returns the moves to highlight, or `None` for the solution.
    pub(super) fn highlighted(&self) -> Result<Option<Vec<MoveId>>, Error> {
        let graph = self.analysis.graph();
        Ok(match self.highlight {
            Highlight::Solution => None,
            Highlight::Tilts(tilts) => Some(graph.tilt_moves(tilts)),
            Highlight::Text(names) => Some(graph.read_moves(names, "path")?),
        })
    }

    /// Sets the number of nodes above which [`View::Auto`] shows less of the graph, and
    /// [`View::Components`] merges components.
    pub fn max_nodes(mut self, nodes: usize) -> Self {
        self.options.max_nodes = nodes;
        self
    }

    /// Leaves out the title, the caption and the legend.
    pub fn bare(mut self) -> Self {
        self.options.is_bare = true;
        self
    }

    /// Returns the view that will be drawn, which is never [`View::Auto`].
    pub fn shown_view(&self) -> View {
        self.options.view_of(self.analysis)
    }

    /// Streams the diagram as DOT to `out`, which needs no buffering, and flushes it. Returns the
    /// number of nodes.
    ///
    /// # Errors
    ///
    /// Returns any error from `out`, or an error if there is not enough memory for the picture.
    pub fn write_dot(&self, out: impl Write) -> io::Result<usize> {
        self.write(write_dot, out)
    }

    /// Streams the diagram as SVG that is already laid out to `out`, which needs no buffering, and
    /// flushes it. Returns the number of nodes.
    ///
    /// # Errors
    ///
    /// Returns any error from `out`, or an error if there is not enough memory for the picture.
    pub fn write_svg(&self, out: impl Write) -> io::Result<usize> {
        self.write(write_svg, out)
    }

    /// Streams the diagram as unstyled DOT to `out`, which needs no buffering, and flushes it.
    /// Returns the number of nodes.
    ///
    /// The output has only nodes, edges, labels and attributes. The full view is read straight from
    /// the graph, so it needs no extra memory.
    ///
    /// # Errors
    ///
    /// Returns [`Unsupported`](io::ErrorKind::Unsupported) if the view is [`View::Map`], and
    /// otherwise fails as [`write_dot`](Self::write_dot) does.
    pub fn write_plain_dot(&self, out: impl Write) -> io::Result<usize> {
        let network = self.network()?;
        buffered(out, |out| write_plain_dot(&network, self.options.direction, out))?;
        Ok(network.node_count())
    }

    /// Streams the same data as [`write_plain_dot`](Self::write_plain_dot) to `out`, as GraphML
    /// with typed attributes. Returns the number of nodes.
    ///
    /// # Errors
    ///
    /// Returns [`Unsupported`](io::ErrorKind::Unsupported) if the view is [`View::Map`], and
    /// otherwise fails as [`write_dot`](Self::write_dot) does.
    pub fn write_graphml(&self, out: impl Write) -> io::Result<usize> {
        let network = self.network()?;
        buffered(out, |out| write_graphml(&network, out))?;
        Ok(network.node_count())
    }

    fn network(&self) -> io::Result<Network<'a>> {
        if self.shown_view() != View::Full || self.options.depth.is_some() {
            self.options.ensure_memory(self.analysis)?;
        }
        let path = self.highlighted()?;
        Network::new(self.analysis, &PictureOptions { path: path.as_deref(), ..self.options })
            .ok_or_else(|| {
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
        let path = self.highlighted()?;
        let options = PictureOptions { path: path.as_deref(), ..self.options };
        let picture = Picture::new(self.analysis, &options).with_labels()?;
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
