//! Searching for boards that take an exact number of moves.
//!
//! Each board that is asked for becomes a task with its own length and its own climb. The tasks
//! advance in rounds, and a task ends when its climb finds a new puzzle or its length is given up.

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

/// The default work for each board that is asked for.
const EFFORT: Work = Work { boards: 1_000_000, states: 300_000_000, too_large: 0 };
/// The work that one climb does in one round.
const ROUND: Work = Work { boards: 2000, states: 1_000_000, too_large: 0 };
/// A task starts a fresh climb each time that it has run this many rounds.
const ROUNDS_PER_RESTART: u64 = 25;
/// The most climbs that are under way at once. It is fixed, so that the result does not depend on
/// the number of threads.
const CLIMBS: usize = 64;
/// The search ends once it has done this multiple of the work for one board without finding a new
/// board.
const MAX_STALL: f64 = 8.0;
/// One length is given up after this multiple of the work for one board, if a board more than 1.5
/// times as long has been found. Longer boards are usually harder to find, so the shorter length
/// probably has no more puzzles.
const MAX_STALL_IF_OVERTAKEN: f64 = 0.25;
/// A length is taken to have no puzzles left after this many duplicates in a row.
const MAX_DUPLICATES: usize = 2000;

/// The seconds of one core that may be spent, before searching, on a census that finds the family's
/// greatest length.
const QUICK_CENSUS: f64 = 0.1;
/// The seconds allowed for that census if a wanted length is unusually long, or was not found.
const LONG_CENSUS: f64 = 6.0;

/// The search for one of the boards that were asked for.
struct Task {
    /// The board's index in the result.
    index: usize,
    moves: usize,
    climb: Climb,
    rounds: u64,
}

/// The duplicates found and the work done for one length since its last new board.
#[derive(Default)]
struct Stall {
    duplicates: usize,
    work: Work,
}

/// Returns the length of each of `count` boards, in rising order and spread evenly over `moves`.
fn spread(moves: &RangeInclusive<usize>, count: usize) -> impl Iterator<Item = usize> {
    // The products below can overflow `usize`, so they use `u128`.
    let (least, count) = (*moves.start() as u128, count as u128);
    let lengths = *moves.end() as u128 - least + 1;
    let length = move |index| match count {
        1 => least,
        _ if count < lengths => least + (index * (lengths - 1) + (count - 1) / 2) / (count - 1),
        _ => least + index * lengths / count,
    };
    (0..count).map(move |index| length(index) as usize)
}

/// Returns an upper bound on the states of any board of `family`. A shortest solution never repeats
/// a state, so this also bounds the length.
fn most_states(family: &Family) -> u128 {
    let stars = family.frame.as_ref().map_or(family.stars, |frame| frame.stars().count());
    let floor = family.free_cells() - family.walls.start();
    let marbles = itertools::iproduct!(1..=*family.red.end(), family.blue.clone());
    let placed = marbles.map(|(red, blue)| placements(floor, red, blue).unwrap_or(u128::MAX));
    placed.fold(0, u128::saturating_add).saturating_mul(1 << stars)
}

impl Search<'_> {
    /// Finds up to `count` different puzzles with lengths spread over `moves`, shortest first.
    pub fn exact(&self, moves: &RangeInclusive<usize>, count: usize) -> Generated {
        let proven_most = |seconds| {
            let column = Column::field("optimal_moves");
            let counts = self.survey(column, Vec::new(), seconds)?;
            let most = counts.highest_rows(column).and_then(|(moves, _)| moves.as_number());
            Some(most.unwrap_or_default() as u128)
        };
        // Random boards seldom take more moves than they have cells, so it is worth a longer census
        // to learn whether such a length exists at all.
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

    /// Runs the climbs for [`exact`](Self::exact), and skips any length above `most`.
    fn climb_to(&self, moves: &RangeInclusive<usize>, most: u128, count: usize) -> Generated {
        let allowance = self.allowance(count, EFFORT);
        let mut streams = 0..;
        let mut new_climb =
            |moves| Climb::new(Aim::Moves(moves), self.rng(streams.next().unwrap_or_default()));
        let mut wanted =
            spread(moves, count).enumerate().filter(|&(_, moves)| moves as u128 <= most);
        let mut tasks: Vec<Task> = Vec::new();
        let mut found = Vec::new();
        let mut seen = HashSet::new();
        let mut stalls: HashMap<usize, Stall> = HashMap::new();
        let (mut spent, mut since_any, mut longest) = (Work::default(), Work::default(), 0);
        // Expresses `work` as a multiple of the work for one board. That is the default work or the
        // user's effort for each board, whichever is greater, so more effort allows longer stalls.
        let relative_work =
            |work: Work| work.fraction_of(EFFORT).min(work.fraction_of(allowance) * count as f64);
        while spent.fraction_of(allowance) < 1.0
            && relative_work(since_any) < MAX_STALL
            && !self.budget.is_cancelled()
        {
            let has_puzzles = |moves: usize| {
                stalls.get(&moves).is_none_or(|stall| {
                    let is_overtaken = longest > moves + moves / 2;
                    stall.duplicates < MAX_DUPLICATES
                        && !(is_overtaken && relative_work(stall.work) > MAX_STALL_IF_OVERTAKEN)
                })
            };
            tasks.retain(|task| has_puzzles(task.moves));
            for (index, moves) in
                wanted.by_ref().filter(|&(_, moves)| has_puzzles(moves)).take(CLIMBS - tasks.len())
            {
                tasks.push(Task { index, moves, climb: new_climb(moves), rounds: 0 });
            }
            let left = allowance.boards - spent.boards;
            tasks.truncate(left.min(CLIMBS as u64) as usize);
            if tasks.is_empty() {
                break;
            }
            let round = Work { boards: ROUND.boards.min(left / tasks.len() as u64), ..ROUND };
            let (climbs, work) = self.advance(tasks.iter().collect(), |task, budget| {
                task.climb.advanced(self, round, temperature(task.moves), budget)
            });
            spent += work;
            since_any += work;

            let mut climbs = climbs.into_iter();
            tasks.retain_mut(|task| {
                let climb = climbs.next().expect("there is one for each task");
                task.rounds += 1;
                let stall = stalls.entry(task.moves).or_default();
                stall.work += climb.work;
                if let Some(board) = climb.exact_board() {
                    if seen.insert(Fingerprint::of(board)) {
                        found.push((task.index, board.clone()));
                        (*stall, since_any, longest) =
                            (Stall::default(), Work::default(), longest.max(task.moves));
                        return false;
                    }
                    stall.duplicates += 1;
                }
                let starts_afresh =
                    climb.exact_board().is_some() || task.rounds % ROUNDS_PER_RESTART == 0;
                task.climb = if starts_afresh { new_climb(task.moves) } else { climb };
                true
            });
        }
        let mut is_found = vec![false; count];
        found.iter().for_each(|&(index, _)| is_found[index] = true);
        let missing = spread(moves, count).zip(is_found).filter(|&(_, is_found)| !is_found);
        let missing: Vec<usize> = missing.map(|(moves, _)| moves).dedup().collect();
        let is_exhausted =
            |moves| stalls.get(moves).is_some_and(|stall| stall.duplicates >= MAX_DUPLICATES);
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

/// Returns the temperature for a climb that aims for `moves`. It rises with the length, because one
/// edit changes a long solution by more moves than a short one.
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
