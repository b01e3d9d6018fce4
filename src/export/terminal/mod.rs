//! What the commands print for a person, 80 columns wide.

mod drawing;
mod finding;
mod replay;
mod steps;
mod summary;

use std::fmt;

use crate::{analysis::Analysis, board::Tilt, error::Error, judge::Finding};

/// Some lines for a terminal. It prints without colour.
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
/// An analysis of a [`Game`](crate::Game) has no board to show, and is an
/// [`InvalidRequest`](crate::ErrorKind::InvalidRequest).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text(String);

impl Text {
    /// What `analyze` prints: about one screen, whatever the board.
    pub fn summary(analysis: &Analysis) -> Result<Self, Error> {
        check_board(analysis).map(|()| Self(summary::summary(analysis)))
    }

    /// The start and each tilt of a game, one by one, for as long as the game lasts.
    pub fn game<'a>(
        analysis: &'a Analysis,
        tilts: &'a [Tilt],
    ) -> Result<impl Iterator<Item = Self> + 'a, Error> {
        check_board(analysis).map(|()| replay::game(analysis, tilts).map(Self))
    }

    /// How that game ends. It starts with `optimal`, `won`, `lost`, `dead end` or `unfinished`.
    pub fn verdict(analysis: &Analysis, tilts: &[Tilt]) -> Result<Self, Error> {
        check_board(analysis).map(|()| Self(replay::verdict(analysis, tilts)))
    }

    /// What `stress` prints first: a pass, or the first failure.
    pub fn outcome(finding: &Finding) -> Self {
        Self(finding::outcome(finding))
    }

    /// What it prints next: all that [`Finding::explain`] has added.
    pub fn diagnosis(finding: &Finding) -> Self {
        Self(finding::diagnosis(finding))
    }

    /// With ANSI colour codes.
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
