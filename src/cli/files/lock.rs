//! Locks that tell runs apart. Each file is opened for writing, which NFS needs.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
};

use same_file::Handle;

use crate::cli::signals::Temporary;

const FOLDER_LOCK: &str = ".tiltgraph-lock";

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
        loop {
            let file = open_to_lock(&path, true)?;
            match file.lock() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                // Where the file system has no locks, one run at a time still works.
                _ => {}
            }
            // The run before may have removed the file while this one waited for it.
            let held = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|named| named == held) {
                let file = Temporary::make(|| Ok(path), |path| _ = fs::remove_file(path))?;
                return Ok(Self { _file: file, _held: held });
            }
        }
    }
}
