//! The search behind `sliced`, which solves every placement of a red and a blue marble in 256
//! regions at once.
//!
//! Each region of a batch has one bit of a vector. A table holds one vector for each pair of a red
//! and a blue cell, so a bitwise operation on an entry handles that placement in every region.
//!
//! The search is breadth first, backwards from the win. The *frontier* is the set of placements
//! that win in exactly `n` moves. A placement wins in `n + 1` moves if it has not won yet and some
//! tilt takes it into the frontier.
//!
//! A tilt ends in different cells in different regions, so the search never computes where it ends.
//! It uses the fact that a tilt ends in the same way after either marble has rolled one cell. For a
//! tilt to the left, the question "does this tilt lead into the frontier?" passes along a chain:
//!
//! ```text
//! # . B . R     blue can roll, so the answer is that of the next line
//! # B . . R     blue is stopped but red can roll, so it is that of the next line
//! # B . R .     red can roll again
//! # B R . .     neither can roll, so the answer is this placement's bit in the frontier
//! ```
//!
//! A *sweep* visits the cells from the side that the marbles roll towards, so it computes this
//! chain from the bottom up, and each answer is ready before it is needed. Whether a marble can
//! roll is itself a vector, so choosing among the three cases takes only a few bitwise operations.

use itertools::izip;

use super::{bits::Bits, grid::Grid, lane_search::refill, regions::Region};
use crate::{board::Tilt, support::bit_set::members};

/// The number of moves under which placements that cannot win are counted. No board wins in 0
/// moves, so the index is free.
pub(super) const UNSOLVABLE: usize = 0;

/// Which marbles are inside the region.
#[derive(Clone, Copy)]
pub(super) enum Inside {
    Both,
    RedAlone,
}

/// For each tilt, every cell paired with the next cell in the direction of the tilt, if there is
/// one. The cells are listed line by line, and each line starts at the end that marbles roll
/// towards.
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

/// The order in which one tilt visits the places of a batch.
#[derive(Default)]
struct Sweep {
    /// The places, each directly after the place that a marble would roll to from it. The last
    /// entry is the place that stands for no blue marble.
    places: Vec<u8>,
    /// For each entry of `places`, the regions in which a lone marble there can roll one cell.
    rolls: Vec<Bits>,
}

/// The state of the search for one batch of regions.
///
/// The regions of a batch are much alike, so many cells are in none of them. The other cells are
/// numbered from 0 and called *places*, and one extra place stands for having no blue marble. The
/// tables `unwon`, `frontier` and `reached` have a row for each place of red, and are indexed by
/// `red * (places + 1) + blue`.
#[derive(Default)]
pub(super) struct RegionSearch {
    /// The number of places, which is also the index of the extra place.
    places: usize,
    /// The place of the hole.
    hole: usize,
    has_blue: bool,
    sweeps: [Sweep; 4],
    /// The valid placements for which no win has been found yet.
    unwon: Vec<Bits>,
    /// The placements that win in exactly as many moves as there have been steps.
    frontier: Vec<Bits>,
    /// A bit mask of the rows of `frontier` that are not empty.
    frontier_rows: u64,
    /// The placements from which some tilt leads into the frontier.
    reached: Vec<Bits>,
    /// A bit mask of the rows of `reached` that may not be empty.
    reached_rows: u64,
    /// The current tilt's answers for the latest place of red, with blue in the order of the sweep.
    tilted: Vec<Bits>,
    /// For each variant of [`Inside`], a buffer for the vectors that one step has to count.
    to_count: [Vec<Bits>; 2],
}

impl RegionSearch {
    /// Prepares to search up to 256 `regions`, which all have their hole on the cell `hole`. If
    /// `has_blue` is false, only the placements without a blue marble are searched.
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
        // The first frontier is the won positions: red is in the hole, and blue is not.
        self.frontier[hole * (places + 1)..][..=places].copy_from_slice(&open[..=places]);
        self.frontier_rows = 1 << hole;
    }

    /// Finds the placements that take one more move than the frontier, and returns whether there
    /// are any. Reports them as `add(inside, region, count)`, possibly in several calls for one
    /// region.
    #[inline(always)]
    pub fn step(&mut self, add: impl FnMut(Inside, usize, u64)) -> bool {
        for tilt in 0..self.sweeps.len() {
            self.tilt(tilt);
        }
        self.advance(add);
        self.frontier_rows != 0
    }

    /// Reports to `add` the placements that remain after the last step, which cannot win.
    #[inline(always)]
    pub fn count_rest(&mut self, add: impl FnMut(Inside, usize, u64)) {
        self.reached.fill(Bits::ALL);
        self.reached_rows = u64::MAX;
        self.advance(add);
    }

    /// Adds to `reached` the placements that `tilt` takes into the frontier, by one sweep.
    ///
    /// In each region, a placement copies the answer of the first case that applies: blue one cell
    /// further on (`blue_on`), red one cell further on (`red_on`), or both marbles where they are
    /// (`at_rest`).
    #[inline(always)]
    fn tilt(&mut self, tilt: usize) {
        let Self { places, frontier, reached, tilted, .. } = self;
        let sweep = &mut self.sweeps[tilt];
        let (stride, first_blue) = (*places + 1, if self.has_blue { 0 } else { *places });
        let mut is_tilted_clear = true;
        for turn in 0..*places {
            let red = usize::from(sweep.places[turn]);
            let red_rolls = sweep.rolls[turn];
            // Skip a row that has nothing in the frontier and nothing to copy from the row before.
            let copies_previous_row = !is_tilted_clear && red_rolls.any();
            if !copies_previous_row && self.frontier_rows >> red & 1 == 0 {
                is_tilted_clear = true;
                continue;
            }
            if std::mem::take(&mut is_tilted_clear) {
                tilted.fill(Bits::NONE);
            }
            self.reached_rows |= 1 << red;
            let at_rest = &frontier[red * stride..][..stride];
            let reached = &mut reached[red * stride..][..stride];

            // The marbles block each other. Red cannot roll if blue has stopped just ahead of it,
            // and blue cannot roll if it is just behind red, unless red is in the hole.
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

    /// Makes the reached placements that had not yet won the new frontier, reports them to `add`,
    /// and clears `reached`.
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
            // The last entry of a row has no blue marble, so move it to the other buffer.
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
