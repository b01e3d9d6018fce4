//! Where boards come from: a file, standard input, or text that is already at hand.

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
    /// Other characters, such as wall=+,floor=_ [keys: wall, floor, hole, red, blue, red-target, blue-target, star]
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

    /// For messages and the `file` column.
    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "-".to_owned(),
            Self::File(path) => path.to_string_lossy().into_owned(),
            Self::Layout(layout) => layout.clone(),
            Self::Example => "example".to_owned(),
        }
    }

    /// For messages, where `-` would say too little.
    pub fn place(&self) -> String {
        match self {
            Self::Stdin => "<stdin>".to_owned(),
            Self::Layout(_) => "<layout>".to_owned(),
            _ => self.name(),
        }
    }

    /// For titles, which should not give away the folders of whoever made the report.
    pub fn title(&self) -> Option<String> {
        match self {
            Self::File(path) => Some(path.file_name()?.to_string_lossy().into_owned()),
            Self::Example => Some(self.name()),
            Self::Stdin | Self::Layout(_) => None,
        }
    }

    /// Whether `path` is this very file, by whatever name, link or redirection.
    pub fn is_file(&self, path: &Path) -> bool {
        // Opening a pipe to compare it could block, or take its data.
        let handle = |path: &Path| if path.is_file() { Handle::from_path(path).ok() } else { None };
        handle(path).is_some_and(|other| match self {
            Self::Stdin => Handle::stdin().is_ok_and(|own| own == other),
            Self::File(own) => handle(own).is_some_and(|own| own == other),
            Self::Layout(_) | Self::Example => false,
        })
    }

    /// A source that cannot be read gives that error as its only entry.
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

/// Puts a failure to open a file in its place among the boards.
struct Unreadable(Option<io::Error>);

impl Read for Unreadable {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

/// `../go` would be a layout, but is a path.
fn is_meant_as_layout(argument: &str, symbols: &Symbols) -> bool {
    let is_plain_path = *symbols == Symbols::default()
        && argument.starts_with("../")
        && !argument.contains(['R', 'G', '#']);
    (argument.starts_with("##") && argument.contains('/'))
        || (symbols.is_layout(argument) && !is_plain_path)
}
