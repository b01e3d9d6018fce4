//! Every board of some files and folders, worked on in parallel and handed over in order.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    sync::OnceLock,
};

use super::{
    Context,
    failure::Failure,
    files::board_files,
    notes::Omissions,
    source::{Source, SymbolArgs},
};
use crate::{
    board::Board,
    design::{Column, Figures, Query},
    error::{Error, ErrorKind, Warning},
    input::{Block, Entry, Symbols},
    limits::Budget,
    runner::Finished,
    wording::{counted, grouped},
};

#[derive(clap::Args)]
pub(super) struct InputArgs {
    /// Files of boards, layouts, and folders to search for .txt and .in files [default: standard input]
    #[arg(value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,

    /// Use a built-in board in place of PATH
    #[arg(long, conflicts_with = "paths")]
    example: bool,

    /// Only this board of each file, from 1
    #[arg(long, value_name = "N", value_parser = super::values::number(1..=usize::MAX))]
    board: Option<usize>,

    #[command(flatten)]
    pub symbols: SymbolArgs,
}

struct InputFile {
    source: Source,
    /// As the `file` column shows it.
    name: String,
    /// A file that was not asked for by name may be a note or a list of answers.
    is_from_folder: bool,
}

pub(super) struct Inputs {
    files: Vec<InputFile>,
    symbols: Symbols,
    only_board: Option<usize>,
    /// The first path that was named and could not be read.
    unread: OnceLock<String>,
}

/// What the reader found, until a worker has parsed it.
struct Job<'a> {
    file: &'a InputFile,
    number: usize,
    block: Option<Block>,
    parsed: (Option<Entry>, Option<Warning>),
}

pub(super) struct Item<'a> {
    file: &'a InputFile,
    /// From 1 in each file.
    number: usize,
    pub entry: Entry,
    /// Whether the next may be long in coming, so that output should be flushed.
    pub is_last_for_now: bool,
}

impl Item<'_> {
    /// Such as `levels.txt:12`.
    pub fn place(&self) -> String {
        format!("{}:{}", self.file.source.place(), self.entry.line())
    }

    fn failure(&self, error: &Error) -> Failure {
        Failure::of_board(error, &self.file.source.place(), self.entry.line())
    }
}

impl InputArgs {
    pub fn find(&self, context: &Context) -> Inputs {
        let inputs = match self.example {
            true => Inputs::of(Source::Example, Symbols::default()),
            false => Inputs::find(&self.paths, self.symbols.get(), context),
        };
        Inputs { only_board: self.board, ..inputs }
    }
}

impl Inputs {
    fn of(source: Source, symbols: Symbols) -> Self {
        Self {
            files: vec![InputFile { name: source.name(), source, is_from_folder: false }],
            symbols,
            only_board: None,
            unread: OnceLock::new(),
        }
    }

    pub fn find(paths: &[PathBuf], symbols: Symbols, context: &Context) -> Self {
        if paths.is_empty() {
            return Self::of(Source::Stdin, symbols);
        }
        let mut files = Vec::new();
        for path in paths {
            let is_from_folder = path.as_os_str() != "-" && path.is_dir();
            let sources = match is_from_folder {
                true => board_files(path, context.console).into_iter().map(Source::File).collect(),
                false => vec![Source::new(Some(path), &symbols)],
            };
            files.extend(sources.into_iter().map(|source| InputFile {
                name: source.name(),
                source,
                is_from_folder,
            }));
        }
        Self { files, symbols, only_board: None, unread: OnceLock::new() }
    }

    pub fn sources(&self) -> Vec<&Source> {
        self.files.iter().map(|file| &file.source).collect()
    }

    /// Called after the work, so that a mistyped path does not cost the result of an earlier run.
    pub fn check_all_read(&self, out: &Path) -> Result<(), Failure> {
        let Some(unread) = self.unread.get() else { return Ok(()) };
        let out = out.display();
        Err(Failure::bad_input(format!("{unread} could not be read, so {out} is left as it was")))
    }

    /// Runs `work` on each good board. A failure is reported, and `emit` gets it in place of a
    /// result. Fails if there is no board at all, good or bad.
    pub fn for_each<'a, Output: Send + Sync>(
        &'a self,
        context: &Context,
        work: impl Fn(&Board, Budget) -> Result<Output, Error> + Sync,
        mut emit: impl FnMut(&Item, Result<Output, Failure>) -> io::Result<()> + Send,
    ) -> Result<io::Result<()>, Failure> {
        let console = context.console;
        let jobs = self.files.iter().flat_map(|file| {
            let blocks = file.source.read(&self.symbols, console, self.only_board);
            blocks.map(move |(number, block)| Job {
                file,
                number,
                block: Some(block),
                parsed: (None, None),
            })
        });
        let mut unwalled = Occurrences::default();
        let mut boardless = Occurrences::default();
        let mut has_any = false;
        let work = |job: &mut Job, budget: Budget| {
            if let Some(block) = job.block.take() {
                job.parsed = block.parse(&self.symbols);
            }
            let board = job.parsed.0.as_ref().and_then(|entry| entry.board.as_ref().ok());
            board.map(|board| work(board, budget)).transpose()
        };
        let (mut latest_file, mut warnings) = (None, 0);
        let mut settle = |job: Job<'a>, result: Result<Option<Output>, Error>| {
            let Job { file, number, parsed: (entry, warning), .. } = job;
            if !latest_file.replace(file).is_some_and(|latest| std::ptr::eq(latest, file)) {
                warnings = 0;
            }
            if let Some(warning) = warning {
                console.warn(&file.source.place(), warning, &mut warnings);
            }
            let entry = entry?;
            let item = Item { file, number, entry, is_last_for_now: false };
            let result = match (result, item.entry.board.as_ref()) {
                (_, Err(error))
                    if error.kind() == ErrorKind::NoBoard && item.file.is_from_folder =>
                {
                    boardless.add(|| item.file.source.place());
                    return None;
                }
                (_, Err(error)) => {
                    if error.kind() == ErrorKind::Io && !item.file.is_from_folder {
                        self.unread.get_or_init(|| item.file.source.place());
                    }
                    Err(item.failure(error))
                }
                (Err(error), _) => Err(item.failure(&error)),
                (Ok(output), _) => Ok(output.expect("every good board is worked on")),
            };
            has_any = true;
            match &result {
                Ok(_) if item.entry.wall_added => unwalled.add(|| item.place()),
                Ok(_) => {}
                Err(failure) => console.report(failure),
            }
            Some((item, result))
        };
        // Each board waits for the next job, which may be a warning and the last for now.
        let mut held = None;
        let emit = |Finished { job, result, is_last_for_now }| {
            if let Some((item, result)) = settle(job, result).and_then(|next| held.replace(next)) {
                emit(&item, result)?;
            }
            match held.take_if(|_| is_last_for_now) {
                Some((item, result)) => emit(&Item { is_last_for_now, ..item }, result),
                None => Ok(()),
            }
        };
        let run = || context.runner().run(jobs, work, emit);
        // A progress line would run over a board that is being typed.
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

    /// Gives each board's figures for a query, with where it came from, and whether it was
    /// measured. One that failed has its error and little else.
    pub fn measure(
        &self,
        query: &Query,
        context: &Context,
        mut emit: impl FnMut(&Item, Figures, bool) -> io::Result<()> + Send,
    ) -> Result<io::Result<()>, Failure> {
        let mut omissions = Omissions::default();
        let emitted = self.for_each(
            context,
            |board, budget| query.measure(board, budget),
            |item, result| {
                let (mut figures, failure) = match result {
                    Ok(figures) => (figures, None),
                    Err(failure) => {
                        (query.unmeasured(item.entry.board.as_ref().ok()), Some(failure))
                    }
                };
                omissions.add(&figures.omissions);
                query.fill(&mut figures, |column, value| match column {
                    Column::File => *value = item.file.name.clone().into(),
                    Column::Board => *value = item.number.into(),
                    Column::Line => *value = item.entry.line().into(),
                    Column::Title => *value = item.entry.title.clone().into(),
                    Column::Error => *value = failure.as_ref().map(Failure::one_line).into(),
                    _ => {}
                });
                emit(item, figures, failure.is_none())
            },
        )?;
        if emitted.is_ok() {
            omissions.note(context.console);
        }
        Ok(emitted)
    }
}

pub(super) fn wall_note(boards: usize, place: &str) -> String {
    match boards {
        1 => format!("{place}: the board's edge is not all wall, so an outer wall was added"),
        _ => format!("an outer wall was added to {} boards, the first at {place}", grouped(boards)),
    }
}

/// Gathers what would be one note for each board into one for the run.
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
