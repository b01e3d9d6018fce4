//! The parts of a board that play never changes: walls, thin walls, holes and targets.

use std::fmt::Debug;

use super::{Cell, Colour, Tile, TileIndex, Tilt};

/// A wall between two adjoining tiles. The fields are tile indices, and `first < second`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ThinWall {
    pub first: TileIndex,
    pub second: TileIndex,
}

impl ThinWall {
    pub fn between(one: usize, other: usize) -> Self {
        Self { first: one.min(other) as TileIndex, second: one.max(other) as TileIndex }
    }

    /// Returns whether the wall is vertical, which means that its two tiles are in the same row.
    pub fn is_vertical(self) -> bool {
        self.second == self.first + 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Target {
    pub colour: Colour,
    pub at: TileIndex,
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
        let at = index as TileIndex;
        Colour::ALL
            .into_iter()
            .find(|&colour| self.targets.binary_search(&Target { colour, at }).is_ok())
    }

    /// Returns the cell of a tile index, which may be a [`TileIndex`] or a `usize`.
    pub fn cell(&self, index: impl TryInto<usize, Error: Debug>) -> Cell {
        let index = index.try_into().expect("a tile index fits in a usize");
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
        // A sum of bytes vectorises well, and a chunk of this length cannot overflow it.
        let count = |chunk: &[Tile]| chunk.iter().map(|&tile| u8::from(tile == ground)).sum::<u8>();
        self.ground.chunks(224).map(|chunk| usize::from(count(chunk))).sum()
    }

    /// Returns the index of the tile next to `from` in the direction of `tilt`, or `None` if a wall
    /// or a thin wall is in the way. `from` must be inside the outer wall.
    pub fn step(&self, from: usize, tilt: Tilt) -> Option<usize> {
        let to = from.wrapping_add_signed(tilt.step(self.cols));
        let is_blocked = self.ground[to] == Tile::Wall || self.has_thin_wall(from, to);
        if is_blocked { None } else { Some(to) }
    }

    /// Returns the length of the *run* from tile `from`: the number of steps that a lone marble rolls
    /// before it meets a wall or a thin wall, or enters a hole.
    pub fn run(&self, from: usize, tilt: Tilt) -> usize {
        let (mut at, mut steps) = (from, 0);
        while self.ground[at] != Tile::Hole
            && let Some(next) = self.step(at, tilt)
        {
            (at, steps) = (next, steps + 1);
        }
        steps
    }

    /// Returns, for each tile, whether single steps lead to it from one of `sources` without
    /// crossing a wall or a thin wall. A path can end in a hole, but cannot pass through one.
    pub fn reachable_from(&self, sources: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut is_reached = vec![false; self.ground.len()];
        let mut waiting = Vec::new();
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
