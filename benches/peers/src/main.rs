//! Races tiltgraph against three peers, checks that they agree, and prints the tables of
//! `docs/performance.md`. With `--quick`, it runs only small work, once.

mod peers;
mod puzzle;
mod timing;

use std::{
    env,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};
use rand::{RngExt, SeedableRng, seq::SliceRandom};

use timing::{Timing, race};

/// Builds the petgraph and every distance.
const CORE: &str = "batch --columns states,transitions,dead_ends,optimal_moves";
const LARGE_BOARDS: [&str; 4] = ["medium", "eight-marbles", "six-marbles", "crowded"];

fn main() -> Result<()> {
    let args: Vec<String> = env::args().skip(1).collect();
    let (boards, large, rounds) = match &args[..] {
        [peer, file] => return peers::run(peer, file),
        [] => (200_000, &LARGE_BOARDS[..], 3),
        [flag] if flag == "--quick" => (2000, &LARGE_BOARDS[..1], 1),
        _ => bail!("usage: tiltgraph-peers [--quick]"),
    };
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut build = Command::new(env!("CARGO"));
    ensure!(
        build
            .args(["build", "--release", "--target-dir", "target"])
            .current_dir(&root)
            .status()?
            .success()
    );
    let scratch = tempfile::tempdir()?;
    let bench =
        Bench { ours: root.join("target/release/tiltgraph"), peers: env::current_exe()?, rounds };

    println!("| Work | tiltgraph | Peer | Times faster |\n|---|--:|---|--:|");
    let mut sizes = Vec::new();
    for name in large {
        sizes.push(bench.large(
            name,
            &root.join(format!("benches/boards/{name}.txt")),
            scratch.path(),
        )?);
    }
    // The pack comes last, because a child's peak memory counts this process's too.
    let pack = scratch.path().join("pack.txt");
    fs::write(&pack, classic_boards(boards))?;
    bench.pack(&pack, boards)?;
    println!(
        "\n| Board | States | Moves | ns a state | Peak memory | Bytes a state | `textbook`'s |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|\n{}", sizes.join("\n"));
    Ok(())
}

struct Bench {
    ours: PathBuf,
    peers: PathBuf,
    rounds: usize,
}

fn command<'a>(program: &'a Path, words: &'a str, paths: &[&'a Path]) -> Vec<&'a OsStr> {
    let words = words.split(' ').map(OsStr::new);
    [program.as_os_str()]
        .into_iter()
        .chain(words)
        .chain(paths.iter().map(|path| path.as_os_str()))
        .collect()
}

fn print_row(work: &str, ours: &Timing, name: &str, peer: &Timing) {
    let ratio = peer.seconds / ours.seconds;
    println!("| {work} | {:.2} s | `{name}` {:.2} s | {ratio:.1} |", ours.seconds, peer.seconds);
}

fn ensure_same_figures(core: &Timing, textbook: &Timing) -> Result<()> {
    ensure!(core.output.lines().skip(1).eq(textbook.output.lines()), "textbook disagrees");
    Ok(())
}

impl Bench {
    fn pack(&self, file: &Path, boards: usize) -> Result<()> {
        let [ours, peer] =
            [&self.ours, &self.peers].map(|program| |words| command(program, words, &[file]));
        let [core, textbook, solve, first] = race(
            self.rounds,
            [ours(CORE), peer("textbook"), ours("solve --judge 13460"), peer("first")],
        )?;
        ensure_same_figures(&core, &textbook)?;
        ensure!(solve.output == first.output, "first disagrees");
        print_row(&format!("{boards} classic boards, core"), &core, "textbook", &textbook);
        print_row("The same, `solve --judge 13460`", &solve, "first", &first);
        Ok(())
    }

    /// Prints the board's rows of the first table, and returns its row of the second.
    fn large(&self, name: &str, file: &Path, scratch: &Path) -> Result<String> {
        let [ours, peer] =
            [&self.ours, &self.peers].map(|program| |words| command(program, words, &[file]));
        let folder = scratch.join("report");
        let report = command(&self.ours, "analyze --out", &[&folder, file]);
        let [core, textbook, stateright, fields, report] = race(
            self.rounds,
            [ours(CORE), peer("textbook"), peer("stateright"), ours("analyze --json"), report],
        )?;
        ensure_same_figures(&core, &textbook)?;
        let mut figures = textbook.output.split(',');
        let (states, moves) =
            figures.next().zip(figures.next()).context("textbook gave no figures")?;
        ensure!(stateright.output.trim() == states, "stateright disagrees");
        print_row(&format!("`{name}`, core"), &core, "textbook", &textbook);
        print_row(&format!("`{name}`, core"), &core, "stateright", &stateright);
        print_row(&format!("`{name}`, every field"), &fields, "textbook", &textbook);
        print_row(&format!("`{name}`, every file"), &report, "textbook", &textbook);

        let count: u64 = states.parse()?;
        let (nanoseconds, megabytes) =
            (core.seconds * 1e9 / count as f64, core.peak_bytes / 1_000_000);
        let [own, theirs] = [&core, &textbook].map(|timing| timing.peak_bytes / count);
        Ok(format!(
            "| `{name}` | {states} | {moves} | {nanoseconds:.0} | {megabytes} MB | {own} | {theirs} |"
        ))
    }
}

/// Seeded 10×10 boards on which a fifth of the inner cells are walls.
fn classic_boards(count: usize) -> String {
    let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
    let mut text = String::new();
    for _ in 0..count {
        let mut inner: Vec<char> = "RBO".chars().collect();
        inner.resize_with(64, || if rng.random_bool(0.2) { '#' } else { '.' });
        inner.shuffle(&mut rng);
        let rows: String =
            inner.chunks(8).map(|row| format!("#{}#\n", String::from_iter(row))).collect();
        text += &format!("10 10\n##########\n{rows}##########\n");
    }
    text
}
