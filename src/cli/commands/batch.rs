use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use crate::{
    analysis::Value,
    board::Board,
    cli::{
        Context,
        args::MoveLimit,
        columns::{Column, Columns},
        failure::Failure,
        output::Output,
        pack::{Item, PackFile, find_files, for_each_board},
        ranking::{Omissions, Ranking, note_if_long},
    },
    export::Table,
};

const DEFAULT_COLUMNS: &str = "file,board,layout,error,solvable,optimal_moves,solution,optimal_solutions,states,dead_ends,trap_moves,player_moves";

const EXAMPLES: &str = "\
Examples:
  tiltgraph batch levels/ --sort player_moves --out ranked.csv
  tiltgraph batch pack.txt --columns board,optimal_moves,dead_ends
  tiltgraph batch pack.txt --sort player_moves --format boards --out easiest-first.txt";

fn after_help() -> String {
    let columns: Vec<_> = Column::all().map(Column::name).collect();
    format!("Columns: {}.\n\n{EXAMPLES}", columns.join(", "))
}

/// Print one CSV row for each board in some files and folders
#[derive(clap::Args)]
#[command(after_help = after_help())]
pub struct Batch {
    /// Files of boards, and folders to search for .txt and .in files [default: standard input]
    #[arg(value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    /// The columns to compute and print, or `all`
    #[arg(long, value_name = "A,B", default_value = DEFAULT_COLUMNS, value_parser = Column::parse_list)]
    columns: Columns,

    /// Order the rows by a column, shown or not, smallest first
    #[arg(long, value_name = "COLUMN", value_parser = Column::parse)]
    sort: Option<Column>,

    /// Sort largest first
    #[arg(long, requires = "sort")]
    reverse: bool,

    /// What to print
    #[arg(long, default_value = "csv")]
    format: Format,

    /// Write to this file in place of standard output
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    out: Option<PathBuf>,

    /// Start with a byte order mark, which Excel needs for non-ASCII file names
    #[arg(long)]
    bom: bool,

    #[command(flatten)]
    limit: MoveLimit,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A table
    Csv,
    /// The good boards in judge format, to reorder or clean up a pack
    Boards,
}

impl Batch {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let paths = if self.paths.is_empty() { &[PathBuf::from("-")] } else { &self.paths[..] };
        let files: Vec<PackFile> =
            paths.iter().flat_map(|path| find_files(path, context.console)).collect();
        let no_boards = || {
            let help =
                "folders are searched for .txt and .in files, apart from hidden ones and reports";
            Failure::bad_input("no board found").with_help(help)
        };
        if files.is_empty() {
            return Err(no_boards());
        }
        let mut output = Output::open(
            self.out.as_deref(),
            files.iter().map(|file| &file.source),
            context.console,
        )?;
        match self.write(&files, context, &mut output.writer) {
            Ok(Counts { boards: 0, .. }) => Err(no_boards()),
            // A mistyped input should not cost the table of an earlier run.
            Ok(Counts { read: 0, .. }) if self.out.as_ref().is_some_and(|path| path.is_file()) => {
                Err(Failure::bad_input(
                    "no board could be read, so the --out file is left as it was",
                ))
            }
            written => output.finish(written.map(drop)),
        }
    }

    fn write(
        &self,
        files: &[PackFile],
        context: &Context,
        out: &mut (dyn Write + Send),
    ) -> io::Result<Counts> {
        if self.bom {
            out.write_all("\u{FEFF}".as_bytes())?;
        }
        match self.format {
            Format::Csv => {
                let mut table = Table::new(out, self.columns.0.iter().map(|column| column.name()))?;
                let counts = self.rank(
                    files,
                    context,
                    &self.columns.0,
                    |_, values| Some(values),
                    |values| table.row(&values),
                )?;
                table.finish()?;
                note_if_long("the table", counts.boards, context.console);
                Ok(counts)
            }
            Format::Boards => {
                // A board that is too big to measure still belongs in the pack.
                let good = |item: &Item, _| item.entry.board.as_ref().ok().cloned();
                let mut out = BufWriter::new(out);
                let counts =
                    self.rank(files, context, &[], good, |board: Board| write!(out, "{board}"))?;
                out.flush()?;
                Ok(counts)
            }
        }
    }

    /// Measures every board, makes a row of its `shown` values, and writes the rows in order.
    fn rank<Row: Send>(
        &self,
        files: &[PackFile],
        context: &Context,
        shown: &[Column],
        make_row: impl Fn(&Item, Vec<Value>) -> Option<Row> + Sync,
        write: impl FnMut(Row) -> io::Result<()> + Send,
    ) -> io::Result<Counts> {
        let columns = Columns(shown.iter().copied().chain(self.sort).collect());
        let mut ranking = Ranking::new(self.reverse, write);
        let (mut counts, mut omissions) = (Counts::default(), Omissions::default());
        for_each_board(
            files,
            context,
            |board, budget| columns.measure(board, self.limit.move_limit, budget),
            |item, figures| {
                counts.boards += 1;
                counts.read += usize::from(item.entry.board.is_ok());
                let figures = figures.inspect(|figures| omissions.add(&figures.omissions));
                let mut values = columns.complete(item, figures.map(|figures| figures.values));
                let key = self.sort.and_then(|_| values.pop());
                make_row(item, values).map_or(Ok(()), |row| ranking.push(key, row))
            },
        )?;
        ranking.finish()?;
        omissions.note(context.console);
        Ok(counts)
    }
}

#[derive(Default)]
struct Counts {
    boards: usize,
    /// Those that were read without an error.
    read: usize,
}
