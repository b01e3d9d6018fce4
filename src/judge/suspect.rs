//! A simulated program that can make any of the known mistakes.
//!
//! It tilts as typical submissions do: it rolls each marble separately, and moves one back if both
//! end in the same cell. That lets it go wrong in the same places. Do not read it as a statement of
//! the rules.
//!
//! Some mistakes have several *forms*, which produce different answers. For example, a depth-first
//! search has one form for each order in which it can try the four tilts.

use std::collections::VecDeque;

use arrayvec::ArrayVec;
use itertools::{Itertools, iproduct};

use super::{
    Mistake,
    problem::{MAX_SIDE, MOVE_LIMIT, Problem, marble_tiles},
};
use crate::board::{Board, Tile, Tilt};

/// A program that makes up to two mistakes, each in one particular form.
#[derive(Clone)]
pub(super) struct Suspect {
    pub mistakes: ArrayVec<Mistake, 2>,
    /// `mistakes` as a bit mask, indexed by discriminant.
    bits: u32,
    /// The order in which the search tries the tilts.
    order: [Tilt; 4],
    /// How the program resolves a collision in the listed tilts. It is correct in all other tilts.
    collision: (Collision, &'static [Tilt]),
    /// Selects a form of [`Mistake::BothDropWins`]. If it is set and both marbles reach the hole,
    /// the one behind is moved back, as from any other cell. The tilt then wins only if red is in
    /// front.
    backs_off_hole: bool,
    /// Selects a form of [`Mistake::NoAnswer`]. With `Some(n)`, the program does print the answer
    /// for no win if its search reaches a state `n` moves past the limit.
    gives_up_past_limit: Option<usize>,
    /// Whether the program marks its start as visited. That changes an answer only if the program also
    /// keeps the wrong record of visited states.
    marks_start: bool,
}

/// What a program does when one marble rolls into the other.
#[derive(Clone, Copy, PartialEq)]
enum Collision {
    Correct,
    /// Both marbles end in the same cell.
    Overlap,
    /// The given marble rolls first, so the other marble blocks it before having moved.
    RollsFirst(Which),
    /// If both marbles end in the same cell, the given one is moved back.
    BacksOff(Which),
}

/// One of the two marbles, chosen by its colour or by its order in the direction of the tilt.
#[derive(Clone, Copy, PartialEq)]
enum Which {
    Red,
    Blue,
    InFront,
    Behind,
}

/// The tile indices of red and blue.
type Pair = (usize, usize);

/// How a search ends.
enum End {
    /// The search found a win in the given number of moves.
    Won(usize),
    /// The search stopped early because blue dropped.
    GaveUp,
    /// The search ran out of states. The value is the greatest depth that it reached.
    Exhausted(usize),
}

impl Suspect {
    /// Returns every form of each single mistake, likeliest first, followed by every form of each
    /// pair.
    pub fn all() -> Vec<Self> {
        let singles = Mistake::ALL.into_iter().flat_map(|one| Self::forms(&[one]));
        let pairs = Mistake::ALL.into_iter().array_combinations();
        singles
            .chain(
                pairs
                    .filter(|[one, other]| one.can_combine_with(*other))
                    .flat_map(|pair| Self::forms(&pair)),
            )
            .collect()
    }

    /// Returns a suspect for each combination of the forms of `mistakes`. With no mistakes, the
    /// only suspect is a correct program.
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
        let has_wrong_record = has(Mistake::VisitedRedOnly) || has(Mistake::VisitedApart);
        let marking = &[true, false][..if has_wrong_record { 2 } else { 1 }];
        let form = |(order, collision, &backs_off_hole, &gives_up_past_limit, &marks_start)| Self {
            mistakes: mistakes.iter().copied().collect(),
            bits: mistakes.iter().map(|&mistake| 1 << mistake as u32).sum(),
            order,
            collision,
            backs_off_hole,
            gives_up_past_limit,
            marks_start,
        };
        iproduct!(orders, collisions(mistakes), backing_off, giving_up, marking).map(form).collect()
    }

    fn has(&self, mistake: Mistake) -> bool {
        self.bits >> mistake as u32 & 1 == 1
    }

    /// Returns the first number that this program prints for the classic `board`, or `None` if it
    /// prints nothing.
    pub fn answer(&self, problem: Problem, board: &Board) -> Option<i64> {
        let mistaken_limit = |mistake: &Mistake| match mistake {
            Mistake::LimitNine => Some(MOVE_LIMIT - 1),
            Mistake::LimitTen => Some(MOVE_LIMIT),
            Mistake::LimitEleven => Some(MOVE_LIMIT + 1),
            Mistake::NoLimit => Some(usize::MAX),
            _ => None,
        };
        let limit = self.mistakes.iter().find_map(mistaken_limit).unwrap_or(problem.move_limit());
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

/// Returns each way in which a program with `mistakes` may resolve collisions, with the tilts that
/// it applies to.
fn collisions(mistakes: &[Mistake]) -> Vec<(Collision, &'static [Tilt])> {
    use {Collision::*, Tilt::*, Which::*};
    const ALL: &[Tilt] = &Tilt::ALL;
    const ONE_AXIS: [&[Tilt]; 6] = [&[Down, Up], &[Left, Right], &[Down], &[Up], &[Left], &[Right]];
    const WRONG: [Collision; 6] = [
        RollsFirst(Red),
        RollsFirst(Blue),
        RollsFirst(Behind),
        BacksOff(Red),
        BacksOff(Blue),
        BacksOff(InFront),
    ];
    let forms_of = |mistake: &Mistake| match mistake {
        Mistake::MarblesOverlap => Some(vec![(Overlap, ALL)]),
        Mistake::WrongOneBacksOff => {
            Some([InFront, Red, Blue].map(|which| (BacksOff(which), ALL)).into())
        }
        Mistake::RedAlwaysFirst => Some(vec![(RollsFirst(Red), ALL)]),
        Mistake::BlueAlwaysFirst => Some(vec![(RollsFirst(Blue), ALL)]),
        Mistake::WrongFirstOnOneAxis => Some(iproduct!(WRONG, ONE_AXIS).collect()),
        _ => None,
    };
    mistakes.iter().find_map(forms_of).unwrap_or(vec![(Collision::Correct, ALL)])
}

struct Search<'a> {
    suspect: &'a Suspect,
    ground: &'a [Tile],
    /// The change in tile index for a step of one cell, indexed by tilt.
    steps: [isize; 4],
    start: Pair,
}

impl<'a> Search<'a> {
    fn new(suspect: &'a Suspect, board: &'a Board) -> Self {
        let steps = Tilt::ALL.map(|tilt| tilt.step(board.cols()));
        Self {
            suspect,
            ground: board.terrain().ground(),
            steps,
            start: marble_tiles(&board.position()),
        }
    }

    fn has(&self, mistake: Mistake) -> bool {
        self.suspect.has(mistake)
    }

    fn is_hole(&self, at: usize) -> bool {
        self.ground[at] == Tile::Hole
    }

    /// Searches for a win, and does not expand states that it believes are `limit` moves deep.
    fn run(&self, limit: usize) -> End {
        // Bit `blue` of `seen[red]` marks a visited state. A program that marks the marbles
        // separately uses `seen[0]` for red's tiles and `seen[1]` for blue's.
        let mut seen = [0_u128; MAX_SIDE * MAX_SIDE];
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
        if self.suspect.marks_start {
            is_new(self.start);
        }
        let take =
            if self.has(Mistake::DepthFirst) { VecDeque::pop_back } else { VecDeque::pop_front };
        let mut pending = VecDeque::with_capacity(32);
        pending.push_back((self.start, 0));
        let (mut deepest, mut previous) = (0, 0);
        while let Some((before, moves)) = take(&mut pending) {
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
                    pending.push_back(((red, blue), moves + 1));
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
        let (wrong, tilts) = self.suspect.collision;
        let collision = if tilts.contains(&tilt) { wrong } else { Collision::Correct };
        let in_play = |at: usize| Some(at).filter(|&at| !self.is_hole(at));
        let ends = match collision {
            Collision::RollsFirst(which) if is_red(which) => {
                let red = self.roll(red, step, in_play(blue));
                (red, self.roll(blue, step, in_play(red)))
            }
            Collision::RollsFirst(_) => {
                let blue = self.roll(blue, step, Some(red));
                (self.roll(red, step, in_play(blue)), blue)
            }
            _ => (self.roll(red, step, None), self.roll(blue, step, None)),
        };
        // Marbles that already overlap stay together, since neither is behind the other.
        if ends.0 != ends.1 || red == blue {
            return ends;
        }
        let back = |at: usize| at.wrapping_add_signed(-step);
        let (front, which) = match (self.is_hole(ends.0), collision) {
            (true, _) if self.has(Mistake::BothStopBeforeHole) => (back(ends.0), Which::Behind),
            (true, _) if self.suspect.backs_off_hole => (ends.0, Which::Behind),
            (true, _) | (_, Collision::Overlap) => return ends,
            (_, Collision::BacksOff(which)) => (ends.0, which),
            _ => (ends.0, Which::Behind),
        };
        if is_red(which) { (back(front), front) } else { (front, back(front)) }
    }

    /// Returns the tile where a marble that starts on tile `at` stops. `blocker` is the tile of the
    /// other marble, if the program treats that marble as an obstacle.
    fn roll(&self, mut at: usize, step: isize, blocker: Option<usize>) -> usize {
        let is_blocking_start = |next| {
            self.has(Mistake::StartCellsBlock) && (next == self.start.0 || next == self.start.1)
        };
        while !self.is_hole(at) || self.has(Mistake::RollsOverHole) {
            let next = at.wrapping_add_signed(step);
            if self.ground[next] == Tile::Wall || Some(next) == blocker || is_blocking_start(next) {
                break;
            }
            at = next;
        }
        at
    }
}
