//! What every kind of request shares: its climbs, its allowance, and what a board must satisfy.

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

pub(super) struct Search<'a> {
    pub generator: &'a Generator,
    pub family: &'a Family,
    pub drawer: Drawer<'a>,
    pub budget: Budget<'a>,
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

    /// The work allowed for `count` boards, given the default for one.
    pub fn allowance(&self, count: usize, each: Work) -> Work {
        match self.generator.effort {
            Some(boards) => Work { boards, states: u64::MAX, too_large: 0 },
            None => each.times(count as u64),
        }
    }

    /// `stream` tells apart the generators of one seed.
    pub fn rng(&self, stream: u64) -> Pcg64Mcg {
        Pcg64Mcg::seed_from_u64(
            Pcg64Mcg::seed_from_u64(self.generator.seed).random::<u64>() ^ stream,
        )
    }

    /// Why so much work did not find enough.
    pub fn shortfall(&self, spent: Work) -> Shortfall {
        let is_limited = self.budget.max_states < MAX_STATES && spent.too_large > spent.boards / 4;
        if is_limited { Shortfall::MaxStates } else { Shortfall::Effort }
    }

    /// The family by one column, if that takes no more than about so many seconds of one core.
    pub fn survey(
        &self,
        column: Column,
        conditions: Vec<Condition>,
        seconds: f64,
    ) -> Option<Counts> {
        // More rows give more examples.
        let makeup = ["walls", "red_marbles", "blue_marbles"].map(Column::field);
        let mut measured = Table::of([&makeup[..], &[column]].concat());
        measured.conditions = conditions;
        let survey = Survey::of(self.family.clone(), measured);
        survey.seconds().filter(|&cost| cost <= seconds)?;
        survey.count(self.budget).ok()
    }

    /// The demands as conditions, if a survey can judge them all.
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

    /// How many of the demands a board fails.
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

    pub fn limits_idle_pieces(&self) -> bool {
        self.generator.demands.conditions.iter().any(|condition| {
            condition.column == Column::IdlePieces && condition.holds(&0_usize.into())
        })
    }

    /// The board as it would be given: without idle pieces if those are limited, and otherwise with
    /// no floor that is shut off from the hole. Its optimal moves stay `moves`.
    pub fn tidied(&self, board: &Board, moves: usize, budget: Budget) -> Result<Board, Error> {
        if !self.limits_idle_pieces() {
            return Ok(self.without_pockets(board).unwrap_or_else(|| board.clone()));
        }
        let mut board = board.clone();
        while let Some(lighter) = self.lighter(&board, moves, budget)? {
            board = lighter;
        }
        Ok(board)
    }

    /// The board without its first idle piece that the family can spare, and without that one's twin.
    fn lighter(&self, board: &Board, moves: usize, budget: Budget) -> Result<Option<Board>, Error> {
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

    fn without_pockets(&self, board: &Board) -> Option<Board> {
        let terrain = board.terrain();
        let marbles = board.marbles().iter().map(|marble| usize::from(marble.at));
        let is_reached = terrain.reachable_from(terrain.indices(Tile::Hole).chain(marbles));
        let mut filled = board.edit();
        for pocket in terrain.indices(Tile::Floor).filter(|&index| !is_reached[index]) {
            filled.set(terrain.cell(pocket), Tile::Wall);
        }
        filled.finish().ok().filter(|filled| self.family.contains(filled))
    }
}
