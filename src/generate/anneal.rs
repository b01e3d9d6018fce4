//! Searching for the highest board by population annealing.
//!
//! A single climb usually settles on the first good design that it meets. Here many climbs cool
//! together, and after each round the worst climbs continue from the boards of the best.

use itertools::Itertools;

use super::{
    climb::{Aim, Candidate, Climb},
    search::Search,
    work::Work,
};
use crate::{board::Board, budget::Budget, levels::Starts};

/// The most climbs that one search runs.
const POPULATION: u64 = 64;
/// The number of rounds that the allowance is divided into.
const ROUNDS: u64 = 100;
/// The number of climbs whose boards are replaced after each round.
const REPLACED_PER_ROUND: usize = 2;
/// The temperature at the start of a search, in moves.
const HOT: f64 = 3.6;
/// The temperature at the end of a search, in moves.
const COLD: f64 = 2.4;
/// The most placements of a board's marbles that are worth solving to find its hardest start.
const MAX_PLACEMENTS: usize = 300_000;

impl Search<'_> {
    /// Runs one population until `allowance` is used up. `search` is an index that gives each
    /// search of a run its own random numbers. Returns the best board of each climb, highest first,
    /// and the work done.
    pub fn anneal(&self, aim: Aim, search: u64, allowance: Work) -> (Vec<Board>, Work) {
        // With a small allowance, a few long climbs get farther than many short ones.
        let size = (allowance.boards / 2000).clamp(1, POPULATION);
        let streams = search * POPULATION..search * POPULATION + size;
        let mut climbs: Vec<Climb> =
            streams.map(|stream| Climb::new(aim, self.rng(stream))).collect();
        let mut spent = Work::default();
        while spent.boards + size <= allowance.boards
            && spent.fraction_of(allowance) < 1.0
            && !self.budget.is_cancelled()
        {
            let most = (allowance.boards - spent.boards) / size;
            let round = Work {
                boards: (allowance.boards / size / ROUNDS).clamp(1, most),
                states: allowance.states / size / ROUNDS,
                too_large: 0,
            };
            let temperature = HOT + (COLD - HOT) * spent.fraction_of(allowance);
            let work;
            (climbs, work) = self
                .advance(climbs, |climb, budget| climb.advanced(self, round, temperature, budget));
            spent += work;

            let score = |climb: &Climb| climb.current.as_ref().map_or(f64::MIN, Candidate::score);
            climbs.sort_by(|a, b| score(b).total_cmp(&score(a)));
            for rank in 0..REPLACED_PER_ROUND.min(climbs.len() / 4) {
                climbs[size as usize - 1 - rank].current = climbs[rank].current.clone();
            }
        }
        let bests = climbs.into_iter().filter_map(|climb| climb.best);
        let found = bests.map(|best| self.with_hardest_start(aim, best));
        let found = found.into_iter().sorted_by(|a, b| b.1.total_cmp(&a.1)).collect_vec();
        (found.into_iter().map(|(board, _)| board).collect(), spent)
    }

    /// Returns the board of `best` and its height, with the marbles moved to their hardest
    /// placement if the aim is the most moves and there are no demands. A climb sees only the
    /// starts that play can reach, and another placement may take longer.
    fn with_hardest_start(&self, aim: Aim, best: Candidate) -> (Board, f64) {
        if !matches!(aim, Aim::MostMoves) || self.has_demands() || self.budget.is_cancelled() {
            return (best.board, best.height);
        }
        let budget = Budget::new(self.budget.max_states.min(MAX_PLACEMENTS));
        let hardest = Starts::new(&best.board, budget).ok().and_then(|starts| starts.hardest());
        let hardest = hardest.filter(|(board, _)| self.family.contains(board));
        hardest.map_or((best.board, best.height), |(board, moves)| (board, moves as f64))
    }
}
