//! The view model: what a picture shows, whether it becomes DOT, SVG or part of the page.

mod gaps;
mod layout;
mod overview;
mod routes;
mod states;
pub(super) mod style;

pub(super) use layout::{Layout, Point, Size};
pub(super) use routes::{Route, route_arrows};

use super::explain;
use crate::{
    analysis::{Analysis, DeadEnd, Effect},
    board::{Tilt, letters},
    graph::{Node, START},
    wording::{counted, grouped},
};

pub(crate) const DEFAULT_MAX_NODES: usize = 1000;
/// Up to this many states are drawn as miniatures of the board.
const MAX_MINIATURES: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    Auto,
    Full,
    Optimal,
    Overview,
}

pub(crate) struct PictureOptions<'a> {
    pub name: Option<&'a str>,
    pub view: View,
    /// Only the moves this close to the start. It implies the full view.
    pub depth: Option<usize>,
    /// Tilts to highlight in place of the solution.
    pub path: Option<&'a [Tilt]>,
    pub max_nodes: usize,
}

impl Default for PictureOptions<'_> {
    fn default() -> Self {
        Self { name: None, view: View::Auto, depth: None, path: None, max_nodes: DEFAULT_MAX_NODES }
    }
}

pub(crate) struct Picture<'a> {
    pub(super) analysis: &'a Analysis,
    pub(super) title: String,
    pub(super) caption: Vec<String>,
    /// From the top. A row that only dead ends hang down into has an empty label.
    pub(super) row_labels: Vec<String>,
    pub(super) spots: Vec<Spot>,
    pub(super) arrows: Vec<Arrow>,
    pub(super) detail: Detail,
    /// Whether rows are distances to the win, where dead ends have no place of their own.
    pub(super) by_distance: bool,
    /// What the highlighted path is, if there is one.
    pub(super) path_name: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Miniatures,
    Numbers,
    Groups,
}

/// The starting board.
pub(super) struct Inset {
    /// On an unsolvable board, whether red can ever rest on each tile. Otherwise it is empty.
    pub red_stops: Vec<bool>,
}

impl Inset {
    pub fn note(&self) -> Option<&'static str> {
        (!self.red_stops.is_empty())
            .then_some("The tinted cells are the only ones where red can stop.")
    }
}

/// A node of the picture.
pub(super) struct Spot {
    pub subject: Subject,
    pub kind: Kind,
    pub row: usize,
    pub is_start: bool,
    pub on_path: bool,
}

pub(super) enum Subject {
    Node(Node),
    Group(Box<Group>),
}

/// The states of one row of the overview, or all its dead ends.
pub(super) struct Group {
    pub name: String,
    pub states: usize,
    /// The moves out of it that are not drawn.
    pub note: String,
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
    /// Indices of spots.
    pub from: usize,
    pub to: usize,
    pub label: Label,
    pub effect: Effect,
    pub on_path: bool,
    /// Whether it pulls its ends together. Letting every arrow do so is slow and unreadable.
    pub shapes_layout: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Label {
    Tilt(Tilt),
    Moves(usize),
}

impl Label {
    pub fn text(self) -> String {
        match self {
            Self::Tilt(tilt) => tilt.to_string(),
            Self::Moves(moves) => grouped(moves),
        }
    }
}

/// The highlighted tilts, as the moves that they make.
struct Path {
    moves: Vec<(Node, Tilt, Node)>,
}

impl Path {
    fn new(analysis: &Analysis, tilts: &[Tilt]) -> Self {
        let nodes = analysis.graph().follow(tilts);
        let steps = nodes.windows(2).zip(tilts).map(|(ends, &tilt)| (ends[0], tilt, ends[1]));
        Self { moves: steps.filter(|(from, _, to)| from != to).collect() }
    }
}

impl<'a> Picture<'a> {
    pub fn new(analysis: &'a Analysis, options: &PictureOptions) -> Self {
        let solution = analysis.solution().unwrap_or_default();
        let tilts = options.path.unwrap_or(&solution);
        let path = Path::new(analysis, tilts);
        let facts = explain::board_facts(analysis.graph().start_board());
        let mut picture = Self {
            analysis,
            title: explain::verdict(analysis),
            caption: vec![options.name.map_or(facts.clone(), |name| format!("{name}: {facts}"))],
            row_labels: Vec::new(),
            spots: Vec::new(),
            arrows: Vec::new(),
            detail: Detail::Numbers,
            by_distance: analysis.solvable() && options.depth.is_none(),
            path_name: match options.path {
                _ if path.moves.is_empty() => None,
                Some(_) => Some("the given tilts"),
                None => Some("solution"),
            },
        };
        picture.caption.extend(analysis.obstacle());
        if let Some(name) = picture.path_name {
            picture.caption.push(format!("Highlighted: {name}, {}.", abridged(tilts)));
        }
        let fits = |states| states <= options.max_nodes;
        match options.view {
            _ if options.depth.is_some() => picture.draw_full(options.depth, &path),
            View::Full => picture.draw_full(None, &path),
            View::Auto if fits(analysis.states()) => picture.draw_full(None, &path),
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
        let red_stops = (!self.analysis.solvable()).then(|| self.analysis.red_stops());
        (self.detail != Detail::Miniatures || red_stops.is_some())
            .then(|| Inset { red_stops: red_stops.unwrap_or_default() })
    }

    /// Whether a spot lies in a row whose distance is not its own.
    pub(super) fn is_aside(&self, spot: &Spot) -> bool {
        self.by_distance && matches!(spot.kind, Kind::Dead | Kind::Lost)
    }

    /// The number of nodes drawn.
    pub fn node_count(&self) -> usize {
        self.spots.len()
    }

    fn kind_of(&self, node: Node) -> Kind {
        match self.analysis.to_win(node) {
            Some(0) => Kind::Won,
            Some(_) => Kind::Solvable,
            None if node == self.analysis.graph().lost_node() => Kind::Lost,
            None => Kind::Dead,
        }
    }

    fn spot(&self, node: Node, row: usize) -> Spot {
        let (kind, is_start) = (self.kind_of(node), node == START);
        Spot { subject: Subject::Node(node), kind, row, is_start, on_path: false }
    }

    /// Marks the ends of highlighted arrows, and names the rows. `farthest` is the top row's distance.
    fn finish(&mut self, farthest: usize) {
        for arrow in self.arrows.iter().filter(|arrow| arrow.on_path) {
            self.spots[arrow.from].on_path = true;
            self.spots[arrow.to].on_path = true;
        }
        let rows = self.spots.iter().map(|spot| spot.row + 1).max().unwrap_or(0);
        self.row_labels = vec![String::new(); rows];
        for spot in &self.spots {
            let label = &mut self.row_labels[spot.row];
            match spot.kind {
                _ if !label.is_empty() => {}
                Kind::Solvable if self.by_distance => {
                    *label = format!("{} to win", farthest - spot.row)
                }
                Kind::Solvable | Kind::Dead if !self.by_distance => {
                    *label = format!("depth {}", spot.row)
                }
                _ => {}
            }
        }
    }

    /// The identifier of a spot in DOT and SVG.
    pub(super) fn name(&self, spot: &Spot) -> String {
        match (&spot.subject, spot.kind) {
            (_, Kind::Won) => "won".to_owned(),
            (_, Kind::Lost) => "lost".to_owned(),
            (Subject::Node(state), _) => format!("s{state}"),
            (Subject::Group(group), _) => group.name.clone(),
        }
    }

    /// The words on a spot, or above its miniature.
    pub(super) fn heading(&self, spot: &Spot) -> String {
        match (&spot.subject, spot.kind) {
            (_, Kind::Won) => "WON".to_owned(),
            (_, Kind::Lost) => "LOST".to_owned(),
            (Subject::Node(_), _) if spot.is_start => "start".to_owned(),
            (&Subject::Node(state), Kind::Dead) if self.detail == Detail::Miniatures => {
                format!("{state}: {}", DeadEnd::of(self.analysis.graph(), state).name())
            }
            (Subject::Node(state), _) => state.to_string(),
            (Subject::Group(group), kind) => {
                let noun = if kind == Kind::Dead { "dead end" } else { "state" };
                let start = if spot.is_start { ", with the start" } else { "" };
                format!("{}{start}", counted(group.states, noun))
            }
        }
    }

    /// The state that a spot shows as a miniature, if it does.
    pub(super) fn miniature(&self, spot: &Spot) -> Option<Node> {
        match spot.subject {
            Subject::Node(node) if self.detail == Detail::Miniatures => {
                self.analysis.graph().is_state(node).then_some(node)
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
