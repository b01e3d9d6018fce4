//! `tiltgraph audit`: judges the order of some levels, and sums up playtesters' results.

use std::path::{Path, PathBuf};

use super::EndHelp;
use crate::{
    AuditBuilder, AuditPage, PackFile, Table, TableKind,
    cli::{
        Context,
        failure::Failure,
        files::Output,
        flags::{flag, flags},
        many_boards::{InputArgs, Inputs},
        notes::Omissions,
        source::Source,
        table_args::{SHAPING_OPTIONS, TABLE_FORMATS, TableArgs, columns_of},
    },
    options::Settings,
};

const AFTER_HELP: &str = "\
Columns: those of `batch`, and level, rank and placed. --results adds players, solved, seconds,
surprise, wrong_turn and wrong_turn_players.

Examples:
  tiltgraph audit levels.txt --where \"placed = early\"
  tiltgraph audit book --results results --sort surprise --reverse
  tiltgraph audit book --results results --out audit.html";

#[derive(clap::Args)]
#[command(mut_arg("columns", columns_of(TableKind::Audit)))]
#[command(mut_arg("paths", |paths| paths.help("Board files, pack folders, or folders to search for .txt and .in files [default: standard input]")))]
#[command(mut_arg("out", |out| out.help("Write to this file; a name that ends in .html gives a page in place of the table")))]
#[command(args = flags(Settings::OPTIONS, Some("Measures")), end_help_with = AFTER_HELP)]
pub struct Audit {
    #[command(flatten)]
    input: InputArgs,

    /// A playtester's CSV file from a pack's page, or a folder of them; repeat it to add more
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    results: Vec<PathBuf>,

    /// The heading of the page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    #[command(flatten)]
    table: TableArgs,
}

/// The levels that one path on the command line stands for.
enum Levels<'a> {
    Pack(&'a Path),
    Files(Box<Inputs>),
}

impl Audit {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let (console, out) = (context.console, self.table.out.as_deref());
        let is_page = self.is_page(context)?;
        let kind = if self.results.is_empty() { TableKind::Audit } else { TableKind::Playtest };
        let table = self.table.table(kind, context).map_err(|failure| {
            match self.table.table(TableKind::Playtest, context) {
                Ok(_) => Failure::usage("that column needs playtesters' results")
                    .with_help("add --results"),
                Err(_) => failure,
            }
        })?;

        let mut builder = AuditBuilder::new();
        // A shell expands `--results folder/*.csv` so that all but the first file look like levels.
        let is_results = |path: &PathBuf| {
            let is_csv = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv"));
            is_csv && !self.results.is_empty() && AuditBuilder::new().add_results(path).is_ok()
        };
        let (more_results, paths): (Vec<_>, Vec<_>) =
            self.input.paths.iter().cloned().partition(is_results);
        let levels = self.find_levels(&paths, context);
        let mut sources: Vec<Source> = levels.iter().flat_map(Levels::sources).collect();
        for path in self.results.iter().chain(&more_results) {
            sources.extend(builder.add_results(path)?.into_iter().map(Source::File));
        }
        let formats = [TABLE_FORMATS, &["html", "htm"]].concat();
        let mut output = Output::open(out, &formats, &Vec::from_iter(&sources), console)?;
        let earlier = out.filter(|path| path.is_file());
        for levels in &levels {
            levels.add_to(&mut builder, earlier, context)?;
        }
        if is_page {
            AuditPage::check_size(builder.level_count())?;
        }

        let audit = console.counting_boards("done", || builder.finish(&table, context.budget))?;
        audit.warnings().iter().for_each(|(file, warning)| console.warn_at(file, warning));
        for fault in audit.faults() {
            console.report(&Failure::of_board(&fault.error, &fault.file, fault.line));
        }
        let mut omissions = Omissions::default();
        audit.rows().for_each(|row| omissions.add(row.omissions()));
        omissions.note(console);

        let written = if is_page {
            let mut page = AuditPage::new(&audit, context.budget)?;
            if let Some(title) = &self.title {
                page = page.title(title);
            }
            page.write(&mut output.writer)
        } else {
            self.table.write_all(&table, &mut output.writer, console, |writer| {
                audit.rows().try_for_each(|row| writer.write(row))
            })
        };
        output.finish(written)
    }

    /// Returns whether `--out` asks for the page. Fails if an option does not suit that choice.
    fn is_page(&self, context: &Context) -> Result<bool, Failure> {
        let extension = self.table.out.as_deref().and_then(Path::extension).unwrap_or_default();
        let is_page = ["html", "htm"].iter().any(|end| extension.eq_ignore_ascii_case(end));
        let mut for_tables = SHAPING_OPTIONS.into_iter().chain([Table::WHERE.name]);
        match for_tables.find(|name| context.options.has_name(name)) {
            Some(name) if is_page => Err(Failure::usage(format!(
                "{} applies to a table, and not to the page",
                flag(name, None)
            ))),
            _ if self.title.is_some() && !is_page => {
                Err(Failure::usage("--title applies to the page, and not to a table")
                    .with_help("give --out a name that ends in .html"))
            }
            _ => Ok(is_page),
        }
    }

    fn find_levels<'a>(&self, paths: &'a [PathBuf], context: &Context) -> Vec<Levels<'a>> {
        let is_pack = |path: &PathBuf| self.input.board.is_none() && AuditBuilder::is_pack(path);
        if paths.is_empty() {
            return vec![Levels::Files(self.input.find_in(paths, context).into())];
        }
        for path in
            paths.iter().filter(|path| PackFile::ALL.iter().any(|file| path.ends_with(file.name())))
        {
            if path.parent().is_some_and(AuditBuilder::is_pack) {
                let note = "is judged as one file; to judge each named tier by itself, give the pack's folder";
                context.console.note(&format!("{} {note}", path.display()));
            }
        }
        let runs = paths.chunk_by(|a, b| !is_pack(a) && !is_pack(b));
        runs.map(|paths| match is_pack(&paths[0]) {
            true => Levels::Pack(&paths[0]),
            false => Levels::Files(self.input.find_in(paths, context).into()),
        })
        .collect()
    }
}

impl Levels<'_> {
    fn sources(&self) -> Vec<Source> {
        match self {
            Self::Pack(folder) => {
                PackFile::ALL.iter().map(|file| Source::File(folder.join(file.name()))).collect()
            }
            Self::Files(inputs) => inputs.sources().into_iter().cloned().collect(),
        }
    }

    /// Reads the levels into `builder`. If the run would replace the `earlier` output, it fails
    /// unless every named file could be read, and some board is valid.
    fn add_to(
        &self,
        builder: &mut AuditBuilder,
        earlier: Option<&Path>,
        context: &Context,
    ) -> Result<(), Failure> {
        let inputs = match self {
            Self::Pack(folder) => return Ok(builder.add_pack(folder)?),
            Self::Files(inputs) => inputs,
        };
        inputs.read(context, |item| builder.add_level(item.file_name(), item.entry.clone()))?;
        earlier.map_or(Ok(()), |earlier| inputs.check_any_board(earlier))
    }
}
