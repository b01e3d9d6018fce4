//! Boards drawn at random from a family.

use itertools::Itertools;
use rand::{RngExt, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;

use super::{
    Family, PieceCounts,
    ways::{Cases, NO_WAY, Places, Room, log_choose},
};
use crate::{
    board::{Board, BoardBuilder, Cell, Colour, Tile},
    error::Error,
};

pub(crate) struct Drawer<'a> {
    family: &'a Family,
    /// What every board has before anything is drawn.
    bare: BoardBuilder,
    /// Where the marbles of that board can start.
    room: Room<Vec<Cell>>,
    /// Where a thin wall can be added.
    pub sides: Vec<(Cell, Cell)>,
    wall_places: Places<Cell>,
    thin_wall_places: Places<(Cell, Cell)>,
    makeups: Cases<PieceCounts>,
    thin_wall_counts: Cases<usize>,
}

impl<'a> Drawer<'a> {
    /// It fails if the family has no board.
    pub fn new(family: &'a Family) -> Result<Self, Error> {
        family.check()?;
        let bare = bare_board(family);
        let mut floor: Vec<Cell> =
            family.cells().filter(|&cell| bare.tile(cell) == Some(Tile::Floor)).collect();
        let room = room_for_marbles(family, &floor);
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
        let ways = |makeup: PieceCounts| {
            by_walls[makeup.walls] + log_ways_for_pieces(family, room.sizes(), makeup)
        };
        let makeups = Cases::new(family.piece_counts().map(|makeup| (makeup, ways(makeup))));
        let counts = *family.thin_walls.start()..=sides.len().min(*family.thin_walls.end());
        let thin_wall_counts =
            Cases::new(counts.map(|count| (count, thin_wall_places.log_ways(count))));
        let (makeups, thin_wall_counts) =
            makeups.zip(thin_wall_counts).ok_or_else(|| no_board(family))?;
        Ok(Self {
            family,
            bare,
            room,
            sides,
            wall_places,
            thin_wall_places,
            makeups,
            thin_wall_counts,
        })
    }

    /// Every board of the family is as likely as any other.
    pub fn evenly(&self, rng: &mut Pcg64Mcg) -> Board {
        loop {
            if let Some(board) =
                self.place(self.makeups.pick(rng), self.thin_wall_counts.pick(rng), rng)
            {
                return board;
            }
        }
    }

    /// A board to climb from, with about that share of walls as far as the family allows.
    pub fn with_walls(&self, share: f64, rng: &mut Pcg64Mcg) -> Board {
        let wanted = (share * self.family.free_cells() as f64) as usize;
        let makeups = self.makeups.cases.iter().copied();
        let fitting = makeups.min_set_by_key(|makeup| makeup.walls.abs_diff(wanted));
        let counts = &self.thin_wall_counts.cases;
        let few = counts.partition_point(|&count| count <= counts[0] + self.sides.len() / 4);
        let makeup = *fitting.choose(rng).expect("a family has a makeup");
        let thin_walls = counts[rng.random_range(0..few as u32) as usize];
        self.place(makeup, thin_walls, rng).unwrap_or_else(|| self.evenly(rng))
    }

    /// It is `None` if the board is already won.
    fn place(&self, makeup: PieceCounts, thin_walls: usize, rng: &mut Pcg64Mcg) -> Option<Board> {
        let (family, PieceCounts { walls, red, blue }) = (self.family, makeup);
        let mut board = self.bare.clone();
        for cell in self.wall_places.pick(walls, rng)? {
            board.set(cell, Tile::Wall);
        }
        for (first, second) in self.thin_wall_places.pick(thin_walls, rng)? {
            board.add_thin_wall(first, second);
        }
        let still_empty = |board: &BoardBuilder| -> Vec<Cell> {
            self.room
                .either
                .iter()
                .copied()
                .filter(|&cell| board.tile(cell) == Some(Tile::Floor))
                .collect()
        };
        if family.has_hole() && family.hole.is_none() {
            board.set(*still_empty(&board).choose(rng)?, Tile::Hole);
        }

        let Room { red_only, blue_only, .. } = &self.room;
        let room = Room {
            red_only: red_only.clone(),
            blue_only: blue_only.clone(),
            either: still_empty(&board),
        };
        let [reds, blues] = room.pick(red, blue, rng)?;
        for (cells, tile) in [(&reds, Tile::Red), (&blues, Tile::Blue)] {
            cells.iter().for_each(|&cell| _ = board.set(cell, tile));
        }
        if family.stars > 0 || family.has_targets {
            let empty = still_empty(&board);
            self.place_goals(&mut board, [reds, blues, empty], rng)?;
        }
        board.finish().ok()
    }

    fn place_goals(
        &self,
        board: &mut BoardBuilder,
        [reds, blues, empty]: [Vec<Cell>; 3],
        rng: &mut Pcg64Mcg,
    ) -> Option<()> {
        let family = self.family;
        let for_stars =
            if family.may_cover { [&empty[..], &blues].concat() } else { empty.clone() };
        for_stars.sample(rng, family.stars).for_each(|&cell| _ = board.add_star(cell));
        if family.has_targets {
            let (red, blue) = (reds.len(), blues.len());
            let room = match family.may_cover {
                true => Room { either: [reds, blues, empty].concat(), ..Room::default() },
                false => Room { red_only: blues, blue_only: reds, either: empty },
            };
            for (cells, colour) in
                room.pick(red, blue, rng)?.iter().zip([Colour::Red, Colour::Blue])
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

/// A frame's stars and targets keep marbles away, unless those may cover them.
fn room_for_marbles(family: &Family, floor: &[Cell]) -> Room<Vec<Cell>> {
    let mut room = Room::<Vec<Cell>>::default();
    for &cell in floor {
        let has_star = family.frame.iter().flat_map(Board::stars).any(|star| star == cell);
        let target = family.frame.iter().flat_map(Board::targets).find(|target| target.0 == cell);
        match (has_star, target.map(|target| target.1), family.may_cover) {
            (true, _, false) => {}
            (true, _, true) | (false, Some(Colour::Red), false) => room.blue_only.push(cell),
            (false, Some(Colour::Blue), false) => room.red_only.push(cell),
            (false, ..) => room.either.push(cell),
        }
    }
    room
}

/// The ways to place all else, once the walls stand. It follows [`Drawer::place`].
fn log_ways_for_pieces(
    family: &Family,
    room: Room<usize>,
    PieceCounts { walls, red, blue }: PieceCounts,
) -> f64 {
    let holes = usize::from(family.has_hole() && family.hole.is_none());
    let Some(floor) = room.either.checked_sub(walls + holes) else { return NO_WAY };
    let empty = floor.saturating_sub(red + blue);
    let (for_stars, for_targets) = match family.may_cover {
        true => (empty + blue, Room { either: floor, ..Room::default() }),
        false => (empty, Room { red_only: blue, blue_only: red, either: empty }),
    };
    log_choose(floor + holes, holes)
        + Room { either: floor, ..room }.log_ways(red, blue)
        + log_choose(for_stars, family.stars)
        + if family.has_targets { for_targets.log_ways(red, blue) } else { 0.0 }
}

fn no_board(family: &Family) -> Error {
    let error = Error::invalid_request("no board has so many walls, thin walls and pieces");
    match family.symmetry {
        Some(_) => {
            error.with_help("with a symmetry, walls come in pairs, unless they lie in the middle")
        }
        None => error
            .with_help("a marble starts beside its stars and targets, unless it may cover them"),
    }
}
