//! Every board of some files, worked on in parallel and handed over in order.

use std::{
    io::{self, IsTerminal},
    path::Path,
};

use walkdir::{DirEntry, WalkDir};

use super::{
    Context, console::Console, failure::Failure, report_folder::is_report_folder, source::Source,
};
use crate::{
    board::Board,
    error::{Error, ErrorKind},
    graph::Budget,
    input::Entry,
    wording::{counted, grouped},
};

pub(super) struct PackFile {
    pub source: Source,
    /// As the `file` column shows it.
    pub name: String,
    /// A file that was not asked for by name may be a note or a list of answers.
    is_from_folder: bool,
}

impl PackFile {
    pub fn named(source: Source) -> Self {
        Self { name: source.name(), source, is_from_folder: false }
    }
}

pub(super) struct Item<'a> {
    pub file: &'a PackFile,
    /// From 1 in each file.
    pub number: usize,
    pub entry: Entry,
}

impl Item<'_> {
    fn failure(&self, error: &Error) -> Failure {
        Failure::of_board(error, &self.file.source.place(), self.entry.line)
    }
}

/// The files that `path` stands for: itself, or a folder's board files in name order.
pub(super) fn find_files(path: &Path, console: &Console) -> Vec<PackFile> {
    if path == Path::new("-") || !path.is_dir() {
        return vec![PackFile::named(Source::new(Some(path)))];
    }
    let is_wanted = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() == 0
            || !(is_hidden || entry.file_type().is_dir() && is_report_folder(entry.path()))
    };
    let is_board_file = |path: &Path| {
        path.extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("txt") || end.eq_ignore_ascii_case("in"))
    };
    let mut files = Vec::new();
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(is_wanted) {
        let path = match entry {
            Ok(entry) if entry.file_type().is_file() && is_board_file(entry.path()) => {
                entry.into_path()
            }
            // Reading it will fail too, and give it a row with the cause.
            Err(error) => match error.path() {
                Some(path) if is_board_file(path) => path.to_owned(),
                _ if error
                    .io_error()
                    .is_none_or(|error| error.kind() == io::ErrorKind::NotFound) =>
                {
                    continue;
                }
                _ => {
                    console.report(&Failure::bad_input(format!("cannot read a folder: {error}")));
                    continue;
                }
            },
            Ok(_) => continue,
        };
        files.push(PackFile { is_from_folder: true, ..PackFile::named(Source::File(path)) });
    }
    files
}

/// Runs `work` on each good board. A failure is reported, and `emit` gets it in place of a result.
pub(super) fn for_each_board<Output: Send>(
    files: &[PackFile],
    context: &Context,
    work: impl Fn(&Board, Budget) -> Result<Output, Error> + Sync,
    mut emit: impl FnMut(&Item, Result<Output, Failure>) -> io::Result<()> + Send,
) -> io::Result<()> {
    let console = context.console;
    let items = files.iter().flat_map(|file| {
        (1..).zip(file.source.entries(console)).map(move |(number, entry)| Item {
            file,
            number,
            entry,
        })
    });
    let (mut unwalled, mut boardless) = (Tally::default(), Tally::default());
    let work = |item: &Item, budget: Budget| {
        item.entry.board.as_ref().ok().map(|board| work(board, budget)).transpose()
    };
    let emit = |item: Item, result: Result<Option<Output>, Error>| {
        let error = match (result, item.entry.board.as_ref()) {
            (Ok(Some(output)), _) => {
                unwalled.count_if(item.entry.wall_added, &item);
                return emit(&item, Ok(output));
            }
            (_, Err(error)) if error.kind() == ErrorKind::NoBoard && item.file.is_from_folder => {
                boardless.count_if(true, &item);
                return Ok(());
            }
            (_, Err(error)) => item.failure(error),
            (Err(error), _) => item.failure(&error),
            (Ok(None), Ok(_)) => unreachable!("every good board is worked on"),
        };
        console.report(&error);
        emit(&item, Err(error))
    };
    let run = || context.runner().run(items, work, emit);
    let is_typed =
        io::stdin().is_terminal() && files.iter().any(|file| matches!(file.source, Source::Stdin));
    // A progress line would run over a board that is being typed.
    if is_typed { run() } else { console.counting_boards("done", run) }?;

    if let Some((place, line)) = &unwalled.first {
        console.note(&wall_note(unwalled.count, place, *line));
    }
    if let Some((place, _)) = &boardless.first {
        console.note(&match boardless.count - 1 {
            0 => format!("passed over {place}, which holds no board"),
            more => {
                format!("passed over {place} and {} that hold no board", counted(more, "more file"))
            }
        });
    }
    Ok(())
}

pub(super) fn wall_note(boards: usize, place: &str, line: u64) -> String {
    match boards {
        1 => {
            format!("{place}:{line}: the board's edge is not all wall, so an outer wall was added")
        }
        _ => format!(
            "an outer wall was added to {} boards, the first at {place}:{line}",
            grouped(boards)
        ),
    }
}

/// Gathers what would be one note for each board into one for the run.
#[derive(Default)]
pub(super) struct Tally {
    pub count: usize,
    pub first: Option<(String, u64)>,
}

impl Tally {
    pub fn count_if(&mut self, applies: bool, item: &Item) {
        if applies {
            self.count += 1;
            self.first.get_or_insert_with(|| (item.file.source.place(), item.entry.line));
        }
    }
}
