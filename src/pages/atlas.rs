//! What a page knows about the states of a board. `scripts/player.js` describes the same shape.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use serde::Serialize;

use crate::{
    analysis::{Analysis, DeadEnd},
    board::{Board, Position, letters},
    export::picture::Picture,
    graph::{Node, START},
};

/// About what one state takes beside its key.
const BYTES_A_STATE: usize = 80;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Known {
    state: Node,
    #[serde(skip_serializing_if = "Option::is_none")]
    to_win: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dead_end: Option<&'static str>,
    /// The names of the vertices that show it.
    nodes: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Atlas {
    /// By [`key`].
    states: BTreeMap<String, Known>,
    /// By the name of a vertex: the tilts that lead to it.
    ways: BTreeMap<String, String>,
    #[serde(skip)]
    held: HashSet<Node>,
}

impl Atlas {
    /// Holds the solution, the pictured states, the ways into `dead_ends`, and then the states
    /// nearest the start, in about `max_bytes`.
    pub fn new(
        analysis: &Analysis,
        pictures: &[&Picture],
        dead_ends: &[Node],
        max_bytes: usize,
    ) -> Self {
        let graph = analysis.graph();
        let mut atlas =
            Self { states: BTreeMap::new(), ways: BTreeMap::new(), held: HashSet::new() };
        let way_to = |state| analysis.ways_in().path_by_trap(state);
        let mut pictured = Vec::new();
        for picture in pictures {
            for vertex in picture.vertices.iter().filter(|vertex| graph.is_state(vertex.sample())) {
                atlas.ways.insert(vertex.name(), letters(&way_to(vertex.sample())));
                pictured.push(vertex.sample());
            }
        }
        let on_the_way =
            pictured.iter().chain(dead_ends).flat_map(|&state| graph.follow(&way_to(state)));
        let mut bytes = 0;
        for state in [START]
            .into_iter()
            .chain(pictured.iter().copied())
            .chain(on_the_way)
            .chain(graph.states())
        {
            if bytes > max_bytes {
                break;
            }
            // With its best line, so that the solution can be played from any state that is held.
            let line = [state].into_iter().chain(analysis.best_line(state).map(|(_, node)| node));
            for state in line.take_while(|&node| graph.is_state(node) && atlas.held.insert(node)) {
                let key = key(analysis.board(), &graph.position(state));
                bytes += key.len() + BYTES_A_STATE;
                let known = Known {
                    state,
                    to_win: analysis.to_win(state),
                    dead_end: analysis.dead_end(state.into()).map(DeadEnd::name),
                    nodes: pictures
                        .iter()
                        .filter_map(|picture| picture.name_showing(state))
                        .collect(),
                };
                atlas.states.insert(key, known);
            }
        }
        atlas
    }

    pub fn state_count(&self) -> usize {
        self.held.len()
    }

    pub fn holds(&self, state: Node) -> bool {
        self.held.contains(&state)
    }
}

/// Such as `8R12B*15,16`: each marble's tile and symbol, and then the tiles of the stars.
fn key(board: &Board, position: &Position) -> String {
    let marbles = position
        .marbles
        .iter()
        .map(|marble| format!("{}{}", marble.at, marble.colour.marble().symbol()));
    format!("{}*{}", marbles.format(""), board.star_places(position.stars).format(","))
}
