//! The atlas: the analysis of individual states, which a page carries as JSON.
//!
//! A page cannot hold every state of a large graph, so the atlas holds the most useful states that
//! fit in a given number of bytes. `scripts/player.js` declares the same types in JSDoc.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use serde::Serialize;

use crate::{
    analysis::{Analysis, DeadEnd},
    board::{Board, Position},
    export::picture::Picture,
    graph::{Node, START},
};

/// The approximate size of one state's JSON in bytes, not counting its key.
const BYTES_PER_STATE: usize = 80;
/// The most moves in a way from the start that a page spells out for a vertex or a dead end.
pub(super) const MAX_WAY: usize = 1000;

/// What the analysis says about one state.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StateFacts {
    state: Node,
    /// The number of moves to a win, or `None` for a dead end.
    #[serde(skip_serializing_if = "Option::is_none")]
    to_win: Option<usize>,
    /// The kind of dead end, if the state is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    dead_end: Option<&'static str>,
    /// The names of the vertices that show the state, at most one from each picture.
    nodes: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Atlas {
    /// The facts about each state in the atlas, under the [`key`] of its position.
    states: BTreeMap<String, StateFacts>,
    /// Maps the name of a vertex to the tilts that lead from the start to a state that it shows.
    ways: BTreeMap<String, String>,
    /// The numbers of the states in `states`.
    #[serde(skip)]
    held: HashSet<Node>,
}

impl Atlas {
    /// Builds an atlas whose states take about `max_bytes` of JSON. It is empty if the start and its
    /// solution do not fit.
    ///
    /// States are added in this order until the limit is reached: the start with its solution, the
    /// states that `pictures` show, the states on the paths to those and to `dead_ends`, and then
    /// the rest, nearest the start first.
    pub fn new(
        analysis: &Analysis,
        pictures: &[&Picture],
        dead_ends: &[Node],
        max_bytes: usize,
    ) -> Self {
        let graph = analysis.graph();
        let mut atlas =
            Self { states: BTreeMap::new(), ways: BTreeMap::new(), held: HashSet::new() };
        let way_to = |state| analysis.ways_in().path_by_trap(graph, state);
        let is_near = |node| graph.is_state(node) && graph.depth_of(node) <= MAX_WAY;
        let mut pictured = Vec::new();
        for picture in pictures {
            for vertex in picture.vertices.iter().filter(|vertex| is_near(vertex.sample())) {
                atlas.ways.insert(vertex.name(), graph.spell(way_to(vertex.sample())));
                pictured.push(vertex.sample());
            }
        }
        let on_the_way =
            pictured.iter().chain(dead_ends).flat_map(|&state| graph.follow(way_to(state)));
        let mut bytes = 0;
        for state in [START]
            .into_iter()
            .chain(pictured.iter().copied())
            .chain(on_the_way)
            .chain(graph.states())
        {
            // Add the state's shortest path to a win as well, so that the page can play a solution
            // from any state in the atlas. The path stops early at a state that is already held,
            // because the rest of it was added with that state.
            let line = [state].into_iter().chain(analysis.best_line(state).map(|(_, node)| node));
            let mut keyed = Vec::new();
            for state in line.take_while(|&node| graph.is_state(node) && !atlas.holds(node)) {
                let key = key(analysis.board(), &graph.position(state));
                bytes += key.len() + BYTES_PER_STATE;
                if bytes > max_bytes {
                    return atlas;
                }
                keyed.push((state, key));
            }
            for (state, key) in keyed {
                atlas.held.insert(state);
                let facts = StateFacts {
                    state,
                    to_win: analysis.to_win(state),
                    dead_end: analysis.dead_end(state.into()).map(DeadEnd::name),
                    nodes: pictures
                        .iter()
                        .filter_map(|picture| picture.name_showing(state))
                        .collect(),
                };
                atlas.states.insert(key, facts);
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

/// Returns the text that identifies `position`, such as `8R12B*15,16`: the tile index and symbol of
/// each marble, then `*`, then the tile indices of the remaining stars.
///
/// `positionKey` in `scripts/rules.js` must return the same text.
fn key(board: &Board, position: &Position) -> String {
    let marbles = position
        .marbles
        .iter()
        .map(|marble| format!("{}{}", marble.at, marble.colour.marble().symbol()));
    format!("{}*{}", marbles.format(""), board.star_indices(&position.stars).format(","))
}
