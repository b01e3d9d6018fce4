//! The arguments of commands that work on one board, and the board that they choose.

use std::path::PathBuf;

use crate::{
    Analysis, Board, Error, ErrorKind,
    cli::{
        Context,
        failure::Failure,
        many_boards::wall_note,
        source::{Source, SymbolArgs},
    },
    support::wording::counted,
};

#[derive(clap::Args)]
pub(super) struct BoardArgs {
    /// A board file, or a layout such as '#####/#R.O#/#####' [default: standard input]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Use a built-in board in place of FILE
    #[arg(long, conflicts_with = "file")]
    example: bool,

    /// Use board N of the file, counting from 1
    #[arg(long, value_name = "N", value_parser = crate::options::parse::number(1..=usize::MAX))]
    board: Option<usize>,

    #[command(flatten)]
    symbols: SymbolArgs,
}

/// The board that the arguments select, with its file and line for error messages.
pub(super) struct Chosen {
    pub board: Board,
    /// The board's name in headings. A layout or standard input has none.
    title: Option<String>,
    place: String,
    line: u64,
}

impl BoardArgs {
    pub fn is_given(&self) -> bool {
        self.example || self.file.is_some()
    }

    pub fn source(&self) -> Source {
        if self.example {
            Source::Example
        } else {
            Source::new(self.file.as_deref(), &self.symbols.get())
        }
    }

    /// Reads the selected board. Fails if the file holds several boards and `--board` is not given.
    pub fn read(&self, context: &Context) -> Result<Chosen, Failure> {
        let source = self.source();
        let place = source.place();
        let wanted = self.board.unwrap_or(1);
        if matches!(&source, Source::File(path) if path.is_dir()) {
            let help = "name a file in it, or use `tiltgraph batch` for all of them";
            return Err(Failure::bad_input("this is a folder").about(&place).with_help(help));
        }
        let mut reader = source.reader(&self.symbols.get(), self.board, context.console);
        let mut chosen = None;
        while let Some(entry) = reader.next_entry() {
            let ends_reading = entry.board.as_ref().is_err_and(|error| match error.kind() {
                // The input may be endless, so do not go on to count the other boards.
                ErrorKind::TooLarge => entry.number == wanted,
                kind => kind == ErrorKind::Io || kind == ErrorKind::NoBoard,
            });
            if ends_reading || entry.number == wanted {
                chosen = Some((entry, ends_reading));
            }
            if ends_reading {
                break;
            }
        }
        reader.warnings().iter().for_each(|warning| context.console.warn_at(&place, warning));

        let count = reader.boards_seen();
        let holds = format!("{place} holds {}", counted(count, "board"));
        let Some((entry, ended_reading)) = chosen else {
            let failure = Failure::bad_input(format!("there is no board {wanted}: {holds}"));
            return Err(failure.with_help(format!("give --board a number from 1 to {count}")));
        };
        if self.board.is_none() && count > 1 && !ended_reading {
            let help = format!(
                "pick one with --board 1 to {count}, or use `solve` or `batch` for all of them"
            );
            return Err(Failure::bad_input(holds).with_help(help));
        }
        let line = entry.line();
        let board = entry.board.map_err(|error| Failure::of_board(&error, &place, line))?;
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
        let analysis =
            Analysis::of(&self.board, context.budget).map_err(|error| self.failure(&error))?;
        Ok(match &self.title {
            Some(title) => analysis.with_name(title),
            None => analysis,
        })
    }
}
