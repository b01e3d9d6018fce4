//! A chart as SVG.

use std::io::{self, Write};

use itertools::Itertools;

use super::Body;
use crate::export::picture::{
    Align, Chart, Form, Mark, Point, Shape, Size,
    style::{DARK_MAP, INK},
};

impl Body for Chart {
    fn size(&self) -> Size {
        self.size
    }

    fn write(&self, width: f64, is_document: bool, out: &mut dyn Write) -> io::Result<()> {
        let left = (width - self.size.width) / 2.0;
        if !is_document {
            write_dark_style(out)?;
        }
        write!(
            out,
            r#"<g class="heat-map" transform="translate({left:.0} 0)" font-size="{}" "#,
            Self::FONT_SIZE
        )?;
        writeln!(out, r#"fill="{INK}" stroke-width=".7" stroke-linejoin="round">"#)?;
        for mark in &self.marks {
            match mark {
                Mark::Shape(shape) => write_shape(shape, is_document, out)?,
                Mark::Line(points, stroke) => {
                    let points =
                        points.iter().map(|Point { x, y }| format!("{x:.1} {y:.1}")).join(" ");
                    write!(out, r#"<path class="{}" d="M{points}" fill="none" "#, stroke.class)?;
                    writeln!(
                        out,
                        r#"stroke="{}" stroke-width="{}"/>"#,
                        stroke.colour, stroke.width
                    )?;
                }
                Mark::Text(Point { x, y }, align, words) => {
                    let anchor = match align {
                        Align::Start => "start",
                        Align::Middle => "middle",
                        Align::End => "end",
                    };
                    let y = y + 0.35 * Self::FONT_SIZE;
                    writeln!(
                        out,
                        r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{words}</text>"#
                    )?;
                }
            }
        }
        writeln!(out, "</g>")
    }
}

/// Writes the style that recolours the chart if its page is dark.
fn write_dark_style(out: &mut dyn Write) -> io::Result<()> {
    write!(out, "<style>@media (prefers-color-scheme:dark){{")?;
    for ((light, dark), part) in DARK_MAP.into_iter().cartesian_product(["fill", "stroke"]) {
        write!(out, r#":is(.heat-map,.heat-map *)[{part}="{light}"]{{{part}:{dark}}}"#)?;
    }
    writeln!(out, "}}</style>")
}

fn write_shape(shape: &Shape, is_document: bool, out: &mut dyn Write) -> io::Result<()> {
    let Shape { centre: Point { x, y }, size: Size { width, height }, class, fill, border, .. } =
        *shape;
    let (left, top) = (x - width / 2.0, y - height / 2.0);
    let outline = match shape.form {
        Form::Box => {
            format!(r#"rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}""#)
        }
        Form::Triangle => {
            format!(r#"path d="M{x:.1} {top:.1}L{left:.1} {:.1}h{width:.1}z""#, top + height)
        }
        Form::Disc => format!(r#"circle cx="{x:.1}" cy="{y:.1}" r="{:.1}""#, width / 2.0),
    };
    let paint = format!(r#"fill="{fill}" stroke="{border}""#);
    let Some((name, tooltip)) = &shape.subject else {
        return writeln!(out, r#"<{outline} class="{class}" {paint} pointer-events="none"/>"#);
    };
    let key = if is_document { "id" } else { "data-node" };
    write!(out, r#"<g {key}="{name}" class="{class}"><title>{tooltip}</title>"#)?;
    writeln!(out, r#"<{outline} class="box" {paint}/></g>"#)
}
