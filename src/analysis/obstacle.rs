//! Why an unsolvable board cannot be won.

use super::Analysis;
use crate::{
    board::{Aim, AimSet, Cell, Colour, Goal, Position, Tile},
    rules::{Slide, slide},
};

/// A reason why a board cannot be won. Several may be true of one board, and the first one found is
/// reported. An *aim* is one part of the goal, such as a star or a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    NothingMoves,
    /// Walls separate the red marble on this cell from every hole.
    RedSealedOff(Cell),
    /// No open path leads from any red marble to the star on this cell.
    StarSealedOff(Cell),
    /// No open path leads to this target from any marble of its colour.
    TargetSealedOff(Cell, Colour),
    /// Some tilt drops the last red marble, but every such tilt drops a blue marble too.
    BlueFollowsRed,
    /// Some tilt drops one of several red marbles, but every such tilt drops a blue marble too.
    BlueFollowsAnyRed,
    EveryMoveLoses,
    /// No red marble ever drops, but the board could be won without its blue marbles.
    BlueInTheWay,
    /// No red marble ever drops, and no solution was found without the blue marbles either.
    RedNeverDrops,
    /// At most `most_dropped` of the red marbles can be dropped without losing.
    SomeRedStay {
        most_dropped: usize,
    },
    /// The star on `cell` is still there in every state. If `except_by_losing` is set, some tilt
    /// collects it, but also drops a marble.
    StarNeverCollected {
        cell: Cell,
        except_by_losing: bool,
    },
    TargetNeverCovered(Cell, Colour),
    /// Each of these two aims is met in some state, but no state meets both.
    NeverBoth(Aim, Aim),
    /// Every pair of aims is met together in some state, but no state meets them all.
    NeverAllAtOnce,
}

impl Obstacle {
    /// Returns whether a marble, star or target is sealed off, which one look at the board shows.
    pub(super) fn is_sealed_off(self) -> bool {
        matches!(self, Self::RedSealedOff(_) | Self::StarSealedOff(_) | Self::TargetSealedOff(..))
    }

    /// Returns whether the obstacle is that red cannot stop where it would need to.
    pub(super) fn is_missing_stop(self) -> bool {
        matches!(
            self,
            Self::BlueInTheWay
                | Self::RedNeverDrops
                | Self::StarNeverCollected { except_by_losing: false, .. }
                | Self::TargetNeverCovered(_, Colour::Red)
        )
    }
}

impl Analysis {
    /// Returns, for each tile, whether a red marble rests on it in some state.
    pub(crate) fn red_stops(&self) -> Vec<bool> {
        let mut stops = vec![false; self.board().terrain().ground().len()];
        for position in self.positions() {
            for at in position.places(Colour::Red) {
                stops[at as usize] = true;
            }
        }
        stops
    }

    /// Returns why the board cannot be won, or `None` if it can. This takes O(moves) time.
    pub(crate) fn obstacle(&self) -> Option<Obstacle> {
        if self.solvable() {
            return None;
        }
        Some(*self.obstacle.get_or_init(|| match self.board().goal() {
            _ if self.transitions() == 0 => Obstacle::NothingMoves,
            Goal::Drop => self.obstacle_to_dropping(),
            Goal::Arrange => self.obstacle_to_arranging(),
        }))
    }

    fn positions(&self) -> impl DoubleEndedIterator<Item = Position> {
        self.graph.states().map(|state| self.graph.position(state))
    }

    fn losing_slides(&self) -> impl Iterator<Item = Slide> {
        self.graph.states().flat_map(move |state| {
            let losing = self.graph.moves(state).filter(|&(_, to)| to == self.graph.lost_node());
            losing.map(move |(id, _)| slide(self.board(), &self.graph.position(state), id.tilt()))
        })
    }

    fn obstacle_to_dropping(&self) -> Obstacle {
        let (board, terrain) = (self.board(), self.board().terrain());
        let by_a_hole = terrain.reachable_from(terrain.indices(Tile::Hole));
        if let Some(at) = board.position().places(Colour::Red).find(|&at| !by_a_hole[at as usize]) {
            return Obstacle::RedSealedOff(terrain.cell(at));
        }
        if self.losing_slides().any(|after| board.meets_goal(&after.position)) {
            return Obstacle::BlueFollowsRed;
        }
        if self.losing_moves() == self.transitions() {
            return Obstacle::EveryMoveLoses;
        }
        let fewest_left = self.positions().map(|position| position.count(Colour::Red)).min();
        match board.count(Tile::Red) - fewest_left.unwrap_or_default() {
            0 if self.losing_slides().any(|after| after.drops(Colour::Red)) => {
                Obstacle::BlueFollowsAnyRed
            }
            0 if self.solution_without_blue().flatten().is_some() => Obstacle::BlueInTheWay,
            0 => Obstacle::RedNeverDrops,
            most_dropped => Obstacle::SomeRedStay { most_dropped },
        }
    }

    fn obstacle_to_arranging(&self) -> Obstacle {
        let (board, terrain) = (self.board(), self.board().terrain());
        let start = board.position();
        let [red_range, blue_range] = Colour::ALL
            .map(|colour| terrain.reachable_from(start.places(colour).map(|at| at as usize)));
        if let Some(&at) = board.star_tiles().iter().find(|&&at| !red_range[at as usize]) {
            return Obstacle::StarSealedOff(terrain.cell(at));
        }
        let range_of = |colour| if colour == Colour::Red { &red_range } else { &blue_range };
        if let Some(target) =
            terrain.targets().iter().find(|target| !range_of(target.colour)[target.at as usize])
        {
            return Obstacle::TargetSealedOff(terrain.cell(target.at), target.colour);
        }
        if self.losing_moves() == self.transitions() {
            return Obstacle::EveryMoveLoses;
        }
        self.aims_never_met()
    }

    /// Finds an aim that no state meets or, failing that, a pair of aims that no state meets
    /// together.
    fn aims_never_met(&self) -> Obstacle {
        let (board, all) = (self.board(), self.board().stars_and_targets());
        let (mut always_left, mut ever_met) = (board.position().stars, AimSet::EMPTY);
        for Position { marbles, stars } in self.positions() {
            always_left = always_left & stars;
            ever_met.extend(marbles.iter().filter_map(|&marble| board.covered_by(marble)));
        }
        ever_met |= board.stars_gone(&always_left);
        if let Some(aim) = (all - ever_met).iter().next() {
            let collects = |after: Slide| board.aims_met(&after.position).contains(aim);
            return match board.aim(aim) {
                Aim::Star(cell) => {
                    let except_by_losing = self.losing_slides().any(collects);
                    Obstacle::StarNeverCollected { cell, except_by_losing }
                }
                Aim::Target(cell, colour) => Obstacle::TargetNeverCovered(cell, colour),
                Aim::Drop => Obstacle::RedNeverDrops,
            };
        }
        // For each aim, this holds the aims that no state has yet met along with it.
        let mut apart = vec![all; all.iter().last().map_or(0, |last| last + 1)];
        let mut unsettled = all;
        // The deepest states tend to meet the most aims, so they come first.
        for met in self.positions().rev().map(|position| board.aims_met(&position)) {
            (met & unsettled).for_each(|aim| {
                apart[aim] = apart[aim] - met;
                if apart[aim].is_empty() {
                    unsettled.remove(aim);
                }
            });
        }
        match all.iter().find_map(|one| Some((one, apart[one].iter().next()?))) {
            Some((one, other)) => Obstacle::NeverBoth(board.aim(one), board.aim(other)),
            None => Obstacle::NeverAllAtOnce,
        }
    }
}
