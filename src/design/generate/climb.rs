//! One line of search: edit the board, keep the edit if it helps, and sometimes if it does not.

use std::ops::AddAssign;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::{
    Shape,
    mutate::{mutate, random_board},
};
use crate::{
    analysis::Analysis,
    board::Board,
    error::Error,
    graph::{Budget, Node, START, StateGraph},
};

/// A board with more states takes too long to be worth trying.
const MAX_STATES: usize = 50_000;

#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub boards: u64,
    pub states: u64,
}

impl Work {
    pub fn times(self, count: u64) -> Self {
        Self {
            boards: self.boards.saturating_mul(count),
            states: self.states.saturating_mul(count),
        }
    }

    /// How much of `allowance` this is, by whichever measure runs out first.
    pub fn share_of(self, allowance: Self) -> f64 {
        (self.boards as f64 / allowance.boards as f64)
            .max(self.states as f64 / allowance.states as f64)
    }
}

impl AddAssign for Work {
    fn add_assign(&mut self, more: Self) {
        self.boards += more.boards;
        self.states += more.states;
    }
}

/// A board with its marbles on the best start found for it.
#[derive(Clone)]
pub(super) struct Candidate {
    pub board: Board,
    /// Its optimal moves, or 0.
    pub moves: usize,
    /// How far it is from being solvable, unique and free of dead ends, as far as those are asked.
    pub flaws: f64,
}

impl Candidate {
    /// Higher is better. Flaws are priced in moves.
    pub fn score(&self) -> f64 {
        self.moves as f64 - self.flaws
    }
}

#[derive(Clone)]
pub(super) struct Climb {
    shape: Shape,
    /// The moves to aim for. It takes no start that needs more.
    target: usize,
    max_states: usize,
    rng: Pcg64Mcg,
    pub current: Option<Candidate>,
    /// The longest board without flaws so far.
    pub best: Option<Candidate>,
    /// Since it was last collected.
    pub work: Work,
}

impl Climb {
    pub fn new(shape: Shape, target: usize, max_states: usize, rng: Pcg64Mcg) -> Self {
        let max_states = max_states.min(MAX_STATES);
        Self { shape, target, max_states, rng, current: None, best: None, work: Work::default() }
    }

    pub fn has_arrived(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.moves == self.target)
    }

    /// A copy that has tried more boards. A loss of `temperature` moves is kept about one time in
    /// three. It fails only if `budget` is too small to judge a board as the whole limit would.
    pub fn advanced(
        &self,
        allowance: Work,
        temperature: f64,
        budget: Budget,
    ) -> Result<Self, Error> {
        let mut climb = self.clone();
        while climb.work.boards < allowance.boards
            && climb.work.states < allowance.states
            && !climb.has_arrived()
        {
            climb.step(temperature, budget)?;
        }
        Ok(climb)
    }

    fn step(&mut self, temperature: f64, budget: Budget) -> Result<(), Error> {
        let edited = self
            .current
            .as_ref()
            .and_then(|current| (0..20).find_map(|_| mutate(&current.board, &mut self.rng)));
        let board = edited.unwrap_or_else(|| {
            // Boards that were too large call for more walls.
            let wall_share =
                self.rng.random_range(0.12..0.3) + 0.02 * self.work.boards.min(25) as f64;
            random_board(&self.shape, wall_share, &mut self.rng)
        });
        let Some(candidate) = self.judge(&board, budget)? else { return Ok(()) };
        if candidate.flaws == 0.0
            && self.best.as_ref().is_none_or(|best| candidate.moves > best.moves)
        {
            self.best = Some(candidate.clone());
        }
        let loss = self.current.as_ref().map_or(0.0, |current| current.score() - candidate.score());
        if loss <= 0.0 || self.rng.random::<f64>() < (-loss / temperature).exp() {
            self.current = Some(candidate);
        }
        Ok(())
    }

    /// One graph judges every start that can be reached in it, so the marbles move to the best.
    fn judge(&mut self, board: &Board, budget: Budget) -> Result<Option<Candidate>, Error> {
        self.work.boards += 1;
        let max_states = self.max_states.min(budget.max_states);
        let analysis = match StateGraph::explore_within(board, Budget { max_states, ..budget }) {
            Ok(graph) => Analysis::new(graph),
            Err(error) if max_states < self.max_states => return Err(error),
            Err(_) => {
                self.work.states += max_states as u64;
                return Ok(None);
            }
        };
        self.work.states += analysis.states() as u64;

        let graph = analysis.graph();
        let marbles = self.shape.red + self.shape.blue;
        if !analysis.solvable() {
            // The last state is a fair guess at the one with the fewest marbles left.
            let left = graph.position(graph.won_node() - 1).len();
            return Ok(Some(Candidate {
                board: board.clone(),
                moves: 0,
                flaws: 5.0 + left as f64,
            }));
        }
        let is_unique = |state| !self.shape.unique || analysis.solutions_from(state) == Some(1);
        let is_start = |&state: &Node| {
            analysis.to_win(state).is_some_and(|moves| moves <= self.target)
                && graph.position(state).len() == marbles
                && is_unique(state)
        };
        let own = Some(START)
            .filter(|state| analysis.optimal_moves() == Some(self.target) && is_start(state));
        let Some(start) =
            own.or_else(|| analysis.solvable_states().iter().rev().copied().find(is_start))
        else {
            return Ok(Some(Candidate { board: board.clone(), moves: 0, flaws: 4.0 }));
        };
        let dead_ends = if self.shape.no_dead_ends { analysis.dead_ends() } else { 0 };
        Ok(Some(Candidate {
            board: board.with_position(&graph.position(start)),
            moves: analysis.to_win(start).unwrap_or_default(),
            flaws: if dead_ends == 0 { 0.0 } else { 3.0 + (dead_ends.ilog2()) as f64 },
        }))
    }
}
