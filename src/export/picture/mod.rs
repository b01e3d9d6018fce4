//! The view model: what a picture shows, whether it becomes DOT, SVG or part of the page.

mod components;
mod gaps;
mod layout;
mod overview;
mod routes;
mod states;
pub(super) mod style;

pub(super) use layout::{Layout, Point, Size};
pub(super) use routes::{Route, route_arrows};

use itertools::Itertools;

use super::words;
use crate::{
    analysis::{Analysis, DeadEnd, Effect, Prospects},
    board::{Tilt, letters},
    graph::{Node, START},
    wording::{counted, grouped},
};

pub(crate) const DEFAULT_MAX_NODES: usize = 1000;
/// Up to this many states are drawn as miniatures of the board, or with their labels.
const MAX_MINIATURES: usize = 60;
/// The most characters of a label that a node shows.
const MAX_LABEL: usize = 32;

/// Which states a [`Diagram`](crate::Diagram) draws, or how it groups them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// The first of the next three that has few enough nodes.
    Auto,
    /// Every state and move.
    Full,
    /// The states and moves on shortest solutions.
    Optimal,
    /// One node for each distance to the win, with counts.
    Overview,
    /// One node for each group of states that can reach one another.
    Components,
}

/// Which way play runs in a [`Diagram`](crate::Diagram).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From the top to the bottom.
    Down,
    /// From left to right.
    Right,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PictureOptions<'a> {
    pub view: View,
    pub direction: Direction,
    /// Only the moves this close to the start. It implies the full view.
    pub depth: Option<usize>,
    /// Tilts to highlight in place of the solution.
    pub path: Option<&'a [Tilt]>,
    pub max_nodes: usize,
}

impl Default for PictureOptions<'_> {
    fn default() -> Self {
        Self {
            view: View::Auto,
            direction: Direction::Down,
            depth: None,
            path: None,
            max_nodes: DEFAULT_MAX_NODES,
        }
    }
}

pub(crate) struct Picture<'a> {
    pub(super) analysis: &'a Analysis,
    pub(super) title: String,
    pub(super) caption: Vec<String>,
    /// From the top. A row that only dead ends hang down into has an empty label.
    pub(super) row_labels: Vec<String>,
    pub(super) vertices: Vec<Vertex>,
    pub(super) arrows: Vec<Arrow>,
    pub(super) detail: Detail,
    pub(super) direction: Direction,
    /// In a view of groups, the index of the vertex that holds a state.
    group_of: Option<Box<dyn Fn(Node) -> usize + 'a>>,
    /// Whether rows are distances to the win, where dead ends have no place of their own.
    pub(super) by_distance: bool,
    /// What the highlighted path is, if there is one.
    pub(super) path_name: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Miniatures,
    /// Those of a user's game.
    Labels,
    Numbers,
    /// One vertex for each row.
    Groups,
    /// Groups of any size, several to a row.
    Components,
}

/// The starting board.
pub(super) struct Inset {
    /// On an unsolvable board, whether red can ever rest on each tile. Otherwise it is empty.
    pub red_stops: Vec<bool>,
}

impl Inset {
    pub fn note(&self) -> Option<&'static str> {
        if self.red_stops.is_empty() {
            None
        } else {
            Some("The tinted cells are the only ones where red can stop.")
        }
    }
}

/// A node of the picture.
pub(super) struct Vertex {
    pub subject: Subject,
    pub kind: Kind,
    pub row: usize,
    pub is_start: bool,
    pub on_path: bool,
}

impl Vertex {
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

pub(super) enum Subject {
    Node(Node),
    Group(Box<Group>),
}

/// The states of a row of the overview, all its dead ends, or one or more components.
pub(super) struct Group {
    pub name: String,
    pub states: usize,
    /// A second line of words.
    pub note: String,
    pub bottlenecks: usize,
    /// A state that can stand for the rest.
    pub sample: Node,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Solvable,
    Dead,
    Won,
    Lost,
}

/// An edge of the picture.
pub(super) struct Arrow {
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
pub(super) enum Label {
    Tilt(Tilt),
    Moves(usize),
}

impl Arrow {
    pub fn text(&self) -> String {
        match (self.label, self.is_assist) {
            (Label::Tilt(tilt), false) => tilt.to_string(),
            (Label::Tilt(tilt), true) => format!("{tilt}!"),
            (Label::Moves(moves), false) => grouped(moves),
            (Label::Moves(moves), true) => format!("{} (!)", grouped(moves)),
        }
    }
}

type Move = (Node, Tilt, Node);

/// The highlighted tilts, as the moves that they make.
struct Path {
    moves: Vec<Move>,
    /// Each with the number of its tilt.
    assists: Vec<(usize, Move)>,
}

impl Path {
    fn new(analysis: &Analysis, tilts: &[Tilt]) -> Self {
        let nodes = analysis.graph().follow(tilts);
        let steps = nodes.windows(2).zip(tilts).map(|(ends, &tilt)| (ends[0], tilt, ends[1]));
        let mut assists = Vec::new();
        if let Some(prospects) = analysis.board_if_any().map(Prospects::new) {
            for (number, step) in (1..).zip(analysis.replay(tilts)) {
                if prospects.is_assist(&step.slide) {
                    assists.push((number, (step.from, step.tilt, step.to)));
                }
            }
        }
        Self { moves: steps.filter(|(from, _, to)| from != to).collect(), assists }
    }

    /// Whether an assist leads from one of these groups to the other.
    fn assists_between(&self, groups: (usize, usize), group_of: impl Fn(Node) -> usize) -> bool {
        self.assists.iter().any(|&(_, (from, _, to))| (group_of(from), group_of(to)) == groups)
    }
}

impl<'a> Picture<'a> {
    pub fn new(analysis: &'a Analysis, options: &PictureOptions) -> Self {
        let solution = analysis.solution().unwrap_or_default();
        let tilts = options.path.unwrap_or(&solution);
        let path = Path::new(analysis, tilts);
        let facts = analysis.board_if_any().map(words::board_facts);
        let subject = analysis.name().into_iter().chain(facts.as_deref()).join(": ");
        let mut picture = Self {
            analysis,
            title: words::verdict(analysis),
            caption: Vec::from_iter(Some(subject).filter(|subject| !subject.is_empty())),
            row_labels: Vec::new(),
            vertices: Vec::new(),
            arrows: Vec::new(),
            detail: Detail::Numbers,
            direction: options.direction,
            group_of: None,
            by_distance: analysis.solvable()
                && options.depth.is_none()
                && options.view != View::Components,
            path_name: match options.path {
                _ if path.moves.is_empty() => None,
                Some(_) => Some("the given tilts"),
                None => Some("solution"),
            },
        };
        picture.caption.extend(analysis.why_unsolvable());
        if let Some(name) = picture.path_name {
            picture.caption.push(format!("Highlighted: {name}, {}.", abridged(tilts)));
        }
        if !path.assists.is_empty() {
            let numbers = path.assists.iter().map(|&(number, _)| number).collect_vec();
            picture.caption.push(format!(
                "One marble stops another, and so brings a goal within its reach, on {}.",
                words::moves(&numbers)
            ));
        }
        let fits = |states| states <= options.max_nodes;
        match options.view {
            _ if options.depth.is_some() => picture.draw_full(options.depth, &path),
            View::Full => picture.draw_full(None, &path),
            View::Auto if fits(analysis.states()) => picture.draw_full(None, &path),
            View::Components => picture.draw_components(options.max_nodes, &path),
            View::Optimal => picture.draw_optimal(&path),
            View::Auto if analysis.solvable() && fits(analysis.optimal_states().len()) => {
                picture.draw_optimal(&path);
            }
            View::Auto | View::Overview => picture.draw_overview(&path),
        }
        picture
    }

    /// The board beside the caption, unless the nodes already show all that it would.
    pub(super) fn inset(&self) -> Option<Inset> {
        self.analysis.board_if_any()?;
        if !self.analysis.solvable() {
            return Some(Inset { red_stops: self.analysis.red_stops() });
        }
        if self.detail == Detail::Miniatures { None } else { Some(Inset { red_stops: Vec::new() }) }
    }

    /// The vertex that shows a node, by itself or in a group.
    pub(super) fn vertex_showing(&self, node: Node) -> Option<&Vertex> {
        match &self.group_of {
            Some(group_of) => self.vertices.get(group_of(node)),
            None => Some(
                &self.vertices[self.vertices.binary_search_by_key(&node, Vertex::sample).ok()?],
            ),
        }
    }

    /// Whether a vertex lies in a row whose distance is not its own.
    pub(super) fn is_off_row(&self, vertex: &Vertex) -> bool {
        self.by_distance && matches!(vertex.kind, Kind::Dead | Kind::Lost)
    }

    /// The number of nodes drawn.
    pub fn node_count(&self) -> usize {
        self.vertices.len()
    }

    fn kind_of(&self, node: Node) -> Kind {
        match self.analysis.to_win(node) {
            Some(0) => Kind::Won,
            Some(_) => Kind::Solvable,
            None if node == self.analysis.graph().lost_node() => Kind::Lost,
            None => Kind::Dead,
        }
    }

    fn vertex(&self, node: Node, row: usize) -> Vertex {
        let (kind, is_start) = (self.kind_of(node), node == START);
        Vertex { subject: Subject::Node(node), kind, row, is_start, on_path: false }
    }

    /// Marks the ends of highlighted arrows, and names each row that has a state of its own.
    fn finish(&mut self, label_of: impl Fn(usize) -> String) {
        for arrow in self.arrows.iter().filter(|arrow| arrow.on_path) {
            self.vertices[arrow.from].on_path = true;
            self.vertices[arrow.to].on_path = true;
        }
        let rows = self.vertices.iter().map(|vertex| vertex.row + 1).max().unwrap_or(0);
        self.row_labels = vec![String::new(); rows];
        for vertex in &self.vertices {
            let names_row =
                vertex.kind == Kind::Solvable || (vertex.kind == Kind::Dead && !self.by_distance);
            if names_row && self.row_labels[vertex.row].is_empty() {
                self.row_labels[vertex.row] = label_of(vertex.row);
            }
        }
    }

    /// The identifier of a vertex in DOT and SVG.
    pub(super) fn name(&self, vertex: &Vertex) -> String {
        match (&vertex.subject, vertex.kind) {
            (_, Kind::Won) => "won".to_owned(),
            (_, Kind::Lost) => "lost".to_owned(),
            (Subject::Node(state), _) => format!("s{state}"),
            (Subject::Group(group), _) => group.name.clone(),
        }
    }

    /// The words on a vertex, or above its miniature. They may be the user's, so they need escaping.
    pub(super) fn heading(&self, vertex: &Vertex) -> String {
        match (&vertex.subject, vertex.kind) {
            (_, Kind::Won) => "WON".to_owned(),
            (_, Kind::Lost) => "LOST".to_owned(),
            (&Subject::Node(state), _) if self.detail == Detail::Labels => {
                shortened(self.analysis.graph().label(state.into()).unwrap_or_default())
            }
            (Subject::Node(_), _) if vertex.is_start => "start".to_owned(),
            (&Subject::Node(state), Kind::Dead) if self.detail == Detail::Miniatures => {
                format!("{state}: {}", DeadEnd::of(self.analysis.graph(), state).name())
            }
            (Subject::Node(state), _) => state.to_string(),
            (Subject::Group(group), kind) => {
                let noun = if kind == Kind::Dead { "dead end" } else { "state" };
                let start = if vertex.is_start && self.detail == Detail::Groups {
                    ", with the start"
                } else {
                    ""
                };
                format!("{}{start}", counted(group.states, noun))
            }
        }
    }

    /// The state that a vertex shows as a miniature, if it does.
    pub(super) fn miniature(&self, vertex: &Vertex) -> Option<Node> {
        match vertex.subject {
            Subject::Node(node)
                if self.detail == Detail::Miniatures && self.analysis.graph().is_state(node) =>
            {
                Some(node)
            }
            _ => None,
        }
    }
}

fn abridged(tilts: &[Tilt]) -> String {
    match tilts.split_at_checked(40) {
        Some((first, rest)) if rest.len() > 5 => {
            format!("{}… ({} more)", letters(first), rest.len())
        }
        _ => letters(tilts),
    }
}

fn shortened(label: &str) -> String {
    let label = label.split_whitespace().join(" ");
    match label.char_indices().nth(MAX_LABEL) {
        Some((end, _)) => format!("{}…", &label[..end]),
        None => label,
    }
}
