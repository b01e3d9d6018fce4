//! The changes that the editor makes to its file, and how each one is undone.

use std::{
    collections::VecDeque,
    time::{SystemTime, UNIX_EPOCH},
};

use serde::Serialize;

use crate::{Board, Error, LevelFile};

/// The most changes that can be undone. Each step holds a copy of the file, which is up to 4 MiB.
const MAX_STEPS: usize = 100;

/// One change to the levels of a file. Levels count from 0.
pub(super) enum Change {
    /// Replaces a level's board, or adds it under `title` if `level` is one past the last.
    Save {
        level: usize,
        board: Board,
        title: Option<String>,
    },
    /// Adds a new level at the end. Unlike a save, this can be undone.
    Add {
        board: Board,
    },
    Rename {
        level: usize,
        title: String,
    },
    Duplicate {
        level: usize,
    },
    Move {
        from: usize,
        to: usize,
    },
    Delete {
        level: usize,
    },
    /// Puts back the text of a level that was deleted.
    Restore {
        level: usize,
        text: Vec<u8>,
    },
}

impl Change {
    /// Returns the new bytes of `file`.
    pub fn apply(&self, file: &LevelFile) -> Result<Vec<u8>, Error> {
        match self {
            Self::Save { level, board, title } if *level == file.levels().len() => {
                file.with_added(board, title.as_deref())
            }
            Self::Save { level, board, .. } => file.with_level(*level, board),
            Self::Add { board } => file.with_added(board, None),
            Self::Rename { level, title } => file.with_title(*level, title),
            Self::Duplicate { level } => file.with_copy(*level),
            Self::Move { from, to } => file.with_moved(*from, *to),
            Self::Delete { level } => file.without(*level),
            Self::Restore { level, text } => file.with_text(*level, text),
        }
    }

    /// Returns how the change, once it has been applied, rearranges a file of `count` levels.
    pub fn outcome(&self, count: usize) -> Outcome {
        let mut origins: Vec<Option<usize>> = (0..count).map(Some).collect();
        let mut insert = |level: usize| {
            origins.insert(level, None);
            level
        };
        let level = match *self {
            Self::Save { level, .. } if level == count => insert(level),
            Self::Save { level, .. } | Self::Rename { level, .. } => level,
            Self::Add { .. } => insert(count),
            Self::Duplicate { level } => insert(level + 1),
            Self::Restore { level, .. } => insert(level.min(count)),
            Self::Move { from, to } => {
                origins.remove(from);
                origins.insert(to, Some(from));
                to
            }
            Self::Delete { level } => {
                origins.remove(level);
                level.min(origins.len() - 1)
            }
        };
        Outcome { origins, level }
    }
}

/// The positions of the levels after a change. `pages/editor/scripts/server.js` describes the same
/// shape.
#[derive(Serialize)]
pub(super) struct Outcome {
    /// For each level, its index before the change, or `None` if the level is new.
    origins: Vec<Option<usize>>,
    /// The index of the level that the page should show.
    level: usize,
}

/// A change that can be undone. Only the fields that describe it are sent to the page.
#[derive(Serialize)]
pub(super) struct Step {
    /// A description of the change, such as `deleting level 2`.
    action: String,
    /// The time of the change, in milliseconds since 1970. The page uses it to order the change
    /// among its own edits.
    time: u128,
    /// The layout of the level that the change made, if it made one.
    created: Option<String>,
    /// The change that undoes this one.
    #[serde(skip)]
    pub inverse: Change,
    /// The bytes of the whole file before the change.
    #[serde(skip)]
    pub before: Vec<u8>,
    /// The version of the file after the change.
    #[serde(skip)]
    pub version_after: String,
}

impl Step {
    /// Returns the step for a `change` that has been applied to `file`, whose bytes were `before`.
    /// Returns `None` if the change is not undone here. That includes saving a level, because the
    /// page undoes edits to a board by itself.
    pub fn of(
        change: &Change,
        file: &LevelFile,
        before: &[u8],
        version_after: String,
    ) -> Option<Self> {
        let layout = |level: usize| file.levels()[level].board.as_ref().ok().map(Board::layout);
        let (verb, level, inverse, created) = match *change {
            // A file's only level cannot be deleted, so adding the first cannot be undone.
            Change::Add { .. } if file.levels().is_empty() => return None,
            Change::Add { ref board } => {
                let level = file.levels().len();
                ("adding", level, Change::Delete { level }, Some(board.layout()))
            }
            Change::Rename { level, .. } => {
                let title = file.title(level).unwrap_or_default().to_owned();
                ("renaming", level, Change::Rename { level, title }, None)
            }
            Change::Duplicate { level } => {
                ("duplicating", level, Change::Delete { level: level + 1 }, layout(level))
            }
            Change::Move { from, to } => {
                ("moving", from, Change::Move { from: to, to: from }, None)
            }
            Change::Delete { level } => (
                "deleting",
                level,
                Change::Restore { level, text: file.text_of(level).ok()?.into() },
                None,
            ),
            Change::Save { .. } | Change::Restore { .. } => return None,
        };
        let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let action = format!("{verb} level {}", level + 1);
        Some(Self { action, time, created, inverse, before: before.into(), version_after })
    }
}

/// The changes that can be undone, oldest first.
#[derive(Default)]
pub(super) struct History {
    steps: VecDeque<Step>,
    /// The version of the file when the editor last read or wrote it.
    version: String,
}

impl History {
    /// Records the `version` of the file that was just read. If another program has changed the
    /// file, an index may now refer to a different level. In that case only the deletions stay in
    /// the history, since putting a level back can harm nothing.
    pub fn read(&mut self, version: &str) {
        if version != self.version {
            self.steps.retain(|step| matches!(step.inverse, Change::Restore { .. }));
            self.version = version.to_owned();
        }
    }

    /// Records the `version` of the file that the editor has just written, and the `step` that led
    /// to it.
    pub fn wrote(&mut self, version: String, step: Option<Step>) {
        self.version = version;
        self.steps.extend(step);
        if self.steps.len() > MAX_STEPS {
            self.steps.pop_front();
        }
    }

    pub fn latest(&self) -> Option<&Step> {
        self.steps.back()
    }

    pub fn forget_latest(&mut self) {
        self.steps.pop_back();
    }
}
