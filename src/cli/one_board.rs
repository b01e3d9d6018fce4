//! The arguments of commands that work on one board, and the board that they choose.

use super::{
    Context,
    failure::Failure,
    pack::wall_note,
    source::{Source, SourceArgs},
};
use crate::{
    analysis::Analysis,
    board::Board,
    error::{Error, ErrorKind},
    graph::StateGraph,
    wording::counted,
};

#[derive(clap::Args)]
pub(super) struct BoardArgs {
    #[command(flatten)]
    input: SourceArgs,

    /// Which board of the file, from 1
    #[arg(long, value_name = "N", value_parser = super::args::number(1..))]
    board: Option<usize>,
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
        self.input.source()
    }

    pub fn read(&self, context: &Context) -> Result<Chosen, Failure> {
        let source = self.source();
        let place = source.place();
        let failure = |error: &Error, line| Failure::of_board(error, &place, line);
        let wanted = self.board.unwrap_or(1);
        let (mut count, mut chosen) = (0, None);
        for entry in source.entries(context.console) {
            count += 1;
            match &entry.board {
                Err(error) if matches!(error.kind(), ErrorKind::Io | ErrorKind::NoBoard) => {
                    return Err(failure(error, entry.line));
                }
                // Counting the rest could take for ever.
                Err(error) if error.kind() == ErrorKind::TooLarge && count == wanted => {
                    return Err(failure(error, entry.line));
                }
                _ if count == wanted => chosen = Some(entry),
                _ => {}
            }
            if self.board == Some(count) {
                break;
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
        let board = entry.board.map_err(|error| failure(&error, entry.line))?;
        if entry.wall_added {
            context.console.note(&wall_note(1, &place, entry.line));
        }
        let title = match (source.title(), self.board) {
            (Some(name), Some(number)) => Some(format!("{name}, board {number}")),
            (name, _) => name,
        };
        Ok(Chosen { board, title, place, line: entry.line })
    }
}

impl Chosen {
    pub fn failure(&self, error: &Error) -> Failure {
        Failure::of_board(error, &self.place, self.line)
    }

    pub fn analyze(&self, context: &Context) -> Result<Analysis, Failure> {
        let graph = StateGraph::explore_within(&self.board, context.budget);
        graph.map(Analysis::new).map_err(|error| self.failure(&error))
    }
}
