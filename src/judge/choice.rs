//! Chooses boards from a pool so that every trait is represented. A board is identified by its
//! index in the pool.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use rayon::prelude::*;

use super::{
    Problem,
    corridors::corridors,
    suspect::Suspect,
    traits::{Trait, exposures, traits},
};
use crate::board::Board;

/// The number of boards that [`filter_lazily`] tests in parallel at a time.
const CHUNK: usize = 128;

/// The boards that have one trait.
struct Queue<'a> {
    smallest: Option<usize>,
    boards: Box<dyn Iterator<Item = usize> + 'a>,
}

/// Returns the indices of up to `count` boards of `pool`.
///
/// The smallest board of each trait comes first, and then the traits take turns to add one more
/// board. The result for a lower `count` is therefore a prefix of the result for a higher one.
pub(super) fn choose(pool: &[Board], problem: Problem, count: usize) -> Vec<usize> {
    let exposures = exposures();
    let expected: Vec<Option<i64>> =
        pool.par_iter().map(|board| problem.expected(board).lines().next()?.parse().ok()).collect();
    let is_wrong =
        |suspect: &Suspect, index: usize| suspect.answer(problem, &pool[index]) != expected[index];
    let (as_drawn, by_area) = ((0..pool.len()).collect_vec(), smallest_first(pool, 0..pool.len()));

    let mut queues = cheap_trait_queues(pool, problem);
    for (exposure, suspects) in &exposures {
        let all_are_wrong = move |index| suspects.iter().all(|suspect| is_wrong(suspect, index));
        if let smallest @ Some(_) = filter_lazily(&by_area, all_are_wrong).next() {
            let boards = Box::new(filter_lazily(&as_drawn, all_are_wrong));
            queues.insert(*exposure, Queue { smallest, boards });
        }
    }
    round_robin(queues.into_values().collect(), count)
}

pub(super) fn smallest_first(pool: &[Board], boards: impl Iterator<Item = usize>) -> Vec<usize> {
    boards.into_iter().sorted_by_key(|&index| (area(&pool[index]), index)).collect_vec()
}

fn area(board: &Board) -> usize {
    board.rows() * board.cols()
}

/// Returns a queue for each trait that is cheap enough to compute for every board of `pool`.
fn cheap_trait_queues(pool: &[Board], problem: Problem) -> BTreeMap<Trait, Queue<'static>> {
    let all_traits: Vec<Vec<Trait>> = pool.par_iter().map(|board| traits(board, problem)).collect();
    let mut boards_by_trait = BTreeMap::new();
    boards_by_trait
        .extend((0..corridors().count()).map(|index| (Trait::Corridor(index), vec![index])));
    for (index, traits) in all_traits.into_iter().enumerate() {
        for board_trait in traits {
            boards_by_trait.entry(board_trait).or_default().push(index);
        }
    }
    let mut queues = BTreeMap::new();
    for (board_trait, boards) in boards_by_trait {
        let smallest = boards.iter().copied().min_by_key(|&index| area(&pool[index]));
        queues.insert(board_trait, Queue { smallest, boards: Box::new(boards.into_iter()) });
    }
    queues
}

/// Returns the `boards` that pass `test`. Each chunk is tested only when the iterator reaches it,
/// since a trait seldom has to supply more than a few boards.
fn filter_lazily(
    boards: &[usize],
    test: impl Fn(usize) -> bool + Sync,
) -> impl Iterator<Item = usize> {
    boards.chunks(CHUNK).flat_map(move |chunk| {
        chunk.par_iter().copied().filter(|&index| test(index)).collect::<Vec<_>>()
    })
}

/// Takes the smallest board of each queue, and then one new board from each queue in turn, until
/// `count` distinct boards are chosen or the queues are empty.
fn round_robin(mut queues: Vec<Queue>, count: usize) -> Vec<usize> {
    let mut taken = HashSet::new();
    let smallest = queues.iter().filter_map(|queue| queue.smallest);
    let mut chosen = smallest.filter(|&index| taken.insert(index)).take(count).collect_vec();
    while chosen.len() < count && !queues.is_empty() {
        queues.retain_mut(|queue| {
            if chosen.len() == count {
                return false;
            }
            let next = queue.boards.find(|&index| taken.insert(index));
            chosen.extend(next);
            next.is_some()
        });
    }
    chosen
}
