//! The view for large graphs: one node for each row.

use super::{Arrow, Detail, Group, Kind, Label, Path, Picture, Subject, Vertex};
use crate::{
    analysis::Effect,
    graph::{Node, START},
    support::wording::{counted, grouped},
};

/// With more rows than this, each vertex stands for several.
const MAX_ROWS: usize = 120;
/// How many there are then.
const MERGED_ROWS: usize = 40;

#[derive(Clone, Default)]
struct Band {
    states: usize,
    sample: Option<Node>,
    /// Moves that stay in the group, and moves back up to an earlier row.
    level: usize,
    back: usize,
}

impl Picture<'_> {
    pub(super) fn draw_overview(&mut self, path: &Path) {
        let (analysis, graph) = (self.analysis, self.analysis.graph());
        let by_distance = self.by_distance;
        // Groups are the rows, then `won`, the dead ends and `lost`.
        let levels = analysis.max_distance().unwrap_or(analysis.max_depth() + 1);
        let span = if levels > MAX_ROWS { levels.div_ceil(MERGED_ROWS) } else { 1 };
        let rows = levels.div_ceil(span);
        let (won, dead, lost) = (rows, rows + 1, rows + 2);
        let group_of = move |node: Node| match analysis.to_win(node) {
            Some(distance) => rows - distance.div_ceil(span),
            None if node == graph.lost_node() => lost,
            None if by_distance => dead,
            None => graph.depth_of(node) / span,
        };

        let mut bands = vec![Band::default(); rows + 3];
        // From each group: moves to the next row, to the dead ends and to `lost`.
        let mut onward = vec![[0; 3]; rows + 3];
        for state in graph.states() {
            let from = group_of(state);
            let band = &mut bands[from];
            band.states += 1;
            band.sample.get_or_insert(state);
            for to in graph.moves(state).map(|(_, target)| group_of(target)) {
                band.level += usize::from(to == from);
                band.back += usize::from(to < from);
                onward[from][to.saturating_sub(won)] += usize::from(to > from);
            }
        }

        let mut vertex_of = vec![0; rows + 3];
        for (group, band) in bands.iter().enumerate() {
            vertex_of[group] = self.vertices.len();
            let vertex = match band.sample {
                Some(sample) => {
                    self.group_vertex(band, sample, group.min(rows - 1), group == group_of(START))
                }
                None if group == won && by_distance => {
                    Vertex::new(analysis, graph.won_node(), rows)
                }
                None if group == lost && analysis.losing_moves() > 0 => {
                    Vertex::new(analysis, graph.lost_node(), rows)
                }
                None => continue,
            };
            self.vertices.push(vertex);
        }

        let taken: Vec<_> =
            path.moves.iter().map(|&(from, _, to)| (group_of(from), group_of(to))).collect();
        let mut draw = |from: usize, to: usize, label, effect| {
            let (on_path, shapes_layout) =
                (taken.contains(&(from, to)), to == from + 1 && to <= won);
            self.arrows.push(Arrow {
                from: vertex_of[from],
                to: vertex_of[to],
                label,
                effect,
                on_path,
                is_assist: path.assists_between((from, to), group_of),
                shapes_layout,
                finds_new: None,
            });
        };
        let down = if by_distance { Effect::Closer } else { Effect::Dead };
        for (from, counts) in onward.into_iter().enumerate() {
            let ends = [(from + 1, down), (dead, Effect::Trap), (lost, Effect::Lose)];
            for ((to, effect), moves) in
                ends.into_iter().zip(counts).filter(|&(_, moves)| moves > 0)
            {
                draw(from, to, Label::Moves(moves), effect);
            }
        }
        for (&(from, to), &(source, tilt, target)) in taken.iter().zip(&path.moves) {
            if to < from {
                draw(from, to, Label::Tilt(tilt), analysis.effect(source, target));
            }
        }

        self.detail = Detail::Groups;
        self.caption.push(format!(
            "Overview of {} and {}, grouped by {}. Arrows count moves.",
            counted(analysis.states(), "state"),
            counted(analysis.transitions(), "move"),
            if by_distance { "distance to the win" } else { "depth from the start" },
        ));
        self.caption.push(
            "Left out: single states, and arrows for moves within a row or back up.".to_owned(),
        );
        let range = |first: usize, last: usize| {
            if first == last { first.to_string() } else { format!("{first}-{last}") }
        };
        self.finish(|row| {
            if by_distance {
                format!(
                    "{} to win",
                    range((rows - row - 1) * span + 1, levels.min((rows - row) * span))
                )
            } else {
                format!("depth {}", range(row * span, levels.min((row + 1) * span) - 1))
            }
        });
        self.group_of = Some(Box::new(move |node| vertex_of[group_of(node)]));
    }

    fn group_vertex(&self, band: &Band, sample: Node, row: usize, is_start: bool) -> Vertex {
        let kind = Kind::of(self.analysis, sample);
        let (level, back) = (counted(band.level, "move"), grouped(band.back));
        let (name, note) = match self.analysis.to_win(sample) {
            None if self.by_distance => ("dead".to_owned(), format!("{level} among them")),
            None => (format!("depth{row}"), format!("{level} within, {back} back up")),
            Some(distance) => {
                (format!("distance{distance}"), format!("{level} within, {back} back up"))
            }
        };
        let subject = Subject::Group(Box::new(Group {
            name,
            states: band.states,
            note,
            bottlenecks: 0,
            sample,
        }));
        Vertex { subject, kind, row, is_start, on_path: false }
    }
}
