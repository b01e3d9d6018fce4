//! Why a board is hard, or cannot be won, in a few sentences.
//!
//! The work has two steps. An [`Explainer`] finds typed [`Fact`]s in the graph, and in the same board
//! with marbles taken away. Then `sentences` puts each fact into words. What each sentence must mean
//! is written down in `tests/library/explanations.rs`, which tests it against a separate simulator.
//!
//! Moves are those of [`Analysis::solution`], numbered from 1.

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
use crate::board::{Aim, Cell, Goal, Tile, Tilt};

/// More facts than this would bury the ones that matter.
const MAX_FACTS: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fact {
    /// Each marble is soon in place by itself, but both together take far longer.
    Timing(Timing),
    /// Every shortest solution has at least this many assists.
    Assists(usize),
    /// The board needs one assist, and the marble that makes it is first stopped itself.
    StoppedStopper,
    /// The board needs this many fewer moves without its blue marbles.
    BlueHinders(usize),
    /// The board needs this many more moves without its blue marbles, or cannot be won.
    BlueHelps(Option<usize>),
    /// The order of the stars is the board's trick.
    StarsInOrder,
    /// The board has no other trick than finding the way.
    PlainRoute,
    /// Alone on the board, the red marbles that start on these cells could never drop.
    NeedStopping(Vec<Cell>),
    /// No marble alone could reach these stars and targets.
    OutOfReach(Vec<Aim>),
    /// These tilts would win sooner without the blue marbles, but blue spoils one of them.
    DirectRoute { tilts: Vec<Tilt>, fails_on: usize, mishap: Mishap },
    /// Stops that put a marble on a cell that it could not have reached alone, with their moves.
    /// Each of those marbles makes the next stop, and the last makes the key assist.
    Footholds(Vec<(usize, Stop)>),
    /// The assist that the solution turns on.
    KeyAssist(KeyAssist),
    /// Before this move the win would be nearer without the blue marbles, and never after it.
    BlueCleared(usize),
    /// Before this move the win would be farther without the blue marbles, and never after it.
    LastHelp(usize, Stop),
    /// What taking one marble away at the start would do.
    Removal(Removal),
    /// Play can collect a star of `then` while one of `first` is left, and that is a dead end.
    StarOrder { first: Vec<Cell>, then: Vec<Cell> },
    /// Wrong tilts along the solution throw the game away.
    Risk(Risk),
    /// At this many steps of a long solution, only one tilt gets closer to the win.
    Narrow(usize),
    /// Stretches of the solution repeat the same tilts.
    Repeats(Vec<Repeat>),
    /// A tilt that looks like progress throws the game away.
    Temptation(Temptation),
    /// These are the only cells where a red marble ever rests.
    Rests(Vec<Cell>),
}

impl Analysis {
    /// Says why the board is hard, or why it cannot be won. Each item is one point, in a sentence
    /// or two, and the first names the [trick](Self::trick) or the obstacle. The wording is not
    /// promised. A [`Game`](crate::Game) has no explanation.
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

/// A board's analysis with its solution played out, from which the facts are found.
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
        // With no assist, the direct route shows how blue hinders. With one, the key matters more.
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
        // A chain can do without the remark that one marble is not enough.
        if facts.len() > 3 {
            facts.remove(1);
        }
        facts.extend(self.star_orders());
        facts
    }

    fn facts_of_obstacle(&self, obstacle: Obstacle) -> Vec<Fact> {
        let (analysis, board) = (self.analysis, self.analysis.board());
        let mut facts = Vec::new();
        if obstacle.is_a_wall() {
            return facts;
        }
        if board.marbles().len() > 1 {
            facts.extend(self.beyond_one_marble());
        }
        facts.extend(self.direct_route());
        if board.count(Tile::Blue) > 1 {
            facts.extend(self.most_telling_removal().map(Fact::Removal));
        }
        if obstacle.is_where_red_stops() {
            let stops = analysis.red_stops();
            let tiles = (0..stops.len()).filter(|&at| stops[at]);
            facts.push(Fact::Rests(tiles.map(|at| board.terrain().cell(at)).collect()));
        }
        facts
    }

    /// Finds the part of the goal that no marble could achieve alone.
    fn beyond_one_marble(&self) -> Option<Fact> {
        let board = self.analysis.board();
        let marbles = board.marbles().iter().copied();
        match board.goal() {
            Goal::Drop => {
                let stranded = marbles.filter(|&red| red.is_red() && self.prospects.of(red) == 0);
                let cells: Vec<Cell> = stranded.map(|red| board.terrain().cell(red.at)).collect();
                (!cells.is_empty()).then_some(Fact::NeedStopping(cells))
            }
            Goal::Arrange => {
                let in_reach = marbles.fold(0, |aims, marble| aims | self.prospects.of(marble));
                let aims = board.aims(board.stars_and_targets() & !in_reach);
                (!aims.is_empty()).then_some(Fact::OutOfReach(aims))
            }
        }
    }
}
