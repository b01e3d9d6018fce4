//! The destination of a command with one result: standard output, or `--out FILE`.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{console::Console, failure::Failure, source::Source, staging::Staging};

pub(super) struct Output<'a> {
    pub writer: Box<dyn Write + Send + 'a>,
    /// The path as given.
    path: Option<&'a Path>,
    /// Where a regular file waits until it is whole, and its name.
    staged: Option<(Staging, PathBuf)>,
}

impl<'a> Output<'a> {
    /// Fails at once if `path` cannot be written or is one of the inputs.
    pub fn open<'s>(
        path: Option<&'a Path>,
        mut inputs: impl Iterator<Item = &'s Source>,
        console: &'a Console,
    ) -> Result<Self, Failure> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self { writer: Box::new(console.stdout()), path: None, staged: None });
        };
        if inputs.any(|input| input.is_file(path)) {
            let message = format!("{} is an input, so it is not overwritten", path.display());
            return Err(Failure::bad_input(message).with_help("give --out another name"));
        }
        Self::create(path).map_err(|error| Failure::cannot_write(path, &error))
    }

    fn create(path: &'a Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.is_some() {
            // This refuses a folder or a read-only file. A device or pipe is written as it is, and
            // so is a file that is reached through one, such as `/dev/stdout`.
            let file = File::options().append(true).open(path)?;
            if existing.is_some_and(|existing| !existing.is_file())
                || path.starts_with("/dev/fd")
                || path == Path::new("/dev/stdout")
            {
                return Ok(Self { writer: Box::new(file), path: Some(path), staged: None });
            }
        }
        // A link keeps pointing at the file that it did.
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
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
        let Self { mut writer, path, staged } = self;
        let flushed = written.and_then(|()| writer.flush());
        drop(writer);
        let committed =
            flushed.and_then(|()| staged.map_or(Ok(()), |(staging, name)| staging.commit(name)));
        committed.map_err(|error| match path {
            Some(path) => Failure::cannot_write(path, &error),
            None => error.into(),
        })
    }
}
