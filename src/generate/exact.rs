//! Boards that take an exact number of moves.

use std::{
    collections::{HashMap, HashSet},
    ops::RangeInclusive,
};

use itertools::Itertools;

use super::{
    Generated, Shortfall,
    climb::{Aim, Climb},
    fingerprint::Fingerprint,
    search::Search,
    work::Work,
};
use crate::{
    family::{Family, placements},
    table::Column,
};

/// The default work for each board asked for.
const EFFORT: Work = Work { boards: 1_000_000, states: 300_000_000, too_large: 0 };
/// The work of one round for one climb, and the rounds before a climb starts afresh.
const ROUND: Work = Work { boards: 2000, states: 1_000_000, too_large: 0 };
const PATIENCE: u64 = 25;
/// Climbs under way at once. It is fixed, so that the thread count changes nothing.
const CLIMBS: usize = 64;
/// With no new board for so many times the work for one, the search ends. A length that far longer
/// ones have overtaken is given up sooner, since those are usually the harder to find.
const LONGEST_WAIT: f64 = 8.0;
const LONGEST_WAIT_IF_OVERTAKEN: f64 = 0.25;
/// Duplicates in a row that show a length to have no puzzles left.
const MAX_DUPLICATES: usize = 2000;

/// The seconds of one core that a census may take before any search, and for a length in doubt.
const QUICK_CENSUS: f64 = 0.1;
const LONG_CENSUS: f64 = 6.0;

/// The search for one of the boards asked for.
struct Order {
    index: usize,
    moves: usize,
    climb: Climb,
    rounds: u64,
}

/// What the search for one length has come to since its last new board.
#[derive(Default)]
struct Wait {
    duplicates: usize,
    work: Work,
}

/// The moves of each of `count` boards: rising, and spread evenly from end to end of the range.
fn spread(moves: &RangeInclusive<usize>, count: usize) -> impl Iterator<Item = usize> {
    // Wide numbers, because the products can pass 32 bits.
    let (least, count) = (*moves.start() as u128, count as u128);
    let lengths = *moves.end() as u128 - least + 1;
    let length = move |index| match count {
        1 => least,
        _ if count < lengths => least + (index * (lengths - 1) + (count - 1) / 2) / (count - 1),
        _ => least + index * lengths / count,
    };
    (0..count).map(move |index| length(index) as usize)
}

/// No board of the family has more states, so none needs more moves.
fn most_states(family: &Family) -> u128 {
    let stars = family.frame.as_ref().map_or(family.stars, |frame| frame.stars().count());
    let floor = family.free_cells() - family.walls.start();
    let marbles = itertools::iproduct!(1..=*family.red.end(), family.blue.clone());
    let placed = marbles.map(|(red, blue)| placements(floor, red, blue).unwrap_or(u128::MAX));
    placed.fold(0, u128::saturating_add).saturating_mul(1 << stars)
}

impl Search<'_> {
    /// Up to `count` different puzzles, shortest first.
    pub fn exact(&self, moves: &RangeInclusive<usize>, count: usize) -> Generated {
        let proven_most = |seconds| {
            let column = Column::field("optimal_moves");
            let counts = self.survey(column, Vec::new(), seconds)?;
            let most = counts.highest_rows(column).and_then(|(moves, _)| moves.as_number());
            Some(most.unwrap_or_default() as u128)
        };
        // A length that random boards seldom reach is worth a longer look first.
        let is_long = *moves.end() > self.family.inner_cells();
        let proven = proven_most(if is_long { LONG_CENSUS } else { QUICK_CENSUS });
        let most = proven.unwrap_or_else(|| most_states(self.family));
        let mut generated = self.climb_to(moves, most, count);
        if generated.shortfall.is_some() {
            let proven = proven.or_else(|| proven_most(LONG_CENSUS));
            let most = proven.unwrap_or(most);
            if spread(moves, count).any(|moves| moves as u128 > most) {
                generated.shortfall = Some(Shortfall::TooLong { most, is_exact: proven.is_some() });
            }
        }
        generated
    }

    /// Lengths past `most` are not tried.
    fn climb_to(&self, moves: &RangeInclusive<usize>, most: u128, count: usize) -> Generated {
        let allowance = self.allowance(count, EFFORT);
        let mut streams = 0..;
        let mut new_climb =
            |moves| Climb::new(Aim::Moves(moves), self.rng(streams.next().unwrap_or_default()));
        let mut wanted =
            spread(moves, count).enumerate().filter(|&(_, moves)| moves as u128 <= most);
        let mut orders: Vec<Order> = Vec::new();
        let mut found = Vec::new();
        let mut seen = HashSet::new();
        let mut waits: HashMap<usize, Wait> = HashMap::new();
        let (mut spent, mut since_any, mut longest) = (Work::default(), Work::default(), 0);
        // More effort than the default buys more patience.
        let boards_worth =
            |work: Work| work.share_of(EFFORT).min(work.share_of(allowance) * count as f64);
        while spent.share_of(allowance) < 1.0
            && boards_worth(since_any) < LONGEST_WAIT
            && !self.budget.is_cancelled()
        {
            let has_puzzles = |moves: usize| {
                waits.get(&moves).is_none_or(|wait| {
                    let is_overtaken = longest > moves + moves / 2;
                    wait.duplicates < MAX_DUPLICATES
                        && !(is_overtaken && boards_worth(wait.work) > LONGEST_WAIT_IF_OVERTAKEN)
                })
            };
            orders.retain(|order| has_puzzles(order.moves));
            for (index, moves) in
                wanted.by_ref().filter(|&(_, moves)| has_puzzles(moves)).take(CLIMBS - orders.len())
            {
                orders.push(Order { index, moves, climb: new_climb(moves), rounds: 0 });
            }
            let left = allowance.boards - spent.boards;
            orders.truncate(left.min(CLIMBS as u64) as usize);
            if orders.is_empty() {
                break;
            }
            let round = Work { boards: ROUND.boards.min(left / orders.len() as u64), ..ROUND };
            let (climbs, work) = self.advance(orders.iter().collect(), |order, budget| {
                order.climb.advanced(self, round, temperature(order.moves), budget)
            });
            spent += work;
            since_any += work;

            let mut climbs = climbs.into_iter();
            orders.retain_mut(|order| {
                let climb = climbs.next().expect("there is one for each order");
                order.rounds += 1;
                let wait = waits.entry(order.moves).or_default();
                wait.work += climb.work;
                if let Some(board) = climb.arrival() {
                    if seen.insert(Fingerprint::of(board)) {
                        found.push((order.index, board.clone()));
                        (*wait, since_any, longest) =
                            (Wait::default(), Work::default(), longest.max(order.moves));
                        return false;
                    }
                    wait.duplicates += 1;
                }
                let starts_afresh = climb.arrival().is_some() || order.rounds % PATIENCE == 0;
                order.climb = if starts_afresh { new_climb(order.moves) } else { climb };
                true
            });
        }
        let mut is_found = vec![false; count];
        found.iter().for_each(|&(index, _)| is_found[index] = true);
        let missing = spread(moves, count).zip(is_found).filter(|&(_, is_found)| !is_found);
        let missing: Vec<usize> = missing.map(|(moves, _)| moves).dedup().collect();
        let is_exhausted =
            |moves| waits.get(moves).is_some_and(|wait| wait.duplicates >= MAX_DUPLICATES);
        let shortfall = match &missing[..] {
            [] => None,
            missing if missing.iter().all(is_exhausted) => Some(Shortfall::NoMorePuzzles),
            _ => Some(self.shortfall(spent)),
        };
        let found = found.into_iter().sorted_by_key(|&(index, _)| index).collect_vec();
        Generated {
            boards: found.into_iter().map(|(_, board)| board).collect(),
            shortfall,
            missing: if moves.start() < moves.end() { missing } else { Vec::new() },
            ..Generated::default()
        }
    }
}

/// A longer solution swings more with each edit.
fn temperature(moves: usize) -> f64 {
    0.6 + moves as f64 / 45.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_spread_evenly() {
        let lengths = |moves, count| spread(&moves, count).collect::<Vec<_>>();
        assert_eq!(lengths(1..=4, 4), [1, 2, 3, 4]);
        assert_eq!(lengths(1..=3, 7), [1, 1, 1, 2, 2, 3, 3]);
        assert_eq!(lengths(10..=20, 3), [10, 15, 20]);
    }
}
