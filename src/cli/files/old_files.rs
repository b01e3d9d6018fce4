//! Clearing the way for new files without deleting anything. Files that may be the user's are moved
//! into a subfolder.

use std::{ffi::OsStr, fs, io, path::Path};

use crate::{
    cli::{console::Console, failure::Failure},
    support::wording::counted,
};

/// The start of the subfolder's name. A number follows it, as in `tiltgraph-old-1`.
const SUBFOLDER: &str = "tiltgraph-old-";

#[derive(clap::Args)]
pub(in crate::cli) struct ForceArgs {
    /// Move any files that are in the way of --out into a subfolder, instead of stopping
    #[arg(long, requires = "out")]
    pub force: bool,
}

/// Returns whether `name` is the name of a subfolder for old files.
pub(super) fn holds_old_files(name: &OsStr) -> bool {
    let number = name.to_str().and_then(|name| name.strip_prefix(SUBFOLDER));
    number.is_some_and(|number| number.parse::<u64>().is_ok())
}

/// Returns the failure for a file at `path` that is in the way, and suggests `--force`.
pub(super) fn refusal(path: &Path, cause: &str) -> Failure {
    Failure::bad_input(format!("will not replace {}: {cause}", path.display()))
        .with_help("give --out another folder, or add --force to move it into a subfolder")
}

/// Moves the files `names` from `folder` into a new subfolder, and then calls `commit`. If either
/// step fails, moves the files back.
pub(super) fn with_files_moved_away(
    folder: &Path,
    names: &[&str],
    console: &Console,
    commit: impl FnOnce() -> Result<(), Failure>,
) -> Result<(), Failure> {
    if names.is_empty() {
        return commit();
    }
    let mut number = 1;
    let subfolder = loop {
        let subfolder = folder.join(format!("{SUBFOLDER}{number}"));
        match fs::create_dir(&subfolder) {
            Ok(()) => break subfolder,
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(Failure::cannot_write(&subfolder, &error)),
        }
    };
    let move_away = |name: &&str| {
        let path = folder.join(name);
        fs::rename(&path, subfolder.join(name))
            .map_err(|error| Failure::cannot_write(&path, &error))
    };
    let outcome = names.iter().try_for_each(move_away).and_then(|()| commit());
    if outcome.is_err() {
        for name in names.iter().filter(|name| fs::symlink_metadata(folder.join(name)).is_err()) {
            _ = fs::rename(subfolder.join(name), folder.join(name));
        }
    }
    if fs::remove_dir(&subfolder).is_err() {
        let files = counted(names.len(), "old file");
        console.note(&format!("moved {files} into {}", subfolder.display()));
    }
    outcome
}
