//! The public way to choose a picture of a graph or a board.

use std::io::{self, BufWriter, Write};

use super::{
    Direction, Picture, PictureOptions, View, write_board_dot, write_board_svg, write_dot,
    write_svg,
};
use crate::{
    analysis::Analysis,
    board::{Board, Tilt},
};

/// A picture of a state graph, in Graphviz's DOT or as SVG.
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
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Diagram<'a> {
    analysis: &'a Analysis,
    options: PictureOptions<'a>,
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

    fn write(
        &self,
        format: fn(&Picture, &mut dyn Write) -> io::Result<()>,
        out: impl Write,
    ) -> io::Result<usize> {
        let picture = Picture::new(self.analysis, &self.options);
        buffered(out, |out| format(&picture, out)).map(|()| picture.node_count())
    }
}

impl Board {
    /// Streams a picture of the board to `out`, which needs no buffering, and flushes it.
    ///
    /// # Errors
    ///
    /// Whatever `out` gives.
    ///
    /// ```
    /// let board: tiltgraph::Board = "R../.#O".parse()?;
    /// let (mut svg, mut dot) = (Vec::new(), Vec::new());
    /// board.write_svg(&mut svg).and_then(|()| board.write_dot(&mut dot))?;
    /// assert!(svg.starts_with(b"<svg") && dot.starts_with(b"digraph"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_svg(&self, out: impl Write) -> io::Result<()> {
        buffered(out, |out| write_board_svg(self, out))
    }

    /// Like [`write_svg`](Self::write_svg), for Graphviz.
    ///
    /// # Errors
    ///
    /// Whatever `out` gives.
    pub fn write_dot(&self, out: impl Write) -> io::Result<()> {
        buffered(out, |out| write_board_dot(self, out))
    }
}

fn buffered(
    out: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    write(&mut out)?;
    out.flush()
}
