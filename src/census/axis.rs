//! The lanes of a terrain along one axis, and the ways to share marbles among them.
//!
//! A tilt along the axis forgets where in its lane each marble was. All that matters is the
//! *occupancy*: how many marbles each lane has.

use super::{colourings::MAX_MARBLES, terrains::WeightedTerrain};
use crate::{error::Error, support::memory};

/// There is no such occupancy, because the lane is full.
const FULL: u32 = u32::MAX;

pub(super) struct Lane {
    /// Its cells are `length` of the axis's, from `first` on.
    pub first: usize,
    pub length: usize,
    /// Whether a hole lies before it, and after it.
    pub drops: [bool; 2],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Occupancy {
    /// The lane of each marble, in order.
    pub lanes: [u16; MAX_MARBLES],
    /// The occupancy without the last marble.
    parent: u32,
}

#[derive(Default)]
pub(super) struct Axis {
    /// The floor, in the order that this axis reads it.
    pub cells: Vec<usize>,
    pub lanes: Vec<Lane>,
    /// By cell: its lane, and its index in `cells`.
    pub lane_of: Vec<usize>,
    pub rank_of: Vec<usize>,
    /// By the number of marbles.
    pub occupancies: [Vec<Occupancy>; MAX_MARBLES + 1],
    /// By the number of marbles, occupancy and lane: the occupancy with one more marble there.
    with_one_more: [Vec<u32>; MAX_MARBLES],
}

impl Axis {
    /// `lines` are the rows, or else the columns.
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

    /// Lists the occupancies of one more marble than `marbles`, in at most `max_entries` entries.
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

        // A marble in the last lane so far, or in a later one, makes an occupancy that is new.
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
        // One in an earlier lane can as well be added before the last marble.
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

    /// The occupancy after one more marble is put on an empty cell.
    pub fn with_marble_at(&self, occupancy: usize, marbles: usize, cell: usize) -> usize {
        self.with_one_more[marbles][occupancy * self.lanes.len() + self.lane_of[cell]] as usize
    }
}
