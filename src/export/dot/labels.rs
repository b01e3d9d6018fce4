//! Graphviz's HTML-like labels: the caption, the legend and miniatures of the board.

use std::io::{self, Write};

use crate::{
    board::Tile,
    export::{
        markup::escape,
        picture::{
            Picture, Spot,
            style::{BLUE, Dash, FLOOR, INK, Key, MUTED, PAPER, RED, WALL},
        },
    },
    graph::Node,
};

const TABLE: &str = r#"<TABLE BORDER="0" CELLSPACING="0""#;
const KEYS_IN_A_LINE: usize = 6;

/// Graphviz expands `\N` and the like even in these labels.
fn text(text: &str) -> String {
    escape(text).replace('\\', "\\\\")
}

/// `zoom` scales the text, so that it stays legible above a wide graph.
pub(super) fn write_caption(picture: &Picture, zoom: f64, out: &mut dyn Write) -> io::Result<()> {
    let line = |out: &mut dyn Write, size: f64, colour, content: &str| {
        let size = size * zoom;
        writeln!(
            out,
            r#"    <TR><TD ALIGN="LEFT"><FONT POINT-SIZE="{size:.0}" COLOR="{colour}">{content}</FONT></TD></TR>"#
        )
    };
    writeln!(out, r#"  label=<{TABLE} CELLPADDING="3">"#)?;
    line(out, 20.0, INK, &format!("<B>{}</B>", text(&picture.title)))?;
    for words in &picture.caption {
        line(out, 13.0, MUTED, &text(words))?;
    }
    for keys in picture.legend().chunks(KEYS_IN_A_LINE) {
        let keys: Vec<_> =
            keys.iter().map(|(key, words)| format!("{}{words}", swatch(key))).collect();
        line(out, 13.0, MUTED, &keys.join(" &nbsp; &nbsp; "))?;
    }
    line(out, 8.0, MUTED, " ")?;
    writeln!(out, "  </TABLE>>;")
}

fn swatch(key: &Key) -> String {
    let (colour, sign) = match *key {
        Key::Node(paint, _) if paint.fill == PAPER => (paint.border, "□"),
        Key::Node(paint, _) => (paint.fill, "■"),
        Key::Arrow(stroke) => match stroke.dash {
            Dash::Solid if stroke.width > 2.0 => (stroke.colour, "▬►"),
            Dash::Solid => (stroke.colour, "—►"),
            Dash::Dashed => (stroke.colour, "- -►"),
            Dash::Dotted => (stroke.colour, "···►"),
        },
        Key::Red => (RED, "<B>R</B>"),
        Key::Blue => (BLUE, "<B>B</B>"),
        Key::Hole => (INK, "<B>O</B>"),
        Key::Words => return String::new(),
    };
    format!(r#"<FONT COLOR="{colour}">{sign}&nbsp;&nbsp;</FONT>"#)
}

pub(super) fn write_miniature(
    picture: &Picture,
    spot: &Spot,
    state: Node,
    cell: f64,
    out: &mut dyn Write,
) -> io::Result<()> {
    let graph = picture.analysis.graph();
    let cols = graph.start_board().cols();
    write!(
        out,
        r#"<{TABLE} CELLPADDING="0"><TR><TD HEIGHT="17">{}</TD></TR>"#,
        picture.heading(spot)
    )?;
    // One table for each row, so that a run of like cells can be one wide cell.
    for row in graph.start_board().tiles_with(&graph.position(state)).chunks(cols) {
        write!(out, r#"<TR><TD>{TABLE} CELLPADDING="0"><TR>"#)?;
        for run in row.chunk_by(|a, b| a == b && matches!(a, Tile::Wall | Tile::Floor)) {
            let width = cell * run.len() as f64;
            let colour = match run[0] {
                Tile::Wall => WALL,
                Tile::Floor => FLOOR,
                Tile::Hole => INK,
                Tile::Red => RED,
                Tile::Blue => BLUE,
            };
            write!(out, r#"<TD WIDTH="{width}" HEIGHT="{cell}" BGCOLOR="{colour}">"#)?;
            if !matches!(run[0], Tile::Wall | Tile::Floor) {
                let (size, letter) = ((cell * 0.75).floor(), run[0].symbol());
                write!(out, r#"<FONT POINT-SIZE="{size}" COLOR="{PAPER}"><B>{letter}</B></FONT>"#)?;
            }
            write!(out, "</TD>")?;
        }
        write!(out, "</TR></TABLE></TD></TR>")?;
    }
    write!(out, "</TABLE>>")
}
