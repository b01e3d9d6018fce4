//! The size of `game.json`, which holds a hint for every state of every level.

use super::pack::{Level, Pack};
use crate::{
    error::{Error, ErrorKind},
    support::wording::{counted, grouped},
};

impl Pack {
    /// The most states that one level may have in [`PackFile::Game`](crate::PackFile::Game).
    pub const MAX_HINTS: usize = 100_000;

    /// Returns the number of hints that [`PackFile::Game`](crate::PackFile::Game) will hold, and an
    /// estimate of its size in bytes.
    ///
    /// # Errors
    ///
    /// Returns [`TooLarge`](ErrorKind::TooLarge) if a level has more than
    /// [`MAX_HINTS`](Self::MAX_HINTS) states.
    pub fn game_size(&self) -> Result<(usize, u64), Error> {
        if let Some(level) = self.levels.iter().find(|level| level.states() > Self::MAX_HINTS) {
            let (hints, limit) = (counted(level.states(), "hint"), grouped(Self::MAX_HINTS));
            let cause =
                format!("level {} would need {hints}, and the limit is {limit}", level.number);
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        let bytes = |level: &Level| {
            let board = &level.board;
            let pieces = board.marbles().len() + board.stars().count() / 2;
            (level.states() * (5 * pieces + 8) + level.text("layout").len() + 200) as u64
        };
        Ok((self.levels.iter().map(Level::states).sum(), self.levels.iter().map(bytes).sum()))
    }
}
