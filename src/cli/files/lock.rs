//! Locks that tell runs apart. Each file is opened for writing, which NFS needs.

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
/// A stale handle that lasts through this many tries is the folder's, and waiting will not mend it.
const MAX_STALE_TRIES: usize = 500;

pub(super) fn open_to_lock(path: &Path, create: bool) -> io::Result<File> {
    File::options().read(true).write(true).create(create).truncate(false).open(path)
}

/// Whether a live run holds the lock at `path`. If that cannot be told, it is taken to.
pub(super) fn is_held(path: &Path) -> bool {
    open_to_lock(path, false).map_err(TryLockError::Error).and_then(|lock| lock.try_lock()).is_err()
}

/// The sole right to look at and change a folder's files. It leaves nothing behind.
pub(super) struct FolderLock {
    // The file goes while it is still locked.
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

    /// Waits for the lock on the file at `path`. Returns `None` if it must be tried again, because
    /// the wait was interrupted or the run before removed the file meanwhile.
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
