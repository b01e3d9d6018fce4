//! Drawing boards from a family at random, or listing all of them.
//!
//! A uniform draw first picks the numbers of walls and marbles, in proportion to how many boards
//! have them. It then places the walls, thin walls, hole, marbles and goals in that order, each
//! uniformly among the places that are left.

use itertools::Itertools;
use rand::{RngExt, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;

use super::{
    Family, PieceCounts,
    chooser::{Chooser, Odometer},
    ways::{AllowedCells, Cases, LOG_ZERO, Places, log_choose},
};
use crate::{
    board::{Board, BoardBuilder, Cell, Colour, Tile},
    error::Error,
};

/// The tables for drawing random boards from one family.
pub(crate) struct Drawer<'a> {
    family: &'a Family,
    /// The parts that all the boards have in common: the frame without its marbles, or a fixed
    /// hole.
    bare: BoardBuilder,
    /// The cells of `bare` where marbles of each colour may start.
    allowed: AllowedCells<Vec<Cell>>,
    /// The sides where a thin wall can be added.
    pub sides: Vec<(Cell, Cell)>,
    wall_places: Places<Cell>,
    thin_wall_places: Places<(Cell, Cell)>,
    /// The possible numbers of walls and marbles, each weighted by its number of boards.
    piece_counts: Cases<PieceCounts>,
    /// The possible numbers of thin walls, each weighted by its number of arrangements.
    thin_wall_counts: Cases<usize>,
}

impl<'a> Drawer<'a> {
    /// Builds the tables for `family`. Fails if the family is invalid or has no board.
    pub fn new(family: &'a Family) -> Result<Self, Error> {
        family.check()?;
        let bare = bare_board(family);
        let mut floor: Vec<Cell> =
            family.cells().filter(|&cell| bare.tile(cell) == Some(Tile::Floor)).collect();
        let allowed = cells_for_marbles(family, &floor);
        let mut sides = family.sides();
        if let Some(frame) = &family.frame {
            floor.retain(|&cell| {
                frame.stars().chain(frame.targets().map(|target| target.0)).all(|goal| goal != cell)
            });
            let is_open = |cell| frame.tile(cell) != Some(Tile::Wall);
            sides.retain(|&side| {
                is_open(side.0) && is_open(side.1) && frame.thin_walls().all(|wall| wall != side)
            });
        }
        let wall_places = Places::new(&floor, |cell| family.twin(cell));
        let thin_wall_places = Places::new(&sides, |side| family.twin_side(side));

        let by_walls: Vec<f64> =
            (0..=family.free_cells()).map(|walls| wall_places.log_ways(walls)).collect();
        let ways = |pieces: PieceCounts| {
            by_walls[pieces.walls] + log_ways_for_pieces(family, allowed.sizes(), pieces)
        };
        let piece_counts = Cases::new(family.piece_counts().map(|pieces| (pieces, ways(pieces))));
        let counts = *family.thin_walls.start()..=sides.len().min(*family.thin_walls.end());
        let thin_wall_counts =
            Cases::new(counts.map(|count| (count, thin_wall_places.log_ways(count))));
        let (piece_counts, thin_wall_counts) =
            piece_counts.zip(thin_wall_counts).ok_or_else(|| no_board(family))?;
        Ok(Self {
            family,
            bare,
            allowed,
            sides,
            wall_places,
            thin_wall_places,
            piece_counts,
            thin_wall_counts,
        })
    }

    /// Draws a board, with the same probability for every board of the family.
    pub fn uniformly(&self, rng: &mut Pcg64Mcg) -> Board {
        loop {
            if let Some(board) = self.choose(rng) {
                return board;
            }
        }
    }

    /// Returns every board of the family once.
    pub fn every_board(&self) -> impl Iterator<Item = Board> {
        let (mut odometer, mut has_more) = (Odometer::default(), true);
        let next = move || {
            let board = has_more.then(|| self.choose(&mut odometer))?;
            has_more = odometer.advance();
            Some(board)
        };
        std::iter::from_fn(next).flatten()
    }

    /// Returns about how many boards the family has. The number includes the arrangements that are not
    /// valid boards. A number that does not fit is returned as `u64::MAX`.
    pub fn arrangements(&self) -> u64 {
        (self.piece_counts.log_total + self.thin_wall_counts.log_total).exp().round() as u64
    }

    fn choose(&self, chooser: &mut impl Chooser) -> Option<Board> {
        self.place(chooser.case(&self.piece_counts), chooser.case(&self.thin_wall_counts), chooser)
    }

    /// Draws a board in which about `fraction` of the free cells are walls, or as near to that as
    /// the family allows. The board has few thin walls. The draw is not uniform, and is meant as
    /// the starting point of a search.
    pub fn with_walls(&self, fraction: f64, rng: &mut Pcg64Mcg) -> Board {
        let wanted = (fraction * self.family.free_cells() as f64) as usize;
        let piece_counts = self.piece_counts.cases.iter().copied();
        let fitting = piece_counts.min_set_by_key(|pieces| pieces.walls.abs_diff(wanted));
        let counts = &self.thin_wall_counts.cases;
        let few = counts.partition_point(|&count| count <= counts[0] + self.sides.len() / 4);
        let pieces = *fitting.choose(rng).expect("a family has at least one board");
        let thin_walls = counts[rng.random_range(0..few as u32) as usize];
        self.place(pieces, thin_walls, rng).unwrap_or_else(|| self.uniformly(rng))
    }

    /// Draws a board with the given `pieces` and `thin_walls` thin walls. Returns `None` if the
    /// draw is not a valid board, as happens when it is already won.
    fn place(
        &self,
        pieces: PieceCounts,
        thin_walls: usize,
        chooser: &mut impl Chooser,
    ) -> Option<Board> {
        let (family, PieceCounts { walls, red, blue }) = (self.family, pieces);
        let mut board = self.bare.clone();
        for cell in self.wall_places.pick(walls, chooser)? {
            board.set(cell, Tile::Wall);
        }
        for (first, second) in self.thin_wall_places.pick(thin_walls, chooser)? {
            board.add_thin_wall(first, second);
        }
        let still_empty = |board: &BoardBuilder| -> Vec<Cell> {
            self.allowed
                .either
                .iter()
                .copied()
                .filter(|&cell| board.tile(cell) == Some(Tile::Floor))
                .collect()
        };
        if family.has_hole() && family.hole.is_none() {
            board.set(chooser.one(&still_empty(&board))?, Tile::Hole);
        }

        let AllowedCells { red_only, blue_only, .. } = &self.allowed;
        let allowed = AllowedCells {
            red_only: red_only.clone(),
            blue_only: blue_only.clone(),
            either: still_empty(&board),
        };
        let [reds, blues] = allowed.pick(red, blue, chooser)?;
        for (cells, tile) in [(&reds, Tile::Red), (&blues, Tile::Blue)] {
            cells.iter().for_each(|&cell| _ = board.set(cell, tile));
        }
        if family.stars > 0 || family.has_targets {
            let empty = still_empty(&board);
            self.place_goals(&mut board, [reds, blues, empty], chooser)?;
        }
        board.finish().ok()
    }

    /// Adds the stars and targets to `board`, given the cells of its marbles and its empty floor.
    fn place_goals(
        &self,
        board: &mut BoardBuilder,
        [reds, blues, empty]: [Vec<Cell>; 3],
        chooser: &mut impl Chooser,
    ) -> Option<()> {
        let family = self.family;
        let for_stars =
            if family.may_cover { [&empty[..], &blues].concat() } else { empty.clone() };
        for cell in chooser.several(&for_stars, family.stars) {
            board.add_star(cell);
        }
        if family.has_targets {
            let (red, blue) = (reds.len(), blues.len());
            let allowed = match family.may_cover {
                true => AllowedCells {
                    either: [reds, blues, empty].concat(),
                    ..AllowedCells::default()
                },
                false => AllowedCells { red_only: blues, blue_only: reds, either: empty },
            };
            for (cells, colour) in
                allowed.pick(red, blue, chooser)?.iter().zip([Colour::Red, Colour::Blue])
            {
                cells.iter().for_each(|&cell| _ = board.add_target(cell, colour));
            }
        }
        Some(())
    }
}

fn bare_board(family: &Family) -> BoardBuilder {
    let mut board = BoardBuilder::new(family.rows, family.cols);
    if let Some(frame) = &family.frame {
        board = frame.edit();
        for marble in frame.marbles() {
            board.set(frame.terrain().cell(marble.at), Tile::Floor);
        }
    }
    if let Some(hole) = family.hole {
        board.set(hole, Tile::Hole);
    }
    board
}

/// Groups the cells of `floor` by the colours of marble that may start on them. A red marble never
/// starts on a star of the frame. Unless the family allows covering, a blue marble does not either,
/// and no marble starts on a target of its own colour.
fn cells_for_marbles(family: &Family, floor: &[Cell]) -> AllowedCells<Vec<Cell>> {
    let mut allowed = AllowedCells::<Vec<Cell>>::default();
    for &cell in floor {
        let has_star = family.frame.iter().flat_map(Board::stars).any(|star| star == cell);
        let target = family.frame.iter().flat_map(Board::targets).find(|target| target.0 == cell);
        match (has_star, target.map(|target| target.1), family.may_cover) {
            (true, _, false) => {}
            (true, _, true) | (false, Some(Colour::Red), false) => allowed.blue_only.push(cell),
            (false, Some(Colour::Blue), false) => allowed.red_only.push(cell),
            (false, ..) => allowed.either.push(cell),
        }
    }
    allowed
}

/// Returns the logarithm of the number of ways to place the hole, marbles and goals once the walls
/// stand. It must count the same choices that [`Drawer::place`] makes.
fn log_ways_for_pieces(
    family: &Family,
    allowed: AllowedCells<usize>,
    PieceCounts { walls, red, blue }: PieceCounts,
) -> f64 {
    let holes = usize::from(family.has_hole() && family.hole.is_none());
    let Some(floor) = allowed.either.checked_sub(walls + holes) else { return LOG_ZERO };
    let empty = floor.saturating_sub(red + blue);
    let (for_stars, for_targets) = match family.may_cover {
        true => (empty + blue, AllowedCells { either: floor, ..AllowedCells::default() }),
        false => (empty, AllowedCells { red_only: blue, blue_only: red, either: empty }),
    };
    log_choose(floor + holes, holes)
        + AllowedCells { either: floor, ..allowed }.log_ways(red, blue)
        + log_choose(for_stars, family.stars)
        + if family.has_targets { for_targets.log_ways(red, blue) } else { 0.0 }
}

fn no_board(family: &Family) -> Error {
    let error =
        Error::invalid_request("no board can have these numbers of walls, thin walls and pieces");
    match family.symmetry {
        Some(_) => {
            error.with_help("with a symmetry, walls come in pairs, unless they lie in the middle")
        }
        None => error
            .with_help("a marble cannot start on a star or on a target of its colour, unless covering is allowed"),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;

    use super::*;
    use crate::WallSymmetry;

    #[test]
    fn the_list_of_a_family_has_each_board_once() {
        let frame: Board = "R.#./.B.O".parse().unwrap();
        let families = [
            Family::new(4, 5),
            Family::around(&frame),
            Family::new(4, 5).symmetry(WallSymmetry::Mirror).thin_walls(0..=2),
            Family::new(4, 4).stars(2),
            Family::new(4, 4).targets().covered(),
        ];
        for family in families {
            let drawer = Drawer::new(&family).unwrap();
            let boards = drawer.every_board().collect_vec();
            let distinct: HashSet<&Board> = boards.iter().collect();
            assert_eq!(distinct.len(), boards.len(), "{family}");
            assert!(boards.len() as u64 <= drawer.arrangements(), "{family}");
            assert!(family.boards().is_none_or(|count| count == boards.len() as u128), "{family}");
            assert!(boards.iter().all(|board| family.contains(board)), "{family}");
            let mut rng = Pcg64Mcg::seed_from_u64(1);
            assert!((0..2000).all(|_| distinct.contains(&drawer.uniformly(&mut rng))), "{family}");
        }
    }
}
