//! A chart as DOT: each mark is a node with a position, or an edge with a route.

use std::io::{self, Write};

use itertools::Itertools;

use super::{POINTS_PER_INCH, board::TABLE, labels, place, write_pinning};
use crate::export::picture::{
    Align, Chart, Form, Mark, Picture, Point, Shape,
    style::{INK, text_width},
};

/// Writes the marks of `chart` in order. Graphviz draws each node and then its edges in the order
/// given, which preserves the chart's layers.
pub(super) fn write_chart(picture: &Picture, chart: &Chart, out: &mut dyn Write) -> io::Result<()> {
    let size = Chart::FONT_SIZE;
    writeln!(
        out,
        r#"  node [fontname="Helvetica", fontsize={size}, fontcolor="{INK}", label="", penwidth=0.7];"#
    )?;
    writeln!(out, "  edge [dir=none];")?;
    write_pinning(out)?;
    labels::write_caption(picture, 1.0, out)?;
    let place = |point| place(point, chart.size.height);
    for (index, mark) in chart.marks.iter().enumerate() {
        match mark {
            Mark::Shape(shape) => write_shape(shape, index, &place(shape.centre), out)?,
            Mark::Line(points, stroke) => {
                let start = place(points[0]);
                writeln!(out, r#"  mark{index} [shape=point, style=invis, pos="{start}"];"#)?;
                // A Bézier curve is straight if its control points lie on its ends.
                let controls = points.windows(2).flat_map(|ends| [ends[0], ends[1], ends[1]]);
                let route = controls.map(place).join(" ");
                write!(
                    out,
                    r#"  mark{index} -> mark{index} [class={}, color="{}", "#,
                    stroke.class, stroke.colour
                )?;
                writeln!(out, r#"penwidth={}, pos="{start} {route}"];"#, stroke.width)?;
            }
            Mark::Text(at, align, words) => {
                // Graphviz centres a label on its node. To align the text, put it in a cell of its
                // estimated width, and shift the node by half of that width.
                let width = text_width(words, size).ceil() + 2.0;
                let (shift, side) = match align {
                    Align::Start => (0.5, "LEFT"),
                    Align::Middle => (0.0, "CENTER"),
                    Align::End => (-0.5, "RIGHT"),
                };
                let centre = place(Point { x: at.x + shift * width, ..*at });
                write!(
                    out,
                    r#"  mark{index} [shape=plain, pos="{centre}", label=<{TABLE} CELLPADDING="0">"#
                )?;
                writeln!(
                    out,
                    r#"<TR><TD WIDTH="{width}" ALIGN="{side}">{words}</TD></TR></TABLE>>];"#
                )?;
            }
        }
    }
    Ok(())
}

fn write_shape(shape: &Shape, index: usize, centre: &str, out: &mut dyn Write) -> io::Result<()> {
    match &shape.subject {
        Some((name, tooltip)) => write!(out, r#"  {name} [tooltip="{tooltip}", "#)?,
        None => write!(out, "  mark{index} [")?,
    }
    let form = match shape.form {
        Form::Box => "box",
        Form::Triangle => "triangle",
        Form::Disc => "circle",
    };
    let [width, height] = [shape.size.width, shape.size.height].map(|side| side / POINTS_PER_INCH);
    write!(
        out,
        r#"class={}, shape={form}, fixedsize=true, width={width:.3}, height={height:.3}, "#,
        shape.class
    )?;
    writeln!(
        out,
        r#"style=filled, fillcolor="{}", color="{}", pos="{centre}"];"#,
        shape.fill, shape.border
    )
}
