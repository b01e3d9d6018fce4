//! The arguments of commands that work on one board, and the board that they choose.

use std::path::PathBuf;

use super::{
    Context,
    failure::Failure,
    many_boards::wall_note,
    source::{Source, SymbolArgs},
};
use crate::{
    analysis::Analysis,
    board::Board,
    error::{Error, ErrorKind},
    wording::counted,
};

#[derive(clap::Args)]
pub(super) struct BoardArgs {
    /// A board file, or a layout such as '#####/#R.O#/#####' [default: standard input]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Use a built-in board in place of FILE
    #[arg(long, conflicts_with = "file")]
    example: bool,

    /// Which board of the file, from 1
    #[arg(long, value_name = "N", value_parser = super::values::number(1..=usize::MAX))]
    board: Option<usize>,

    #[command(flatten)]
    symbols: SymbolArgs,
}

pub(super) struct Chosen {
    pub board: Board,
    /// A name for headings, if it has one.
    pub title: Option<String>,
    place: String,
    line: u64,
}

impl BoardArgs {
    pub fn source(&self) -> Source {
        if self.example {
            Source::Example
        } else {
            Source::new(self.file.as_deref(), &self.symbols.get())
        }
    }

    pub fn read(&self, context: &Context) -> Result<Chosen, Failure> {
        let source = self.source();
        let place = source.place();
        let failure = |error: &Error, line| Failure::of_board(error, &place, line);
        let wanted = self.board.unwrap_or(1);
        let (mut count, mut chosen) = (0, None);
        let (symbols, mut warnings) = (self.symbols.get(), 0);
        for (_, block) in source.read(&symbols, context.console, None) {
            let (entry, warning) = block.parse(&symbols);
            // The warnings about the lines under a board come after it.
            if entry.is_some() && self.board == Some(count) {
                break;
            }
            if let Some(warning) = warning.filter(|_| count + 1 >= wanted) {
                context.console.warn(&place, warning, &mut warnings);
            }
            let Some(entry) = entry else { continue };
            count += 1;
            match &entry.board {
                Err(error) if matches!(error.kind(), ErrorKind::Io | ErrorKind::NoBoard) => {
                    return Err(failure(error, entry.line()));
                }
                // Counting the rest could take for ever.
                Err(error) if error.kind() == ErrorKind::TooLarge && count == wanted => {
                    return Err(failure(error, entry.line()));
                }
                _ if count == wanted => chosen = Some(entry),
                _ => {}
            }
        }

        let holds = format!("{place} holds {}", counted(count, "board"));
        let Some(entry) = chosen else {
            let failure = Failure::bad_input(format!("there is no board {wanted}: {holds}"));
            return Err(failure.with_help(format!("give --board a number from 1 to {count}")));
        };
        if self.board.is_none() && count > 1 {
            let help = format!(
                "pick one with --board 1 to {count}, or use `solve` or `batch` for all of them"
            );
            return Err(Failure::bad_input(holds).with_help(help));
        }
        let line = entry.line();
        let board = entry.board.map_err(|error| failure(&error, line))?;
        if entry.wall_added {
            context.console.note(&wall_note(1, &format!("{place}:{line}")));
        }
        let title = match (source.title(), self.board) {
            (Some(name), Some(number)) => Some(format!("{name}, board {number}")),
            (name, _) => name,
        };
        Ok(Chosen { board, title, place, line })
    }
}

impl Chosen {
    pub fn failure(&self, error: &Error) -> Failure {
        Failure::of_board(error, &self.place, self.line)
    }

    pub fn analyze(&self, context: &Context) -> Result<Analysis, Failure> {
        Analysis::of(&self.board, context.budget).map_err(|error| self.failure(&error))
    }
}
