//! The views that draw single states: `full` and `optimal`.

use std::collections::HashSet;

use super::{Arrow, Detail, Kind, Label, MAX_MINIATURES, Path, Picture};
use crate::{
    analysis::Effect,
    board::Tilt,
    graph::{Node, START},
    wording::{counted, grouped},
};

type Move = (Node, Tilt, Node);

impl Picture<'_> {
    pub(super) fn draw_full(&mut self, depth: Option<usize>, path: &Path) {
        let (analysis, graph) = (self.analysis, self.analysis.graph());
        let sources = match depth {
            Some(depth) => depth.checked_sub(1).map_or(0, |depth| graph.states_within(depth)),
            None => graph.state_count(),
        };
        let moves_of = |from| graph.moves(from).map(move |(tilt, to)| (from, tilt, to));
        let moves: Vec<Move> = (0..sources as Node).flat_map(moves_of).collect();
        let states = self.draw_moves(&moves, path);
        self.caption.push(match depth {
            Some(depth) if moves.len() < analysis.transitions() => {
                format!(
                    "Only the first {} from the start. {}",
                    counted(depth, "move"),
                    self.left_out(states)
                )
            }
            _ => format!(
                "The whole graph: {}, {} and {}.",
                counted(states, "state"),
                counted(moves.len(), "move"),
                counted(analysis.dead_ends(), "dead end")
            ),
        });
    }

    pub(super) fn draw_optimal(&mut self, path: &Path) {
        let analysis = self.analysis;
        let best_of = |from| analysis.best(from).map(move |(tilt, to)| (from, tilt, to));
        let mut moves: Vec<Move> =
            analysis.optimal_states().into_iter().flat_map(best_of).collect();
        let optimal = moves.len();
        moves.extend(&path.moves);
        moves.sort_unstable();
        moves.dedup();
        let states = self.draw_moves(&moves, path);
        let shown = match (optimal > 0, moves.len() > optimal) {
            (true, false) => "Only the shortest solutions.",
            (true, true) => "Only the shortest solutions and the given tilts.",
            (false, true) => "Only the given tilts.",
            (false, false) => "Only the start.",
        };
        self.caption.push(format!("{shown} {}", self.left_out(states)));
    }

    fn left_out(&self, states_drawn: usize) -> String {
        let (states, moves) = (self.analysis.states(), self.analysis.transitions());
        format!(
            "Left out: {} of {} and {} of {}.",
            grouped(states - states_drawn),
            counted(states, "state"),
            grouped(moves - self.arrows.len()),
            counted(moves, "move")
        )
    }

    /// Draws sorted moves with their ends and the start. Returns the number of states drawn.
    fn draw_moves(&mut self, moves: &[Move], path: &Path) -> usize {
        let (analysis, graph) = (self.analysis, self.analysis.graph());
        let mut nodes: Vec<Node> = moves.iter().map(|&(_, _, to)| to).chain([START]).collect();
        nodes.sort_unstable();
        nodes.dedup();
        let spot_of = |node| nodes.partition_point(|&other| other < node);
        let states = spot_of(graph.won_node());
        if states <= MAX_MINIATURES {
            self.detail = Detail::Miniatures;
        }

        let farthest = nodes.iter().filter_map(|&node| analysis.to_win(node)).max().unwrap_or(0);
        let row_of = |node| match analysis.to_win(node) {
            Some(distance) if self.by_distance => farthest - distance,
            _ => graph.depth_of(node),
        };
        self.spots = nodes.iter().map(|&node| self.spot(node, row_of(node))).collect();
        let on_path: HashSet<&Move> = path.moves.iter().collect();
        let arrow = |one @ &(from, tilt, to): &Move| {
            let effect = analysis.effect(from, to);
            Arrow {
                from: spot_of(from),
                to: spot_of(to),
                label: Label::Tilt(tilt),
                effect,
                on_path: on_path.contains(one),
                shapes_layout: self.by_distance && effect.is_best(),
            }
        };
        self.arrows = moves.iter().map(arrow).collect();
        self.hang_from_first_ways_in();

        // An ending with no row of its own goes under everything that leads to it.
        for ending in states..nodes.len() {
            if self.spots[ending].kind == Kind::Lost || !self.by_distance {
                let under = self.arrows.iter().filter(|arrow| arrow.to == ending);
                let lowest = under.map(|arrow| self.spots[arrow.from].row + 1).max().unwrap_or(0);
                let last_depth =
                    self.spots[..states].iter().map(|spot| spot.row).max().unwrap_or(0);
                self.spots[ending].row = if self.by_distance { lowest } else { last_depth + 1 };
            }
        }
        self.finish(farthest);
        states
    }

    /// Lets one way into a state place it, where no distance to the win does.
    fn hang_from_first_ways_in(&mut self) {
        let mut is_reached = vec![false; self.spots.len()];
        let mut order = vec![0];
        is_reached[0] = true;
        let mut next = 0;
        while let Some(&from) = order.get(next) {
            next += 1;
            let first = self.arrows.partition_point(|arrow| arrow.from < from);
            for arrow in self.arrows[first..].iter_mut().take_while(|arrow| arrow.from == from) {
                if matches!(arrow.effect, Effect::Win | Effect::Lose)
                    || std::mem::replace(&mut is_reached[arrow.to], true)
                {
                    continue;
                }
                order.push(arrow.to);
                let below = self.spots[from].row + 1;
                let spot = &mut self.spots[arrow.to];
                if self.by_distance && spot.kind == Kind::Dead {
                    spot.row = below;
                }
                arrow.shapes_layout |= spot.row == below;
            }
        }
    }
}
