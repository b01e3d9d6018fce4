use std::{fs::File, io::Write, path::PathBuf, sync::atomic::Ordering, time::Duration};

use indicatif::HumanDuration;

use crate::{
    cli::{
        Context,
        failure::Failure,
        family_args::FamilyArgs,
        files::Output,
        source::Source,
        table_args::{SHAPING_OPTIONS, TableArgs, finish_table},
        values::number,
    },
    design::{
        self, OfCensus,
        census::{Progress, Shard, merge},
    },
    error::{Error, ErrorKind},
    export::{RowFormat, offer_census, read_shard, write_shard},
    wording::counted,
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph census --size 7x7 --out 7x7.csv
  tiltgraph census --family thinkfun --hardest
  tiltgraph census --size 7x8 --max-boards 1e13 --shard 3/16 --out 3.csv
  tiltgraph census --merge 1.csv 2.csv 3.csv";

/// Count every board of a family by its optimal moves, and prove the hardest
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("which").args(["size", "family", "merge"]).required(true).multiple(true))]
pub struct Census {
    /// Print the example with the most moves, in place of the table
    #[arg(long, conflicts_with = "shard", conflicts_with_all = SHAPING_OPTIONS)]
    hardest: bool,

    /// Do only share K of N, from 1
    #[arg(long, value_name = "K/N", conflicts_with_all = SHAPING_OPTIONS)]
    shard: Option<Shard>,

    /// Put the tables of all N shares together
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["FamilyArgs", "shard"], value_hint = clap::ValueHint::FilePath)]
    merge: Vec<PathBuf>,

    /// Refuse a larger family
    #[arg(long, value_name = "N", default_value = "1e12", value_parser = number(1..=u64::MAX))]
    max_boards: u64,

    #[command(flatten)]
    family: FamilyArgs,

    #[command(flatten)]
    table: TableArgs<OfCensus>,
}

impl Census {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let inputs: Vec<Source> = self.merge.iter().cloned().map(Source::File).collect();
        let mut output = Output::open(
            self.table.out.as_deref(),
            &inputs.iter().collect::<Vec<_>>(),
            context.console,
        )?;
        let census = if self.merge.is_empty() { self.count(context)? } else { self.merged()? };
        if let Some(shard) = self.shard {
            let written =
                write_shard(census.rows(), shard, &self.family.get(true), &mut output.writer);
            return output.finish(written);
        }
        if !self.hardest {
            // Release 1.1 wrote CSV whatever the file was called.
            let format = self.table.given_format().unwrap_or(RowFormat::Csv);
            let query = self.table.query(format);
            let mut table = self.table.writer(&query, format, &mut output.writer)?;
            let offered = offer_census(census.rows(), &query, &mut table);
            let written = offered.and_then(|()| finish_table(table, format, context.console));
            return output.finish(written);
        }
        let Some(row) = census.hardest() else {
            context.console.note("no board of this family can be won");
            return Ok(());
        };
        let written = write!(output.writer, "{}", row.example);
        output.finish(written)?;
        let boards: u64 = census
            .rows()
            .iter()
            .filter(|other| other.optimal_moves == row.optimal_moves)
            .map(|row| row.boards)
            .sum();
        let moves = counted(row.optimal_moves.unwrap_or_default(), "move");
        context.console.note(&format!(
            "{moves} is the proven maximum, reached by {}",
            counted(boards, "board")
        ));
        Ok(())
    }

    fn count(&self, context: &Context) -> Result<design::Census, Failure> {
        let (family, shard) = (self.family.get(true), self.shard.unwrap_or(Shard::WHOLE));
        family.check()?;
        let progress = Progress::default();
        let count = || {
            design::Census::count_shard(&family, shard, self.max_boards, context.budget, &progress)
        };
        context.console.with_progress(|elapsed| time_left(&progress, elapsed), count).map_err(
            |error| match error.kind() {
                ErrorKind::TooLarge
                    if family.boards().is_some_and(|boards| boards <= u64::MAX.into()) =>
                {
                    Failure::from(error).with_help(
                        "narrow it with --walls or --hole, or raise --max-boards and use --shard",
                    )
                }
                ErrorKind::TooLarge => {
                    Failure::from(error).with_help("narrow it with --walls or --hole")
                }
                ErrorKind::TooManyStates => Failure::from(error).about("with all its placements"),
                _ => error.into(),
            },
        )
    }

    fn merged(&self) -> Result<design::Census, Failure> {
        let mut tables = Vec::new();
        for path in &self.merge {
            let name = path.display().to_string();
            let table = File::open(path).map_err(Error::unreadable).and_then(read_shard);
            tables.push((name.clone(), table.map_err(|error| Failure::from(error).about(&name))?));
        }
        Ok(merge(tables)?)
    }
}

fn time_left(progress: &Progress, elapsed: Duration) -> String {
    let (done, units) =
        (progress.units_done.load(Ordering::Relaxed), progress.units.load(Ordering::Relaxed));
    if done == 0 {
        return "counting".to_owned();
    }
    let share = done as f64 / units as f64;
    format!(
        "{:.1}% counted, about {} left",
        100.0 * share,
        HumanDuration(elapsed.mul_f64((1.0 / share - 1.0).max(0.0)))
    )
}
