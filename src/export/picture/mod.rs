//! The view model: what a picture shows, whether it becomes DOT, SVG or part of a page.
//!
//! A [`Picture`] has *vertices*, which are arranged in rows and joined by *arrows*. A vertex stands
//! for a node of the state graph or a group of states, and an arrow stands for one or more moves. A
//! *miniature* is a small drawing of a state's board inside its vertex. The *path* is the
//! highlighted sequence of tilts, which is the solution by default.

mod around;
mod arrow_labels;
mod attributes;
mod chart;
mod components;
mod frames;
mod gaps;
mod layout;
mod legend;
mod map;
mod network;
mod options;
mod overview;
mod parts;
mod path;
mod routes;
mod states;
pub(crate) mod style;

pub(super) use around::Neighbourhood;
pub(super) use attributes::{Attributes, Datum};
pub(crate) use chart::{Align, Chart, Form, Mark, Shape, round_step};
pub(super) use layout::{LABEL_COLUMN, LABEL_LINE, Layout, Point, Size};
pub(super) use legend::Key;
pub(super) use network::Network;
pub(crate) use options::{DEFAULT_MAX_NODES, PictureOptions};
pub use options::{Direction, Search, View};
pub(super) use parts::{Arrow, Group, Kind, Label, Presence, Subject, Vertex};
pub(super) use routes::Route;

use std::{cell::OnceCell, io};

use itertools::Itertools;

use super::words;
use crate::{
    analysis::{Analysis, DeadEnd},
    board::BoardLimits,
    graph::Node,
    support::wording::printable,
};
use map::Map;
use path::{Move, Path};

/// The most states that the full and optimal views draw as miniatures or, for a user's game, with
/// their labels.
const MAX_MINIATURES: usize = 60;
/// The most marbles and stars that all the miniatures may have together, which bounds the file's size.
const MAX_MINIATURE_PIECES: usize = 20_000;

/// The columns of a caption that the highlighted moves may take.
const CAPTION_COLUMNS: usize = 45;

pub(crate) struct Picture<'a> {
    pub(crate) analysis: &'a Analysis,
    pub(super) title: String,
    pub(crate) caption: Vec<String>,
    /// The label of each row, from the top. When rows are distances, a row with no solvable state
    /// has an empty label.
    pub(super) row_labels: Vec<String>,
    pub(crate) vertices: Vec<Vertex>,
    /// The lines of each state's label, in the order of `vertices`, once
    /// [`with_labels`](Self::with_labels) has fetched them. They need escaping.
    labels: Vec<Vec<String>>,
    pub(super) arrows: Vec<Arrow>,
    /// The chart of the map view. If it is present, there are no rows, vertices or arrows.
    pub(super) map: Option<Map>,
    pub(super) detail: Detail,
    pub(super) is_bare: bool,
    pub(super) direction: Direction,
    /// Maps a state to the index of the vertex that holds it, in a view that groups states.
    group_of: Option<Box<dyn Fn(Node) -> usize + 'a>>,
    /// Whether rows stand for distances to the win. Dead ends have no distance, so they then have
    /// no row of their own.
    pub(super) by_distance: bool,
    /// What the caption and the legend call the path, or `None` if it has no moves.
    pub(super) path_name: Option<&'static str>,
    /// Whether the path ends in a loss or a dead end.
    path_fails: bool,
    /// Whether each arrow shows if a breadth-first search finds a new state by it.
    shows_discoveries: bool,
    /// The state whose neighbourhood is drawn, if the picture is of one.
    centre: Option<Node>,
    /// Whether the user's own text replaces the title and the caption.
    has_own_title: bool,
    /// If the picture is a frame, the legend that all the frames share.
    frame_legend: Option<Vec<(Key, &'static str)>>,
    /// The last line of the caption of every frame. Space is kept for the longest.
    pub(super) frame_captions: Vec<String>,
    /// The layout and the routes, which are computed when they are first needed.
    layout: OnceCell<Layout>,
    routes: OnceCell<Vec<Route>>,
}

/// What each vertex of a picture shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// Each state is drawn as a miniature.
    Miniatures,
    /// Each state shows the label that a user's game has for it.
    Labels,
    /// Each state shows only its number.
    Numbers,
    /// One vertex stands for all the states of a row.
    Groups,
    /// Each vertex stands for one or more components. Vertices vary in size, and a row can have
    /// several.
    Components,
}

/// The small drawing of the starting board beside the caption.
pub(crate) struct Inset {
    /// For an unsolvable board, whether red can ever rest on each tile. It is empty for a solvable
    /// board.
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

impl<'a> Picture<'a> {
    /// Builds the picture that `options` describes, without the labels of a user's game.
    pub fn new(analysis: &'a Analysis, options: &PictureOptions) -> Self {
        let (path, path_name) = Path::choose(analysis, options);
        let facts = analysis.board_if_any().map(words::board_facts);
        let subject = analysis.name().into_iter().chain(facts.as_deref()).join(": ");
        let is_forward = matches!(options.frame, Some((Search::Forward, _)));
        let shows_discoveries = options.around.is_none() && (options.depth.is_some() || is_forward);
        let mut picture = Self {
            analysis,
            title: words::verdict(analysis),
            caption: Vec::from_iter(Some(subject).filter(|subject| !subject.is_empty())),
            row_labels: Vec::new(),
            vertices: Vec::new(),
            labels: Vec::new(),
            arrows: Vec::new(),
            map: None,
            detail: Detail::Numbers,
            is_bare: options.is_bare,
            direction: options.direction,
            group_of: None,
            by_distance: analysis.solvable()
                && !shows_discoveries
                && options.around.is_none()
                && options.view != View::Components,
            path_name,
            path_fails: path.fails(analysis),
            shows_discoveries,
            centre: options.around,
            has_own_title: options.title.is_some(),
            frame_legend: None,
            frame_captions: Vec::new(),
            layout: OnceCell::new(),
            routes: OnceCell::new(),
        };
        let subject_lines = picture.caption.len();
        if options.frame.is_none() {
            picture.describe(&path);
        }
        match (options.around, options.view_of(analysis)) {
            (Some(centre), _) => {
                picture.draw_around(centre, options.radius(), options.max_nodes, &path)
            }
            (_, View::Auto | View::Full) => picture.draw_full(options.depth, &path),
            (_, View::Optimal) => picture.draw_optimal(&path),
            (_, View::Overview) => picture.draw_overview(&path),
            (_, View::Components) => picture.draw_components(options.max_nodes, &path),
            (_, View::Map) => picture.draw_map(&path),
        }
        if let Some(text) = options.title {
            let mut lines = text.lines().map(printable);
            (picture.title, picture.caption) = (lines.next().unwrap_or_default(), lines.collect());
        } else if options.frame.is_some() {
            picture.caption.truncate(subject_lines);
        }
        picture
    }

    /// Builds the picture that `options` describes, and asks a user's game for the labels that it
    /// shows.
    pub fn with_labels(analysis: &'a Analysis, options: &PictureOptions) -> io::Result<Self> {
        let (mut picture, graph) = (Self::new(analysis, options), analysis.graph());
        if picture.detail == Detail::Labels {
            for state in
                picture.vertices.iter().map(Vertex::sample).filter(|&node| graph.is_state(node))
            {
                picture
                    .labels
                    .push(words::label_lines(&graph.label_of(state)?.unwrap_or_default()));
            }
        }
        if let Some((search, step)) = options.frame {
            picture.show_frame(search, step, options.depth);
        }
        Ok(picture)
    }

    /// Adds the caption's sentences on why the board cannot be won, and on the path.
    fn describe(&mut self, path: &Path) {
        self.caption.extend(self.analysis.why_unsolvable());
        if let Some(name) = self.path_name {
            let moves = words::abridged(self.analysis.graph(), &path.given, CAPTION_COLUMNS);
            let ending = match path.moves.last() {
                Some(&(_, _, end)) if end == self.analysis.graph().lost_node() => " That loses.",
                _ if self.path_fails && self.centre.is_none() => " That leads to a dead end.",
                _ => "",
            };
            self.caption.push(format!("Highlighted: {name}, {moves}.{ending}"));
        }
        if !path.assists.is_empty() {
            let numbers = path.assists.iter().map(|&(number, _)| number).collect_vec();
            self.caption.push(format!(
                "One marble stops another, and so brings a goal within its reach, on {}.",
                words::moves(&numbers)
            ));
        }
    }

    pub(super) fn layout(&self) -> &Layout {
        self.layout.get_or_init(|| Layout::new(self))
    }

    /// Returns the route of each arrow, including those that a frame hides.
    pub(super) fn routes(&self) -> &[Route] {
        self.routes.get_or_init(|| routes::route_arrows(self, self.layout()))
    }

    pub(super) fn is_frame(&self) -> bool {
        self.frame_legend.is_some()
    }

    /// Returns the lines of the label that vertex number `index` shows, if it shows one.
    pub(super) fn label(&self, index: usize) -> Option<&[String]> {
        self.labels.get(index).map(Vec::as_slice)
    }

    /// Returns whether arrows have labels of any width, which are placed wherever there is space.
    pub(super) fn has_wide_arrow_labels(&self) -> bool {
        self.detail == Detail::Components
            || (!self.analysis.graph().has_tilts() && self.detail != Detail::Groups)
    }

    /// Returns the inset, or `None` if there is no board, the board is too large to draw, or the
    /// miniatures already show all that the inset would.
    pub(crate) fn inset(&self) -> Option<Inset> {
        self.analysis.board_if_any().filter(|board| BoardLimits::DRAWN.admits(board))?;
        // The tint needs the caption's note to explain it.
        if !self.analysis.solvable() && !self.has_own_title && !self.is_frame() {
            return Some(Inset { red_stops: self.analysis.red_stops() });
        }
        if self.detail == Detail::Miniatures { None } else { Some(Inset { red_stops: Vec::new() }) }
    }

    /// Returns the name of the vertex or map cell that shows `state`, alone or in a group.
    pub(crate) fn name_showing(&self, state: Node) -> Option<String> {
        if let Some(map) = &self.map {
            return Some(map.name_showing(self.analysis, state));
        }
        let index = match &self.group_of {
            Some(group_of) => group_of(state),
            None => self.vertices.binary_search_by_key(&state, Vertex::sample).ok()?,
        };
        self.vertices.get(index).map(Vertex::name)
    }

    /// Returns whether `vertex` lies in a row that stands for a distance, but has no distance
    /// itself.
    pub(super) fn is_off_row(&self, vertex: &Vertex) -> bool {
        self.by_distance && matches!(vertex.kind, Kind::Dead | Kind::Lost)
    }

    /// Returns the number of vertices or, for a map, the number of cells.
    pub fn node_count(&self) -> usize {
        self.map.as_ref().map_or(self.vertices.len(), Map::cell_count)
    }

    /// Marks the vertices at the ends of highlighted arrows, and calls `label_of` to label each row
    /// that has a state which the label would apply to.
    fn finish(&mut self, label_of: impl Fn(usize) -> String) {
        for arrow in self.arrows.iter().filter(|arrow| arrow.on_path) {
            self.vertices[arrow.from].on_path = true;
            self.vertices[arrow.to].on_path = true;
        }
        self.vertices.iter_mut().for_each(|vertex| vertex.path_fails = self.path_fails);
        self.arrows.iter_mut().for_each(|arrow| arrow.path_fails = self.path_fails);
        let rows = self.vertices.iter().map(|vertex| vertex.row + 1).max().unwrap_or(0);
        self.row_labels = vec![String::new(); rows];
        for vertex in &self.vertices {
            let names_row =
                vertex.kind == Kind::Solvable || (vertex.kind != Kind::Lost && !self.by_distance);
            if names_row && self.row_labels[vertex.row].is_empty() {
                self.row_labels[vertex.row] = label_of(vertex.row);
            }
        }
    }

    /// Returns the text on `vertex`, or above its miniature or label.
    pub(super) fn heading(&self, vertex: &Vertex) -> String {
        let has_space = matches!(self.detail, Detail::Miniatures | Detail::Labels);
        match (&vertex.subject, vertex.drawn_kind()) {
            (_, Kind::Won) => "WON".to_owned(),
            (_, Kind::Lost) => "LOST".to_owned(),
            (Subject::Node(_), _) if vertex.is_start => "start".to_owned(),
            (Subject::Node(state), _) if vertex.presence == Presence::Outlined => state.to_string(),
            // The rows of a neighbourhood do not show the distances, so the headings do.
            (&Subject::Node(state), Kind::Solvable) if has_space && self.centre.is_some() => {
                format!("{state} ({} to win)", self.analysis.to_win(state).unwrap_or_default())
            }
            (&Subject::Node(state), Kind::Dead) if has_space => {
                format!("{state}: {}", DeadEnd::of(self.analysis.graph(), state).name())
            }
            (Subject::Node(state), _) => state.to_string(),
            (Subject::Group(group), kind)
                if vertex.is_start
                    && self.detail == Detail::Groups
                    && self.direction == Direction::Down =>
            {
                format!("{}, with the start", kind.counted(group.states))
            }
            (Subject::Group(group), kind) => kind.counted(group.states),
        }
    }

    /// Returns the state that `vertex` shows as a miniature, if it shows one.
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
