//! The nodes and edges of a picture.

use std::fmt;

use crate::{
    analysis::{Analysis, Effect},
    board::Tilt,
    graph::{Node, START},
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

    /// Its identifier in every format.
    pub fn name(&self) -> String {
        match (&self.subject, self.kind) {
            (_, Kind::Won | Kind::Lost) => self.kind.name().to_owned(),
            (Subject::Node(state), _) => format!("s{state}"),
            (Subject::Group(group), _) => group.name.clone(),
        }
    }

    /// Its node, or one that can stand for its group.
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

pub enum Subject {
    Node(Node),
    Group(Box<Group>),
}

/// The states of a row of the overview, all its dead ends, or one or more components.
pub struct Group {
    pub name: String,
    pub states: usize,
    /// A second line of words.
    pub note: String,
    pub bottlenecks: usize,
    /// A state that can stand for the rest.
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

    /// So many states of this kind.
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
    /// Indices of vertices.
    pub from: usize,
    pub to: usize,
    pub label: Label,
    pub effect: Effect,
    pub on_path: bool,
    /// Whether it is, or stands for, an assist on the highlighted path.
    pub is_assist: bool,
    /// Whether it pulls its ends together. Letting every arrow do so is slow and unreadable.
    pub shapes_layout: bool,
    /// With a depth: whether a breadth-first search first finds its state by this move.
    pub finds_new: Option<bool>,
}

#[derive(Clone, Copy)]
pub enum Label {
    Tilt(Tilt),
    Moves(usize),
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Tilt(tilt) => tilt.fmt(f),
            Self::Moves(moves) => grouped(moves).fmt(f),
        }
    }
}

impl Arrow {
    /// Its label, with the mark of an assist.
    pub fn text(&self) -> String {
        let mark = match (self.is_assist, self.label) {
            (false, _) => "",
            (true, Label::Tilt(_)) => "!",
            (true, Label::Moves(_)) => " (!)",
        };
        format!("{}{mark}", self.label)
    }
}
