//! Writing files in a staging folder first, so that a failed or interrupted run leaves the earlier
//! files intact.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

use twox_hash::XxHash64;

use super::{
    lock::{FolderLock, is_held, open_to_lock},
    swap,
};
use crate::cli::signals::Temporary;

const PREFIX: &str = ".tiltgraph-partial-";
const LOCK: &str = ".lock";

/// A hidden staging folder, which is removed when this value is dropped. It lies inside the
/// destination, so that both are on the same file system.
pub(super) struct Staging {
    // Fields drop in order: the lock, the staging folder, and then any folders made to hold it.
    /// A lock that is held while this run lives, so that other runs can tell this staging folder
    /// from an abandoned one.
    _lock: File,
    hidden: Temporary,
    /// The destination and its ancestors, as far as they had to be created.
    _made: Vec<Temporary>,
    /// The destination folder.
    folder: PathBuf,
    /// The start of the staging folder's name. All runs with the same destination use the same
    /// prefix.
    prefix: String,
}

impl Staging {
    /// Creates a staging folder for files that belong together in `folder`.
    pub fn for_folder(folder: &Path) -> io::Result<Self> {
        Self::new(folder, PREFIX.to_owned())
    }

    /// Creates a staging folder for the single file `name` in `folder`.
    ///
    /// On a file system whose locks work only within one machine, a run on another machine looks
    /// dead. So the prefix includes a hash of `name`, and a run cleans up only after earlier runs
    /// that were writing the same file.
    pub fn for_file(folder: &Path, name: &OsStr) -> io::Result<Self> {
        let tag = XxHash64::oneshot(0, name.as_encoded_bytes());
        Self::new(folder, format!("{PREFIX}{tag:016x}-"))
    }

    /// Creates `folder` if necessary, cleans up after dead runs, and creates the staging folder,
    /// which proves that `folder` can be written.
    fn new(folder: &Path, prefix: String) -> io::Result<Self> {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        if folder.exists() && !folder.is_dir() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        let made = make_folders(folder)?;
        let _folder_lock = lock_and_repair(folder, &prefix)?;

        let make = || match tempfile::Builder::new().prefix(&prefix).tempdir_in(folder) {
            Ok(hidden) => Ok(hidden.keep()),
            // Keep only the error's kind, since its message names the staging folder.
            Err(error) => Err(error.kind().into()),
        };
        let hidden = Temporary::make(make, remove_unless_needed)?;
        let lock = open_to_lock(&hidden.path().join(LOCK), true)?;
        // If locks are not supported, other runs cannot take this lock either, so they leave the
        // staging folder alone.
        _ = lock.try_lock();
        Ok(Self { _lock: lock, hidden, _made: made, folder: folder.to_owned(), prefix })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Locks the destination, and cleans up after dead runs. While the lock is held, the folder's
    /// files all come from one run, and no other run changes them.
    pub fn lock_folder(&self) -> io::Result<FolderLock> {
        lock_and_repair(&self.folder, &self.prefix)
    }

    /// Creates the file `name` in the staging folder, with the permissions of any writable file
    /// that it will replace.
    pub fn create(&self, name: impl AsRef<OsStr>) -> io::Result<File> {
        let file = File::create(self.hidden.path().join(name.as_ref()))?;
        if let Ok(old) = fs::symlink_metadata(self.target(name))
            && old.is_file()
            && !old.permissions().readonly()
        {
            file.set_permissions(old.permissions())?;
        }
        Ok(file)
    }

    /// Creates the file `name`, fills it by calling `write`, and syncs it to the disk. Some errors
    /// are reported only by the sync.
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

    /// Returns the path that the file `name` has in the destination.
    pub fn target(&self, name: impl AsRef<OsStr>) -> PathBuf {
        self.folder.join(name.as_ref())
    }

    /// Syncs `file`, which [`create`](Self::create) returned for `name`, and moves it into place.
    pub fn commit(&self, name: impl AsRef<OsStr>, file: File) -> io::Result<()> {
        sync(&file)?;
        drop(file);
        fs::rename(self.hidden.path().join(name.as_ref()), self.target(name))
    }

    /// Moves the staged file `name` into place. Fails if a file of that name has appeared there.
    pub fn commit_new(&self, name: impl AsRef<OsStr>) -> io::Result<()> {
        // Not every file system has an exclusive rename or hard links, but all can create a file
        // exclusively. That claims the name for an ordinary rename.
        let target = self.target(&name);
        File::create_new(&target)?;
        fs::rename(self.hidden.path().join(name.as_ref()), &target)
            .inspect_err(|_| _ = fs::remove_file(&target))
    }

    /// Moves the staged files `new` and the record into place, and deletes the files `removed`.
    /// Either all of this happens or none of it.
    pub fn commit_together(
        &self,
        new: &[&str],
        removed: &[&str],
        _folder_lock: &FolderLock,
    ) -> Result<(), swap::Failed> {
        swap::swap(self.hidden.path(), &self.folder, new, removed)
    }
}

/// The sync of a file to the disk. It has a thread of its own, so that the waiting does not keep one of
/// rayon's threads from writing other files.
pub(super) struct Syncing(JoinHandle<io::Result<()>>);

impl Syncing {
    const STACK_BYTES: usize = 1 << 16;

    pub fn begin(file: File) -> io::Result<Self> {
        thread::Builder::new().stack_size(Self::STACK_BYTES).spawn(move || sync(&file)).map(Self)
    }

    pub fn wait(self) -> io::Result<()> {
        self.0.join().expect("a sync does not panic")
    }
}

/// Waits until `file` is on the disk. Some file systems, such as a network share on macOS, do not
/// support that. This is no reason to lose the file, so it is not an error.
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

/// Creates `folder` and its missing ancestors, and returns the new folders, innermost first. Each
/// is removed when it is dropped, if it is still empty.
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

/// Removes the folder `staging`, unless a later run needs it to roll back an unfinished swap.
fn remove_unless_needed(staging: &Path) {
    if !swap::is_unfinished(staging) {
        // Retry, because after a signal other threads may still be adding files.
        _ = (0..10).any(|_| fs::remove_dir_all(staging).is_ok());
    }
}

/// Locks `folder`, and removes the staging folders with this `prefix` that dead runs have left in
/// it. Any unfinished swap is rolled back first.
fn lock_and_repair(folder: &Path, prefix: &str) -> io::Result<FolderLock> {
    let lock = FolderLock::wait_for(folder)?;
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (staging, name) = (entry.path(), entry.file_name());
        let random_part = name.to_str().and_then(|name| name.strip_prefix(prefix));
        if random_part.is_some_and(|part| !part.contains('-')) && !is_held(&staging.join(LOCK)) {
            if swap::is_unfinished(&staging) {
                swap::roll_back(&staging, folder)?;
            }
            // A staging folder that cannot be removed does no harm to this run.
            _ = fs::remove_dir_all(staging);
        }
    }
    Ok(lock)
}
