//! What each problem asks for, and which boards it gives.

use crate::{
    board::{Board, Colour, Position, Tile, Tilt, letters},
    budget::Budget,
    error::Error,
    graph::{fewest_moves, solve, solve_within},
    rules::Outcome,
};

/// The judge's limits on moves, and on rows and columns.
pub(super) const MOVES: usize = 10;
pub(super) const SIDE: usize = 10;

/// One of Baekjoon's Marble Escape problems.
///
/// ```
/// use tiltgraph::{Budget, Problem};
///
/// let board = "R../.#O".parse()?;
/// assert_eq!(Problem::CountAndMoves.solve(&board, Budget::default())?, "2\nRD");
/// assert_eq!(Problem::Count.constraint_broken_by(&board), Some("exactly one blue marble"));
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// 13459: 1 if it can be won in 10 moves, else 0.
    Whether,
    /// 13460: the fewest moves, or -1 if that is over 10.
    Count,
    /// 15644: the same, then a line with the moves.
    CountAndMoves,
    /// 15653: the fewest moves with no limit, or -1.
    Unlimited,
}

impl Problem {
    pub(crate) const ALL: [Self; 4] =
        [Self::Whether, Self::Count, Self::CountAndMoves, Self::Unlimited];

    /// Its number on Baekjoon.
    pub(crate) fn id(self) -> u32 {
        match self {
            Self::Whether => 13459,
            Self::Count => 13460,
            Self::CountAndMoves => 15644,
            Self::Unlimited => 15653,
        }
    }

    /// The right answer for any board, without its last line break.
    ///
    /// # Errors
    ///
    /// Those of the [`Budget`].
    pub fn solve(self, board: &Board, budget: Budget) -> Result<String, Error> {
        if self == Self::CountAndMoves {
            let solution = solve_within(board, MOVES, budget)?;
            return Ok(solution
                .map_or("-1".into(), |tilts| format!("{}\n{}", tilts.len(), letters(&tilts))));
        }
        let number = self.number(fewest_moves(board, self.move_limit(), budget)?);
        Ok(itoa::Buffer::new().format(number).to_owned())
    }

    /// The longest solution that counts.
    pub(crate) fn move_limit(self) -> usize {
        match self {
            Self::Whether | Self::Count | Self::CountAndMoves => MOVES,
            Self::Unlimited => usize::MAX,
        }
    }

    /// The first line of the answer, given the moves of a solution that counts.
    pub(crate) fn number(self, moves: Option<usize>) -> i64 {
        match self {
            Self::Whether => moves.is_some().into(),
            _ => moves.map_or(-1, |moves| moves as i64),
        }
    }

    /// The answer for a classic board.
    pub(crate) fn expected(self, board: &Board) -> String {
        self.solve(board, Budget::default()).expect("a classic board has few states")
    }

    /// Whether the judge would take this output. It minds no spacing, and takes any shortest
    /// sequence.
    pub(crate) fn accepts(self, board: &Board, output: &str) -> bool {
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

/// The tiles of red and of blue, with 0 for one that has dropped.
pub(super) fn places(position: &Position) -> (usize, usize) {
    let place = |colour| position.places(colour).next().map_or(0, usize::from);
    (place(Colour::Red), place(Colour::Blue))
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
