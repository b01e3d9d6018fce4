//! The longest solution that can be found, by population annealing.
//!
//! Many climbs cool together, and after each round the worst go on from the boards of the best.
//! One climb alone usually settles on the first good design that it meets.

use std::{cmp::Reverse, collections::HashSet};

use super::{
    Climb, Generator, Work, climb::Candidate, fingerprint::Fingerprint, mutate::without_pockets,
};
use crate::{board::Board, design::Starts, graph::Budget};

/// The default work for each board asked for.
const EFFORT: Work = Work { boards: 5_000_000, states: 550_000_000 };
const POPULATION: u64 = 64;
const ROUNDS: u64 = 100;
/// Climbs replaced in each round.
const CULL: usize = 2;
/// The first and last temperatures, in moves.
const HOT: f64 = 3.6;
const COLD: f64 = 2.4;
/// Trying every placement of the marbles is worth it up to this many.
const MAX_PLACEMENTS: usize = 300_000;

impl Generator<'_> {
    /// Up to `count` different puzzles with their moves, each the best of a search of its own.
    pub fn hardest(&self, count: usize) -> Vec<(Board, usize)> {
        let total = self.allowance(count, EFFORT);
        let searches = total.boards.min(count as u64);
        let each = Work { boards: total.boards / searches, states: total.states / searches };
        let mut seen = HashSet::new();
        let best_new = |search| {
            let mut found = self.search(search, each).into_iter();
            found.find(|(board, _)| seen.insert(Fingerprint::of(board)))
        };
        (0..searches).filter_map(best_new).collect()
    }

    /// The best board of each climb, longest first.
    fn search(&self, search: u64, allowance: Work) -> Vec<(Board, usize)> {
        // With little effort, a few long climbs get farther than many short ones.
        let size = (allowance.boards / 2000).clamp(1, POPULATION);
        let streams = search * POPULATION..search * POPULATION + size;
        let mut climbs: Vec<Climb> = streams.map(|stream| self.climb(usize::MAX, stream)).collect();
        let mut spent = Work::default();
        while spent.boards + size <= allowance.boards && spent.share_of(allowance) < 1.0 {
            let most = (allowance.boards - spent.boards) / size;
            let round = Work {
                boards: (allowance.boards / size / ROUNDS).clamp(1, most),
                states: allowance.states / size / ROUNDS,
            };
            let temperature = HOT + (COLD - HOT) * spent.share_of(allowance);
            let work;
            (climbs, work) =
                self.advance(climbs, |climb, budget| climb.advanced(round, temperature, budget));
            spent += work;

            let score = |climb: &Climb| climb.current.as_ref().map_or(f64::MIN, Candidate::score);
            climbs.sort_by(|a, b| score(b).total_cmp(&score(a)));
            for rank in 0..CULL.min(climbs.len() / 4) {
                climbs[size as usize - 1 - rank].current = climbs[rank].current.clone();
            }
        }
        let bests = climbs.into_iter().filter_map(|climb| climb.best);
        let mut found: Vec<_> = bests
            .map(|best| self.with_hardest_start(without_pockets(&best.board), best.moves))
            .collect();
        found.sort_by_key(|&(_, moves)| Reverse(moves));
        found
    }

    /// A climb sees only the starts that play can reach. Another placement may take longer still.
    fn with_hardest_start(&self, board: Board, moves: usize) -> (Board, usize) {
        if self.shape.unique || self.shape.no_dead_ends {
            return (board, moves);
        }
        let budget = Budget::new(self.budget.max_states.min(MAX_PLACEMENTS));
        Starts::new(&board, budget)
            .ok()
            .and_then(|starts| starts.hardest())
            .unwrap_or((board, moves))
    }
}
