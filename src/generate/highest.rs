//! Finding the boards with the highest value of a column.
//!
//! The maximum is proven if a survey of the family is quick, or if the family is so small that each
//! of its boards can be measured. The proof also provides examples. Each board that is still needed is
//! the best result of a separate annealing search.

use std::collections::HashSet;

use super::{
    Generated, Peak, Shortfall, climb::Aim, fingerprint::Fingerprint, search::Search, work::Work,
};
use crate::{
    analysis::Value,
    board::Board,
    budget::Budget,
    table::{Column, Table},
};

/// The seconds of one core that a survey may take, which is about as long as a search takes.
const PROOF_SECONDS: f64 = 12.0;
/// The default work for each board that is asked for. It is reduced for a column that adds to the
/// cost of building the graph.
const EFFORT: Work = Work { boards: 5_000_000, states: 550_000_000, too_large: 0 };

/// What is known from counting every board of the family.
struct Proof {
    /// The best boards with their values, highest first. It is empty if no board has a value.
    examples: Vec<(Value, Board)>,
    /// Whether only the boards that meet the demands were counted, and there are demands. A proof that
    /// ignores them still gives an upper bound.
    has_demands: bool,
    /// Whether the examples are the best puzzles that exist, so that a search could add nothing.
    is_complete: bool,
}

impl Search<'_> {
    /// Finds up to `count` different puzzles with values of `column` that are as high as possible.
    pub fn highest(&self, column: Column, count: usize) -> Generated {
        let aim =
            if column.name() == "optimal_moves" { Aim::MostMoves } else { Aim::Highest(column) };
        let proof = self.proof(column, count);
        if let Some(proof) = proof.as_ref().filter(|proof| proof.examples.is_empty()) {
            let never_won = Shortfall::TooLong { most: 0, is_exact: true };
            let shortfall = if proof.has_demands { Shortfall::NoSuchBoard } else { never_won };
            return Generated { shortfall: Some(shortfall), ..Generated::default() };
        }

        let mut seen = HashSet::new();
        let examples = proof.iter().flat_map(|proof| &proof.examples);
        let mut boards: Vec<Board> = examples
            .filter_map(|(value, example)| self.accepted_example(aim, example, value))
            .filter(|board| seen.insert(Fingerprint::of(board)))
            .take(count)
            .collect();
        let is_complete = proof.as_ref().is_some_and(|proof| proof.is_complete);
        let (searches, each) =
            self.searches(column, if is_complete { 0 } else { count - boards.len() });
        let mut spent = Work::default();
        for search in (0..searches).take_while(|_| !self.budget.is_cancelled()) {
            let (bests, work) = self.anneal(aim, search, each);
            spent += work;
            boards.extend(bests.into_iter().find(|board| seen.insert(Fingerprint::of(board))));
        }

        let peak = self.best_of(column, &boards).map(|(found, is_solvable)| Peak {
            column,
            found,
            proven: proof.map(|proof| (proof.examples[0].0.clone(), proof.has_demands)),
            state_limit: (spent.too_large > 0).then(|| aim.max_states(self.budget)),
            is_solvable,
        });
        let shortfall = (boards.len() < count)
            .then(|| if is_complete { Shortfall::NoMorePuzzles } else { self.shortfall(spent) });
        Generated { boards, shortfall, peak, ..Generated::default() }
    }

    /// Returns the strongest proof of the maximum of `column` that is quick, if there is one. `count` is
    /// the number of boards that were asked for.
    fn proof(&self, column: Column, count: usize) -> Option<Proof> {
        let has_demands = self.has_demands();
        let by_survey = |conditions, has_demands| {
            let counts = self.survey(column, conditions, PROOF_SECONDS)?;
            let examples = counts.highest_rows(column).map(|(value, rows)| {
                rows.into_iter().map(|row| (value.clone(), row.example.clone())).collect()
            });
            Some(Proof { examples: examples.unwrap_or_default(), has_demands, is_complete: false })
        };
        let by_every_board = || {
            let examples = self.best_of_every_board(column, count, self.effort(column, count))?;
            Some(Proof { examples, has_demands, is_complete: true })
        };
        self.demands_as_conditions()
            .and_then(|conditions| by_survey(conditions, has_demands))
            .or_else(by_every_board)
            .or_else(|| has_demands.then(|| by_survey(Vec::new(), false))?)
    }

    /// Returns a proof's `example` if it meets the demands. If the aim is the most moves, the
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
