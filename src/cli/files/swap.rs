//! Replacing several files, so that either all of them change or none does.
//!
//! A journal names the files first. Then each old file is moved into the staging folder, and each
//! new one out of it, with the record last. While the record is still in the staging folder, it
//! tells which files in the destination are the new ones, so this run or a later one can move them
//! back.

use std::{fs, io, path::Path};

use super::ownership::{Owner, RECORD, Record};

/// The journal's file name. It has a line `+name` for each new file, and `-name` for each removed
/// one.
const JOURNAL: &str = ".journal";
/// The subfolder of the staging folder that receives the old files.
const OLD: &str = ".old";

/// The error that stopped a swap, with the name of the file concerned. The name is empty if the
/// error was not about one of the swapped files.
pub(super) struct Failed {
    pub name: String,
    pub error: io::Error,
}

/// Moves the files `new` and the record from `staging` into `folder`, and moves the files `removed`
/// out of `folder`.
pub(super) fn swap(
    staging: &Path,
    folder: &Path,
    new: &[&str],
    removed: &[&str],
) -> Result<(), Failed> {
    let failed = |name: &str| {
        let name = name.to_owned();
        move |error| Failed { name, error }
    };
    let new = &[new, &[RECORD]].concat();
    let entries = new
        .iter()
        .map(|name| format!("+{name}\n"))
        .chain(removed.iter().map(|name| format!("-{name}\n")));
    let journal = staging.join(JOURNAL);
    fs::create_dir(staging.join(OLD))
        .and_then(|()| fs::write(&journal, entries.collect::<String>()))
        .map_err(failed(""))?;

    let move_all = || {
        for name in removed.iter().chain(new) {
            match fs::rename(folder.join(name), staging.join(OLD).join(name)) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(failed(name)(error));
                }
                _ if new.contains(name) => {
                    fs::rename(staging.join(name), folder.join(name)).map_err(failed(name))?
                }
                _ => {}
            }
        }
        fs::remove_file(&journal).map_err(failed(""))
    };
    // If the rollback fails too, the journal stays for the next run.
    move_all().inspect_err(|_| _ = roll_back(staging, folder))
}

/// Returns whether `staging` holds a swap that has been neither finished nor rolled back.
pub(super) fn is_unfinished(staging: &Path) -> bool {
    staging.join(JOURNAL).exists()
}

/// Undoes an unfinished swap. If the rollback is itself interrupted, it can safely be run again.
pub(super) fn roll_back(staging: &Path, folder: &Path) -> io::Result<()> {
    let journal = staging.join(JOURNAL);
    let Some(record) = Record::of(staging) else {
        // The record moves last, so the swap is complete.
        return fs::remove_file(journal);
    };
    for entry in fs::read_to_string(&journal)?.lines() {
        let Some((change, name)) = entry
            .split_at_checked(1)
            .filter(|(_, name)| Path::new(name).file_name() == Some(name.as_ref()))
        else {
            continue;
        };
        let (new, old, target) =
            (staging.join(name), staging.join(OLD).join(name), folder.join(name));
        // A new file that has been edited since the swap now belongs to the user, so it stays.
        if change == "+" && !new.exists() && record.owner(folder, name) == Owner::Program {
            fs::rename(&target, new)?;
        }
        if old.exists() && !target.exists() {
            fs::rename(old, target)?;
        }
    }
    fs::remove_file(journal)
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use twox_hash::XxHash64;

    use super::*;

    #[test]
    fn a_rename_that_fails_leaves_every_file_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, staging) = (folder.path(), &folder.path().join("staging"));
        fs::create_dir(staging).unwrap();
        for (path, text) in
            [("a", "old a"), ("c", "old c"), ("staging/a", "new a"), ("staging/b", "new b")]
        {
            fs::write(folder.join(path), text).unwrap();
        }
        let checksum = |text: &str| format!("{:016x}", XxHash64::oneshot(0, text.as_bytes()));
        let record = json!({"files": {"a": checksum("new a"), "b": checksum("new b")}});
        fs::write(staging.join(RECORD), record.to_string()).unwrap();
        // `c` was never staged, so its rename fails after those of `a` and `b`.
        assert_eq!(swap(staging, folder, &["a", "b", "c"], &[]).err().unwrap().name, "c");
        let read = |name| fs::read_to_string(folder.join(name)).ok();
        assert_eq!(
            ["a", "b", "c"].map(read),
            [Some("old a".to_owned()), None, Some("old c".to_owned())]
        );
        assert!(!is_unfinished(staging));
    }
}
