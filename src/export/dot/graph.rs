//! The nodes and edges of a picture, as DOT.
//!
//! `dot` routes a small graph's edges well, but its time grows steeply with the number of rows that
//! edges cross. A larger graph is therefore *pinned*: it carries the positions that the SVG uses,
//! and Graphviz only draws it.

use std::io::{self, Write};

use itertools::Itertools;

use super::{POINTS_PER_INCH, board::TABLE, labels, place, write_attributes, write_pinning};
use crate::export::picture::{
    Arrow, Detail, Kind, Layout, Picture, Point, Presence, Route, Subject, Vertex,
    style::{Dash, MUTED, OUTLINED, PAPER, Paint, STROKES, caption_zoom},
};

/// A graph is pinned if its edges together cross more rows than this.
const MAX_UNPINNED_SPAN: usize = 600;
/// The space in points around a frame's graph. Graphviz draws some nodes a little larger than the
/// layout does, and they must stay within it.
const CORNER_MARGIN: f64 = 24.0;

pub(super) fn write_graph(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let (layout, ranks) = (picture.layout(), ranks(picture));
    let span = |arrow: &Arrow| ranks[arrow.from].abs_diff(ranks[arrow.to]);
    let is_pinned = picture.is_frame()
        || !matches!(picture.detail, Detail::Miniatures | Detail::Labels)
        || picture.arrows.iter().map(span).sum::<usize>() > MAX_UNPINNED_SPAN;

    writeln!(out, "  outputorder=edgesfirst;")?;
    writeln!(
        out,
        r#"  node [fontname="Helvetica", fontsize=12, shape=box, style="rounded,filled", margin=0.06];"#
    )?;
    writeln!(
        out,
        r#"  edge [fontname="Helvetica", fontsize=10, arrowsize=0.6, labeldistance=1.4];"#
    )?;
    if is_pinned {
        write_pinning(out)?;
    } else {
        writeln!(out, "  nodesep=0.4; ranksep=0.55;")?;
        if layout.is_sideways {
            writeln!(out, "  rankdir=LR;")?;
        }
    }
    let zoom = if is_pinned { caption_zoom(layout.oriented_size(layout.size).width) } else { 1.0 };
    labels::write_caption(picture, zoom, out)?;

    let dot = Dot { picture, layout, ranks, is_pinned };
    // The row labels come first, because `dot` puts what is declared first on the left.
    dot.write_row_labels(out)?;
    for index in 0..picture.vertices.len() {
        dot.write_node(index, out)?;
    }
    if !is_pinned {
        dot.write_ranks(out)?;
    }
    if picture.is_frame() {
        dot.write_corners(out)?;
    }
    let routes = if is_pinned { picture.routes() } else { &[] };
    for class in STROKES.map(|stroke| stroke.class) {
        for (index, arrow) in picture.arrows.iter().enumerate() {
            if !arrow.is_hidden && arrow.stroke().class == class {
                dot.write_edge(arrow, routes.get(index), out)?;
            }
        }
    }
    Ok(())
}

/// Returns the rank of each vertex for `dot`'s own layout.
///
/// That is its row, unless the rows are distances and the vertex has none. `dot` cannot keep such
/// vertices to one side of a row, so they get ranks of their own after the win.
fn ranks(picture: &Picture) -> Vec<usize> {
    let (apart, within): (Vec<&Vertex>, Vec<&Vertex>) =
        picture.vertices.iter().partition(|vertex| picture.is_off_row(vertex));
    let first = within.iter().map(|vertex| vertex.row + 1).max().unwrap_or(0);
    let key = |vertex: &Vertex| (vertex.kind == Kind::Lost, vertex.row);
    let keys: Vec<_> = apart.into_iter().map(key).sorted().dedup().collect();
    let rank = |vertex: &Vertex| match picture.is_off_row(vertex) {
        true => first + keys.partition_point(|other| *other < key(vertex)),
        false => vertex.row,
    };
    picture.vertices.iter().map(rank).collect()
}

struct Dot<'a> {
    picture: &'a Picture<'a>,
    layout: &'a Layout,
    /// The rank of each vertex, which applies only if the graph is not pinned.
    ranks: Vec<usize>,
    is_pinned: bool,
}

impl Dot<'_> {
    fn place(&self, point: Point) -> String {
        place(point, self.layout.oriented_size(self.layout.size).height)
    }

    fn write_node(&self, index: usize, out: &mut dyn Write) -> io::Result<()> {
        let (picture, vertex) = (self.picture, &self.picture.vertices[index]);
        let paint = vertex.paint();
        match vertex.presence {
            Presence::Hidden => return Ok(()),
            Presence::Outlined => return self.write_outline(index, out),
            Presence::Shown | Presence::Marked => {}
        }
        write!(
            out,
            r#"  {} [fillcolor="{}", color="{}", "#,
            vertex.name(),
            paint.fill,
            paint.border
        )?;
        write!(out, r#"fontcolor="{}", penwidth={}, "#, paint.text, paint.border_width)?;
        match (vertex.drawn_kind(), picture.miniature(vertex)) {
            (Kind::Won | Kind::Lost, _) => write!(out, "shape=oval, ")?,
            (Kind::Dead, None) if picture.detail == Detail::Numbers => {
                write!(out, "shape=octagon, style=filled, ")?
            }
            (Kind::Dead, _) => write!(out, "style=filled, ")?,
            (Kind::Solvable, _) => {}
        }
        if picture.miniature(vertex).is_none() && picture.label(index).is_none() {
            write!(out, "{}, margin=0, ", self.fixed_size(index))?;
        }
        if self.is_pinned {
            write!(
                out,
                r#"pos="{}", "#,
                self.place(self.layout.oriented(self.layout.centres[index]))
            )?;
        }
        write_attributes(&vertex.attributes(picture.analysis), out)?;
        write!(out, "label=")?;
        match picture.label(index) {
            Some(lines) => labels::write_label(&picture.heading(vertex), lines, out)?,
            None => self.write_label(vertex, out)?,
        }
        writeln!(out, "];")
    }

    /// Returns the attributes that give vertex number `index` the size that it has in the layout.
    fn fixed_size(&self, index: usize) -> String {
        let size = self.layout.oriented_size(self.layout.sizes[index]);
        let (width, height) = (size.width / POINTS_PER_INCH, size.height / POINTS_PER_INCH);
        format!("fixedsize=shape, width={width:.3}, height={height:.3}")
    }

    /// Writes the faint outline that holds the place of vertex number `index` in a frame.
    fn write_outline(&self, index: usize, out: &mut dyn Write) -> io::Result<()> {
        let Paint { border, text, .. } = OUTLINED;
        let heading = self.picture.heading(&self.picture.vertices[index]);
        let (size, centre) =
            (self.fixed_size(index), self.place(self.layout.oriented(self.layout.centres[index])));
        write!(
            out,
            r#"  outline{index} [role=outline, style="rounded,dashed", color="{border}", "#
        )?;
        writeln!(out, r#"fontcolor="{text}", {size}, pos="{centre}", label="{heading}"];"#)
    }

    /// Writes two invisible nodes beyond the corners of the whole graph, so that every frame has the
    /// same size.
    fn write_corners(&self, out: &mut dyn Write) -> io::Result<()> {
        let (least, most) = self.layout.bounds(self.picture.routes());
        let corners = [(least, -CORNER_MARGIN), (most, CORNER_MARGIN)];
        for (number, (Point { x, y }, margin)) in corners.into_iter().enumerate() {
            let place = self.place(Point { x: x + margin, y: y + margin });
            writeln!(
                out,
                r#"  corner{number} [role=outline, shape=point, style=invis, pos="{place}"];"#
            )?;
        }
        Ok(())
    }

    fn write_label(&self, vertex: &Vertex, out: &mut dyn Write) -> io::Result<()> {
        let heading = labels::text(&self.picture.heading(vertex));
        match (&vertex.subject, self.picture.miniature(vertex)) {
            (_, Some(state)) => {
                labels::write_miniature(self.picture, vertex, state, self.layout.cell, out)
            }
            (Subject::Group(group), _) if !group.note.is_empty() => {
                write!(out, r#"<{heading}<BR/><FONT POINT-SIZE="10">{}</FONT>>"#, group.note)
            }
            _ if matches!(vertex.kind, Kind::Won | Kind::Lost) => write!(out, "<<B>{heading}</B>>"),
            _ => write!(out, r#""{heading}""#),
        }
    }

    /// Returns the label of each row of a pinned graph, or of each rank of another.
    fn row_labels(&self) -> Vec<&str> {
        let picture = self.picture;
        if self.is_pinned {
            return picture.row_labels.iter().map(String::as_str).collect();
        }
        let mut labels = vec![""; self.ranks.iter().max().map_or(0, |last| last + 1)];
        for (vertex, &rank) in picture.vertices.iter().zip(&self.ranks) {
            labels[rank] = match (picture.is_off_row(vertex), vertex.kind) {
                (false, _) => &picture.row_labels[vertex.row],
                (true, Kind::Dead) => "dead ends",
                (true, _) => "",
            };
        }
        labels
    }

    fn write_row_labels(&self, out: &mut dyn Write) -> io::Result<()> {
        // In a pinned graph, a row without a label needs no node to hold it in place.
        let labels = self.row_labels().into_iter().enumerate();
        for (row, label) in labels.filter(|(_, label)| !(self.is_pinned && label.is_empty())) {
            write!(
                out,
                r#"  row{row} [role=row_label, shape=plain, style="", fontcolor="{MUTED}", label="{label} ""#
            )?;
            if self.is_pinned {
                write!(
                    out,
                    r#", pos="{}""#,
                    self.place(self.layout.oriented(Point {
                        x: if self.layout.is_sideways { -40.0 } else { -110.0 },
                        y: self.layout.row_y(row)
                    }))
                )?;
            }
            writeln!(out, "];")?;
        }
        Ok(())
    }

    /// Puts the nodes of each row in one rank, for a graph that is not pinned. A chain of invisible
    /// edges between the row labels keeps the rows in order.
    fn write_ranks(&self, out: &mut dyn Write) -> io::Result<()> {
        let picture = self.picture;
        for row in 0..self.row_labels().len() {
            write!(out, "  {{ rank=same; row{row};")?;
            for (vertex, _) in
                picture.vertices.iter().zip(&self.ranks).filter(|(_, rank)| **rank == row)
            {
                write!(out, " {};", vertex.name())?;
            }
            writeln!(out, " }}")?;
            if let Some(above) = row.checked_sub(1) {
                writeln!(
                    out,
                    "  row{above} -> row{row} [role=row_label, style=invis, weight=100];"
                )?;
            }
        }
        Ok(())
    }

    /// Writes the attributes for the label of `arrow`, unless its `route` has no space for a label.
    /// `route` is `None` if the graph is not pinned.
    fn write_edge_label(
        &self,
        arrow: &Arrow,
        route: Option<&Route>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (text, stroke) = (labels::text(&arrow.text()), arrow.stroke());
        match route.map(|route| route.label) {
            None => {}
            Some(None) => return Ok(()),
            Some(Some(label)) => {
                // A tilt's letter has no background, so it goes beside the line rather than on it.
                let is_on_line =
                    self.picture.detail == Detail::Groups || self.picture.has_wide_arrow_labels();
                let offset = if is_on_line { 0.0 } else { 3.5 + stroke.width };
                let beside = self.layout.oriented(Point { x: offset, y: 0.0 });
                let label = Point { x: label.x + beside.x, y: label.y + beside.y };
                write!(out, r#"tail_lp="{}", "#, self.place(label))?;
            }
        }
        if self.picture.has_wide_arrow_labels() && route.is_none() {
            // Graphviz makes space for a `label`, but not for a `taillabel`.
            write!(out, r#"label=" {text}", "#)?;
        } else if self.picture.has_wide_arrow_labels() {
            let background = format!(r#"{TABLE} CELLPADDING="0" BGCOLOR="{PAPER}">"#);
            write!(out, "taillabel=<{background}<TR><TD>{text}</TD></TR></TABLE>>, ")?;
        } else {
            write!(out, r#"taillabel="{text}", "#)?;
        }
        write!(out, r#"fontcolor="{}", "#, stroke.text)
    }

    fn write_edge(
        &self,
        arrow: &Arrow,
        route: Option<&Route>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let [from, to] = [arrow.from, arrow.to].map(|vertex| self.picture.vertices[vertex].name());
        let stroke = arrow.stroke();
        write!(out, "  {from} -> {to} [")?;
        write_attributes(&arrow.attributes(), out)?;
        self.write_edge_label(arrow, route, out)?;
        write!(out, r#"color="{}", penwidth={}"#, stroke.colour, stroke.width)?;
        match stroke.dash {
            Dash::Solid => {}
            Dash::Dashed => write!(out, ", style=dashed")?,
            Dash::Dotted => write!(out, ", style=dotted")?,
        }
        match route {
            Some(route) => {
                let curve: Vec<_> = route.curve.iter().map(|&point| self.place(point)).collect();
                let (curve, tip) = (curve.join(" "), self.place(route.tip));
                write!(out, r#", pos="e,{tip} {curve}""#)?;
            }
            None if !arrow.shapes_layout || self.ranks[arrow.from] >= self.ranks[arrow.to] => {
                write!(out, ", constraint=false")?
            }
            None if arrow.on_path => write!(out, ", weight=8")?,
            None => {}
        }
        writeln!(out, "];")
    }
}
