//! File locks, which keep runs out of one another's way and show whether a run is still alive. Each
//! lock file is opened for writing, which NFS requires.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
    thread,
    time::Duration,
};

use same_file::Handle;

use crate::cli::signals::Temporary;

const FOLDER_LOCK: &str = ".tiltgraph-lock";
/// The most retries after a stale NFS handle. If the error outlasts them, the folder's own handle
/// is stale, and waiting will not help.
const MAX_STALE_TRIES: usize = 500;

pub(super) fn open_to_lock(path: &Path, create: bool) -> io::Result<File> {
    File::options().read(true).write(true).create(create).truncate(false).open(path)
}

/// Returns whether a live run holds the lock at `path`. Returns `true` if that cannot be
/// determined.
pub(super) fn is_held(path: &Path) -> bool {
    open_to_lock(path, false).map_err(TryLockError::Error).and_then(|lock| lock.try_lock()).is_err()
}

/// An exclusive lock on the files of a folder. Dropping it removes the lock file.
pub(super) struct FolderLock {
    // Fields drop in order, so the file is removed while it is still locked.
    _file: Temporary,
    _held: Handle,
}

impl FolderLock {
    pub fn wait_for(folder: &Path) -> io::Result<Self> {
        let path = folder.join(FOLDER_LOCK);
        let mut stale_tries = 0;
        loop {
            match Self::try_to_take(&path) {
                Ok(Some(lock)) => return Ok(lock),
                Ok(None) => {}
                // This is how NFS reports that another machine has just removed the file.
                Err(error)
                    if error.kind() == io::ErrorKind::StaleNetworkFileHandle
                        && stale_tries < MAX_STALE_TRIES =>
                {
                    stale_tries += 1;
                    thread::sleep(Duration::from_millis(10));
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Waits for the lock on the file at `path`. Returns `None` if the caller must try again,
    /// because the wait was interrupted or the previous holder has removed the file.
    fn try_to_take(path: &Path) -> io::Result<Option<Self>> {
        let file = open_to_lock(path, true)?;
        // Any other error means that the file system has no locks. One run at a time still works.
        match file.lock() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(None),
            Err(error) if error.kind() == io::ErrorKind::StaleNetworkFileHandle => {
                return Err(error);
            }
            _ => {}
        }
        let held = Handle::from_file(file)?;
        if !Handle::from_path(path).is_ok_and(|named| named == held) {
            return Ok(None);
        }
        let file = Temporary::make(|| Ok(path.to_owned()), |path| _ = fs::remove_file(path))?;
        Ok(Some(Self { _file: file, _held: held }))
    }
}
