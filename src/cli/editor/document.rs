//! The one file that the editor reads and writes.

use std::{
    fs::File,
    io::{self, Read},
    path::PathBuf,
};

use serde::Serialize;
use twox_hash::XxHash64;

use crate::{
    board::Board,
    cli::files::replace_file,
    error::{Error, ErrorKind},
    input::{Symbols, entries, replace_board},
};

const MAX_FILE_BYTES: u64 = 4 << 20;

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
}

#[derive(Serialize)]
pub(in crate::cli) struct Level {
    title: Option<String>,
    layout: Option<String>,
    /// Why it has no layout.
    error: Option<String>,
}

fn version(file: &[u8]) -> String {
    format!("{:016x}", XxHash64::oneshot(0, file))
}

impl Document {
    /// A file that is not there yet is empty.
    fn bytes(&self) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        match File::open(&self.path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(Error::unreadable(error)),
            _ if bytes.len() as u64 > MAX_FILE_BYTES => {
                Err(Error::new(ErrorKind::TooLarge, "the file is past the editor's limit of 4 MiB"))
            }
            _ => Ok(bytes),
        }
    }

    /// An empty file has no levels. Any other must have a board, good or bad.
    pub fn read(&self) -> Result<Contents, Error> {
        let bytes = self.bytes()?;
        let mut levels = Vec::new();
        for entry in entries(&bytes, &self.symbols) {
            levels.push(match entry.board {
                Ok(board) => {
                    Level { title: entry.title, layout: Some(board.layout()), error: None }
                }
                Err(_) if bytes.trim_ascii().is_empty() => continue,
                Err(error) if error.kind() == ErrorKind::NoBoard => return Err(error),
                Err(error) => {
                    Level { title: entry.title, layout: None, error: Some(error.to_string()) }
                }
            });
        }
        let path = std::path::absolute(&self.path).unwrap_or_else(|_| self.path.clone());
        Ok(Contents { path: path.display().to_string(), version: version(&bytes), levels })
    }

    /// Refuses unless the file is still the one that had `seen` as its version.
    pub fn save(&self, seen: &str, level: usize, board: &Board) -> Result<Contents, Error> {
        let bytes = self.bytes()?;
        if version(&bytes) != seen {
            return Err(Error::invalid_request("the file has changed since this page read it"));
        }
        let replaced = match bytes.trim_ascii().is_empty() {
            true => [bytes, board.to_string().into_bytes()].concat(),
            false => replace_board(&bytes, level, board, &self.symbols)?,
        };
        replace_file(&self.path, &replaced)
            .map_err(|error| Error::new(ErrorKind::Io, format!("cannot write it: {error}")))?;
        self.read()
    }
}
