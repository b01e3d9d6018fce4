//! The lanes of a terrain along one axis, and the ways to distribute marbles among those lanes.
//!
//! A *lane* is a stretch of floor in one row or column, between walls or the hole. The lanes of an
//! axis are numbered in the order in which the axis reads the board: row by row, or column by
//! column.
//!
//! ```text
//! board      row lanes     column lanes
//! . R B        0 0 0          0 1 3
//! . # .        1 # 2          0 # 3
//! R . O        3 3 O          0 2 O
//! ```
//!
//! An *occupancy* says how many marbles each lane holds, and is stored as the sorted list of the
//! marbles' lanes. The board above has the occupancy `[0, 0, 3]` along its rows and `[0, 1, 3]`
//! along its columns. A tilt along an axis packs each lane towards one end, so its result does not
//! depend on where in its lane each marble was.
//!
//! The occupancies of each number of marbles are listed, and other modules refer to an occupancy by
//! its index in that list.

use super::{colourings::MAX_MARBLES, terrains::WeightedTerrain};
use crate::{error::Error, support::memory};

/// The entry of `Axis::with_one_more` for a lane that has no free cell.
const FULL: u32 = u32::MAX;

pub(super) struct Lane {
    /// The index in [`Axis::cells`] of the lane's first cell. Its other cells follow directly.
    pub first: usize,
    pub length: usize,
    /// Whether the hole lies just before the lane, and whether it lies just after the lane.
    pub drops: [bool; 2],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Occupancy {
    /// The lane of each marble, in rising order. Entries beyond the number of marbles are unused.
    pub lanes: [u16; MAX_MARBLES],
    /// The index of the occupancy that remains when the last marble is removed.
    parent: u32,
}

#[derive(Default)]
pub(super) struct Axis {
    /// The floor cells, in the order in which this axis reads them.
    pub cells: Vec<usize>,
    pub lanes: Vec<Lane>,
    /// The index in `lanes` of each floor cell's lane.
    pub lane_of: Vec<usize>,
    /// The *rank* of each floor cell, which is its index in `cells`.
    pub rank_of: Vec<usize>,
    /// `occupancies[n]` lists every occupancy of `n` marbles.
    pub occupancies: [Vec<Occupancy>; MAX_MARBLES + 1],
    /// `with_one_more[n][occupancy * lanes.len() + lane]` is the index of the occupancy that
    /// results from adding a marble in `lane` to an `occupancy` of `n` marbles, or [`FULL`].
    with_one_more: [Vec<u32>; MAX_MARBLES],
}

impl Axis {
    /// Finds the lanes of `terrain`. `lines` holds the cells of each row, or of each column.
    pub fn cut_into_lanes(&mut self, terrain: &WeightedTerrain, lines: &[Vec<usize>]) {
        let cells = lines.len() * lines[0].len();
        self.cells.clear();
        self.lanes.clear();
        self.lane_of.resize(cells, 0);
        self.rank_of.resize(cells, 0);
        let is_floor =
            |cell: &usize| *cell != terrain.hole && terrain.walls.binary_search(cell).is_err();
        for line in lines {
            let mut start = 0;
            for lane in line.split(|cell| !is_floor(cell)) {
                let end = start + lane.len();
                if !lane.is_empty() {
                    let drops = [line[..start].last(), line.get(end)]
                        .map(|beside| beside == Some(&terrain.hole));
                    self.lanes.push(Lane { first: self.cells.len(), length: lane.len(), drops });
                }
                for &cell in lane {
                    self.lane_of[cell] = self.lanes.len() - 1;
                    self.rank_of[cell] = self.cells.len();
                    self.cells.push(cell);
                }
                start = end + 1;
            }
        }
        self.occupancies[0] = vec![Occupancy::default()];
    }

    /// Lists the occupancies of `marbles + 1` marbles, and fills the table that leads to them from
    /// those of `marbles` marbles. Fails if that table would have more than `max_entries` entries.
    pub fn add_marble(&mut self, marbles: usize, max_entries: usize) -> Result<(), Error> {
        let lanes = self.lanes.len();
        let [smaller, larger] =
            self.occupancies.get_disjoint_mut([marbles, marbles + 1]).expect("they differ");
        if smaller.len() * lanes > max_entries {
            return Err(Error::too_many_states(max_entries));
        }
        let (earlier, table) = self.with_one_more.split_at_mut(marbles);
        let table = &mut table[0];
        larger.clear();
        table.clear();
        memory::reserve(table, smaller.len() * lanes)?;
        table.resize(smaller.len() * lanes, FULL);
        let last_lane = |occupancy: &Occupancy| {
            occupancy.lanes[..marbles].last().map_or(0, |&lane| usize::from(lane))
        };

        // Adding a marble in the last occupied lane or a later one keeps the list of lanes sorted.
        // This creates each larger occupancy exactly once.
        for (parent, occupancy) in smaller.iter().enumerate() {
            let last = last_lane(occupancy);
            let in_last = occupancy.lanes[..marbles]
                .iter()
                .filter(|&&lane| usize::from(lane) == last)
                .count();
            memory::reserve(larger, lanes)?;
            for lane in last + usize::from(in_last == self.lanes[last].length)..lanes {
                table[parent * lanes + lane] = larger.len() as u32;
                let mut child = Occupancy { parent: parent as u32, ..*occupancy };
                child.lanes[marbles] = lane as u16;
                larger.push(child);
            }
        }
        // Adding a marble in an earlier lane leads to an occupancy that is already listed. To find
        // it, remove the last marble, add the new one, and put the last marble back.
        for (index, occupancy) in smaller.iter().enumerate() {
            let last = last_lane(occupancy);
            for lane in 0..last {
                let swapped = earlier[marbles - 1][occupancy.parent as usize * lanes + lane];
                if swapped != FULL {
                    table[index * lanes + lane] = table[swapped as usize * lanes + last];
                }
            }
        }
        Ok(())
    }

    /// Returns the occupancy that results from adding a marble on the empty `cell` to `occupancy`,
    /// which has `marbles` marbles.
    pub fn with_marble_at(&self, occupancy: usize, marbles: usize, cell: usize) -> usize {
        self.with_one_more[marbles][occupancy * self.lanes.len() + self.lane_of[cell]] as usize
    }
}
