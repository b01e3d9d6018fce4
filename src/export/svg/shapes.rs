//! The drawn things: nodes, miniatures and arrows.

use std::io::{self, Write};

use crate::{
    board::{Board, Marble, Tile},
    export::picture::{
        Kind, Layout, Picture, Point, Route, Size, Spot, Subject,
        style::{BLUE, Dash, FLOOR, INK, PAPER, RED, RED_TINT, Stroke, WALL},
    },
};

/// The board without marbles, and one marble of each colour, in units of one cell.
pub(super) fn write_board_parts(board: &Board, out: &mut dyn Write) -> io::Result<()> {
    let (rows, cols) = (board.rows(), board.cols());
    write!(
        out,
        r#"<g id="board"><rect width="{cols}" height="{rows}" fill="{FLOOR}"/><path fill="{WALL}" d=""#
    )?;
    for (row, tiles) in board.tiles().chunks(cols).enumerate() {
        let mut col = 0;
        for run in tiles.chunk_by(|a, b| a == b) {
            if run[0] == Tile::Wall {
                write!(out, "M{col} {row}h{0}v1h-{0}z", run.len())?;
            }
            col += run.len();
        }
    }
    write!(out, r#""/>"#)?;
    for hole in board.cells(Tile::Hole) {
        write!(out, r##"<use href="#hole" x="{}" y="{}"/>"##, hole.col(), hole.row())?;
    }
    writeln!(out, "</g>")?;
    writeln!(
        out,
        r#"<circle id="hole" cx=".5" cy=".5" r=".34" fill="{PAPER}" stroke="{INK}" stroke-width=".2"/>"#
    )?;
    writeln!(out, r#"<circle id="red" cx=".5" cy=".5" r=".44" fill="{RED}"/>"#)?;
    writeln!(out, r#"<path id="blue" d="M.5 -.02L1.02 .5L.5 1.02L-.02 .5z" fill="{BLUE}"/>"#)
}

/// The board with these marbles, in units of one cell. `tinted` is by tile, or empty.
pub(super) fn write_board(
    board: &Board,
    position: &[Marble],
    tinted: &[bool],
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, r##"<use href="#board"/>"##)?;
    for cell in (0..tinted.len()).filter(|&at| tinted[at]).map(|at| board.cell(at)) {
        let (x, y) = (cell.col(), cell.row());
        write!(out, r#"<rect x="{x}" y="{y}" width="1" height="1" fill="{RED_TINT}"/>"#)?;
    }
    position.iter().try_for_each(|marble| {
        let (cell, colour) =
            (board.cell(marble.at.into()), if marble.red { "red" } else { "blue" });
        write!(out, r##"<use href="#{colour}" x="{}" y="{}"/>"##, cell.col(), cell.row())
    })
}

/// A node's outline around the origin. Dead ends have the cut corners of a stop sign.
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
    out: &mut dyn Write,
) -> io::Result<()> {
    let states_in = |spot: &Spot| match &spot.subject {
        Subject::Group(group) if spot.kind == picture.spots[0].kind => group.states,
        _ => 0,
    };
    let largest_group = picture.spots.iter().map(states_in).max().unwrap_or(0);
    for ((spot, centre), &size) in picture.spots.iter().zip(&layout.centres).zip(&layout.sizes) {
        let (name, class, heading) =
            (picture.name(spot), spot.paint().class, picture.heading(spot));
        write!(
            out,
            r#"<g id="{name}" class="node {class}" transform="translate({:.1} {:.1})">"#,
            centre.x, centre.y
        )?;
        write_outline(spot.kind, size, out)?;
        let top = -size.height / 2.0;
        if let Subject::Group(group) = &spot.subject {
            let bar = (size.width - 16.0) * states_in(spot) as f64 / largest_group as f64;
            let left = 8.0 - size.width / 2.0;
            write!(
                out,
                r#"<rect class="bar" x="{left}" y="{}" width="{bar:.1}" height="16" rx="2"/>"#,
                top + 4.0
            )?;
            write!(
                out,
                r#"<text y="-3">{heading}</text><text class="note" y="13">{}</text>"#,
                group.note
            )?;
        } else if let Some(state) = picture.miniature(spot) {
            let board = picture.analysis.graph().start_board();
            let (x, y) = (-layout.cell * board.cols() as f64 / 2.0, top + layout.miniature_top());
            write!(out, r#"<text y="{}">{heading}</text>"#, top + 14.0)?;
            write!(out, r#"<g transform="translate({x} {y}) scale({})">"#, layout.cell)?;
            write_board(board, &picture.analysis.graph().position(state), &[], out)?;
            write!(out, "</g>")?;
        } else {
            write!(out, r#"<text y="4">{heading}</text>"#)?;
        }
        writeln!(out, "</g>")?;
    }
    Ok(())
}

/// A curve with its head. The head is a plain triangle, since slide programs drop SVG markers.
pub(super) fn write_arrow(route: &Route, stroke: Stroke, out: &mut dyn Write) -> io::Result<()> {
    let points: Vec<_> =
        route.curve.iter().map(|Point { x, y }| format!("{x:.1} {y:.1}")).collect();
    let dashes = match stroke.dash {
        Dash::Solid => "",
        Dash::Dashed => r#" stroke-dasharray="6 3""#,
        Dash::Dotted => r#" stroke-dasharray="1.5 3""#,
    };
    write!(out, r#"<path class="line" d="M{}C{}"{dashes}/>"#, points[0], points[1..].join(" "))?;
    let (base, tip) = (route.curve[route.curve.len() - 1], route.tip);
    let flare = 0.3 + 0.14 * stroke.width;
    let (x, y) = (flare * (tip.y - base.y), flare * (tip.x - base.x));
    let corners = [(base.x + x, base.y - y), (tip.x, tip.y), (base.x - x, base.y + y)];
    let [a, b, c] = corners.map(|(x, y)| format!("{x:.1} {y:.1}"));
    writeln!(out, r#"<path class="head" d="M{a}L{b}L{c}z"/>"#)
}
