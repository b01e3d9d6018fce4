//! Testing whether a board belongs to a family, and keeping an edited board symmetric.

use super::Family;
use crate::{
    board::{Board, Cell, Colour, Position, Tile},
    error::Error,
};

/// Two adjoining cells, in reading order.
type Side = (Cell, Cell);

impl Family {
    /// Returns the *twin* of `cell`: its image under the family's symmetry, which must be a wall
    /// whenever `cell` is. Without a symmetry, or on its axis or centre, a cell is its own twin.
    pub(crate) fn twin(&self, cell: Cell) -> Cell {
        self.symmetry.map_or(cell, |symmetry| symmetry.turn().cell(cell, (self.rows, self.cols)))
    }

    /// Returns the side that must have a thin wall whenever the given side has one.
    pub(crate) fn twin_side(&self, (first, second): Side) -> Side {
        let (first, second) = (self.twin(first), self.twin(second));
        (first.min(second), first.max(second))
    }

    /// Returns whether `board` belongs to the family. The caller must ensure that it has the
    /// family's size and number of holes, which are not checked.
    pub(crate) fn contains(&self, board: &Board) -> bool {
        self.has_counts_of(board)
            && self.hole.is_none_or(|hole| board.tile(hole) == Some(Tile::Hole))
            && self.allows_start(board, &board.position())
            && self.frame.as_ref().is_none_or(|frame| keeps_frame(board, frame))
            && self.has_symmetry(board)
    }

    /// Returns whether the marbles may start at `start`. Unless the family allows it, no marble may
    /// start on a target of its colour, and no blue marble on a star.
    pub(crate) fn allows_start(&self, board: &Board, start: &Position) -> bool {
        self.may_cover
            || !(board.terrain().targets().iter().any(|target| target.is_covered(start))
                || start.places(Colour::Blue).any(|at| board.star_at(at as usize).is_some()))
    }

    fn has_counts_of(&self, board: &Board) -> bool {
        let added = |count: fn(&Board) -> usize| {
            count(board).wrapping_sub(self.frame.as_ref().map_or(0, count))
        };
        self.walls.contains(&added(Board::inner_wall_count))
            && self.thin_walls.contains(&added(|board| board.terrain().thin_walls().len()))
            && self.stars == added(|board| board.star_tiles().len())
            && self.red.contains(&board.count(Tile::Red))
            && self.blue.contains(&board.count(Tile::Blue))
            && (!self.has_targets || board.terrain().targets().len() == board.marbles().len())
    }

    fn has_symmetry(&self, board: &Board) -> bool {
        let is_wall = |cell| board.tile(cell) == Some(Tile::Wall);
        let has_thin_wall = |side| board.thin_walls().any(|other| other == side);
        self.symmetry.is_none()
            || (self.cells().all(|cell| is_wall(cell) == is_wall(self.twin(cell)))
                && board.thin_walls().all(|side| has_thin_wall(self.twin_side(side))))
    }

    /// Restores the symmetry after an edit. For each wall or thin wall that `edited` adds to or
    /// removes from `before`, makes the same change to its twin.
    ///
    /// Returns `None` if the result is not a valid board. A valid result may still be outside the
    /// family.
    pub(crate) fn with_twins(&self, before: &Board, edited: Board) -> Option<Board> {
        if self.symmetry.is_none() {
            return Some(edited);
        }
        let mut twinned = edited.edit();
        for cell in self.cells() {
            let twin = self.twin(cell);
            match [before.tile(cell)?, edited.tile(cell)?, edited.tile(twin)?] {
                [Tile::Wall, Tile::Wall, _] => {}
                [Tile::Wall, _, Tile::Wall] => _ = twinned.set(twin, Tile::Floor),
                [_, Tile::Wall, Tile::Floor] => _ = twinned.set(twin, Tile::Wall),
                _ => {}
            }
        }
        let lacks = |board: &Board, side: &Side| board.thin_walls().all(|other| other != *side);
        for (first, second) in
            before.thin_walls().filter(|side| lacks(&edited, side)).map(|side| self.twin_side(side))
        {
            twinned.remove_thin_wall(first, second);
        }
        for (first, second) in
            edited.thin_walls().filter(|side| lacks(before, side)).map(|side| self.twin_side(side))
        {
            twinned.add_thin_wall(first, second);
        }
        twinned.finish().ok()
    }

    /// Checks that the family's settings agree with its frame, if it has one.
    pub(super) fn check_frame(&self) -> Result<(), Error> {
        let Some(frame) = &self.frame else { return Ok(()) };
        let own = Self::around(frame);
        let fixed = |family: &Self| {
            let Self { rows, cols, red, blue, stars, has_targets, hole, .. } = family.clone();
            (rows, cols, red, blue, stars, has_targets, hole)
        };
        if fixed(self) != fixed(&own) {
            return Err(Error::invalid_request(
                "a family around a board has that board's size, marbles and goals",
            ));
        }
        if !self.has_symmetry(frame) {
            return Err(Error::invalid_request(
                "the walls of the board to start from lack that symmetry",
            ));
        }
        Ok(())
    }
}

/// Returns whether `board` has all the fixed parts of `frame`, and adds only walls and thin walls.
fn keeps_frame(board: &Board, frame: &Board) -> bool {
    let (terrain, fixed) = (board.terrain(), frame.terrain());
    let is_kept = |(was, is)| was == is || (was, is) == (Tile::Floor, Tile::Wall);
    fixed.ground().iter().copied().zip(terrain.ground().iter().copied()).all(is_kept)
        && fixed.thin_walls().iter().all(|wall| terrain.thin_walls().contains(wall))
        && (fixed.targets(), frame.star_tiles()) == (terrain.targets(), board.star_tiles())
}
