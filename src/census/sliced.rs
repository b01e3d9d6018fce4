//! Counting by length for boards with one red marble and at most one blue, by bit slicing.
//!
//! Only the floor that is connected to the hole affects a board's length. That floor and the hole
//! form a *region*, and the walls that enclose it are its *border*. The remaining cells, marked
//! `?`, can be walls or floor without changing anything inside:
//!
//! ```text
//! O . #      the region is the hole and 2 floor cells
//! . # ?      the border is 3 walls
//! # ? ?      the other 3 cells are free to be either
//! ```
//!
//! This method therefore solves each region once, and counts the terrains that contain it with a
//! binomial coefficient. Among boards with 4 walls, the region above is in C(3, 1) = 3 terrains,
//! each of which has 2 floor cells outside the region. The 12 placements of a red and a blue marble
//! on each terrain are of three kinds:
//!
//! | Red | Blue | Placements | Length |
//! |---|---|---|---|
//! | Inside | Inside | 2 × 1 | Found by the search |
//! | Inside | Outside | 2 × 2 | That of red alone, since blue can neither block nor drop |
//! | Outside | Anywhere | 2 × 3 | None, since red cannot reach the hole |
//!
//! `regions` lists the regions, and `region_search` solves them in batches of 256, with one region
//! in each bit of a vector. The multipliers depend only on a region's numbers of floor and border
//! cells. Regions that agree in both form a *class*, and the counts of a class are summed first and
//! multiplied once, at the end.

use super::{
    bits::Bits,
    method::Method,
    region_search::{Inside, Lines, RegionSearch, UNSOLVABLE},
    regions::{Region, Regions},
    tally::{LengthKey, Tally},
};
use crate::{
    budget::Budget,
    error::Error,
    family::{Family, PieceCounts, choose},
    levels::Starts,
    support::{bit_set::members, vectors::with_wide_vectors},
};

#[derive(Clone, Copy, Default)]
struct Count {
    /// The sum of the weights of the placements, or of the regions in `Scratch::regions`.
    placements: u64,
    /// The first unit that added to this count, and the region that it added. The row's example is
    /// built from them.
    first: Option<(usize, Region)>,
}

impl Count {
    #[inline(always)]
    fn add(&mut self, placements: u64, unit: usize, region: &Region) {
        self.placements += placements;
        self.first.get_or_insert((unit, *region));
    }
}

/// One thread's counts so far, and the batch of regions that it is filling. The index of a class is
/// `floor * cells + border`, where `cells` is the number of inner cells.
#[derive(Default)]
pub(super) struct Scratch {
    /// The weighted number of regions in each class.
    regions: Vec<Count>,
    /// `placements[moves][inside][class]` counts the placements that take `moves`. Those that
    /// cannot win are at the index [`UNSOLVABLE`].
    placements: Vec<[Vec<Count>; 2]>,
    /// The regions that are waiting to be solved. There are at most [`Bits::COUNT`].
    batch: Vec<Region>,
    /// The weight and the class of each region in `batch`.
    weights_and_classes: Vec<(u64, usize)>,
    search: RegionSearch,
}

pub(super) struct Sliced<'a> {
    family: &'a Family,
    regions: Regions,
    lines: Lines,
}

impl<'a> Sliced<'a> {
    /// Returns whether this method can count `family`.
    pub fn fits(family: &Family) -> bool {
        *family.red.end() == 1 && *family.blue.end() <= 1 && family.inner_cells() <= 64
    }

    pub fn new(family: &'a Family) -> Self {
        let regions = Regions::new(family);
        Self { family, lines: Lines::new(regions.grid), regions }
    }

    /// Solves and counts the batch with the widest vectors that the processor has, and empties it.
    fn flush_batch(&self, unit: usize, scratch: &mut Scratch) {
        with_wide_vectors(
            #[inline(always)]
            || self.search_batch(unit, scratch),
        );
        scratch.batch.clear();
        scratch.weights_and_classes.clear();
    }

    #[inline(always)]
    fn search_batch(&self, unit: usize, scratch: &mut Scratch) {
        let Scratch { regions, placements, batch, weights_and_classes, search } = scratch;
        let add = |counts: &mut [Vec<Count>; 2], inside: Inside, bit: usize, count: u64| {
            let (weight, class) = weights_and_classes[bit];
            counts[inside as usize][class].add(weight * count, unit, &batch[bit]);
        };
        search.start(&self.lines, self.regions.hole_of(unit), *self.family.blue.end() > 0, batch);
        for moves in 1.. {
            while placements.len() <= moves {
                placements.push([(); 2].map(|()| vec![Count::default(); regions.len()]));
            }
            let counts = &mut placements[moves];
            if !search.step(|inside, bit, count| add(counts, inside, bit, count)) {
                break;
            }
        }
        let counts = &mut placements[UNSOLVABLE];
        search.count_rest(|inside, bit, count| add(counts, inside, bit, count));
    }

    /// Adds `ways` boards for each placement in `count` to the row for `pieces` and `moves`.
    ///
    /// The search does not record which placement had which length. If the row needs an example,
    /// the ordinary engine finds one on a terrain that contains the count's first region.
    fn add(
        &self,
        tally: &mut Tally<LengthKey>,
        pieces: PieceCounts,
        moves: usize,
        count: Count,
        ways: u64,
    ) {
        let Some((unit, region)) = count.first else { return };
        let moves = Some(moves).filter(|&moves| moves != UNSOLVABLE);
        tally.add((pieces, moves), count.placements * ways, unit, || {
            let elsewhere = members(self.regions.all_cells() & !region.open & !region.border);
            let mut walls: Vec<usize> =
                members(region.border).chain(elsewhere).take(pieces.walls).collect();
            walls.sort_unstable();
            let budget = Budget::on_one_thread(usize::MAX);
            let first = self.regions.grid.first_board(self.regions.hole_of(unit), &walls, pieces);
            let found = Starts::new(&first, budget).ok().and_then(|starts| {
                Some(starts.board(starts.optimal_moves().position(|other| other == moves)?))
            });
            found.expect("the ordinary engine agrees with the census")
        });
    }
}

impl Method for Sliced<'_> {
    type Key = LengthKey;
    type Scratch = Scratch;

    fn units(&self) -> usize {
        self.regions.units()
    }

    fn count(
        &self,
        unit: usize,
        scratch: &mut Scratch,
        _: &mut Tally<LengthKey>,
        budget: Budget,
    ) -> Result<(), Error> {
        let cells = self.regions.grid.cells();
        scratch.regions.resize(cells * cells, Count::default());
        self.regions.visit(unit, |region, weight| {
            let floor = region.open.count_ones() as usize - 1;
            let class = floor * cells + region.border.count_ones() as usize;
            scratch.regions[class].add(weight, unit, &region);
            scratch.batch.push(region);
            scratch.weights_and_classes.push((weight, class));
            if scratch.batch.len() == Bits::COUNT && budget.is_cancelled() {
                scratch.batch.clear();
                scratch.weights_and_classes.clear();
            } else if scratch.batch.len() == Bits::COUNT {
                self.flush_batch(unit, scratch);
            }
        });
        if !scratch.batch.is_empty() {
            self.flush_batch(unit, scratch);
        }
        budget.check_cancelled()
    }

    /// Multiplies the counts of each class by the ways to fill the cells outside its regions, as
    /// the module's comment describes, and adds the resulting boards to `tally`.
    fn finish(&self, scratch: Scratch, tally: &mut Tally<LengthKey>) {
        let cells = self.regions.grid.cells();
        for (class, regions) in
            scratch.regions.iter().enumerate().filter(|(_, count)| count.first.is_some())
        {
            let (floor, border) = (class / cells, class % cells);
            let by_moves = |inside: Inside| {
                scratch
                    .placements
                    .iter()
                    .map(move |counts| counts[inside as usize][class])
                    .enumerate()
            };
            let free = self.family.free_cells() - floor - border;
            for pieces in self
                .family
                .piece_counts()
                .filter(|pieces| (border..=border + free).contains(&pieces.walls))
            {
                let wall_sets =
                    choose(free, pieces.walls - border).expect("it is under 2^64") as u64;
                let outside = (free + border - pieces.walls) as u64;
                let has_blue = pieces.blue == 1;
                for (moves, count) in by_moves(Inside::Both).filter(|_| has_blue) {
                    self.add(tally, pieces, moves, count, wall_sets);
                }
                for (moves, count) in by_moves(Inside::RedAlone) {
                    self.add(
                        tally,
                        pieces,
                        moves,
                        count,
                        wall_sets * if has_blue { outside } else { 1 },
                    );
                }
                let blue_places =
                    if has_blue { (floor as u64 + outside).saturating_sub(1) } else { 1 };
                self.add(tally, pieces, UNSOLVABLE, *regions, wall_sets * outside * blue_places);
            }
        }
    }
}
