//! The vertices and arrows of a picture.

use std::fmt;

use smol_str::SmolStr;

use crate::{
    analysis::{Analysis, Effect},
    graph::{MoveId, Node, START},
    support::wording::{counted, grouped},
};

/// A node of the picture.
pub struct Vertex {
    pub subject: Subject,
    pub kind: Kind,
    pub row: usize,
    pub is_start: bool,
    pub on_path: bool,
}

impl Vertex {
    pub fn new(analysis: &Analysis, node: Node, row: usize) -> Self {
        let (kind, is_start) = (Kind::of(analysis, node), node == START);
        Self { subject: Subject::Node(node), kind, row, is_start, on_path: false }
    }

    /// Returns the identifier that the vertex has in every output format.
    pub fn name(&self) -> String {
        match (&self.subject, self.kind) {
            (_, Kind::Won | Kind::Lost) => self.kind.name().to_owned(),
            (Subject::Node(state), _) => format!("s{state}"),
            (Subject::Group(group), _) => group.name.clone(),
        }
    }

    /// Returns the vertex's node, or a representative state if the vertex is a group.
    pub fn sample(&self) -> Node {
        match &self.subject {
            Subject::Node(node) => *node,
            Subject::Group(group) => group.sample,
        }
    }

    pub fn group(&self) -> Option<&Group> {
        match &self.subject {
            Subject::Node(_) => None,
            Subject::Group(group) => Some(group),
        }
    }
}

/// What a vertex stands for.
pub enum Subject {
    Node(Node),
    Group(Box<Group>),
}

/// Several states drawn as one vertex: a row of the overview, all the dead ends of the overview, or
/// one or more components.
pub struct Group {
    pub name: String,
    pub states: usize,
    /// The line of text under the heading.
    pub note: String,
    pub bottlenecks: usize,
    /// A state that represents the group.
    pub sample: Node,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Solvable,
    Dead,
    Won,
    Lost,
}

impl Kind {
    pub fn of(analysis: &Analysis, node: Node) -> Self {
        match analysis.to_win(node) {
            Some(0) => Self::Won,
            Some(_) => Self::Solvable,
            None if node == analysis.graph().lost_node() => Self::Lost,
            None => Self::Dead,
        }
    }

    /// Formats a count of `states` of this kind, as in `3 states` or `1 dead end`.
    pub fn counted(self, states: usize) -> String {
        counted(states, if self == Self::Dead { "dead end" } else { "state" })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Solvable => "solvable",
            Self::Dead => "dead_end",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

/// An edge of the picture.
pub struct Arrow {
    /// The index of the vertex that the arrow leaves.
    pub from: usize,
    /// The index of the vertex that the arrow enters.
    pub to: usize,
    pub label: Label,
    pub effect: Effect,
    pub on_path: bool,
    /// Whether the arrow is, or includes, an assist on the highlighted path.
    pub is_assist: bool,
    /// Whether the layout should pull the arrow's ends together. Doing that for every arrow is
    /// slow, and makes the picture unreadable.
    pub shapes_layout: bool,
    /// Whether the breadth-first search discovers the target state by this move. It is `None`
    /// unless the picture is cut at a depth and the target is a state.
    pub finds_new: Option<bool>,
}

#[derive(Clone)]
pub enum Label {
    /// The name of one move. It may come from the user, so it needs escaping.
    Move(SmolStr),
    /// The number of moves that the arrow stands for.
    Moves(usize),
}

impl Label {
    pub fn of(analysis: &Analysis, id: MoveId) -> Self {
        Self::Move(analysis.graph().move_name(id).into())
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(name) => name.fmt(f),
            Self::Moves(moves) => grouped(*moves).fmt(f),
        }
    }
}

impl Arrow {
    /// Returns the arrow's label, with `!` added for an assist. It needs escaping.
    pub fn text(&self) -> String {
        let mark = match (self.is_assist, &self.label) {
            (false, _) => "",
            (true, Label::Move(_)) => "!",
            (true, Label::Moves(_)) => " (!)",
        };
        format!("{}{mark}", self.label)
    }
}
