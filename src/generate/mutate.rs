//! Random small edits that keep a board in its family.

use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom},
};
use rand_pcg::Pcg64Mcg;

use super::search::Search;
use crate::board::{Board, BoardBuilder, Cell, Colour, Tile};

impl Search<'_> {
    /// Applies one or two random edits to `board`. Returns `None` if the result is unchanged,
    /// invalid or outside the family, or if the edits cut a marble off from the hole.
    pub fn mutate(&self, board: &Board, rng: &mut Pcg64Mcg) -> Option<Board> {
        let family = self.family;
        let has_range_of_marbles =
            family.red.start() < family.red.end() || family.blue.start() < family.blue.end();
        let mut edited = board.edit();
        for _ in 0..rng.random_range(1..=2) {
            if *family.thin_walls.end() > 0 && rng.random_bool(0.45) {
                self.change_thin_wall(board, &mut edited, rng);
            } else if (family.stars > 0 || family.has_targets) && rng.random_bool(0.3) {
                self.move_goal(board, &mut edited, rng);
            } else if has_range_of_marbles && rng.random_bool(0.15) {
                self.add_or_remove_marble(board, &mut edited, rng);
            } else {
                self.change_tiles(board, &mut edited, rng);
            }
        }
        let edited = family.with_twins(board, edited.finish().ok()?)?;
        if family.contains(&edited)
            && edited != *board
            && (!is_playable(board) || is_playable(&edited))
        {
            Some(edited)
        } else {
            None
        }
    }

    // The ranges are of `u32`, not `usize`, so that a seed draws the same cells on every platform.
    fn any_cell(&self, rng: &mut Pcg64Mcg) -> Cell {
        let [row, col] = [self.family.rows, self.family.cols]
            .map(|side| rng.random_range(1..side as u32 - 1) as usize);
        Cell::new(row, col)
    }

    /// Picks a random cell, and either toggles a wall there or swaps the cell with another: a
    /// neighbour, any cell, the hole or a marble.
    fn change_tiles(&self, board: &Board, edited: &mut BoardBuilder, rng: &mut Pcg64Mcg) {
        let terrain = board.terrain();
        let cell = self.any_cell(rng);
        let other = match rng.random_range(0..100) {
            0..45 if self.family.walls.start() < self.family.walls.end() => {
                match edited.tile(cell) {
                    Some(Tile::Wall) => edited.set(cell, Tile::Floor),
                    Some(Tile::Floor) => edited.set(cell, Tile::Wall),
                    _ => edited,
                };
                return;
            }
            0..75 => {
                let [row, col] =
                    [cell.row(), cell.col()].map(|at| at + rng.random_range(0..3_u32) as usize - 1);
                Some(Cell::new(row, col))
            }
            75..85 => Some(self.any_cell(rng)),
            85..93 if self.family.hole.is_none() && self.family.frame.is_none() => {
                terrain.indices(Tile::Hole).next().map(|at| terrain.cell(at))
            }
            _ => board.marbles().choose(rng).map(|marble| terrain.cell(marble.at)),
        };
        if let Some(other) = other.filter(|&other| terrain.is_inner(other))
            && let Some((here, there)) = edited.tile(cell).zip(edited.tile(other))
        {
            edited.set(cell, there).set(other, here);
        }
    }

    /// Moves a thin wall half of the time, and otherwise adds or removes one.
    fn change_thin_wall(&self, board: &Board, edited: &mut BoardBuilder, rng: &mut Pcg64Mcg) {
        let (removes, adds) = *[(true, true), (true, true), (true, false), (false, true)]
            .choose(rng)
            .expect("it has four");
        if let Some((first, second)) = board.thin_walls().choose(rng).filter(|_| removes) {
            edited.remove_thin_wall(first, second);
        }
        if let Some(&(first, second)) = self.drawer.sides.choose(rng).filter(|_| adds) {
            edited.add_thin_wall(first, second);
        }
    }

    /// Moves one star or target to a random cell.
    fn move_goal(&self, board: &Board, edited: &mut BoardBuilder, rng: &mut Pcg64Mcg) {
        let stars = board.stars().map(|cell| (cell, None));
        let goals = stars.chain(board.targets().map(|(cell, colour)| (cell, Some(colour))));
        match goals.choose(rng) {
            Some((cell, Some(colour))) => {
                edited.remove_target(cell).add_target(self.any_cell(rng), colour)
            }
            Some((cell, None)) => edited.remove_star(cell).add_star(self.any_cell(rng)),
            None => edited,
        };
    }

    fn add_or_remove_marble(&self, board: &Board, edited: &mut BoardBuilder, rng: &mut Pcg64Mcg) {
        let cell = self.any_cell(rng);
        if rng.random_bool(0.6) && edited.tile(cell) == Some(Tile::Floor) {
            let colour = if rng.random_bool(0.3) { Colour::Red } else { Colour::Blue };
            edited.set(cell, colour.marble());
            if self.family.has_targets {
                edited.add_target(self.any_cell(rng), colour);
            }
        } else if let Some(marble) = board.marbles().choose(rng) {
            let cell = board.terrain().cell(marble.at);
            if edited.tile(cell) == Some(marble.colour.marble()) {
                edited.set(cell, Tile::Floor);
            }
            if let Some((target, _)) = board.targets().find(|&(_, colour)| colour == marble.colour)
            {
                edited.remove_target(target);
            }
        }
    }
}

/// Returns whether every marble is connected to a hole by floor. A board with no hole passes.
pub(super) fn is_playable(board: &Board) -> bool {
    let terrain = board.terrain();
    if terrain.count(Tile::Hole) == 0 {
        return true;
    }
    let is_reached = terrain.reachable_from(terrain.indices(Tile::Hole));
    board.marbles().iter().all(|marble| is_reached[marble.at as usize])
}
