//! The destination of a command with one result: standard output, or `--out FILE`.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use itertools::Itertools;

use super::{lock::FolderLock, staging::Staging};
use crate::cli::{console::Console, failure::Failure, source::Source};

/// The most symbolic links to follow. Linux has the same limit.
const MAX_LINKS: usize = 40;

/// File extensions that promise a particular format. Any other name can hold any output.
const FORMAT_EXTENSIONS: &str = "csv json dot gv svg graphml html htm tsv xls xlsx xlsm xlsb ods numbers \
    parquet feather arrow sqlite db pkl pickle npy npz h5 rds sav dta jsonl ndjson xml yaml yml toml \
    gexf gml png jpg jpeg gif webp bmp tif tiff pdf ps eps doc docx odt rtf ppt pptx zip gz bz2 xz zst";

pub(in crate::cli) struct Output<'a> {
    pub writer: Box<dyn Write + Send + 'a>,
    /// The path as the user typed it, or `None` for standard output.
    path: Option<&'a Path>,
    /// The file in its staging folder, or `None` if the output goes straight to a stream or device.
    staged: Option<Staged>,
}

/// A regular file that stays in a staging folder until it is complete.
struct Staged {
    // Fields drop in order, so the file is closed before its folder is removed.
    file: File,
    staging: Staging,
    name: PathBuf,
}

impl<'a> Output<'a> {
    /// Opens `path` for writing, or standard output if `path` is `None` or `-`.
    ///
    /// Fails at once if `path` cannot be written or is one of the `inputs`, or if its extension
    /// promises a format that is not among the command's `formats`.
    pub fn open(
        path: Option<&'a Path>,
        formats: &[&str],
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
        check_extension(path, formats)?;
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
        let staging = Staging::for_file(real.parent().unwrap_or(Path::new("")), name)?;
        let file = staging.create(name)?;
        Ok(Self {
            writer: Box::new(file.try_clone()?),
            path: Some(path),
            staged: Some(Staged { file, staging, name: name.into() }),
        })
    }

    /// Returns the file whose name is this file's name followed by `suffix`. Returns `None` if the
    /// output is not a regular file.
    pub fn companion(&self, suffix: &str) -> Option<Companion<'_>> {
        let Staged { staging, name, .. } = self.staged.as_ref()?;
        let mut name = name.clone().into_os_string();
        name.push(suffix);
        Some(Companion { staging, name })
    }

    /// Moves the file into place if `written` is `Ok`. Otherwise discards the file, and returns the
    /// error as a failure.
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
        staged.map_or(Ok(()), |Staged { file, staging, name }| staging.commit(name, file))
    }
}

/// A file beside an [`Output`], such as the progress of a census. It can be replaced atomically,
/// any number of times, while the output is still being written.
pub(in crate::cli) struct Companion<'a> {
    staging: &'a Staging,
    name: OsString,
}

impl Companion<'_> {
    pub fn path(&self) -> PathBuf {
        self.staging.target(&self.name)
    }

    pub fn replace(&self, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let mut file = self.staging.create(&self.name)?;
        write(&mut file)?;
        self.staging.commit(&self.name, file)
    }
}

/// A file whose folder is locked, so that no other run can change the file between this run's
/// reading it and replacing it.
pub(in crate::cli) struct LockedFile<'a> {
    _folder_lock: FolderLock,
    output: Output<'a>,
}

impl<'a> LockedFile<'a> {
    pub fn wait_for(path: &'a Path) -> io::Result<Self> {
        let output = Output::create(path)?;
        let staged = output.staged.as_ref().ok_or_else(not_regular)?;
        Ok(Self { _folder_lock: staged.staging.lock_folder()?, output })
    }

    pub fn replace(mut self, bytes: &[u8]) -> io::Result<()> {
        self.output.writer.write_all(bytes)?;
        self.output.commit()
    }
}

/// Checks that a [`LockedFile`] could replace `path`, without changing the file.
pub(in crate::cli) fn check_replaceable(path: &Path) -> io::Result<()> {
    let real = std::path::absolute(regular_file_behind(path)?.ok_or_else(not_regular)?)?;
    if real.exists() {
        check_writable(&real)?;
    }
    let folder = real.ancestors().skip(1).find(|folder| folder.exists());
    // Keep only the error's kind, since its message names a temporary file that the user never
    // sees.
    tempfile::tempfile_in(folder.ok_or(io::ErrorKind::NotFound)?).map_err(|error| error.kind())?;
    Ok(())
}

fn check_extension(path: &Path, formats: &[&str]) -> Result<(), Failure> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if formats.contains(&&*extension)
        || FORMAT_EXTENSIONS.split_whitespace().all(|known| known != extension)
    {
        return Ok(());
    }
    let formats = formats.iter().map(|format| format!(".{format}")).join(", ");
    let help = format!("end the name with one of {formats}; another program can convert that file");
    Err(Failure::usage(format!("this command cannot write .{extension} files")).with_help(help))
}

fn not_regular() -> io::Error {
    io::Error::other("it is not a regular file")
}

/// Fails if the file at `path` cannot be written. The read-only flag is checked explicitly, because
/// a rename would ignore it, and the superuser could open the file in spite of it.
pub(super) fn check_writable(path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    File::options().append(true).open(path).map(drop)
}

/// Follows any symbolic links from `path`, and returns the path of the regular file that they lead
/// to, which need not exist yet. Returns `None` for anything that must be written directly: a
/// device, a pipe, or a file that is reached through an open descriptor, such as `/dev/stderr`.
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
    Err(io::Error::other("its symbolic links form a loop"))
}
