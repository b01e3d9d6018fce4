//! `tiltgraph stress`: tests a user's program, shrinks a failing board, and names the mistake.

use std::{
    ffi::OsString,
    io::Write,
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

use crate::{
    Problem, Reply, Text,
    cli::{
        Context,
        commands::{EndHelp, cases::TestSetArgs},
        failure::{Failure, Status},
        files::Output,
        program::{Halt, Program},
        program_advice::{argument_warnings, how_to_run},
        signals,
        source::Source,
        values::JsonArgs,
    },
    support::wording::{counted, grouped},
};

const EXAMPLES: &str = "\
The program gets one board on standard input in each run. It runs unconfined, with your rights.

Examples:
  tiltgraph stress -- ./a.out
  tiltgraph stress -- java Main
  tiltgraph stress --judge 15644 --out failed.txt -- python3 main.py";

#[derive(clap::Args)]
#[command(end_help_with = EXAMPLES)]
pub struct Stress {
    #[command(flatten)]
    set: TestSetArgs,

    /// The time limit for each run of the program
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    timeout: Duration,

    #[command(flatten)]
    format: JsonArgs,

    /// Save the smallest failing board that is found in this file
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    out: Option<PathBuf>,

    /// The program and its arguments, which are run directly and not by a shell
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
        // Treat the program's words as inputs, so that `--out main.py` cannot overwrite the
        // program.
        let own_files: Vec<Source> =
            self.program.iter().map(|word| Source::File(word.into())).collect();
        let open = |path| {
            Output::open(Some(path), &["txt", "in"], &own_files.iter().collect::<Vec<_>>(), console)
        };
        let output = self.out.as_deref().map(open).transpose()?;
        argument_warnings(&self.program).iter().for_each(|warning| console.warn(warning));
        let set = self.set.get();

        let program = Program::new(&self.program, self.timeout, signals::defer());
        let [runs, passes] = [0, 0].map(AtomicUsize::new);
        let run = |board: &_| {
            program.run(board).inspect(|(reply, _)| {
                runs.fetch_add(1, Ordering::Relaxed);
                passes.fetch_add(reply.passes(set.problem, board).into(), Ordering::Relaxed);
            })
        };
        let runs = || counted(runs.load(Ordering::Relaxed), "board");
        let mut finding =
            match console.with_progress(|_| format!("{} run", runs()), || set.stress(run)) {
                Ok(finding) => finding,
                Err(Halt::Interrupted) => {
                    let passed = counted(passes.load(Ordering::Relaxed), "board");
                    console.note(&format!(
                        "the test was interrupted after the program had passed {passed} of {}",
                        grouped(set.cases().count())
                    ));
                    return Ok(());
                }
                Err(halt) => return self.failure(halt),
            };
        if !self.format.is_json() {
            console.print(&Text::outcome(&finding))?;
        } else if let Some((board, _)) = finding.failure() {
            console.note(&format!(
                "it fails on {}; looking for a smaller board and the cause",
                board.layout()
            ));
        }

        let describe = |_| {
            format!(
                "looking for a smaller board and the cause: {} run; press Ctrl-C to stop looking",
                runs()
            )
        };
        let explained = console
            .with_progress(describe, || finding.explain(run, |board| program.reads_input(board)));
        if let Some((board, _)) = finding.failure() {
            console.raise_status(Status::Failed);
            if let Some(mut output) = output {
                let written = write!(output.writer, "{board}");
                output.finish(written)?;
            }
        }
        if self.format.is_json() {
            finding.write_json(console.stdout())?;
        } else {
            console.print(&Text::diagnosis(&finding))?;
            if let Some(id) = finding.other_problem().map(Problem::id) {
                let advice = format!(
                    "If it is meant for problem {id}, put --judge {id} before the program."
                );
                writeln!(console.stdout(), "{advice}")?;
            }
            if matches!(finding.failure(), Some((_, Reply::TimedOut { .. }))) {
                console.note("--timeout sets the time limit");
            }
        }
        // A source file with execute permission can be run as a shell script, and then it crashes
        // on every board.
        if finding.hint() == Some("always-crashes")
            && let Some(advice) = how_to_run(Path::new(&self.program[0]))
        {
            console.note(&advice);
        }
        explained.or_else(|halt| self.failure(halt))
    }

    /// Turns `halt` into the command's result. An interruption is not a failure, because the signal
    /// ends the process once this command has returned.
    fn failure(&self, halt: Halt) -> Result<(), Failure> {
        let program = Path::new(&self.program[0]);
        match halt {
            Halt::Interrupted => Ok(()),
            Halt::CannotStart(error) => {
                let examples = "give the command that runs it, such as `./a.out`, `java Main` or `python3 main.py`";
                let failure =
                    Failure::bad_input(format!("cannot start {}: {error}", program.display()));
                Err(failure.with_help(how_to_run(program).unwrap_or(examples.to_owned())))
            }
            Halt::TemporaryFolder(error) => {
                let folder = std::env::temp_dir();
                let message =
                    format!("cannot write in the temporary folder {}: {error}", folder.display());
                Err(Failure::bad_input(message)
                    .with_help("free some space there, or set TMPDIR to another folder"))
            }
        }
    }
}
