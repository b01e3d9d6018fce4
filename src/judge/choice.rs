//! Picks boards from a pool so that every trait has some. Boards go by their indices.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rayon::prelude::*;

use super::{
    Problem,
    corridors::corridors,
    suspect::Suspect,
    traits::{Trait, exposures, traits},
};
use crate::board::Board;

/// Boards that suspects are tried on at a time.
const CHUNK: usize = 128;

/// The boards that have one trait.
struct Queue<'a> {
    smallest: Option<usize>,
    boards: Box<dyn Iterator<Item = usize> + 'a>,
}

/// Each trait gives its smallest board first, and then the others in turn. So the choice for a
/// lower count is the start of this one.
pub(super) fn choose(pool: &[Board], problem: Problem, count: usize) -> Vec<usize> {
    let exposures = exposures();
    let right: Vec<Option<i64>> =
        pool.par_iter().map(|board| problem.expected(board).lines().next()?.parse().ok()).collect();
    let fools =
        |suspect: &Suspect, index: usize| suspect.answer(problem, &pool[index]) != right[index];
    let (as_drawn, by_area) = ((0..pool.len()).collect_vec(), smallest_first(pool, 0..pool.len()));

    let mut queues = listed_traits(pool, problem);
    for (exposure, suspects) in &exposures {
        let fools_all = move |index| suspects.iter().all(|suspect| fools(suspect, index));
        if let smallest @ Some(_) = passing(&by_area, fools_all).next() {
            let boards = Box::new(passing(&as_drawn, fools_all));
            queues.insert(*exposure, Queue { smallest, boards });
        }
    }
    take_turns(queues.into_values().collect(), count)
}

pub(super) fn smallest_first(pool: &[Board], boards: impl Iterator<Item = usize>) -> Vec<usize> {
    boards.into_iter().sorted_by_key(|&index| (area(&pool[index]), index)).collect_vec()
}

fn area(board: &Board) -> usize {
    board.rows() * board.cols()
}

/// The traits that are cheap enough to find for every board.
fn listed_traits(pool: &[Board], problem: Problem) -> BTreeMap<Trait, Queue<'static>> {
    let all_traits: Vec<Vec<Trait>> = pool.par_iter().map(|board| traits(board, problem)).collect();
    let mut having = BTreeMap::new();
    having.extend((0..corridors().count()).map(|index| (Trait::Corridor(index), vec![index])));
    for (index, traits) in all_traits.into_iter().enumerate() {
        for one in traits {
            having.entry(one).or_default().push(index);
        }
    }
    let mut queues = BTreeMap::new();
    for (one, boards) in having {
        let smallest = boards.iter().copied().min_by_key(|&index| area(&pool[index]));
        queues.insert(one, Queue { smallest, boards: Box::new(boards.into_iter()) });
    }
    queues
}

/// It tests only as far as it is read, since a trait is seldom asked for more than a few boards.
fn passing(boards: &[usize], test: impl Fn(usize) -> bool + Sync) -> impl Iterator<Item = usize> {
    boards.chunks(CHUNK).flat_map(move |chunk| {
        chunk.par_iter().copied().filter(|&index| test(index)).collect::<Vec<_>>()
    })
}

fn take_turns(mut queues: Vec<Queue>, count: usize) -> Vec<usize> {
    let mut taken = BTreeSet::new();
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
