//! Graphviz's HTML-like labels: the caption, the legend and miniatures of the board.

use std::io::{self, Write};

use crate::{
    board::{Board, Marble, Tile},
    export::{
        markup::escape,
        picture::{
            Picture, Spot,
            style::{BLUE, Dash, FLOOR, INK, Key, MUTED, PAPER, RED, RED_TINT, WALL},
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
pub(super) fn write_caption(
    picture: &Picture,
    cell: f64,
    zoom: f64,
    out: &mut dyn Write,
) -> io::Result<()> {
    let line = |out: &mut dyn Write, size: f64, colour, content: &str| {
        let size = size * zoom;
        writeln!(
            out,
            r#"    <TR><TD ALIGN="LEFT"><FONT POINT-SIZE="{size:.0}" COLOR="{colour}">{content}</FONT></TD></TR>"#
        )
    };
    write!(out, r#"  label=<{TABLE} CELLPADDING="6"><TR>"#)?;
    let inset = picture.inset();
    if let Some(inset) = &inset {
        let (board, cell) =
            (picture.analysis.graph().start_board(), (cell * zoom.min(4.0)).round());
        // A fixed size keeps the board from stretching. It is generous, since too small a one warns.
        let [width, height] = [board.cols(), board.rows()].map(|cells| (cell + 3.0) * cells as f64);
        write!(
            out,
            r#"<TD VALIGN="TOP">{TABLE} CELLPADDING="0" FIXEDSIZE="TRUE" WIDTH="{width}" HEIGHT="{height}">"#
        )?;
        write_rows(board, &board.position(), &inset.red_stops, cell, out)?;
        write!(out, "</TABLE></TD>")?;
    }
    writeln!(out, r#"<TD>{TABLE} CELLPADDING="3">"#)?;
    line(out, 20.0, INK, &format!("<B>{}</B>", text(&picture.title)))?;
    for words in
        picture.caption.iter().map(String::as_str).chain(inset.and_then(|inset| inset.note()))
    {
        line(out, 13.0, MUTED, &text(words))?;
    }
    for keys in picture.legend().chunks(KEYS_IN_A_LINE) {
        let keys: Vec<_> =
            keys.iter().map(|(key, words)| format!("{}{words}", swatch(key))).collect();
        line(out, 13.0, MUTED, &keys.join(" &nbsp; &nbsp; "))?;
    }
    line(out, 8.0, MUTED, " ")?;
    writeln!(out, "  </TABLE></TD></TR></TABLE>>;")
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

    write!(
        out,
        r#"<{TABLE} CELLPADDING="0"><TR><TD HEIGHT="17">{}</TD></TR>"#,
        picture.heading(spot)
    )?;
    write_rows(graph.start_board(), &graph.position(state), &[], cell, out)?;
    write!(out, "</TABLE>>")
}

/// The board as rows of a table. `tinted` is by tile, or empty.
fn write_rows(
    board: &Board,
    position: &[Marble],
    tinted: &[bool],
    cell: f64,
    out: &mut dyn Write,
) -> io::Result<()> {
    let paint = |(at, tile): (usize, Tile)| match tile {
        Tile::Wall => (WALL, None),
        Tile::Floor if tinted.get(at) == Some(&true) => (RED_TINT, None),
        Tile::Floor => (FLOOR, None),
        Tile::Hole => (INK, Some(tile.symbol())),
        Tile::Red => (RED, Some(tile.symbol())),
        Tile::Blue => (BLUE, Some(tile.symbol())),
    };
    let cells: Vec<_> = board.tiles_with(position).into_iter().enumerate().map(paint).collect();
    // One table for each row, so that a run of like cells can be one wide cell.
    for row in cells.chunks(board.cols()) {
        write!(out, r#"<TR><TD>{TABLE} CELLPADDING="0"><TR>"#)?;
        for run in row.chunk_by(|a, b| a == b && a.1.is_none()) {
            let (width, (colour, letter)) = (cell * run.len() as f64, run[0]);
            write!(out, r#"<TD WIDTH="{width}" HEIGHT="{cell}" BGCOLOR="{colour}">"#)?;
            if let Some(letter) = letter {
                let size = (cell * 0.75).floor();
                write!(out, r#"<FONT POINT-SIZE="{size}" COLOR="{PAPER}"><B>{letter}</B></FONT>"#)?;
            }
            write!(out, "</TD>")?;
        }
        write!(out, "</TR></TABLE></TD></TR>")?;
    }
    Ok(())
}
