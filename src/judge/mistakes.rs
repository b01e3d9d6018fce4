//! Known mistakes, as one judge entry that can be told to make each.
//!
//! It rolls marbles as entries do, each by itself and then one back, so that it can go wrong in the
//! same places. It is no statement of the rules.

use std::collections::VecDeque;

use itertools::Itertools;

use super::problem::{MOVES, Problem, SIDE};
use crate::board::{Board, Colour, Tile, Tilt};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mistake {
    LimitNine,
    LimitTen,
    LimitEleven,
    NoLimit,
    OneTooFew,
    BothDropWins,
    BlueDropIgnored,
    StopsAtBlueDrop,
    VisitedRedOnly,
    VisitedApart,
    MarblesOverlap,
    WrongOneBacksOff,
    RedAlwaysFirst,
    BlueAlwaysFirst,
    DepthFirst,
    RedMustMove,
    BothMustMove,
    RollsOverHole,
    StartCellsBlock,
}

impl Mistake {
    /// The likelier first.
    pub const ALL: [Self; 19] = [
        Self::LimitEleven,
        Self::LimitNine,
        Self::LimitTen,
        Self::NoLimit,
        Self::BothDropWins,
        Self::VisitedRedOnly,
        Self::StopsAtBlueDrop,
        Self::MarblesOverlap,
        Self::RedAlwaysFirst,
        Self::BlueAlwaysFirst,
        Self::WrongOneBacksOff,
        Self::RedMustMove,
        Self::BothMustMove,
        Self::BlueDropIgnored,
        Self::VisitedApart,
        Self::DepthFirst,
        Self::RollsOverHole,
        Self::StartCellsBlock,
        Self::OneTooFew,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::LimitNine => "limit-9",
            Self::LimitTen => "limit-10",
            Self::LimitEleven => "limit-11",
            Self::NoLimit => "no-limit",
            Self::OneTooFew => "one-too-few",
            Self::BothDropWins => "both-drop-wins",
            Self::BlueDropIgnored => "blue-drop-ignored",
            Self::StopsAtBlueDrop => "stops-at-blue-drop",
            Self::VisitedRedOnly => "visited-red-only",
            Self::VisitedApart => "visited-apart",
            Self::MarblesOverlap => "marbles-overlap",
            Self::WrongOneBacksOff => "wrong-one-backs-off",
            Self::RedAlwaysFirst => "red-always-first",
            Self::BlueAlwaysFirst => "blue-always-first",
            Self::DepthFirst => "depth-first",
            Self::RedMustMove => "red-must-move",
            Self::BothMustMove => "both-must-move",
            Self::RollsOverHole => "rolls-over-hole",
            Self::StartCellsBlock => "start-cells-block",
        }
    }

    /// The orders of trying tilts that can give different answers. A right search has only one.
    pub fn orders(self) -> Vec<Vec<Tilt>> {
        match self {
            Self::VisitedRedOnly
            | Self::VisitedApart
            | Self::StopsAtBlueDrop
            | Self::DepthFirst => Tilt::ALL.into_iter().permutations(4).collect(),
            _ => vec![Tilt::ALL.to_vec()],
        }
    }

    /// The first number that an entry with this mistake prints for a classic board.
    pub fn number(self, problem: Problem, board: &Board, order: &[Tilt]) -> i64 {
        let limit = match self {
            Self::LimitNine => MOVES - 1,
            Self::LimitTen => MOVES,
            Self::LimitEleven => MOVES + 1,
            Self::NoLimit => usize::MAX,
            _ => problem.move_limit(),
        };
        let moves = Entrant::new(board, self).search(order, limit);
        problem.number(moves.map(|moves| moves - usize::from(self == Self::OneTooFew)))
    }
}

/// The tiles of red and of blue.
type Pair = (usize, usize);

struct Entrant<'a> {
    board: &'a Board,
    start: Pair,
    mistake: Mistake,
}

impl<'a> Entrant<'a> {
    fn new(board: &'a Board, mistake: Mistake) -> Self {
        let place = |colour| board.position().places(colour).next().map_or(0, usize::from);
        Self { board, start: (place(Colour::Red), place(Colour::Blue)), mistake }
    }

    fn is_hole(&self, at: usize) -> bool {
        self.board.terrain().ground()[at] == Tile::Hole
    }

    fn search(&self, order: &[Tilt], limit: usize) -> Option<usize> {
        const TILES: usize = SIDE * SIDE;
        let mut is_seen = vec![false; TILES * TILES];
        let mut is_new = |(red, blue): Pair| {
            let marks = match self.mistake {
                Mistake::VisitedRedOnly => [red; 2],
                Mistake::VisitedApart => [red, TILES + blue],
                _ => [red * TILES + blue; 2],
            };
            marks.map(|mark| std::mem::replace(&mut is_seen[mark], true)) != [true; 2]
        };
        is_new(self.start);
        let mut waiting = VecDeque::from([(self.start, 0)]);
        loop {
            let next = if self.mistake == Mistake::DepthFirst {
                waiting.pop_back()
            } else {
                waiting.pop_front()
            };
            let (before, moves) = next?;
            for &tilt in order.iter().filter(|_| moves < limit) {
                let (red, blue) = self.tilt(before, tilt);
                let is_skipped = match self.mistake {
                    Mistake::RedMustMove => red == before.0,
                    Mistake::BothMustMove => red == before.0 || blue == before.1,
                    _ => false,
                };
                match (self.is_hole(red), self.is_hole(blue), self.mistake) {
                    _ if is_skipped => {}
                    (true, false, _)
                    | (true, true, Mistake::BothDropWins | Mistake::BlueDropIgnored) => {
                        return Some(moves + 1);
                    }
                    (_, true, Mistake::StopsAtBlueDrop) => return None,
                    (false, false, _) | (false, true, Mistake::BlueDropIgnored)
                        if is_new((red, blue)) =>
                    {
                        waiting.push_back(((red, blue), moves + 1));
                    }
                    _ => {}
                }
            }
        }
    }

    fn tilt(&self, (red, blue): Pair, tilt: Tilt) -> Pair {
        let in_play = |at: usize| Some(at).filter(|&at| !self.is_hole(at));
        if self.mistake == Mistake::RedAlwaysFirst {
            let red = self.roll(red, tilt, Some(blue));
            return (red, self.roll(blue, tilt, in_play(red)));
        }
        if self.mistake == Mistake::BlueAlwaysFirst {
            let blue = self.roll(blue, tilt, Some(red));
            return (self.roll(red, tilt, in_play(blue)), blue);
        }
        let (red_end, blue_end) = (self.roll(red, tilt, None), self.roll(blue, tilt, None));
        if red_end != blue_end || self.is_hole(red_end) || self.mistake == Mistake::MarblesOverlap {
            return (red_end, blue_end);
        }
        let behind = red_end.wrapping_add_signed(-tilt.step(self.board.cols()));
        let red_went_farther = red.abs_diff(red_end) > blue.abs_diff(blue_end);
        if red_went_farther == (self.mistake == Mistake::WrongOneBacksOff) {
            (red_end, behind)
        } else {
            (behind, blue_end)
        }
    }

    fn roll(&self, mut at: usize, tilt: Tilt, blocker: Option<usize>) -> usize {
        while !self.is_hole(at) || self.mistake == Mistake::RollsOverHole {
            let is_stale = |next| {
                self.mistake == Mistake::StartCellsBlock
                    && [self.start.0, self.start.1].contains(&next)
            };
            match self.board.terrain().step(at, tilt) {
                Some(next) if Some(next) != blocker && !is_stale(next) => at = next,
                _ => break,
            }
        }
        at
    }
}
