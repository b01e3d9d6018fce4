//! The title, caption and legend above an SVG picture.

use std::io::{self, Write};

use super::{
    board::{write_board, write_piece_at},
    shapes::{write_arrow, write_outline},
};
use crate::{
    board::Cell,
    export::{
        markup::escape,
        picture::{
            Key, Picture, Point, Route, Size,
            style::{self, caption_zoom},
        },
    },
};

/// The height of a line of the caption or legend, in pixels.
const LINE_HEIGHT: f64 = 19.0;
/// The inset board's longer side is at most this many pixels, unless its cells would be too small.
const INSET_SIDE: usize = 110;

fn text_width(text: &str) -> f64 {
    style::text_width(text, 13.0)
}

/// Writes the header for a graph or chart that is `body_width` wide. Returns the width that the two
/// need together, and the height of the header.
pub(super) fn write_header(
    picture: &Picture,
    body_width: f64,
    out: &mut dyn Write,
) -> io::Result<Size> {
    let zoom = caption_zoom(body_width);
    writeln!(out, r#"<g transform="scale({zoom:.2})">"#)?;
    let caption = write_caption(picture, out)?;
    let width = body_width.max(zoom * caption.width).max(420.0);
    let bottom = write_legend(picture, caption.height, width / zoom, out)?;
    writeln!(out, "</g>")?;
    Ok(Size { width, height: zoom * (bottom + 16.0) })
}

/// Writes the inset, title and caption at the origin, and returns the size that they take up.
fn write_caption(picture: &Picture, out: &mut dyn Write) -> io::Result<Size> {
    let inset = picture.inset();
    let (mut x, mut bottom) = (0.0, 0.0);
    if let Some(inset) = &inset {
        let board = picture.analysis.board();
        let cell = (INSET_SIDE / board.rows().max(board.cols())).clamp(3, 16);
        (x, bottom) = ((cell * board.cols() + 16) as f64, (cell * board.rows()) as f64);
        write!(out, r#"<g transform="scale({cell})">"#)?;
        write_board(board, &inset.red_stops, out)?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, r#"<text class="title" x="{x}" y="18">{}</text>"#, escape(&picture.title))?;
    let widths = picture.frame_captions.iter().map(|line| text_width(line));
    let (mut y, mut width) = (22.0, widths.fold(style::text_width(&picture.title, 22.0), f64::max));
    for line in
        picture.caption.iter().map(String::as_str).chain(inset.and_then(|inset| inset.note()))
    {
        y += LINE_HEIGHT;
        width = width.max(text_width(line));
        writeln!(out, r#"<text class="caption" x="{x}" y="{y}">{}</text>"#, escape(line))?;
    }
    Ok(Size { width: x + width, height: y.max(bottom) + 10.0 })
}

/// Writes the legend from `top` down, wrapping at `width`, and returns the y of its bottom edge.
fn write_legend(picture: &Picture, top: f64, width: f64, out: &mut dyn Write) -> io::Result<f64> {
    let mut at = Point { x: 0.0, y: top + LINE_HEIGHT / 2.0 + 2.0 };
    for (key, words) in picture.legend() {
        let swatch = swatch_width(&key);
        if at.x + swatch + text_width(words) > width {
            at = Point { x: 0.0, y: at.y + LINE_HEIGHT + 4.0 };
        }
        write!(out, r#"<g transform="translate({:.0} {:.0})">"#, at.x, at.y)?;
        write_swatch(&key, out)?;
        writeln!(out, r#"<text class="caption" x="{swatch}" y="4">{words}</text></g>"#)?;
        at.x += swatch + text_width(words) + 16.0;
    }
    Ok(at.y + LINE_HEIGHT / 2.0)
}

/// Writes the legend as HTML list items, for a page that also has the graph.
pub fn write_legend_list(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    for (key, words) in picture.legend() {
        let width = swatch_width(&key);
        write!(
            out,
            r#"<li><svg width="{width}" height="20" aria-hidden="true"><g transform="translate(1 10)">"#
        )?;
        write_swatch(&key, out)?;
        writeln!(out, "</g></svg>{words}</li>")?;
    }
    Ok(())
}

fn swatch_width(key: &Key) -> f64 {
    match key {
        Key::Node(..) | Key::Arrow(_) => 36.0,
        Key::Piece(_) => 20.0,
        Key::Words => 0.0,
    }
}

fn write_swatch(key: &Key, out: &mut dyn Write) -> io::Result<()> {
    match *key {
        Key::Piece(piece) => {
            write!(out, r#"<g transform="translate(0 -8) scale(16)">"#)?;
            write!(out, r#"<rect width="1" height="1" rx=".15" fill="{}"/>"#, style::FLOOR)?;
            write_piece_at(piece, Cell::new(0, 0), out)?;
            write!(out, "</g>")
        }
        Key::Words => Ok(()),
        Key::Node(paint, kind) => {
            let dashes = if paint == style::OUTLINED { r#" stroke-dasharray="4 3""# } else { "" };
            write!(out, r#"<g class="{}" transform="translate(15 0)"{dashes}>"#, paint.class)?;
            write_outline(kind, Size { width: 28.0, height: 14.0 }, out)?;
            write!(out, "</g>")
        }
        Key::Arrow(stroke) => {
            let at = |x| Point { x, y: 0.0 };
            let route =
                Route { curve: [0.0, 8.0, 16.0, 23.0].map(at).into(), tip: at(30.0), label: None };
            write!(out, r#"<g class="{}">"#, stroke.class)?;
            write_arrow(&route, stroke, "", "", out)?;
            write!(out, "</g>")
        }
    }
}
