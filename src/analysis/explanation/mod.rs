//! Explains in a few sentences why a board is hard, or why it cannot be won.
//!
//! The work has two steps. An [`Explainer`] finds typed [`Fact`]s in the graph, and in the same
//! board with marbles removed. Then `sentences` puts each fact into words.
//! `tests/library/explanations.rs` states what each sentence must mean, and tests that against a
//! separate simulator.
//!
//! A move's *number* is its position in [`Analysis::solution`], counted from 1. The `key_move`
//! module defines the terms *key assist* and *foothold*.

mod key_move;
pub(crate) mod phrases;
mod pitfalls;
mod roles;
mod route;
mod sentences;
mod trick;
mod unsolvable;

use key_move::{Gain, KeyAssist, Timing};
use pitfalls::{Bait, Risk, Temptation};
use roles::{Mishap, Removal};
use route::Repeat;
pub use trick::Trick;

use super::{Analysis, Obstacle, Prospects, Step, Stop};
use crate::board::{Aim, AimSet, Cell, Goal, Tile, Tilt};

/// The most facts in the explanation of a solution. More would bury the ones that matter.
const MAX_FACTS: usize = 5;

/// One point of an explanation, before it is put into words.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fact {
    /// Each marble could reach its cell quickly alone, but having both there at once takes far
    /// longer.
    Timing(Timing),
    /// Every shortest solution has at least this many assists.
    Assists(usize),
    /// The board needs one assist, and the marble that makes that stop must first be stopped
    /// itself.
    StoppedStopper,
    /// The board needs this many fewer moves without its blue marbles.
    BlueHinders(usize),
    /// The board needs this many more moves without its blue marbles. `None` means that it cannot
    /// be won without them.
    BlueHelps(Option<usize>),
    /// The order of the stars is the board's trick.
    StarsInOrder,
    /// The board has no trick other than finding the way.
    PlainRoute,
    /// Alone on the board, the red marbles that start on these cells could never drop.
    NeedStopping(Vec<Cell>),
    /// No marble alone could reach these stars and targets.
    OutOfReach(Vec<Aim>),
    /// Without the blue marbles, `tilts` would win. The real board needs more moves or cannot be
    /// won, and `mishap` spoils the tilt at position `fails_on`, counted from 1.
    DirectRoute { tilts: Vec<Tilt>, fails_on: usize, mishap: Mishap },
    /// These footholds, each with its move number, prepare the key assist. The marble that is
    /// stopped in each one makes the next stop, and the last of them makes the key assist.
    Footholds(Vec<(usize, Stop)>),
    /// This assist is the key to the solution.
    KeyAssist(KeyAssist),
    /// This is the last move before which removing the blue marbles would shorten the rest of the
    /// game.
    BlueCleared(usize),
    /// This is the last move before which removing the blue marbles would lengthen the rest of the
    /// game or make it unwinnable. On this move, blue makes the given stop.
    LastHelp(usize, Stop),
    /// Removing one marble at the start would change the length of the solution, or whether there
    /// is one.
    Removal(Removal),
    /// Play can collect a star of `then` while a star of `first` is left, but that is always a dead
    /// end.
    StarOrder { first: Vec<Cell>, then: Vec<Cell> },
    /// Wrong tilts along the solution lose or enter a dead end.
    Risk(Risk),
    /// At this many steps of a long solution, only one tilt gets closer to the win.
    Narrow(usize),
    /// Stretches of the solution repeat the same tilts.
    Repeats(Vec<Repeat>),
    /// A tilt that looks like progress loses or enters a dead end.
    Temptation(Temptation),
    /// These are the only cells where a red marble ever rests.
    Rests(Vec<Cell>),
}

impl Analysis {
    /// Explains why the board is hard, or why it cannot be won. Each item is one point, in a
    /// sentence or two, and the first names the [trick](Self::trick) or the obstacle. The wording
    /// may change between releases. For a [`Game`](crate::Game), the list is empty.
    pub fn explanation(&self) -> Vec<String> {
        self.points(false)
    }

    /// Returns the explanation for a player who is stuck. It spells out no sequence of tilts.
    pub(crate) fn clues(&self) -> Vec<String> {
        self.points(true)
    }

    fn points(&self, hides_tilts: bool) -> Vec<String> {
        let told = self.facts().iter().map(|fact| sentences::tell(self, fact, hides_tilts));
        self.why_unsolvable().into_iter().chain(told).collect()
    }

    /// Returns the numbers of the moves that the explanation mentions.
    pub(crate) fn explained_moves(&self) -> Vec<usize> {
        let moves = |fact: &Fact| match fact {
            Fact::Footholds(stops) => stops.iter().map(|&(number, _)| number).collect(),
            Fact::KeyAssist(KeyAssist { number, .. })
            | Fact::BlueCleared(number)
            | Fact::LastHelp(number, _)
            | Fact::Temptation(Temptation { number, .. }) => vec![*number],
            _ => Vec::new(),
        };
        self.facts().iter().flat_map(moves).collect()
    }

    fn facts(&self) -> &[Fact] {
        if self.board_if_any().is_none() {
            return &[];
        }
        self.facts.get_or_init(|| match self.obstacle() {
            None => Explainer::new(self).facts_of_solution(),
            Some(obstacle) => Explainer::new(self).facts_of_obstacle(obstacle),
        })
    }
}

/// Finds the facts about a board, from its analysis and the steps of its solution.
struct Explainer<'a> {
    analysis: &'a Analysis,
    prospects: Prospects<'a>,
    /// The steps of the solution. An unsolvable board has none.
    steps: Vec<Step>,
    /// The fewest assists in any shortest solution.
    assists: usize,
}

impl<'a> Explainer<'a> {
    fn new(analysis: &'a Analysis) -> Self {
        let steps = analysis.replay(&analysis.solution().unwrap_or_default()).collect();
        let assists = analysis.assists().unwrap_or_default();
        Self { analysis, prospects: Prospects::new(analysis.board()), steps, assists }
    }

    /// Returns the facts that matter most: the trick, then what makes the board hard, then details.
    fn facts_of_solution(&self) -> Vec<Fact> {
        let mut facts = self.facts_of_trick();
        let risk = self.risk();
        let is_risky = risk.is_some_and(|risk| risk.player_moves.is_some());
        let narrowness = self.narrowness().filter(|_| !is_risky);
        let hardness: Vec<Fact> =
            itertools::chain!(risk.map(Fact::Risk), narrowness, self.repeats()).collect();
        facts.truncate(MAX_FACTS - hardness.len().min(2));
        facts.extend(hardness);
        facts.extend(self.temptation().map(Fact::Temptation));
        // With two marbles, the trick has already said what the other one does.
        if facts.len() < MAX_FACTS && self.analysis.board().marbles().len() > 2 {
            facts.extend(self.most_telling_removal().map(Fact::Removal));
        }
        facts.truncate(MAX_FACTS);
        facts
    }

    /// Returns the fact that names the trick, followed by the facts that show how the trick works.
    fn facts_of_trick(&self) -> Vec<Fact> {
        let analysis = self.analysis;
        let without_blue = || analysis.solution_without_blue().flatten().map(<[_]>::len);
        let key = self.key_assist();
        let (lead, how) = match analysis.trick() {
            Some(Trick::Timing) => (self.timing(key.as_ref()).map(Fact::Timing), None),
            Some(Trick::Chain) if self.assists == 1 => (Some(Fact::StoppedStopper), None),
            Some(Trick::Chain | Trick::Assist) => (Some(Fact::Assists(self.assists)), None),
            Some(Trick::Clearance) => {
                let saved = without_blue().map(|moves| self.steps.len() - moves);
                (saved.map(Fact::BlueHinders), self.blue_cleared())
            }
            Some(Trick::Shortcut) => {
                let added = without_blue().map(|moves| moves - self.steps.len());
                (Some(Fact::BlueHelps(added)), self.last_help_from_blue())
            }
            Some(Trick::Order) => (Some(Fact::StarsInOrder), None),
            Some(Trick::Route) => (Some(Fact::PlainRoute), None),
            None => (None, None),
        };
        // Without an assist, the direct route shows how blue hinders. With one, the key assist
        // matters more, so the direct route is left out.
        let (before, after) = match self.assists {
            0 => (self.direct_route(), self.beyond_one_marble()),
            _ => (self.beyond_one_marble(), None),
        };
        let key = key.into_iter().flat_map(|mut key| {
            let footholds = std::mem::take(&mut key.footholds);
            let footholds = (!footholds.is_empty()).then_some(Fact::Footholds(footholds));
            footholds.into_iter().chain([Fact::KeyAssist(key)])
        });
        let mut facts: Vec<Fact> = itertools::chain!(lead, before, key, how, after).collect();
        // With footholds and a key assist to tell, the remark that no marble could succeed alone is
        // dropped.
        if facts.len() > 3 {
            facts.remove(1);
        }
        facts.extend(self.star_orders());
        facts
    }

    /// Returns the facts that add detail to `obstacle`. A sealed-off piece needs none.
    fn facts_of_obstacle(&self, obstacle: Obstacle) -> Vec<Fact> {
        let (analysis, board) = (self.analysis, self.analysis.board());
        let mut facts = Vec::new();
        if obstacle.is_sealed_off() {
            return facts;
        }
        facts.extend(self.beyond_one_marble());
        facts.extend(self.direct_route());
        if board.count(Tile::Blue) > 1 {
            facts.extend(self.most_telling_removal().map(Fact::Removal));
        }
        if obstacle.is_missing_stop() {
            let stops = analysis.red_stops();
            let tiles = (0..stops.len()).filter(|&at| stops[at]);
            facts.push(Fact::Rests(tiles.map(|at| board.terrain().cell(at)).collect()));
        }
        facts
    }

    /// Finds the part of the goal that no marble could achieve alone, if there are several marbles.
    fn beyond_one_marble(&self) -> Option<Fact> {
        let board = Some(self.analysis.board()).filter(|board| board.marbles().len() > 1)?;
        let marbles = board.marbles().iter().copied();
        match board.goal() {
            Goal::Drop => {
                let cannot_drop =
                    marbles.filter(|&red| red.is_red() && self.prospects.of(red).is_empty());
                let cells: Vec<Cell> =
                    cannot_drop.map(|red| board.terrain().cell(red.at)).collect();
                (!cells.is_empty()).then_some(Fact::NeedStopping(cells))
            }
            Goal::Arrange => {
                let in_reach =
                    marbles.fold(AimSet::EMPTY, |aims, marble| aims | self.prospects.of(marble));
                let aims = board.aims(&(board.stars_and_targets() - in_reach));
                (!aims.is_empty()).then_some(Fact::OutOfReach(aims))
            }
        }
    }
}
