//! Colours, strokes and the legend.
//!
//! Hues come from Okabe and Ito's palette for colour-blind readers. No meaning rests on hue alone:
//! shapes, dashes and weights differ too, so the pictures survive in greyscale.

use super::{Arrow, Detail, Kind, Picture, Spot};
use crate::analysis::Effect;

pub const INK: &str = "#1f2933";
pub const MUTED: &str = "#5f6b7a";
pub const PAPER: &str = "#ffffff";
pub const FLOOR: &str = "#f4f1ea";
pub const WALL: &str = "#9aa3ad";
pub const RED: &str = "#d1361b";
pub const RED_TINT: &str = "#f5b5a5";
pub const BLUE: &str = "#0072b2";
const GOOD: &str = "#007a5a";
const DANGER: &str = "#a84300";

/// Past a slide's width the caption grows with the picture, to stay legible when all of it is shown.
pub fn caption_zoom(width: f64) -> f64 {
    (width / 1400.0).max(1.0)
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
    /// The colour of its label.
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

const PLAIN: Paint = paint("plain", [PAPER, "#8792a0", INK], 1.0);
const ON_PATH: Paint = paint("route", ["#d7f2e8", GOOD, INK], 2.5);
const START: Paint = paint("start", ["#f0e442", INK, INK], 3.0);
const DEAD: Paint = paint("dead", [DANGER, "#5c2500", PAPER], 1.0);
const WON: Paint = paint("won", [GOOD, GOOD, PAPER], 1.0);
const LOST: Paint = paint("lost", [INK, INK, PAPER], 1.0);
pub const PAINTS: [Paint; 6] = [PLAIN, ON_PATH, START, DEAD, WON, LOST];

const STRAY: Stroke =
    Stroke { class: "stray", colour: "#bcc4ce", width: 0.8, dash: Dash::Solid, text: "#7a8594" };
const LOSE: Stroke =
    Stroke { class: "lose", colour: MUTED, width: 1.3, dash: Dash::Dotted, text: MUTED };
const INSIDE: Stroke =
    Stroke { class: "inside", colour: "#cf9668", width: 1.0, dash: Dash::Solid, text: DANGER };
const CLOSER: Stroke =
    Stroke { class: "closer", colour: MUTED, width: 1.3, dash: Dash::Solid, text: INK };
const TRAP: Stroke =
    Stroke { class: "trap", colour: "#d55e00", width: 1.7, dash: Dash::Dashed, text: DANGER };
const PATH: Stroke =
    Stroke { class: "path", colour: GOOD, width: 3.5, dash: Dash::Solid, text: GOOD };
/// From the bottom layer to the top.
pub const STROKES: [Stroke; 6] = [STRAY, LOSE, INSIDE, CLOSER, TRAP, PATH];

impl Spot {
    pub fn paint(&self) -> Paint {
        match self.kind {
            _ if self.is_start => START,
            Kind::Solvable if self.on_path => ON_PATH,
            Kind::Solvable => PLAIN,
            Kind::Dead => DEAD,
            Kind::Won => WON,
            Kind::Lost => LOST,
        }
    }
}

impl Arrow {
    pub fn stroke(&self) -> Stroke {
        match self.effect {
            // A highlighted trap is still a trap.
            Effect::Trap if self.on_path => Stroke { dash: Dash::Dashed, ..PATH },
            _ if self.on_path => PATH,
            Effect::Win | Effect::Closer => CLOSER,
            Effect::Level | Effect::Farther => STRAY,
            Effect::Trap => TRAP,
            Effect::Dead => INSIDE,
            Effect::Lose => LOSE,
        }
    }
}

/// One item of the legend.
pub enum Key {
    Node(Paint, Kind),
    Arrow(Stroke),
    Red,
    Blue,
    Hole,
    Words,
}

impl Picture<'_> {
    /// Explains what this picture uses, and nothing that it does not.
    pub(in crate::export) fn legend(&self) -> Vec<(Key, &'static str)> {
        let nodes = [
            (START, Kind::Solvable, "start"),
            (PLAIN, Kind::Solvable, "can win"),
            (DEAD, Kind::Dead, "dead end"),
        ];
        let arrows = [
            (PATH, self.path_name.unwrap_or_default()),
            (CLOSER, "gets closer"),
            (STRAY, "strays"),
            (TRAP, "traps"),
            (INSIDE, "between dead ends"),
            (LOSE, "drops blue"),
        ];
        let mut legend = Vec::new();
        for (paint, kind, words) in nodes {
            if self.spots.iter().any(|spot| spot.paint() == paint) {
                legend.push((Key::Node(paint, kind), words));
            }
        }
        for (stroke, words) in arrows {
            if self.arrows.iter().any(|arrow| arrow.stroke().class == stroke.class) {
                legend.push((Key::Arrow(stroke), words));
            }
        }
        if self.detail == Detail::Miniatures {
            legend.extend([(Key::Red, "red"), (Key::Blue, "blue"), (Key::Hole, "hole")]);
        }
        if self.detail != Detail::Groups && !self.arrows.is_empty() {
            legend.push((Key::Words, "D L R U: tilt down, left, right, up"));
        }
        legend
    }
}
