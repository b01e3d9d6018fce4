//! The attributes of nodes and edges, which let other programs select and restyle them.

use std::fmt;

use itertools::Itertools;
use smol_str::SmolStr;

use super::{Arrow, Label, Presence, Subject, Vertex};
use crate::{
    analysis::Analysis,
    board::{Colour, TileIndex},
    graph::Node,
};

pub type Attributes = Vec<(&'static str, Datum)>;

/// The value of an attribute. Only `Name` can hold text from a user, which needs escaping.
pub enum Datum {
    Number(usize),
    /// The name of a move.
    Name(SmolStr),
    Word(&'static str),
    /// Any number of words, with spaces between them.
    Words(String),
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
            Self::Word(word) => f.write_str(word),
            Self::Words(words) => f.write_str(words),
        }
    }
}

impl Vertex {
    pub fn classes(&self) -> impl Iterator<Item = &'static str> {
        applicable([
            (self.kind.name(), true),
            ("start", self.is_start),
            ("on_path", self.on_path),
            ("marked", self.presence == Presence::Marked),
        ])
    }

    pub fn attributes(&self, analysis: &Analysis) -> Attributes {
        let graph = analysis.graph();
        let mut attributes = vec![("kind", Datum::Word(self.kind.name()))];
        match self.subject {
            Subject::Group(ref group) => attributes.push(("states", Datum::Number(group.states))),
            Subject::Node(node) => {
                attributes
                    .extend(analysis.to_win(node).map(|moves| ("distance", Datum::Number(moves))));
                if graph.is_state(node) {
                    attributes.push(("depth", Datum::Number(graph.depth_of(node))));
                    attributes.extend(pieces(analysis, node).into_iter().flatten());
                }
            }
        }
        attributes.push(("class", Datum::Words(self.classes().join(" "))));
        attributes
    }
}

/// Returns the `red`, `blue` and `stars` attributes of `state`, or `None` for a user's game.
fn pieces(analysis: &Analysis, state: Node) -> Option<[(&'static str, Datum); 3]> {
    let board = analysis.board_if_any()?;
    let position = analysis.graph().position(state);
    let cells = |places: &mut dyn Iterator<Item = TileIndex>| {
        Datum::Words(places.map(|at| board.terrain().cell(at)).join(" "))
    };
    let marbles = |colour: Colour| (colour.name(), cells(&mut position.places(colour)));
    let stars = cells(&mut board.star_indices(&position.stars));
    Some([marbles(Colour::Red), marbles(Colour::Blue), ("stars", stars)])
}

impl Arrow {
    pub fn classes(&self) -> impl Iterator<Item = &'static str> {
        // An arrow between two solvable groups may combine moves that get closer with moves that do
        // not, so it has no class for its effect.
        let has_one_effect = matches!(self.label, Label::Move(_)) || !self.effect.is_best();
        applicable([
            (self.effect.name(), has_one_effect),
            ("on_path", self.on_path),
            ("assist", self.is_assist),
        ])
    }

    pub fn attributes(&self) -> Attributes {
        let mut attributes = match self.label {
            Label::Move(ref name) => {
                vec![
                    ("move", Datum::Name(name.clone())),
                    ("effect", Datum::Word(self.effect.name())),
                ]
            }
            Label::Moves(moves) => vec![("moves", Datum::Number(moves))],
        };
        if let Some(is_new) = self.finds_new {
            attributes.push(("finds", Datum::Word(if is_new { "new" } else { "seen" })));
        }
        attributes.push(("class", Datum::Words(self.classes().join(" "))));
        attributes
    }
}

fn applicable<const N: usize>(
    classes: [(&'static str, bool); N],
) -> impl Iterator<Item = &'static str> {
    classes.into_iter().filter(|&(_, applies)| applies).map(|(class, _)| class)
}
