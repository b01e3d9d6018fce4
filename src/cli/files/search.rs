//! Searching a folder for board files.

use std::{
    io,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use super::{
    old_files::holds_old_files,
    ownership::{KINDS, Owner, Record},
};
use crate::cli::{console::Console, failure::Failure};

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_board_file(path: &Path) -> bool {
    path.extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("txt") || end.eq_ignore_ascii_case("in"))
}

/// Returns whether `entry` is the copy of the input boards that a report or pack holds. A file
/// directly in the folder that the user named never counts as a copy. Prints a note if there is no
/// record and the answer `true` is only a guess.
fn is_written_copy(entry: &DirEntry, console: &Console) -> bool {
    let kind = KINDS.iter().find(|kind| entry.depth() > 1 && entry.file_name() == kind.boards);
    let Some((kind, folder)) = kind.zip(entry.path().parent()) else { return false };
    if let Some(record) = Record::of(folder) {
        return record.owner(folder, kind.boards) == Owner::Program;
    }
    let is_likely = kind.is_recognised_in(folder);
    if is_likely {
        let path = entry.path().display();
        console.note(&format!("passed over {path}, which seems to be a copy that --out wrote"));
    }
    is_likely
}

/// Returns the `.txt` and `.in` files at any depth in `folder`, in name order. Skips hidden files
/// and folders, the subfolders of old files, and the copies of boards in reports and packs.
pub(in crate::cli) fn board_files(folder: &Path, console: &Console) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let is_searched = |entry: &DirEntry| {
        entry.depth() == 0 || !(is_hidden(entry.path()) || holds_old_files(entry.file_name()))
    };
    for entry in walk.into_iter().filter_entry(is_searched) {
        let error = match entry {
            Ok(entry) => {
                if entry.file_type().is_file()
                    && is_board_file(entry.path())
                    && !is_written_copy(&entry, console)
                {
                    files.push(entry.into_path());
                }
                continue;
            }
            Err(error) => error,
        };
        match (error.path(), error.io_error()) {
            // A text editor's lock file can be a hidden, dangling link.
            (Some(path), _) if error.depth() > 0 && is_hidden(path) => {}
            // Reading this file will fail too, which gives it a row with the cause.
            (Some(path), _) if is_board_file(path) => files.push(path.to_owned()),
            (path, Some(cause)) if cause.kind() != io::ErrorKind::NotFound => {
                let path = path.unwrap_or(folder).display();
                console.report(&Failure::bad_input(format!("cannot read {path}: {cause}")));
            }
            // A dangling or circular link cannot be hiding any boards.
            _ => {}
        }
    }
    files
}
