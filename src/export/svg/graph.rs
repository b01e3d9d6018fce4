//! The rows, nodes and arrows of a picture, as SVG.

use std::io::{self, Write};

use itertools::Itertools;

use super::{Body, shapes};
use crate::export::markup::escape;
use crate::export::picture::{
    Detail, Layout, Picture, Point, Route, Size,
    style::{STROKES, text_width},
};

/// A graph that has been laid out and routed, and offset so that no curve leaves the picture.
pub(super) struct Drawing<'a> {
    picture: &'a Picture<'a>,
    layout: &'a Layout,
    routes: &'a [Route],
    /// The position of the layout's origin, which leaves space for the row labels and for any
    /// curves that stick out.
    origin: Point,
    size: Size,
}

impl<'a> Drawing<'a> {
    pub fn new(picture: &'a Picture) -> Self {
        let (layout, routes) = (picture.layout(), picture.routes());
        let (min, max) = layout.bounds(routes);
        let widest_label =
            picture.row_labels.iter().map(|label| text_width(label, 12.0)).fold(0.0, f64::max);
        let gutter = if layout.is_sideways {
            Point { x: 0.0, y: widest_label.min(26.0) }
        } else {
            Point { x: widest_label + 16.0, y: 0.0 }
        };
        let origin = Point { x: gutter.x + 14.0 - min.x, y: gutter.y + 12.0 - min.y };
        let size = Size { width: origin.x + max.x + 24.0, height: origin.y + max.y + 12.0 };
        Self { picture, layout, routes, origin, size }
    }

    /// Writes each row's label, and a shaded band behind each row that has a label. `origin` is the
    /// position of the layout's origin, and `width` is the width of the picture.
    fn write_bands(&self, origin: Point, width: f64, out: &mut dyn Write) -> io::Result<()> {
        let Self { picture, layout, .. } = self;
        // `origin`, `length` and `thickness` are in layout coordinates, where play runs down.
        let origin = layout.oriented(origin);
        let length = layout.oriented_size(Size { width, ..self.size }).width;
        let thickness = layout.row_height + 16.0;
        // A row's label does not apply to the dead ends, so the bands stop short of them.
        let off_row_extents = layout.row_extents(picture, |vertex| picture.is_off_row(vertex));
        let is_beside = |left: &f64| *left > 0.0;
        let border = off_row_extents
            .iter()
            .map(|extent| extent.0)
            .filter(is_beside)
            .fold(f64::MAX, f64::min);
        for (row, label) in
            picture.row_labels.iter().enumerate().filter(|(_, label)| !label.is_empty())
        {
            let middle = origin.y + layout.row_y(row);
            let Point { x, y } = layout.oriented(Point { x: 0.0, y: middle - thickness / 2.0 });
            let Size { width, height } = layout.oriented_size(Size {
                width: length.min(origin.x + border - 10.0),
                height: thickness,
            });
            write!(
                out,
                r#"<rect class="band" x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}" rx="6"/>"#
            )?;
            let (x, y, anchor) = if layout.is_sideways {
                (middle, 18.0, "middle")
            } else {
                (10.0, middle + 4.0, "start")
            };
            writeln!(
                out,
                r#"<text class="row" x="{x:.0}" y="{y:.0}" text-anchor="{anchor}">{label}</text>"#
            )?;
        }
        Ok(())
    }
}

impl Body for Drawing<'_> {
    fn size(&self) -> Size {
        self.size
    }

    fn write(&self, width: f64, is_document: bool, out: &mut dyn Write) -> io::Result<()> {
        let Self { picture, layout, .. } = self;
        let origin = Point { x: self.origin.x + (width - self.size.width) / 2.0, ..self.origin };
        self.write_bands(origin, width, out)?;
        writeln!(out, r#"<g transform="translate({:.0} {:.0})">"#, origin.x, origin.y)?;
        let layer = |class| {
            picture
                .arrows
                .iter()
                .zip(self.routes)
                .filter(move |(arrow, _)| !arrow.is_hidden && arrow.stroke().class == class)
        };
        for class in STROKES.map(|stroke| stroke.class) {
            writeln!(out, r#"<g class="{class}">"#)?;
            for (arrow, route) in layer(class) {
                let [from, to] = [arrow.from, arrow.to].map(|end| picture.vertices[end].name());
                let ends = if is_document {
                    String::new()
                } else {
                    format!(r#" data-ends="{from} {to}""#)
                };
                let classes = arrow.classes().join(" ");
                shapes::write_arrow(route, arrow.stroke(), &classes, &ends, out)?;
            }
            writeln!(out, "</g>")?;
        }
        shapes::write_nodes(picture, layout, is_document, out)?;
        for class in STROKES.map(|stroke| stroke.class) {
            writeln!(out, r#"<g class="tags {class}">"#)?;
            for (arrow, route) in layer(class) {
                let Some(label) = route.label else { continue };
                let text = escape(&arrow.text());
                if picture.detail != Detail::Groups {
                    let Size { width, height } = arrow.label_size();
                    let (x, y) = (label.x - width / 2.0, label.y - height / 2.0);
                    write!(
                        out,
                        r#"<rect class="halo" x="{x:.1}" y="{y:.1}" width="{width}" height="{height}" rx="5.5"/>"#
                    )?;
                }
                writeln!(
                    out,
                    r#"<text x="{:.1}" y="{:.1}">{text}</text>"#,
                    label.x,
                    label.y + 3.6
                )?;
            }
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</g>")
    }
}
