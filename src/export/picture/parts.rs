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
    /// Whether the highlighted path ends in a loss or a dead end.
    pub path_fails: bool,
    pub presence: Presence,
    /// Whether to draw a dead end like any other state.
    pub is_plain: bool,
}

/// How much of a vertex is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Shown,
    /// The vertex stands out, as the centre of a neighbourhood or as new in a frame.
    Marked,
    /// Only a faint outline holds the vertex's place, because a search has not reached it yet.
    Outlined,
    Hidden,
}

impl Vertex {
    pub fn new(analysis: &Analysis, node: Node, row: usize) -> Self {
        Self::of(Subject::Node(node), Kind::of(analysis, node), row, node == START)
    }

    pub fn of(subject: Subject, kind: Kind, row: usize, is_start: bool) -> Self {
        let presence = Presence::Shown;
        Self {
            subject,
            kind,
            row,
            is_start,
            on_path: false,
            path_fails: false,
            presence,
            is_plain: false,
        }
    }

    /// Returns the kind that decides the vertex's shape and colour.
    pub fn drawn_kind(&self) -> Kind {
        if self.is_plain && self.kind == Kind::Dead { Kind::Solvable } else { self.kind }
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
    /// Whether the highlighted path ends in a loss or a dead end.
    pub path_fails: bool,
    /// Whether the arrow is, or includes, an assist on the highlighted path.
    pub is_assist: bool,
    /// Whether the layout should pull the arrow's ends together. Doing that for every arrow is
    /// slow, and makes the picture unreadable.
    pub shapes_layout: bool,
    /// Whether the breadth-first search discovers the target state by this move. It is `None`
    /// unless the picture is cut at a depth and the target is a state.
    pub finds_new: Option<bool>,
    /// Whether the arrow is left out of a frame, because the search has not followed it yet.
    pub is_hidden: bool,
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
    /// Returns an arrow that is not highlighted, and does not shape the layout.
    pub fn new(from: usize, to: usize, label: Label, effect: Effect) -> Self {
        Self {
            from,
            to,
            label,
            effect,
            on_path: false,
            path_fails: false,
            is_assist: false,
            shapes_layout: false,
            finds_new: None,
            is_hidden: false,
        }
    }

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
