use std::path::PathBuf;

use crate::{
    cli::{
        Context, args::MoveLimit, failure::Failure, one_board::BoardArgs, ranking::note_if_long,
        report_folder::ReportFolder, summary_text::summary_text,
    },
    export::ReportFile,
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph analyze --example
  tiltgraph analyze level.txt --out report    then open report/report.html
  tiltgraph analyze pack.txt --board 3 --json";

/// Summarise one board, and write its tables, pictures and playable page
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Analyze {
    #[command(flatten)]
    input: BoardArgs,

    /// Print the summary as JSON
    #[arg(long)]
    json: bool,

    /// Also write the report folder: CSV tables, DOT, SVG and report.html
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: Option<PathBuf>,

    #[command(flatten)]
    limit: MoveLimit,
}

impl Analyze {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let console = context.console;
        let chosen = self.input.read(context)?;
        let title = chosen.title.as_deref();
        let prepare = |folder| ReportFolder::prepare(folder, &self.input.source(), console);
        let folder = self.out.as_deref().map(prepare).transpose()?;

        let afterwards = if folder.is_some() { "measuring and writing" } else { "measuring" };
        let analysis = console.counting_states(afterwards, || {
            let analysis = chosen.analyze(context)?.with_move_limit(self.limit.move_limit);
            analysis.measure_all();
            folder.map_or(Ok(()), |folder| folder.write(&analysis, title))?;
            Ok::<_, Failure>(analysis)
        })?;

        if self.json {
            ReportFile::Summary.write(&analysis, console.stdout())?;
        } else {
            console.print_styled(&summary_text(&analysis, title))?;
        }
        analysis.omissions().into_iter().for_each(|note| console.note(note));
        if let Some(folder) = &self.out {
            note_if_long(ReportFile::OptimalMoves.name(), analysis.states(), console);
            note_if_long(ReportFile::DeadEnds.name(), analysis.dead_ends(), console);
            note_if_long(ReportFile::Transitions.name(), analysis.transitions(), console);
            let page = folder.join(ReportFile::Html.name());
            console.note(&format!("wrote the report; open {} to play the board", page.display()));
        }
        Ok(())
    }
}
