//! Writing files aside, so that a failed or interrupted run leaves earlier ones whole.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use tempfile::{TempDir, TempPath};

use super::{
    lock::{FolderLock, is_held, open_to_lock},
    swap,
};

const PREFIX: &str = ".tiltgraph-partial-";
const LOCK: &str = ".lock";

/// A hidden folder inside the destination, which is on the same file system. It goes when dropped.
pub(super) struct Staging {
    // Fields drop in order: the lock, then the folder, then whatever was made to hold that.
    /// Held while this run lives, so that another can tell its folder from an abandoned one.
    _lock: File,
    aside: TempDir,
    destination: Destination,
}

struct Destination {
    path: PathBuf,
    /// The folders that this run made, innermost first.
    made: Vec<PathBuf>,
}

impl Drop for Destination {
    fn drop(&mut self) {
        // This removes only empty folders, so a run that wrote its files keeps them.
        self.made.iter().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        self.aside.disable_cleanup(swap::is_unfinished(self.aside.path()));
    }
}

impl Staging {
    /// Makes `folder` if need be, proves that it can be written, and repairs what dead runs left.
    pub fn new(folder: &Path) -> io::Result<Self> {
        let path = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let made =
            path.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned).collect();
        let destination = Destination { path: path.to_owned(), made };
        if path.exists() && !path.is_dir() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        fs::create_dir_all(path)?;
        let _alone = lock_and_repair(path)?;

        // The error would otherwise name the hidden folder.
        let aside = tempfile::Builder::new()
            .prefix(PREFIX)
            .tempdir_in(path)
            .map_err(|error| error.kind())?;
        let lock = open_to_lock(&aside.path().join(LOCK), true)?;
        // Where locks are not supported, no run can take this one either, and the folder is safe.
        _ = lock.try_lock();
        Ok(Self { _lock: lock, aside, destination })
    }

    pub fn folder(&self) -> &Path {
        &self.destination.path
    }

    /// While it is held, the folder's files are those of one run, and no other run changes them.
    pub fn lock_folder(&self) -> io::Result<FolderLock> {
        lock_and_repair(self.folder())
    }

    /// It takes over the permissions of the file that it will replace.
    pub fn create(&self, name: impl AsRef<OsStr>) -> io::Result<File> {
        let file = File::create(self.aside.path().join(name.as_ref()))?;
        if let Some(old) =
            fs::symlink_metadata(self.target(name)).ok().filter(fs::Metadata::is_file)
        {
            file.set_permissions(old.permissions())?;
        }
        Ok(file)
    }

    pub fn target(&self, name: impl AsRef<OsStr>) -> PathBuf {
        self.folder().join(name.as_ref())
    }

    /// Moves one finished file into place.
    pub fn commit(&self, name: impl AsRef<OsStr>) -> io::Result<()> {
        fs::rename(self.aside.path().join(name.as_ref()), self.target(name))
    }

    /// Moves a finished file into place, unless another has taken its name in the meantime.
    pub fn commit_new(&self, name: impl AsRef<OsStr>) -> io::Result<()> {
        let staged = TempPath::try_from_path(self.aside.path().join(name.as_ref()))?;
        Ok(staged.persist_noclobber(self.target(name))?)
    }

    /// Moves finished files into place and removes others, all or none.
    pub fn commit_together(
        &self,
        new: &[&str],
        removed: &[&str],
        _alone: &FolderLock,
    ) -> Result<(), swap::Failed> {
        swap::swap(self.aside.path(), self.folder(), new, removed)
    }
}

fn lock_and_repair(folder: &Path) -> io::Result<FolderLock> {
    let lock = FolderLock::wait_for(folder)?;
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let staging = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && !is_held(&staging.join(LOCK))
        {
            if swap::is_unfinished(&staging) {
                swap::roll_back(&staging, folder)?;
            }
            // What cannot be cleared does no harm to this run.
            _ = fs::remove_dir_all(staging);
        }
    }
    Ok(lock)
}
