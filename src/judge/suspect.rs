//! A judge entry that can be told to make any of the known mistakes.
//!
//! It rolls marbles as entries do, each by itself and then one back, so that it can go wrong in the
//! same places. It is no statement of the rules.

use std::collections::VecDeque;

use arrayvec::ArrayVec;
use itertools::{Itertools, iproduct};

use super::{
    Mistake,
    problem::{MOVES, Problem, SIDE, places},
};
use crate::board::{Board, Tile, Tilt};

/// One or two mistakes, each in one of the forms that it takes.
#[derive(Clone)]
pub(super) struct Suspect {
    pub mistakes: ArrayVec<Mistake, 2>,
    /// The same, with a bit for each.
    bits: u32,
    order: [Tilt; 4],
    /// How marbles meet in these tilts. In any other, they meet as they should.
    meeting: (Meeting, &'static [Tilt]),
    /// With [`Mistake::BothDropWins`]: whether only red in front wins, as blue is moved back from
    /// the hole as from any other cell.
    backs_off_hole: bool,
    /// With [`Mistake::NoAnswer`]: it does print -1 once it has met a state this far past the limit.
    gives_up_past_limit: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Meeting {
    Properly,
    Overlap,
    /// The marble that rolls first is stopped by the other, where that one starts.
    RollsFirst(Which),
    BacksOff(Which),
}

#[derive(Clone, Copy, PartialEq)]
enum Which {
    Red,
    Blue,
    InFront,
    Behind,
}

/// The tiles of red and of blue.
type Pair = (usize, usize);

enum End {
    Won(usize),
    GaveUp,
    /// With the greatest depth that it met.
    Exhausted(usize),
}

impl Suspect {
    /// Each single mistake and then each pair, the likelier first, in all their forms.
    pub fn all() -> Vec<Self> {
        let singles = Mistake::ALL.into_iter().flat_map(|one| Self::forms(&[one]));
        let pairs = Mistake::ALL.into_iter().array_combinations();
        singles
            .chain(
                pairs
                    .filter(|[one, other]| one.goes_with(*other))
                    .flat_map(|pair| Self::forms(&pair)),
            )
            .collect()
    }

    pub fn forms(mistakes: &[Mistake]) -> Vec<Self> {
        let has = |mistake| mistakes.contains(&mistake);
        let orders =
            if mistakes.iter().any(|mistake| mistake.depends_on_order()) { usize::MAX } else { 1 };
        let orders = Tilt::ALL
            .into_iter()
            .permutations(4)
            .take(orders)
            .filter_map(|order| order.try_into().ok());
        let backing_off = &[false, true][..if has(Mistake::BothDropWins) { 2 } else { 1 }];
        let giving_up = &[None, Some(0), Some(1)][..if has(Mistake::NoAnswer) { 3 } else { 1 }];
        let form = |(order, meeting, &backs_off_hole, &gives_up_past_limit)| Self {
            mistakes: mistakes.iter().copied().collect(),
            bits: mistakes.iter().map(|&mistake| 1 << mistake as u32).sum(),
            order,
            meeting,
            backs_off_hole,
            gives_up_past_limit,
        };
        iproduct!(orders, meetings(mistakes), backing_off, giving_up).map(form).collect()
    }

    fn has(&self, mistake: Mistake) -> bool {
        self.bits >> mistake as u32 & 1 == 1
    }

    /// The first number that it prints for a classic board, if it prints any.
    pub fn answer(&self, problem: Problem, board: &Board) -> Option<i64> {
        let own_limit = |mistake: &Mistake| match mistake {
            Mistake::LimitNine => Some(MOVES - 1),
            Mistake::LimitTen => Some(MOVES),
            Mistake::LimitEleven => Some(MOVES + 1),
            Mistake::NoLimit => Some(usize::MAX),
            _ => None,
        };
        let limit = self.mistakes.iter().find_map(own_limit).unwrap_or(problem.move_limit());
        let giving_up_at = self.gives_up_past_limit.map(|past| limit.saturating_add(past));
        let moves = match Search::new(self, board).run(giving_up_at.unwrap_or(limit)) {
            _ if self.has(Mistake::NeverWins) => None,
            End::Won(moves) if moves > limit && !self.has(Mistake::LateLimit) => None,
            End::Won(moves) => Some(moves - usize::from(self.has(Mistake::OneTooFew))),
            End::Exhausted(depth) if self.has(Mistake::NoAnswer) && Some(depth) != giving_up_at => {
                return None;
            }
            End::Exhausted(_) | End::GaveUp => None,
        };
        Some(problem.number(moves))
    }
}

fn meetings(mistakes: &[Mistake]) -> Vec<(Meeting, &'static [Tilt])> {
    use {Meeting::*, Tilt::*, Which::*};
    const ALL: &[Tilt] = &Tilt::ALL;
    const ONE_AXIS: [&[Tilt]; 6] = [&[Down, Up], &[Left, Right], &[Down], &[Up], &[Left], &[Right]];
    const WRONG: [Meeting; 6] = [
        RollsFirst(Red),
        RollsFirst(Blue),
        RollsFirst(Behind),
        BacksOff(Red),
        BacksOff(Blue),
        BacksOff(InFront),
    ];
    let own = |mistake: &Mistake| match mistake {
        Mistake::MarblesOverlap => Some(vec![(Overlap, ALL)]),
        Mistake::WrongOneBacksOff => {
            Some([InFront, Red, Blue].map(|which| (BacksOff(which), ALL)).into())
        }
        Mistake::RedAlwaysFirst => Some(vec![(RollsFirst(Red), ALL)]),
        Mistake::BlueAlwaysFirst => Some(vec![(RollsFirst(Blue), ALL)]),
        Mistake::WrongFirstOnOneAxis => Some(iproduct!(WRONG, ONE_AXIS).collect()),
        _ => None,
    };
    mistakes.iter().find_map(own).unwrap_or(vec![(Meeting::Properly, ALL)])
}

struct Search<'a> {
    suspect: &'a Suspect,
    ground: &'a [Tile],
    /// By tilt.
    steps: [isize; 4],
    start: Pair,
}

impl<'a> Search<'a> {
    fn new(suspect: &'a Suspect, board: &'a Board) -> Self {
        let steps = Tilt::ALL.map(|tilt| tilt.step(board.cols()));
        Self { suspect, ground: board.terrain().ground(), steps, start: places(&board.position()) }
    }

    fn has(&self, mistake: Mistake) -> bool {
        self.suspect.has(mistake)
    }

    fn is_hole(&self, at: usize) -> bool {
        self.ground[at] == Tile::Hole
    }

    fn run(&self, limit: usize) -> End {
        // For each tile of red, a bit for each tile of blue.
        let mut seen = [0_u128; SIDE * SIDE];
        let mut mark = |row: usize, bit: usize| {
            let is_new = seen[row] >> bit & 1 == 0;
            seen[row] |= 1 << bit;
            is_new
        };
        let mut is_new = |(red, blue): Pair| match (
            self.has(Mistake::VisitedRedOnly),
            self.has(Mistake::VisitedApart),
        ) {
            (true, _) => mark(0, red),
            (_, true) => mark(0, red) | mark(1, blue),
            _ => mark(red, blue),
        };
        is_new(self.start);
        let take =
            if self.has(Mistake::DepthFirst) { VecDeque::pop_back } else { VecDeque::pop_front };
        let mut waiting = VecDeque::with_capacity(32);
        waiting.push_back((self.start, 0));
        let (mut deepest, mut previous) = (0, 0);
        while let Some((before, moves)) = take(&mut waiting) {
            let tested = if self.has(Mistake::LateLimit) { previous } else { moves };
            (deepest, previous) = (moves.max(deepest), moves);
            for tilt in self.suspect.order.into_iter().filter(|_| tested < limit) {
                let (red, blue) = self.tilt(before, tilt);
                let is_skipped = (self.has(Mistake::RedMustMove) && red == before.0)
                    || (self.has(Mistake::BothMustMove) && (red == before.0 || blue == before.1));
                let is_lost = self.is_hole(blue) && !self.has(Mistake::BlueDropIgnored);
                let wins_anyway = self.has(Mistake::BothDropWins) && !self.suspect.backs_off_hole;
                if is_skipped {
                    continue;
                } else if self.is_hole(red) && (!is_lost || wins_anyway) {
                    return End::Won(moves + 1);
                } else if is_lost && self.has(Mistake::StopsAtBlueDrop) {
                    return End::GaveUp;
                } else if !is_lost && is_new((red, blue)) {
                    waiting.push_back(((red, blue), moves + 1));
                }
            }
        }
        End::Exhausted(deepest)
    }

    fn tilt(&self, (red, blue): Pair, tilt: Tilt) -> Pair {
        let step = self.steps[tilt as usize];
        if self.has(Mistake::BlueIgnored) {
            return (self.roll(red, step, None), blue);
        }
        let is_red = |which| match which {
            Which::Red | Which::Blue => which == Which::Red,
            _ => ((red > blue) == (step > 0)) == (which == Which::InFront),
        };
        let (wrong, tilts) = self.suspect.meeting;
        let meeting = if tilts.contains(&tilt) { wrong } else { Meeting::Properly };
        let in_play = |at: usize| Some(at).filter(|&at| !self.is_hole(at));
        let ends = match meeting {
            Meeting::RollsFirst(which) if is_red(which) => {
                let red = self.roll(red, step, in_play(blue));
                (red, self.roll(blue, step, in_play(red)))
            }
            Meeting::RollsFirst(_) => {
                let blue = self.roll(blue, step, Some(red));
                (self.roll(red, step, in_play(blue)), blue)
            }
            _ => (self.roll(red, step, None), self.roll(blue, step, None)),
        };
        // Marbles that were wrongly put in one cell stay together, and have none behind them.
        if ends.0 != ends.1 || red == blue {
            return ends;
        }
        let back = |at: usize| at.wrapping_add_signed(-step);
        let (front, which) = match (self.is_hole(ends.0), meeting) {
            (true, _) if self.has(Mistake::BothStopBeforeHole) => (back(ends.0), Which::Behind),
            (true, _) if self.suspect.backs_off_hole => (ends.0, Which::Behind),
            (true, _) | (_, Meeting::Overlap) => return ends,
            (_, Meeting::BacksOff(which)) => (ends.0, which),
            _ => (ends.0, Which::Behind),
        };
        if is_red(which) { (back(front), front) } else { (front, back(front)) }
    }

    fn roll(&self, mut at: usize, step: isize, blocker: Option<usize>) -> usize {
        let is_stale = |next| {
            self.has(Mistake::StartCellsBlock) && (next == self.start.0 || next == self.start.1)
        };
        while !self.is_hole(at) || self.has(Mistake::RollsOverHole) {
            let next = at.wrapping_add_signed(step);
            if self.ground[next] == Tile::Wall || Some(next) == blocker || is_stale(next) {
                break;
            }
            at = next;
        }
        at
    }
}
