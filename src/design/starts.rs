//! Every placement of a board's marbles, solved in one shared graph.

use std::cmp::Reverse;

use crate::{
    analysis::Analysis,
    board::{Board, Marble, Position, Tile},
    error::{Error, ErrorKind},
    graph::{Budget, Node, StateGraph},
    wording::grouped,
};

pub(crate) struct Starts {
    /// The placements are its first states.
    analysis: Analysis,
    count: usize,
}

impl Starts {
    pub fn new(board: &Board, budget: Budget) -> Result<Self, Error> {
        let is_floor =
            |&index: &u16| !matches!(board.tiles()[usize::from(index)], Tile::Wall | Tile::Hole);
        let floor: Vec<u16> = (0..board.tiles().len() as u16).filter(is_floor).collect();
        let (red, blue) = (board.count(Tile::Red), board.count(Tile::Blue));
        let count = placement_count(floor.len(), red, blue);
        if count > budget.max_states as u128 {
            let count = if count < 1 << 64 { grouped(count) } else { "over 2^64".to_owned() };
            let cause = format!(
                "the marbles have {count} placements, and the limit is {}",
                grouped(budget.max_states)
            );
            return Err(Error::new(ErrorKind::TooManyStates, cause));
        }
        let graph = StateGraph::explore_from(board, placements(&floor, red, blue), budget)?;
        Ok(Self { analysis: Analysis::new(graph), count: count as usize })
    }

    /// Each placement with its optimal moves, in reading order of red, then blue.
    pub fn iter(&self) -> impl Iterator<Item = (Position, Option<usize>)> {
        (0..self.count as Node)
            .map(|state| (self.analysis.graph().position(state), self.analysis.to_win(state)))
    }

    /// The board with the first placement that needs the most moves, and those moves.
    pub fn hardest(&self) -> Option<(Board, usize)> {
        let solvable = (0..self.count as Node)
            .filter_map(|state| Some((self.analysis.to_win(state)?, Reverse(state))));
        let (moves, Reverse(state)) = solvable.max()?;
        Some((self.analysis.graph().board(state.into())?, moves))
    }
}

pub(super) fn placement_count(floor: usize, red: usize, blue: usize) -> u128 {
    choose(floor, red).saturating_mul(choose(floor - red, blue))
}

/// The binomial coefficient, or `u128::MAX` if it is anywhere near that.
fn choose(from: usize, count: usize) -> u128 {
    (0..count.min(from - count))
        .try_fold(1, |ways: u128, taken| {
            Some(ways.checked_mul((from - taken) as u128)? / (taken as u128 + 1))
        })
        .unwrap_or(u128::MAX)
}

fn placements(floor: &[u16], red: usize, blue: usize) -> impl Iterator<Item = Position> {
    combinations(floor.to_vec(), red).flat_map(move |reds| {
        let free = floor.iter().copied().filter(|at| !reds.contains(at)).collect();
        combinations(free, blue).map(move |blues| {
            let marble = |red| move |&at| Marble { at, red };
            let mut position: Position =
                reds.iter().map(marble(true)).chain(blues.iter().map(marble(false))).collect();
            position.sort_unstable();
            position
        })
    })
}

type Picks<T> = arrayvec::ArrayVec<T, { crate::board::MAX_MARBLES }>;

/// Every way to pick `count` of `items`, in lexicographic order.
fn combinations(items: Vec<u16>, count: usize) -> impl Iterator<Item = Picks<u16>> {
    let spare = items.len() - count;
    let next = move |picks: &Picks<usize>| {
        let slot = (0..count).rfind(|&slot| picks[slot] < spare + slot)?;
        Some(picks[..slot].iter().copied().chain((picks[slot] + 1..).take(count - slot)).collect())
    };
    std::iter::successors(Some((0..count).collect()), next)
        .map(move |picks| picks.iter().map(|&pick| items[pick]).collect())
}
