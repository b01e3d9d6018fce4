use std::{io::Write, path::PathBuf};

use crate::{
    cli::{
        Context,
        failure::Failure,
        files::Output,
        many_boards::InputArgs,
        notes::note_if_long,
        values::{MeasureArgs, column, condition},
    },
    design::{Column, Condition, Query, Selection},
    export::{RowFormat, RowWriter},
};

const DEFAULT_COLUMNS: &str = "file,board,layout,error,solvable,optimal_moves,solution,optimal_solutions,states,dead_ends,trap_moves,player_moves";

const EXAMPLES: &str = "\
Examples:
  tiltgraph batch levels --sort player_moves --out ranked.csv
  tiltgraph batch pack.txt --columns title,optimal_moves --where \"idle_pieces > 0\"
  tiltgraph batch pack.txt --distinct --format boards --titles --out cleaned.txt";

fn after_help() -> String {
    let columns: Vec<_> = Column::of_packs().into_iter().map(Column::name).collect();
    format!("Columns: {}. `all` leaves out the last three.\n\n{EXAMPLES}", columns.join(", "))
}

/// Measure, filter and rank the boards of some files and folders
#[derive(clap::Args)]
#[command(after_help = after_help())]
pub struct Batch {
    #[command(flatten)]
    input: InputArgs,

    /// The columns to compute and print, or `all`
    #[arg(long, value_name = "A,B", default_value = DEFAULT_COLUMNS, value_parser = parse_columns)]
    columns: Columns,

    /// Keep the rows for which this holds, such as "optimal_moves >= 10"; several must all hold
    #[arg(long = "where", value_name = "CONDITION", value_parser = condition(Column::of_packs))]
    conditions: Vec<Condition>,

    /// Keep the first of boards that are rotations or mirror images of one another
    #[arg(long)]
    distinct: bool,

    /// Order the rows by a column, shown or not, smallest first
    #[arg(long, value_name = "COLUMN", value_parser = column(Column::of_packs))]
    sort: Option<Column>,

    /// Sort largest first
    #[arg(long, requires = "sort")]
    reverse: bool,

    /// What to print [default: json if --out ends in .json, else csv]
    #[arg(long)]
    format: Option<Format>,

    /// With --format boards, print each board under its title
    #[arg(long)]
    titles: bool,

    /// Write to this file in place of standard output
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    out: Option<PathBuf>,

    /// Start with a byte order mark, which Excel needs for non-ASCII text
    #[arg(long)]
    bom: bool,

    #[command(flatten)]
    measures: MeasureArgs,
}

#[derive(Clone)]
struct Columns(Vec<Column>);

fn parse_columns(names: &str) -> Result<Columns, String> {
    if names == "all" {
        Ok(Columns(Column::all()))
    } else {
        Column::find_all(names, &Column::of_packs()).map(Columns)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A table
    Csv,
    /// An array with an object for each row
    Json,
    /// The good boards in judge format, to reorder or clean up a pack
    Boards,
}

impl Batch {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let format = self.format()?;
        let query = self.query(format);
        let inputs = self.input.find(context);
        let mut output = Output::open(self.out.as_deref(), &inputs.sources(), context.console)?;
        if self.bom {
            output.writer.write_all("\u{FEFF}".as_bytes())?;
        }
        let keys = query.shown.iter().map(|column| column.name()).collect();
        let mut rows = RowWriter::new(format, keys, &mut output.writer)?;
        let mut selection = Selection::new(&query);
        let mut has_read_any = false;
        let prints_boards = matches!(format, RowFormat::Boards | RowFormat::TitledBoards);

        let streamed = inputs.measure(&query, context, |item, figures, _| {
            has_read_any |= item.entry.board.is_ok();
            // A board that is too big to measure still belongs in the pack.
            let board =
                item.entry.board.as_ref().ok().filter(|_| prints_boards).cloned().map(Box::new);
            if let Some((values, board)) = selection.offer(figures, board) {
                rows.write(&values, board.as_deref())?;
            }
            if item.is_last_for_now { rows.flush() } else { Ok(()) }
        })?;
        if let Some(earlier) = self.out.as_ref().filter(|path| path.is_file()) {
            if !has_read_any {
                let cause = "no board could be read, so the --out file is left as it was";
                return Err(Failure::bad_input(cause));
            }
            inputs.check_all_read(earlier)?;
        }
        let written = streamed.and_then(|()| {
            selection
                .finish()
                .into_iter()
                .try_for_each(|(_, values, board)| rows.write(&values, board.as_deref()))
        });
        if format == RowFormat::Csv {
            note_if_long("the table", rows.rows, context.console);
        }
        let finished = rows.finish();
        output.finish(written.and(finished))
    }

    fn format(&self) -> Result<RowFormat, Failure> {
        let is_json_file = self
            .out
            .as_ref()
            .and_then(|path| path.extension())
            .is_some_and(|end| end.eq_ignore_ascii_case("json"));
        match (self.format, self.titles) {
            (Some(Format::Boards), true) => Ok(RowFormat::TitledBoards),
            (Some(Format::Boards), false) => Ok(RowFormat::Boards),
            (_, true) => Err(Failure::usage("--titles goes with --format boards")
                .with_help("a table has the column `title`")),
            (Some(Format::Json), _) => Ok(RowFormat::Json),
            (None, _) if is_json_file => Ok(RowFormat::Json),
            (Some(Format::Csv) | None, _) => Ok(RowFormat::Csv),
        }
    }

    fn query(&self, format: RowFormat) -> Query {
        Query {
            shown: match format {
                RowFormat::Csv | RowFormat::Json => self.columns.0.clone(),
                RowFormat::Boards => Vec::new(),
                RowFormat::TitledBoards => vec![Column::Title],
            },
            conditions: self.conditions.clone(),
            sort: self.sort,
            reverse: self.reverse,
            distinct: self.distinct,
            settings: self.measures.settings(),
        }
    }
}
