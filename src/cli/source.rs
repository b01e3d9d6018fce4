//! Where boards come from: a file, standard input, or text that is already at hand.

use std::{
    fs::File,
    io::{self, Cursor, IsTerminal, Read},
    path::{Path, PathBuf},
};

use same_file::Handle;

use super::console::Console;
use crate::{
    error::{Error, ErrorKind},
    input::{Block, BoardReader, Symbols, is_layout},
};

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

    /// Each block with the number of the latest board, from 1. A source that cannot be read, or has
    /// no board, gives an error. `only` leaves out the other boards, and the warnings far from it.
    pub fn read(
        &self,
        symbols: &Symbols,
        console: &Console,
        only: Option<usize>,
    ) -> impl Iterator<Item = (usize, Block)> + Send + use<> {
        let (mut reader, mut failure) = match self.open(console) {
            Ok(bytes) => (Some(BoardReader::with_symbols(bytes, symbols.clone())), None),
            Err(error) => (None, Some(Block::from(error))),
        };
        let blocks =
            std::iter::from_fn(move || failure.take().or_else(|| reader.as_mut()?.next_block()));
        let numbered = blocks.scan(0, |number, block| {
            *number += usize::from(!block.is_warning());
            Some((*number, block))
        });
        let is_wanted = move |(number, block): &(usize, Block)| {
            let is_above = block.is_warning() && Some(number + 1) == only;
            only.is_none_or(|only| only == *number) || is_above || block.is_about_whole_text()
        };
        numbered
            .take_while(move |(number, _)| only.is_none_or(|only| *number <= only))
            .filter(is_wanted)
    }

    fn open(&self, console: &Console) -> Result<Box<dyn Read + Send>, Error> {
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
            Self::File(path) if path.is_dir() => {
                let error = Error::new(ErrorKind::Io, "this is a folder");
                return Err(
                    error.with_help("name a file in it, or use `tiltgraph batch` for all of them")
                );
            }
            Self::File(path) => Box::new(File::open(path).map_err(Error::unreadable)?),
            Self::Layout(layout) => Box::new(Cursor::new(layout.clone())),
            Self::Example => Box::new(EXAMPLE.as_bytes()),
        })
    }
}

/// `../go` would be a layout, but is a path.
fn is_meant_as_layout(argument: &str, symbols: &Symbols) -> bool {
    let is_plain_path = symbols.given().next().is_none()
        && argument.starts_with("../")
        && !argument.contains(['R', 'G', '#']);
    (argument.starts_with("##") && argument.contains('/'))
        || (is_layout(argument, symbols) && !is_plain_path)
}
