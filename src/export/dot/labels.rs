//! Graphviz's HTML-like labels: the caption, the legend and miniatures of the board.

use std::io::{self, Write};

use crate::{
    board::Tile,
    export::{
        markup::escape,
        picture::{
            Picture, Spot,
            style::{BLUE, Dash, FLOOR, INK, Key, MUTED, RED, WALL},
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
        write!(
            out,
            r#"    <TR><TD ALIGN="LEFT"><TABLE ALIGN="LEFT" BORDER="0" CELLSPACING="3" CELLPADDING="1"><TR>"#
        )?;
        for (key, words) in keys {
            let size = 13.0 * zoom;
            write_swatch(key, size, out)?;
            write!(
                out,
                r#"<TD ALIGN="LEFT"><FONT POINT-SIZE="{size:.0}" COLOR="{MUTED}">{words}   </FONT></TD>"#
            )?;
        }
        writeln!(out, "</TR></TABLE></TD></TR>")?;
    }
    line(out, 8.0, MUTED, " ")?;
    writeln!(out, "  </TABLE>>;")
}

fn write_swatch(key: &Key, size: f64, out: &mut dyn Write) -> io::Result<()> {
    let (colour, sign) = match *key {
        Key::Node(paint, _) => {
            let (fill, border, width) = (paint.fill, paint.border, 2.0 * size);
            return write!(
                out,
                r#"<TD WIDTH="{width:.0}" BORDER="1" BGCOLOR="{fill}" COLOR="{border}"></TD>"#
            );
        }
        Key::Arrow(stroke) => match stroke.dash {
            Dash::Solid if stroke.width > 2.0 => (stroke.colour, "▬▬►"),
            Dash::Solid => (stroke.colour, "——►"),
            Dash::Dashed => (stroke.colour, "– – ►"),
            Dash::Dotted => (stroke.colour, "····►"),
        },
        Key::Red => piece(Tile::Red),
        Key::Blue => piece(Tile::Blue),
        Key::Hole => piece(Tile::Hole),
        Key::Words => return Ok(()),
    };
    write!(
        out,
        r#"<TD ALIGN="RIGHT"><FONT POINT-SIZE="{size:.0}" COLOR="{colour}">{sign}</FONT></TD>"#
    )
}

/// The colour and character of a marble or hole.
fn piece(tile: Tile) -> (&'static str, &'static str) {
    match tile {
        Tile::Red => (RED, "●"),
        Tile::Blue => (BLUE, "◆"),
        _ => (INK, "◎"),
    }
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
        write!(out, r#"<TR><TD>{TABLE} CELLPADDING="0" BGCOLOR="{FLOOR}"><TR>"#)?;
        for run in row.chunk_by(|a, b| a == b && matches!(a, Tile::Wall | Tile::Floor)) {
            let width = cell * run.len() as f64;
            write!(out, r#"<TD WIDTH="{width}" HEIGHT="{cell}""#)?;
            match run[0] {
                Tile::Wall => write!(out, r#" BGCOLOR="{WALL}">"#)?,
                Tile::Floor => write!(out, ">")?,
                tile => {
                    let (colour, sign) = piece(tile);
                    write!(
                        out,
                        r#"><FONT POINT-SIZE="{}" COLOR="{colour}">{sign}</FONT>"#,
                        cell * 0.75
                    )?;
                }
            }
            write!(out, "</TD>")?;
        }
        write!(out, "</TR></TABLE></TD></TR>")?;
    }
    write!(out, "</TABLE>>")
}
