//! The part of the graph that the page can play, as JSON.
//!
//! The page follows these moves and knows no rules. `page/report.js` describes the shape.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::picture::{Picture, Subject};
use crate::{
    analysis::{Analysis, DeadEnd},
    board::{Marble, Tilt},
    graph::{Node, START},
    rules::slide,
};

/// Bytes of states. With the largest picture, the page stays under 5 MB.
const MAX_BYTES: usize = 2_500_000;

pub(super) struct PageData<'a> {
    analysis: &'a Analysis,
    held: HashSet<Node>,
    /// The members of a JSON object, one for each state held.
    states: String,
}

impl<'a> PageData<'a> {
    /// Holds the solution, the pictured states, `dead_ends`, and then the states nearest the start.
    pub fn new(picture: &Picture<'a>, dead_ends: &[Node]) -> Self {
        let (analysis, graph) = (picture.analysis, picture.analysis.graph());
        let mut data = Self { analysis, held: HashSet::new(), states: String::new() };
        let pictured = picture.spots.iter().map(|spot| match &spot.subject {
            Subject::Node(node) => *node,
            Subject::Group(group) => group.sample,
        });
        let ways_in =
            dead_ends.iter().flat_map(|&state| graph.follow(&analysis.ways_in().path(state)));
        for state in [START].into_iter().chain(pictured).chain(ways_in).chain(graph.states()) {
            if data.states.len() > MAX_BYTES {
                break;
            }
            // With its best line, so that the solution can be played from any state on the page.
            let line = [state].into_iter().chain(analysis.best_line(state).map(|(_, node)| node));
            for state in line.take_while(|&node| graph.is_state(node)) {
                if !data.held.insert(state) {
                    break;
                }
                let comma = if data.states.is_empty() { "" } else { "," };
                data.states += &format!("{comma}\n\"{state}\":{}", data.describe(state));
            }
        }
        data
    }

    pub fn state_count(&self) -> usize {
        self.held.len()
    }

    pub fn holds(&self, state: Node) -> bool {
        self.held.contains(&state)
    }

    /// It has no text from the user, so it is safe inside a script element.
    pub fn to_json(&self, picture: &Picture) -> String {
        let graph = self.analysis.graph();
        let groups: serde_json::Map<_, _> = (picture.spots.iter())
            .filter_map(|spot| match &spot.subject {
                Subject::Group(group) => Some((group.name.clone(), json!(group.sample))),
                Subject::Node(_) => None,
            })
            .collect();
        let board = graph.start_board();
        let (rows, cols, groups) = (board.rows(), board.cols(), Value::Object(groups));
        format!(r#"{{"rows":{rows},"cols":{cols},"groups":{groups},"states":{{{}}}}}"#, self.states)
    }

    fn describe(&self, state: Node) -> Value {
        let (analysis, graph) = (self.analysis, self.analysis.graph());
        let position = graph.position(state);
        let moves = Tilt::ALL.map(|tilt| match graph.target(state, tilt) {
            target if target == state => json!(0),
            target if graph.is_state(target) => {
                json!([analysis.effect(state, target).name(), target])
            }
            ending => {
                let after = slide(graph.start_board(), &position, tilt);
                json!([
                    analysis.effect(state, ending).name(),
                    codes(&after.position),
                    after.red_dropped
                ])
            }
        });
        let prospect = match analysis.to_win(state) {
            Some(distance) => json!(distance),
            None => json!(DeadEnd::of(graph, state).name()),
        };
        json!([codes(&position), prospect, graph.depth_of(state), moves])
    }
}

fn codes(position: &[Marble]) -> Vec<u16> {
    position.iter().map(|marble| 2 * marble.at + u16::from(marble.red)).collect()
}
