//! Tests of the `tiltgraph` command, run as a user would run it.
#![cfg(feature = "cli")]

mod analyze;
mod audit;
mod batch;
mod census;
mod census_by_column;
mod earlier_releases;
mod editor;
mod folders;
mod frames;
mod generate;
mod generate_families;
mod generate_maximize;
mod graph_data;
mod large_boards;
mod manual;
mod other_systems;
mod output_files;
mod pack;
mod page;
mod pictures;
mod replay;
mod reports;
mod signals;
mod simulated_players;
mod solve;
mod starts;
mod streaming;
mod stress;
#[path = "../support/mod.rs"]
mod support;
mod tables;
mod targets_and_stars;
mod terminal;
mod what_if;

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Child, Stdio},
};

const BINARY: &str = env!("CARGO_BIN_EXE_tiltgraph");

/// Every subcommand except `completions`.
const COMMANDS: [&str; 14] = [
    "analyze", "solve", "replay", "graph", "edit", "what-if", "starts", "generate", "batch",
    "pack", "audit", "stress", "cases", "census",
];

/// Resolves `path` against the root of the repository.
fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The exit status, standard output and standard error of a finished process.
#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    /// Asserts that the run succeeded, and returns its standard output.
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    /// Asserts that the run exited with `status` and wrote `words` to standard error, and returns
    /// its standard output.
    #[track_caller]
    fn fails(self, status: i32, words: &str) -> String {
        assert_eq!(self.status, status, "{}", self.err);
        assert!(self.err.contains(words), "no {words:?} in {}", self.err);
        self.out
    }
}

/// A temporary working folder, which starts empty and is deleted when it is dropped.
struct Sandbox(tempfile::TempDir);

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Returns the sorted names in `folder`, except tiltgraph's record of the files that it wrote.
    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.retain(|name| name != ".tiltgraph-files.json");
        names.sort();
        names
    }

    fn run_args(&self, args: &[&str], input: &str) -> Run {
        let mut command = assert_cmd::Command::new(BINARY);
        command
            .current_dir(self.path(""))
            .env_remove("CLICOLOR_FORCE")
            .args(args)
            .write_stdin(input);
        finished(command.output().unwrap())
    }

    /// Starts `tiltgraph` with the arguments in `line`, and with pipes as its standard streams.
    fn start(&self, line: &str) -> Child {
        let mut command = std::process::Command::new(BINARY);
        command
            .current_dir(self.path(""))
            .args(line.split_whitespace())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command.spawn().unwrap()
    }

    /// Runs `tiltgraph` with the space-separated arguments in `line`, and `input` on standard
    /// input.
    fn run(&self, line: &str, input: &str) -> Run {
        self.run_args(&line.split_whitespace().collect::<Vec<_>>(), input)
    }

    /// Runs `script` in bash, with `tiltgraph` on its path.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> Run {
        // If a script starts the tests as a background job, they ignore SIGINT and SIGQUIT, and
        // under `nohup` they ignore SIGHUP. Their children would inherit that. A handler is not
        // inherited, so installing one gives the children the default action again.
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};
        for signal in [SIGHUP, SIGINT, SIGQUIT] {
            let always = std::sync::Arc::new(true.into());
            signal_hook::flag::register_conditional_default(signal, always).unwrap();
        }
        let path = format!(
            "{}:{}",
            Path::new(BINARY).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        let mut command = assert_cmd::Command::new("bash");
        command
            .current_dir(self.path(""))
            .env("PATH", path)
            .timeout(std::time::Duration::from_secs(300))
            .env_remove("CLICOLOR_FORCE")
            .args(["-c", script]);
        finished(command.output().unwrap())
    }
}

fn finished(output: std::process::Output) -> Run {
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// Runs `tiltgraph` in a new sandbox. See [`Sandbox::run`].
fn run(line: &str, input: &str) -> Run {
    Sandbox::new().run(line, input)
}

/// Returns the rows of `csv`, without its header.
fn rows(csv: &str) -> Vec<Vec<String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// Returns column `index` of `csv`, without its header.
fn column(csv: &str, index: usize) -> Vec<String> {
    rows(csv).into_iter().map(|mut row| row.remove(index)).collect()
}
