//! Places on a board, and what can be in them.

use std::fmt;

/// A place on a board. It prints as `r2c3`.
///
/// The outer wall is row 0 and column 0. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: usize,
    col: usize,
}

impl Cell {
    /// The cell in that row and column.
    pub fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// Rows from the top.
    pub fn row(self) -> usize {
        self.row
    }

    /// Columns from the left.
    pub fn col(self) -> usize {
        self.col
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row, self.col)
    }
}

/// What a [`Cell`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// `#`: stops marbles.
    Wall,
    /// `.`: empty floor.
    Floor,
    /// `O`: a marble that reaches it drops out.
    Hole,
    /// `R`: a marble that must drop.
    Red,
    /// `B`: a marble that must not drop.
    Blue,
}

impl Tile {
    /// The character in the judge format.
    pub(crate) fn symbol(self) -> char {
        char::from(b"#.ORB"[self as usize])
    }

    pub(crate) fn is_marble(self) -> bool {
        matches!(self, Self::Red | Self::Blue)
    }
}
