//! The distances of every placement of a red and a blue marble, in 256 regions at once.
//!
//! Each region has one bit of a vector. For each pair of cells, a vector says in which regions that
//! placement wins in exactly so many moves, and one move more is a few bitwise operations on those.

use itertools::izip;

use super::{bits::Bits, grid::Grid, lane_search::refill, regions::Region};
use crate::{board::Tilt, support::bit_set::members};

/// Stands for the moves of placements that never win.
pub(super) const UNSOLVABLE: usize = 0;

/// Which marbles are inside the region.
#[derive(Clone, Copy)]
pub(super) enum Inside {
    Both,
    RedAlone,
}

/// For each tilt, every cell with the one ahead of it: line by line, and each line from its front.
pub(super) struct Lines([Vec<(usize, Option<usize>)>; 4]);

impl Lines {
    pub fn new(grid: Grid) -> Self {
        let (cells, width) = (grid.cells(), grid.width);
        Self(Tilt::ALL.map(|tilt| {
            let ahead = |cell: usize| match tilt {
                Tilt::Down => Some(cell + width).filter(|&below| below < cells),
                Tilt::Left => cell.checked_sub(1).filter(|_| !cell.is_multiple_of(width)),
                Tilt::Right => Some(cell + 1).filter(|right| !right.is_multiple_of(width)),
                Tilt::Up => cell.checked_sub(width),
            };
            let mut lines: Vec<_> = (0..cells).map(|cell| (cell, ahead(cell))).collect();
            if matches!(tilt, Tilt::Down | Tilt::Up) {
                lines.sort_by_key(|&(cell, _)| cell % width);
            }
            if matches!(tilt, Tilt::Down | Tilt::Right) {
                lines.reverse();
            }
            lines
        }))
    }
}

/// The places in the order of one tilt's lines, so that each comes after the one ahead of it.
#[derive(Default)]
struct Sweep {
    places: Vec<u8>,
    /// In which regions a marble there rolls on.
    rolls: Vec<Bits>,
}

/// The regions of a batch are much alike, so many cells are in none of them. The rest are *places*,
/// and one more place stands for no blue marble. The tables are by red's place and then by blue's.
#[derive(Default)]
pub(super) struct RegionSearch {
    places: usize,
    hole: usize,
    has_blue: bool,
    sweeps: [Sweep; 4],
    unwon: Vec<Bits>,
    /// The placements that win in exactly the moves so far, and the rows that have any.
    frontier: Vec<Bits>,
    frontier_rows: u64,
    /// Those from which a tilt leads to the frontier, and the rows that may have any.
    reached: Vec<Bits>,
    reached_rows: u64,
    /// One row of what a tilt leads to, in the order of its sweep.
    tilted: Vec<Bits>,
    /// By `Inside`: the vectors that are still to be counted.
    to_count: [Vec<Bits>; 2],
}

impl RegionSearch {
    #[inline(always)]
    pub fn start(&mut self, lines: &Lines, hole: usize, has_blue: bool, regions: &[Region]) {
        let in_any = regions.iter().fold(0, |cells, region| cells | region.open);
        let in_all = regions.iter().fold(in_any, |cells, region| cells & region.open);
        let place_of = |cell: usize| (in_any & ((1 << cell) - 1)).count_ones() as usize;
        let (places, hole) = (in_any.count_ones() as usize, place_of(hole));
        (self.places, self.hole, self.has_blue) = (places, hole, has_blue);

        let (mut open, mut used) = ([Bits::NONE; 65], Bits::NONE);
        for (bit, region) in regions.iter().enumerate() {
            used.set(bit);
            members(region.open & !in_all).for_each(|cell| open[place_of(cell)].set(bit));
        }
        members(in_all).map(place_of).chain([places]).for_each(|place| open[place] = used);

        for (sweep, lines) in self.sweeps.iter_mut().zip(&lines.0) {
            sweep.places.clear();
            sweep.rolls.clear();
            for &(cell, ahead) in lines.iter().filter(|&&(cell, _)| in_any >> cell & 1 == 1) {
                let ahead =
                    ahead.filter(|&ahead| in_any >> ahead & 1 == 1 && place_of(cell) != hole);
                sweep.places.push(place_of(cell) as u8);
                sweep.rolls.push(ahead.map_or(Bits::NONE, |ahead| open[place_of(ahead)]));
            }
            sweep.places.push(places as u8);
            sweep.rolls.push(Bits::NONE);
        }

        open[hole] = Bits::NONE;
        self.unwon.clear();
        for red in 0..places {
            self.unwon.extend(open[..=places].iter().map(|&blue| open[red] & blue));
            self.unwon[red * (places + 1) + red] = Bits::NONE;
        }
        let size = self.unwon.len();
        refill(&mut self.frontier, size, Bits::NONE);
        refill(&mut self.reached, size, Bits::NONE);
        self.to_count.iter_mut().for_each(|vectors| vectors.resize(size, Bits::NONE));
        self.tilted.resize(places + 1, Bits::NONE);
        // Red in the hole has won, unless blue is there too.
        self.frontier[hole * (places + 1)..][..=places].copy_from_slice(&open[..=places]);
        self.frontier_rows = 1 << hole;
    }

    /// Finds the placements that take one move more, and tells if there are any.
    #[inline(always)]
    pub fn step(&mut self, add: impl FnMut(Inside, usize, u64)) -> bool {
        for tilt in 0..self.sweeps.len() {
            self.tilt(tilt);
        }
        self.advance(add);
        self.frontier_rows != 0
    }

    /// Counts those that are left, which never win.
    #[inline(always)]
    pub fn count_rest(&mut self, add: impl FnMut(Inside, usize, u64)) {
        self.reached.fill(Bits::ALL);
        self.reached_rows = u64::MAX;
        self.advance(add);
    }

    /// A tilt ends the same way after either marble has rolled one cell, and that placement comes
    /// earlier in the sweep. So each takes over the bit of the first of these that applies: blue a
    /// cell on, red a cell on, or itself at rest.
    #[inline(always)]
    fn tilt(&mut self, tilt: usize) {
        let Self { places, frontier, reached, tilted, .. } = self;
        let sweep = &mut self.sweeps[tilt];
        let (stride, first_blue) = (*places + 1, if self.has_blue { 0 } else { *places });
        let mut is_tilted_clear = true;
        for turn in 0..*places {
            let red = usize::from(sweep.places[turn]);
            let red_rolls = sweep.rolls[turn];
            let takes_over = !is_tilted_clear && red_rolls.any();
            if !takes_over && self.frontier_rows >> red & 1 == 0 {
                is_tilted_clear = true;
                continue;
            }
            if std::mem::take(&mut is_tilted_clear) {
                tilted.fill(Bits::NONE);
            }
            self.reached_rows |= 1 << red;
            let at_rest = &frontier[red * stride..][..stride];
            let reached = &mut reached[red * stride..][..stride];

            // Blue stops red from the cell ahead, and red stops blue in the cell behind.
            if let Some(ahead) = turn.checked_sub(1) {
                tilted[ahead] = at_rest[usize::from(sweep.places[ahead])];
            }
            let rolls_behind = sweep.rolls[turn + 1];
            if red != self.hole {
                sweep.rolls[turn + 1] = Bits::NONE;
            }
            let mut blue_on = Bits::NONE;
            for (&blue, blue_rolls, red_on) in izip!(
                &sweep.places[first_blue..],
                &sweep.rolls[first_blue..],
                &mut tilted[first_blue..]
            ) {
                let blue = usize::from(blue);
                blue_on = blue_rolls.choose(blue_on, red_rolls.choose(*red_on, at_rest[blue]));
                *red_on = blue_on;
                reached[blue] = reached[blue] | blue_on;
            }
            sweep.rolls[turn + 1] = rolls_behind;
        }
    }

    /// Makes the newly reached placements the frontier, counts them, and clears `reached`.
    #[inline(always)]
    fn advance(&mut self, mut add: impl FnMut(Inside, usize, u64)) {
        let (places, stride) = (self.places, self.places + 1);
        let first_blue = if self.has_blue { 0 } else { places };
        let [both, red_alone] = &mut self.to_count;
        let (mut both_count, mut alone_count) = (0, 0);
        self.frontier_rows = 0;
        for red in members(std::mem::take(&mut self.reached_rows)).take_while(|&red| red < places) {
            let row = red * stride + first_blue..(red + 1) * stride;
            let first = both_count;
            for (frontier, reached, unwon) in izip!(
                &mut self.frontier[row.clone()],
                &mut self.reached[row.clone()],
                &mut self.unwon[row]
            ) {
                let fresh = *reached & *unwon;
                (*frontier, *reached, *unwon) = (fresh, Bits::NONE, *unwon ^ fresh);
                both[both_count] = fresh;
                both_count += usize::from(fresh.any());
            }
            self.frontier_rows |= u64::from(both_count > first) << red;
            // The last of a row has no blue marble.
            if self.frontier[red * stride + places].any() {
                both_count -= 1;
                red_alone[alone_count] = both[both_count];
                alone_count += 1;
            }
        }
        Bits::count_each(&mut both[..both_count], |bit, count| add(Inside::Both, bit, count));
        Bits::count_each(&mut red_alone[..alone_count], |bit, count| {
            add(Inside::RedAlone, bit, count)
        });
    }
}
