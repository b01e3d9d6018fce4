//! Colours and strokes.
//!
//! Hues come from Okabe and Ito's palette for colour-blind readers. No meaning rests on hue alone:
//! shapes, dashes and weights differ too, so the pictures survive in greyscale.

use unicode_width::UnicodeWidthChar;

use super::{Arrow, Kind, Presence, Vertex};
use crate::{
    analysis::Effect,
    board::{Board, Colour, Tile},
};

pub const INK: &str = "#1f2933";
pub const MUTED: &str = "#5f6b7a";
pub const PAPER: &str = "#ffffff";
pub const FLOOR: &str = "#f4f1ea";
pub const WALL: &str = "#9aa3ad";
pub const RED: &str = "#d1361b";
pub const RED_TINT: &str = "#f5b5a5";
pub const BLUE: &str = "#0072b2";
pub const BLUE_TINT: &str = "#b3d9f0";
pub const GOLD: &str = "#f0e442";
/// The fills of a map's cells. Each is darker than the one before, in greyscale too.
pub const SHADES: [&str; 7] =
    ["#d9e8f5", "#b0d0ea", "#82b5dc", "#5596c9", "#2f73af", "#17518b", "#0a2f5c"];
pub const DEAD_BAND: &str = "#fdf0e5";
const GOOD: &str = "#007a5a";
const PURPLE: &str = "#7b2d8e";
const DANGER: &str = "#a84300";
const FAILING: &str = "#d55e00";

/// The colours of a map, each with the colour that replaces it on a dark page. The shades run the
/// other way there, so that the fullest cells still stand out most.
pub const DARK_MAP: [(&str, &str); 14] = [
    (PAPER, "#1b222b"),
    (INK, "#e6ebf0"),
    (MUTED, "#a3afbc"),
    (GRID.colour, "#2c3743"),
    (DEAD_BAND, "#45260f"),
    (GOOD, "#45d0a5"),
    (PURPLE, "#cf8be0"),
    (SHADES[0], "#24405e"),
    (SHADES[1], "#2a5784"),
    (SHADES[2], "#3473ab"),
    (SHADES[3], "#5596c9"),
    (SHADES[4], "#82b5dc"),
    (SHADES[5], "#b0d0ea"),
    (SHADES[6], "#e0edf8"),
];

/// Returns the factor by which to enlarge the caption of a picture that is `width` wide. Beyond the
/// width of a slide, the caption grows with the picture, so that it stays legible when the whole
/// picture is in view.
pub fn caption_zoom(width: f64) -> f64 {
    (width / 1400.0).max(1.0)
}

/// Estimates the width of `text`. The estimate is generous, since the viewer supplies the font.
pub fn text_width(text: &str, font_size: f64) -> f64 {
    let ems = |character: char| match character {
        'M' | 'W' | 'm' | 'w' | '@' | '%' | '…' => 1.0,
        ' ' | ',' | '.' | ':' | 'i' | 'l' | 'j' => 0.34,
        _ if character.is_uppercase() => 0.78,
        _ => 0.6 * character.width().unwrap_or(1) as f64,
    };
    font_size * text.chars().map(ems).sum::<f64>()
}

/// How a node is painted.
#[derive(Clone, Copy, PartialEq)]
pub struct Paint {
    pub class: &'static str,
    pub fill: &'static str,
    pub border: &'static str,
    pub border_width: f64,
    pub text: &'static str,
}

/// How an arrow is drawn.
#[derive(Clone, Copy, PartialEq)]
pub struct Stroke {
    pub class: &'static str,
    pub colour: &'static str,
    pub width: f64,
    pub dash: Dash,
    /// The colour of the arrow's label.
    pub text: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dash {
    Solid,
    Dashed,
    Dotted,
}

const fn paint(class: &'static str, colours: [&'static str; 3], border_width: f64) -> Paint {
    Paint { class, fill: colours[0], border: colours[1], border_width, text: colours[2] }
}

pub const PLAIN: Paint = paint("plain", [PAPER, "#8792a0", INK], 1.0);
const ON_PATH: Paint = paint("route", ["#d7f2e8", GOOD, INK], 2.5);
pub const START: Paint = paint("start", [GOLD, INK, INK], 3.0);
pub const DEAD: Paint = paint("dead", [DANGER, "#5c2500", PAPER], 1.0);
pub const WON: Paint = paint("won", [GOOD, GOOD, PAPER], 1.0);
const LOST: Paint = paint("lost", [INK, INK, PAPER], 1.0);
pub const BOTTLENECK: Paint = paint("gate", ["#d7f2e8", PURPLE, INK], 5.0);
const ON_FAILING_PATH: Paint = paint("astray", [DEAD_BAND, FAILING, INK], 2.5);
/// A marked vertex that is not plain keeps its own fill, and takes only this border.
pub const MARKED: Paint = paint("marked_plain", [BLUE_TINT, BLUE, INK], 5.0);
pub const OUTLINED: Paint = paint("outlined", [PAPER, "#bcc4ce", "#7a8594"], 1.0);
pub const PAINTS: [Paint; 10] =
    [PLAIN, ON_PATH, ON_FAILING_PATH, MARKED, OUTLINED, BOTTLENECK, START, DEAD, WON, LOST];

pub const STRAY: Stroke =
    Stroke { class: "stray", colour: "#bcc4ce", width: 0.8, dash: Dash::Solid, text: "#7a8594" };
pub const LOSE: Stroke =
    Stroke { class: "lose", colour: MUTED, width: 1.3, dash: Dash::Dotted, text: MUTED };
pub const INSIDE: Stroke =
    Stroke { class: "inside", colour: "#cf9668", width: 1.0, dash: Dash::Solid, text: DANGER };
pub const CLOSER: Stroke =
    Stroke { class: "closer", colour: MUTED, width: 1.3, dash: Dash::Solid, text: INK };
pub const TRAP: Stroke =
    Stroke { class: "trap", colour: FAILING, width: 1.7, dash: Dash::Dashed, text: DANGER };
pub const PATH: Stroke =
    Stroke { class: "path", colour: GOOD, width: 3.5, dash: Dash::Solid, text: GOOD };
pub const FAILING_PATH: Stroke = Stroke { class: "failing", colour: FAILING, text: DANGER, ..PATH };
pub const ASSIST: Stroke =
    Stroke { class: "assist", colour: PURPLE, width: 5.5, dash: Dash::Solid, text: PURPLE };
pub const FINDS_NEW: Stroke =
    Stroke { class: "new", colour: BLUE, width: 1.8, dash: Dash::Solid, text: BLUE };
pub const FINDS_SEEN: Stroke =
    Stroke { class: "seen", colour: "#98a2ae", width: 1.0, dash: Dash::Dashed, text: MUTED };
/// The strokes of arrows in drawing order, from the bottom layer to the top.
pub const STROKES: [Stroke; 10] =
    [STRAY, FINDS_SEEN, LOSE, INSIDE, CLOSER, FINDS_NEW, TRAP, PATH, FAILING_PATH, ASSIST];

pub const AXIS: Stroke = Stroke { class: "axis", width: 1.0, ..CLOSER };
pub const GRID: Stroke = Stroke { class: "rule", colour: "#e8ebef", ..AXIS };
/// A wide white stroke that goes under a path, so that the path is visible on any shade.
pub const CASING: Stroke = Stroke { class: "casing", colour: PAPER, width: 6.5, ..AXIS };

impl Vertex {
    pub fn paint(&self) -> Paint {
        let paint = match self.drawn_kind() {
            _ if self.is_start => START,
            Kind::Solvable if self.group().is_some_and(|group| group.bottlenecks > 0) => BOTTLENECK,
            Kind::Solvable if self.on_path && self.path_fails => ON_FAILING_PATH,
            Kind::Solvable if self.on_path => ON_PATH,
            Kind::Solvable => PLAIN,
            Kind::Dead => DEAD,
            Kind::Won => WON,
            Kind::Lost => LOST,
        };
        match self.presence {
            Presence::Marked if paint == PLAIN => MARKED,
            Presence::Marked => {
                Paint { border: MARKED.border, border_width: MARKED.border_width, ..paint }
            }
            Presence::Outlined => OUTLINED,
            Presence::Shown | Presence::Hidden => paint,
        }
    }
}

/// Returns the stroke of the highlighted path. Only a path that can still win is green.
pub fn path_stroke(path_fails: bool) -> Stroke {
    if path_fails { FAILING_PATH } else { PATH }
}

impl Arrow {
    pub fn stroke(&self) -> Stroke {
        let highlight = if self.is_assist { ASSIST } else { path_stroke(self.path_fails) };
        match self.effect {
            // A highlighted trap is still a trap.
            Effect::Trap if self.on_path => Stroke { dash: Dash::Dashed, ..highlight },
            _ if self.on_path => highlight,
            _ => self.stroke_off_path(),
        }
    }

    /// Returns the stroke that the arrow has when it is not highlighted.
    pub fn stroke_off_path(&self) -> Stroke {
        match self.effect {
            _ if self.finds_new == Some(true) => FINDS_NEW,
            _ if self.finds_new == Some(false) => FINDS_SEEN,
            Effect::Win | Effect::Closer => CLOSER,
            Effect::Level | Effect::Farther => STRAY,
            Effect::Trap => TRAP,
            Effect::Dead => INSIDE,
            Effect::Lose => LOSE,
        }
    }
}

/// Something drawn on a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    Marble(Colour),
    Hole,
    ThinWall,
    Target(Colour),
    Star,
}

impl Piece {
    pub fn name(self) -> &'static str {
        match self {
            Self::Marble(colour) => colour.name(),
            Self::Hole => "hole",
            Self::ThinWall => "thin wall",
            Self::Target(Colour::Red) => "red target",
            Self::Target(Colour::Blue) => "blue target",
            Self::Star => "star",
        }
    }

    /// Returns the id of the piece's shape in SVG.
    pub fn id(self) -> String {
        self.name().replace(' ', "-")
    }

    /// Returns the kinds of piece that `board` has.
    pub fn on(board: &Board) -> Vec<Self> {
        let kinds = [
            (Self::Marble(Colour::Red), true),
            (Self::Marble(Colour::Blue), board.count(Tile::Blue) > 0),
            (Self::Hole, board.count(Tile::Hole) > 0),
            (Self::ThinWall, board.thin_walls().next().is_some()),
            (Self::Target(Colour::Red), board.has_targets_for(Colour::Red)),
            (Self::Target(Colour::Blue), board.has_targets_for(Colour::Blue)),
            (Self::Star, board.stars().next().is_some()),
        ];
        kinds.into_iter().filter(|&(_, is_there)| is_there).map(|(piece, _)| piece).collect()
    }
}
