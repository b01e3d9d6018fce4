//! What the other marbles are for.

use std::cmp::Ordering;

use super::{Explainer, Fact};
use crate::{
    analysis::Stop,
    board::{Cell, Colour, Goal, Marble, Tilt},
    sorting::sorted,
};

/// What taking one marble away at the start does. They sort by role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Part {
    pub role: Role,
    pub colour: Colour,
    pub cell: Cell,
    /// The moves that it saves or costs or, if it is fatal, that win without it.
    pub moves: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// There is no win without it.
    Needed,
    Helps,
    InTheWay,
    Idle,
    /// There is a win only without it.
    Fatal,
}

/// How blue spoils a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mishap {
    Drops,
    Stops(Stop),
}

impl Explainer<'_> {
    /// Of the marbles that the goal can spare, and whose games are small enough to solve.
    pub(super) fn roles(&self) -> Vec<Part> {
        let board = self.analysis.board();
        let is_spare = |marble: &&Marble| {
            let targets = board.targets().filter(|&(_, colour)| colour == marble.colour).count();
            board.count(marble.colour.marble()) > targets.max(marble.is_red().into())
        };
        let spare: Vec<Marble> = board.marbles().iter().filter(is_spare).copied().collect();
        sorted(spare.iter().filter_map(|&marble| self.part(marble, spare.len())))
    }

    fn part(&self, marble: Marble, games: usize) -> Option<Part> {
        let (analysis, board) = (self.analysis, self.analysis.board());
        let mut position = board.position();
        position.marbles.retain(|other| *other != marble);
        let without = analysis.solve_smaller(&position, games)?.map(|tilts| tilts.len());
        let (role, moves) = match (analysis.optimal_moves(), without) {
            (None, None) => return None,
            (None, Some(without)) => (Role::Fatal, without),
            (Some(_), None) => (Role::Needed, 0),
            (Some(with), Some(without)) => match with.cmp(&without) {
                Ordering::Less => (Role::Helps, without - with),
                Ordering::Equal => (Role::Idle, 0),
                Ordering::Greater => (Role::InTheWay, with - without),
            },
        };
        let part =
            Part { role, colour: marble.colour, cell: board.terrain().cell(marble.at), moves };
        // It is no news that one marble fewer to drop makes a game easier.
        let must_drop = marble.is_red() && board.goal() == Goal::Drop;
        (!must_drop || role <= Role::Helps).then_some(part)
    }

    /// Plays the solution of the game without blue, if it is shorter, on the whole board.
    pub(super) fn direct_route(&self, tilts: Vec<Tilt>) -> Option<Fact> {
        let analysis = self.analysis;
        if analysis.optimal_moves().is_some_and(|moves| moves <= tilts.len()) {
            return None;
        }
        let (fails_on, mishap) =
            (1..).zip(analysis.replay(&tilts)).find_map(|(number, step)| {
                if step.slide.drops(Colour::Blue) {
                    return Some((number, Mishap::Drops));
                }
                let roll = step.slide.red_stopped_by_blue()?;
                Some((number, Mishap::Stops(Stop::of(analysis.board(), roll)?)))
            })?;
        Some(Fact::DirectRoute { tilts, fails_on, mishap })
    }
}
