//! One line of search: edit the board, keep the edit if it helps, and sometimes if it does not.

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

/// For a search by a column, which may well be after large graphs.
const MAX_STATES_BY_COLUMN: usize = 1_000_000;
/// The height of a value that is e times another. A temperature of 3 then risks about 5% of it.
const HEIGHT_OF_E: f64 = 60.0;
/// What each demand that a board fails costs there, and what having no value does.
const FAILURE_HEIGHT: f64 = 40.0;
const ABSENT_HEIGHT: f64 = -10_000.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    /// It takes no start that needs more.
    Moves(usize),
    MostMoves,
    Highest(Column),
}

impl Aim {
    /// Boards with more are passed over.
    pub fn max_states(self, budget: Budget) -> usize {
        let own = if matches!(self, Self::Highest(_)) { MAX_STATES_BY_COLUMN } else { MAX_STATES };
        budget.max_states.min(own)
    }

    fn moves(self) -> Option<usize> {
        if let Self::Moves(moves) = self { Some(moves) } else { None }
    }
}

/// A board with its marbles on the best start found for it.
#[derive(Clone)]
pub(super) struct Candidate {
    pub board: Board,
    /// Its optimal moves or 0, or else the logarithm of the column that is aimed for, to scale.
    pub height: f64,
    /// How far it is from being solvable and from meeting the demands, priced in height.
    pub flaws: f64,
}

impl Candidate {
    /// Higher is better.
    pub fn score(&self) -> f64 {
        self.height - self.flaws
    }
}

#[derive(Clone)]
pub(super) struct Climb {
    aim: Aim,
    rng: Pcg64Mcg,
    pub current: Option<Candidate>,
    /// The highest board so far that can be given as it is.
    pub best: Option<Candidate>,
    /// In its latest advance.
    pub work: Work,
}

impl Climb {
    pub fn new(aim: Aim, rng: Pcg64Mcg) -> Self {
        Self { aim, rng, current: None, best: None, work: Work::default() }
    }

    /// The board, once it has one of the length that it aims for.
    pub fn arrival(&self) -> Option<&Board> {
        self.best.as_ref().filter(|_| self.aim.moves().is_some()).map(|best| &best.board)
    }

    /// A copy that has tried more boards. A loss of `temperature` moves is kept about one time in
    /// three. It fails only if `budget` is too small to judge a board as the whole limit would.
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
            && climb.arrival().is_none()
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

    /// The demands cost more than the length, so only a board of the right length is held to them.
    fn try_by_length(
        &mut self,
        search: &Search,
        board: Board,
        budget: Budget,
    ) -> Result<Candidate, Error> {
        let mut candidate = self.judge(search, board, budget)?;
        let moves = candidate.height as usize;
        let is_wanted =
            self.aim.moves().map_or(self.is_higher(&candidate), |target| moves == target);
        if is_wanted && candidate.flaws == 0.0 {
            let board = search.tidied(&candidate.board, moves, budget)?;
            match search.failures(&board, budget)? {
                0 => self.best = Some(Candidate { board, ..candidate }),
                failures => candidate.flaws = 0.5 * failures as f64,
            }
        }
        Ok(candidate)
    }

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
            Value::Count(count) => HEIGHT_OF_E * (count as f64).ln_1p(),
            Value::Fraction(fraction) => HEIGHT_OF_E * fraction.max(1e-30).ln(),
            _ => return Ok(Candidate { board, height: ABSENT_HEIGHT, flaws: 0.0 }),
        };
        let flaws = FAILURE_HEIGHT * search.failures(&board, budget)? as f64;
        let candidate = Candidate { board, height, flaws };
        if flaws == 0.0 && self.is_higher(&candidate) {
            self.best = Some(candidate.clone());
        }
        Ok(candidate)
    }

    fn next_board(&mut self, search: &Search) -> Board {
        if let Some(current) = &self.current
            && let Some(edited) = (0..20).find_map(|_| search.mutate(&current.board, &mut self.rng))
        {
            return edited;
        }
        // Boards that were too large call for more walls.
        let wall_share = self.rng.random_range(0.12..0.3) + 0.02 * self.work.boards.min(25) as f64;
        let mut draw = || search.drawer.with_walls(wall_share, &mut self.rng);
        (0..50).map(|_| draw()).find(is_playable).unwrap_or_else(draw)
    }

    /// One graph judges every start that can be reached in it, so the marbles move to the best.
    fn judge(&mut self, search: &Search, board: Board, budget: Budget) -> Result<Candidate, Error> {
        let analysis = Analysis::of(&board, budget)?;
        self.work.states += analysis.states() as u64;
        let graph = analysis.graph();
        if !analysis.solvable() {
            // The last state is a fair guess at the one with the least left to do.
            let last = graph.position(graph.won_node() - 1);
            let left = last.marbles.len() + last.stars.count_ones() as usize;
            return Ok(Candidate { board, height: 0.0, flaws: 5.0 + left as f64 });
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
            return Ok(Candidate { board, height: 0.0, flaws: 4.0 });
        };
        let dead_ends = if search.generator.no_dead_ends { analysis.dead_ends() } else { 0 };
        Ok(Candidate {
            board: board.with_position(&graph.position(start)),
            height: analysis.to_win(start).unwrap_or_default() as f64,
            flaws: dead_ends.checked_ilog2().map_or(0.0, |doublings| 3.0 + f64::from(doublings)),
        })
    }
}

impl Search<'_> {
    /// Moves each climb on by itself, on all threads. Returns them in order, with the work done.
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
