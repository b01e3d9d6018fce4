//! The one file that the editor reads and writes.

use std::{
    fs::File,
    io::{self, Read},
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
};

use serde::Serialize;
use twox_hash::XxHash64;

use super::history::{Change, History, Outcome, Step};
use crate::{
    Error, LevelFile, Symbols,
    cli::{
        failure::{Failure, Status},
        files::{LockedFile, check_replaceable},
    },
    pages::Editor,
};

const MAX_FILE_BYTES: u64 = 4 << 20;

pub(in crate::cli) struct Document {
    pub path: PathBuf,
    symbols: Symbols,
    history: Mutex<History>,
}

/// The answer to a change: the file as it is now, and how its levels were rearranged.
#[derive(Serialize)]
pub(super) struct Changed {
    #[serde(flatten)]
    contents: Contents,
    outcome: Outcome,
}

/// The file as the page sees it. `pages/editor/scripts/server.js` describes the same shape.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::cli) struct Contents {
    path: String,
    /// A hash of the file's bytes, which tells whether the file has changed.
    version: String,
    pub levels: Vec<Level>,
    /// The reason why no level can be saved, if there is one.
    refusal: Option<String>,
    /// The reason why levels cannot be added, copied, renamed, moved or deleted, if there is one.
    arranging_refusal: Option<String>,
    /// The latest [`Step`] that can be undone, or null.
    undo: serde_json::Value,
}

#[derive(Serialize)]
pub(in crate::cli) struct Level {
    title: Option<String>,
    layout: Option<String>,
    /// The error in reading the level, if it has no layout.
    error: Option<String>,
    /// The reason why this level cannot be saved, if there is one.
    refusal: Option<String>,
    warnings: Vec<String>,
}

fn version(file: &[u8]) -> String {
    format!("{:016x}", XxHash64::oneshot(0, file))
}

fn unwritable(error: &io::Error) -> Failure {
    Failure::bad_input(format!("the file cannot be written: {error}"))
}

fn check_length(file: &[u8]) -> Result<(), Failure> {
    if file.len() as u64 > MAX_FILE_BYTES {
        return Err(Failure::new(Status::Limit, "the file is past the editor's limit of 4 MiB"));
    }
    Ok(())
}

impl Document {
    pub fn new(path: PathBuf, symbols: Symbols) -> Self {
        Self { path, symbols, history: Mutex::default() }
    }

    /// Returns the file's absolute path, with the links in its folder's path resolved. The result
    /// does not depend on the current folder, or on whether the file exists yet.
    pub fn full_path(&self) -> PathBuf {
        let path = std::path::absolute(&self.path).unwrap_or_else(|_| self.path.clone());
        let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        in_real_folder().unwrap_or(path)
    }

    /// Reads the file. A file that does not exist yet counts as empty.
    fn bytes(&self) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        match File::open(&self.path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(Failure::cannot_read(&error))
            }
            _ => check_length(&bytes).map(|()| bytes),
        }
    }

    pub fn read(&self) -> Result<Contents, Failure> {
        let mut history = self.history();
        let bytes = self.bytes()?;
        history.read(&version(&bytes));
        self.contents(&bytes, &history)
    }

    /// Locks the history. The lock also stops this process's reads and writes of the file from
    /// overlapping.
    fn history(&self) -> MutexGuard<'_, History> {
        self.history.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn levels<'a>(&'a self, bytes: &'a [u8]) -> Result<LevelFile<'a>, Error> {
        Ok(LevelFile::new(bytes, &self.symbols)?.named(&self.path))
    }

    fn contents(&self, bytes: &[u8], history: &History) -> Result<Contents, Failure> {
        let file = self.levels(bytes)?;
        let cause = |checked: Result<(), Error>| Some(checked.err()?.cause().to_owned());
        let levels = file.levels().iter().enumerate().map(|(index, entry)| {
            let layout = Editor::layout_of(&entry.board);
            Level {
                title: file.title(index).map(str::to_owned),
                error: layout.as_ref().err().map(Error::to_string),
                layout: layout.ok(),
                refusal: cause(file.check_saving(index)),
                warnings: file.warnings_near(index).map(ToString::to_string).collect(),
            }
        });
        let unwritable =
            check_replaceable(&self.path).err().map(|error| unwritable(&error).one_line());
        Ok(Contents {
            path: self.full_path().display().to_string(),
            version: version(bytes),
            levels: levels.collect(),
            arranging_refusal: unwritable.clone().or_else(|| cause(file.check_arranging())),
            refusal: unwritable.or_else(|| cause(file.check_saving(file.levels().len()))),
            undo: serde_json::json!(history.latest()),
        })
    }

    /// Applies `change`, or undoes the latest change if `change` is `None`. Fails if the file's
    /// version is no longer `seen`, which is the version that the page last read.
    pub(super) fn change(&self, seen: &str, change: Option<&Change>) -> Result<Changed, Failure> {
        let mut history = self.history();
        let locked = LockedFile::wait_for(&self.path).map_err(|error| unwritable(&error))?;
        let old = self.bytes()?;
        if version(&old) != seen {
            return Err(Failure::bad_input("the file has changed since this page read it"));
        }
        history.read(seen);
        let file = self.levels(&old)?;
        let (new, applied) = match (change, history.latest()) {
            (Some(change), _) => (change.apply(&file)?, change),
            (None, Some(step)) if step.version_after == seen => {
                (step.before.clone(), &step.inverse)
            }
            // The file has been written since that step, and restoring its old bytes would lose the
            // later changes.
            (None, Some(step)) => (step.inverse.apply(&file)?, &step.inverse),
            (None, None) => return Err(Failure::bad_input("there is no change to take back")),
        };
        let outcome = applied.outcome(file.levels().len());
        check_length(&new)?;
        if new != old {
            locked.replace(&new).map_err(|error| unwritable(&error))?;
        }
        if change.is_none() {
            history.forget_latest();
        }
        let step = change
            .filter(|_| new != old)
            .and_then(|change| Step::of(change, &file, &old, version(&new)));
        history.wrote(version(&new), step);
        Ok(Changed { contents: self.contents(&new, &history)?, outcome })
    }
}
