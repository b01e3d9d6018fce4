use std::{
    ffi::OsString,
    io::{self, Write},
    path::PathBuf,
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

use super::cases::TestSetArgs;
use crate::{
    Text,
    cli::{
        Context,
        failure::{Failure, Status},
        files::Output,
        program::Program,
        signals,
        source::Source,
        values::JsonArgs,
    },
    wording::counted,
};

const EXAMPLES: &str = "\
The program gets one board on standard input in each run. It runs unconfined, with your rights.

Examples:
  tiltgraph stress -- ./a.out
  tiltgraph stress -- java Main
  tiltgraph stress --judge 15644 --out failed.txt -- python3 main.py";

/// Find a small board on which a program fails, and name its mistake
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Stress {
    #[command(flatten)]
    set: TestSetArgs,

    /// The time for one run
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    timeout: Duration,

    #[command(flatten)]
    format: JsonArgs,

    /// Save the shrunken board in this file
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    out: Option<PathBuf>,

    /// The program and its arguments. No shell is involved
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true, value_hint = clap::ValueHint::CommandWithArguments)]
    program: Vec<OsString>,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("write a number of seconds above 0")
}

impl Stress {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let console = context.console;
        // `--out main.py` must not cost the entrant their program.
        let own_files: Vec<Source> =
            self.program.iter().map(|word| Source::File(word.into())).collect();
        let open = |path| Output::open(Some(path), &own_files.iter().collect::<Vec<_>>(), console);
        let output = self.out.as_deref().map(open).transpose()?;
        let set = self.set.get();

        let program =
            Program { words: &self.program, timeout: self.timeout, cancel: signals::hold_back() };
        let runs = AtomicUsize::new(0);
        let run =
            |board: &_| program.run(board).inspect(|_| _ = runs.fetch_add(1, Ordering::Relaxed));
        let describe = |_| format!("{} run", counted(runs.load(Ordering::Relaxed), "board"));
        let finding = match console.with_progress(describe, || set.stress(run)) {
            Ok(finding) => finding,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            Err(error) => {
                let message = format!("cannot start {}: {error}", self.program[0].display());
                let examples = "`./a.out`, `java Main` or `python3 main.py`";
                let help = format!("give the command that runs it, such as {examples}");
                return Err(Failure::bad_input(message).with_help(help));
            }
        };

        if let Some((board, _)) = finding.failure() {
            console.raise_status(Status::Failed);
            if let Some(mut output) = output {
                let written = write!(output.writer, "{board}");
                output.finish(written)?;
            }
        }
        if self.format.is_json() {
            return Ok(finding.write_json(console.stdout())?);
        }
        Ok(console.print(&Text::finding(&finding))?)
    }
}
