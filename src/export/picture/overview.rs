//! The overview, which suits large graphs: one vertex for each distance to the win or, on an
//! unsolvable board, for each depth.

use super::{Arrow, Detail, Direction, Group, Kind, Label, Path, Picture, Subject, Vertex};
use crate::{
    analysis::Effect,
    graph::{Node, START},
    support::wording::{counted, grouped},
};

/// The most distances or depths that get a row each. If there are more, each row covers several.
const MAX_ROWS: usize = 120;
/// The most rows that there are when each row covers several distances or depths.
const MERGED_ROWS: usize = 40;
/// The most rows of an overview that runs right, so that it is legible at the width of a slide.
const MAX_SIDEWAYS_ROWS: usize = 8;

/// The totals for one group of states.
#[derive(Clone, Default)]
struct GroupTotals {
    states: usize,
    /// The group's first state, or `None` if it has no states.
    sample: Option<Node>,
    /// The number of moves that stay within the group.
    within: usize,
    /// The number of moves that go back up to an earlier row.
    back: usize,
}

impl Picture<'_> {
    pub(super) fn draw_overview(&mut self, path: &Path) {
        let (analysis, graph) = (self.analysis, self.analysis.graph());
        let by_distance = self.by_distance;
        // The groups are numbered with the rows first, followed by `won`, the dead ends and `lost`.
        let layers = analysis.max_distance().unwrap_or(analysis.max_depth() + 1);
        let span = match self.direction {
            Direction::Right => layers.div_ceil(MAX_SIDEWAYS_ROWS),
            Direction::Down if layers > MAX_ROWS => layers.div_ceil(MERGED_ROWS),
            Direction::Down => 1,
        };
        let rows = layers.div_ceil(span);
        let (won, dead, lost) = (rows, rows + 1, rows + 2);
        let group_of = move |node: Node| match analysis.to_win(node) {
            Some(distance) => rows - distance.div_ceil(span),
            None if node == graph.lost_node() => lost,
            None if by_distance => dead,
            None => graph.depth_of(node) / span,
        };

        let mut all_totals = vec![GroupTotals::default(); rows + 3];
        // For each group, count the moves to the next row (or `won`), to the dead ends and to
        // `lost`.
        let mut onward = vec![[0; 3]; rows + 3];
        for state in graph.states() {
            let from = group_of(state);
            let totals = &mut all_totals[from];
            totals.states += 1;
            totals.sample.get_or_insert(state);
            for to in graph.moves(state).map(|(_, target)| group_of(target)) {
                totals.within += usize::from(to == from);
                totals.back += usize::from(to < from);
                onward[from][to.saturating_sub(won)] += usize::from(to > from);
            }
        }

        let mut vertex_of = vec![0; rows + 3];
        for (group, totals) in all_totals.iter().enumerate() {
            vertex_of[group] = self.vertices.len();
            let vertex = match totals.sample {
                Some(sample) => {
                    self.group_vertex(totals, sample, group.min(rows - 1), group == group_of(START))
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

        let highlighted: Vec<_> =
            path.moves.iter().map(|&(from, _, to)| (group_of(from), group_of(to))).collect();
        let mut draw = |from: usize, to: usize, label, effect| {
            let (on_path, shapes_layout) =
                (highlighted.contains(&(from, to)), to == from + 1 && to <= won);
            self.arrows.push(Arrow {
                on_path,
                is_assist: path.assists_between((from, to), group_of),
                shapes_layout,
                ..Arrow::new(vertex_of[from], vertex_of[to], label, effect)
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
        for (&(from, to), &(source, id, target)) in highlighted.iter().zip(&path.moves) {
            if to < from {
                draw(from, to, Label::of(analysis, id), analysis.effect(source, target));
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
            "Left out: single states, and arrows for moves that stay within a group or go back."
                .to_owned(),
        );
        let range = |first: usize, last: usize| {
            if first == last { first.to_string() } else { format!("{first}-{last}") }
        };
        self.finish(|row| {
            if by_distance {
                format!(
                    "{} to win",
                    range((rows - row - 1) * span + 1, layers.min((rows - row) * span))
                )
            } else {
                format!("depth {}", range(row * span, layers.min((row + 1) * span) - 1))
            }
        });
        self.group_of = Some(Box::new(move |node| vertex_of[group_of(node)]));
    }

    fn group_vertex(
        &self,
        totals: &GroupTotals,
        sample: Node,
        row: usize,
        is_start: bool,
    ) -> Vertex {
        let kind = Kind::of(self.analysis, sample);
        let (within, back) = (counted(totals.within, "move"), grouped(totals.back));
        let (name, note) = match self.analysis.to_win(sample) {
            None if self.by_distance => ("dead".to_owned(), format!("{within} among them")),
            None => (format!("depth{row}"), format!("{within} within, {back} back")),
            Some(distance) => {
                (format!("distance{distance}"), format!("{within} within, {back} back"))
            }
        };
        // A picture that runs right has narrow vertices, with no space for the note.
        let note = if self.direction == Direction::Right { String::new() } else { note };
        let subject = Subject::Group(Box::new(Group {
            name,
            states: totals.states,
            note,
            bottlenecks: 0,
            sample,
        }));
        Vertex::of(subject, kind, row, is_start)
    }
}
