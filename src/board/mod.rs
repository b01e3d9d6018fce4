//! Boards, which are validated and immutable.
//!
//! A board is a [`Terrain`], which play never changes, and a starting [`Position`] of marbles and
//! stars. *Reading order* is by row and then by column. Inside the crate a cell is usually
//! identified by its *tile index*, `row * cols + col`, which fields named `at` hold.

mod aims;
mod builder;
mod cell;
mod cell_names;
mod edits;
mod goal;
mod limits;
mod pieces;
mod symmetry;
mod terrain;
mod text;
mod tilt;
mod tilt_sequence;
mod validate;

use std::{iter, sync::Arc};

pub(crate) use aims::{Aim, AimSet, DROP};
pub use builder::BoardBuilder;
pub use cell::{Cell, Colour, Tile};
pub(crate) use cell_names::CellNames;
pub use edits::{Edit, EditKind, what_if};
pub(crate) use edits::{check_edits, count_edits};
pub(crate) use goal::Goal;
pub(crate) use limits::BoardLimits;
pub(crate) use pieces::{Marble, Marbles, Position, StarSet};
pub(crate) use symmetry::Symmetry;
pub use symmetry::WallSymmetry;
pub(crate) use terrain::{Target, Terrain, ThinWall};
pub(crate) use text::List;
pub use tilt::Tilt;
pub(crate) use tilt::letters;
pub(crate) use tilt_sequence::parse_tilts;
pub(crate) use validate::ListItem;

/// The type in which a tile's index is stored.
pub(crate) type TileIndex = u32;

/// A playable board. It has an outer wall, at least one red marble, and at least one hole, target
/// or star.
///
/// Parse one from text in any form that [`BoardReader`](crate::BoardReader) accepts, or make one
/// with a [`BoardBuilder`]. It prints in the judge format.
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
    /// Boards that differ only in their position share their terrain.
    terrain: Arc<Terrain>,
    marbles: Marbles,
    /// The tile index of each star, in ascending order.
    stars: Box<[TileIndex]>,
}

impl Board {
    /// Returns the number of rows, including the outer wall.
    pub fn rows(&self) -> usize {
        self.terrain.rows()
    }

    /// Returns the number of columns, including the outer wall.
    pub fn cols(&self) -> usize {
        self.terrain.cols()
    }

    /// Returns what `cell` holds, or `None` if it is off the board. A cell with only a target or a
    /// star counts as floor.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        if cell.row() >= self.rows() || cell.col() >= self.cols() {
            return None;
        }
        let index = cell.row() * self.cols() + cell.col();
        match pieces::marble_at(&self.marbles, index) {
            Some(colour) => Some(colour.marble()),
            None => Some(self.terrain.ground[index]),
        }
    }

    /// Returns the cells that hold `tile`, in reading order.
    pub fn cells(&self, tile: Tile) -> impl Iterator<Item = Cell> + '_ {
        let holding = self.tiles().into_iter().enumerate().filter(move |&(_, other)| other == tile);
        holding.map(|(index, _)| self.terrain.cell(index))
    }

    /// Returns the two cells on either side of each thin wall, in reading order.
    pub fn thin_walls(&self) -> impl Iterator<Item = (Cell, Cell)> + '_ {
        let terrain = &self.terrain;
        terrain.thin_walls.iter().map(|wall| (terrain.cell(wall.first), terrain.cell(wall.second)))
    }

    /// Returns the red targets and then the blue ones, each in reading order.
    pub fn targets(&self) -> impl Iterator<Item = (Cell, Colour)> + '_ {
        self.terrain.targets.iter().map(|target| (self.terrain.cell(target.at), target.colour))
    }

    /// Returns the stars that are still to be collected, in reading order.
    pub fn stars(&self) -> impl Iterator<Item = Cell> + '_ {
        self.stars.iter().map(|&at| self.terrain.cell(at))
    }

    pub(crate) fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    pub(crate) fn marbles(&self) -> &[Marble] {
        &self.marbles
    }

    pub(crate) fn has_targets_for(&self, colour: Colour) -> bool {
        self.terrain.targets.iter().any(|target| target.colour == colour)
    }

    /// Returns whether the board has thin walls, targets or stars, which its text gives as lists.
    pub(crate) fn has_lists(&self) -> bool {
        self.goal() == Goal::Arrange || !self.terrain.thin_walls.is_empty()
    }

    /// Returns the walls that are not part of the outer wall.
    pub(crate) fn inner_walls(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells(Tile::Wall).filter(|&cell| self.terrain.is_inner(cell))
    }

    pub(crate) fn inner_wall_count(&self) -> usize {
        self.count(Tile::Wall) - 2 * (self.rows() + self.cols() - 2)
    }

    pub(crate) fn count(&self, tile: Tile) -> usize {
        match tile {
            Tile::Wall | Tile::Hole => self.terrain.count(tile),
            Tile::Floor => self.terrain.count(tile) - self.marbles.len(),
            Tile::Red | Tile::Blue => {
                self.marbles.iter().filter(|marble| marble.colour.marble() == tile).count()
            }
        }
    }

    /// Returns the position in which play starts.
    pub(crate) fn position(&self) -> Position {
        Position {
            marbles: Marbles::from_slice(&self.marbles),
            stars: StarSet::below(self.stars.len()),
        }
    }

    pub(crate) fn star_tiles(&self) -> &[TileIndex] {
        &self.stars
    }

    /// Returns the number of the star on tile `index`, if there is one.
    pub(crate) fn star_at(&self, index: usize) -> Option<usize> {
        self.stars.binary_search(&(index as TileIndex)).ok()
    }

    /// Returns the number of each star on the tiles from `first` to `last`, in steps of `stride`.
    /// The search skips stretches that have no star, so a long roll costs little.
    pub(crate) fn stars_along(
        &self,
        first: TileIndex,
        last: TileIndex,
        stride: TileIndex,
    ) -> impl Iterator<Item = usize> {
        let mut at = first;
        iter::from_fn(move || {
            while at <= last {
                let number = self.stars.partition_point(|&star| star < at);
                let ahead = self.stars.get(number)? - at;
                if ahead == 0 {
                    at += stride;
                    return Some(number);
                }
                at += ahead.next_multiple_of(stride);
            }
            None
        })
    }

    /// Returns the tile index of each star in the set `stars`.
    pub(crate) fn star_indices(
        &self,
        stars: &StarSet,
    ) -> impl Iterator<Item = TileIndex> + use<'_> {
        stars.iter().take(self.stars.len()).map(|number| self.stars[number])
    }

    /// Returns every tile in reading order, including the marbles.
    pub(crate) fn tiles(&self) -> Vec<Tile> {
        self.tiles_with(&self.marbles)
    }

    /// Returns every tile in reading order, with `marbles` instead of the board's own marbles.
    pub(crate) fn tiles_with(&self, marbles: &[Marble]) -> Vec<Tile> {
        let mut tiles = self.terrain.ground.to_vec();
        for marble in marbles {
            tiles[marble.at as usize] = marble.colour.marble();
        }
        tiles
    }

    /// Returns a board with the same terrain that starts from `position`, which must not be won.
    pub(crate) fn with_position(&self, position: &Position) -> Self {
        debug_assert!(!self.meets_goal(position));
        Self {
            terrain: self.terrain.clone(),
            marbles: position.marbles.clone(),
            stars: self.star_indices(&position.stars).collect(),
        }
    }
}
