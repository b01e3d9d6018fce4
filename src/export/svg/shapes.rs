//! The nodes, miniatures and arrows of a graph, as SVG shapes.

use std::io::{self, Write};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::board::write_pieces;
use crate::export::{
    markup::escape,
    picture::{
        Detail, Kind, LABEL_COLUMN, LABEL_LINE, Layout, Picture, Point, Presence, Route, Size,
        Subject, Vertex,
        style::{Dash, OUTLINED, Stroke},
    },
};

/// Writes a node's outline, centred on the origin. A dead end has the cut corners of a stop sign.
pub(super) fn write_outline(kind: Kind, size: Size, out: &mut dyn Write) -> io::Result<()> {
    let (x, y) = (size.width / 2.0, size.height / 2.0);
    if kind == Kind::Dead {
        let cut = (y / 1.8).min(7.0);
        let (inner_x, inner_y) = (x - cut, y - cut);
        return write!(
            out,
            r#"<path class="box" d="M-{inner_x:.1} -{y}H{inner_x:.1}L{x} -{inner_y:.1}V{inner_y:.1}L{inner_x:.1} {y}H-{inner_x:.1}L-{x} {inner_y:.1}V-{inner_y:.1}z"/>"#
        );
    }
    let radius = if kind == Kind::Solvable { 4.0 } else { y };
    let Size { width, height } = size;
    write!(
        out,
        r#"<rect class="box" x="-{x}" y="-{y}" width="{width}" height="{height}" rx="{radius}"/>"#
    )
}

pub(super) fn write_nodes(
    picture: &Picture,
    layout: &Layout,
    has_ids: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let states_in = |vertex: &Vertex| match &vertex.subject {
        Subject::Group(group) if vertex.kind == picture.vertices[0].kind => group.states,
        _ => 0,
    };
    let largest_group = picture.vertices.iter().map(states_in).max().unwrap_or(0);
    for (index, vertex) in picture.vertices.iter().enumerate() {
        let (name, heading) = (vertex.name(), escape(&picture.heading(vertex)));
        let (centre, size) =
            (layout.oriented(layout.centres[index]), layout.oriented_size(layout.sizes[index]));
        let transform = format!(r#"transform="translate({:.1} {:.1})""#, centre.x, centre.y);
        if vertex.presence == Presence::Outlined {
            write!(out, r#"<g class="{}" {transform} stroke-dasharray="4 3">"#, OUTLINED.class)?;
            write_outline(Kind::Solvable, size, out)?;
            writeln!(
                out,
                r#"<text y="4" font-size="12" text-anchor="middle">{heading}</text></g>"#
            )?;
        }
        if matches!(vertex.presence, Presence::Outlined | Presence::Hidden) {
            continue;
        }
        let class = [vertex.paint().class].into_iter().chain(vertex.classes()).unique().join(" ");
        let key = if has_ids { "id" } else { "data-node" };
        write!(out, r#"<g {key}="{name}" class="node {class}" {transform}>"#)?;
        write_outline(vertex.drawn_kind(), size, out)?;
        let top = -size.height / 2.0;
        if let Subject::Group(group) = &vertex.subject {
            let y = if group.note.is_empty() { 4.0 } else { -3.0 };
            if picture.detail == Detail::Groups {
                let bar = (size.width - 16.0) * states_in(vertex) as f64 / largest_group as f64;
                let left = 8.0 - size.width / 2.0;
                write!(
                    out,
                    r#"<rect class="bar" x="{left}" y="{}" width="{bar:.1}" height="16" rx="2"/>"#,
                    y - 12.0
                )?;
            }
            write!(
                out,
                r#"<text y="{y}">{heading}</text><text class="note" y="12">{}</text>"#,
                group.note
            )?;
        } else if let Some(state) = picture.miniature(vertex) {
            let board = picture.analysis.board();
            let (x, y) = (-layout.cell * board.cols() as f64 / 2.0, top + layout.miniature_top());
            write!(out, r#"<text y="{}">{heading}</text>"#, top + 14.0)?;
            write!(out, r#"<g transform="translate({x} {y}) scale({})">"#, layout.cell)?;
            write!(out, r##"<use href="#board"/>"##)?;
            write_pieces(board, &picture.analysis.graph().position(state), out)?;
            write!(out, "</g>")?;
        } else if let Some(lines) = picture.label(index) {
            write!(out, r#"<text y="{}">{heading}</text>"#, top + 14.0)?;
            write_label(lines, top + layout.miniature_top(), out)?;
        } else {
            write!(out, r#"<text y="4">{heading}</text>"#)?;
        }
        writeln!(out, "</g>")?;
    }
    Ok(())
}

/// Writes the `lines` of a user's label as a centred block that starts at `top`.
fn write_label(lines: &[String], top: f64, out: &mut dyn Write) -> io::Result<()> {
    let columns = lines.iter().map(|line| line.width()).max().unwrap_or(0);
    let left = -LABEL_COLUMN * columns as f64 / 2.0;
    write!(out, r#"<g class="label">"#)?;
    for (number, line) in (1..).zip(lines) {
        let y = top + LABEL_LINE * f64::from(number) - 1.0;
        write!(
            out,
            r#"<text xml:space="preserve" x="{left:.1}" y="{y:.1}">{}</text>"#,
            escape(line)
        )?;
    }
    write!(out, "</g>")
}

/// Writes the curve of `route` and its arrowhead. The head is a plain triangle, since presentation
/// programs drop SVG markers.
pub(super) fn write_arrow(
    route: &Route,
    stroke: Stroke,
    classes: &str,
    attributes: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let points: Vec<_> =
        route.curve.iter().map(|Point { x, y }| format!("{x:.1} {y:.1}")).collect();
    let classes = if classes.is_empty() { String::new() } else { format!(" {classes}") };
    let dashes = match stroke.dash {
        Dash::Solid => "",
        Dash::Dashed => r#" stroke-dasharray="6 3""#,
        Dash::Dotted => r#" stroke-dasharray="1.5 3""#,
    };
    write!(
        out,
        r#"<path class="line{classes}" d="M{}C{}"{dashes}{attributes}/>"#,
        points[0],
        points[1..].join(" ")
    )?;
    let (base, tip) = (route.curve[route.curve.len() - 1], route.tip);
    let flare = 0.3 + 0.14 * stroke.width;
    let (x, y) = (flare * (tip.y - base.y), flare * (tip.x - base.x));
    let corners = [(base.x + x, base.y - y), (tip.x, tip.y), (base.x - x, base.y + y)];
    let [a, b, c] = corners.map(|(x, y)| format!("{x:.1} {y:.1}"));
    writeln!(out, r#"<path class="head{classes}" d="M{a}L{b}L{c}z"/>"#)
}
