//! The input of commands that take many boards. The boards of all the files and folders are worked
//! on in parallel, and the results are delivered in input order.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering},
    },
};

use crate::{
    Board, Budget, Entry, Error, ErrorKind, Found, Row, Symbols, Table,
    cli::{
        Context,
        failure::Failure,
        files::board_files,
        notes::Omissions,
        source::{Source, SymbolArgs},
    },
    for_each_board,
    support::wording::{counted, grouped},
};

#[derive(clap::Args)]
pub(super) struct InputArgs {
    /// Board files, layouts, or folders to search for .txt and .in files [default: standard input]
    #[arg(value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,

    /// Use a built-in board in place of PATH
    #[arg(long, conflicts_with = "paths")]
    example: bool,

    /// Use only board N of each file, counting from 1
    #[arg(long, value_name = "N", value_parser = crate::options::parse::number(1..=usize::MAX))]
    pub board: Option<usize>,

    #[command(flatten)]
    pub symbols: SymbolArgs,
}

struct InputFile {
    source: Source,
    /// The name that the `file` column shows.
    name: String,
    /// Whether the file was found by searching a folder. Such a file may hold notes or answers
    /// instead of boards, which is not an error.
    is_from_folder: bool,
    /// The index of the command-line path that led to this file.
    path_index: usize,
}

/// The files to read, after the folders have been searched.
pub(super) struct Inputs {
    files: Vec<InputFile>,
    symbols: Symbols,
    only_board: Option<usize>,
    /// The first file that was named on the command line and could not be read.
    unread: OnceLock<String>,
    has_valid_board: AtomicBool,
}

/// One entry of the input, with the file that it came from.
pub(super) struct Item<'a> {
    file: &'a InputFile,
    pub entry: Entry,
}

/// One step of a run. Events are delivered in input order.
pub(super) enum Event<'a, Output> {
    /// A board and its result.
    Board(Item<'a>, Output),
    /// The next event may take a while, or a message is about to be printed, so buffered output
    /// should be flushed.
    Pause,
}

impl Item<'_> {
    /// Returns the board's file and line, such as `levels.txt:12`.
    pub fn place(&self) -> String {
        format!("{}:{}", self.file.source.place(), self.entry.line())
    }

    /// Returns the name that the `file` column shows.
    pub fn file_name(&self) -> &str {
        &self.file.name
    }

    pub fn path_index(&self) -> usize {
        self.file.path_index
    }

    fn failure(&self, error: &Error) -> Failure {
        Failure::of_board(error, &self.file.source.place(), self.entry.line())
    }
}

impl InputArgs {
    pub fn find(&self, context: &Context) -> Inputs {
        self.find_in(&self.paths, context)
    }

    /// Finds the files in `paths`, which are some of those on the command line.
    pub fn find_in(&self, paths: &[PathBuf], context: &Context) -> Inputs {
        let inputs = match self.example {
            true => Inputs::of(Source::Example, Symbols::default()),
            false => Inputs::find(paths, self.symbols.get(), context),
        };
        Inputs { only_board: self.board, ..inputs }
    }
}

impl Inputs {
    fn of(source: Source, symbols: Symbols) -> Self {
        Self {
            files: vec![InputFile {
                name: source.name(),
                source,
                is_from_folder: false,
                path_index: 0,
            }],
            symbols,
            only_board: None,
            unread: OnceLock::new(),
            has_valid_board: false.into(),
        }
    }

    pub fn find(paths: &[PathBuf], symbols: Symbols, context: &Context) -> Self {
        if paths.is_empty() {
            return Self::of(Source::Stdin, symbols);
        }
        let mut files = Vec::new();
        for (path_index, path) in paths.iter().enumerate() {
            let is_from_folder = path.as_os_str() != "-" && path.is_dir();
            let sources = match is_from_folder {
                true => board_files(path, context.console).into_iter().map(Source::File).collect(),
                false => vec![Source::new(Some(path), &symbols)],
            };
            files.extend(sources.into_iter().map(|source| InputFile {
                name: source.name(),
                source,
                is_from_folder,
                path_index,
            }));
        }
        Self {
            files,
            symbols,
            only_board: None,
            unread: OnceLock::new(),
            has_valid_board: false.into(),
        }
    }

    pub fn sources(&self) -> Vec<&Source> {
        self.files.iter().map(|file| &file.source).collect()
    }

    /// Fails if a file that was named on the command line could not be read. A command calls this
    /// after its work and before it replaces `out`, so that a mistyped path does not destroy the
    /// result of an earlier run.
    pub fn check_all_read(&self, out: &Path) -> Result<(), Failure> {
        let Some(unread) = self.unread.get() else { return Ok(()) };
        let out = out.display();
        Err(Failure::bad_input(format!("{unread} could not be read, so {out} is left as it was")))
    }

    /// Fails as [`check_all_read`](Self::check_all_read) does, and also if no board was valid.
    pub fn check_any_board(&self, out: &Path) -> Result<(), Failure> {
        if self.has_valid_board.load(Ordering::Relaxed) {
            return self.check_all_read(out);
        }
        Err(Failure::bad_input("no board could be read, so the --out file is left as it was"))
    }

    /// Runs `work` on each valid board, and passes the results to `emit` in input order. If a board
    /// is invalid or its work fails, the failure is reported, and `emit` gets it in place of a
    /// result.
    ///
    /// The outer result is an error if the input has no board at all, valid or not. The inner
    /// result is the error from `emit` that stopped the run, if there was one.
    pub fn for_each<'a, Output: Send + Sync>(
        &'a self,
        context: &Context,
        work: impl Fn(&Board, Budget) -> Result<Output, Error> + Sync,
        mut emit: impl FnMut(Event<'a, Result<Output, Failure>>) -> io::Result<()> + Send,
    ) -> Result<io::Result<()>, Failure> {
        let console = context.console;
        let reader = |file: &InputFile| file.source.reader(&self.symbols, self.only_board, console);
        let texts = self.files.iter().map(|file| (file, reader(file)));
        let mut unwalled = Occurrences::default();
        let mut boardless = Occurrences::default();
        let mut has_any = false;
        let mut settle = |item: Item<'a>, result: Result<Output, Error>| {
            let InputFile { source, is_from_folder, .. } = item.file;
            match result.as_ref().map_err(Error::kind) {
                Err(ErrorKind::NoBoard) if *is_from_folder => {
                    boardless.add(|| source.place());
                    return None;
                }
                Err(ErrorKind::Io) if !is_from_folder => {
                    self.unread.get_or_init(|| source.place());
                }
                Ok(_) if item.entry.wall_added => unwalled.add(|| item.place()),
                _ => {}
            }
            has_any = true;
            if item.entry.board.is_ok() {
                self.has_valid_board.store(true, Ordering::Relaxed);
            }
            let result = result.map_err(|error| item.failure(&error));
            Some(Event::Board(item, result.inspect_err(|failure| console.report(failure))))
        };
        let run = || {
            for_each_board(texts, context.budget, work, |round| {
                for (file, found) in round {
                    // Flush the output, so that a message appears after the results of earlier
                    // boards.
                    if !matches!(found, Found::Board(_, Ok(_))) {
                        emit(Event::Pause)?;
                    }
                    match found {
                        Found::Warning(warning) => console.warn_at(&file.source.place(), &warning),
                        Found::Board(entry, result) => {
                            settle(Item { file, entry }, result).map_or(Ok(()), &mut emit)?
                        }
                    }
                }
                emit(Event::Pause)
            })
        };
        // A progress line would overwrite a board that the user is typing.
        let is_typed = io::stdin().is_terminal()
            && self.files.iter().any(|file| matches!(file.source, Source::Stdin));
        if let Err(error) = if is_typed { run() } else { console.counting_boards("done", run) } {
            return Ok(Err(error));
        }

        if let Some(place) = &unwalled.first {
            console.note(&wall_note(unwalled.count, place));
        }
        match (&boardless.first, boardless.count) {
            (None, _) => {}
            (Some(file), 1) => console.note(&format!("passed over {file}, which holds no board")),
            (Some(file), count) => console.note(&format!(
                "passed over {file} and {} that hold no board",
                counted(count - 1, "more file")
            )),
        }
        if let Some(wanted) = self.only_board.filter(|_| !has_any) {
            return Err(Failure::bad_input(format!("there is no board {wanted}")));
        }
        if !has_any {
            let help = "folders are searched for .txt and .in files, apart from hidden ones and those of reports";
            return Err(Failure::bad_input("no board found").with_help(help));
        }
        Ok(Ok(()))
    }

    /// Passes each entry to `take` in input order, and reports those that are invalid.
    pub fn read(
        &self,
        context: &Context,
        mut take: impl FnMut(Item) + Send,
    ) -> Result<(), Failure> {
        let emit = |event| {
            if let Event::Board(item, _) = event {
                take(item);
            }
            Ok(())
        };
        Ok(self.for_each(context, |_, _| Ok(()), emit)??)
    }

    /// Passes each board's row of `table` to `emit`, with whether the board was measured. The row
    /// of a board that failed has its error and no figures. The result is nested like that of
    /// [`for_each`](Self::for_each).
    pub fn measure<'t>(
        &self,
        table: &'t Table,
        context: &Context,
        mut emit: impl FnMut(Event<(Row<'t>, bool)>) -> io::Result<()> + Send,
    ) -> Result<io::Result<()>, Failure> {
        let mut omissions = Omissions::default();
        let work = |board: &Board, budget: Budget| table.measure(board, budget);
        let emitted = self.for_each(context, work, |event| {
            let Event::Board(item, result) = event else { return emit(Event::Pause) };
            let is_measured = result.is_ok();
            let measured = result.map_err(|failure| failure.one_line());
            let row = table.row_of(&item.file.name, &item.entry, measured);
            omissions.add(row.omissions());
            emit(Event::Board(item, (row, is_measured)))
        })?;
        if emitted.is_ok() {
            omissions.note(context.console);
        }
        Ok(emitted)
    }
}

/// Returns the note that an outer wall was added to `boards` boards, the first of which is at
/// `place`.
pub(super) fn wall_note(boards: usize, place: &str) -> String {
    match boards {
        1 => format!("{place}: the board's edge is not all wall, so an outer wall was added"),
        _ => format!("an outer wall was added to {} boards, the first at {place}", grouped(boards)),
    }
}

/// A count of how often something happened, with a description of the first time. It lets a run
/// print one note instead of one for each board.
#[derive(Default)]
pub(super) struct Occurrences {
    pub count: usize,
    pub first: Option<String>,
}

impl Occurrences {
    pub fn add(&mut self, describe: impl FnOnce() -> String) {
        self.count += 1;
        self.first.get_or_insert_with(describe);
    }
}
