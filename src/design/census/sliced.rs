//! The census of boards with one red marble and at most one blue.
//!
//! It judges 256 regions at once, one in each bit of a vector. For each pair of cells, a vector
//! says in which regions that placement wins within so many moves, and one move more is a few
//! bitwise operations on those.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use itertools::izip;

use super::{
    Method,
    bits::Bits,
    regions::{Region, Regions, cells_of},
    tally::Tally,
};
use crate::{
    board::{Family, Makeup, Tilt, choose},
    error::Error,
    limits::Budget,
    vectors::with_wide_vectors,
};

/// Each region of a batch has one of the [`Bits`].
const BATCH: usize = 256;
const NONE: Bits = Bits([0; 4]);
const ALL: Bits = Bits([u64::MAX; 4]);

/// Stands for the moves of placements that never win.
const UNSOLVABLE: usize = 0;

/// Which marbles are inside the region.
#[derive(Clone, Copy)]
enum Inside {
    Both,
    RedAlone,
}

#[derive(Clone, Copy, Default)]
struct Count {
    placements: u64,
    /// The first unit with such a placement, and its region there.
    first: Option<(usize, Region)>,
}

impl Count {
    fn add(&mut self, placements: u64, unit: usize, region: Region) {
        self.placements += placements;
        self.first.get_or_insert((unit, region));
    }
}

/// The counts of regions that are alike in floor and border, and so stand for as many terrains.
#[derive(Default)]
struct Class {
    regions: Count,
    /// By `Inside`, then by moves.
    by_moves: [Vec<Count>; 2],
}

#[derive(Default)]
pub(super) struct Scratch {
    /// By floor and border cells: an index into `classes`.
    class_of: BTreeMap<(usize, usize), usize>,
    classes: Vec<Class>,
    /// Each region, with its weight and class.
    batch: Vec<(Region, u64, usize)>,
    /// By red cell and then blue cell. The blue cell after the last stands for no blue marble.
    won: Vec<Bits>,
    won_next: Vec<Bits>,
    tilted: Vec<Bits>,
    fresh: Vec<Bits>,
}

pub(super) struct Sliced<'a> {
    family: &'a Family,
    regions: Regions,
    /// For each tilt, every cell with the one ahead of it, those in front first.
    steps: [Vec<(usize, Option<usize>)>; 4],
}

impl<'a> Sliced<'a> {
    pub fn fits(family: &Family) -> bool {
        *family.red.end() == 1 && *family.blue.end() <= 1 && family.inner_cells() <= 64
    }

    pub fn new(family: &'a Family) -> Self {
        let regions = Regions::new(family);
        let (cells, width) = (regions.grid.cells(), regions.grid.width);
        let steps = Tilt::ALL.map(|tilt| {
            let ahead = |cell: usize| match tilt {
                Tilt::Down => Some(cell + width).filter(|&below| below < cells),
                Tilt::Left => cell.checked_sub(1).filter(|_| !cell.is_multiple_of(width)),
                Tilt::Right => Some(cell + 1).filter(|right| !right.is_multiple_of(width)),
                Tilt::Up => cell.checked_sub(width),
            };
            let mut steps: Vec<_> = (0..cells).map(|cell| (cell, ahead(cell))).collect();
            // Neighbours in the list then lie in different lanes, and need not wait for each other.
            if matches!(tilt, Tilt::Left | Tilt::Right) {
                steps.sort_by_key(|&(cell, _)| cell % width);
            }
            if matches!(tilt, Tilt::Down | Tilt::Right) {
                steps.reverse();
            }
            steps
        });
        Self { family, regions, steps }
    }

    fn judge_batch(&self, unit: usize, scratch: &mut Scratch) {
        with_wide_vectors(
            #[inline(always)]
            || self.search_batch(unit, scratch),
        );
    }

    #[inline(always)]
    fn search_batch(&self, unit: usize, scratch: &mut Scratch) {
        let cells = self.regions.grid.cells();
        let hole = self.regions.hole_of(unit);
        let mut open = vec![[0_u64; 4]; cells];
        for (bit, (region, ..)) in scratch.batch.iter().enumerate() {
            for cell in cells_of(region.open) {
                open[cell][bit / 64] |= 1 << (bit % 64);
            }
        }
        let open: Vec<Bits> = open.into_iter().map(Bits).collect();
        for table in [&mut scratch.won, &mut scratch.won_next, &mut scratch.tilted] {
            table.clear();
            table.resize(cells * (cells + 1), NONE);
        }
        for moves in 1.. {
            for steps in &self.steps {
                self.tilt(steps, hole, &open, scratch);
            }
            if !self.count_fresh(moves, unit, &open, scratch) {
                break;
            }
            scratch.won.copy_from_slice(&scratch.won_next);
        }
        scratch.won_next.fill(ALL);
        self.count_fresh(UNSOLVABLE, unit, &open, scratch);
        scratch.batch.clear();
    }

    /// Marks the placements from which this tilt wins, or leads to one that is won.
    ///
    /// A tilt ends the same way after either marble has rolled one cell, and that placement is
    /// already done. So each takes over the bit of the first of these that applies: blue a cell on,
    /// red a cell on, or itself at rest.
    #[inline(always)]
    fn tilt(
        &self,
        steps: &[(usize, Option<usize>)],
        hole: usize,
        open: &[Bits],
        scratch: &mut Scratch,
    ) {
        let Scratch { won, won_next, tilted, .. } = scratch;
        let stride = open.len() + 1;
        let has_blue = *self.family.blue.end() > 0;
        let blues = if has_blue { 0..stride } else { stride - 1..stride };
        let choose = |mask: Bits, yes: Bits, no: Bits| no ^ ((yes ^ no) & mask);
        // Blue in the hole has lost, so that column stays clear.
        let can_roll = steps.iter().filter(|&&(blue, _)| has_blue && blue != hole);
        let rolls: ArrayVec<_, 64> =
            can_roll.filter_map(|&(blue, ahead)| Some((blue as u8, ahead? as u8))).collect();
        for &(red, red_ahead) in steps {
            let row_of = |red: usize| red * stride + blues.start..red * stride + blues.end;
            let won = &won[row_of(red)];
            match red_ahead {
                _ if red == hole => {
                    tilted[row_of(red)].fill(ALL);
                    tilted[red * stride + hole] = NONE;
                }
                None => tilted[row_of(red)].copy_from_slice(won),
                Some(ahead) => {
                    let rows = tilted.get_disjoint_mut([row_of(red), row_of(ahead)]);
                    let ([row, rolled], red_rolls) = (rows.expect("they differ"), open[ahead]);
                    for (wins, rolled, won) in izip!(&mut *row, rolled, won) {
                        *wins = choose(red_rolls, *rolled, *won);
                    }
                    if has_blue {
                        row[ahead] = won[ahead];
                    }
                }
            }
            let row = &mut tilted[row_of(red)];
            let blocker = if red == hole { usize::MAX } else { red };
            for &(blue, ahead) in &rolls {
                let (blue, ahead) = (usize::from(blue), usize::from(ahead));
                if ahead != blocker {
                    row[blue] = choose(open[ahead], row[ahead], row[blue]);
                }
            }
            for (won, wins) in won_next[row_of(red)].iter_mut().zip(row) {
                *won = *won | *wins;
            }
        }
    }

    /// Counts the placements that are in `won_next` and not in `won`, and tells if there are any.
    #[inline(always)]
    fn count_fresh(&self, moves: usize, unit: usize, open: &[Bits], scratch: &mut Scratch) -> bool {
        let Scratch { won, won_next, fresh, batch, classes, .. } = scratch;
        let (cells, hole) = (open.len(), self.regions.hole_of(unit));
        let mut has_any = false;
        for inside in [Inside::Both, Inside::RedAlone] {
            fresh.clear();
            for red in (0..cells).filter(|&red| red != hole) {
                let fresh_with = |blue: usize| {
                    won_next[red * (cells + 1) + blue] & !won[red * (cells + 1) + blue] & open[red]
                };
                match inside {
                    Inside::RedAlone => fresh.push(fresh_with(cells)),
                    Inside::Both if *self.family.blue.end() == 0 => {}
                    Inside::Both => {
                        for blue in (0..cells).filter(|&blue| blue != hole && blue != red) {
                            fresh.push(fresh_with(blue) & open[blue]);
                        }
                    }
                }
            }
            let mut worth = 1;
            for _ in 0..usize::BITS - fresh.len().leading_zeros() {
                let digits = halve(fresh).0;
                for bit in
                    (0..4).flat_map(|word| cells_of(digits[word]).map(move |bit| 64 * word + bit))
                {
                    let (region, weight, class) = batch[bit];
                    let counts = &mut classes[class].by_moves[inside as usize];
                    if counts.len() <= moves {
                        counts.resize(moves + 1, Count::default());
                    }
                    counts[moves].add(weight * worth, unit, region);
                    has_any = true;
                }
                worth *= 2;
            }
        }
        has_any
    }

    /// Adds the boards that a count stands for: `ways` for each of its placements.
    fn add(&self, tally: &mut Tally, makeup: Makeup, moves: usize, count: Count, ways: u64) {
        let Some((unit, region)) = count.first else { return };
        let moves = Some(moves).filter(|&moves| moves != UNSOLVABLE);
        tally.add(makeup, moves, count.placements * ways, unit, || {
            let elsewhere = cells_of(self.regions.all_cells() & !region.open & !region.border);
            let mut walls: Vec<usize> =
                cells_of(region.border).chain(elsewhere).take(makeup.walls).collect();
            walls.sort_unstable();
            let budget = Budget { parallel: false, ..Budget::new(usize::MAX) };
            let found = self.regions.grid.with_starts(
                self.regions.hole_of(unit),
                &walls,
                makeup,
                budget,
                |starts| {
                    Some(starts.board(starts.optimal_moves().position(|other| other == moves)?))
                },
            );
            found.ok().flatten().expect("the ordinary engine agrees with the census")
        });
    }
}

/// One step of counting the set bits in each position of some vectors: gives the lowest binary
/// digit of each count, and leaves vectors whose counts are half as much. It is a chain of full
/// adders.
#[inline(always)]
fn halve(vectors: &mut Vec<Bits>) -> Bits {
    let mut digit = if vectors.len() % 2 == 1 { vectors[vectors.len() - 1] } else { NONE };
    let pairs = vectors.len() / 2;
    for pair in 0..pairs {
        let (a, b) = (vectors[2 * pair], vectors[2 * pair + 1]);
        vectors[pair] = (a & b) | ((a ^ b) & digit);
        digit = digit ^ a ^ b;
    }
    vectors.truncate(pairs);
    digit
}

impl Method for Sliced<'_> {
    type Scratch = Scratch;

    fn units(&self) -> usize {
        self.regions.units()
    }

    fn count(
        &self,
        unit: usize,
        scratch: &mut Scratch,
        _: &mut Tally,
        budget: Budget,
    ) -> Result<(), Error> {
        self.regions.visit(unit, |region, weight| {
            let key = (region.open.count_ones() as usize - 1, region.border.count_ones() as usize);
            let class = *scratch.class_of.entry(key).or_insert(scratch.classes.len());
            if class == scratch.classes.len() {
                scratch.classes.push(Class::default());
            }
            scratch.classes[class].regions.add(weight, unit, region);
            scratch.batch.push((region, weight, class));
            if scratch.batch.len() == BATCH && budget.is_cancelled() {
                scratch.batch.clear();
            } else if scratch.batch.len() == BATCH {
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
    fn finish(&self, scratch: Scratch, tally: &mut Tally) {
        for (&(floor, border), &class) in &scratch.class_of {
            let Class { regions, by_moves: [both, red_alone] } = &scratch.classes[class];
            let free = self.family.room() - floor - border;
            for makeup in self
                .family
                .makeups()
                .filter(|makeup| (border..=border + free).contains(&makeup.walls))
            {
                let patterns =
                    choose(free, makeup.walls - border).expect("it is under 2^64") as u64;
                let outside = (free + border - makeup.walls) as u64;
                let has_blue = makeup.blue == 1;
                for (moves, &count) in both.iter().enumerate().filter(|_| has_blue) {
                    self.add(tally, makeup, moves, count, patterns);
                }
                for (moves, &count) in red_alone.iter().enumerate() {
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
