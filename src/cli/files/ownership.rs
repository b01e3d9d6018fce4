//! Which files of a folder are as this program left them, and so may be replaced.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    hash::Hasher,
    io::{self, BufReader, Read, Write},
    path::Path,
    time::Duration,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use twox_hash::XxHash64;

use crate::{board::Board, export::ReportFile};

pub(super) const MANIFEST: &str = ".tiltgraph-files.json";
/// Far more than a manifest or a summary needs. A larger file is someone else's.
const MAX_JSON_BYTES: u64 = 16 << 20;
/// Release 1.0 wrote a report's files within this time of its summary.
const WRITING_TIME: Duration = Duration::from_secs(600);

/// The checksum of each file that was written.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Manifest {
    pub files: BTreeMap<String, String>,
}

/// Enough of the keys of release 1.0's summary to tell it from another program's.
#[derive(Deserialize)]
struct FirstSummary {
    format_version: u64,
    rows: usize,
    cols: usize,
    #[serde(rename = "red_marbles")]
    _red_marbles: usize,
    #[serde(rename = "trap_moves")]
    _trap_moves: usize,
}

/// Passes bytes on, and keeps their checksum.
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
        self.hasher.write(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Program,
    /// The program wrote it, and it has changed since.
    Edited,
    User,
}

/// Whose an existing file is.
pub(super) fn owner(folder: &Path, name: &str) -> Owner {
    if !fs::symlink_metadata(folder.join(name)).is_ok_and(|file| file.is_file()) {
        return Owner::User;
    }
    let Some(manifest) = read_json::<Manifest>(&folder.join(MANIFEST)) else {
        return owner_without_manifest(folder, name).unwrap_or(Owner::User);
    };
    match manifest.files.get(name) {
        None => Owner::User,
        Some(written) if checksum(&folder.join(name)).is_ok_and(|found| found == *written) => {
            Owner::Program
        }
        Some(_) => Owner::Edited,
    }
}

/// The files that the program owns now, which a report of release 1.0 does not list.
pub(super) fn current_manifest(folder: &Path, replaced: &[&str]) -> Manifest {
    read_json(&folder.join(MANIFEST)).unwrap_or_else(|| {
        let names =
            ReportFile::ALL.iter().map(|file| file.name()).filter(|name| !replaced.contains(name));
        let own = names.filter(|name| owner(folder, name) == Owner::Program);
        Manifest {
            files: own
                .filter_map(|name| Some((name.to_owned(), checksum(&folder.join(name)).ok()?)))
                .collect(),
        }
    })
}

/// Release 1.0 kept no manifest, so its folders are judged by what is in them.
fn owner_without_manifest(folder: &Path, name: &str) -> Option<Owner> {
    ReportFile::ALL.iter().find(|file| file.name() == name)?;
    let summary_path = folder.join(ReportFile::Summary.name());
    let summary =
        read_json::<FirstSummary>(&summary_path).filter(|summary| summary.format_version == 1)?;
    let changed = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    if changed(&folder.join(name))? > changed(&summary_path)? + WRITING_TIME {
        return Some(Owner::Edited);
    }
    if name == ReportFile::Board.name() {
        let text = start_of(&folder.join(name), MAX_JSON_BYTES)?;
        let board: Board = text.parse().ok()?;
        let is_as_written = text == board.to_string()
            && (board.rows(), board.cols()) == (summary.rows, summary.cols);
        // The page is named after the input, and an input of this name may have been this file.
        let page = start_of(&folder.join(ReportFile::Html.name()), 2000).unwrap_or_default();
        if !is_as_written || page.contains(&format!("<title>{name}")) {
            return None;
        }
    }
    Some(Owner::Program)
}

fn checksum(path: &Path) -> io::Result<String> {
    let mut sink = Checksummed::new(io::sink());
    io::copy(&mut BufReader::with_capacity(1 << 18, File::open(path)?), &mut sink)?;
    Ok(sink.checksum())
}

fn start_of(path: &Path, bytes: u64) -> Option<String> {
    // Opening a pipe could block.
    let file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    let mut start = Vec::new();
    file.take(bytes).read_to_end(&mut start).ok()?;
    Some(String::from_utf8_lossy(&start).into_owned())
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_str(&start_of(path, MAX_JSON_BYTES)?).ok()
}
