//! Drawing boards uniformly from a family, and keeping those that meet the demands.

use std::sync::atomic::Ordering;

use super::{Generated, search::Search, work::Work};
use crate::{board::Board, budget::Budget, support::runner::in_order};

/// The default number of draws for each board that is asked for. Only `boards` is used.
const EFFORT: Work = Work { boards: 100_000, states: 1, too_large: 0 };

impl Search<'_> {
    /// Draws boards until `count` of them meet the generator's conditions, or until it has drawn as
    /// many as its effort allows.
    pub fn random(&self, count: usize) -> Generated {
        let mut rng = self.rng(0);
        let allowed = self.allowance(count, EFFORT).boards;
        let draws = (0..allowed)
            .take_while(|_| !self.budget.is_cancelled())
            .map(|_| self.drawer.uniformly(&mut rng));
        let mut boards = Vec::new();
        let mut spent = Work::default();
        let work = |board: &mut Board, budget: Budget| self.failures(board, budget);
        let outcome = in_order(draws, self.budget, work, |round| {
            round.into_iter().try_for_each(|(board, failures)| {
                spent.boards += 1;
                self.tried.fetch_add(1, Ordering::Relaxed);
                match failures {
                    Ok(0) => boards.push(board),
                    Ok(_) => {}
                    Err(_) => spent.too_large += 1,
                }
                if boards.len() == count { Err("enough") } else { Ok(()) }
            })
        });
        Generated {
            boards,
            shortfall: outcome.ok().map(|()| self.shortfall(spent)),
            ..Generated::default()
        }
    }
}
