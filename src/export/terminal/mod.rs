//! What the commands print for a person, 80 columns wide.

mod drawing;
mod finding;
mod replay;
mod steps;
mod summary;

use std::fmt;

use crate::{analysis::Analysis, board::Tilt, error::Error, judge::Finding};

/// Lines of text for a terminal. They display without colour, and [`in_colour`](Self::in_colour)
/// returns them with it.
///
/// ```
/// use tiltgraph::{Analysis, Budget, Text, Tilt};
///
/// let analysis = Analysis::of(&"R../.#O".parse()?, Budget::default())?;
/// let summary = Text::summary(&analysis)?;
/// assert!(summary.to_string().contains("Solvable in 2 moves: RD"));
/// assert!(summary.in_colour().contains("\x1b["));
///
/// assert_eq!(Text::game(&analysis, &[Tilt::Right])?.count(), 2);
/// let verdict = Text::verdict(&analysis, &[Tilt::Right])?;
/// assert_eq!(verdict.to_string(), "unfinished: 1 more move would win: D\n");
/// # Ok::<(), tiltgraph::Error>(())
/// ```
///
/// [`game`](Self::game) and [`verdict`](Self::verdict) return
/// [`InvalidRequest`](crate::ErrorKind::InvalidRequest) for a user's own game, which has no board to
/// show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text(String);

impl Text {
    /// Returns the summary that `analyze` prints, which fills about one screen. For a user's own
    /// game, it shows the label of the start instead of a board, and fails if computing that does.
    pub fn summary(analysis: &Analysis) -> Result<Self, Error> {
        summary::summary(analysis).map(Self)
    }

    /// Returns one text for the start and one for each of `tilts`, until the game ends.
    pub fn game<'a>(
        analysis: &'a Analysis,
        tilts: &'a [Tilt],
    ) -> Result<impl Iterator<Item = Self> + 'a, Error> {
        check_board(analysis).map(|()| replay::game(analysis, tilts).map(Self))
    }

    /// Returns a line that says how the game stands after `tilts`. It starts with `optimal`, `won`,
    /// `lost`, `dead end` or `unfinished`.
    pub fn verdict(analysis: &Analysis, tilts: &[Tilt]) -> Result<Self, Error> {
        check_board(analysis).map(|()| Self(replay::verdict(analysis, tilts)))
    }

    /// Returns what `stress` prints first: a pass, or the first failure.
    pub fn outcome(finding: &Finding) -> Self {
        Self(finding::outcome(finding))
    }

    /// Returns what `stress` prints after the outcome: everything that [`Finding::explain`] has
    /// added.
    pub fn diagnosis(finding: &Finding) -> Self {
        Self(finding::diagnosis(finding))
    }

    /// Returns the text with ANSI colour codes.
    pub fn in_colour(&self) -> &str {
        &self.0
    }
}

fn check_board(analysis: &Analysis) -> Result<(), Error> {
    let refusal = || Error::invalid_request("this text needs a board");
    analysis.board_if_any().map(drop).ok_or_else(refusal)
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        drawing::unstyled(&self.0).try_for_each(|piece| f.write_str(piece))
    }
}
