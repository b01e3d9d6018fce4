//! The title, caption and legend above an SVG picture.

use std::io::{self, Write};

use super::shapes::{write_arrow, write_outline};
use crate::export::{
    markup::escape,
    picture::{Picture, Point, Route, Size, style::Key},
};

const LINE: f64 = 19.0;

/// A generous guess, since the font is the reader's.
fn text_width(text: &str) -> f64 {
    text.chars().map(|character| if character.len_utf8() > 2 { 13.0 } else { 6.7 }).sum()
}

/// The width that the longest line of the caption needs.
pub(super) fn caption_width(picture: &Picture) -> f64 {
    picture.caption.iter().map(|line| text_width(line)).fold(0.0, f64::max)
}

/// Writes from the origin down, and returns the height used.
pub(super) fn write_caption(picture: &Picture, out: &mut dyn Write) -> io::Result<f64> {
    writeln!(out, r#"<text class="title" y="18">{}</text>"#, escape(&picture.title))?;
    let mut y = 22.0;
    for line in &picture.caption {
        y += LINE;
        writeln!(out, r#"<text class="caption" y="{y}">{}</text>"#, escape(line))?;
    }
    Ok(y + 10.0)
}

/// Writes from `top` down, wrapping at `width`, and returns where it ends.
pub(super) fn write_legend(
    picture: &Picture,
    top: f64,
    width: f64,
    out: &mut dyn Write,
) -> io::Result<f64> {
    let mut at = Point { x: 0.0, y: top + LINE / 2.0 + 2.0 };
    for (key, words) in picture.legend() {
        let swatch = swatch_width(&key);
        if at.x + swatch + text_width(words) > width {
            at = Point { x: 0.0, y: at.y + LINE + 4.0 };
        }
        write!(out, r#"<g transform="translate({:.0} {:.0})">"#, at.x, at.y)?;
        write_swatch(&key, out)?;
        writeln!(out, r#"<text class="caption" x="{swatch}" y="4">{words}</text></g>"#)?;
        at.x += swatch + text_width(words) + 16.0;
    }
    Ok(at.y + LINE / 2.0)
}

/// The legend as HTML list items, for a page that also has the graph.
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
        Key::Red | Key::Blue | Key::Hole => 18.0,
        Key::Words => 0.0,
    }
}

fn write_swatch(key: &Key, out: &mut dyn Write) -> io::Result<()> {
    let mut piece =
        |name| write!(out, r##"<use href="#{name}" transform="translate(0 -7) scale(14)"/>"##);
    match *key {
        Key::Red => piece("red"),
        Key::Blue => piece("blue"),
        Key::Hole => piece("hole"),
        Key::Words => Ok(()),
        Key::Node(paint, kind) => {
            write!(out, r#"<g class="{}" transform="translate(15 0)">"#, paint.class)?;
            write_outline(kind, Size { width: 28.0, height: 14.0 }, out)?;
            write!(out, "</g>")
        }
        Key::Arrow(stroke) => {
            let at = |x| Point { x, y: 0.0 };
            let route = Route {
                curve: [0.0, 8.0, 16.0, 23.0].map(at).into(),
                tip: at(30.0),
                label: at(0.0),
            };
            write!(out, r#"<g class="{}">"#, stroke.class)?;
            write_arrow(&route, stroke, out)?;
            write!(out, "</g>")
        }
    }
}
