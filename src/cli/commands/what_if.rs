use clap::builder::PossibleValuesParser;

use crate::{
    board::Board,
    cli::{
        Context,
        failure::Failure,
        notes::{Omissions, note_if_long},
        one_board::BoardArgs,
        values::{MeasureArgs, column, condition},
    },
    design::{self, Column, Condition, EditKind, Query, Selection},
    export::{RowFormat, RowWriter},
    wording::grouped,
};

const EXAMPLES: &str = "\
To apply an edit, give its layout to any command in place of a file name.

Examples:
  tiltgraph what-if level.txt --where \"change > 0\" --sort change     what makes it longer
  tiltgraph what-if level.txt --edits all --where \"dead_ends = 0\"    what removes its dead ends";

/// A table of this size is announced before the work starts.
const LARGE_TABLE_BYTES: usize = 20_000_000;

/// Print the effect of every small edit to a board, as CSV
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct WhatIf {
    #[command(flatten)]
    input: BoardArgs,

    /// The kinds of edit to try [default: adding and removing walls, and thin walls if it has any]
    #[arg(
        long,
        value_name = "A,B",
        value_delimiter = ',',
        value_parser = PossibleValuesParser::new(EditKind::ALL.iter().map(|kind| kind.name()).chain(["all"]))
    )]
    edits: Vec<String>,

    /// Keep the rows for which this holds, as for `batch`
    #[arg(long = "where", value_name = "CONDITION", value_parser = condition(Column::of_edits))]
    conditions: Vec<Condition>,

    /// Order the rows by a column, smallest first
    #[arg(long, value_name = "COLUMN", value_parser = column(Column::of_edits))]
    sort: Option<Column>,

    /// Sort largest first
    #[arg(long, requires = "sort")]
    reverse: bool,

    #[command(flatten)]
    measures: MeasureArgs,
}

impl WhatIf {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let console = context.console;
        let chosen = self.input.read(context)?;
        let kinds = self.kinds(&chosen.board);
        let what_if = console.counting_states("solving", || {
            design::WhatIf::new(&chosen.board, &kinds, context.budget)
        });
        let what_if = what_if.map_err(|error| chosen.failure(&error))?;
        let edits = what_if.rows_at_most();
        let bytes = edits.saturating_mul(chosen.board.layout().len() + 50);
        if bytes >= LARGE_TABLE_BYTES {
            console.note(&format!(
                "trying up to {} edits, whose rows take about {} MB",
                grouped(edits),
                grouped(bytes / 1_000_000)
            ));
        }

        let query = Query {
            shown: design::WhatIf::columns(),
            conditions: self.conditions.clone(),
            sort: self.sort,
            reverse: self.reverse,
            distinct: false,
            settings: self.measures.settings(),
        };
        let mut rows = RowWriter::new(
            RowFormat::Csv,
            query.shown.iter().map(|column| column.name()).collect(),
            console.stdout(),
        )?;
        let mut selection = Selection::new(&query);
        let mut omissions = Omissions::default();
        console.counting_boards("done", || {
            what_if.run(&query, context.runner(), |row| {
                omissions.add(&row.figures.omissions);
                if let Some(error) = &row.error {
                    console.report(&Failure::from_error(error).about(&row.edit.to_string()));
                }
                if let Some((values, ())) = selection.offer(row.figures, ()) {
                    rows.write(&values, None)?;
                }
                if row.is_last_for_now { rows.flush() } else { Ok(()) }
            })
        })?;
        selection.finish().into_iter().try_for_each(|(_, values, ())| rows.write(&values, None))?;
        omissions.note(console);
        note_if_long("the table", rows.rows, console);
        Ok(rows.finish()?)
    }

    fn kinds(&self, board: &Board) -> Vec<EditKind> {
        let is_named = |name: &str| self.edits.iter().any(|given| given == name);
        let mut kinds: Vec<EditKind> =
            EditKind::ALL.iter().copied().filter(|kind| is_named(kind.name())).collect();
        if is_named("all") {
            kinds.extend(EditKind::all_for(board));
        }
        if kinds.is_empty() { EditKind::usual_for(board) } else { kinds }
    }
}
