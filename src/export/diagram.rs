//! The public builder for a picture of a state graph.

use std::io::{self, BufWriter, Write};

use petgraph::graph::NodeIndex;

use super::{
    Direction, Picture, PictureOptions, Search, View,
    dot::write_plain_dot,
    graphml::write_graphml,
    picture::{Neighbourhood, Network},
    write_dot, write_svg,
};
use crate::{
    analysis::Analysis,
    board::Tilt,
    error::{Error, ErrorKind},
    graph::MoveId,
    options::Advice,
    support::wording::{counted, grouped},
};

/// A state graph as a picture, in Graphviz's DOT or SVG, or as data, in plain DOT or GraphML.
///
/// ```
/// use tiltgraph::{Analysis, Diagram, Direction, StateGraph, Tilt, View};
///
/// let analysis = Analysis::new(StateGraph::explore(&"R../.#O".parse()?, 100)?).with_name("Corner");
/// let mut dot = Vec::new();
/// Diagram::new(&analysis).view(View::Optimal).direction(Direction::Right).write_dot(&mut dot)?;
/// assert!(String::from_utf8(dot)?.contains("rankdir=LR"));
///
/// let mut svg = Vec::new();
/// let first_steps = Diagram::new(&analysis).depth(1).path(&[Tilt::Down]);
/// first_steps.max_nodes(50).write_svg(&mut svg)?;
/// assert!(String::from_utf8(svg)?.contains("Corner"));
///
/// let whole = Diagram::new(&analysis).view(View::Full);
/// assert_eq!(whole.write_graphml(std::io::sink())?, whole.write_plain_dot(std::io::sink())?);
/// let map = Diagram::new(&analysis).view(View::Map).bare();
/// assert_eq!(map.shown_view(), View::Map);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Diagram<'a> {
    analysis: &'a Analysis,
    /// Its own `path` is unused, because the moves are known only once `highlight` has been read.
    pub(super) options: PictureOptions<'a>,
    highlight: Highlight<'a>,
}

/// The moves to highlight.
#[derive(Clone, Copy, Debug)]
enum Highlight<'a> {
    Solution,
    Tilts(&'a [Tilt]),
    Text(&'a str),
}

impl<'a> Diagram<'a> {
    /// The default for [`max_nodes`](Self::max_nodes).
    pub const DEFAULT_MAX_NODES: usize = super::picture::DEFAULT_MAX_NODES;

    /// Makes the diagram of `analysis` that a report shows: [`View::Auto`], running down, with the
    /// solution highlighted.
    pub fn new(analysis: &'a Analysis) -> Self {
        Self { analysis, options: PictureOptions::default(), highlight: Highlight::Solution }
    }

    /// Sets which states to draw, or how to group them.
    pub fn view(mut self, view: View) -> Self {
        self.options.view = view;
        self
    }

    /// Sets the direction in which play runs across the picture.
    pub fn direction(mut self, direction: Direction) -> Self {
        self.options.direction = direction;
        self
    }

    /// Draws only what can be played in the first `moves` moves from the start. This overrides the
    /// view. With [`around`](Self::around), it sets the distance from that state instead.
    pub fn depth(mut self, moves: usize) -> Self {
        self.options.depth = Some(moves);
        self
    }

    /// Draws only the states within one move of `state`, in either direction, and every move among
    /// them. This overrides the view, and highlights a shortest way to `state` instead of the
    /// solution. If there are more than [`max_nodes`](Self::max_nodes), only the nearest are drawn.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidRequest`](ErrorKind::InvalidRequest) if `state` is not a state of the graph.
    pub fn around(mut self, state: NodeIndex) -> Result<Self, Error> {
        let graph = self.analysis.graph();
        let missing = || {
            let (number, last) = (state.index(), graph.state_count() - 1);
            Error::invalid_request(format!(
                "there is no state {number}; the states are numbered from 0 to {last}"
            ))
        };
        self.options.around = Some(graph.state(state).ok_or_else(missing)?);
        Ok(self)
    }

    /// Returns a diagram for each step of `search`. Each state has the same place in all of them, and
    /// is marked in the one in which it is new. Only the last one highlights the path.
    ///
    /// Forward, frame `k` has the states up to `k` moves from the start, and the frames stop at the
    /// [`depth`](Self::depth) if one is set. Backward, frame `k` has the states up to `k` moves from a
    /// win, and the last frame adds the dead ends. The frames can be written as SVG or DOT.
    ///
    /// ```
    /// use tiltgraph::{Analysis, Diagram, Search, StateGraph};
    ///
    /// let analysis = Analysis::new(StateGraph::explore(&"R../.#O".parse()?, 100)?);
    /// let frames = Diagram::new(&analysis).title("Distances").frames(Search::Backward)?;
    /// assert_eq!(Some(frames.len() - 1), analysis.max_distance());
    /// frames[0].write_svg(std::io::sink())?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns [`TooLarge`](ErrorKind::TooLarge) if the last frame would have more states than
    /// [`max_nodes`](Self::max_nodes). Returns [`InvalidRequest`](ErrorKind::InvalidRequest) if the
    /// diagram is [`around`](Self::around) a state, or if a backward search has a depth.
    pub fn frames(&self, search: Search) -> Result<Vec<Self>, Error> {
        let (analysis, PictureOptions { depth, around, max_nodes, .. }) =
            (self.analysis, self.options);
        check_frames(search, depth.is_some(), around.is_some())?;
        let graph = analysis.graph();
        let states = depth.map_or(graph.state_count(), |depth| graph.states_within(depth));
        if states > max_nodes {
            let cause = format!(
                "the frames would show {}, and the limit is {}",
                counted(states, "state"),
                grouped(max_nodes)
            );
            let fitting = (0..).take_while(|&depth| graph.states_within(depth) <= max_nodes).last();
            let help = match fitting.filter(|_| search == Search::Forward) {
                Some(depth) => {
                    Advice::with_value("stop the search sooner", "depth", &depth.to_string())
                }
                None => Advice::with("choose a smaller game, or raise the limit", &["max_nodes"]),
            };
            return Err(Error::new(ErrorKind::TooLarge, cause).with_help(help));
        }
        let frame = |step| Self {
            options: PictureOptions { frame: Some((search, step)), ..self.options },
            ..*self
        };
        Ok((0..=search.last_step(analysis, depth)).map(frame).collect())
    }

    /// Replaces the title and the caption with `text`, and keeps the legend. Any lines after the first
    /// become the caption.
    pub fn title(mut self, text: &'a str) -> Self {
        self.options.title = Some(text);
        self
    }

    /// Highlights `tilts` instead of the solution. Tilts after the end of the game are ignored. With
    /// no tilts, nothing is highlighted.
    pub fn path(mut self, tilts: &'a [Tilt]) -> Self {
        self.highlight = Highlight::Tilts(tilts);
        self
    }

    /// Highlights the moves that `names` lists, instead of the solution. For a
    /// [`Puzzle`](crate::Puzzle), spaces separate the names. Tilts can have any spelling that
    /// [`Tilt::sequence`] reads. Writing the diagram fails if the moves cannot be played.
    pub fn named_path(mut self, names: &'a str) -> Self {
        self.highlight = Highlight::Text(names);
        self
    }

    /// Returns the moves to highlight, or `None` for the solution.
    pub(super) fn highlighted(&self) -> Result<Option<Vec<MoveId>>, Error> {
        let graph = self.analysis.graph();
        Ok(match self.highlight {
            Highlight::Solution => None,
            Highlight::Tilts(tilts) => Some(graph.tilt_moves(tilts)),
            Highlight::Text(names) => Some(graph.read_moves(names, "path")?),
        })
    }

    /// Sets the number of nodes above which [`View::Auto`] and [`around`](Self::around) show less of
    /// the graph, [`View::Components`] merges components, and [`frames`](Self::frames) are refused.
    pub fn max_nodes(mut self, nodes: usize) -> Self {
        self.options.max_nodes = nodes;
        self
    }

    /// Leaves out the title, the caption and the legend.
    pub fn bare(mut self) -> Self {
        self.options.is_bare = true;
        self
    }

    /// Returns the view that will be drawn, which is never [`View::Auto`].
    pub fn shown_view(&self) -> View {
        self.options.view_of(self.analysis)
    }

    /// Returns advice if the diagram leaves out states that the user may expect, and its caption is not
    /// sure to say so. `has_caption` is false for the formats that hold only data.
    pub(super) fn reduction(&self, has_caption: bool) -> Option<Advice> {
        let (analysis, options) = (self.analysis, &self.options);
        if let Some(centre) = options.around {
            let left_out =
                Neighbourhood::new(analysis, centre, options.radius(), options.max_nodes).left_out;
            let text = format!(
                "state {centre} has more neighbours than can be drawn, so the picture lacks {}; raise the limit",
                counted(left_out, "state")
            );
            return (left_out > 0).then(|| Advice::with(text, &["max_nodes"]));
        }
        let is_reduced = options.view == View::Auto && self.shown_view() != View::Full;
        let is_said = has_caption && !options.is_bare && options.title.is_none();
        let text = format!(
            "the graph has {}, so this is a reduced view; get them all",
            counted(analysis.states(), "state")
        );
        (is_reduced && !is_said).then(|| Advice::with_value(text, "view", "full"))
    }

    /// Streams the diagram as DOT to `out`, which needs no buffering, and flushes it. Returns the
    /// number of nodes.
    ///
    /// # Errors
    ///
    /// Returns any error from `out`, or an error if there is not enough memory for the picture.
    pub fn write_dot(&self, out: impl Write) -> io::Result<usize> {
        self.write(write_dot, out)
    }

    /// Streams the diagram as SVG that is already laid out to `out`, which needs no buffering, and
    /// flushes it. Returns the number of nodes.
    ///
    /// # Errors
    ///
    /// Returns any error from `out`, or an error if there is not enough memory for the picture.
    pub fn write_svg(&self, out: impl Write) -> io::Result<usize> {
        self.write(write_svg, out)
    }

    /// Streams the diagram as unstyled DOT to `out`, which needs no buffering, and flushes it.
    /// Returns the number of nodes.
    ///
    /// The output has only nodes, edges, labels and attributes. The full view is read straight from
    /// the graph, so it needs no extra memory.
    ///
    /// # Errors
    ///
    /// Returns [`Unsupported`](io::ErrorKind::Unsupported) for [`View::Map`] and for a frame, and
    /// otherwise fails as [`write_dot`](Self::write_dot) does.
    pub fn write_plain_dot(&self, out: impl Write) -> io::Result<usize> {
        let network = self.network()?;
        buffered(out, |out| write_plain_dot(&network, self.options.direction, out))?;
        Ok(network.node_count())
    }

    /// Streams the same data as [`write_plain_dot`](Self::write_plain_dot) to `out`, as GraphML
    /// with typed attributes. Returns the number of nodes.
    ///
    /// # Errors
    ///
    /// Returns [`Unsupported`](io::ErrorKind::Unsupported) for [`View::Map`] and for a frame, and
    /// otherwise fails as [`write_dot`](Self::write_dot) does.
    pub fn write_graphml(&self, out: impl Write) -> io::Result<usize> {
        let network = self.network()?;
        buffered(out, |out| write_graphml(&network, out))?;
        Ok(network.node_count())
    }

    fn network(&self) -> io::Result<Network<'a>> {
        if self.options.frame.is_some() {
            return Err(io::Error::new(io::ErrorKind::Unsupported, FRAMES_NEED_POSITIONS));
        }
        if self.shown_view() != View::Full || self.options.is_cut() {
            self.options.ensure_memory(self.analysis)?;
        }
        let path = self.highlighted()?;
        Network::new(self.analysis, &PictureOptions { path: path.as_deref(), ..self.options })
            .ok_or_else(|| {
                io::Error::new(
                    io::ErrorKind::Unsupported,
                    "a map is a chart, and has no nodes or edges",
                )
            })
    }

    fn write(
        &self,
        format: fn(&Picture, &mut dyn Write) -> io::Result<()>,
        out: impl Write,
    ) -> io::Result<usize> {
        self.options.ensure_memory(self.analysis)?;
        let path = self.highlighted()?;
        let options = PictureOptions { path: path.as_deref(), ..self.options };
        let picture = Picture::with_labels(self.analysis, &options)?;
        buffered(out, |out| format(&picture, out)).map(|()| picture.node_count())
    }
}

pub(super) const FRAMES_NEED_POSITIONS: &str =
    "frames keep each state in one place, and plain DOT and GraphML have no positions";

/// Fails if frames of `search` cannot be combined with a depth or a neighbourhood that was asked for.
pub(super) fn check_frames(search: Search, has_depth: bool, is_around: bool) -> Result<(), Error> {
    let cause = match search {
        _ if is_around => "frames show a whole search, and not the neighbourhood of one state",
        Search::Backward if has_depth => "only forward frames can stop at a depth",
        _ => return Ok(()),
    };
    Err(Error::invalid_request(cause))
}

pub(super) fn buffered(
    out: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    write(&mut out)?;
    out.flush()
}
