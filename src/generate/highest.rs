//! Finding the boards with the highest value of a column.
//!
//! If a survey of the family is quick, its examples are used, and the maximum is proven. Each board
//! that is still needed is the best result of a separate annealing search.

use std::collections::HashSet;

use super::{
    Generated, Peak, Shortfall, climb::Aim, fingerprint::Fingerprint, search::Search, work::Work,
};
use crate::{
    analysis::Value,
    board::Board,
    budget::Budget,
    census::Counts,
    table::{Column, Table},
};

/// The seconds of one core that a survey may take, which is about as long as a search takes.
const PROOF_SECONDS: f64 = 12.0;
/// The default work for each board that is asked for. It is reduced for a column that adds to the
/// cost of building the graph.
const EFFORT: Work = Work { boards: 5_000_000, states: 550_000_000, too_large: 0 };

impl Search<'_> {
    /// Finds up to `count` different puzzles with values of `column` that are as high as possible.
    pub fn highest(&self, column: Column, count: usize) -> Generated {
        let aim =
            if column.name() == "optimal_moves" { Aim::MostMoves } else { Aim::Highest(column) };
        let survey = self.quick_survey(column);
        let highest = survey.as_ref().map(|(counts, _)| counts.highest_rows(column));
        let has_demands = survey.as_ref().is_some_and(|&(_, has_demands)| has_demands);
        if matches!(highest, Some(None)) {
            let never_won = Shortfall::TooLong { most: 0, is_exact: true };
            let shortfall = Some(if has_demands { Shortfall::NoSuchBoard } else { never_won });
            return Generated { shortfall, ..Generated::default() };
        }

        let (proven, rows) = highest.flatten().unzip();
        let mut seen = HashSet::new();
        let examples = rows
            .into_iter()
            .flatten()
            .filter_map(|row| self.accepted_example(aim, &row.example, proven?));
        let mut boards: Vec<Board> =
            examples.filter(|board| seen.insert(Fingerprint::of(board))).take(count).collect();
        let (searches, each) = self.searches(column, count - boards.len());
        let mut spent = Work::default();
        for search in (0..searches).take_while(|_| !self.budget.is_cancelled()) {
            let (bests, work) = self.anneal(aim, search, each);
            spent += work;
            boards.extend(bests.into_iter().find(|board| seen.insert(Fingerprint::of(board))));
        }

        let peak = self.best_of(column, &boards).map(|(found, is_solvable)| Peak {
            column,
            found,
            proven: proven.map(|value| (value.clone(), has_demands)),
            state_limit: (spent.too_large > 0).then(|| aim.max_states(self.budget)),
            is_solvable,
        });
        let shortfall = (boards.len() < count).then(|| self.shortfall(spent));
        Generated { boards, shortfall, peak, ..Generated::default() }
    }

    /// Counts the family by `column` if that is quick, and also returns whether the survey applied
    /// the demands. A survey that ignores them still gives an upper bound.
    fn quick_survey(&self, column: Column) -> Option<(Counts, bool)> {
        let demands = self.demands_as_conditions().filter(|demands| !demands.is_empty());
        let with_demands = demands.and_then(|demands| self.survey(column, demands, PROOF_SECONDS));
        match with_demands {
            Some(counts) => Some((counts, true)),
            None => Some((self.survey(column, Vec::new(), PROOF_SECONDS)?, false)),
        }
    }

    /// Returns a survey's `example` if it meets the demands. If the aim is the most moves, the
    /// tidied form of the board is preferred. `value` is the example's value in the column.
    fn accepted_example(&self, aim: Aim, example: &Board, value: &Value) -> Option<Board> {
        let tidied = match (aim, value) {
            (Aim::MostMoves, &Value::Count(moves)) => {
                self.tidied(example, moves as usize, self.budget).ok()
            }
            _ => None,
        };
        let mut forms = tidied.into_iter().chain([example.clone()]);
        forms.find(|board| matches!(self.failures(board, self.budget), Ok(0)))
    }

    /// Returns the number of searches to run for `boards` more boards, and the work allowed for
    /// each.
    fn searches(&self, column: Column, boards: usize) -> (u64, Work) {
        let cost = 1 + column.cost() as u64;
        let effort = Work { boards: EFFORT.boards / cost, states: EFFORT.states / cost, ..EFFORT };
        let total = self.allowance(boards, effort);
        // A search need not try more boards than the family has, but it may always try 20,000.
        let family_size = self.family.boards().and_then(|boards| u64::try_from(boards).ok());
        let enough = family_size.unwrap_or(u64::MAX).max(20_000).saturating_mul(boards as u64);
        let tries = total.boards.min(enough);
        let searches = tries.min(boards as u64);
        (
            searches,
            Work {
                boards: tries / searches.max(1),
                states: total.states / searches.max(1),
                ..total
            },
        )
    }

    /// Returns the highest value of `column` among `boards`, and whether the board that has it can
    /// be won.
    fn best_of(&self, column: Column, boards: &[Board]) -> Option<(Value, bool)> {
        let table = Table::of(vec![column, Column::field("solvable")]);
        // This budget has no cancel flag, so that a cancelled search still reports on its boards.
        let budget = Budget::new(self.budget.max_states);
        let rows = boards.iter().filter_map(|board| table.measure(board, budget).ok());
        let best = rows.min_by(|a, b| a.values()[0].compare(&b.values()[0], true))?;
        Some((best.values()[0].clone(), best.values()[1] == Value::Flag(true)))
    }
}
