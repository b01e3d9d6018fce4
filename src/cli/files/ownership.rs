//! Deciding which files in a folder are exactly as tiltgraph wrote them, and so may be replaced.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    hash::Hasher,
    io::{self, BufReader, Read, Write},
    path::Path,
};

use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

/// The name of the file that holds a folder's [`Record`].
pub(super) const RECORD: &str = ".tiltgraph-files.json";
/// The most bytes to read from a JSON file. This is far more than a whole record needs, or the
/// first keys of a summary or a pack.
const MAX_JSON_BYTES: u64 = 1 << 20;

/// The checksum of each file that tiltgraph wrote in a folder, by file name.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Record {
    pub files: BTreeMap<String, String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    /// tiltgraph wrote the file, and it has not changed since.
    Program,
    /// tiltgraph wrote the file, and it has changed since.
    Edited,
    /// The file is not in the record, or is not a regular file.
    User,
}

impl Record {
    /// Reads the record of `folder`. Returns `None` if the record is missing or damaged.
    pub fn of(folder: &Path) -> Option<Self> {
        serde_json::from_str(&start_of(&folder.join(RECORD))?).ok()
    }

    /// Returns the owner of the existing file `name` in `folder`.
    pub fn owner(&self, folder: &Path, name: &str) -> Owner {
        let path = folder.join(name);
        let is_file = fs::symlink_metadata(&path).is_ok_and(|file| file.is_file());
        match self.files.get(name).filter(|_| is_file) {
            None => Owner::User,
            Some(written) if checksum(&path).is_ok_and(|found| found == *written) => Owner::Program,
            Some(_) => Owner::Edited,
        }
    }
}

/// A kind of folder (a report or a pack), and how to recognise one that has no record. A copy may
/// lack the record, and so does a folder from release 1.0.
pub(super) struct Kind {
    /// The name of the file that holds a copy of the input boards.
    pub boards: &'static str,
    /// The name of a JSON file that every folder of this kind has.
    json: &'static str,
    /// Keys that all appear in that JSON file.
    keys: [&'static str; 3],
}

pub(super) const KINDS: [Kind; 2] = [
    Kind {
        boards: "board.txt",
        json: "summary.json",
        keys: ["format_version", "red_marbles", "trap_moves"],
    },
    Kind { boards: "pack.txt", json: "pack.json", keys: ["tier", "layout", "optimal_moves"] },
];

impl Kind {
    /// Returns whether `folder` looks like a folder of this kind, judging by its JSON file.
    pub fn is_recognised_in(&self, folder: &Path) -> bool {
        let json = start_of(&folder.join(self.json)).unwrap_or_default();
        self.keys.iter().all(|key| json.contains(&format!("\"{key}\"")))
    }
}

/// A writer that computes the checksum of the bytes that pass through it. The checksum ignores
/// carriage returns, which git and Windows may add.
pub(super) struct Checksummed<W> {
    out: W,
    hasher: XxHash64,
}

impl<W: Write> Checksummed<W> {
    pub fn new(out: W) -> Self {
        Self { out, hasher: XxHash64::default() }
    }

    pub fn checksum(&self) -> String {
        format!("{:016x}", self.hasher.finish())
    }
}

impl<W: Write> Write for Checksummed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        let mut start = 0;
        for end in memchr::memchr_iter(b'\r', &bytes[..written]).chain([written]) {
            self.hasher.write(&bytes[start..end]);
            start = end + 1;
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn checksum(path: &Path) -> io::Result<String> {
    let mut sink = Checksummed::new(io::sink());
    io::copy(&mut BufReader::with_capacity(1 << 18, File::open(path)?), &mut sink)?;
    Ok(sink.checksum())
}

/// Returns the first [`MAX_JSON_BYTES`] of `path` as text, if it is a regular file that can be
/// read.
fn start_of(path: &Path) -> Option<String> {
    // Opening a pipe could block.
    let file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    let mut start = Vec::new();
    file.take(MAX_JSON_BYTES).read_to_end(&mut start).ok()?;
    Some(String::from_utf8_lossy(&start).into_owned())
}

/// Facts about a file that any edit changes: its inode, its size and the time of its last change. Unlike
/// the modification time, that time cannot be set back by a program.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(unix), allow(dead_code))]
pub(super) struct Stamp(u64, u64, (i64, i64));

impl Stamp {
    /// Returns the stamp of the file at `path`, or `None` if it has none.
    #[cfg(unix)]
    pub fn of(path: &Path) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        let file = std::fs::symlink_metadata(path).ok()?;
        Some(Self(file.ino(), file.len(), (file.ctime(), file.ctime_nsec())))
    }

    /// Returns `None`, because this system does not report the time of a file's last change.
    #[cfg(not(unix))]
    pub fn of(_: &Path) -> Option<Self> {
        None
    }
}
