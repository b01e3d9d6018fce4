//! The named options of a picture, and the checks on how they combine.

use std::io::{self, Write};

use petgraph::graph::NodeIndex;

use super::{
    BoardPicture, Diagram, Direction, PictureOptions, Search, View,
    diagram::{FRAMES_NEED_POSITIONS, check_frames},
};
use crate::{
    analysis::Analysis,
    board::{Board, parse_tilts},
    error::Error,
    graph::StateGraph,
    options::{Advice, Choice, Options, Spec, parse::number},
    support::wording::parse_count,
};

const VIEW: Spec = Spec::choice::<Option<View>>("view", "VIEW", "What to draw")
    .default(|| Some(PictureOptions::default().view).choice_name());
const DIRECTION: Spec = Spec::choice::<Direction>("direction", "WAY", "Which way play runs")
    .default(|| PictureOptions::default().direction.choice_name());
const DEPTH: Spec = Spec::new(
    "depth",
    "N",
    "Draw only the states that are within N moves of the start, or of the state that the picture is around",
);
const AROUND: Spec = Spec::new(
    "around",
    "STATE",
    "Draw the neighbours of one state, given as its number or as tilts from the start",
);
const FRAMES: Spec =
    Spec::choice::<Search>("frames", "WAY", "Draw one picture for each step of a search");
const TITLE: Spec = Spec::new("title", "TEXT", "Replace the title and the caption");
const PATH: Spec = Spec::new(
    "path",
    "DRUL",
    r#"Highlight these tilts instead of the solution, or with "" highlight nothing"#,
);
const MAX_NODES: Spec = Spec::new(
    "max_nodes",
    "N",
    "The number of nodes above which the auto view shows less, and the components view merges small components",
)
.default(|| PictureOptions::default().max_nodes.to_string());
const BARE: Spec = Spec::switch("bare", "Leave out the title, the caption and the legend");
const PLAIN: Spec = Spec::switch(
    "plain",
    "Write DOT with no colours, fonts or positions, so that you can style it and lay it out yourself",
);

/// `None` stands for the board alone.
impl Choice for Option<View> {
    const CHOICES: &[(&str, Self, &str)] = &[
        (
            "auto",
            Some(View::Auto),
            "Full, optimal or overview: the first that has few enough nodes",
        ),
        ("full", Some(View::Full), "Every state and move"),
        ("optimal", Some(View::Optimal), "The states and moves on shortest solutions"),
        ("overview", Some(View::Overview), "One node for each distance to the win, with counts"),
        (
            "components",
            Some(View::Components),
            "One node for each group of states that can reach one another",
        ),
        (
            "map",
            Some(View::Map),
            "A chart of the states by depth and distance to the win, which fits one page at any size",
        ),
        ("board", None, "The board alone"),
    ];
}

impl Choice for Direction {
    const CHOICES: &[(&str, Self, &str)] =
        &[("down", Self::Down, "From top to bottom"), ("right", Self::Right, "From left to right")];
}

impl Choice for Search {
    const CHOICES: &[(&str, Self, &str)] = &[
        ("forward", Self::Forward, "From the start, finding the states"),
        ("backward", Self::Backward, "From the win, finding the distances and the dead ends"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum FileFormat {
    Dot,
    Svg,
    Graphml,
}

impl Choice for FileFormat {
    const CHOICES: &[(&str, Self, &str)] = &[
        ("dot", Self::Dot, "Graphviz's language"),
        ("svg", Self::Svg, "A finished picture"),
        ("graphml", Self::Graphml, "Nodes and edges, for tools such as Gephi"),
    ];
}

/// A user's options for a picture, which can be checked before the graph is built.
#[derive(Clone, Debug)]
pub struct DiagramOptions {
    /// `None` stands for a picture of the board alone.
    graph: Option<PictureOptions<'static>>,
    path: Option<String>,
    around: Option<String>,
    frames: Option<Search>,
    title: Option<String>,
    format: FileFormat,
    is_plain: bool,
}

impl DiagramOptions {
    pub(crate) const FORMAT: Spec =
        Spec::choice::<FileFormat>("format", "FORMAT", "The file format");

    /// The options that [`from_options`](Self::from_options) reads.
    pub const OPTIONS: &[Spec] = &[
        VIEW,
        DIRECTION,
        DEPTH,
        AROUND,
        FRAMES,
        PATH,
        MAX_NODES,
        TITLE,
        BARE,
        PLAIN,
        Self::FORMAT,
    ];

    /// Reads the picture's options from `options`. If `has_tilts` is set, the graph's moves will be
    /// tilts, so their spelling can be checked now.
    ///
    /// # Errors
    ///
    /// Returns an [`Error`] if a value is invalid or two options conflict.
    pub fn from_options(options: &Options, has_tilts: bool) -> Result<Self, Error> {
        let defaults = PictureOptions::default();
        let view = options.choice(&VIEW)?.unwrap_or(Some(defaults.view));
        let picture = PictureOptions {
            view: view.unwrap_or(defaults.view),
            direction: options.choice(&DIRECTION)?.unwrap_or(defaults.direction),
            depth: options.get(&DEPTH, number(0..=usize::MAX))?,
            max_nodes: options
                .get(&MAX_NODES, number(0..=usize::MAX))?
                .unwrap_or(defaults.max_nodes),
            is_bare: options.is_on(&BARE)?,
            ..defaults
        };
        let text = |spec| options.get(spec, |text| Ok(text.to_owned()));
        let chosen = Self {
            graph: view.map(|_| picture),
            path: text(&PATH)?,
            around: text(&AROUND)?,
            frames: options.choice(&FRAMES)?,
            title: text(&TITLE)?,
            format: options.choice(&Self::FORMAT)?.unwrap_or(FileFormat::Dot),
            is_plain: options.is_on(&PLAIN)?,
        };

        if has_tilts {
            options.get(&PATH, parse_tilts)?;
            if chosen.around.as_deref().and_then(state_number).is_none() {
                options.get(&AROUND, parse_tilts)?;
            }
        }
        if let Some(cut) = [AROUND, FRAMES, DEPTH].into_iter().find(|spec| options.has(spec))
            && !matches!(view, Some(View::Auto | View::Full))
        {
            let help = Advice::with_value("leave it out, or choose that view", VIEW.name, "full");
            return Err(cut.refuse("it applies only to the full view").with_help(help));
        }
        if let Some(search) = chosen.frames {
            check_frames(search, picture.depth.is_some(), chosen.around.is_some())
                .map_err(|error| error.in_option(FRAMES.name))?;
            if chosen.is_data() {
                return Err(FRAMES.refuse(FRAMES_NEED_POSITIONS));
            }
        }
        if chosen.title.is_some() && (picture.is_bare || chosen.is_data() || view.is_none()) {
            return Err(
                TITLE.refuse("a bare picture, the board view, plain DOT and GraphML have no title")
            );
        }
        if chosen.path.is_some() && view.is_none() {
            return Err(PATH.refuse("a path is marked in a graph, and the board view has none"));
        }
        if chosen.is_plain && chosen.format == FileFormat::Svg {
            let error = PLAIN.refuse("plain DOT has no positions, and SVG needs them");
            return Err(error.with_help("write DOT, and let Graphviz lay it out: dot -Tsvg"));
        }
        if chosen.is_data() && matches!(view, None | Some(View::Map)) {
            let error =
                VIEW.refuse("this view has no nodes or edges to put in plain DOT or GraphML");
            return Err(error.with_help("choose another view, or draw this one as DOT or SVG"));
        }
        Ok(chosen)
    }

    /// Returns whether the output is for other programs to read, rather than a picture.
    pub(crate) fn is_data(&self) -> bool {
        self.is_plain || self.format == FileFormat::Graphml
    }

    /// Returns whether the picture is of the board alone, for which no graph is needed.
    pub fn is_board_view(&self) -> bool {
        self.graph.is_none()
    }

    /// Writes a picture of `board` in the chosen format.
    pub fn write_board(&self, board: &Board, out: impl Write) -> io::Result<()> {
        match self.format {
            FileFormat::Svg => BoardPicture::new(board).write_svg(out),
            _ => BoardPicture::new(board).write_dot(out),
        }
    }

    /// Returns the chosen diagram of `analysis`.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidRequest`](crate::ErrorKind::InvalidRequest) if the path continues after the
    /// game has ended, or the graph does not have the state to draw around.
    pub fn diagram<'a>(&'a self, analysis: &'a Analysis) -> Result<Diagram<'a>, Error> {
        let mut diagram = Diagram::new(analysis);
        diagram.options =
            PictureOptions { title: self.title.as_deref(), ..self.graph.unwrap_or_default() };
        if let Some(names) = &self.path {
            diagram = diagram.named_path(names);
        }
        if let Some(text) = &self.around {
            let state = find_state(analysis.graph(), text)?;
            diagram = diagram.around(state).map_err(|error| error.in_option(AROUND.name))?;
        }
        diagram.highlighted().map(|_| diagram)
    }

    /// Returns the search whose frames are asked for, if any are.
    pub fn frames(&self) -> Option<Search> {
        self.frames
    }

    /// Returns the usual extension of a file in the chosen format.
    pub fn extension(&self) -> String {
        self.format.choice_name()
    }

    /// Writes `diagram` in the chosen format, and returns its number of nodes.
    pub fn write(&self, diagram: &Diagram, out: impl Write) -> io::Result<usize> {
        match self.format {
            FileFormat::Dot if self.is_plain => diagram.write_plain_dot(out),
            FileFormat::Dot => diagram.write_dot(out),
            FileFormat::Svg => diagram.write_svg(out),
            FileFormat::Graphml => diagram.write_graphml(out),
        }
    }

    /// Returns advice if `diagram` leaves out states that the user may expect to see.
    pub fn reduction(&self, diagram: &Diagram) -> Option<Advice> {
        diagram.reduction(!self.is_data())
    }
}

/// Returns the number in `text` if it is written as in the tables (`12`) or the graphs (`s12`).
fn state_number(text: &str) -> Option<u32> {
    let number = parse_count(text.trim().strip_prefix('s').unwrap_or(text.trim()))?;
    Some(number.try_into().unwrap_or(u32::MAX))
}

/// Returns the node that `text` names, by its number or by the moves that lead to it from the start.
fn find_state(graph: &StateGraph, text: &str) -> Result<NodeIndex, Error> {
    if let Some(number) = state_number(text) {
        return Ok(number.into());
    }
    match graph.follow(graph.read_moves(text, AROUND.name)?).pop() {
        Some(state) if graph.is_state(state) => Ok(state.into()),
        _ => Err(AROUND
            .refuse("these moves end the game, so they lead to no state")
            .with_help("leave out the last move")),
    }
}
