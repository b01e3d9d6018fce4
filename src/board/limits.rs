//! The limits on a board's size, marbles and stars.

use super::Board;
use crate::{
    error::{Error, ErrorKind},
    support::wording::grouped,
};

/// The largest board that some piece of work takes.
#[derive(Clone, Copy)]
pub(crate) struct BoardLimits {
    /// The most rows or columns, including the outer wall.
    pub side: usize,
    pub marbles: usize,
    pub stars: usize,
    /// The words that name these limits in an error.
    name: &'static str,
}

impl BoardLimits {
    /// The limits of every [`Board`].
    pub const ANY: Self = Self { side: 2048, marbles: 1024, stars: 1024, name: "the limit" };

    /// The limits of a *small* board. Only small boards have the fast packings, and only they can be
    /// edited, generated or counted in a census.
    pub const SMALL: Self =
        Self { side: 66, marbles: 32, stars: 32, name: "the limit for this task" };

    /// The limits of a board whose cells are large enough to see when it is drawn on a page or beside
    /// a graph.
    pub const DRAWN: Self = Self { side: 100, name: "the limit for drawing it", ..Self::ANY };

    pub const fn tiles(self) -> usize {
        self.side * self.side
    }

    pub fn admits(self, board: &Board) -> bool {
        board.cols() <= self.side
            && board.terrain.ground.len() <= self.side * board.cols()
            && board.marbles.len() <= self.marbles
            && board.stars.len() <= self.stars
    }

    pub fn check(self, board: &Board) -> Result<(), Error> {
        self.check_size(board.rows(), board.cols())?;
        self.check_marbles(board.marbles.len())?;
        self.check_stars(board.stars.len())
    }

    pub fn check_size(self, rows: usize, cols: usize) -> Result<(), Error> {
        if rows <= self.side && cols <= self.side {
            return Ok(());
        }
        let Self { side, name, .. } = self;
        let cause = format!("the board is {rows}×{cols}, and {name} is {side}×{side}");
        Err(Error::new(ErrorKind::TooLarge, cause).with_help("the size includes the outer wall"))
    }

    pub fn check_marbles(self, marbles: usize) -> Result<(), Error> {
        if marbles <= self.marbles {
            Ok(())
        } else {
            Err(self.refusal(marbles, self.marbles, "marbles"))
        }
    }

    pub fn check_stars(self, stars: usize) -> Result<(), Error> {
        if stars <= self.stars { Ok(()) } else { Err(self.refusal(stars, self.stars, "stars")) }
    }

    fn refusal(self, count: usize, limit: usize, things: &str) -> Error {
        let (count, limit) = (grouped(count), grouped(limit));
        let cause = format!("the board has {count} {things}, and {} is {limit}", self.name);
        Error::new(ErrorKind::TooLarge, cause)
    }
}
