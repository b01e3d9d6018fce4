//! The colours of a list of marbles, and how that list changes between the two axes.
//!
//! A *colouring* says which marbles of a list are red. Its bit mask has bit `i` set if marble `i`
//! is red, and other modules refer to a colouring by its index in [`Colourings::masks`].
//!
//! Reading a board by columns lists the same marbles in a different sequence than reading it by
//! rows. An *order* is the permutation from one list to the other:
//!
//! ```text
//! board     by rows     by columns
//! . R B      . 0 1        . 1 2        by rows:    red, blue, red    mask 0b101
//! . # .      . # .        . # .        by columns: red, red, blue    mask 0b011
//! R . O      2 . O        0 . O        order:      0 -> 1, 1 -> 2, 2 -> 0
//! ```
//!
//! Orders are numbered one marble at a time by [`extend_order`], so that the number can be updated
//! as a placement grows. The order above has the number 3.

use crate::family::Family;

/// The most marbles that `by_lanes` supports, so that a colouring's mask fits in a `u8`.
pub(super) const MAX_MARBLES: usize = 8;

/// Returns the number of the order that results from adding one marble to `order`, which has
/// `marbles` marbles. Along the other axis, `place` of those marbles come before the new one.
pub(super) fn extend_order(order: usize, marbles: usize, place: usize) -> usize {
    order * (marbles + 1) + place
}

/// The colourings that play in a family can reach, for one number of marbles.
#[derive(Default)]
pub(super) struct Colourings {
    /// The bit mask of each colouring, in rising order. Each has at least one red marble.
    pub masks: Vec<u8>,
    /// `reordered[order * len + colouring]` is the same colouring as read along the other axis.
    reordered: Vec<u8>,
    /// The inverse of `reordered` for each order, in the same layout.
    restored: Vec<u8>,
    /// `after_drop[dropped]` lists the colourings that do not lose when the marbles in the bit mask
    /// `dropped` fall into the hole, because those marbles are all red. Each comes with the
    /// colouring of the remaining marbles, or with `None` if no red marble remains and the game is
    /// won. The list for an empty mask is empty.
    pub after_drop: Vec<Vec<(u8, Option<u8>)>>,
}

impl Colourings {
    /// Returns a list whose item `n` holds all the ways to colour `n` marbles. The list goes up to
    /// the largest number of marbles on a board of `family`.
    pub fn all(family: &Family) -> Vec<Self> {
        let mut all = vec![Self::default()];
        // `orders[order][marble]` is the index of that marble in the list along the other axis.
        let mut orders: Vec<Vec<usize>> = vec![Vec::new()];
        for marbles in 1..=family.red.end() + family.blue.end() {
            let insert = |places: &Vec<usize>, new: usize| {
                places.iter().map(|&place| place + usize::from(place >= new)).chain([new]).collect()
            };
            orders = orders
                .iter()
                .flat_map(|places| (0..marbles).map(move |new| insert(places, new)))
                .collect();
            let colourings = Self::new(family, marbles, &orders, &all);
            all.push(colourings);
        }
        all
    }

    /// Builds the tables for `marbles` marbles. `fewer` holds the tables for every smaller number.
    fn new(family: &Family, marbles: usize, orders: &[Vec<usize>], fewer: &[Self]) -> Self {
        let is_possible = |mask: &u8| {
            let red = mask.count_ones() as usize;
            red <= *family.red.end() && family.blue.contains(&(marbles - red))
        };
        let every_set = 0..=u8::MAX >> (8 - marbles);
        let masks: Vec<u8> = every_set.clone().skip(1).filter(is_possible).collect();
        let number =
            |masks: &[u8], mask: u8| masks.binary_search(&mask).ok().map(|number| number as u8);

        let mut reordered = Vec::with_capacity(orders.len() * masks.len());
        let mut restored = vec![0; orders.len() * masks.len()];
        for (order, places) in orders.iter().enumerate() {
            for (colouring, mask) in (0..=u8::MAX).zip(&masks) {
                let moved = places
                    .iter()
                    .enumerate()
                    .map(|(marble, place)| (mask >> marble & 1) << place)
                    .sum();
                let other = number(&masks, moved).expect("an order keeps the colours");
                reordered.push(other);
                restored[order * masks.len() + usize::from(other)] = colouring;
            }
        }

        let after_drop = every_set.map(|dropped| {
            let kept: Vec<usize> =
                (0..marbles).filter(|marble| dropped >> marble & 1 == 0).collect();
            let rest = |mask: u8| {
                kept.iter().enumerate().map(|(place, marble)| (mask >> marble & 1) << place).sum()
            };
            let all_red = (0..=u8::MAX)
                .zip(&masks)
                .filter(|&(_, mask)| dropped != 0 && mask & dropped == dropped);
            all_red
                .map(|(colouring, &mask)| (colouring, number(&fewer[kept.len()].masks, rest(mask))))
                .collect()
        });
        Self { after_drop: after_drop.collect(), masks, reordered, restored }
    }

    pub fn len(&self) -> usize {
        self.masks.len()
    }

    /// Returns the table that maps each colouring to the other axis, for marbles in `order`.
    pub fn reordered(&self, order: usize) -> &[u8] {
        &self.reordered[order * self.len()..][..self.len()]
    }

    /// Returns the inverse of [`reordered`](Self::reordered).
    pub fn restored(&self, order: usize) -> &[u8] {
        &self.restored[order * self.len()..][..self.len()]
    }
}
