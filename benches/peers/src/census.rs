//! A straightforward census of the classic boards of one square size. Each terrain (a hole and a
//! set of walls) stands for all its rotations and mirror images, and one backward search solves
//! every placement of the marbles on it.

use std::collections::{BTreeMap, VecDeque};

use crate::puzzle::{Puzzle, State};

/// The number of boards for each pair of a wall count and optimal moves. The moves are `u32::MAX`
/// for a board that cannot be won.
type Table = BTreeMap<(u32, u32), u64>;

/// Returns the rows that `tiltgraph census` prints for boards of `side` by `side` cells, without
/// the header and the examples.
pub fn rows(side: usize) -> Vec<String> {
    let inner = side - 2;
    let symmetries = symmetries(inner);
    let mut table = Table::new();
    for hole in 0..inner * inner {
        for walls in (0..1_u64 << (inner * inner)).filter(|walls| walls >> hole & 1 == 0) {
            let images = symmetries.map_terrain(hole, walls);
            if images.iter().all(|&image| image >= (hole, walls)) {
                let same = images.iter().filter(|&&image| image == (hole, walls)).count();
                for moves in judge_placements(side, hole, walls) {
                    *table.entry((walls.count_ones(), moves)).or_default() += 8 / same as u64;
                }
            }
        }
    }
    let row = |((walls, moves), boards)| match moves {
        u32::MAX => format!("{walls},1,1,,{boards}"),
        _ => format!("{walls},1,1,{moves},{boards}"),
    };
    table.into_iter().map(row).collect()
}

/// For each of the eight symmetries of a square, the cell to which it maps each inner cell.
struct Symmetries([Vec<usize>; 8]);

fn symmetries(inner: usize) -> Symmetries {
    Symmetries(std::array::from_fn(|turn| {
        let image = |cell: usize| {
            let row = if turn & 1 == 0 { cell / inner } else { inner - 1 - cell / inner };
            let col = if turn & 2 == 0 { cell % inner } else { inner - 1 - cell % inner };
            if turn & 4 == 0 { row * inner + col } else { col * inner + row }
        };
        (0..inner * inner).map(image).collect()
    }))
}

impl Symmetries {
    fn map_terrain(&self, hole: usize, walls: u64) -> [(usize, u64); 8] {
        self.0.each_ref().map(|images| {
            let moved = images.iter().enumerate().map(|(cell, image)| (walls >> cell & 1) << image);
            (images[hole], moved.sum())
        })
    }
}

/// Returns the optimal moves for each placement of one red and one blue marble. `hole` is the index
/// of an inner cell, and `walls` is a bit mask of inner cells.
fn judge_placements(side: usize, hole: usize, walls: u64) -> Vec<u32> {
    let inner = side - 2;
    let outer = |cell: usize| (cell / inner + 1) * side + cell % inner + 1;
    let mut cells = vec![b'#'; side * side];
    let mut floor = Vec::new();
    for cell in (0..inner * inner).filter(|&cell| walls >> cell & 1 == 0 && cell != hole) {
        cells[outer(cell)] = b'.';
        floor.push(outer(cell) as u16);
    }
    cells[outer(hole)] = b'O';
    let puzzle = Puzzle::<u16, 2>::new(cells, side as isize);

    let mut placements = Vec::new();
    for &red in &floor {
        for &blue in floor.iter().filter(|&&blue| blue != red) {
            let mut marbles = [2 * red, 2 * blue + 1];
            marbles.sort_unstable();
            placements.push(marbles);
        }
    }
    placements.sort_unstable();

    let mut moves = vec![u32::MAX; placements.len()];
    let mut sources = vec![Vec::new(); placements.len()];
    let mut queue = VecDeque::new();
    for (index, &marbles) in placements.iter().enumerate() {
        for direction in 0..4 {
            match puzzle.tilt(State::Playing(marbles), direction) {
                Some(State::Playing(after)) => {
                    sources[placements.partition_point(|&other| other < after)].push(index);
                }
                Some(State::Won) => {
                    moves[index] = 1;
                    queue.push_back(index);
                }
                Some(State::Lost) | None => {}
            }
        }
    }
    while let Some(index) = queue.pop_front() {
        for &source in &sources[index] {
            if moves[source] == u32::MAX {
                moves[source] = moves[index] + 1;
                queue.push_back(source);
            }
        }
    }
    moves
}
