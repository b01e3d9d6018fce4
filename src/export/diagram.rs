//! The public way to choose a picture of the graph.

use std::io::{self, BufWriter, Write};

use super::{Direction, Picture, PictureOptions, View, write_dot, write_svg};
use crate::{analysis::Analysis, board::Tilt};

/// A picture of a state graph, in Graphviz's DOT or as SVG.
///
/// ```
/// use tiltgraph::{Analysis, Diagram, Direction, StateGraph, Tilt, View};
///
/// let analysis = Analysis::new(StateGraph::explore(&"R../.#O".parse()?, 100)?);
/// let mut dot = Vec::new();
/// Diagram::new(&analysis).view(View::Optimal).direction(Direction::Right).write_dot(&mut dot)?;
/// assert!(String::from_utf8(dot)?.contains("rankdir=LR"));
///
/// let mut svg = Vec::new();
/// let first_steps = Diagram::new(&analysis).name("Corner").depth(1).path(&[Tilt::Down]);
/// first_steps.max_nodes(50).write_svg(&mut svg)?;
/// assert!(String::from_utf8(svg)?.contains("Corner"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Diagram<'a> {
    analysis: &'a Analysis,
    options: PictureOptions<'a>,
}

impl<'a> Diagram<'a> {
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

    /// The most nodes for [`View::Auto`] and [`View::Components`]. The default is 1,000.
    pub fn max_nodes(mut self, nodes: usize) -> Self {
        self.options.max_nodes = nodes.max(1);
        self
    }

    /// A name for the caption.
    pub fn name(mut self, name: &'a str) -> Self {
        self.options.name = Some(name);
        self
    }

    /// Streams DOT to `out`, which needs no buffering, and flushes it.
    ///
    /// # Errors
    ///
    /// Whatever `out` gives.
    pub fn write_dot(&self, out: impl Write) -> io::Result<()> {
        self.write(write_dot, out)
    }

    /// Like [`write_dot`](Self::write_dot), for SVG that is already laid out.
    ///
    /// # Errors
    ///
    /// Whatever `out` gives.
    pub fn write_svg(&self, out: impl Write) -> io::Result<()> {
        self.write(write_svg, out)
    }

    fn write(
        &self,
        format: fn(&Picture, &mut dyn Write) -> io::Result<()>,
        out: impl Write,
    ) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        format(&Picture::new(self.analysis, &self.options), &mut out)?;
        out.flush()
    }
}
