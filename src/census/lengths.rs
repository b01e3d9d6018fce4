//! The usual census, with typed rows.

use super::{CountedRow, Survey};
use crate::{
    analysis::Value,
    board::{Board, Tile},
    budget::{Budget, Cancel},
    error::Error,
    family::Family,
};

/// The boards of a family with one makeup and one length.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusRow {
    /// Inner walls.
    pub walls: usize,
    /// Red marbles.
    pub red_marbles: usize,
    /// Blue marbles.
    pub blue_marbles: usize,
    /// The fewest moves that win, or `None` for the boards that cannot be won.
    pub optimal_moves: Option<usize>,
    /// How many there are. Rotations and mirror images count as different boards.
    pub boards: u64,
    /// One of them.
    pub example: Board,
}

/// How many boards of a [`Family`] take each number of moves. A [`Survey`] counts by any columns.
///
/// ```
/// use tiltgraph::{Cancel, Census, Family};
///
/// let census = Census::count(&Family::new(6, 6), &Cancel::new())?;
/// assert_eq!(census.rows().iter().map(|row| row.boards).sum::<u64>(), 27_525_120);
/// assert_eq!(census.hardest().unwrap().optimal_moves, Some(17));
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    rows: Vec<CensusRow>,
}

impl Census {
    /// Counts exactly, on every thread of the current rayon pool. [`Family::boards`] tells
    /// beforehand how large a job that is.
    ///
    /// # Errors
    ///
    /// [`InvalidRequest`](crate::ErrorKind::InvalidRequest) if the family has no board, or has thin
    /// walls, stars or targets; [`TooLarge`](crate::ErrorKind::TooLarge) past 2^64 boards;
    /// [`TooManyStates`](crate::ErrorKind::TooManyStates) if one set of walls needs a table of more
    /// than 20 million entries; and [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn count(family: &Family, cancel: &Cancel) -> Result<Self, Error> {
        let counts = Survey::new(family.clone()).count(Budget::default().until(cancel))?;
        let row = |CountedRow { values, boards, example }| CensusRow {
            walls: example.inner_wall_count(),
            red_marbles: example.count(Tile::Red),
            blue_marbles: example.count(Tile::Blue),
            optimal_moves: values.last().and_then(Value::as_number).map(|moves| moves as usize),
            boards,
            example,
        };
        Ok(Self { rows: counts.rows.into_iter().map(row).collect() })
    }

    /// Sorted by walls, red marbles, blue marbles and moves, with unsolvable boards last in each
    /// group. No row has 0 boards.
    pub fn rows(&self) -> &[CensusRow] {
        &self.rows
    }

    /// The first row with the most moves, or `None` if no board can be won.
    pub fn hardest(&self) -> Option<&CensusRow> {
        let solvable = self.rows.iter().filter(|row| row.optimal_moves.is_some());
        solvable.min_by_key(|row| std::cmp::Reverse(row.optimal_moves))
    }
}
