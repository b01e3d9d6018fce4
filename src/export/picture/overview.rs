//! The view for large graphs: one node for each row.

use super::{Arrow, Detail, Group, Label, Path, Picture, Spot, Subject};
use crate::{
    analysis::Effect,
    graph::{Node, START},
    wording::{counted, grouped},
};

#[derive(Clone, Default)]
struct Tally {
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
        let rows = analysis.max_distance().unwrap_or(analysis.max_depth() + 1);
        let (won, dead, lost) = (rows, rows + 1, rows + 2);
        let group_of = |node: Node| match analysis.to_win(node) {
            Some(distance) => rows - distance,
            None if node == graph.lost_node() => lost,
            None if by_distance => dead,
            None => graph.depth_of(node),
        };

        let mut tallies = vec![Tally::default(); rows + 3];
        // From each group: moves to the next row, to the dead ends and to `lost`.
        let mut onward = vec![[0; 3]; rows + 3];
        for state in graph.states() {
            let from = group_of(state);
            let tally = &mut tallies[from];
            tally.states += 1;
            tally.sample.get_or_insert(state);
            for to in graph.moves(state).map(|(_, target)| group_of(target)) {
                tally.level += usize::from(to == from);
                tally.back += usize::from(to < from);
                onward[from][to.saturating_sub(won)] += usize::from(to > from);
            }
        }

        let mut spot_of = vec![0; rows + 3];
        for (group, tally) in tallies.iter().enumerate() {
            spot_of[group] = self.spots.len();
            let spot = match tally.sample {
                Some(sample) => {
                    self.group_spot(tally, sample, group.min(rows - 1), group == group_of(START))
                }
                None if group == won && by_distance => self.spot(graph.won_node(), rows),
                None if group == lost && analysis.losing_moves() > 0 => {
                    self.spot(graph.lost_node(), rows)
                }
                None => continue,
            };
            self.spots.push(spot);
        }

        let taken: Vec<_> =
            path.moves.iter().map(|&(from, _, to)| (group_of(from), group_of(to))).collect();
        let mut draw = |from: usize, to: usize, label, effect| {
            let (on_path, shapes_layout) =
                (taken.contains(&(from, to)), to == from + 1 && to <= won);
            self.arrows.push(Arrow {
                from: spot_of[from],
                to: spot_of[to],
                label,
                effect,
                on_path,
                shapes_layout,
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
        self.finish(rows);
    }

    fn group_spot(&self, tally: &Tally, sample: Node, row: usize, is_start: bool) -> Spot {
        let kind = self.kind_of(sample);
        let (level, back) = (counted(tally.level, "move"), grouped(tally.back));
        let (name, note) = match self.analysis.to_win(sample) {
            None if self.by_distance => ("dead".to_owned(), format!("{level} among them")),
            None => (format!("depth{row}"), format!("{level} within, {back} back up")),
            Some(distance) => {
                (format!("distance{distance}"), format!("{level} within, {back} back up"))
            }
        };
        let subject = Subject::Group(Box::new(Group { name, states: tally.states, note, sample }));
        Spot { subject, kind, row, is_start, on_path: false }
    }
}
