//! The one file that the editor reads and writes.

use std::{
    fs::File,
    io::{self, Read},
    path::PathBuf,
};

use serde::Serialize;
use twox_hash::XxHash64;

use crate::{
    Board, Error, LevelFile, Symbols,
    cli::{
        failure::{Failure, Status},
        files::{LockedFile, check_replaceable},
    },
};

const MAX_FILE_BYTES: u64 = 4 << 20;

/// Gives a file's new bytes.
pub(super) type Change<'a> = dyn Fn(&LevelFile) -> Result<Vec<u8>, Error> + 'a;

pub(in crate::cli) struct Document {
    pub path: PathBuf,
    pub symbols: Symbols,
}

/// `scripts/server.js` describes the same shape.
#[derive(Serialize)]
pub(in crate::cli) struct Contents {
    path: String,
    /// It changes with any byte of the file.
    version: String,
    pub levels: Vec<Level>,
    /// Why no level can be saved or added.
    refusal: Option<String>,
}

#[derive(Serialize)]
pub(in crate::cli) struct Level {
    title: Option<String>,
    layout: Option<String>,
    /// Why it has no layout.
    error: Option<String>,
    /// Why it cannot be saved.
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
    /// The same for the same file, from any folder and whether or not it is there yet.
    pub fn full_path(&self) -> PathBuf {
        let path = std::path::absolute(&self.path).unwrap_or_else(|_| self.path.clone());
        let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        in_real_folder().unwrap_or(path)
    }

    /// A file that is not there yet is empty.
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
        self.contents(&self.bytes()?)
    }

    fn contents(&self, bytes: &[u8]) -> Result<Contents, Failure> {
        let file = LevelFile::new(bytes, &self.symbols)?;
        let cause = |checked: Result<(), Error>| Some(checked.err()?.cause().to_owned());
        let levels = file.levels().iter().enumerate().map(|(index, entry)| Level {
            title: entry.title.clone(),
            layout: entry.board.as_ref().ok().map(Board::layout),
            error: entry.board.as_ref().err().map(Error::to_string),
            refusal: cause(file.check_saving(index)),
            warnings: file.warnings_near(index).map(ToString::to_string).collect(),
        });
        let unwritable =
            check_replaceable(&self.path).err().map(|error| unwritable(&error).one_line());
        Ok(Contents {
            path: self.full_path().display().to_string(),
            version: version(bytes),
            levels: levels.collect(),
            refusal: unwritable.or_else(|| cause(file.check_saving(file.levels().len()))),
        })
    }

    /// Refuses unless the file is still the one that had `seen` as its version.
    pub(super) fn change(&self, seen: &str, change: &Change) -> Result<Contents, Failure> {
        let locked = LockedFile::wait_for(&self.path).map_err(|error| unwritable(&error))?;
        let old = self.bytes()?;
        if version(&old) != seen {
            return Err(Failure::bad_input("the file has changed since this page read it"));
        }
        let new = change(&LevelFile::new(&old, &self.symbols)?)?;
        check_length(&new)?;
        if new != old {
            locked.replace(&new).map_err(|error| unwritable(&error))?;
        }
        self.contents(&new)
    }
}
