//! One run of simulated annealing: edit the board, keep the edit if it helps, and sometimes keep it
//! even if it does not.
//!
//! A board's score is its *height*, which measures what the climb aims for, minus a *penalty* for
//! being unsolvable or failing demands. Temperatures are in the same unit as heights.

use std::sync::atomic::Ordering;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::{
    mutate::is_playable,
    search::Search,
    work::{MAX_STATES, Work},
};
use crate::{
    analysis::{Analysis, Value},
    board::{Board, Colour},
    budget::Budget,
    error::{Error, ErrorKind},
    graph::{Node, START, fewest_moves},
    support::runner::in_order,
    table::{Column, Table},
};

/// The limit on states when a column is maximised. It is higher than [`MAX_STATES`], because the
/// best boards may well be those with large graphs.
const MAX_STATES_BY_COLUMN: usize = 1_000_000;
/// The height of a column's value is its natural logarithm times this factor. A temperature of 3
/// then corresponds to losing about 5% of the value.
const LOG_SCALE: f64 = 60.0;
/// The penalty for each demand that a board fails, when a column is maximised.
const FAILURE_PENALTY: f64 = 40.0;
/// The height of a board that has no value in the column.
const ABSENT_HEIGHT: f64 = -10_000.0;

/// What a climb is looking for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    /// A board of exactly this length. The climb never moves the marbles to a start that is longer.
    Moves(usize),
    /// The longest board that can be found.
    MostMoves,
    /// The board with the highest value in this column.
    Highest(Column),
}

impl Aim {
    /// Returns the aim of maximising `column`.
    pub fn highest(column: Column) -> Self {
        if column.name() == "optimal_moves" { Self::MostMoves } else { Self::Highest(column) }
    }

    /// Returns the limit on states, above which a board is skipped.
    pub fn max_states(self, budget: Budget) -> usize {
        let own = if matches!(self, Self::Highest(_)) { MAX_STATES_BY_COLUMN } else { MAX_STATES };
        budget.max_states.min(own)
    }

    fn moves(self) -> Option<usize> {
        if let Self::Moves(moves) = self { Some(moves) } else { None }
    }
}

/// A board and its score. In a search by length, the marbles are on the best start found for it.
#[derive(Clone)]
pub(super) struct Candidate {
    pub board: Board,
    /// In a search by length, the optimal moves, or 0 if the board has no acceptable start. In a
    /// search by column, the scaled logarithm of the column's value.
    pub height: f64,
    /// The amount taken off the height because the board is unsolvable or fails demands.
    pub penalty: f64,
}

impl Candidate {
    /// Returns the value that the climb maximises.
    pub fn score(&self) -> f64 {
        self.height - self.penalty
    }
}

#[derive(Clone)]
pub(super) struct Climb {
    aim: Aim,
    rng: Pcg64Mcg,
    /// The board that the next edit starts from.
    pub current: Option<Candidate>,
    /// The highest board so far that meets every demand and is ready for the user.
    pub best: Option<Candidate>,
    /// The work done in the latest call to [`advanced`](Self::advanced).
    pub work: Work,
}

impl Climb {
    pub fn new(aim: Aim, rng: Pcg64Mcg) -> Self {
        Self { aim, rng, current: None, best: None, work: Work::default() }
    }

    /// Returns the board that the climb has found, if it aims for an exact length and has reached
    /// it.
    pub fn exact_board(&self) -> Option<&Board> {
        self.best.as_ref().filter(|_| self.aim.moves().is_some()).map(|best| &best.board)
    }

    /// Returns a copy of the climb that has tried more boards, until `allowance` is used up or the
    /// exact length is found. An edit that lowers the score by `temperature` is kept about one time
    /// in three.
    ///
    /// A board that exceeds the search's whole limit on states is skipped. If `budget` is only a
    /// part of that limit, such a board is an error instead, so that the caller can try again with
    /// the whole limit and the result does not depend on the number of threads.
    pub fn advanced(
        &self,
        search: &Search,
        allowance: Work,
        temperature: f64,
        budget: Budget,
    ) -> Result<Self, Error> {
        let max_states = self.aim.max_states(search.budget);
        let has_whole_limit = budget.max_states >= max_states;
        let budget = Budget { max_states: max_states.min(budget.max_states), ..budget };
        let mut climb = Self { work: Work::default(), ..self.clone() };
        while climb.work.boards < allowance.boards
            && climb.work.states < allowance.states
            && climb.exact_board().is_none()
        {
            match climb.step(search, temperature, budget) {
                Ok(()) => {}
                Err(error) if error.kind() == ErrorKind::Cancelled => break,
                Err(error) if !has_whole_limit => return Err(error),
                Err(_) => climb.work += Work { boards: 0, states: max_states as u64, too_large: 1 },
            }
        }
        Ok(climb)
    }

    fn step(&mut self, search: &Search, temperature: f64, budget: Budget) -> Result<(), Error> {
        let board = self.next_board(search);
        self.work.boards += 1;
        let candidate = match self.aim {
            Aim::Highest(column) => self.try_by_column(search, board, column, budget)?,
            Aim::Moves(_) | Aim::MostMoves => self.try_by_length(search, board, budget)?,
        };
        let loss = self.current.as_ref().map_or(0.0, |current| current.score() - candidate.score());
        if loss <= 0.0 || self.rng.random::<f64>() < (-loss / temperature).exp() {
            self.current = Some(candidate);
        }
        Ok(())
    }

    fn is_higher(&self, candidate: &Candidate) -> bool {
        self.best.as_ref().is_none_or(|best| candidate.height > best.height)
    }

    /// Scores `board` by its length, and records it if it is a new best. Testing the demands is
    /// slower than finding the length, so only a board of the wanted length is tested.
    fn try_by_length(
        &mut self,
        search: &Search,
        board: Board,
        budget: Budget,
    ) -> Result<Candidate, Error> {
        let mut candidate = self.with_best_start(search, board, budget)?;
        let moves = candidate.height as usize;
        let is_wanted =
            self.aim.moves().map_or(self.is_higher(&candidate), |target| moves == target);
        if is_wanted && candidate.penalty == 0.0 {
            let board = search.tidied(&candidate.board, moves, budget)?;
            match search.failures(&board, budget)? {
                0 => self.best = Some(Candidate { board, ..candidate }),
                failures => candidate.penalty = 0.5 * failures as f64,
            }
        }
        Ok(candidate)
    }

    /// Scores `board` by its value in `column`, and records it if it is a new best.
    fn try_by_column(
        &mut self,
        search: &Search,
        mut board: Board,
        column: Column,
        budget: Budget,
    ) -> Result<Candidate, Error> {
        if search.limits_idle_pieces()
            && let Some(moves) = fewest_moves(&board, usize::MAX, budget)?
        {
            board = search.tidied(&board, moves, budget)?;
        }
        let table = Table::of(vec![column, Column::field("states")]);
        let row = table.measure(&board, budget)?;
        self.work.states += row.values()[1].as_number().unwrap_or_default() as u64;
        let height = match row.values()[0] {
            Value::Count(count) => LOG_SCALE * (count as f64).ln_1p(),
            Value::Fraction(fraction) => LOG_SCALE * fraction.max(1e-30).ln(),
            _ => return Ok(Candidate { board, height: ABSENT_HEIGHT, penalty: 0.0 }),
        };
        let penalty = FAILURE_PENALTY * search.failures(&board, budget)? as f64;
        let candidate = Candidate { board, height, penalty };
        if penalty == 0.0 && self.is_higher(&candidate) {
            self.best = Some(candidate.clone());
        }
        Ok(candidate)
    }

    /// Returns an edit of the current board, or a fresh random board if there is no current board
    /// or 20 attempts to edit it fail.
    fn next_board(&mut self, search: &Search) -> Board {
        if let Some(current) = &self.current
            && let Some(edited) = (0..20).find_map(|_| search.mutate(&current.board, &mut self.rng))
        {
            return edited;
        }
        // If earlier boards were skipped for having too many states, more walls make a smaller
        // graph.
        let wall_fraction =
            self.rng.random_range(0.12..0.3) + 0.02 * self.work.boards.min(25) as f64;
        let mut draw = || search.drawer.with_walls(wall_fraction, &mut self.rng);
        (0..50).map(|_| draw()).find(is_playable).unwrap_or_else(draw)
    }

    /// Scores `board` by its length, after moving its marbles to the best start in its graph.
    ///
    /// The graph has the distance to a win from every state that play can reach, so one search
    /// evaluates all those states as starts. The best is the longest that the aim and the family
    /// allow.
    fn with_best_start(
        &mut self,
        search: &Search,
        board: Board,
        budget: Budget,
    ) -> Result<Candidate, Error> {
        let analysis = Analysis::of(&board, budget)?;
        self.work.states += analysis.states() as u64;
        let graph = analysis.graph();
        if !analysis.solvable() {
            // Penalise the marbles and stars that play cannot remove. The last state found is a
            // fair guess at the state with the fewest left.
            let last = graph.position(graph.won_node() - 1);
            let left = last.marbles.len() + last.stars.len();
            return Ok(Candidate { board, height: 0.0, penalty: 5.0 + left as f64 });
        }

        let all_stars = board.position().stars;
        let is_start = |&state: &Node| {
            if analysis.to_win(state) > self.aim.moves().or(Some(usize::MAX)) {
                return false;
            }
            let position = graph.position(state);
            position.stars == all_stars
                && search.family.red.contains(&position.count(Colour::Red))
                && search.family.allows_start(&board, &position)
                && (!search.generator.unique || analysis.solutions_from(state) == Some(1))
        };
        let own = Some(START)
            .filter(|state| analysis.optimal_moves() == self.aim.moves() && is_start(state));
        let Some(start) =
            own.or_else(|| analysis.solvable_states().iter().rev().copied().find(is_start))
        else {
            return Ok(Candidate { board, height: 0.0, penalty: 4.0 });
        };
        let dead_ends = if search.generator.no_dead_ends { analysis.dead_ends() } else { 0 };
        Ok(Candidate {
            board: board.with_position(&graph.position(start)),
            height: analysis.to_win(start).unwrap_or_default() as f64,
            penalty: dead_ends.checked_ilog2().map_or(0.0, |doublings| 3.0 + f64::from(doublings)),
        })
    }
}

impl Search<'_> {
    /// Calls `advance` for each of `jobs`, on all threads. Returns the resulting climbs in the
    /// order of `jobs`, and the total work that they did.
    pub fn advance<Job: Send + Sync>(
        &self,
        jobs: Vec<Job>,
        advance: impl Fn(&Job, Budget) -> Result<Climb, Error> + Sync,
    ) -> (Vec<Climb>, Work) {
        let work = |job: &mut Job, budget: Budget| {
            let climb = advance(job, budget)?;
            self.tried.fetch_add(climb.work.boards as usize, Ordering::Relaxed);
            Ok(climb)
        };
        let mut total = Work::default();
        let mut climbs = Vec::new();
        let advanced = in_order(jobs.into_iter(), self.budget, work, |round| {
            for (_, climb) in round {
                let climb = climb?;
                total += climb.work;
                climbs.push(climb);
            }
            Ok::<(), Error>(())
        });
        advanced.expect("a climb passes over boards that are past the whole limit");
        (climbs, total)
    }
}
