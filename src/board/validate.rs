//! The checks that turn a [`BoardBuilder`] into a valid [`Board`].

use std::collections::BTreeSet;

use super::{
    Board, BoardBuilder, BoardLimits, Cell, Colour, Goal, Marble, Marbles, Target, Terrain,
    ThinWall, Tile, TileIndex,
};
use crate::{error::Error, support::wording::counted};

/// The reason why a board is invalid.
pub(crate) struct Fault {
    pub error: Error,
    /// The list item that caused the error, if any, so that the reader can point to it in the text.
    pub culprit: Option<ListItem>,
}

/// One item of the lists that follow a board's rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ListItem {
    /// A thin wall, with its two cells in reading order.
    ThinWall(Cell, Cell),
    Target(Cell, Colour),
    Star(Cell),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { error, culprit: None }
    }
}

impl ListItem {
    fn blame(self, error: Error) -> Fault {
        Fault { error, culprit: Some(self) }
    }
}

pub(super) fn into_board(mut draft: BoardBuilder) -> Result<Board, Fault> {
    BoardLimits::ANY.check_size(draft.rows, draft.cols)?;
    if let Some(cell) = draft.misplaced {
        return Err(Error::invalid(format!("{cell} is not inside the outer wall")).into());
    }
    let thin_walls = thin_walls(&draft)?;
    let stars = stars(&draft)?;
    let marbles = take_marbles(&mut draft.tiles)?;
    let targets = targets(&draft, &marbles)?;
    let terrain = Terrain { ground: draft.tiles.into(), cols: draft.cols, thin_walls, targets };
    let board = Board { terrain: terrain.into(), marbles, stars };

    if board.goal() == Goal::Drop && board.count(Tile::Hole) == 0 {
        let help = "mark a hole with `O`, or list targets or stars under the rows";
        return Err(Error::invalid("the board has no hole, target or star").with_help(help).into());
    }
    if board.count(Tile::Red) == 0 {
        return Err(Error::invalid("the board has no red marble")
            .with_help("mark one with `R`")
            .into());
    }
    if board.meets_goal(&board.position()) {
        let error = Error::invalid("the board is already won: every target is covered");
        let (cell, colour) = draft.targets[0];
        return Err(
            ListItem::Target(cell, colour).blame(error.with_help("move a marble or a target"))
        );
    }
    Ok(board)
}

/// Replaces each marble in `tiles` with floor, and returns the marbles in reading order.
fn take_marbles(tiles: &mut [Tile]) -> Result<Marbles, Error> {
    const CHUNK: usize = 128;
    let mut marbles = Marbles::new();
    for (first, chunk) in (0..).step_by(CHUNK).zip(tiles.chunks_mut(CHUNK)) {
        // Setting the flags and searching them both vectorise, whereas a branch on each tile would
        // often be mispredicted.
        let mut is_marble = [0; CHUNK];
        is_marble.iter_mut().zip(&*chunk).for_each(|(flag, tile)| *flag = tile.is_marble().into());
        for at in memchr::memchr_iter(1, &is_marble) {
            let colour = if chunk[at] == Tile::Red { Colour::Red } else { Colour::Blue };
            marbles.push(Marble { at: (first + at) as TileIndex, colour });
            chunk[at] = Tile::Floor;
        }
    }
    BoardLimits::ANY.check_marbles(marbles.len())?;
    Ok(marbles)
}

fn thin_walls(draft: &BoardBuilder) -> Result<Box<[ThinWall]>, Fault> {
    let mut walls = Vec::new();
    for &(first, second) in &draft.thin_walls {
        let blame = |error| ListItem::ThinWall(first, second).blame(error);
        let wall = ThinWall::between(
            index(draft, first).map_err(blame)?,
            index(draft, second).map_err(blame)?,
        );
        if !first.adjoins(second) {
            let error = Error::invalid(format!("{first} and {second} do not adjoin"));
            return Err(blame(
                error.with_help("a thin wall lies between two cells that share a side"),
            ));
        }
        walls.push(wall);
    }
    walls.sort_unstable();
    walls.dedup();
    Ok(walls.into())
}

fn targets(draft: &BoardBuilder, marbles: &[Marble]) -> Result<Box<[Target]>, Fault> {
    let mut targets: Vec<Target> = Vec::new();
    for &(cell, colour) in &draft.targets {
        let blame = |error| ListItem::Target(cell, colour).blame(error);
        let at = floor_index(draft, cell, "target").map_err(blame)?;
        if targets.iter().any(|target| target.at == at) {
            return Err(blame(Error::invalid(format!("{cell} has two targets"))));
        }
        targets.push(Target { colour, at });
        check_enough_marbles(marbles, &targets, colour).map_err(blame)?;
    }
    targets.sort_unstable();
    Ok(targets.into())
}

fn check_enough_marbles(
    marbles: &[Marble],
    targets: &[Target],
    colour: Colour,
) -> Result<(), Error> {
    let marbles = marbles.iter().filter(|marble| marble.colour == colour).count();
    if targets.iter().filter(|target| target.colour == colour).count() <= marbles {
        return Ok(());
    }
    let (name, marbles) = (colour.name(), counted(marbles, &format!("{} marble", colour.name())));
    Err(Error::invalid(format!("there are more {name} targets than the board's {marbles}")))
}

fn stars(draft: &BoardBuilder) -> Result<Box<[TileIndex]>, Fault> {
    let mut stars = BTreeSet::new();
    for &cell in &draft.stars {
        let blame = |error| ListItem::Star(cell).blame(error);
        let at = floor_index(draft, cell, "star").map_err(blame)?;
        if draft.tile(cell) == Some(Tile::Red) {
            return Err(blame(Error::invalid(format!(
                "a red marble starts on the star at {cell}"
            ))));
        }
        stars.insert(at);
    }
    BoardLimits::ANY.check_stars(stars.len())?;
    Ok(stars.into_iter().collect())
}

fn index(draft: &BoardBuilder, cell: Cell) -> Result<usize, Error> {
    draft.index(cell).ok_or_else(|| {
        Error::invalid(format!("{cell} is off the {}×{} board", draft.rows, draft.cols))
            .with_help(COUNTING_HELP)
    })
}

const COUNTING_HELP: &str =
    "cells count from the outer wall, drawn or not, so the first inside is r1c1";

/// Returns the tile index of `cell`, or an error about the `thing` there if the cell is a wall, a
/// hole or off the board.
fn floor_index(draft: &BoardBuilder, cell: Cell, thing: &str) -> Result<TileIndex, Error> {
    let index = index(draft, cell)?;
    let ground = match draft.tiles[index] {
        Tile::Wall => "wall",
        Tile::Hole => "hole",
        _ => return Ok(index as TileIndex),
    };
    Err(Error::invalid(format!("the {thing} at {cell} is on a {ground}")).with_help(COUNTING_HELP))
}
