//! The cells of some marbles on a terrain, described along both axes at once.
//!
//! `axis` defines lanes, ranks and occupancies, and `colourings` defines orders.

use wide::{CmpGt, i16x8};

use super::{
    axis::Axis,
    colourings::{MAX_MARBLES, extend_order},
};

/// `ELEMENT_MASKS[i]` is a vector that has all ones in element `i`, and zero in the others.
const ELEMENT_MASKS: [[i16; MAX_MARBLES]; MAX_MARBLES] = {
    let mut masks = [[0; MAX_MARBLES]; MAX_MARBLES];
    let mut marble = 0;
    while marble < MAX_MARBLES {
        masks[marble][marble] = -1;
        marble += 1;
    }
    masks
};

/// The cells of some marbles, without their colours. The marbles are listed in the order of one
/// axis, which is called the placement's own axis.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    pub marbles: usize,
    /// The index of the marbles' occupancy along the placement's own axis.
    pub occupancy: usize,
    /// The index of their occupancy along the other axis.
    pub other_occupancy: usize,
    /// The number of the permutation that sorts the marbles along the other axis.
    pub order: usize,
    /// For each marble, one more than the rank of its cell along the other axis. Unused elements
    /// are zero.
    ranks: i16x8,
}

impl Placement {
    /// Returns the placement with one more marble on `cell`, which must come after every earlier
    /// marble in the order of `axis`.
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
            ranks: self.ranks | (rank & i16x8::new(ELEMENT_MASKS[marbles])),
        }
    }

    /// Returns the cell of each marble. `other` is the axis that is not the placement's own.
    pub fn cells(&self, other: &Axis) -> Vec<usize> {
        self.ranks.to_array()[..self.marbles]
            .iter()
            .map(|&rank| other.cells[rank as usize - 1])
            .collect()
    }

    /// Tilts along `axis`, given the lane of each marble in `lanes`. The marbles roll towards the
    /// start of their lanes if `end` is 0, and towards the finish if it is 1.
    ///
    /// Returns the placement of the marbles that stay, and a bit mask of the marbles that drop.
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

    /// Calls `visit` for every way to add from 1 to `more` marbles, in reading order. The new
    /// marbles go on the floor cells whose rank along the rows is at least `first`.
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
