//! Which of some marbles are red, and how that reads in another order.
//!
//! A *colouring* has bit `i` set if the `i`th marble is red. An *order* says where each marble comes
//! when the board is read along the other axis. It is numbered marble by marble: see `extend_order`.

use crate::family::Family;

pub(super) const MAX_MARBLES: usize = 8;

/// The order after one more marble, which comes after `place` of the `marbles` so far.
pub(super) fn extend_order(order: usize, marbles: usize, place: usize) -> usize {
    order * (marbles + 1) + place
}

/// The colourings of one number of marbles that play in a family can reach.
#[derive(Default)]
pub(super) struct Colourings {
    pub masks: Vec<u8>,
    /// By order and then colouring: the colouring along the other axis, and the reverse of that.
    reordered: Vec<u8>,
    restored: Vec<u8>,
    /// By the set of marbles that drop: each colouring in which they are all red, and the colouring
    /// of the rest unless no red one is left.
    pub after_drop: Vec<Vec<(u8, Option<u8>)>>,
}

impl Colourings {
    /// For each number of marbles from 0.
    pub fn all(family: &Family) -> Vec<Self> {
        let mut all = vec![Self::default()];
        // Every way to order the marbles along the other axis, as the place of each.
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

    pub fn reordered(&self, order: usize) -> &[u8] {
        &self.reordered[order * self.len()..][..self.len()]
    }

    pub fn restored(&self, order: usize) -> &[u8] {
        &self.restored[order * self.len()..][..self.len()]
    }
}
