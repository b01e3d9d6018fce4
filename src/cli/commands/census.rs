//! `tiltgraph census`: counts the boards of a family, whole or in shards, and merges shards.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use indicatif::HumanDuration;

use crate::{
    Counts, ErrorKind, Family, Format, Survey, Table, Value,
    cli::{
        Context,
        commands::EndHelp,
        console::Console,
        failure::Failure,
        files::{Companion, Output},
        flags::{AFTER_FLAGS, flags},
        source::Source,
        table_args::{SHAPING_OPTIONS, TABLE_FORMATS, TableArgs},
    },
    support::wording::counted,
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph census --size 7x7 --out 7x7.csv
  tiltgraph census --size 6x6 --by dead_ends --where solvable=true
  tiltgraph census --family thinkfun --hardest
  tiltgraph census --size 7x8 --max-boards 1e13 --shard 3/16 --out shards/3.csv
  tiltgraph census --merge shards/*.csv";

/// The suffix that turns the name of the `--out` file into that of its progress file.
const PROGRESS_SUFFIX: &str = ".tiltgraph-progress";

#[derive(clap::Args)]
#[command(args = flags(Survey::OPTIONS, None), args = flags(Family::OPTIONS, Some("The family")))]
#[command(mut_arg("where", |option| option.help(r#"Count only the boards that meet this condition, such as "assists >= 1"; if it is repeated, all must hold"#)))]
#[command(mut_arg("out", |option| option.help("Write to this file, and save progress beside it, so that running the same command again resumes the census")))]
#[command(next_display_order = AFTER_FLAGS, end_help_with = EXAMPLES)]
pub struct Census {
    /// Print a board that needs the most moves, in place of the table
    #[arg(long, conflicts_with_all = ["shard", "by"], conflicts_with_all = SHAPING_OPTIONS)]
    hardest: bool,

    /// Count only shard K of N, where K is from 1 to N
    #[arg(long, value_name = "K/N", conflicts_with_all = SHAPING_OPTIONS, value_parser = parse_shard)]
    shard: Option<(u32, u32)>,

    /// Merge the tables of all N shards into one
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["by", "shard", "move_limit"], conflicts_with_all = Family::OPTIONS.iter().map(|spec| spec.name), value_hint = clap::ValueHint::FilePath)]
    merge: Vec<PathBuf>,

    #[command(flatten)]
    table: TableArgs,
}

fn parse_shard(text: &str) -> Result<(u32, u32), &'static str> {
    let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    numbers.filter(|(k, n)| (1..=*n).contains(k)).ok_or("write K/N, with K from 1 to N")
}

impl Census {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let console = context.console;
        let format = self.table.format();
        if self.shard.is_some() && format != Format::Csv {
            return Err(Failure::usage("a shard is a CSV file, so its name cannot end in .json"));
        }
        let inputs: Vec<Source> = self.merge.iter().cloned().map(Source::File).collect();
        let open = || {
            Output::open(
                self.table.out.as_deref(),
                TABLE_FORMATS,
                &Vec::from_iter(&inputs),
                console,
            )
        };
        if !self.merge.is_empty() {
            let (output, counts) = (open()?, self.merged()?);
            let table = counts.table().with_options(context.options)?.format(format);
            return self.write(&counts, &table, output, context);
        }

        let (survey, table) = Survey::from_options(context.options, self.shard)?;
        let table = table.format(format);
        let output = open()?;
        let progress = output.companion(PROGRESS_SUFFIX);
        let counts = count(&survey, progress.as_ref(), context)?;
        let progress = progress.map(|file| file.path());
        self.write(&counts, &table, output, context)?;
        // A short census ends before it has saved any progress, so the file may not exist.
        _ = progress.map(fs::remove_file);
        Ok(())
    }

    fn merged(&self) -> Result<Counts, Failure> {
        let mut shards = Vec::new();
        for path in &self.merge {
            let name = path.display().to_string();
            let file = File::open(path).map_err(|error| Failure::cannot_read(&error));
            let shard = file.and_then(|file| Ok(Counts::read(file)?));
            shards.push((name.clone(), shard.map_err(|failure| failure.about(&name))?));
        }
        Ok(Counts::merge(shards)?)
    }

    fn write(
        &self,
        counts: &Counts,
        table: &Table,
        mut output: Output,
        context: &Context,
    ) -> Result<(), Failure> {
        let console = context.console;
        if self.shard.is_some() {
            let written = counts.write(&mut output.writer);
            return output.finish(written);
        }
        if !self.hardest {
            let written = self.table.write_all(table, &mut output.writer, console, |writer| {
                counts.rows(table).try_for_each(|row| writer.write(row))
            });
            return output.finish(written);
        }
        let which =
            if context.options.has(&Table::WHERE) { "that matches" } else { "of this family" };
        let counts = counts.filtered(table);
        let hardest =
            counts.highest("optimal_moves").map_err(|error| error.in_option("hardest"))?;
        let Some((Value::Count(moves), boards, example)) = hardest else {
            console.note(&format!("no board {which} can be won"));
            return Ok(());
        };
        let written = write!(output.writer, "{example}");
        output.finish(written)?;
        let (moves, boards) = (counted(moves, "move"), counted(boards, "board"));
        console.note(&format!("{moves} is the proven maximum, reached by {boards}"));
        Ok(())
    }
}

/// Runs the census. If there is a `progress` file, resumes from it and keeps it up to date.
fn count(
    survey: &Survey,
    progress: Option<&Companion>,
    context: &Context,
) -> Result<Counts, Failure> {
    let console = context.console;
    let earlier = progress.map(|file| earlier_counts(survey, file, console)).transpose()?.flatten();
    let fraction_before = earlier.as_ref().map_or(0.0, Counts::share_done);
    let describe = |elapsed| time_left(fraction_before, console.progress.share_done(), elapsed);
    let counted = console.with_progress(describe, || {
        let Some(file) = progress else { return survey.count(context.budget) };
        let mut has_failed = false;
        survey.resume(earlier, context.budget, |counts| {
            if let Err(error) = file.replace(|out| counts.write(out))
                && !std::mem::replace(&mut has_failed, true)
            {
                console
                    .note(&format!("cannot save progress in {}: {error}", file.path().display()));
            }
        })
    });
    counted.map_err(|error| match error.kind() {
        ErrorKind::TooManyStates => Failure::from(error).about("on one set of walls"),
        _ => error.into(),
    })
}

/// Reads the progress that an earlier run saved. If this census cannot use that progress, it fails
/// instead of overwriting the file, which may hold days of work.
fn earlier_counts(
    survey: &Survey,
    progress: &Companion,
    console: &Console,
) -> Result<Option<Counts>, Failure> {
    let path = progress.path();
    let name = path.display();
    let counts = match File::open(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => Err(Failure::cannot_read(&error)),
        Ok(file) => Counts::read(file).map_err(Failure::from),
    };
    let remedy = "give --out another name, or delete that file to start again";
    let counts = counts.map_err(|failure| failure.about(&name.to_string()).with_help(remedy))?;
    let percentage = 100.0 * counts.share_done();
    if !survey.can_resume(&counts) {
        let cause =
            format!("{name} holds {percentage:.1}% of another census: {}", counts.describe());
        return Err(
            Failure::bad_input(cause).with_help(format!("finish that census first, {remedy}"))
        );
    }
    console.note(&format!("resuming from {percentage:.1}%, which is saved in {name}"));
    Ok(Some(counts))
}

/// Returns the text of the progress line. `fraction` is how much of the census is done, and
/// `before` is how much an earlier run had done.
fn time_left(before: f64, fraction: f64, elapsed: Duration) -> String {
    if fraction <= before {
        return "counting".to_owned();
    }
    let seconds = elapsed.as_secs_f64() * (1.0 - fraction) / (fraction - before);
    let left = Duration::try_from_secs_f64(seconds).unwrap_or_default();
    format!("{:.1}% counted, about {} left", 100.0 * fraction, HumanDuration(left))
}
