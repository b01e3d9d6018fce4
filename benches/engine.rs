//! Benchmarks of each stage of the library, on a classic board and on three large ones. Every run
//! checks its answer.
#![allow(missing_docs)]

use std::io;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use tiltgraph::{Analysis, Board, BoardReader, ReportFile, StateGraph, solve};

const MAX_STATES: usize = 20_000_000;
/// A classic board with 82 states, 14 of them dead ends, that takes 10 moves.
const CLASSIC: &str = "##########/#...#.B..#/#...#...##/#..O#...R#/#.#.#..#.#/\
                       #........#/#......#.#/#..#..#..#/#.#...#..#/##########";
const MEDIUM: &str = include_str!("boards/medium.txt");
const MAZE: &str = include_str!("boards/maze.txt");
const SIX_MARBLES: &str = include_str!("boards/six-marbles.txt");

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn analyze(board: &Board) -> Analysis {
    Analysis::new(StateGraph::explore(board, MAX_STATES).unwrap())
}

fn read(criterion: &mut Criterion) {
    let clean = board(CLASSIC).to_string();
    let commented: String = clean.lines().map(|line| format!("// {line}\n")).collect();
    let mut group = criterion.benchmark_group("read");
    group.throughput(Throughput::Elements(1000));
    for (name, text) in [("judge format", clean), ("in comments", commented)] {
        let pack = text.repeat(1000);
        group.bench_function(name, |bencher| {
            bencher.iter(|| assert_eq!(BoardReader::new(pack.as_bytes()).flatten().count(), 1000));
        });
    }
}

fn classic(criterion: &mut Criterion) {
    let board = board(CLASSIC);
    let mut group = criterion.benchmark_group("classic");
    group.bench_function("solve", |bencher| {
        bencher.iter(|| assert_eq!(solve(&board, MAX_STATES).unwrap().unwrap().len(), 10));
    });
    group.bench_function("graph and distances", |bencher| {
        bencher.iter(|| assert_eq!(analyze(&board).dead_ends(), 14));
    });
    group.bench_function("player_moves", |bencher| {
        let measure =
            |analysis: &mut Analysis| assert_eq!(analysis.player_moves().unwrap().round(), 16.0);
        bencher.iter_batched_ref(|| analyze(&board), measure, BatchSize::SmallInput);
    });
}

fn large(criterion: &mut Criterion) {
    for (name, text, states, moves) in [
        ("medium", MEDIUM, 98_045, 10),
        ("maze", MAZE, 354_691, 31),
        ("six-marbles", SIX_MARBLES, 2_306_807, 21),
    ] {
        let board = board(text);
        let mut group = criterion.benchmark_group(name);
        group.sample_size(10).throughput(Throughput::Elements(states as u64));
        group.bench_function("graph and distances", |bencher| {
            bencher.iter(|| {
                let analysis = analyze(&board);
                assert_eq!((analysis.states(), analysis.optimal_moves()), (states, Some(moves)));
            });
        });
        let analysis = analyze(&board);
        group.bench_function("optimal_moves.csv", |bencher| {
            bencher.iter(|| {
                let mut lines = LineCounter(0);
                ReportFile::OptimalMoves.write(&analysis, &mut lines).unwrap();
                assert_eq!(lines.0, states + 1);
            });
        });
    }
}

struct LineCounter(usize);

impl io::Write for LineCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += memchr::memchr_iter(b'\n', bytes).count();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

criterion_group!(benches, read, classic, large);
criterion_main!(benches);
