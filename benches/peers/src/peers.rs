//! Three programs that one might use in place of tiltgraph. Each prints a line for each board.

use std::{
    collections::{HashMap, hash_map::Entry},
    io::{BufWriter, Write},
};

use anyhow::{Context, Result, bail};
use petgraph::{algo::dijkstra, graph::DiGraph, visit::Reversed};
use stateright::{Checker, Model, Property};

use crate::puzzle::{Marble, Puzzle, State};

/// Runs the program named `peer` on `file`, which must hold boards in judge format and nothing
/// else.
pub fn run(peer: &str, file: &str) -> Result<()> {
    let text = std::fs::read_to_string(file)?;
    let mut lines = text.lines();
    let mut out = BufWriter::new(std::io::stdout().lock());
    while let Some(size) = lines.next() {
        let (rows, cols) = size.split_once(' ').context("expected a size line")?;
        let cells: Vec<u8> = lines.by_ref().take(rows.parse()?).flat_map(str::bytes).collect();
        let answer = match cells.iter().filter(|cell| matches!(cell, b'R' | b'B')).count() {
            ..=2 if cells.len() > 32_767 => answer::<u32, 2>,
            ..=2 => answer::<u16, 2>,
            3..=6 => answer::<u16, 6>,
            7..=8 => answer::<u16, 8>,
            9..=16 => answer::<u16, 16>,
            _ => answer::<u16, 32>,
        };
        writeln!(out, "{}", answer(peer, cells, cols.parse()?)?)?;
    }
    Ok(out.flush()?)
}

fn answer<M: Marble, const N: usize>(peer: &str, cells: Vec<u8>, cols: isize) -> Result<String> {
    let puzzle = Puzzle::<M, N>::new(cells, cols);
    Ok(match peer {
        "textbook" => textbook(&puzzle),
        "first" => first(&puzzle).map_or("-1".to_owned(), |moves| moves.to_string()),
        "stateright" => {
            let checker = puzzle.checker().threads(std::thread::available_parallelism()?.get());
            checker.spawn_bfs().join().unique_state_count().to_string()
        }
        _ => bail!("there is no peer {peer}"),
    })
}

/// Builds the whole graph with petgraph and a `HashMap`, and finds the distances with Dijkstra's
/// algorithm. Returns the line `states,transitions,dead_ends,optimal_moves`.
fn textbook<M: Marble, const N: usize>(puzzle: &Puzzle<M, N>) -> String {
    let mut graph = DiGraph::new();
    let firsts =
        [State::Won, State::Lost, puzzle.start].map(|state| (state, graph.add_node(state)));
    let mut nodes = HashMap::from(firsts);
    let mut next = 0;
    while let Some(&state) = graph.node_weight(next.into()) {
        for direction in 0..4 {
            let Some(after) = puzzle.tilt(state, direction) else { continue };
            let target = match nodes.entry(after) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => *new.insert(graph.add_node(after)),
            };
            graph.add_edge(next.into(), target, direction as u8);
        }
        next += 1;
    }
    let distances = dijkstra(Reversed(&graph), nodes[&State::Won], None, |_| 1_u32);
    let states = graph.node_count() - 2;
    let moves = distances.get(&nodes[&puzzle.start]).map_or(String::new(), u32::to_string);
    format!("{states},{},{},{moves}", graph.edge_count(), states - (distances.len() - 1))
}

/// Solves a classic board as a typical judge entry does, with a breadth-first search that stops at
/// the first win. Returns the number of moves, or `None` if ten are not enough.
fn first<M: Marble, const N: usize>(puzzle: &Puzzle<M, N>) -> Option<u8> {
    let mut visited = [[false; 100]; 100];
    let mut queue = vec![(puzzle.start, 1)];
    let mut next = 0;
    while let Some(&(state, moves @ ..=10)) = queue.get(next) {
        next += 1;
        for after in (0..4).filter_map(|direction| puzzle.tilt(state, direction)) {
            match after {
                State::Won => return Some(moves),
                State::Lost => {}
                State::Playing(marbles) => {
                    let red = marbles[0].as_() % 2;
                    let seen = &mut visited[marbles[red].as_() / 2][marbles[1 - red].as_() / 2];
                    if !std::mem::replace(seen, true) {
                        queue.push((after, moves + 1));
                    }
                }
            }
        }
    }
    None
}

/// The model checker visits every state, but keeps no edges and finds no distances.
impl<M: Marble, const N: usize> Model for Puzzle<M, N> {
    type State = State<M, N>;
    type Action = usize;

    fn init_states(&self) -> Vec<State<M, N>> {
        vec![self.start]
    }

    fn actions(&self, _: &State<M, N>, directions: &mut Vec<usize>) {
        directions.extend(0..4);
    }

    fn next_state(&self, &state: &State<M, N>, direction: usize) -> Option<State<M, N>> {
        self.tilt(state, direction).filter(|after| matches!(after, State::Playing(_)))
    }

    fn properties(&self) -> Vec<Property<Self>> {
        // The checker stops as soon as every property is decided, so it needs one that never is.
        vec![Property::always("the search goes on", |_, _| true)]
    }
}
