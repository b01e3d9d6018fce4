//! What each problem asks for, and which boards it gives.

use crate::{
    board::{Board, Tile, Tilt, letters},
    graph::solve,
    rules::Outcome,
};

/// The judge's limits on moves, and on rows and columns.
pub(super) const MOVES: usize = 10;
pub(super) const SIDE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Problem {
    /// 1 if it can be won in 10 moves, else 0
    #[cfg_attr(feature = "cli", value(name = "13459"))]
    Whether,
    /// The fewest moves, or -1 if that is over 10
    #[cfg_attr(feature = "cli", value(name = "13460"))]
    Count,
    /// The same, then a line with the moves
    #[cfg_attr(feature = "cli", value(name = "15644"))]
    CountAndMoves,
    /// The fewest moves with no limit, or -1
    #[cfg_attr(feature = "cli", value(name = "15653"))]
    Unlimited,
}

impl Problem {
    /// The longest solution that counts.
    pub fn move_limit(self) -> usize {
        match self {
            Self::Whether | Self::Count | Self::CountAndMoves => MOVES,
            Self::Unlimited => usize::MAX,
        }
    }

    /// The first line of the answer, given the moves of a solution that counts.
    pub fn number(self, moves: Option<usize>) -> i64 {
        match self {
            Self::Whether => moves.is_some().into(),
            _ => moves.map_or(-1, |moves| moves as i64),
        }
    }

    /// The answer without its last line break, given a solution that counts.
    pub fn answer(self, solution: Option<&[Tilt]>) -> String {
        let number = self.number(solution.map(<[Tilt]>::len));
        match (self, solution) {
            (Self::CountAndMoves, Some(tilts)) => format!("{number}\n{}", letters(tilts)),
            _ => number.to_string(),
        }
    }

    /// The answer for a classic board.
    pub fn expected(self, board: &Board) -> String {
        let solution = solve_classic(board).filter(|tilts| tilts.len() <= self.move_limit());
        self.answer(solution.as_deref())
    }

    /// Whether the judge would take this output. It minds no spacing, and takes any shortest
    /// sequence.
    pub fn accepts(self, board: &Board, output: &str) -> bool {
        let expected = self.expected(board);
        let expected: Vec<&str> = expected.split_whitespace().collect();
        match (&expected[..], &output.split_whitespace().collect::<Vec<_>>()[..]) {
            ([count, best], [given, moves]) => {
                count == given && best.len() == moves.len() && wins(board, moves)
            }
            (expected, given) => expected == given,
        }
    }
}

pub(super) fn solve_classic(board: &Board) -> Option<Vec<Tilt>> {
    solve(board, usize::MAX).expect("a classic board has few states")
}

/// Whether the last of these capital letters wins.
fn wins(board: &Board, moves: &str) -> bool {
    let mut outcome = Outcome::Playing(board.clone());
    for letter in moves.chars() {
        outcome = match (outcome, Tilt::from_letter(letter)) {
            (Outcome::Playing(board), Some(tilt)) if letter.is_ascii_uppercase() => {
                board.tilt(tilt)
            }
            _ => return false,
        };
    }
    outcome == Outcome::Won
}

/// A way in which a board is not classic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breach {
    Lists,
    Size,
    /// It has not exactly one of these.
    Count(Tile),
}

/// The first of the judge's constraints that a board breaks.
pub(crate) fn breach(board: &Board) -> Option<Breach> {
    if board.has_lists() {
        return Some(Breach::Lists);
    }
    if board.rows().max(board.cols()) > SIDE {
        return Some(Breach::Size);
    }
    [Tile::Red, Tile::Blue, Tile::Hole]
        .into_iter()
        .find(|&tile| board.count(tile) != 1)
        .map(Breach::Count)
}
