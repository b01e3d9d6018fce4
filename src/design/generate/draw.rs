//! Boards drawn at random from a family.

use rand::{
    RngExt,
    distr::{Distribution, weighted::WeightedIndex},
    seq::{IndexedRandom, SliceRandom},
};
use rand_pcg::Pcg64Mcg;

use crate::board::{Board, BoardBuilder, Cell, Colour, Family, Makeup, Tile};

pub(crate) struct Drawer<'a> {
    family: &'a Family,
    pub sides: Vec<(Cell, Cell)>,
    makeups: Vec<Makeup>,
    by_boards: WeightedIndex<f64>,
    /// From the fewest thin walls allowed.
    by_thin_walls: WeightedIndex<f64>,
}

impl<'a> Drawer<'a> {
    /// The family must have passed its check.
    pub fn new(family: &'a Family) -> Self {
        let sides = family.sides();
        let mut log_factorials = vec![0.0];
        for n in 1..=family.inner_cells().max(sides.len()) {
            log_factorials.push(log_factorials[n - 1] + (n as f64).ln());
        }
        let log_choose =
            |n: usize, k: usize| log_factorials[n] - log_factorials[k] - log_factorials[n - k];
        let log_boards = |&Makeup { walls, red, blue }: &Makeup| {
            let floor = family.room() - walls;
            let marbles = log_choose(floor, red) + log_choose(floor - red, blue);
            let targets = if family.has_targets { marbles } else { 0.0 };
            log_choose(family.room(), walls)
                + marbles
                + targets
                + log_choose(floor - red, family.stars)
        };
        let makeups: Vec<Makeup> = family.makeups().collect();
        let thin_walls = *family.thin_walls.start()..=sides.len().min(*family.thin_walls.end());
        Self {
            by_boards: weighted(makeups.iter().map(log_boards).collect()),
            by_thin_walls: weighted(
                thin_walls.map(|count| log_choose(sides.len(), count)).collect(),
            ),
            family,
            sides,
            makeups,
        }
    }

    /// Every board of the family is as likely as any other.
    pub fn evenly(&self, rng: &mut Pcg64Mcg) -> Board {
        loop {
            let makeup = self.makeups[self.by_boards.sample(rng)];
            if let Some(board) = self.place(makeup, self.by_thin_walls.sample(rng), rng) {
                return board;
            }
        }
    }

    /// A board to climb from, with about that share of walls as far as the family allows.
    pub fn with_walls(&self, share: f64, rng: &mut Pcg64Mcg) -> Board {
        let wanted = (share * self.family.room() as f64) as usize;
        let nearest = self
            .makeups
            .iter()
            .map(|makeup| makeup.walls)
            .min_by_key(|walls| walls.abs_diff(wanted));
        let fitting: Vec<Makeup> =
            self.makeups.iter().copied().filter(|makeup| Some(makeup.walls) == nearest).collect();
        let spare_sides =
            self.sides.len().min(*self.family.thin_walls.end()) - self.family.thin_walls.start();
        loop {
            let makeup = *fitting.choose(rng).expect("a family has a makeup");
            let more_thin_walls =
                rng.random_range(0..=spare_sides.min(self.sides.len() / 4) as u32);
            if let Some(board) = self.place(makeup, more_thin_walls as usize, rng) {
                return board;
            }
        }
    }

    /// It is `None` if the board is already won.
    fn place(&self, makeup: Makeup, more_thin_walls: usize, rng: &mut Pcg64Mcg) -> Option<Board> {
        let family = self.family;
        let mut board = BoardBuilder::new(family.rows, family.cols);
        let mut cells: Vec<Cell> =
            family.cells().filter(|&cell| Some(cell) != family.hole).collect();
        cells.shuffle(rng);
        if family.has_hole() {
            board.set(family.hole.or_else(|| cells.pop())?, Tile::Hole);
        }
        let (walls, floor) = cells.split_at(makeup.walls);
        let colours = || {
            std::iter::repeat_n(Colour::Red, makeup.red)
                .chain(std::iter::repeat_n(Colour::Blue, makeup.blue))
        };
        for &cell in walls {
            board.set(cell, Tile::Wall);
        }
        for (&cell, colour) in floor.iter().zip(colours()) {
            board.set(cell, colour.marble());
        }
        for &cell in floor[makeup.red..].sample(rng, family.stars) {
            board.add_star(cell);
        }
        if family.has_targets {
            for (&cell, colour) in floor.sample(rng, makeup.red + makeup.blue).zip(colours()) {
                board.add_target(cell, colour);
            }
        }
        for &(first, second) in self.sides.sample(rng, family.thin_walls.start() + more_thin_walls)
        {
            board.add_thin_wall(first, second);
        }
        board.finish().ok()
    }
}

/// The weights are given as logarithms, since they can be past any number's range.
fn weighted(logarithms: Vec<f64>) -> WeightedIndex<f64> {
    let largest = logarithms.iter().copied().fold(f64::MIN, f64::max);
    WeightedIndex::new(logarithms.into_iter().map(|logarithm| (logarithm - largest).exp()))
        .expect("one weight is 1")
}
