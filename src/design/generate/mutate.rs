//! Random boards, and random small edits of them.

use rand::{RngExt, seq::SliceRandom};
use rand_pcg::Pcg64Mcg;

use super::Shape;
use crate::board::{Board, Tile, Tilt};

/// A board on which every marble has an open way to the hole.
pub(super) fn random_board(shape: &Shape, wall_share: f64, rng: &mut Pcg64Mcg) -> Board {
    let Shape { rows, cols, red, blue, .. } = *shape;
    let mut tiles = vec![Tile::Wall; rows * cols];
    let mut inner: Vec<usize> =
        (1..rows - 1).flat_map(|row| (1..cols - 1).map(move |col| row * cols + col)).collect();
    inner.shuffle(rng);
    // Open cells in random order, and go on until the hole's region has room for the marbles.
    let mut open = 1 + ((1.0 - wall_share) * (inner.len() - 1) as f64) as usize;
    let mut region = loop {
        inner[..open].iter().for_each(|&at| tiles[at] = Tile::Floor);
        tiles[inner[0]] = Tile::Hole;
        let region = around_hole(&tiles, cols);
        if region.len() > red + blue {
            break region;
        }
        open += 1;
    };
    region[1..].shuffle(rng);
    for (index, &at) in region[1..=red + blue].iter().enumerate() {
        tiles[at] = if index < red { Tile::Red } else { Tile::Blue };
    }
    Board::new(tiles, cols).expect("the shape was checked")
}

/// One or two edits away from `board`, or `None` if the draw changed nothing or shut a marble in.
pub(super) fn mutate(board: &Board, rng: &mut Pcg64Mcg) -> Option<Board> {
    let (rows, cols) = (board.rows(), board.cols());
    let mut tiles = board.tiles().to_vec();
    // Ranges of `u32`, so that a seed means the same on every platform.
    let inner = |rng: &mut Pcg64Mcg| {
        rng.random_range(1..rows as u32 - 1) as usize * cols
            + rng.random_range(1..cols as u32 - 1) as usize
    };
    for _ in 0..rng.random_range(1..=2) {
        let at = inner(rng);
        let other = match rng.random_range(0..100) {
            0..45 => {
                tiles[at] = match tiles[at] {
                    Tile::Wall => Tile::Floor,
                    Tile::Floor => Tile::Wall,
                    other => other,
                };
                continue;
            }
            45..75 => {
                at + cols * rng.random_range(0..3_u32) as usize
                    + rng.random_range(0..3_u32) as usize
                    - cols
                    - 1
            }
            75..85 => inner(rng),
            85..93 => tiles.iter().position(|&tile| tile == Tile::Hole)?,
            _ => {
                let position = board.position();
                position[rng.random_range(0..position.len() as u32) as usize].at.into()
            }
        };
        if board.is_inner(other) {
            tiles.swap(at, other);
        }
    }
    let marbles =
        |cells: &mut dyn Iterator<Item = Tile>| cells.filter(|tile| tile.is_marble()).count();
    let is_playable = || {
        marbles(&mut around_hole(&tiles, cols).into_iter().map(|at| tiles[at]))
            == marbles(&mut tiles.iter().copied())
    };
    (tiles != board.tiles() && is_playable())
        .then(|| Board::new(tiles, cols).expect("no piece was added or removed"))
}

/// The board with walls in place of any floor that is shut off from the hole.
pub(super) fn without_pockets(board: &Board) -> Board {
    let mut tiles = vec![Tile::Wall; board.tiles().len()];
    for at in around_hole(board.tiles(), board.cols()) {
        tiles[at] = board.tiles()[at];
    }
    Board::new(tiles, board.cols()).expect("every marble is in the hole's region")
}

/// The hole, then every cell that no wall parts from it.
fn around_hole(tiles: &[Tile], cols: usize) -> Vec<usize> {
    let mut is_open: Vec<bool> =
        tiles.iter().map(|&tile| !matches!(tile, Tile::Wall | Tile::Hole)).collect();
    let mut region = Vec::with_capacity(tiles.len());
    region.extend(tiles.iter().position(|&tile| tile == Tile::Hole));
    let mut next = 0;
    while let Some(&at) = region.get(next) {
        next += 1;
        let neighbours = Tilt::ALL.map(|tilt| at.wrapping_add_signed(tilt.step(cols)));
        region.extend(
            neighbours.into_iter().filter(|&neighbour| std::mem::take(&mut is_open[neighbour])),
        );
    }
    region
}
