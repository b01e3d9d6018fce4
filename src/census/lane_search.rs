//! The search behind `by_lanes`, which finds the distances to a win on one terrain.
//!
//! A *node* of this search is an axis, an occupancy along that axis and a colouring. Its distance
//! is the fewest moves that win if the first tilt is along that axis. Each node has two tilts, one
//! towards each end of the lanes:
//!
//! ```text
//!                 R B .    Nothing drops. Another tilt along the rows would gain
//!          left   . # .    nothing, so the tilt is an edge to the node that this
//! . R B   ----->  R . O    position has along the columns.
//! . # .
//! R . O   ----->  . R B    A red marble drops. The position has fewer marbles,
//!         right   . # .    so its distance is already known.
//!                 . . O
//! ```
//!
//! The numbers of marbles are solved in rising order. For each number, the tilts that drop only red
//! marbles give some nodes a first distance, and a breadth-first search then follows the edges
//! backwards from those nodes. A tilt that drops a blue marble loses, and is ignored.
//!
//! Where the marbles go does not depend on their colours, so one edge serves every colouring.

use super::{
    axis::Axis,
    colourings::{Colourings, MAX_MARBLES},
    placement::Placement,
    terrains::WeightedTerrain,
};
use crate::{budget::Budget, error::Error, support::memory};

pub(super) type Distance = u16;
/// The distance of a node from which no win has been found.
const NEVER: Distance = Distance::MAX;
/// The index that ends a linked list of edges.
const END: u32 = u32::MAX;

/// A tilt that drops nothing. It is an entry in the linked list of all the tilts that lead to one
/// occupancy of the other axis.
#[derive(Clone, Copy)]
struct InEdge {
    /// The occupancy that the tilt starts from.
    occupancy: u32,
    /// The order of the marbles after the tilt, which maps a colouring between the two axes.
    order: u32,
    /// The index of the next edge in the list, or [`END`].
    next: u32,
}

#[derive(Default)]
pub(super) struct Scratch {
    /// The lanes along the rows, and the lanes along the columns.
    pub axes: [Axis; 2],
    /// `distances[marbles][axis][occupancy * colourings + colouring]` is the distance of a node.
    pub distances: [[Vec<Distance>; 2]; MAX_MARBLES + 1],
    /// For each axis and occupancy, the index in `in_edges` of the first edge that leads to it.
    first_in_edge: [Vec<u32>; 2],
    in_edges: Vec<InEdge>,
    /// `buckets[distance]` queues the nodes that were given that distance, each as its axis,
    /// occupancy and colouring.
    buckets: Vec<Vec<(u8, u32, u8)>>,
    /// `counts[marbles][colouring * (no_win + 1) + length]` is a number of placements, which
    /// `by_lanes` fills in. The last length, `no_win`, stands for placements that cannot win.
    pub counts: [Vec<u64>; MAX_MARBLES + 1],
}

pub(super) struct LaneSearch {
    /// The colourings of each number of marbles, from 0.
    pub colourings: Vec<Colourings>,
    /// The cells of each row, and the cells of each column.
    pub lines: [Vec<Vec<usize>>; 2],
}

impl LaneSearch {
    /// Fills `scratch.axes` and `scratch.distances` for `terrain`. Returns a number that is greater
    /// than the distance of every node that can win.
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
                refill(&mut scratch.first_in_edge[index], axis.occupancies[marbles].len(), END);
            }
            if self.colourings[marbles].len() > 0 {
                scratch.in_edges.clear();
                self.tilt_each_occupancy(marbles, 0, scratch);
                self.tilt_each_occupancy(marbles, 1, scratch);
                beyond_longest = beyond_longest.max(self.search_back(marbles, scratch));
            }
        }
        Ok(beyond_longest)
    }

    /// Applies both tilts to every occupancy of `marbles` marbles along the axis `index`.
    ///
    /// A tilt that drops nothing is recorded as an edge. A tilt that drops red marbles wins or
    /// leads to a known distance, so it sets the node's distance and queues the node.
    fn tilt_each_occupancy(&self, marbles: usize, index: usize, scratch: &mut Scratch) {
        let Scratch { axes, distances, first_in_edge, in_edges, buckets, .. } = scratch;
        let (axis, other) = (&axes[index], &axes[1 - index]);
        let (fewer, current) = distances.split_at_mut(marbles);
        let colourings = &self.colourings[marbles];
        for (number, occupancy) in axis.occupancies[marbles].iter().enumerate() {
            for end in [0, 1] {
                let (after, dropped) =
                    Placement::after_tilt(&occupancy.lanes[..marbles], end, axis, other);
                if dropped == 0 {
                    let first = &mut first_in_edge[1 - index][after.other_occupancy];
                    in_edges.push(InEdge {
                        occupancy: number as u32,
                        order: after.order as u32,
                        next: *first,
                    });
                    *first = in_edges.len() as u32 - 1;
                }
                for &(colouring, rest) in &colourings.after_drop[dropped] {
                    let left = rest.map_or(0, |rest| {
                        self.distance(&fewer[after.marbles], index, &after, rest.into())
                    });
                    let known =
                        &mut current[0][index][number * colourings.len() + usize::from(colouring)];
                    if left.saturating_add(1) < *known {
                        *known = left + 1;
                        bucket(buckets, *known).push((index as u8, number as u32, colouring));
                    }
                }
            }
        }
    }

    /// Searches backwards, breadth first, from the queued nodes, which may start at different
    /// distances. Returns a number that is greater than every distance found.
    fn search_back(&self, marbles: usize, scratch: &mut Scratch) -> usize {
        let Scratch { distances, first_in_edge, in_edges, buckets, .. } = scratch;
        let (distances, colourings) = (&mut distances[marbles], &self.colourings[marbles]);
        let mut beyond_longest = 1;
        let mut distance = 1;
        while usize::from(distance) < buckets.len() {
            if !buckets[usize::from(distance)].is_empty() {
                beyond_longest = usize::from(distance) + 1;
                bucket(buckets, distance + 1);
                let [found, next] = buckets
                    .get_disjoint_mut([distance, distance + 1].map(usize::from))
                    .expect("they differ");
                for (axis, occupancy, colouring) in found.drain(..) {
                    let sources = &mut distances[usize::from(1 - axis)];
                    let mut edge = first_in_edge[usize::from(axis)][occupancy as usize];
                    while let Some(&InEdge { occupancy, order, next: next_edge }) =
                        in_edges.get(edge as usize)
                    {
                        let colouring = colourings.restored(order as usize)[usize::from(colouring)];
                        let known = &mut sources
                            [occupancy as usize * colourings.len() + usize::from(colouring)];
                        if distance + 1 < *known {
                            *known = distance + 1;
                            next.push((1 - axis, occupancy, colouring));
                        }
                        edge = next_edge;
                    }
                }
            }
            distance += 1;
        }
        beyond_longest
    }

    /// Returns the fewest moves that win from `placement` with `colouring`, starting along either
    /// axis. Both must list the marbles in the order of the axis `index`.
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

/// Replaces the contents of `items` with `length` copies of `value`, and keeps the allocation.
pub(super) fn refill<T: Clone>(items: &mut Vec<T>, length: usize, value: T) {
    items.clear();
    items.resize(length, value);
}

/// Returns the bucket for `distance`, and adds empty buckets up to it if necessary.
fn bucket<T>(buckets: &mut Vec<Vec<T>>, distance: Distance) -> &mut Vec<T> {
    let distance = usize::from(distance);
    if buckets.len() <= distance {
        buckets.resize_with(distance + 1, Vec::new);
    }
    &mut buckets[distance]
}
