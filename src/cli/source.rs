//! The sources of boards: a file, standard input, a layout on the command line, or the built-in
//! example.

use std::{
    fs::File,
    io::{self, Cursor, IsTerminal, Read},
    path::{Path, PathBuf},
};

use same_file::Handle;

use super::console::Console;
use crate::{BoardReader, Symbols};

pub(super) const EXAMPLE: &str = include_str!("example.txt");

#[derive(clap::Args)]
pub(super) struct SymbolArgs {
    /// Read boards that are drawn with other characters, such as wall=+,floor=_ [keys: wall, floor,
    /// hole, red, blue, red-target, blue-target, star]
    #[arg(long, value_name = "KEY=C,..")]
    symbols: Option<Symbols>,
}

impl SymbolArgs {
    pub fn get(&self) -> Symbols {
        self.symbols.clone().unwrap_or_default()
    }
}

#[derive(Clone)]
pub(super) enum Source {
    Stdin,
    File(PathBuf),
    /// A layout that was given in place of a file name.
    Layout(String),
    Example,
}

impl Source {
    /// Returns the source that `argument` names. No argument, or `-`, means standard input. An
    /// existing file takes precedence over a layout with the same text.
    pub fn new(argument: Option<&Path>, symbols: &Symbols) -> Self {
        let Some(path) = argument.filter(|&path| path != Path::new("-")) else {
            return Self::Stdin;
        };
        match path.to_str() {
            Some(text) if is_meant_as_layout(text, symbols) && !path.exists() => {
                Self::Layout(text.to_owned())
            }
            _ => Self::File(path.to_owned()),
        }
    }

    /// Returns the name that the `file` column shows.
    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "-".to_owned(),
            Self::File(path) => path.to_string_lossy().into_owned(),
            Self::Layout(layout) => layout.clone(),
            Self::Example => "example".to_owned(),
        }
    }

    /// Returns the name for messages, which has `<stdin>` in place of `-`, and `<layout>` in place
    /// of a whole layout.
    pub fn place(&self) -> String {
        match self {
            Self::Stdin => "<stdin>".to_owned(),
            Self::Layout(_) => "<layout>".to_owned(),
            _ => self.name(),
        }
    }

    /// Returns the name for titles. It leaves out the folders, which a report should not reveal.
    pub fn title(&self) -> Option<String> {
        match self {
            Self::File(path) => Some(path.file_name()?.to_string_lossy().into_owned()),
            Self::Example => Some(self.name()),
            Self::Stdin | Self::Layout(_) => None,
        }
    }

    /// Returns whether `path` is the file that this source reads, even under another name, through
    /// a link, or as redirected standard input.
    pub fn is_file(&self, path: &Path) -> bool {
        // Opening a pipe to compare it could block, or consume its data.
        let handle = |path: &Path| if path.is_file() { Handle::from_path(path).ok() } else { None };
        handle(path).is_some_and(|other| match self {
            Self::Stdin => Handle::stdin().is_ok_and(|own| own == other),
            Self::File(own) => handle(own).is_some_and(|own| own == other),
            Self::Layout(_) | Self::Example => false,
        })
    }

    /// Returns a reader of the source's boards, or of just the board numbered `only`. If the source
    /// cannot be opened, that error is the reader's only entry.
    pub fn reader(
        &self,
        symbols: &Symbols,
        only: Option<usize>,
        console: &Console,
    ) -> BoardReader<Box<dyn Read + Send>> {
        let bytes = self.open(console).unwrap_or_else(|error| Box::new(Unreadable(Some(error))));
        let reader = BoardReader::with_symbols(bytes, symbols.clone());
        match only {
            Some(number) => reader.only(number),
            None => reader,
        }
    }

    fn open(&self, console: &Console) -> io::Result<Box<dyn Read + Send>> {
        Ok(match self {
            Self::Stdin => {
                if io::stdin().is_terminal() {
                    let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                    console.note(&format!(
                        "waiting for a board: paste one and press {end}, or give a file name"
                    ));
                }
                Box::new(io::stdin())
            }
            Self::File(path) => Box::new(File::open(path)?),
            Self::Layout(layout) => Box::new(Cursor::new(layout.clone())),
            Self::Example => Box::new(EXAMPLE.as_bytes()),
        })
    }
}

/// A reader that fails once, with the error from opening a file. The error is then reported in the
/// file's place among the boards.
struct Unreadable(Option<io::Error>);

impl Read for Unreadable {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

/// Returns whether `argument` looks more like a layout than a path. For example, `../go` has the
/// form of a layout, but is taken as a path.
fn is_meant_as_layout(argument: &str, symbols: &Symbols) -> bool {
    let is_plain_path = *symbols == Symbols::default()
        && argument.starts_with("../")
        && !argument.contains(['R', 'G', '#']);
    (argument.starts_with("##") && argument.contains('/'))
        || (symbols.is_layout(argument) && !is_plain_path)
}
