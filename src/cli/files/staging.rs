//! Writing files aside, so that a failed or interrupted run leaves earlier ones whole.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use twox_hash::XxHash64;

use super::{
    lock::{FolderLock, is_held, open_to_lock},
    swap,
};
use crate::cli::signals::Temporary;

const PREFIX: &str = ".tiltgraph-partial-";
const LOCK: &str = ".lock";

/// A hidden folder inside the destination, which is on the same file system. It goes when dropped.
pub(super) struct Staging {
    // Fields drop in order: the lock, then the folder, then whatever was made to hold that.
    /// Held while this run lives, so that another can tell its folder from an abandoned one.
    _lock: File,
    aside: Temporary,
    _made: Vec<Temporary>,
    folder: PathBuf,
    /// The start of the hidden folder's name, which is the same for runs with one destination.
    prefix: String,
}

impl Staging {
    /// For files that belong together in `folder`.
    pub fn for_folder(folder: &Path) -> io::Result<Self> {
        Self::new(folder, PREFIX.to_owned())
    }

    /// For one file. Where locks hold on one machine only, a run on another looks dead, so a run
    /// clears only what was left on the way to its own destination.
    pub fn for_file(folder: &Path, name: &OsStr) -> io::Result<Self> {
        let tag = XxHash64::oneshot(0, name.as_encoded_bytes());
        Self::new(folder, format!("{PREFIX}{tag:016x}-"))
    }

    /// Makes `folder` if need be, proves that it can be written, and repairs what dead runs left.
    fn new(folder: &Path, prefix: String) -> io::Result<Self> {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        if folder.exists() && !folder.is_dir() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        let made = make_folders(folder)?;
        let _alone = lock_and_repair(folder, &prefix)?;

        let make = || match tempfile::Builder::new().prefix(&prefix).tempdir_in(folder) {
            Ok(aside) => Ok(aside.keep()),
            // The error would otherwise name the hidden folder.
            Err(error) => Err(error.kind().into()),
        };
        let aside = Temporary::make(make, remove_unless_needed)?;
        let lock = open_to_lock(&aside.path().join(LOCK), true)?;
        // Where locks are not supported, no run can take this one either, and the folder is safe.
        _ = lock.try_lock();
        Ok(Self { _lock: lock, aside, _made: made, folder: folder.to_owned(), prefix })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// While it is held, the folder's files are those of one run, and no other run changes them.
    pub fn lock_folder(&self) -> io::Result<FolderLock> {
        lock_and_repair(&self.folder, &self.prefix)
    }

    /// It takes over the permissions of the file that it will replace.
    pub fn create(&self, name: impl AsRef<OsStr>) -> io::Result<File> {
        let file = File::create(self.aside.path().join(name.as_ref()))?;
        if let Ok(old) = fs::symlink_metadata(self.target(name))
            && old.is_file()
            && !old.permissions().readonly()
        {
            file.set_permissions(old.permissions())?;
        }
        Ok(file)
    }

    /// Writes a whole file, and waits for the disk, which may report an error only then.
    pub fn write<T>(
        &self,
        name: &str,
        write: impl FnOnce(&mut File) -> io::Result<T>,
    ) -> io::Result<T> {
        let mut file = self.create(name)?;
        let written = write(&mut file)?;
        sync(&file)?;
        Ok(written)
    }

    pub fn target(&self, name: impl AsRef<OsStr>) -> PathBuf {
        self.folder.join(name.as_ref())
    }

    /// Moves a file from [`create`](Self::create) into place, once it is on the disk.
    pub fn commit(&self, name: impl AsRef<OsStr>, file: File) -> io::Result<()> {
        sync(&file)?;
        drop(file);
        fs::rename(self.aside.path().join(name.as_ref()), self.target(name))
    }

    /// Moves a written file into place, unless another has taken its name in the meantime.
    pub fn commit_new(&self, name: impl AsRef<OsStr>) -> io::Result<()> {
        // Not every file system has an exclusive rename or hard links, but all can create a file
        // exclusively. That claims the name for an ordinary rename.
        let target = self.target(&name);
        File::create_new(&target)?;
        fs::rename(self.aside.path().join(name.as_ref()), &target)
            .inspect_err(|_| _ = fs::remove_file(&target))
    }

    /// Moves written files into place and removes others, all or none.
    pub fn commit_together(
        &self,
        new: &[&str],
        removed: &[&str],
        _alone: &FolderLock,
    ) -> Result<(), swap::Failed> {
        swap::swap(self.aside.path(), &self.folder, new, removed)
    }
}

/// Waits until `file` is on the disk. Some file systems, such as a network share on macOS, cannot
/// do that, which is no reason to lose the file.
fn sync(file: &File) -> io::Result<()> {
    let is_unsupported = |error: &io::Error| {
        #[cfg(unix)]
        if matches!(error.raw_os_error(), Some(libc::ENOTSUP | libc::ENOTTY)) {
            return true;
        }
        matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
    };
    file.sync_all().or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// Gives those that had to be made, innermost first. They go again if no file is put in them.
fn make_folders(folder: &Path) -> io::Result<Vec<Temporary>> {
    let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
    let missing: Vec<&Path> = folder.ancestors().take_while(is_missing).collect();
    let mut made = Vec::new();
    for folder in missing.into_iter().rev() {
        let make = || fs::create_dir_all(folder).map(|()| folder.to_owned());
        made.insert(0, Temporary::make(make, |folder| _ = fs::remove_dir(folder))?);
    }
    Ok(made)
}

fn remove_unless_needed(staging: &Path) {
    if !swap::is_unfinished(staging) {
        // After a signal, other threads may still be adding files.
        _ = (0..10).any(|_| fs::remove_dir_all(staging).is_ok());
    }
}

fn lock_and_repair(folder: &Path, prefix: &str) -> io::Result<FolderLock> {
    let lock = FolderLock::wait_for(folder)?;
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (staging, name) = (entry.path(), entry.file_name());
        let random_part = name.to_str().and_then(|name| name.strip_prefix(prefix));
        if random_part.is_some_and(|part| !part.contains('-')) && !is_held(&staging.join(LOCK)) {
            if swap::is_unfinished(&staging) {
                swap::roll_back(&staging, folder)?;
            }
            // What cannot be cleared does no harm to this run.
            _ = fs::remove_dir_all(staging);
        }
    }
    Ok(lock)
}
