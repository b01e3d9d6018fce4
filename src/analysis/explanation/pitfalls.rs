//! Finds the points at which a player can lose or enter a dead end.

use std::{cmp::Reverse, collections::HashMap};

use itertools::Itertools;

use super::{Explainer, Fact};
use crate::{
    analysis::player::careful_player_moves,
    board::{Cell, Colour, Goal, StarSet, Tilt},
    graph::Node,
    rules::slide,
};

const MAX_STAR_ORDERS: usize = 2;
/// Risk counts as what makes a board hard if it multiplies the model player's moves by at least
/// this factor.
const MIN_RISK_FACTOR: f64 = 2.0;
/// The fewest risky steps that are worth a sentence when risk is not what makes the board hard.
const MIN_RISKY_STEPS: usize = 4;

/// How much of a board's difficulty comes from tilts that lose or enter a dead end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Risk {
    /// The number of steps of the solution at which some tilt loses or enters a dead end.
    pub steps: usize,
    /// The moves that the model player needs, and the moves that it would need if it never made
    /// such a tilt. This is `None` unless risk is what makes the board hard.
    pub player_moves: Option<(f64, f64)>,
}

/// A tilt that looks like progress, but loses or enters a dead end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Temptation {
    /// The number of the solution's move that the tilt would replace.
    pub number: usize,
    pub tilt: Tilt,
    pub bait: Bait,
    /// Whether the tilt loses at once. Otherwise it enters a dead end.
    pub loses: bool,
}

/// The apparent progress that makes a tilt tempting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bait {
    RedDrops,
    Star(Cell),
}

impl Explainer<'_> {
    /// Finds the first tempting tilt that enters a dead end. If there is none, finds the first that
    /// loses, which is second choice because a loss is easier to see coming.
    pub(super) fn temptation(&self) -> Option<Temptation> {
        let (analysis, graph) = (self.analysis, self.analysis.graph());
        let mut found = Vec::new();
        for (number, step) in (1..).zip(&self.steps) {
            for (id, to) in graph.moves(step.from).filter(|&(_, to)| analysis.to_win(to).is_none())
            {
                let tilt = id.tilt();
                let loses = to == graph.lost_node();
                let bait = self.bait(step.from, tilt);
                found.extend(bait.map(|bait| Temptation { number, tilt, bait, loses }));
            }
        }
        found.into_iter().min_by_key(|temptation| temptation.loses)
    }

    fn bait(&self, state: Node, tilt: Tilt) -> Option<Bait> {
        let (board, before) = (self.analysis.board(), self.analysis.graph().position(state));
        let after = slide(board, &before, tilt);
        match board.goal() {
            Goal::Drop => after.drops(Colour::Red).then_some(Bait::RedDrops),
            Goal::Arrange => {
                let star = board.star_indices(&after.collected).next()?;
                Some(Bait::Star(board.terrain().cell(star)))
            }
        }
    }

    /// Finds the rules of the form "these stars must be collected before those", and returns the
    /// ones that cover the most pairs of stars.
    pub(super) fn star_orders(&self) -> Vec<Fact> {
        let (analysis, board) = (self.analysis, self.analysis.board());
        let count = board.star_tiles().len();
        if count < 2 || analysis.dead_ends() == 0 {
            return Vec::new();
        }
        // For each star, these hold the stars that can still be on the board once it is collected:
        // in dead ends, and in solvable states. Stars never return, so it is enough to look at a
        // state for the stars that the move into it collects.
        let (mut in_dead_ends, mut in_others) =
            (vec![StarSet::EMPTY; count], vec![StarSet::EMPTY; count]);
        let stars_in = |state| analysis.graph().position(state).stars;
        for state in analysis.graph().states() {
            let Some((parent, _)) = analysis.ways_in().last_move(state) else { continue };
            let (left, is_dead_end) = (stars_in(state), analysis.to_win(state).is_none());
            let seen = if is_dead_end { &mut in_dead_ends } else { &mut in_others };
            (stars_in(parent) - left).for_each(|gone| seen[gone] |= left);
        }
        let mut orders: HashMap<StarSet, StarSet> = HashMap::new();
        for star in 0..count {
            orders.entry(in_dead_ends[star] - in_others[star]).or_default().insert(star);
        }
        let orders = orders.into_iter().filter(|(first, _)| !first.is_empty());
        let orders = orders
            .sorted_by_key(|(first, then)| (Reverse(first.len() * then.len()), then.iter().next()));
        let cells = |stars| board.star_indices(&stars).map(|at| board.terrain().cell(at)).collect();
        let fact = |(first, then)| Fact::StarOrder { first: cells(first), then: cells(then) };
        orders.take(MAX_STAR_ORDERS).map(fact).collect()
    }

    /// Returns the risk if it is what makes the board hard, or if the risky steps number at least
    /// [`MIN_RISKY_STEPS`] and make up at least a third of the solution.
    pub(super) fn risk(&self) -> Option<Risk> {
        let analysis = self.analysis;
        let steps = self.steps.iter().filter(|step| analysis.is_risky(step.from)).count();
        let compared = || {
            let careful = careful_player_moves(analysis)?;
            Some((analysis.player_moves()?, careful))
        };
        let player_moves = (steps > 0)
            .then(compared)
            .flatten()
            .filter(|(usual, careful)| *usual >= MIN_RISK_FACTOR * careful);
        let is_frequent = steps >= MIN_RISKY_STEPS && 3 * steps >= self.steps.len();
        (player_moves.is_some() || is_frequent).then_some(Risk { steps, player_moves })
    }
}
