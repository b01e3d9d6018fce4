//! A picture as SVG, laid out here so that Graphviz is not needed.

mod header;
mod shapes;

use std::io::{self, Write};

pub(super) use header::write_legend_list;

use super::{
    markup::escape,
    picture::{
        Detail, Layout, Picture, Route, Size, route_arrows,
        style::{INK, MUTED, PAINTS, PAPER, STROKES, caption_zoom},
    },
};

const MARGIN: f64 = 24.0;
/// Room for the labels of the rows.
const GUTTER: f64 = 76.0;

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
    write_root(size, "", out)?;
    writeln!(out, "<title>{}</title>", escape(&picture.title))?;
    write_definitions(picture, out)?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="{PAPER}"/>"#)?;
    writeln!(out, r#"<g transform="translate({MARGIN} {MARGIN}) scale({zoom:.2})">"#)?;
    out.write_all(&header)?;
    writeln!(out, r#"</g><g transform="translate({MARGIN} {top:.0})">"#)?;
    drawing.write(width, out)?;
    writeln!(out, "</g></svg>")
}

/// The graph alone, for the page.
pub(super) fn write_graph(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let drawing = Drawing::new(picture);
    write_root(drawing.size, r#" id="graph" role="img" aria-label="The state graph""#, out)?;
    write_definitions(picture, out)?;
    drawing.write(drawing.size.width, out)?;
    writeln!(out, "</svg>")
}

fn write_root(size: Size, attributes: &str, out: &mut dyn Write) -> io::Result<()> {
    let Size { width, height } = size;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg"{attributes} class="picture" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}">"#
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
    writeln!(out, "</style><defs>")?;
    shapes::write_board_parts(picture.analysis.graph().start_board(), out)?;
    writeln!(out, "</defs>")
}

/// The graph with its rows, moved so that no curve leaves the picture.
struct Drawing<'a> {
    picture: &'a Picture<'a>,
    layout: Layout,
    routes: Vec<Route>,
    /// The room that curves take to the left of the nodes and above them.
    overhang: Size,
    size: Size,
}

impl<'a> Drawing<'a> {
    fn new(picture: &'a Picture) -> Self {
        let layout = Layout::new(picture);
        let routes = route_arrows(picture, &layout);
        let (mut left, mut top, mut right) = (0.0_f64, 0.0_f64, layout.size.width);
        for point in routes.iter().flat_map(Route::extremes) {
            (left, top, right) = (left.min(point.x), top.min(point.y), right.max(point.x));
        }
        let overhang = Size { width: 12.0 - left, height: 12.0 - top };
        let size = Size {
            width: GUTTER + overhang.width + right + 24.0,
            height: overhang.height + layout.size.height + 12.0,
        };
        Self { picture, layout, routes, overhang, size }
    }

    /// Centres the graph in rows of the given width.
    fn write(&self, width: f64, out: &mut dyn Write) -> io::Result<()> {
        let Self { picture, layout, overhang, .. } = self;
        let left = GUTTER + overhang.width + (width - self.size.width) / 2.0;
        let height = layout.sizes[0].height + 16.0;
        // A row's label does not hold for the dead ends in it, so its band stops short of them.
        let others = layout.row_extents(picture, |spot| picture.is_aside(spot));
        for (row, label) in
            picture.row_labels.iter().enumerate().filter(|(_, label)| !label.is_empty())
        {
            let (y, width) =
                (overhang.height + layout.row_y(row), width.min(left + others[row].0 - 6.0));
            let top = y - height / 2.0;
            write!(
                out,
                r#"<rect class="band" y="{top:.0}" width="{width:.0}" height="{height}" rx="6"/>"#
            )?;
            writeln!(out, r#"<text class="row" x="10" y="{:.0}">{label}</text>"#, y + 4.0)?;
        }

        writeln!(out, r#"<g transform="translate({left:.0} {:.0})">"#, overhang.height)?;
        let layer = |class| {
            picture
                .arrows
                .iter()
                .zip(&self.routes)
                .filter(move |(arrow, _)| arrow.stroke().class == class)
        };
        for class in STROKES.map(|stroke| stroke.class) {
            writeln!(out, r#"<g class="{class}">"#)?;
            layer(class)
                .try_for_each(|(arrow, route)| shapes::write_arrow(route, arrow.stroke(), out))?;
            writeln!(out, "</g>")?;
        }
        shapes::write_nodes(picture, layout, out)?;
        for class in STROKES.map(|stroke| stroke.class) {
            writeln!(out, r#"<g class="tags {class}">"#)?;
            for (arrow, Route { label, .. }) in layer(class) {
                let text = arrow.label.text();
                if picture.detail != Detail::Groups {
                    write!(
                        out,
                        r#"<circle class="halo" cx="{:.1}" cy="{:.1}" r="5.5"/>"#,
                        label.x, label.y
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
