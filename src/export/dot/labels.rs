//! Graphviz's HTML-like labels: the caption, the legend and the miniatures.

use std::io::{self, Write};

use super::board::{TABLE, symbol, write_rows};
use crate::{
    export::{
        markup::escape,
        picture::{
            Key, Picture, Vertex,
            style::{Dash, INK, MUTED, PAPER, text_width},
        },
    },
    graph::Node,
};

/// The largest `POINT-SIZE`, which Graphviz stores in one byte.
const LARGEST_POINT_SIZE: f64 = 255.0;
/// The largest zoom of a caption. It is limited because Graphviz stores a table's width in two
/// bytes.
const LARGEST_ZOOM: f64 = 60.0;
const KEYS_PER_LINE: usize = 6;

/// Escapes `text` for a label. Backslashes are doubled, because Graphviz expands sequences such as
/// `\N` even in HTML-like labels.
pub(super) fn text(text: &str) -> String {
    escape(text).replace('\\', "\\\\")
}

/// Writes the inset, title, caption and legend as the graph's label, unless the picture is bare.
/// `zoom` scales the text, so that it stays legible above a wide graph.
pub(super) fn write_caption(picture: &Picture, zoom: f64, out: &mut dyn Write) -> io::Result<()> {
    if picture.is_bare {
        return Ok(());
    }
    let zoom = zoom.min(LARGEST_ZOOM);
    // Text that is too large for `POINT-SIZE` inherits the graph's font size, which has no such
    // limit.
    writeln!(out, "  fontsize={:.0};", 13.0 * zoom)?;
    let line = |out: &mut dyn Write, size: f64, colour, content: &str| {
        let size = if size * zoom <= LARGEST_POINT_SIZE {
            format!(r#" POINT-SIZE="{:.0}""#, size * zoom)
        } else {
            String::new()
        };
        writeln!(
            out,
            r#"    <TR><TD ALIGN="LEFT"><FONT{size} COLOR="{colour}">{content}</FONT></TD></TR>"#
        )
    };
    write!(out, r#"  label=<{TABLE} CELLPADDING="6"><TR>"#)?;
    let inset = picture.inset();
    if let Some(inset) = &inset {
        let (board, cell) = (picture.analysis.board(), (10.0 * zoom.min(4.0)).round());
        // A fixed size keeps the board from stretching. The size is generous, since Graphviz warns
        // if it is too small.
        let [width, height] = [board.cols(), board.rows()].map(|cells| (cell + 5.0) * cells as f64);
        write!(
            out,
            r#"<TD VALIGN="TOP">{TABLE} CELLPADDING="0" FIXEDSIZE="TRUE" WIDTH="{width}" HEIGHT="{height}">"#
        )?;
        write_rows(board, &board.position(), &inset.red_stops, cell, out)?;
        write!(out, "</TABLE></TD>")?;
    }
    // Every frame keeps space for the longest caption, so that the graph does not shift.
    let widths = picture.frame_captions.iter().map(|line| zoom * text_width(line, 13.0) + 8.0);
    let width = widths.reduce(f64::max).map(|width| format!(r#" WIDTH="{width:.0}""#));
    writeln!(out, r#"<TD>{TABLE} CELLPADDING="3"{}>"#, width.unwrap_or_default())?;
    // Graphviz refuses an empty FONT element.
    let at_least_a_space = |words: &str| text(if words.is_empty() { " " } else { words });
    line(out, 20.0, INK, &format!("<B>{}</B>", at_least_a_space(&picture.title)))?;
    for words in
        picture.caption.iter().map(String::as_str).chain(inset.and_then(|inset| inset.note()))
    {
        line(out, 13.0, MUTED, &at_least_a_space(words))?;
    }
    for keys in picture.legend().chunks(KEYS_PER_LINE) {
        let keys: Vec<_> =
            keys.iter().map(|(key, words)| format!("{}{words}", swatch(key))).collect();
        line(out, 13.0, MUTED, &keys.join(" &nbsp; &nbsp; "))?;
    }
    line(out, 8.0, MUTED, " ")?;
    writeln!(out, "  </TABLE></TD></TR></TABLE>>;")
}

fn swatch(key: &Key) -> String {
    let (colour, symbol) = match *key {
        Key::Node(paint, _) if paint.fill == PAPER => (paint.border, "□"),
        Key::Node(paint, _) => (paint.fill, "■"),
        Key::Arrow(stroke) => match stroke.dash {
            Dash::Solid if stroke.width > 2.0 => (stroke.colour, "▬►"),
            Dash::Solid => (stroke.colour, "—►"),
            Dash::Dashed => (stroke.colour, "- -►"),
            Dash::Dotted => (stroke.colour, "···►"),
        },
        Key::Piece(piece) => symbol(piece),
        Key::Words => return String::new(),
    };
    format!(r#"<FONT COLOR="{colour}">{symbol}&nbsp;&nbsp;</FONT>"#)
}

pub(super) fn write_miniature(
    picture: &Picture,
    vertex: &Vertex,
    state: Node,
    cell: f64,
    out: &mut dyn Write,
) -> io::Result<()> {
    let graph = picture.analysis.graph();

    write!(
        out,
        r#"<{TABLE} CELLPADDING="0"><TR><TD HEIGHT="17">{}</TD></TR>"#,
        picture.heading(vertex)
    )?;
    write_rows(picture.analysis.board(), &graph.position(state), &[], cell, out)?;
    write!(out, "</TABLE>>")
}

/// Writes `heading` above the `lines` of a user's label, which keep their spaces in a fixed-width
/// font.
pub(super) fn write_label(heading: &str, lines: &[String], out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#"<{TABLE} CELLPADDING="0"><TR><TD HEIGHT="17">{heading}</TD></TR>"#)?;
    for line in lines {
        // Graphviz refuses an empty FONT element.
        let line = text(if line.is_empty() { " " } else { line }).replace(' ', "&nbsp;");
        write!(out, r#"<TR><TD ALIGN="LEFT"><FONT FACE="Courier">{line}</FONT></TD></TR>"#)?;
    }
    write!(out, "</TABLE>>")
}
