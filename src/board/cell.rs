//! The cells of a board, and what they can hold.

use std::fmt;

/// The row and column of a square on a board. It prints as `r2c3`.
///
/// The outer wall is row 0 and column 0. Cells sort in reading order: by row, and then by column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: usize,
    col: usize,
}

impl Cell {
    /// Returns the cell at `row` and `col`.
    pub fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// Returns the row, counted from 0 at the top.
    pub fn row(self) -> usize {
        self.row
    }

    /// Returns the column, counted from 0 at the left.
    pub fn col(self) -> usize {
        self.col
    }

    /// Parses a `name` such as `r2c3`, in either letter case.
    ///
    /// ```
    /// assert_eq!(tiltgraph::Cell::parse("R2C3"), Some(tiltgraph::Cell::new(2, 3)));
    /// ```
    pub fn parse(name: &str) -> Option<Self> {
        let (row, col) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let number = |digits: &str| {
            let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            is_number.then(|| digits.parse().unwrap_or(usize::MAX))
        };
        Some(Self::new(number(row)?, number(col)?))
    }

    /// Returns whether the two cells share a side.
    pub(crate) fn adjoins(self, other: Self) -> bool {
        let apart = (self.row.abs_diff(other.row), self.col.abs_diff(other.col));
        apart == (0, 1) || apart == (1, 0)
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
    /// A wall (`#`), which stops marbles.
    Wall,
    /// Empty floor (`.`).
    Floor,
    /// A hole (`O`). A marble that reaches it drops out.
    Hole,
    /// A red marble (`R`), which must drop unless the board has targets or stars.
    Red,
    /// A blue marble (`B`), which must not drop.
    Blue,
}

impl Tile {
    /// Returns the tile's character in the judge format.
    pub(crate) fn symbol(self) -> char {
        match self {
            Self::Wall => '#',
            Self::Floor => '.',
            Self::Hole => 'O',
            Self::Red => 'R',
            Self::Blue => 'B',
        }
    }

    pub(crate) fn is_marble(self) -> bool {
        matches!(self, Self::Red | Self::Blue)
    }
}

/// The colour of a marble or of a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Colour {
    /// The colour that drops to win, and that collects stars.
    Red,
    /// The colour that must never drop.
    Blue,
}

impl Colour {
    pub(crate) const ALL: [Self; 2] = [Self::Red, Self::Blue];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Red => "red",
            Self::Blue => "blue",
        }
    }

    pub(crate) fn marble(self) -> Tile {
        match self {
            Self::Red => Tile::Red,
            Self::Blue => Tile::Blue,
        }
    }
}
