//! Making and editing boards without text.

use super::{Board, BoardLimits, Cell, Colour, ListItem, Tile, validate};
use crate::error::Error;

/// A board that is being made or edited. Nothing is checked until [`build`](Self::build) is called.
///
/// ```
/// use tiltgraph::{BoardBuilder, Cell, Tile};
///
/// let board = BoardBuilder::new(4, 5)
///     .set(Cell::new(1, 1), Tile::Red)
///     .add_thin_wall(Cell::new(1, 2), Cell::new(1, 3))
///     .add_star(Cell::new(2, 2))
///     .build()?;
/// assert_eq!(board.layout(), "#####/#R..#/#...#/#####/thin walls: r1c2-r1c3/stars: r2c2");
///
/// let open = board.edit().remove_thin_wall(Cell::new(1, 2), Cell::new(1, 3)).build()?;
/// assert_eq!(open.thin_walls().count(), 0);
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BoardBuilder {
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// The tiles in reading order, with the marbles. It is empty if the size exceeds the limit.
    pub(super) tiles: Vec<Tile>,
    /// The two cells of each thin wall, in reading order.
    pub(super) thin_walls: Vec<(Cell, Cell)>,
    pub(super) targets: Vec<(Cell, Colour)>,
    pub(super) stars: Vec<Cell>,
    /// The first cell passed to `set` that is off the board, or that would open the outer wall.
    /// `build` reports it as an error.
    pub(super) misplaced: Option<Cell>,
}

impl BoardBuilder {
    /// Creates a builder with empty floor inside an outer wall. `rows` and `cols` include that
    /// wall.
    pub fn new(rows: usize, cols: usize) -> Self {
        let mut tiles = Vec::new();
        if BoardLimits::ANY.check_size(rows, cols).is_ok() {
            tiles.resize(rows * cols, Tile::Wall);
            for (row, col) in
                itertools::iproduct!(1..rows.saturating_sub(1), 1..cols.saturating_sub(1))
            {
                tiles[row * cols + col] = Tile::Floor;
            }
        }
        Self::with_tiles(tiles, rows, cols)
    }

    /// Creates a builder from `tiles` in reading order. Every tile on the edge must be a wall.
    pub(crate) fn with_tiles(tiles: Vec<Tile>, rows: usize, cols: usize) -> Self {
        Self {
            rows,
            cols,
            tiles,
            thin_walls: Vec::new(),
            targets: Vec::new(),
            stars: Vec::new(),
            misplaced: None,
        }
    }

    /// Puts `tile` in `cell`, replacing the wall, floor, hole or marble that was there.
    pub fn set(&mut self, cell: Cell, tile: Tile) -> &mut Self {
        match self.index(cell) {
            Some(index) if self.is_inner(cell) => self.tiles[index] = tile,
            Some(_) if tile == Tile::Wall => {}
            _ => _ = self.misplaced.get_or_insert(cell),
        }
        self
    }

    /// Adds a thin wall between two adjoining cells.
    pub fn add_thin_wall(&mut self, one: Cell, other: Cell) -> &mut Self {
        self.thin_walls.push((one.min(other), one.max(other)));
        self
    }

    /// Removes the thin wall between two cells, if there is one.
    pub fn remove_thin_wall(&mut self, one: Cell, other: Cell) -> &mut Self {
        self.thin_walls.retain(|&wall| wall != (one.min(other), one.max(other)));
        self
    }

    /// Adds a target in `cell`, on which a marble of `colour` must come to rest.
    pub fn add_target(&mut self, cell: Cell, colour: Colour) -> &mut Self {
        self.targets.push((cell, colour));
        self
    }

    /// Removes the target in `cell`, if there is one.
    pub fn remove_target(&mut self, cell: Cell) -> &mut Self {
        self.targets.retain(|&(other, _)| other != cell);
        self
    }

    /// Adds a star in `cell`, which a red marble must roll onto or over.
    pub fn add_star(&mut self, cell: Cell) -> &mut Self {
        self.stars.push(cell);
        self
    }

    /// Removes the star in `cell`, if there is one.
    pub fn remove_star(&mut self, cell: Cell) -> &mut Self {
        self.stars.retain(|&other| other != cell);
        self
    }

    /// Checks the rules and the limits, and returns the board.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidBoard`](crate::ErrorKind::InvalidBoard) if the board breaks a rule, or
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if it exceeds a limit. The error describes the
    /// first fault that is found.
    pub fn build(&self) -> Result<Board, Error> {
        self.clone().finish().map_err(|fault| fault.error)
    }

    pub(crate) fn add(&mut self, item: ListItem) {
        match item {
            ListItem::ThinWall(one, other) => self.add_thin_wall(one, other),
            ListItem::Target(cell, colour) => self.add_target(cell, colour),
            ListItem::Star(cell) => self.add_star(cell),
        };
    }

    /// Builds the board like [`build`](Self::build), but an error also identifies the thin wall,
    /// target or star that is at fault.
    pub(crate) fn finish(self) -> Result<Board, validate::Fault> {
        validate::into_board(self)
    }

    pub(crate) fn tile(&self, cell: Cell) -> Option<Tile> {
        Some(self.tiles[self.index(cell)?])
    }

    pub(super) fn index(&self, cell: Cell) -> Option<usize> {
        if self.tiles.is_empty() || cell.row() >= self.rows || cell.col() >= self.cols {
            return None;
        }
        Some(cell.row() * self.cols + cell.col())
    }

    fn is_inner(&self, cell: Cell) -> bool {
        (1..self.rows - 1).contains(&cell.row()) && (1..self.cols - 1).contains(&cell.col())
    }
}

impl Board {
    /// Returns a builder that starts as a copy of this board.
    pub fn edit(&self) -> BoardBuilder {
        BoardBuilder {
            thin_walls: self.thin_walls().collect(),
            targets: self.targets().collect(),
            stars: self.stars().collect(),
            ..BoardBuilder::with_tiles(self.tiles(), self.rows(), self.cols())
        }
    }
}
