//! A picture as Graphviz DOT.

mod board;
mod chart;
mod graph;
mod labels;
mod plain;

use std::io::{self, Write};

pub(crate) use board::write_board_dot;
pub(super) use plain::write_plain_dot;

use super::picture::{Attributes, Datum, Picture, Point, style::PAPER};
use crate::support::wording::printable;

const POINTS_PER_INCH: f64 = 72.0;

pub(crate) fn write_dot(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "digraph tiltgraph {{")?;
    write!(out, r#"  graph [fontname="Helvetica", labelloc=t, labeljust=l, pad=0.3, "#)?;
    writeln!(out, r#"bgcolor="{PAPER}"];"#)?;
    match &picture.map {
        Some(map) => chart::write_chart(picture, &map.chart(), out)?,
        None => graph::write_graph(picture, out)?,
    }
    writeln!(out, "}}")
}

/// Tells Graphviz to use the positions in the file instead of computing a layout.
fn write_pinning(out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "  // Positions are given, so every Graphviz command draws this the same, and at once."
    )?;
    writeln!(
        out,
        "  // That needs Graphviz's neato layout plugin, which some systems package separately."
    )?;
    writeln!(out, "  // Ask tiltgraph for plain DOT to choose the layout and the look yourself.")?;
    writeln!(out, "  layout=nop2;")
}

/// Formats `point` as a Graphviz position in a figure of the given `height`. Graphviz's y axis
/// points up, so y is flipped.
fn place(point: Point, height: f64) -> String {
    format!("{:.1},{:.1}", point.x, height - point.y)
}

/// Writes each of `attributes` as `name=value`, followed by a comma.
fn write_attributes(attributes: &Attributes, out: &mut dyn Write) -> io::Result<()> {
    attributes.iter().try_for_each(|(name, datum)| match datum {
        Datum::Words(words) => write!(out, r#"{name}="{words}", "#),
        Datum::Name(text) if !matches!(text.as_bytes(), [b'A'..=b'Z']) => {
            write!(
                out,
                r#"{name}="{}", "#,
                printable(text).replace('\\', "\\\\").replace('"', "\\\"")
            )
        }
        _ => write!(out, "{name}={datum}, "),
    })
}
