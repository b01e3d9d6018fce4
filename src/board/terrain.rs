//! The parts of a board that play never changes: walls, thin walls, holes and targets.

use super::{Cell, Colour, Tile, Tilt};

/// A wall between two adjoining tiles. The fields are tile indices, and `first < second`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ThinWall {
    pub first: u16,
    pub second: u16,
}

impl ThinWall {
    pub fn between(one: usize, other: usize) -> Self {
        Self { first: one.min(other) as u16, second: one.max(other) as u16 }
    }

    /// Returns whether the wall is vertical, which means that its two tiles are in the same row.
    pub fn is_vertical(self) -> bool {
        self.second == self.first + 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Target {
    pub colour: Colour,
    pub at: u16,
}

/// A board without its marbles and stars. Every tile on its edge is a wall.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Terrain {
    /// The tiles in reading order. Each is a wall, floor or a hole, and never a marble.
    pub(super) ground: Box<[Tile]>,
    pub(super) cols: usize,
    /// The thin walls, sorted so that binary search can find one.
    pub(super) thin_walls: Box<[ThinWall]>,
    /// The targets, sorted by colour (red first) and then by tile index.
    pub(super) targets: Box<[Target]>,
}

impl Terrain {
    pub fn rows(&self) -> usize {
        self.ground.len() / self.cols
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn ground(&self) -> &[Tile] {
        &self.ground
    }

    pub fn thin_walls(&self) -> &[ThinWall] {
        &self.thin_walls
    }

    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    pub fn has_thin_wall(&self, one: usize, other: usize) -> bool {
        self.thin_walls.binary_search(&ThinWall::between(one, other)).is_ok()
    }

    pub fn target_at(&self, index: usize) -> Option<Colour> {
        self.targets
            .iter()
            .find(|target| usize::from(target.at) == index)
            .map(|target| target.colour)
    }

    pub fn cell(&self, index: impl Into<usize>) -> Cell {
        let index = index.into();
        Cell::new(index / self.cols, index % self.cols)
    }

    /// Returns the indices of the tiles that equal `ground`, in ascending order.
    pub fn indices(&self, ground: Tile) -> impl Iterator<Item = usize> + Clone + '_ {
        (0..self.ground.len()).filter(move |&index| self.ground[index] == ground)
    }

    /// Returns whether `cell` is inside the outer wall.
    pub fn is_inner(&self, cell: Cell) -> bool {
        (1..self.rows() - 1).contains(&cell.row()) && (1..self.cols - 1).contains(&cell.col())
    }

    pub fn count(&self, ground: Tile) -> usize {
        // A sum of `u16` vectorises well, and cannot overflow because no board has 65,536 tiles.
        usize::from(self.ground.iter().map(|&other| u16::from(other == ground)).sum::<u16>())
    }

    /// Returns the index of the tile next to `from` in the direction of `tilt`, or `None` if a wall
    /// or a thin wall is in the way. `from` must be inside the outer wall.
    pub fn step(&self, from: usize, tilt: Tilt) -> Option<usize> {
        let to = from.wrapping_add_signed(tilt.step(self.cols));
        let is_blocked = self.ground[to] == Tile::Wall || self.has_thin_wall(from, to);
        if is_blocked { None } else { Some(to) }
    }

    /// Returns, for each tile, whether single steps lead to it from one of `sources` without
    /// crossing a wall or a thin wall. A path can end in a hole, but cannot pass through one.
    pub fn reachable_from(&self, sources: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut is_reached = vec![false; self.ground.len()];
        let mut waiting = Vec::with_capacity(self.ground.len());
        for source in sources {
            is_reached[source] = true;
            waiting.push(source);
        }
        while let Some(from) = waiting.pop() {
            for to in Tilt::ALL.into_iter().filter_map(|tilt| self.step(from, tilt)) {
                if !is_reached[to] && self.ground[to] == Tile::Floor {
                    waiting.push(to);
                }
                is_reached[to] = true;
            }
        }
        is_reached
    }
}
