//! The destination of a command with one result: standard output, or `--out FILE`.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::staging::Staging;
use crate::cli::{console::Console, failure::Failure, source::Source};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub(in crate::cli) struct Output<'a> {
    pub writer: Box<dyn Write + Send + 'a>,
    /// The path as given.
    path: Option<&'a Path>,
    /// Where a regular file waits until it is whole, and its name.
    staged: Option<(Staging, PathBuf)>,
}

impl<'a> Output<'a> {
    /// Fails at once if `path` cannot be written or is one of the inputs.
    pub fn open(
        path: Option<&'a Path>,
        inputs: &[&Source],
        console: &'a Console,
    ) -> Result<Self, Failure> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self { writer: Box::new(console.stdout()), path: None, staged: None });
        };
        if inputs.iter().any(|input| input.is_file(path)) {
            let message = format!("{} is an input, so it is not overwritten", path.display());
            return Err(Failure::bad_input(message).with_help("give --out another name"));
        }
        Self::create(path).map_err(|error| Failure::cannot_write(path, &error))
    }

    fn create(path: &'a Path) -> io::Result<Self> {
        let real = regular_file_behind(path)?;
        let Some(real) = real else {
            return Ok(Self {
                writer: Box::new(File::options().append(true).open(path)?),
                path: Some(path),
                staged: None,
            });
        };
        if real.exists() {
            check_writable(&real)?;
        }
        let ends_like_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let name =
            real.file_name().filter(|_| !ends_like_folder).ok_or(io::ErrorKind::IsADirectory)?;
        let staging = Staging::new(real.parent().unwrap_or(Path::new("")))?;
        Ok(Self {
            writer: Box::new(staging.create(name)?),
            path: Some(path),
            staged: Some((staging, name.into())),
        })
    }

    /// Puts the file in place if it was `written` without an error.
    pub fn finish(self, written: io::Result<()>) -> Result<(), Failure> {
        let path = self.path;
        written.and_then(|()| self.commit()).map_err(|error| match path {
            Some(path) => Failure::cannot_write(path, &error),
            None => error.into(),
        })
    }

    fn commit(self) -> io::Result<()> {
        let Self { mut writer, staged, .. } = self;
        writer.flush()?;
        drop(writer);
        staged.map_or(Ok(()), |(staging, name)| staging.commit(name))
    }
}

/// Replaces a file only once the new one is whole.
pub(in crate::cli) fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut output = Output::create(path)?;
    output.writer.write_all(bytes)?;
    output.commit()
}

/// Refuses a read-only file, which a rename would replace without asking, and which the superuser
/// could open.
pub(super) fn check_writable(path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    File::options().append(true).open(path).map(drop)
}

/// The file at the end of any links, which need not exist yet. It is `None` for what must be
/// written as it is: a device, a pipe, or a file that is reached through an open descriptor, such as
/// `/dev/stderr`.
fn regular_file_behind(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let parent = path.parent().unwrap_or(Path::new(""));
        let folder = fs::canonicalize(parent).unwrap_or_default();
        if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
            return Ok(None);
        }
        match fs::symlink_metadata(&path) {
            Ok(found) if found.is_symlink() => path = parent.join(fs::read_link(&path)?),
            Ok(found) if !found.is_file() => return Ok(None),
            _ => return Ok(Some(path)),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}
