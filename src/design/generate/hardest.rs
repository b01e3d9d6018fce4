//! The longest solution that can be found, by population annealing.
//!
//! Many climbs cool together, and after each round the worst go on from the boards of the best.
//! One climb alone usually settles on the first good design that it meets.

use std::{cmp::Reverse, collections::HashSet};

use super::{
    Generated,
    climb::{Candidate, Climb},
    fingerprint::Fingerprint,
    search::Search,
    work::Work,
};
use crate::{
    board::Board,
    design::{Census, Starts},
    limits::Budget,
};

/// The seconds of one core that a census may take, to prove the most moves.
pub(super) const PROOF_SECONDS: f64 = 6.0;
/// The default work for each board asked for.
const EFFORT: Work = Work { boards: 5_000_000, states: 550_000_000, too_large: 0 };
const POPULATION: u64 = 64;
const ROUNDS: u64 = 100;
/// Climbs replaced in each round.
const CULL: usize = 2;
/// The first and last temperatures, in moves.
const HOT: f64 = 3.6;
const COLD: f64 = 2.4;
/// Trying every placement of the marbles is worth it up to this many.
const MAX_PLACEMENTS: usize = 300_000;

impl Search<'_> {
    /// Up to `count` different puzzles: the longest of a census if that is quick, and otherwise each
    /// the best of a search of its own.
    pub fn hardest(&self, count: usize) -> Generated {
        let census = self.census(PROOF_SECONDS);
        let proven_most = census
            .as_ref()
            .map(|census| census.hardest().and_then(|row| row.optimal_moves).unwrap_or(0));
        let mut seen = HashSet::new();
        let mut found: Vec<(Board, usize)> = Vec::new();
        for row in census.iter().flat_map(Census::rows) {
            if let Some(moves) = row.optimal_moves.filter(|&moves| Some(moves) == proven_most)
                && found.len() < count
                && let Ok(board) = self.tidied(&row.example, moves, self.budget)
                && matches!(self.failures(&board, self.budget), Ok(0))
                && seen.insert(Fingerprint::of(&board))
            {
                found.push((board, moves));
            }
        }

        let missing = if proven_most == Some(0) { 0 } else { count - found.len() };
        let mut total = self.allowance(missing, EFFORT);
        // A small family is soon searched through.
        let family_size = self.family.boards().and_then(|boards| u64::try_from(boards).ok());
        total.boards = total
            .boards
            .min(family_size.unwrap_or(u64::MAX).max(20_000).saturating_mul(missing as u64));
        let searches = total.boards.min(missing as u64);
        let mut spent = Work::default();
        for search in (0..searches).take_while(|_| !self.budget.is_cancelled()) {
            let each =
                Work { boards: total.boards / searches, states: total.states / searches, ..total };
            let (bests, work) = self.anneal(search, each);
            spent += work;
            found.extend(bests.into_iter().find(|(board, _)| seen.insert(Fingerprint::of(board))));
        }
        Generated {
            longest: found.iter().map(|&(_, moves)| moves).max(),
            proven_most,
            shortfall: if found.len() < count { Some(self.shortfall(spent)) } else { None },
            boards: found.into_iter().map(|(board, _)| board).collect(),
            ..Generated::default()
        }
    }

    /// The best board of each climb, longest first, and the work done.
    fn anneal(&self, search: u64, allowance: Work) -> (Vec<(Board, usize)>, Work) {
        // With little effort, a few long climbs get farther than many short ones.
        let size = (allowance.boards / 2000).clamp(1, POPULATION);
        let streams = search * POPULATION..search * POPULATION + size;
        let mut climbs: Vec<Climb> =
            streams.map(|stream| Climb::new(None, self.rng(stream))).collect();
        let mut spent = Work::default();
        while spent.boards + size <= allowance.boards
            && spent.share_of(allowance) < 1.0
            && !self.budget.is_cancelled()
        {
            let most = (allowance.boards - spent.boards) / size;
            let round = Work {
                boards: (allowance.boards / size / ROUNDS).clamp(1, most),
                states: allowance.states / size / ROUNDS,
                too_large: 0,
            };
            let temperature = HOT + (COLD - HOT) * spent.share_of(allowance);
            let work;
            (climbs, work) = self
                .advance(climbs, |climb, budget| climb.advanced(self, round, temperature, budget));
            spent += work;

            let score = |climb: &Climb| climb.current.as_ref().map_or(f64::MIN, Candidate::score);
            climbs.sort_by(|a, b| score(b).total_cmp(&score(a)));
            for rank in 0..CULL.min(climbs.len() / 4) {
                climbs[size as usize - 1 - rank].current = climbs[rank].current.clone();
            }
        }
        let bests = climbs.into_iter().filter_map(|climb| climb.best);
        let mut found: Vec<_> =
            bests.map(|best| self.with_hardest_start(best.board, best.moves)).collect();
        found.sort_by_key(|&(_, moves)| Reverse(moves));
        (found, spent)
    }

    /// A climb sees only the starts that play can reach. Another placement may take longer still.
    fn with_hardest_start(&self, board: Board, moves: usize) -> (Board, usize) {
        if self.has_demands() || self.budget.is_cancelled() {
            return (board, moves);
        }
        let budget = Budget::new(self.budget.max_states.min(MAX_PLACEMENTS));
        let hardest = Starts::new(&board, budget).ok().and_then(|starts| starts.hardest());
        hardest.unwrap_or((board, moves))
    }
}
