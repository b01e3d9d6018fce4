//! Writing files aside, so that a failed or interrupted run leaves earlier ones whole.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use tempfile::{TempDir, TempPath};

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

impl Staging {
    /// Makes `folder` if need be, proves that it can be written, and clears what dead runs left.
    pub fn new(folder: &Path) -> io::Result<Self> {
        let path = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let made =
            path.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned).collect();
        let destination = Destination { path: path.to_owned(), made };
        if path.exists() && !path.is_dir() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        fs::create_dir_all(path)?;
        clear_abandoned(path);
        // The error would otherwise name the hidden folder.
        let aside = tempfile::Builder::new()
            .prefix(PREFIX)
            .tempdir_in(path)
            .map_err(|error| error.kind())?;
        // Locked before it has its name, so that no other run finds it unlocked.
        let unnamed = aside.path().join(".locking");
        let lock = File::create(&unnamed)?;
        // Where locks are not supported, no run can take this one either, and the folder is safe.
        _ = lock.try_lock();
        fs::rename(unnamed, aside.path().join(LOCK))?;
        Ok(Self { _lock: lock, aside, destination })
    }

    pub fn create(&self, name: impl AsRef<OsStr>) -> io::Result<File> {
        File::create(self.aside.path().join(name.as_ref()))
    }

    pub fn target(&self, name: impl AsRef<OsStr>) -> PathBuf {
        self.destination.path.join(name.as_ref())
    }

    /// Moves a finished file into place. It takes over the permissions of the one that it replaces.
    pub fn commit(&self, name: impl AsRef<OsStr>) -> io::Result<()> {
        let (staged, target) = (self.aside.path().join(name.as_ref()), self.target(name));
        if let Some(old) = fs::symlink_metadata(&target).ok().filter(fs::Metadata::is_file) {
            fs::set_permissions(&staged, old.permissions())?;
        }
        fs::rename(staged, target)
    }

    /// Moves a finished file into place, unless another has taken its name in the meantime.
    pub fn commit_new(&self, name: impl AsRef<OsStr>) -> io::Result<()> {
        let staged = TempPath::try_from_path(self.aside.path().join(name.as_ref()))?;
        Ok(staged.persist_noclobber(self.target(name))?)
    }
}

fn clear_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok())
        {
            // What cannot be cleared does no harm to this run.
            _ = fs::remove_dir_all(entry.path());
        }
    }
}
