//! Why an unsolvable board cannot be won.

use super::Analysis;
use crate::{
    board::{Cell, Colour, Goal, Position, StarSet, Tile},
    graph::solve_within,
    limits::Budget,
    rules::{Slide, slide},
};

/// The states that finding out whether blue is to blame may take.
const MAX_STATES_WITHOUT_BLUE: usize = 100_000;

/// Each is true as it stands, and the first that holds is the one given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    NothingMoves,
    /// Walls part this red marble from every hole.
    RedSealedOff(Cell),
    /// Walls part this star from every red marble.
    StarSealedOff(Cell),
    /// Walls part this target from every marble of its colour.
    TargetSealedOff(Cell, Colour),
    /// Some tilt drops the last red marble, and each that does drops blue too.
    BlueFollowsRed,
    EveryMoveLoses,
    /// No red marble drops in any game, and the board could be won with no blue ones.
    BlueInTheWay,
    RedNeverDrops,
    /// No game drops more red marbles than this and goes on.
    SomeRedStay {
        most_dropped: usize,
    },
    /// No tilt collects it, unless it also drops a marble.
    StarNeverCollected {
        cell: Cell,
        except_by_losing: bool,
    },
    TargetNeverCovered(Cell, Colour),
    /// Each star and target can be had in some game, but no game has them all.
    NeverAllAtOnce,
}

impl Analysis {
    /// For each tile, whether a red marble rests on it in some state.
    pub(crate) fn red_stops(&self) -> Vec<bool> {
        let mut stops = vec![false; self.board().terrain().ground().len()];
        for position in self.positions() {
            for at in position.places(Colour::Red) {
                stops[usize::from(at)] = true;
            }
        }
        stops
    }

    /// The reason, or `None` if the board can be won. O(moves).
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

    fn positions(&self) -> impl Iterator<Item = Position> {
        self.graph.states().map(|state| self.graph.position(state))
    }

    fn losing_slides(&self) -> impl Iterator<Item = Slide> {
        self.graph.states().flat_map(move |state| {
            let losing = self.graph.moves(state).filter(|&(_, to)| to == self.graph.lost_node());
            losing.map(move |(tilt, _)| slide(self.board(), &self.graph.position(state), tilt))
        })
    }

    fn obstacle_to_dropping(&self) -> Obstacle {
        let (board, terrain) = (self.board(), self.board().terrain());
        let by_a_hole = terrain.reachable_from(terrain.indices(Tile::Hole));
        if let Some(at) =
            board.position().places(Colour::Red).find(|&at| !by_a_hole[usize::from(at)])
        {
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
            0 if self.is_solvable_without_blue() => Obstacle::BlueInTheWay,
            0 => Obstacle::RedNeverDrops,
            most_dropped => Obstacle::SomeRedStay { most_dropped },
        }
    }

    fn is_solvable_without_blue(&self) -> bool {
        let mut position = self.board().position();
        position.marbles.retain(|marble| marble.is_red());
        // One thread, because this runs inside a lock that rayon's waiting threads may want.
        let budget = Budget { parallel: false, ..Budget::new(MAX_STATES_WITHOUT_BLUE) };
        let solution = solve_within(&self.board().with_position(&position), usize::MAX, budget);
        matches!(solution, Ok(Some(_)))
    }

    fn obstacle_to_arranging(&self) -> Obstacle {
        let (board, terrain) = (self.board(), self.board().terrain());
        let start = board.position();
        let range_of = |colour| terrain.reachable_from(start.places(colour).map(usize::from));
        let red_range = range_of(Colour::Red);
        if let Some(at) = board.star_places(start.stars).find(|&at| !red_range[usize::from(at)]) {
            return Obstacle::StarSealedOff(terrain.cell(at));
        }
        if let Some(target) =
            terrain.targets().iter().find(|target| !range_of(target.colour)[usize::from(target.at)])
        {
            return Obstacle::TargetSealedOff(terrain.cell(target.at), target.colour);
        }
        if self.losing_moves() == self.transitions() {
            return Obstacle::EveryMoveLoses;
        }

        let mut never_collected: StarSet = start.stars;
        let mut never_covered = terrain.targets().to_vec();
        for position in self.positions() {
            never_collected &= position.stars;
            never_covered.retain(|target| !target.is_covered(&position));
        }
        if let Some(at) = board.star_places(never_collected).next() {
            let star = board.star_at(at.into());
            let except_by_losing =
                self.losing_slides().any(|after| after.position.stars & star == 0);
            return Obstacle::StarNeverCollected { cell: terrain.cell(at), except_by_losing };
        }
        match never_covered.first() {
            Some(target) => Obstacle::TargetNeverCovered(terrain.cell(target.at), target.colour),
            None => Obstacle::NeverAllAtOnce,
        }
    }
}
