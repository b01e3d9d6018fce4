//! A picture as SVG, laid out here so that Graphviz is not needed.

pub(super) mod board;
mod header;
mod shapes;

use std::io::{self, Write};

pub(crate) use board::write_board_svg;
pub(super) use header::write_legend_list;

use super::{
    markup::escape,
    picture::{
        Detail, Layout, Picture, Point, Route, Size, route_arrows,
        style::{INK, MUTED, PAINTS, PAPER, STROKES, caption_zoom, text_width},
    },
};

const MARGIN: f64 = 24.0;
/// Programs that turn SVG into pixels refuse a side of 32,768.
const LONGEST_SIDE: f64 = 30_000.0;

/// A whole document, with its caption and legend.
pub(crate) fn write_svg(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let drawing = Drawing::new(picture);
    let zoom = caption_zoom(drawing.size.width);

    let mut header = Vec::new();
    let caption = header::write_caption(picture, &mut header)?;
    let width = drawing.size.width.max(zoom * caption.width).max(420.0);
    let top = MARGIN
        + zoom * (header::write_legend(picture, caption.height, width / zoom, &mut header)? + 16.0);

    let size = Size { width: width + 2.0 * MARGIN, height: top + drawing.size.height + MARGIN };
    write_root(size, LONGEST_SIDE, "", out)?;
    writeln!(out, "<title>{}</title>", escape(&picture.title))?;
    write_definitions(picture, out)?;
    board::write_piece_definitions(out)?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="{PAPER}"/>"#)?;
    writeln!(out, r#"<g transform="translate({MARGIN} {MARGIN}) scale({zoom:.2})">"#)?;
    out.write_all(&header)?;
    writeln!(out, r#"</g><g transform="translate({MARGIN} {top:.0})">"#)?;
    drawing.write(width, true, out)?;
    writeln!(out, "</g></svg>")
}

/// The graph alone, for a page that defines the pieces and may have other graphs.
pub(super) fn write_graph(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let drawing = Drawing::new(picture);
    write_root(drawing.size, f64::MAX, r#" role="img" aria-label="The state graph""#, out)?;
    write_definitions(picture, out)?;
    drawing.write(drawing.size.width, false, out)?;
    writeln!(out, "</svg>")
}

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
    for stroke in STROKES {
        let (class, colour) = (stroke.class, stroke.colour);
        write!(out, ".{class} .line{{stroke:{colour};stroke-width:{}}}", stroke.width)?;
        writeln!(out, ".{class} .head{{fill:{colour}}}.{class} text{{fill:{}}}", stroke.text)?;
    }
    writeln!(out, "</style>")?;
    if picture.detail == Detail::Miniatures {
        write!(out, r#"<defs><g id="board">"#)?;
        board::write_terrain(picture.analysis.board(), &[], out)?;
        writeln!(out, "</g></defs>")?;
    }
    Ok(())
}

/// The graph with its rows, moved so that no curve leaves the picture.
struct Drawing<'a> {
    picture: &'a Picture<'a>,
    layout: Layout,
    routes: Vec<Route>,
    /// Where the layout's origin is, past the labels of the rows and any curves that stick out.
    origin: Point,
    size: Size,
}

impl<'a> Drawing<'a> {
    fn new(picture: &'a Picture) -> Self {
        let layout = Layout::new(picture);
        let routes = route_arrows(picture, &layout);
        let nodes = layout.turned_size(layout.size);
        let mut least = Point::default();
        let mut most = Point { x: nodes.width, y: nodes.height };
        for point in routes.iter().flat_map(Route::extremes) {
            least = Point { x: least.x.min(point.x), y: least.y.min(point.y) };
            most = Point { x: most.x.max(point.x), y: most.y.max(point.y) };
        }
        let widest_label =
            picture.row_labels.iter().map(|label| text_width(label, 12.0)).fold(0.0, f64::max);
        let gutter = if layout.is_sideways {
            Point { x: 0.0, y: widest_label.min(26.0) }
        } else {
            Point { x: widest_label + 16.0, y: 0.0 }
        };
        let origin = Point { x: gutter.x + 14.0 - least.x, y: gutter.y + 12.0 - least.y };
        let size = Size { width: origin.x + most.x + 24.0, height: origin.y + most.y + 12.0 };
        Self { picture, layout, routes, origin, size }
    }

    /// A band behind each row that has a label. `origin` is that of the layout.
    fn write_bands(&self, origin: Point, width: f64, out: &mut dyn Write) -> io::Result<()> {
        let Self { picture, layout, .. } = self;
        // These three are as the layout has them, with rows running down.
        let origin = layout.turned(origin);
        let length = layout.turned_size(Size { width, ..self.size }).width;
        let thickness = layout.row_height + 16.0;
        // A row's label does not hold for the dead ends in it, so its band stops short of them.
        let others = layout.row_extents(picture, |vertex| picture.is_off_row(vertex));
        for (row, label) in
            picture.row_labels.iter().enumerate().filter(|(_, label)| !label.is_empty())
        {
            let middle = origin.y + layout.row_y(row);
            let Point { x, y } = layout.turned(Point { x: 0.0, y: middle - thickness / 2.0 });
            let Size { width, height } = layout.turned_size(Size {
                width: length.min(origin.x + others[row].0 - 6.0),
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

    /// Centres the graph in the given width. On a page, arrows name their ends in place of ids.
    fn write(&self, width: f64, is_document: bool, out: &mut dyn Write) -> io::Result<()> {
        let Self { picture, layout, .. } = self;
        let origin = Point { x: self.origin.x + (width - self.size.width) / 2.0, ..self.origin };
        self.write_bands(origin, width, out)?;
        writeln!(out, r#"<g transform="translate({:.0} {:.0})">"#, origin.x, origin.y)?;
        let layer = |class| {
            picture
                .arrows
                .iter()
                .zip(&self.routes)
                .filter(move |(arrow, _)| arrow.stroke().class == class)
        };
        for class in STROKES.map(|stroke| stroke.class) {
            writeln!(out, r#"<g class="{class}">"#)?;
            for (arrow, route) in layer(class) {
                let [from, to] =
                    [arrow.from, arrow.to].map(|end| picture.name(&picture.vertices[end]));
                let ends = if is_document {
                    String::new()
                } else {
                    format!(r#" data-ends="{from} {to}""#)
                };
                shapes::write_arrow(route, arrow.stroke(), &ends, out)?;
            }
            writeln!(out, "</g>")?;
        }
        shapes::write_nodes(picture, layout, is_document, out)?;
        for class in STROKES.map(|stroke| stroke.class) {
            writeln!(out, r#"<g class="tags {class}">"#)?;
            for (arrow, Route { label, .. }) in layer(class) {
                let text = arrow.text();
                if picture.detail != Detail::Groups {
                    let width = (6.0 * text.len() as f64 + 2.0).max(11.0);
                    let (x, y) = (label.x - width / 2.0, label.y - 5.5);
                    write!(
                        out,
                        r#"<rect class="halo" x="{x:.1}" y="{y:.1}" width="{width}" height="11" rx="5.5"/>"#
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
