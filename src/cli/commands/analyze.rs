//! `tiltgraph analyze`: prints the summary of one board, and can write its report folder.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;

use crate::{
    Analysis, ReportFile, Text,
    cli::{
        Context,
        commands::EndHelp,
        failure::Failure,
        files::{Folder, ForceArgs, Names},
        notes::note_if_long,
        one_board::BoardArgs,
        values::JsonArgs,
    },
    support::wording::grouped,
};
use crate::{
    cli::flags::{flag, flags},
    options::Settings,
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph analyze --example
  tiltgraph analyze level.txt --out report    then open report/report.html
  tiltgraph analyze large.txt --out report --skip transitions.csv,dead_ends.csv
  tiltgraph analyze pack.txt --board 3 --json";

/// A table of at least this size is announced before it is written.
const LARGE_TABLE_BYTES: u64 = 100_000_000;

#[derive(clap::Args)]
#[command(args = flags(Settings::OPTIONS, Some("Measures")))]
#[command(end_help_with = EXAMPLES)]
pub struct Analyze {
    #[command(flatten)]
    input: BoardArgs,

    #[command(flatten)]
    format: JsonArgs,

    /// Also write the report folder: CSV tables, DOT, SVG and report.html
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: Option<PathBuf>,

    /// Leave these files out of the report, and remove any earlier versions of them
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',', requires = "out", value_parser = PossibleValuesParser::new(names()))]
    skip: Vec<String>,

    #[command(flatten)]
    force: ForceArgs,
}

fn names() -> Vec<&'static str> {
    ReportFile::ALL.iter().map(|file| file.name()).collect()
}

impl Analyze {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let console = context.console;
        let settings = Settings::from_options(context.options)?;
        let chosen = self.input.read(context)?;
        let folder = self.out.as_deref().map(|path| self.prepare(path, context)).transpose()?;

        let later_stage = if folder.is_some() { "measuring and writing" } else { "measuring" };
        let analysis = console.counting_states(later_stage, || {
            let analysis = chosen.analyze(context)?.with_settings(settings);
            let measured = match folder {
                Some(_) => analysis.measure_for_tables(),
                None if self.format.is_json() => analysis.measure_all(),
                None => analysis.measure_as_shown(),
            };
            measured.map_err(|error| chosen.failure(&error))?;
            if let Some(folder) = folder {
                announce_large_tables(&analysis, &folder, context);
                folder.write(console, |name, out| {
                    let file = ReportFile::ALL.iter().find(|file| file.name() == name);
                    file.expect("it is one of the names").write(&analysis, out)
                })?;
            }
            Ok::<_, Failure>(analysis)
        })?;

        if self.format.is_json() {
            ReportFile::Summary.write(&analysis, console.stdout())?;
        } else {
            console.print(&Text::summary(&analysis)?)?;
        }
        for omission in analysis.omissions() {
            console.note(&omission.advice().spelled(flag));
        }
        if let Some(folder) = self.out.as_ref().filter(|_| !self.skips(ReportFile::Html.name())) {
            let page = folder.join(ReportFile::Html.name());
            console.note(&format!("wrote the report; open {} to play the board", page.display()));
        }
        Ok(())
    }

    fn skips(&self, name: &str) -> bool {
        self.skip.iter().any(|skipped| skipped == name)
    }

    /// Prepares the report folder at `path`. If one of the report's files is the input, it is left
    /// untouched.
    fn prepare(&self, path: &Path, context: &Context) -> Result<Folder<'static>, Failure> {
        let mut own = Names::default();
        for name in names() {
            let file = path.join(name);
            if self.input.source().is_file(&file) {
                let file = file.display();
                context.console.note(&format!("{file} is the input, so it is kept as it is"));
                own.inputs.push(name);
            } else if self.skips(name) {
                own.skipped.push(name);
            } else {
                own.written.push(name);
            }
        }
        Folder::prepare(path, own, self.force.force)
    }
}

fn announce_large_tables(analysis: &Analysis, folder: &Folder, context: &Context) {
    for &file in ReportFile::ALL.iter().filter(|file| folder.will_write(file.name())) {
        let (name, (rows, bytes)) = (file.name(), file.size(analysis).unwrap_or_default());
        if bytes >= LARGE_TABLE_BYTES {
            let megabytes = grouped(bytes / 10_000_000 * 10);
            context.console.note(&format!(
                "{name} will take about {megabytes} MB; --skip {name} leaves it out"
            ));
        }
        note_if_long(name, rows, context.console);
    }
}
