//! Boards: validated and immutable.

mod cell;
mod tilt;

use std::fmt::{self, Write};

use arrayvec::ArrayVec;

pub use cell::{Cell, Tile};
pub use tilt::Tilt;
pub(crate) use tilt::letters;

use crate::error::{Error, ErrorKind};

/// The most rows or columns, outer wall included.
pub(crate) const MAX_SIDE: usize = 66;
pub(crate) const MAX_MARBLES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Marble {
    /// An index into the board's tiles.
    pub at: u16,
    pub red: bool,
}

impl Marble {
    pub fn tile(self) -> Tile {
        if self.red { Tile::Red } else { Tile::Blue }
    }
}

/// The marbles on a board, in reading order.
pub(crate) type Position = ArrayVec<Marble, MAX_MARBLES>;

/// A playable board: walled in, with a hole and a red marble.
///
/// Parse one from text in any form that [`BoardReader`](crate::BoardReader) accepts. It prints in
/// the judge format.
///
/// ```
/// use tiltgraph::{Board, Cell, Tile};
///
/// let board: Board = "R . O \n B # .".parse()?;
/// assert_eq!(board.layout(), "#####/#R.O#/#B#.#/#####");
/// assert_eq!(board.cells(Tile::Hole).collect::<Vec<_>>(), [Cell::new(1, 3)]);
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    tiles: Box<[Tile]>,
    cols: usize,
}

impl Board {
    /// Checks the rules and limits. The edge of `tiles` must be all wall.
    pub(crate) fn new(tiles: Vec<Tile>, cols: usize) -> Result<Self, Error> {
        debug_assert!(is_walled_in(&tiles, cols));
        check_size(tiles.len() / cols, cols)?;
        let board = Self { tiles: tiles.into(), cols };
        let red = board.count(Tile::Red);
        check_marbles(red + board.count(Tile::Blue))?;
        if board.count(Tile::Hole) == 0 {
            return Err(Error::invalid("the board has no hole").with_help("mark one with `O`"));
        }
        if red == 0 {
            let error = Error::invalid("the board has no red marble");
            return Err(error.with_help("mark one with `R`"));
        }
        Ok(board)
    }

    /// The number of rows, outer wall included.
    pub fn rows(&self) -> usize {
        self.tiles.len() / self.cols
    }

    /// The number of columns, outer wall included.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// What is in a cell, or `None` if it is off the board.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        let on_board = cell.row() < self.rows() && cell.col() < self.cols;
        on_board.then(|| self.tiles[cell.row() * self.cols + cell.col()])
    }

    /// The cells that hold `tile`, in reading order.
    pub fn cells(&self, tile: Tile) -> impl Iterator<Item = Cell> + '_ {
        self.indices(tile).map(|index| self.cell(index))
    }

    /// The board on one line, its rows joined by `/`.
    pub fn layout(&self) -> String {
        let mut layout = String::with_capacity(self.tiles.len() + self.rows());
        for row in self.tiles.chunks(self.cols) {
            layout.extend(row.iter().map(|tile| tile.symbol()));
            layout.push('/');
        }
        layout.pop();
        layout
    }

    /// Every tile, in reading order.
    pub(crate) fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub(crate) fn indices(&self, tile: Tile) -> impl Iterator<Item = usize> + '_ {
        (0..self.tiles.len()).filter(move |&index| self.tiles[index] == tile)
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell::new(index / self.cols, index % self.cols)
    }

    /// Whether a tile is inside the outer wall.
    pub(crate) fn is_inner(&self, index: usize) -> bool {
        let cell = self.cell(index);
        (1..self.rows() - 1).contains(&cell.row()) && (1..self.cols - 1).contains(&cell.col())
    }

    pub(crate) fn count(&self, tile: Tile) -> usize {
        // A narrow sum vectorises well, and no board has 65,536 tiles.
        usize::from(self.tiles.iter().map(|&other| u16::from(other == tile)).sum::<u16>())
    }

    pub(crate) fn position(&self) -> Position {
        let marbles = self.tiles.iter().enumerate().filter(|(_, tile)| tile.is_marble());
        marbles.map(|(at, &tile)| Marble { at: at as u16, red: tile == Tile::Red }).collect()
    }

    /// The tiles with these marbles in place of the board's own.
    pub(crate) fn tiles_with(&self, position: &[Marble]) -> Vec<Tile> {
        let bare = |&tile: &Tile| if tile.is_marble() { Tile::Floor } else { tile };
        let mut tiles: Vec<Tile> = self.tiles.iter().map(bare).collect();
        for marble in position {
            tiles[usize::from(marble.at)] = marble.tile();
        }
        tiles
    }

    /// The same walls and holes with other marbles, of which one must be red.
    pub(crate) fn with_position(&self, position: &[Marble]) -> Self {
        debug_assert!(position.iter().any(|marble| marble.red));
        Self { tiles: self.tiles_with(position).into(), cols: self.cols }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.rows(), self.cols)?;
        for row in self.tiles.chunks(self.cols) {
            row.iter().try_for_each(|tile| f.write_char(tile.symbol()))?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.layout()).finish()
    }
}

pub(crate) fn is_wall(tiles: &[Tile]) -> bool {
    tiles.iter().all(|&tile| tile == Tile::Wall)
}

pub(crate) fn is_walled_in(tiles: &[Tile], cols: usize) -> bool {
    is_wall(&tiles[..cols])
        && is_wall(&tiles[tiles.len() - cols..])
        && tiles.chunks(cols).all(|row| row[0] == Tile::Wall && row[cols - 1] == Tile::Wall)
}

pub(crate) fn check_size(rows: usize, cols: usize) -> Result<(), Error> {
    if rows <= MAX_SIDE && cols <= MAX_SIDE {
        return Ok(());
    }
    let cause = format!("the board is past the limit of {MAX_SIDE}×{MAX_SIDE} cells");
    Err(Error::new(ErrorKind::TooLarge, cause).with_help("the limit counts the outer wall"))
}

pub(crate) fn check_marbles(marbles: usize) -> Result<(), Error> {
    if marbles <= MAX_MARBLES {
        return Ok(());
    }
    let cause = format!("the board has {marbles} marbles, and the limit is {MAX_MARBLES}");
    Err(Error::new(ErrorKind::TooLarge, cause))
}
