use std::{fs::File, io::Write, path::PathBuf, time::Duration};

use indicatif::HumanDuration;

use crate::{
    Error, ErrorKind, Family, Format, Shard, TableKind,
    cli::{
        Context,
        failure::Failure,
        family_args::FamilyArgs,
        files::Output,
        source::Source,
        table_args::{SHAPING_OPTIONS, TableArgs, columns_of},
        values::number,
    },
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
#[command(mut_arg("columns", columns_of(TableKind::Census)))]
pub struct Census {
    /// Print the example with the most moves, in place of the table
    #[arg(long, conflicts_with = "shard", conflicts_with_all = SHAPING_OPTIONS)]
    hardest: bool,

    /// Do only share K of N, from 1
    #[arg(long, value_name = "K/N", conflicts_with_all = SHAPING_OPTIONS, value_parser = parse_share)]
    shard: Option<(u32, u32)>,

    /// Put the tables of all N shares together
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["FamilyArgs", "shard"], value_hint = clap::ValueHint::FilePath)]
    merge: Vec<PathBuf>,

    /// Refuse a larger family
    #[arg(long, value_name = "N", default_value = "1e12", value_parser = number(1..=u64::MAX))]
    max_boards: u64,

    #[command(flatten)]
    family: FamilyArgs,

    #[command(flatten)]
    table: TableArgs,
}

fn parse_share(text: &str) -> Result<(u32, u32), &'static str> {
    let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    numbers.filter(|(k, n)| (1..=*n).contains(k)).ok_or("write K/N, with K from 1 to N")
}

impl Census {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        // Release 1.1 wrote CSV whatever the file was called.
        let format = self.table.given_format().unwrap_or(Format::Csv);
        let table = self.table.table(TableKind::Census, format)?;
        let inputs: Vec<Source> = self.merge.iter().cloned().map(Source::File).collect();
        let mut output = Output::open(
            self.table.out.as_deref(),
            &inputs.iter().collect::<Vec<_>>(),
            context.console,
        )?;
        if let Some((number, shares)) = self.shard {
            let shard =
                self.count(context, |family| Shard::count(family, number, shares, context.budget))?;
            let written = shard.write(&mut output.writer);
            return output.finish(written);
        }
        let census = if self.merge.is_empty() {
            self.count(context, |family| crate::Census::count_within(family, context.budget))?
        } else {
            self.merged()?
        };
        if !self.hardest {
            let rows = census.table_rows(&table);
            let written = self.table.write_all(&table, rows, &mut output.writer, context.console);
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

    fn count<T>(
        &self,
        context: &Context,
        count: impl FnOnce(&Family) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        let (console, family) = (context.console, self.family.get(true));
        family.check()?;
        crate::Census::check(&family, self.max_boards).map_err(|error| {
            Failure::from(error).with_help(match family.boards().map(u64::try_from) {
                Some(Ok(_)) => {
                    "narrow it with --walls or --hole, or raise --max-boards and use --shard"
                }
                _ => "narrow it with --walls or --hole",
            })
        })?;
        let describe = |elapsed| time_left(console.progress.share_done(), elapsed);
        console.with_progress(describe, || count(&family)).map_err(|error| match error.kind() {
            ErrorKind::TooManyStates => Failure::from(error).about("with all its placements"),
            _ => error.into(),
        })
    }

    fn merged(&self) -> Result<crate::Census, Failure> {
        let mut shards = Vec::new();
        for path in &self.merge {
            let name = path.display().to_string();
            let file = File::open(path).map_err(|error| Failure::cannot_read(&error));
            let shard = file.and_then(|file| Ok(Shard::read(file)?));
            shards.push((name.clone(), shard.map_err(|failure| failure.about(&name))?));
        }
        Ok(crate::Census::merge(shards)?)
    }
}

fn time_left(share: f64, elapsed: Duration) -> String {
    if share == 0.0 {
        return "counting".to_owned();
    }
    format!(
        "{:.1}% counted, about {} left",
        100.0 * share,
        HumanDuration(elapsed.mul_f64((1.0 / share - 1.0).max(0.0)))
    )
}
