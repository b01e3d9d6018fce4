//! Finding the boards with the highest value of a column.
//!
//! The maximum is proven if a survey of the family is quick, or if the family is so small that each of
//! its boards can be measured. Otherwise, and whenever a survey has too few examples, each board is the
//! best result of a separate annealing search.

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
        let has_demands = self.has_demands();
        let survey = |conditions| self.survey(column, conditions, PROOF_SECONDS);
        if let Some(counts) = self.demands_as_conditions().and_then(survey) {
            return self.highest_by_search(column, count, Some((&counts, has_demands)));
        }
        self.highest_of_every_board(column, count).unwrap_or_else(|| {
            // A survey that ignores the demands still gives an upper bound.
            let counts = if has_demands { survey(Vec::new()) } else { None };
            self.highest_by_search(column, count, counts.as_ref().map(|counts| (counts, false)))
        })
    }

    /// Measures every board of the family, or returns `None` if that is more work than a search.
    fn highest_of_every_board(&self, column: Column, count: usize) -> Option<Generated> {
        let (ranking, spent) = self.rank_every_board(column, count, self.effort(column, count))?;
        let is_proven = spent.too_large == 0 && !self.budget.is_cancelled();
        let (highest, boards) = (ranking.highest_value(), ranking.into_boards());
        let peak = self.best_of(column, &boards).map(|(found, is_solvable)| Peak {
            column,
            found,
            proven: highest.filter(|_| is_proven).map(|value| (value, self.has_demands())),
            state_limit: (spent.too_large > 0).then_some(self.budget.max_states),
            is_solvable,
        });
        let shortfall = (boards.len() < count).then(|| match is_proven {
            true if boards.is_empty() => no_board(self.has_demands()),
            true => Shortfall::NoSuchBoard,
            false => Shortfall::MaxStates,
        });
        Some(Generated { boards, shortfall, peak, ..Generated::default() })
    }

    /// Takes the examples of `survey`, and anneals for the remaining boards. A survey comes with a flag
    /// that is set if the user made demands and the survey applied them.
    fn highest_by_search(
        &self,
        column: Column,
        count: usize,
        survey: Option<(&Counts, bool)>,
    ) -> Generated {
        let aim = Aim::highest(column);
        let highest = survey.map(|(counts, _)| counts.highest_rows(column));
        let has_demands = survey.is_some_and(|(_, has_demands)| has_demands);
        if matches!(highest, Some(None)) {
            return Generated { shortfall: Some(no_board(has_demands)), ..Generated::default() };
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

    /// Returns `example` if it meets the demands. If the aim is the most moves, the
    /// tidied form of the board is preferred. `value` is the example's value in the column.
    pub fn accepted_example(&self, aim: Aim, example: &Board, value: &Value) -> Option<Board> {
        let tidied = match (aim, value) {
            (Aim::MostMoves, &Value::Count(moves)) => {
                self.tidied(example, moves as usize, self.budget).ok()
            }
            _ => None,
        };
        let mut forms = tidied.into_iter().chain([example.clone()]);
        forms.find(|board| matches!(self.failures(board, self.budget), Ok(0)))
    }

    /// Returns the work allowed for finding `boards` boards with high values of `column`.
    fn effort(&self, column: Column, boards: usize) -> Work {
        let cost = 1 + column.cost() as u64;
        let each = Work { boards: EFFORT.boards / cost, states: EFFORT.states / cost, ..EFFORT };
        self.allowance(boards, each)
    }

    /// Returns the number of searches to run for `boards` more boards, and the work allowed for
    /// each.
    fn searches(&self, column: Column, boards: usize) -> (u64, Work) {
        let total = self.effort(column, boards);
        // A search need not try more boards than the family has, but it may always try 20,000.
        let enough = self.drawer.arrangements().max(20_000).saturating_mul(boards as u64);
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

/// Returns the shortfall for a family in which no board that meets the demands has a value in the column.
fn no_board(has_demands: bool) -> Shortfall {
    if has_demands {
        Shortfall::NoSuchBoard
    } else {
        Shortfall::TooLong { most: 0, is_exact: true }
    }
}
