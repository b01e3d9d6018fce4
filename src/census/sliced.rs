//! The census of boards with one red marble and at most one blue, by their regions.

use super::{
    bits::Bits,
    method::Method,
    region_search::{Inside, Lines, RegionSearch, UNSOLVABLE},
    regions::{Region, Regions},
    tally::{Length, Tally},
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
    placements: u64,
    /// The first unit with such a placement, and its region there.
    first: Option<(usize, Region)>,
}

impl Count {
    #[inline(always)]
    fn add(&mut self, placements: u64, unit: usize, region: &Region) {
        self.placements += placements;
        self.first.get_or_insert((unit, *region));
    }
}

/// Regions with as many floor and border cells stand for as many terrains. They are one *class*,
/// and are counted together.
#[derive(Default)]
pub(super) struct Scratch {
    /// By class.
    regions: Vec<Count>,
    /// By moves, `Inside` and class.
    placements: Vec<[Vec<Count>; 2]>,
    batch: Vec<Region>,
    /// Of each region of the batch.
    weights_and_classes: Vec<(u64, usize)>,
    search: RegionSearch,
}

pub(super) struct Sliced<'a> {
    family: &'a Family,
    regions: Regions,
    lines: Lines,
}

impl<'a> Sliced<'a> {
    pub fn fits(family: &Family) -> bool {
        *family.red.end() == 1 && *family.blue.end() <= 1 && family.inner_cells() <= 64
    }

    pub fn new(family: &'a Family) -> Self {
        let regions = Regions::new(family);
        Self { family, lines: Lines::new(regions.grid), regions }
    }

    fn judge_batch(&self, unit: usize, scratch: &mut Scratch) {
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

    /// Adds the boards that a count stands for: `ways` for each of its placements.
    fn add(
        &self,
        tally: &mut Tally<Length>,
        makeup: PieceCounts,
        moves: usize,
        count: Count,
        ways: u64,
    ) {
        let Some((unit, region)) = count.first else { return };
        let moves = Some(moves).filter(|&moves| moves != UNSOLVABLE);
        tally.add((makeup, moves), count.placements * ways, unit, || {
            let elsewhere = members(self.regions.all_cells() & !region.open & !region.border);
            let mut walls: Vec<usize> =
                members(region.border).chain(elsewhere).take(makeup.walls).collect();
            walls.sort_unstable();
            let budget = Budget::on_one_thread(usize::MAX);
            let first = self.regions.grid.first_board(self.regions.hole_of(unit), &walls, makeup);
            let found = Starts::new(&first, budget).ok().and_then(|starts| {
                Some(starts.board(starts.optimal_moves().position(|other| other == moves)?))
            });
            found.expect("the ordinary engine agrees with the census")
        });
    }
}

impl Method for Sliced<'_> {
    type Key = Length;
    type Scratch = Scratch;

    fn units(&self) -> usize {
        self.regions.units()
    }

    fn count(
        &self,
        unit: usize,
        scratch: &mut Scratch,
        _: &mut Tally<Length>,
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
                self.judge_batch(unit, scratch);
            }
        });
        if !scratch.batch.is_empty() {
            self.judge_batch(unit, scratch);
        }
        budget.check_cancelled()
    }

    /// The cells that do not touch a region can be walls or floor. A blue marble there is as good
    /// as none, and a red one never wins.
    fn finish(&self, scratch: Scratch, tally: &mut Tally<Length>) {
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
            for makeup in self
                .family
                .piece_counts()
                .filter(|makeup| (border..=border + free).contains(&makeup.walls))
            {
                let patterns =
                    choose(free, makeup.walls - border).expect("it is under 2^64") as u64;
                let outside = (free + border - makeup.walls) as u64;
                let has_blue = makeup.blue == 1;
                for (moves, count) in by_moves(Inside::Both).filter(|_| has_blue) {
                    self.add(tally, makeup, moves, count, patterns);
                }
                for (moves, count) in by_moves(Inside::RedAlone) {
                    self.add(
                        tally,
                        makeup,
                        moves,
                        count,
                        patterns * if has_blue { outside } else { 1 },
                    );
                }
                let blue_places =
                    if has_blue { (floor as u64 + outside).saturating_sub(1) } else { 1 };
                self.add(tally, makeup, UNSOLVABLE, *regions, patterns * outside * blue_places);
            }
        }
    }
}
