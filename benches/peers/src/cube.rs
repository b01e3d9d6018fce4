//! The pocket cube of `examples/pocket_cube.rs`, explored by tiltgraph and by two peers. All three
//! use the example's own function for a turn.

#[path = "../../../examples/pocket_cube.rs"]
mod example;

use std::collections::{BTreeMap, HashMap, hash_map::Entry};

use anyhow::{Result, anyhow, bail};
use petgraph::{algo::dijkstra, graph::DiGraph, visit::Reversed};
use stateright::{Checker, Model, Property};
use tiltgraph::Puzzle;

use example::{Cube, PocketCube, SOLVED, Turn};

/// Runs the program called `name`. stateright prints the number of positions, and the others print
/// the table of distances.
pub fn run(name: &str) -> Result<()> {
    match name {
        "tiltgraph" => example::main().map_err(|error| anyhow!("{error}"))?,
        "textbook" => textbook(),
        "stateright" => {
            let checker = PocketCube.checker().threads(std::thread::available_parallelism()?.get());
            println!("{}", checker.spawn_bfs().join().unique_state_count());
        }
        _ => bail!("there is no program {name}"),
    }
    Ok(())
}

/// Builds the whole graph with petgraph and a `HashMap`, and finds the distances with Dijkstra's
/// algorithm.
fn textbook() {
    let mut graph = DiGraph::new();
    let mut nodes =
        HashMap::from([SOLVED, PocketCube.start()].map(|cube| (cube, graph.add_node(cube))));
    let mut next = 1;
    while let Some(&cube) = graph.node_weight(next.into()) {
        for turn in Turn::all() {
            let target = match nodes.entry(cube.turned(turn)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    let node = graph.add_node(*new.key());
                    *new.insert(node)
                }
            };
            graph.add_edge(next.into(), target, turn);
        }
        next += 1;
    }
    let mut histogram = BTreeMap::new();
    for distance in dijkstra(Reversed(&graph), nodes[&SOLVED], None, |_| 1_u32).into_values() {
        *histogram.entry(distance).or_insert(0) += 1;
    }
    println!("optimal_moves,states");
    for (distance, states) in histogram.range(1..) {
        println!("{distance},{states}");
    }
}

impl Model for PocketCube {
    type State = Cube;
    type Action = Turn;

    fn init_states(&self) -> Vec<Cube> {
        vec![self.start()]
    }

    fn actions(&self, _: &Cube, turns: &mut Vec<Turn>) {
        turns.extend(Turn::all());
    }

    fn next_state(&self, cube: &Cube, turn: Turn) -> Option<Cube> {
        Some(cube.turned(turn))
    }

    fn properties(&self) -> Vec<Property<Self>> {
        // The checker stops as soon as every property is decided, so it needs one that never is.
        vec![Property::always("the search goes on", |_, _| true)]
    }
}
