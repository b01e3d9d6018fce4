//! Times tiltgraph against its peers, checks that their answers agree, and prints the tables of
//! `docs/performance.md`. With `--quick`, it runs only small workloads, once each. It builds
//! tiltgraph first, unless the environment variable `TILTGRAPH` names a binary.

mod census;
mod cube;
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

/// The arguments that make tiltgraph do its core work: building the petgraph and finding every
/// distance.
const CORE: &str = "batch --columns states,transitions,dead_ends,optimal_moves";
const LARGE_BOARDS: [&str; 4] = ["medium", "eight-marbles", "six-marbles", "crowded"];

fn main() -> Result<()> {
    let args: Vec<String> = env::args().skip(1).collect();
    let (boards, large, census_side, rounds) = match &args[..] {
        [peer, side] if peer == "census" => {
            println!("{}", census::rows(side.parse()?).join("\n"));
            return Ok(());
        }
        [game, program] if game == "cube" => return cube::run(program),
        [peer, file] => return peers::run(peer, file),
        [] => (200_000, &LARGE_BOARDS[..], 6, 3),
        [flag] if flag == "--quick" => (2000, &LARGE_BOARDS[..1], 5, 1),
        _ => bail!("usage: tiltgraph-peers [--quick]"),
    };
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let ours = env::var_os("TILTGRAPH").map_or_else(|| build(&root), |path| Ok(path.into()))?;
    let scratch = tempfile::tempdir()?;
    let bench = Bench { ours, peers: env::current_exe()?, rounds };

    println!("| Work | tiltgraph | Peer | Times faster |\n|---|--:|---|--:|");
    let mut sizes = Vec::new();
    for name in large {
        sizes.push(bench.large(
            name,
            &root.join(format!("benches/boards/{name}.txt")),
            scratch.path(),
        )?);
    }
    for name in ["maze", "30-stars", "200-stars"].into_iter().take(large.len()) {
        sizes.push(bench.without_peer(name, &root.join(format!("benches/boards/{name}.txt")))?);
    }
    let rink = scratch.path().join("rink.txt");
    fs::write(&rink, ice_rink(if args.is_empty() { 1344 } else { 200 }))?;
    sizes.push(bench.large("rink", &rink, scratch.path())?);
    bench.census(census_side)?;
    if args.is_empty() {
        sizes.push(bench.cube()?);
    }
    // The pack comes last because making it takes memory, and a child's peak memory includes that
    // of this process.
    let pack = scratch.path().join("pack.txt");
    fs::write(&pack, classic_boards(boards))?;
    bench.pack(&pack, boards)?;
    println!(
        "\n| Board | States | Moves | ns a state | Peak memory | Bytes a state | `textbook`'s |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|\n{}", sizes.join("\n"));
    Ok(())
}

fn build(root: &Path) -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--target-dir", "target"]).current_dir(root);
    ensure!(cargo.status()?.success(), "tiltgraph did not build");
    Ok(root.join("target/release/tiltgraph"))
}

struct Bench {
    ours: PathBuf,
    /// The path of this program, which runs a peer when it is given the peer's name.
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

/// Returns a board's number of states, and its row of the memory table without the last column,
/// which is for `textbook`.
fn size_row(name: &str, core: &Timing) -> Result<(u64, String)> {
    let figures = core.output.lines().nth(1).context("tiltgraph gave no figures")?;
    let figures: Vec<&str> = figures.split(',').collect();
    let (states, moves) = (figures[0].parse::<u64>()?, figures[1]);
    Ok((states, memory_row(name, states, moves, core)))
}

fn memory_row(name: &str, states: u64, moves: &str, core: &Timing) -> String {
    let nanoseconds = core.seconds * 1e9 / states as f64;
    let (megabytes, bytes) = (core.peak_bytes / 1_000_000, core.peak_bytes / states);
    format!("| `{name}` | {states} | {moves} | {nanoseconds:.0} | {megabytes} MB | {bytes} |")
}

impl Bench {
    /// Returns the row of the memory table for a board with thin walls or stars. No peer supports
    /// those, so the board has no row in the speed table.
    fn without_peer(&self, name: &str, file: &Path) -> Result<String> {
        let [core] = race(self.rounds, [command(&self.ours, CORE, &[file])])?;
        Ok(format!("{} |", size_row(name, &core)?.1))
    }

    /// Prints the pocket cube's rows of the speed table, and returns its row of the memory table.
    fn cube(&self) -> Result<String> {
        let programs = ["cube tiltgraph", "cube textbook", "cube stateright"];
        let [ours, textbook, stateright] =
            race(self.rounds, programs.map(|words| command(&self.peers, words, &[])))?;
        ensure!(ours.output == textbook.output, "textbook disagrees");
        let counts = ours
            .output
            .lines()
            .skip(1)
            .filter_map(|row| row.split_once(',')?.1.parse::<u64>().ok());
        let states: u64 = counts.sum();
        // stateright also counts the solved position.
        ensure!(stateright.output.trim() == (states + 1).to_string(), "stateright disagrees");
        print_row("The pocket cube", &ours, "textbook", &textbook);
        print_row("The pocket cube", &ours, "stateright", &stateright);
        Ok(format!(
            "{} {} |",
            memory_row("pocket_cube", states, &(9 * states).to_string(), &ours),
            textbook.peak_bytes / states
        ))
    }

    fn census(&self, side: usize) -> Result<()> {
        let (ours, peer) = (format!("census --size {side}x{side}"), format!("census {side}"));
        let [ours, plain] =
            race(self.rounds, [command(&self.ours, &ours, &[]), command(&self.peers, &peer, &[])])?;
        let counts = ours.output.lines().skip(1).filter_map(|row| Some(row.rsplit_once(',')?.0));
        ensure!(counts.eq(plain.output.lines()), "the plain census disagrees");
        print_row(&format!("Census of {side}×{side}"), &ours, "census", &plain);
        Ok(())
    }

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

    /// Prints the rows of the speed table for the board in `file`, and returns its row of the
    /// memory table.
    fn large(&self, name: &str, file: &Path, scratch: &Path) -> Result<String> {
        let [ours, peer] =
            [&self.ours, &self.peers].map(|program| |words| command(program, words, &[file]));
        let folder = scratch.join("report");
        let report = command(&self.ours, "analyze --out", &[&folder, file]);
        let [core, textbook, stateright, summary, fields, report] = race(
            self.rounds,
            [
                ours(CORE),
                peer("textbook"),
                peer("stateright"),
                ours("analyze"),
                ours("analyze --json"),
                report,
            ],
        )?;
        ensure_same_figures(&core, &textbook)?;
        let (states, row) = size_row(name, &core)?;
        ensure!(stateright.output.trim() == states.to_string(), "stateright disagrees");
        print_row(&format!("`{name}`, core"), &core, "textbook", &textbook);
        print_row(&format!("`{name}`, core"), &core, "stateright", &stateright);
        print_row(&format!("`{name}`, summary"), &summary, "textbook", &textbook);
        print_row(&format!("`{name}`, every field"), &fields, "textbook", &textbook);
        print_row(&format!("`{name}`, every file"), &report, "textbook", &textbook);

        Ok(format!("{row} {} |", textbook.peak_bytes / states))
    }
}

/// Returns a square board in judge format, from a fixed seed. It has one marble in the middle, a hole
/// in a corner, and a wall on about one cell in 85.
fn ice_rink(side: usize) -> String {
    let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
    let mut text = format!("{side} {side}\n");
    for row in 0..side {
        text.extend((0..side).map(|col| match (row, col) {
            (1, 1) => 'O',
            _ if row == side / 2 && col == side / 2 => 'R',
            _ if row % (side - 1) == 0 || col % (side - 1) == 0 || rng.random_bool(0.0117) => '#',
            _ => '.',
        }));
        text.push('\n');
    }
    text
}

/// Returns `count` random 10×10 boards in judge format, from a fixed seed. About a fifth of the
/// inner cells are walls.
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
