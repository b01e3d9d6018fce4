//! The parts that every kind of search uses: its random numbers, its allowance of work, and
//! checking and tidying the boards that it finds.

use std::sync::atomic::AtomicUsize;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{
    Generator, Shortfall,
    work::{MAX_STATES, Work},
};
use crate::{
    analysis::{Analysis, idle_pieces::without_idle_pieces},
    board::{Board, Tile},
    budget::Budget,
    census::{Counts, Survey},
    error::Error,
    family::{Drawer, Family},
    graph::fewest_moves,
    table::{Column, Condition, Table},
};

/// The context of one call to [`Generator::run`].
pub(super) struct Search<'a> {
    pub generator: &'a Generator,
    pub family: &'a Family,
    pub drawer: Drawer<'a>,
    pub budget: Budget<'a>,
    /// The running count of boards tried, which another thread may show as progress.
    pub tried: &'a AtomicUsize,
}

impl<'a> Search<'a> {
    pub fn new(
        generator: &'a Generator,
        budget: Budget<'a>,
        tried: &'a AtomicUsize,
    ) -> Result<Self, Error> {
        let family = &generator.family;
        Ok(Self { generator, family, drawer: Drawer::new(family)?, budget, tried })
    }

    /// Returns the work allowed for finding `count` boards: the generator's effort if it has one,
    /// and otherwise `each` for each board.
    pub fn allowance(&self, count: usize, each: Work) -> Work {
        match self.generator.effort {
            Some(boards) => Work { boards, states: u64::MAX, too_large: 0 },
            None => each.times(count as u64),
        }
    }

    /// Returns a random number generator that depends only on the seed and on `stream`. Different
    /// streams produce different sequences.
    pub fn rng(&self, stream: u64) -> Pcg64Mcg {
        Pcg64Mcg::seed_from_u64(
            Pcg64Mcg::seed_from_u64(self.generator.seed).random::<u64>() ^ stream,
        )
    }

    /// Returns the reason why a search that did the work `spent` found too few boards. The caller's
    /// limit on states is blamed if it is below [`MAX_STATES`] and over a quarter of the boards
    /// exceeded it.
    pub fn shortfall(&self, spent: Work) -> Shortfall {
        let is_limited = self.budget.max_states < MAX_STATES && spent.too_large > spent.boards / 4;
        if is_limited { Shortfall::MaxStates } else { Shortfall::Effort }
    }

    /// Counts the boards that meet `conditions` by `column`. Returns `None` if the family cannot be
    /// counted, if counting is estimated to take one core more than `seconds`, or if it fails.
    pub fn survey(
        &self,
        column: Column,
        conditions: Vec<Condition>,
        seconds: f64,
    ) -> Option<Counts> {
        // Counting by pieces too makes more rows, and each row brings an example board.
        let piece_columns = ["walls", "red_marbles", "blue_marbles"].map(Column::field);
        let mut measured = Table::of([&piece_columns[..], &[column]].concat());
        measured.conditions = conditions;
        let survey = Survey::of(self.family.clone(), measured);
        survey.seconds().filter(|&cost| cost <= seconds)?;
        survey.count(self.budget).ok()
    }

    /// Returns the demands as conditions for a survey, or `None` if a survey cannot test them all.
    pub fn demands_as_conditions(&self) -> Option<Vec<Condition>> {
        let Generator { unique, no_dead_ends, demands, .. } = self.generator;
        let mut conditions = demands.conditions.clone();
        conditions.extend(unique.then(|| Condition::equal(Column::field("optimal_solutions"), 1)));
        conditions.extend(no_dead_ends.then(|| Condition::equal(Column::field("dead_ends"), 0)));
        conditions.iter().all(|condition| condition.column.is_symmetric()).then_some(conditions)
    }

    pub fn has_demands(&self) -> bool {
        let Generator { unique, no_dead_ends, demands, .. } = self.generator;
        *unique || *no_dead_ends || !demands.conditions.is_empty()
    }

    /// Returns the number of demands that `board` fails.
    pub fn failures(&self, board: &Board, budget: Budget) -> Result<usize, Error> {
        let Generator { unique, no_dead_ends, demands, .. } = self.generator;
        let mut failures = demands.measure(board, budget)?.failures();
        if *unique || *no_dead_ends {
            let analysis = Analysis::of(board, budget)?;
            failures += usize::from(*unique && analysis.optimal_solutions() != Some(1));
            failures += usize::from(*no_dead_ends && analysis.dead_ends() > 0);
        }
        Ok(failures)
    }

    /// Returns whether a demand is on idle pieces and is met by having none, in which case removing
    /// idle pieces can help a board to pass.
    pub fn limits_idle_pieces(&self) -> bool {
        self.generator.demands.conditions.iter().any(|condition| {
            condition.column == Column::IdlePieces && condition.holds(&0_usize.into())
        })
    }

    /// Returns `board` in the form in which the user would receive it. `moves` is the board's
    /// length, which does not change.
    ///
    /// If the demands limit idle pieces, these are removed. Otherwise, floor that is cut off from
    /// the holes and the marbles is filled with walls. Neither change takes a board out of the
    /// family.
    pub fn tidied(&self, board: &Board, moves: usize, budget: Budget) -> Result<Board, Error> {
        if !self.limits_idle_pieces() {
            return Ok(self.without_cut_off_floor(board).unwrap_or_else(|| board.clone()));
        }
        let mut board = board.clone();
        while let Some(lighter) = self.without_one_idle_piece(&board, moves, budget)? {
            board = lighter;
        }
        Ok(board)
    }

    /// Returns `board` without one idle piece and that piece's twin. It removes the first piece
    /// that leaves the board in the family with a length of `moves`, and returns `None` if there is
    /// none.
    fn without_one_idle_piece(
        &self,
        board: &Board,
        moves: usize,
        budget: Budget,
    ) -> Result<Option<Board>, Error> {
        for lighter in without_idle_pieces(board, moves, budget) {
            if let Some(lighter) = self.family.with_twins(board, lighter?)
                && self.family.contains(&lighter)
                && (self.family.symmetry.is_none()
                    || fewest_moves(&lighter, moves, budget)? == Some(moves))
            {
                return Ok(Some(lighter));
            }
        }
        Ok(None)
    }

    /// Returns `board` with walls on all the floor that is connected to neither a hole nor a
    /// marble, or `None` if that board is not in the family.
    fn without_cut_off_floor(&self, board: &Board) -> Option<Board> {
        let terrain = board.terrain();
        let marbles = board.marbles().iter().map(|marble| marble.at as usize);
        let is_reached = terrain.reachable_from(terrain.indices(Tile::Hole).chain(marbles));
        let mut filled = board.edit();
        for cut_off in terrain.indices(Tile::Floor).filter(|&index| !is_reached[index]) {
            filled.set(terrain.cell(cut_off), Tile::Wall);
        }
        filled.finish().ok().filter(|filled| self.family.contains(filled))
    }
}
