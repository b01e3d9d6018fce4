//! Marbles on a terrain, as both of its axes see them.

use wide::{CmpGt, i16x8};

use super::{
    axis::Axis,
    colourings::{MAX_MARBLES, extend_order},
};

/// By marble: all ones in its place of a vector.
const PLACES: [[i16; MAX_MARBLES]; MAX_MARBLES] = {
    let mut places = [[0; MAX_MARBLES]; MAX_MARBLES];
    let mut marble = 0;
    while marble < MAX_MARBLES {
        places[marble][marble] = -1;
        marble += 1;
    }
    places
};

/// Some marbles in the order of one axis, with their occupancy along it and along the other.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    pub marbles: usize,
    pub occupancy: usize,
    pub other_occupancy: usize,
    pub order: usize,
    /// One more than the rank of each marble's cell along the other axis, and then zeros.
    ranks: i16x8,
}

impl Placement {
    /// Marbles must be added in the order of `axis`.
    #[inline(always)]
    fn with_marble_at(&self, cell: usize, axis: &Axis, other: &Axis) -> Self {
        let marbles = self.marbles;
        let rank = i16x8::splat(other.rank_of[cell] as i16 + 1);
        let later = self.ranks.cmp_gt(rank).move_mask().count_ones() as usize;
        Self {
            marbles: marbles + 1,
            occupancy: axis.with_marble_at(self.occupancy, marbles, cell),
            other_occupancy: other.with_marble_at(self.other_occupancy, marbles, cell),
            order: extend_order(self.order, marbles, marbles - later),
            ranks: self.ranks | (rank & i16x8::new(PLACES[marbles])),
        }
    }

    pub fn cells(&self, other: &Axis) -> Vec<usize> {
        self.ranks.to_array()[..self.marbles]
            .iter()
            .map(|&rank| other.cells[rank as usize - 1])
            .collect()
    }

    /// Packs the marbles of each lane at one end. Gives those that stay, and the set that drops.
    pub fn after_tilt(lanes: &[u16], end: usize, axis: &Axis, other: &Axis) -> (Self, usize) {
        let mut after = Self::default();
        let mut dropped = 0;
        let mut marble = 0;
        for queue in lanes.chunk_by(|a, b| a == b) {
            let lane = &axis.lanes[usize::from(queue[0])];
            if lane.drops[end] {
                dropped |= ((1 << queue.len()) - 1) << marble;
            } else {
                let first = lane.first + end * (lane.length - queue.len());
                for &cell in &axis.cells[first..][..queue.len()] {
                    after = after.with_marble_at(cell, axis, other);
                }
            }
            marble += queue.len();
        }
        (after, dropped)
    }

    /// Visits every way to add up to `more` marbles on the floor from `first` on, in reading order.
    pub fn extend(
        &self,
        axes: &[Axis; 2],
        first: usize,
        more: usize,
        visit: &mut impl FnMut(&Self),
    ) {
        let [rows, cols] = axes;
        for index in first..rows.cells.len() {
            let placement = self.with_marble_at(rows.cells[index], rows, cols);
            visit(&placement);
            if more > 1 && index + 1 < rows.cells.len() {
                placement.extend(axes, index + 1, more - 1, visit);
            }
        }
    }
}
