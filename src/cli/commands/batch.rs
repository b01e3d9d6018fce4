use crate::{
    cli::{
        Context,
        failure::Failure,
        files::Output,
        many_boards::InputArgs,
        table_args::{TableArgs, finish_table},
        values::MeasureArgs,
    },
    design::{Column, OfPacks, Query},
    export::RowFormat,
};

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

    /// Keep the first of boards that are rotations or mirror images of one another
    #[arg(long)]
    distinct: bool,

    /// With --format boards, print each board under its title
    #[arg(long)]
    titles: bool,

    #[command(flatten)]
    measures: MeasureArgs,

    #[command(flatten)]
    table: TableArgs<OfPacks>,
}

impl Batch {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let (format, out) = (self.format()?, self.table.out.as_deref());
        let (distinct, settings) = (self.distinct, self.measures.settings());
        let query = Query { distinct, settings, ..self.table.query(format) };
        let inputs = self.input.find(context);
        let mut output = Output::open(out, &inputs.sources(), context.console)?;
        let mut table = self.table.writer(&query, format, &mut output.writer)?;
        let mut has_read_any = false;
        let streamed = inputs.measure(&query, context, |item, figures, _| {
            has_read_any |= item.entry.board.is_ok();
            // A board that is too big to measure still belongs in the pack.
            table.offer(figures, || item.entry.board.as_ref().ok().cloned())?;
            if item.is_last_for_now { table.flush() } else { Ok(()) }
        })?;
        if let Some(earlier) = out.filter(|path| path.is_file()) {
            if !has_read_any {
                let cause = "no board could be read, so the --out file is left as it was";
                return Err(Failure::bad_input(cause));
            }
            inputs.check_all_read(earlier)?;
        }
        let written = streamed.and_then(|()| finish_table(table, format, context.console));
        output.finish(written)
    }

    fn format(&self) -> Result<RowFormat, Failure> {
        match (self.table.format(), self.titles) {
            (format, false) => Ok(format),
            (RowFormat::Boards, true) => Ok(RowFormat::TitledBoards),
            (_, true) => Err(Failure::usage("--titles goes with --format boards")
                .with_help("a table has the column `title`")),
        }
    }
}
