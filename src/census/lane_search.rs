//! For each occupancy and colouring of one terrain, the fewest moves that win if the first tilt is
//! along that occupancy's axis.

use super::{
    axis::Axis,
    colourings::{Colourings, MAX_MARBLES},
    placement::Placement,
    terrains::WeightedTerrain,
};
use crate::{budget::Budget, error::Error, support::memory};

pub(super) type Distance = u16;
const NEVER: Distance = Distance::MAX;
const END: u32 = u32::MAX;

/// A tilt that drops nothing, in a list of those that lead to one occupancy of the other axis.
#[derive(Clone, Copy)]
struct WayIn {
    occupancy: u32,
    order: u32,
    next: u32,
}

#[derive(Default)]
pub(super) struct Scratch {
    pub axes: [Axis; 2],
    /// By the number of marbles, axis, occupancy and colouring.
    pub distances: [[Vec<Distance>; 2]; MAX_MARBLES + 1],
    first_way_in: [Vec<u32>; 2],
    ways_in: Vec<WayIn>,
    /// By distance: each axis, occupancy and colouring that has been given it.
    levels: Vec<Vec<(u8, u32, u8)>>,
    /// By the number of marbles, colouring and distance. The last distance is for no win.
    pub counts: [Vec<u64>; MAX_MARBLES + 1],
}

pub(super) struct LaneSearch {
    /// By the number of marbles.
    pub colourings: Vec<Colourings>,
    /// The rows, and then the columns.
    pub lines: [Vec<Vec<usize>>; 2],
}

impl LaneSearch {
    /// Returns one more than the longest distance.
    pub fn find_distances(
        &self,
        terrain: &WeightedTerrain,
        scratch: &mut Scratch,
        budget: Budget,
    ) -> Result<usize, Error> {
        for (axis, lines) in scratch.axes.iter_mut().zip(&self.lines) {
            axis.cut_into_lanes(terrain, lines);
        }
        let mut beyond_longest = 1;
        for marbles in 1..self.colourings.len() {
            for (index, axis) in scratch.axes.iter_mut().enumerate() {
                axis.add_marble(marbles - 1, budget.max_states)?;
                let entries = axis.occupancies[marbles].len() * self.colourings[marbles].len();
                if entries > budget.max_states {
                    return Err(Error::too_many_states(budget.max_states));
                }
                memory::ensure_memory(entries + axis.occupancies[marbles].len(), 32)?;
                refill(&mut scratch.distances[marbles][index], entries, NEVER);
                refill(&mut scratch.first_way_in[index], axis.occupancies[marbles].len(), END);
            }
            if self.colourings[marbles].len() > 0 {
                scratch.ways_in.clear();
                self.tilt_each_occupancy(marbles, 0, scratch);
                self.tilt_each_occupancy(marbles, 1, scratch);
                beyond_longest = beyond_longest.max(self.search_back(marbles, scratch));
            }
        }
        Ok(beyond_longest)
    }

    /// A tilt that drops marbles leads to fewer, whose distances are known. Others are only noted.
    fn tilt_each_occupancy(&self, marbles: usize, index: usize, scratch: &mut Scratch) {
        let Scratch { axes, distances, first_way_in, ways_in, levels, .. } = scratch;
        let (axis, other) = (&axes[index], &axes[1 - index]);
        let (fewer, current) = distances.split_at_mut(marbles);
        let colourings = &self.colourings[marbles];
        for (number, occupancy) in axis.occupancies[marbles].iter().enumerate() {
            for end in [0, 1] {
                let (after, dropped) =
                    Placement::after_tilt(&occupancy.lanes[..marbles], end, axis, other);
                if dropped == 0 {
                    let first = &mut first_way_in[1 - index][after.other_occupancy];
                    ways_in.push(WayIn {
                        occupancy: number as u32,
                        order: after.order as u32,
                        next: *first,
                    });
                    *first = ways_in.len() as u32 - 1;
                }
                for &(colouring, rest) in &colourings.after_drop[dropped] {
                    let left = rest.map_or(0, |rest| {
                        self.distance(&fewer[after.marbles], index, &after, rest.into())
                    });
                    let known =
                        &mut current[0][index][number * colourings.len() + usize::from(colouring)];
                    if left.saturating_add(1) < *known {
                        *known = left + 1;
                        level(levels, *known).push((index as u8, number as u32, colouring));
                    }
                }
            }
        }
    }

    /// Breadth first, from seeds at several distances. Returns one more than the longest.
    fn search_back(&self, marbles: usize, scratch: &mut Scratch) -> usize {
        let Scratch { distances, first_way_in, ways_in, levels, .. } = scratch;
        let (distances, colourings) = (&mut distances[marbles], &self.colourings[marbles]);
        let mut beyond_longest = 1;
        let mut distance = 1;
        while usize::from(distance) < levels.len() {
            if !levels[usize::from(distance)].is_empty() {
                beyond_longest = usize::from(distance) + 1;
                level(levels, distance + 1);
                let [found, next] = levels
                    .get_disjoint_mut([distance, distance + 1].map(usize::from))
                    .expect("they differ");
                for (axis, occupancy, colouring) in found.drain(..) {
                    let sources = &mut distances[usize::from(1 - axis)];
                    let mut way = first_way_in[usize::from(axis)][occupancy as usize];
                    while let Some(&WayIn { occupancy, order, next: next_way }) =
                        ways_in.get(way as usize)
                    {
                        let colouring = colourings.restored(order as usize)[usize::from(colouring)];
                        let known = &mut sources
                            [occupancy as usize * colourings.len() + usize::from(colouring)];
                        if distance + 1 < *known {
                            *known = distance + 1;
                            next.push((1 - axis, occupancy, colouring));
                        }
                        way = next_way;
                    }
                }
            }
            distance += 1;
        }
        beyond_longest
    }

    /// `placement` and `colouring` are in the order of the axis `index`.
    pub fn distance(
        &self,
        distances: &[Vec<Distance>; 2],
        index: usize,
        placement: &Placement,
        colouring: usize,
    ) -> Distance {
        let colourings = &self.colourings[placement.marbles];
        let across = usize::from(colourings.reordered(placement.order)[colouring]);
        let along = distances[index][placement.occupancy * colourings.len() + colouring];
        along.min(distances[1 - index][placement.other_occupancy * colourings.len() + across])
    }
}

pub(super) fn refill<T: Clone>(items: &mut Vec<T>, length: usize, value: T) {
    items.clear();
    items.resize(length, value);
}

fn level<T>(levels: &mut Vec<Vec<T>>, distance: Distance) -> &mut Vec<T> {
    let distance = usize::from(distance);
    if levels.len() <= distance {
        levels.resize_with(distance + 1, Vec::new);
    }
    &mut levels[distance]
}
