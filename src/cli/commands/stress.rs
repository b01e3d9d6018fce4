use std::{
    ffi::OsString,
    io::{self, Write},
    path::PathBuf,
    sync::atomic::Ordering,
    time::Duration,
};

use serde::Serialize;

use super::cases::TestSetArgs;
use crate::{
    cli::{
        Context,
        failure::{Failure, Status},
        files::Output,
        program::Program,
        signals,
        source::Source,
        stress_text::print_finding,
        values::JsonArgs,
    },
    export::write_json,
    judge::{Finding, Mistake, Problem, Reply, investigate},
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

#[derive(Serialize)]
struct Summary<'a> {
    verdict: &'static str,
    cases: usize,
    layout: Option<String>,
    expected: Option<String>,
    got: Option<&'a str>,
    mistake: Option<&'static str>,
}

impl<'a> Summary<'a> {
    fn new(finding: &'a Finding, problem: Problem) -> Self {
        let trial = finding.failure.as_ref().map(|(_, trial)| trial);
        Self {
            verdict: match trial.map(|trial| &trial.reply) {
                None => "passed",
                Some(Reply::Printed(_)) => "wrong",
                Some(Reply::Crashed { .. }) => "crashed",
                Some(Reply::TimedOut { .. }) => "timeout",
            },
            cases: finding.runs,
            layout: trial.map(|trial| trial.board.layout()),
            expected: trial.map(|trial| problem.expected(&trial.board)),
            got: trial.map(|trial| trial.reply.output()),
            mistake: finding.mistake.map(Mistake::name),
        }
    }
}

impl Stress {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let (console, problem) = (context.console, self.set.judge);
        // `--out main.py` must not cost the entrant their program.
        let own_files: Vec<Source> =
            self.program.iter().map(|word| Source::File(word.into())).collect();
        let open = |path| Output::open(Some(path), &own_files.iter().collect::<Vec<_>>(), console);
        let output = self.out.as_deref().map(open).transpose()?;
        let cases = self.set.boards();

        let program =
            Program { words: &self.program, timeout: self.timeout, cancel: signals::hold_back() };
        let run = |board: &_| {
            program.run(board).inspect(|_| _ = console.boards.fetch_add(1, Ordering::Relaxed))
        };
        let finding = match console.counting_boards("run", || investigate(problem, &cases, &run)) {
            Ok(finding) => finding,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            Err(error) => {
                let message = format!("cannot start {}: {error}", self.program[0].display());
                return Err(Failure::bad_input(message).with_help("give the command that runs it, such as `./a.out`, `java Main` or `python3 main.py`"));
            }
        };

        if let Some((_, trial)) = &finding.failure {
            console.raise_status(Status::Failed);
            if let Some(mut output) = output {
                let written = write!(output.writer, "{}", trial.board);
                output.finish(written)?;
            }
        }
        if self.format.is_json() {
            return Ok(write_json(&Summary::new(&finding, problem), console.stdout())?);
        }
        print_finding(&finding, problem, cases.len(), context)
    }
}
