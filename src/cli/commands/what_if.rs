use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{
    analysis::{Analysis, Field, Value},
    board::Board,
    cli::{
        Context,
        columns::Figures,
        failure::Failure,
        one_board::BoardArgs,
        ranking::{Omissions, Ranking, note_if_long},
    },
    design::{Edit, EditKind, edits},
    error::Error,
    export::Table,
    graph::{Budget, StateGraph, solve_within},
};

const COLUMNS: [&str; 11] = [
    "edit",
    "cell",
    "to_cell",
    "layout",
    "change",
    "solvable",
    "optimal_moves",
    "optimal_solutions",
    "states",
    "dead_ends",
    "player_moves",
];

const EXAMPLES: &str = "\
To apply an edit, give its layout to any command in place of a file name.

Examples:
  tiltgraph what-if level.txt --sort change --reverse | head    what makes it longest
  tiltgraph what-if level.txt --edits all --sort dead_ends      what removes its dead ends";

/// Print the effect of every small edit to a board, as CSV
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct WhatIf {
    #[command(flatten)]
    input: BoardArgs,

    /// The kinds of edit to try
    #[arg(
        long,
        value_name = "A,B",
        value_delimiter = ',',
        default_value = "add_wall,remove_wall",
        value_parser = PossibleValuesParser::new(EditKind::ALL.map(EditKind::name).into_iter().chain(["all"]))
    )]
    edits: Vec<String>,

    /// Order the rows by a column, smallest first
    #[arg(
        long,
        value_name = "COLUMN",
        value_parser = PossibleValuesParser::new(COLUMNS).try_map(|name| {
            COLUMNS.iter().position(|&column| column == name).ok_or("no such column")
        })
    )]
    sort: Option<usize>,

    /// Sort largest first
    #[arg(long, requires = "sort")]
    reverse: bool,
}

impl WhatIf {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let console = context.console;
        let chosen = self.input.read(context)?;
        let board = &chosen.board;
        let is_wanted =
            |kind: &EditKind| self.edits.iter().any(|name| name == "all" || name == kind.name());
        let kinds: Vec<EditKind> = EditKind::ALL.into_iter().filter(is_wanted).collect();
        let original =
            console.counting_states("solving", || solve_within(board, usize::MAX, context.budget));
        let original =
            original.map_err(|error| chosen.failure(&error))?.map(|solution| solution.len());

        let mut table = Table::new(console.stdout(), COLUMNS)?;
        let mut ranking = Ranking::new(self.reverse, |values: Vec<Value>| table.row(&values));
        let mut omissions = Omissions::default();
        let jobs = edits(board, &kinds).map(|edit| (edit, edit.apply(board)));
        let work = |(_, edited): &(Edit, Board), budget: Budget| measure(edited, original, budget);
        let emit = |(edit, edited): (Edit, Board), figures: Result<Figures, Error>| {
            let [at, to] =
                [Some(edit.at), edit.to].map(|index| Some(board.cell(index?).to_string()));
            let mut values = vec![
                edit.kind.name().to_owned().into(),
                at.into(),
                to.into(),
                edited.layout().into(),
            ];
            match figures {
                Ok(figures) => {
                    omissions.add(&figures.omissions);
                    values.extend(figures.values);
                }
                Err(error) => {
                    let to = edit.to.map_or(String::new(), |to| format!(" to {}", board.cell(to)));
                    let subject = format!("{} {}{to}", edit.kind.name(), board.cell(edit.at));
                    console.report(&Failure::from_error(&error).about(&subject));
                    values.resize(COLUMNS.len(), Value::Absent);
                }
            }
            ranking.push(self.sort.map(|column| values[column].clone()), values)
        };
        console.counting_boards("done", || context.runner().run(jobs, work, emit))?;
        let rows = ranking.finish()?;
        table.finish()?;
        omissions.note(console);
        note_if_long("the table", rows, console);
        Ok(())
    }
}

/// The columns from `change` on.
fn measure(board: &Board, original: Option<usize>, budget: Budget) -> Result<Figures, Error> {
    let analysis = Analysis::new(StateGraph::explore_within(board, budget)?);
    let change = analysis
        .optimal_moves()
        .zip(original)
        .map(|(new, old)| Value::Change(new as i64 - old as i64));
    let fields = COLUMNS.into_iter().filter_map(Field::named).map(|field| field.value(&analysis));
    let values = [change.into()].into_iter().chain(fields).collect();
    Ok(Figures { values, omissions: analysis.omissions() })
}
