//! A picture of one board.

use std::io::{self, Write};

use super::{diagram::buffered, dot::write_board_dot, svg::write_board_svg};
use crate::board::{Board, BoardLimits};

/// A picture of a board, in SVG or in Graphviz's DOT.
///
/// ```
/// let board: tiltgraph::Board = "R../.#O".parse()?;
/// let picture = tiltgraph::BoardPicture::new(&board);
/// let (mut svg, mut dot) = (Vec::new(), Vec::new());
/// picture.write_svg(&mut svg).and_then(|()| picture.write_dot(&mut dot))?;
/// assert!(svg.starts_with(b"<svg") && dot.starts_with(b"digraph"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BoardPicture<'a>(&'a Board);

impl<'a> BoardPicture<'a> {
    /// Makes a picture of `board`.
    pub fn new(board: &'a Board) -> Self {
        Self(board)
    }

    /// Writes the picture as SVG to `out`, which needs no buffering, and flushes it.
    ///
    /// # Errors
    ///
    /// Returns any error from `out`.
    pub fn write_svg(&self, out: impl Write) -> io::Result<()> {
        buffered(out, |out| write_board_svg(self.0, out))
    }

    /// Writes the picture as DOT to `out`, which needs no buffering, and flushes it.
    ///
    /// # Errors
    ///
    /// Returns any error from `out`, or an error if a side of the board has more than 100 cells.
    pub fn write_dot(&self, out: impl Write) -> io::Result<()> {
        let help = "Graphviz cannot lay out so many cells, but SVG has no such limit";
        BoardLimits::DRAWN.check(self.0).map_err(|error| error.with_help(help))?;
        buffered(out, |out| write_board_dot(self.0, out))
    }
}
