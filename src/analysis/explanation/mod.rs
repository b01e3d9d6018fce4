//! Why a board is hard, or cannot be won: a few facts from its graph and from smaller games.
//!
//! Moves are those of [`Analysis::solution`], numbered from 1.

mod key_move;
mod pitfalls;
mod roles;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;

pub(crate) use key_move::{Gain, KeyStop};
pub(crate) use pitfalls::{Bait, Temptation};
pub(crate) use roles::{Mishap, Part, Role};

use super::{Analysis, Obstacle, Prospects, Step, Stop};
use crate::board::{Aim, Cell, Colour, Goal, Tile, Tilt};

/// More than this would bury the ones that matter.
const MAX_FACTS: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    /// Alone, the red marbles that start here could not drop.
    Stranded(Vec<Cell>),
    /// No marble alone could reach these stars and targets.
    OutOfReach(Vec<Aim>),
    /// These tilts would win sooner if there were no blue marbles, but one of them goes wrong.
    DirectRoute {
        tilts: Vec<Tilt>,
        fails_on: usize,
        mishap: Mishap,
    },
    /// Stops on cells that the marble could not have reached alone. Each marble does the next stop,
    /// and the last does the key stop.
    Footholds(Vec<(usize, Stop)>),
    /// The moves that each of two marbles would need alone to be ready for the key stop or to win, the far
    /// more that they need together, and those among them on which one stops the other.
    Timing {
        alone: [(Colour, Cell, usize); 2],
        together: usize,
        stops: Vec<usize>,
    },
    KeyStop(KeyStop),
    /// Before this move the win would be nearer without the blue marbles, and never after it.
    Clearance {
        number: usize,
    },
    /// Some shortest solution has no assist. Blue has a target, or makes no difference to the length.
    NoTrick,
    Roles(Vec<Part>),
    /// Play can take any of `then` while any of `first` is left, and that is always a dead end.
    StarOrder {
        first: Vec<Cell>,
        then: Vec<Cell>,
    },
    Temptation(Temptation),
    /// This move leaves the largest component on the solution, and neither drops nor collects.
    NoReturn {
        number: usize,
        states: usize,
    },
    /// The only cells where a red marble ever rests.
    Rests(Vec<Cell>),
}

impl Fact {
    /// The moves that it is about.
    pub fn moves(&self) -> Vec<usize> {
        match self {
            Self::Footholds(stops) => stops.iter().map(|&(number, _)| number).collect(),
            Self::Timing { stops, .. } => stops.clone(),
            Self::KeyStop(key) => key.split.into_iter().chain([key.number]).collect(),
            Self::Clearance { number }
            | Self::NoReturn { number, .. }
            | Self::Temptation(Temptation { number, .. }) => vec![*number],
            _ => Vec::new(),
        }
    }
}

impl Analysis {
    /// In the order of telling.
    pub(crate) fn explanation(&self) -> &[Fact] {
        self.explanation.get_or_init(|| {
            let explainer = Explainer::new(self);
            let mut facts = match self.obstacle() {
                None => explainer.of_solution(),
                Some(obstacle) => explainer.of_obstacle(obstacle),
            };
            facts.truncate(MAX_FACTS);
            facts
        })
    }
}

struct Explainer<'a> {
    analysis: &'a Analysis,
    prospects: Prospects<'a>,
    steps: Vec<Step>,
}

impl<'a> Explainer<'a> {
    fn new(analysis: &'a Analysis) -> Self {
        let steps = analysis.replay(&analysis.solution().unwrap_or_default()).collect();
        Self { analysis, prospects: Prospects::new(analysis.board()), steps }
    }

    fn of_solution(&self) -> Vec<Fact> {
        let (analysis, board) = (self.analysis, self.analysis.board());
        let without_blue = analysis.solution_without_blue();
        // How the length would change without blue, if that is known.
        let change = without_blue.as_ref().map(|solution| match solution {
            Some(tilts) => tilts.len().cmp(&self.steps.len()),
            None => Ordering::Greater,
        });

        let mut facts = Vec::from_iter(self.beyond_one_marble());
        facts.extend(without_blue.flatten().and_then(|tilts| self.direct_route(tilts)));
        // With two marbles, either of those has already said what the other one does.
        let is_role_told = !facts.is_empty() && board.marbles().len() == 2;
        let roles = if is_role_told { Vec::new() } else { self.roles() };
        let star_orders = self.star_orders();

        let needs_assist = analysis.assists() != Some(0);
        let key_assist = if needs_assist { self.key_assist() } else { None };
        facts.extend(key_assist.or_else(|| self.key_move_with_blue(change?)).unwrap_or_default());
        let has_blue_targets = board.has_targets_for(Colour::Blue);
        if has_blue_targets && facts.is_empty() {
            facts.extend(self.timing(self.steps.len()));
        }
        let is_plain = !needs_assist
            && (has_blue_targets || change == Some(Ordering::Equal))
            && roles.iter().all(|part| part.role > Role::Helps);
        if is_plain && facts.is_empty() && star_orders.is_empty() {
            facts.push(Fact::NoTrick);
        } else if !roles.is_empty() {
            facts.push(Fact::Roles(roles));
        }
        facts.extend(star_orders);
        facts.extend(self.temptation().map(Fact::Temptation));
        facts.extend(self.no_return());
        facts
    }

    fn of_obstacle(&self, obstacle: Obstacle) -> Vec<Fact> {
        let (analysis, board) = (self.analysis, self.analysis.board());
        let mut facts = Vec::new();
        if obstacle.is_a_wall() {
            return facts;
        }
        if board.marbles().len() > 1 {
            facts.extend(self.beyond_one_marble());
        }
        let without_blue = analysis.solution_without_blue().flatten();
        facts.extend(without_blue.and_then(|tilts| self.direct_route(tilts)));
        if board.count(Tile::Blue) > 1 {
            facts.extend(Some(self.roles()).filter(|roles| !roles.is_empty()).map(Fact::Roles));
        }
        if obstacle.is_where_red_stops() {
            let stops = analysis.red_stops();
            let tiles = (0..stops.len()).filter(|&at| stops[at]);
            facts.push(Fact::Rests(tiles.map(|at| board.terrain().cell(at)).collect()));
        }
        facts
    }

    /// What no marble could do alone.
    fn beyond_one_marble(&self) -> Option<Fact> {
        let board = self.analysis.board();
        let marbles = board.marbles().iter().copied();
        match board.goal() {
            Goal::Drop => {
                let stranded = marbles.filter(|&red| red.is_red() && self.prospects.of(red) == 0);
                let cells: Vec<Cell> = stranded.map(|red| board.terrain().cell(red.at)).collect();
                (!cells.is_empty()).then_some(Fact::Stranded(cells))
            }
            Goal::Arrange => {
                let in_reach = marbles.fold(0, |aims, marble| aims | self.prospects.of(marble));
                let aims = board.aims(board.stars_and_targets() & !in_reach);
                (!aims.is_empty()).then_some(Fact::OutOfReach(aims))
            }
        }
    }
}
