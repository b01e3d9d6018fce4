//! The answer that each problem asks for, and the constraints on its boards.

use crate::{
    board::{Board, Colour, Position, Tile, Tilt, letters},
    budget::Budget,
    error::Error,
    graph::{fewest_moves, solve, solve_within},
    rules::Outcome,
};

/// The most moves that a solution may take, in the problems that have a limit.
pub(super) const MOVE_LIMIT: usize = 10;
/// The most rows or columns that a board may have, including the outer wall.
pub(super) const MAX_SIDE: usize = 10;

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
    /// Problem 13459: print 1 if the board can be won within 10 moves, and otherwise 0.
    Whether,
    /// Problem 13460: print the fewest moves that win, or -1 if there is no win within 10 moves.
    Count,
    /// Problem 15644: print the answer to 13460 and, unless it is -1, a line with the moves.
    CountAndMoves,
    /// Problem 15653: print the fewest moves that win, with no limit, or -1 if there is no win.
    Unlimited,
}

impl Problem {
    pub(crate) const ALL: [Self; 4] =
        [Self::Whether, Self::Count, Self::CountAndMoves, Self::Unlimited];

    /// Returns the problem's number on Baekjoon.
    pub(crate) fn id(self) -> u32 {
        match self {
            Self::Whether => 13459,
            Self::Count => 13460,
            Self::CountAndMoves => 15644,
            Self::Unlimited => 15653,
        }
    }

    /// Returns the correct output for `board`, without a final line break. The board need not meet
    /// the problem's constraints.
    ///
    /// # Errors
    ///
    /// Returns an [`Error`] if the search exceeds `budget`, runs out of memory or is cancelled.
    pub fn solve(self, board: &Board, budget: Budget) -> Result<String, Error> {
        if self == Self::CountAndMoves {
            let solution = solve_within(board, MOVE_LIMIT, budget)?;
            return Ok(solution
                .map_or("-1".into(), |tilts| format!("{}\n{}", tilts.len(), letters(&tilts))));
        }
        let number = self.number(fewest_moves(board, self.move_limit(), budget)?);
        Ok(itoa::Buffer::new().format(number).to_owned())
    }

    /// Returns the most moves that a solution may take, or `usize::MAX` if there is no limit.
    pub(crate) fn move_limit(self) -> usize {
        match self {
            Self::Whether | Self::Count | Self::CountAndMoves => MOVE_LIMIT,
            Self::Unlimited => usize::MAX,
        }
    }

    /// Returns the number on the first line of the answer. `moves` is the length of the shortest
    /// solution, or `None` if there is no solution within the limit.
    pub(crate) fn number(self, moves: Option<usize>) -> i64 {
        match self {
            Self::Whether => moves.is_some().into(),
            _ => moves.map_or(-1, |moves| moves as i64),
        }
    }

    /// Returns the correct output for `board`, which must be classic.
    pub(crate) fn expected(self, board: &Board) -> String {
        self.solve(board, Budget::default()).expect("a classic board has few states")
    }

    /// Returns whether the judge would accept `output` for `board`. The judge ignores differences
    /// in white space, and accepts any shortest sequence of moves.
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

/// Returns the tile indices of red and blue, with 0 for a marble that has dropped.
pub(super) fn marble_tiles(position: &Position) -> (usize, usize) {
    let tile_of = |colour| position.places(colour).next().map_or(0, |at| at as usize);
    (tile_of(Colour::Red), tile_of(Colour::Blue))
}

/// Returns whether `moves` consists of upper-case tilts, and wins `board` on exactly its last tilt.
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
    /// The board has thin walls, targets or stars.
    Lists,
    Size,
    /// The board does not have exactly one tile of this kind.
    Count(Tile),
}

/// Returns the first of the judge's constraints that `board` breaks, or `None` if it is classic.
pub(crate) fn breach(board: &Board) -> Option<Breach> {
    if board.has_lists() {
        return Some(Breach::Lists);
    }
    if board.rows().max(board.cols()) > MAX_SIDE {
        return Some(Breach::Size);
    }
    [Tile::Red, Tile::Blue, Tile::Hole]
        .into_iter()
        .find(|&tile| board.count(tile) != 1)
        .map(Breach::Count)
}
