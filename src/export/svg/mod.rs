//! A picture as SVG, laid out here so that Graphviz is not needed.

pub(crate) mod board;
mod chart;
mod graph;
mod header;
mod shapes;

use std::io::{self, Write};

pub(crate) use board::write_board_svg;
pub(crate) use header::write_legend_list;

use super::{
    markup::escape,
    picture::{
        Detail, Picture, Size,
        style::{INK, MUTED, PAINTS, PAPER, STROKES},
    },
};

const MARGIN: f64 = 24.0;
/// Programs that turn SVG into pixels refuse a side of 32,768.
const LONGEST_SIDE: f64 = 30_000.0;

/// What is drawn under the caption.
trait Figure {
    fn size(&self) -> Size;

    /// Centres it in the given width. On a page, its parts carry their names as data, not as ids.
    fn write(&self, width: f64, is_document: bool, out: &mut dyn Write) -> io::Result<()>;
}

fn figure<'a>(picture: &'a Picture) -> Box<dyn Figure + 'a> {
    match &picture.map {
        Some(map) => Box::new(map.chart()),
        None => Box::new(graph::Drawing::new(picture)),
    }
}

/// A whole document.
pub(crate) fn write_svg(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let figure = figure(picture);
    let Size { width, height } = figure.size();
    let mut header = Vec::new();
    let room = if picture.is_bare {
        Size { width, height: 0.0 }
    } else {
        header::write_header(picture, width, &mut header)?
    };

    let size =
        Size { width: room.width + 2.0 * MARGIN, height: room.height + height + 2.0 * MARGIN };
    write_root(size, LONGEST_SIDE, "", out)?;
    if !picture.is_bare {
        writeln!(out, "<title>{}</title>", escape(&picture.title))?;
    }
    write_definitions(picture, out)?;
    board::write_piece_definitions(out)?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="{PAPER}"/>"#)?;
    writeln!(out, r#"<g transform="translate({MARGIN} {MARGIN})">"#)?;
    out.write_all(&header)?;
    writeln!(out, r#"<g transform="translate(0 {:.0})">"#, room.height)?;
    figure.write(room.width, true, out)?;
    writeln!(out, "</g></g></svg>")
}

/// The figure alone, for a page that defines the pieces and may have other graphs.
pub(crate) fn write_graph(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let figure = figure(picture);
    write_root(figure.size(), f64::MAX, r#" role="img" aria-label="The state graph""#, out)?;
    write_definitions(picture, out)?;
    figure.write(figure.size().width, false, out)?;
    writeln!(out, "</svg>")
}

fn write_root(
    size: Size,
    longest_side: f64,
    attributes: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Size { width, height } = size;
    let scale = (longest_side / width.max(height)).min(1.0);
    let [shown_width, shown_height] = [width, height].map(|side| (side * scale).max(1.0));
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg"{attributes} class="picture" width="{shown_width:.0}" height="{shown_height:.0}" viewBox="0 0 {width:.0} {height:.0}">"#
    )
}

fn write_definitions(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<style>")?;
    writeln!(out, ".picture text{{font-family:Helvetica,Arial,sans-serif}}")?;
    writeln!(
        out,
        ".title{{font-size:20px;font-weight:bold;fill:{INK}}}.caption{{font-size:13px;fill:{MUTED}}}"
    )?;
    writeln!(
        out,
        ".row{{font-size:12px;fill:{MUTED}}}.band{{fill:#f5f7f9}}.bar{{fill:#56b4e9;opacity:.4}}"
    )?;
    writeln!(out, ".node text{{font-size:12px;text-anchor:middle}}.node .note{{font-size:10px}}")?;
    writeln!(
        out,
        ".start text,.won text,.lost text,.dead text{{font-weight:bold}}.dead .note{{font-weight:normal}}.dead .bar{{fill:{INK}}}"
    )?;
    writeln!(
        out,
        ".line{{fill:none}}.tags text{{font-size:10px;font-weight:bold;text-anchor:middle}}.halo{{fill:{PAPER}}}"
    )?;
    for paint in PAINTS {
        let class = paint.class;
        write!(
            out,
            ".{class} .box{{fill:{};stroke:{};stroke-width:{}}}",
            paint.fill, paint.border, paint.border_width
        )?;
        writeln!(out, ".{class} text{{fill:{}}}", paint.text)?;
    }
    for stroke in STROKES {
        let (class, colour) = (stroke.class, stroke.colour);
        write!(out, ".{class} .line{{stroke:{colour};stroke-width:{}}}", stroke.width)?;
        writeln!(out, ".{class} .head{{fill:{colour}}}.{class} text{{fill:{}}}", stroke.text)?;
    }
    writeln!(out, "</style>")?;
    if picture.detail == Detail::Miniatures {
        write!(out, r#"<defs><g id="board">"#)?;
        board::write_terrain(picture.analysis.board(), &[], out)?;
        writeln!(out, "</g></defs>")?;
    }
    Ok(())
}
