//! Boards that take an exact number of moves.

use std::{collections::HashSet, ops::RangeInclusive};

use super::{Climb, Generator, Work, fingerprint::Fingerprint, mutate::without_pockets};
use crate::board::Board;

/// The default work for each board asked for.
const EFFORT: Work = Work { boards: 1_000_000, states: 300_000_000 };
/// The work of one round for one climb, and the rounds before a climb starts afresh.
const ROUND: Work = Work { boards: 2000, states: 1_000_000 };
const PATIENCE: u64 = 25;
/// Climbs under way at once. It is fixed, so that the thread count changes nothing.
const CLIMBS: usize = 64;
/// Duplicates in a row that show a length to have no puzzles left.
const MAX_DUPLICATES: usize = 2000;

struct Slot {
    index: usize,
    moves: usize,
    climb: Climb,
    rounds: u64,
    duplicates: usize,
}

/// The moves of each of `count` boards: rising, and spread evenly from end to end of the range.
fn spread(moves: &RangeInclusive<usize>, count: usize) -> impl Iterator<Item = usize> {
    let (least, lengths) = (*moves.start(), moves.end() - moves.start() + 1);
    (0..count).map(move |index| match count {
        1 => least,
        _ if count < lengths => least + (index * (lengths - 1) + (count - 1) / 2) / (count - 1),
        _ => least + index * lengths / count,
    })
}

impl Generator<'_> {
    /// Up to `count` different puzzles, shortest first. Fewer means that the budget ran out.
    pub fn exact(&self, moves: &RangeInclusive<usize>, count: usize) -> Vec<Board> {
        let allowance = self.allowance(count, EFFORT);
        let mut streams = 0..;
        let mut new_climb = |moves| self.climb(moves, streams.next().unwrap_or_default());
        let mut wanted = spread(moves, count)
            .enumerate()
            .filter(|&(_, moves)| moves as u128 <= self.shape.most_states());
        let (mut slots, mut found, mut seen) = (Vec::<Slot>::new(), Vec::new(), HashSet::new());
        let mut spent = Work::default();
        while spent.share_of(allowance) < 1.0 {
            let left = allowance.boards - spent.boards;
            let slot = |(index, moves)| Slot {
                index,
                moves,
                climb: new_climb(moves),
                rounds: 0,
                duplicates: 0,
            };
            slots.extend(wanted.by_ref().take(CLIMBS - slots.len()).map(slot));
            slots.truncate(left.min(CLIMBS as u64) as usize);
            if slots.is_empty() {
                break;
            }
            let round = Work { boards: ROUND.boards.min(left / slots.len() as u64), ..ROUND };
            let (climbs, work) = self.advance(slots.iter().collect(), |slot, budget| {
                slot.climb.advanced(round, temperature(slot.moves), budget)
            });
            spent += work;

            let mut climbs = climbs.into_iter();
            slots.retain_mut(|slot| {
                let climb = climbs.next().expect("there is one for each slot");
                slot.rounds += 1;
                if let Some(best) = climb.best.as_ref().filter(|_| climb.has_arrived()) {
                    if seen.insert(Fingerprint::of(&best.board)) {
                        found.push((slot.index, without_pockets(&best.board)));
                        return false;
                    }
                    slot.duplicates += 1;
                }
                let starts_afresh = climb.has_arrived() || slot.rounds % PATIENCE == 0;
                slot.climb = if starts_afresh { new_climb(slot.moves) } else { climb };
                slot.duplicates < MAX_DUPLICATES
            });
        }
        found.sort_by_key(|&(index, _)| index);
        found.into_iter().map(|(_, board)| board).collect()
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
