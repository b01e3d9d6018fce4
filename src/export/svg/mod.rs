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
        style::{INK, MARKED, MUTED, PAINTS, PAPER, STROKES},
    },
};

const MARGIN: f64 = 24.0;
/// The greatest displayed width or height of a document, in pixels. Programs that rasterise SVG
/// refuse a side of 32,768.
const LONGEST_SIDE: f64 = 30_000.0;

/// The graph or chart that is drawn below the header.
trait Body {
    fn size(&self) -> Size;

    /// Writes the body, centred in `width`.
    ///
    /// If `is_document` is set, nodes carry their names as ids. Otherwise the body is part of a
    /// page that may have other graphs, so they carry them as `data-` attributes.
    fn write(&self, width: f64, is_document: bool, out: &mut dyn Write) -> io::Result<()>;
}

fn body<'a>(picture: &'a Picture) -> Box<dyn Body + 'a> {
    match &picture.map {
        Some(map) => Box::new(map.chart()),
        None => Box::new(graph::Drawing::new(picture)),
    }
}

/// Writes `picture` as a complete SVG document.
pub(crate) fn write_svg(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let body = body(picture);
    let Size { width, height } = body.size();
    let mut header = Vec::new();
    let header_size = if picture.is_bare {
        Size { width, height: 0.0 }
    } else {
        header::write_header(picture, width, &mut header)?
    };

    let size = Size {
        width: header_size.width + 2.0 * MARGIN,
        height: header_size.height + height + 2.0 * MARGIN,
    };
    write_root(size, LONGEST_SIDE, "", out)?;
    if !picture.is_bare {
        writeln!(out, "<title>{}</title>", escape(&picture.title))?;
    }
    write_definitions(picture, out)?;
    board::write_piece_definitions(out)?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="{PAPER}"/>"#)?;
    writeln!(out, r#"<g transform="translate({MARGIN} {MARGIN})">"#)?;
    out.write_all(&header)?;
    writeln!(out, r#"<g transform="translate(0 {:.0})">"#, header_size.height)?;
    body.write(header_size.width, true, out)?;
    writeln!(out, "</g></g></svg>")
}

/// Writes `picture` without its header, for a page that defines the pieces itself and may have
/// other graphs.
pub(crate) fn write_graph(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let body = body(picture);
    write_root(body.size(), f64::MAX, r#" role="img" aria-label="The state graph""#, out)?;
    write_definitions(picture, out)?;
    body.write(body.size().width, false, out)?;
    writeln!(out, "</svg>")
}

/// Writes the opening `<svg>` tag. The displayed size is scaled down so that neither side exceeds
/// `longest_side`.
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
    let (border, width) = (MARKED.border, MARKED.border_width);
    writeln!(out, ".marked .box{{stroke:{border};stroke-width:{width}}}")?;
    for stroke in STROKES {
        let (class, colour) = (stroke.class, stroke.colour);
        write!(out, ".{class} .line{{stroke:{colour};stroke-width:{}}}", stroke.width)?;
        writeln!(out, ".{class} .head{{fill:{colour}}}.{class} text{{fill:{}}}", stroke.text)?;
    }
    if picture.detail == Detail::Labels {
        let font = "font-family:'DejaVu Sans Mono',Menlo,Consolas,monospace;font-weight:normal";
        writeln!(out, ".picture .node .label text{{{font};text-anchor:start;white-space:pre}}")?;
    }
    writeln!(out, "</style>")?;
    if picture.detail == Detail::Miniatures {
        write!(out, r#"<defs><g id="board">"#)?;
        board::write_terrain(picture.analysis.board(), &[], out)?;
        writeln!(out, "</g></defs>")?;
    }
    Ok(())
}
