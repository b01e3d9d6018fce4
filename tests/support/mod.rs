//! Test boards, functions that transform them, and the reference simulator.
//!
//! A *layout* is a board on one line, with `/` between its rows, such as `#####/#R.O#/#####`. Any
//! lists of thin walls, targets and stars follow the rows.
#![allow(dead_code)]

pub mod simulator;

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;

/// The built-in example, which has 15 states and 3 dead ends, and is won by `RULDRDL`.
pub const EXAMPLE: &str = "#######/#.##..#/#.....#/#R#...#/##..O.#/#B..###/#######";
/// A board with 98,045 states, whose search is wide enough to be split between threads.
pub const MEDIUM: &str = include_str!("../../benches/boards/medium.txt");

/// The shapes of random boards, as (rows, columns, fraction of walls, red marbles, blue marbles,
/// holes). Together they cover the two-byte packing, states of 1, 2, 4 and 9 words, and the
/// narrowest, widest and tallest boards.
pub const SHAPES: [(usize, usize, f64, usize, usize, usize); 14] = [
    (10, 10, 0.2, 1, 1, 1),
    (3, 9, 0.1, 1, 1, 1),
    (16, 16, 0.3, 1, 1, 2),
    (12, 12, 0.2, 1, 0, 1),
    (17, 16, 0.3, 1, 1, 2),
    (7, 7, 0.2, 2, 2, 1),
    (8, 8, 0.3, 2, 0, 3),
    (6, 7, 0.2, 6, 4, 1),
    (8, 8, 0.3, 29, 3, 1),
    (66, 3, 0.05, 20, 12, 1),
    (3, 66, 0.1, 31, 1, 3),
    (5, 66, 0.4, 2, 1, 2),
    (66, 66, 0.75, 3, 2, 200),
    (66, 66, 0.85, 22, 10, 20),
];

pub fn rng(seed: u64) -> Pcg64 {
    Pcg64::seed_from_u64(seed)
}

/// Returns a random layout of `shape`, whose fields are described at [`SHAPES`].
pub fn random_layout(rng: &mut Pcg64, shape: (usize, usize, f64, usize, usize, usize)) -> String {
    let (rows, cols, walls, red, blue, holes) = shape;
    let mut grid = vec![vec!['#'; cols]; rows];
    let mut inner: Vec<_> =
        (1..rows - 1).flat_map(|row| (1..cols - 1).map(move |col| (row, col))).collect();
    inner.shuffle(rng);
    let pieces = "R".repeat(red) + &"B".repeat(blue) + &"O".repeat(holes);
    let mut pieces = pieces.chars();
    for (row, col) in inner {
        grid[row][col] = pieces.next().unwrap_or(if rng.random_bool(walls) { '#' } else { '.' });
    }
    grid.iter().map(String::from_iter).collect::<Vec<_>>().join("/")
}

/// Returns `each` random layouts for every shape in [`SHAPES`]. None has more than 600 states.
pub fn assorted(each: usize) -> Vec<String> {
    let mut rng = rng(1);
    let is_small = |layout: &String| simulator::simulate(layout, 600).is_some();
    let mut layouts = Vec::new();
    for shape in SHAPES {
        layouts.extend(
            std::iter::repeat_with(|| random_layout(&mut rng, shape)).filter(is_small).take(each),
        );
    }
    layouts
}

/// Returns `count` random layouts that cycle through the 16 combinations of thin walls, targets,
/// stars and holes. None has more than 600 states.
pub fn assorted_rules(count: usize) -> Vec<String> {
    let mut rng = rng(4);
    let sizes = [(5, 5), (6, 7), (7, 7), (4, 40), (18, 18)];
    let marbles = [(1, 0), (1, 1), (2, 1), (3, 2), (5, 1), (1, 0), (4, 0)];
    let mut layouts = Vec::new();
    while layouts.len() < count {
        let mix = layouts.len();
        let [thin_walls, targets, stars, hole] = [1, 2, 4, 8].map(|bit| mix & bit != 0);
        let (rows, cols) = sizes[rng.random_range(0..sizes.len())];
        let (red, blue) = marbles[mix % marbles.len()];
        let holes = usize::from(hole || !(targets || stars));
        let mut layout = random_layout(&mut rng, (rows, cols, 0.15, red, blue, holes));
        let holding = |symbols: &str| -> Vec<(usize, usize)> {
            let places = layout.match_indices(|symbol| symbols.contains(symbol));
            places.map(|(at, _)| (at / (cols + 1), at % (cols + 1))).collect()
        };
        let (open, floor, not_red) = (holding(".RBO"), holding(".RB"), holding(".B"));
        let name = |&(row, col): &(usize, usize)| format!("r{row}c{col}");
        let mut some = |cells: &[(usize, usize)], count: usize| -> Vec<(usize, usize)> {
            let mut cells = cells.to_vec();
            cells.shuffle(&mut rng);
            cells.into_iter().take(count).collect()
        };
        let names = |cells: &[(usize, usize)]| -> Vec<String> {
            cells.iter().collect::<BTreeSet<_>>().into_iter().map(name).collect()
        };
        let mut walls = some(&open, usize::from(thin_walls) * (1 + open.len() / 5));
        walls.sort();
        let beyond = |&(row, col): &(usize, usize)| {
            if (row + col + mix) % 2 == 0 { (row + 1, col) } else { (row, col + 1) }
        };
        let goals = some(&floor, usize::from(targets) * (1 + blue.min(mix / 16 % 2)));
        let lists = [
            (
                "thin walls",
                walls
                    .iter()
                    .map(|cell| format!("{}-{}", name(cell), name(&beyond(cell))))
                    .collect(),
            ),
            ("red targets", names(&goals[..goals.len().min(1)])),
            ("blue targets", names(&goals[goals.len().min(1)..])),
            ("stars", names(&some(&not_red, usize::from(stars) * 3))),
        ];
        let has_room = !not_red.is_empty();
        for (list, items) in lists.iter().filter(|(_, items)| !items.is_empty()) {
            layout += &format!("/{list}: {}", items.join(" "));
        }
        if has_room && !simulator::is_won(&layout) && simulator::simulate(&layout, 600).is_some() {
            layouts.push(layout);
        }
    }
    layouts
}

/// Returns `layout` in the online judge's format: a size line, and then one line for each row.
pub fn judge_text(layout: &str) -> String {
    let rows: Vec<&str> = layout.split('/').filter(|line| !line.contains(':')).collect();
    format!("{} {}\n{}\n", rows.len(), rows[0].len(), layout.replace('/', "\n"))
}

/// Returns `layout`, which must have no lists, rotated a quarter turn clockwise.
pub fn rotated(layout: &str) -> String {
    let rows: Vec<&[u8]> = layout.split('/').map(str::as_bytes).collect();
    let column = |col: usize| rows.iter().rev().map(|row| char::from(row[col])).collect::<String>();
    (0..rows[0].len()).map(column).collect::<Vec<_>>().join("/")
}

/// Returns `layout`, which must have no lists, flipped from top to bottom.
pub fn mirrored(layout: &str) -> String {
    layout.rsplit('/').collect::<Vec<_>>().join("/")
}
