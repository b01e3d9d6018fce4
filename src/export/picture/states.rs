//! The views that draw single states: `full` and `optimal`.

use super::{
    Arrow, Detail, Kind, MAX_MINIATURE_PIECES, MAX_MINIATURES, Move, Path, Picture, Vertex,
};
use crate::{
    analysis::Effect,
    board::{Board, BoardLimits},
    graph::{Node, START},
    support::wording::{counted, grouped},
};

/// Returns whether `states` miniatures of `board` would be legible, and small enough as a file.
fn fits_miniatures(board: &Board, states: usize) -> bool {
    board.rows().max(board.cols()) <= BoardLimits::SMALL.side
        && states * (board.marbles().len() + board.star_tiles().len()) <= MAX_MINIATURE_PIECES
}

impl Picture<'_> {
    /// Draws every state and move, or only those within `depth` moves of the start.
    pub(super) fn draw_full(&mut self, depth: Option<usize>, path: &Path) {
        let (analysis, graph) = (self.analysis, self.analysis.graph());
        let sources = match depth {
            Some(depth) => depth.checked_sub(1).map_or(0, |depth| graph.states_within(depth)),
            None => graph.state_count(),
        };
        let moves_of = |from| graph.moves(from).map(move |(id, to)| (from, id, to));
        let moves: Vec<Move> = (0..sources as Node).flat_map(moves_of).collect();
        let states = self.draw_moves(&moves, path);
        if self.shows_discoveries {
            self.mark_discoveries(states);
        }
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
        let best_of = |from| analysis.best(from).map(move |(id, to)| (from, id, to));
        let mut moves: Vec<Move> =
            analysis.optimal_states().into_iter().flat_map(best_of).collect();
        let optimal = moves.len();
        moves.extend(&path.moves);
        moves.sort();
        moves.dedup();
        let states = self.draw_moves(&moves, path);
        let given = self.path_name.unwrap_or_default();
        let shown = match (optimal > 0, moves.len() > optimal) {
            (true, false) => "Only the shortest solutions.",
            (true, true) => &format!("Only the shortest solutions and {given}."),
            (false, true) => &format!("Only {given}."),
            (false, false) => "Only the start.",
        };
        self.caption.push(format!("{shown} {}", self.left_out(states)));
    }

    /// Sets `finds_new` on each arrow that leads to a state. The states are the first `states`
    /// vertices.
    ///
    /// The arrows are in the order in which the search made the moves, and the search numbers
    /// states as it finds them. An arrow therefore discovers its target if that is the next unseen
    /// number.
    fn mark_discoveries(&mut self, states: usize) {
        let mut found = 1;
        for arrow in self.arrows.iter_mut().filter(|arrow| arrow.to < states) {
            arrow.finds_new = Some(arrow.to == found);
            found += usize::from(arrow.to == found);
        }
    }

    /// Returns the caption's sentence about the states and moves that are not drawn.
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

    /// Draws the start and `moves`, which must be sorted, with the nodes that they lead to. Returns
    /// the number of states drawn.
    fn draw_moves(&mut self, moves: &[Move], path: &Path) -> usize {
        let (analysis, graph) = (self.analysis, self.analysis.graph());
        let mut nodes: Vec<Node> = moves.iter().map(|&(_, _, to)| to).chain([START]).collect();
        nodes.sort_unstable();
        nodes.dedup();
        let by_distance = self.by_distance;
        let farthest = nodes.iter().filter_map(|&node| analysis.to_win(node)).max().unwrap_or(0);
        let row_of = |node| match (analysis.to_win(node), analysis.optimal_moves()) {
            (Some(distance), _) if by_distance => farthest - distance,
            (Some(0), Some(depth_of_win)) => depth_of_win,
            _ => graph.depth_of(node),
        };
        let states = self.draw_nodes(&nodes, moves, path, MAX_MINIATURES, row_of);
        for arrow in &mut self.arrows {
            arrow.shapes_layout = by_distance && arrow.effect.is_best();
        }
        self.place_by_first_arrows();

        // `lost` has no row of its own. It goes below everything that leads to it, and below every
        // labelled row when rows are depths.
        if let Some(lost) = self.vertices.iter().position(|vertex| vertex.kind == Kind::Lost) {
            let sources =
                self.arrows.iter().filter(|arrow| arrow.to == lost).map(|arrow| arrow.from);
            let above: Vec<usize> =
                if by_distance { sources.collect() } else { (0..lost).collect() };
            self.vertices[lost].row =
                above.into_iter().map(|vertex| self.vertices[vertex].row + 1).max().unwrap_or(0);
        }
        self.finish(|row| {
            if by_distance { format!("{} to win", farthest - row) } else { format!("depth {row}") }
        });
        states
    }

    /// Makes a vertex for each of `nodes`, which must be sorted, in the row that `row_of` gives, and
    /// an arrow for each of `moves`. Returns the number of states among the nodes.
    pub(super) fn draw_nodes(
        &mut self,
        nodes: &[Node],
        moves: &[Move],
        path: &Path,
        max_miniatures: usize,
        row_of: impl Fn(Node) -> usize,
    ) -> usize {
        let analysis = self.analysis;
        let vertex_of = |node| nodes.partition_point(|&other| other < node);
        let states = vertex_of(analysis.graph().won_node());
        self.detail = match analysis.board_if_any() {
            _ if states > max_miniatures => Detail::Numbers,
            None => Detail::Labels,
            Some(board) if fits_miniatures(board, states) => Detail::Miniatures,
            Some(_) => Detail::Numbers,
        };
        self.vertices =
            nodes.iter().map(|&node| Vertex::new(analysis, node, row_of(node))).collect();
        let arrow = |one @ &(from, _, to): &Move| Arrow {
            from: vertex_of(from),
            to: vertex_of(to),
            ..path.arrow(analysis, *one)
        };
        self.arrows = moves.iter().map(arrow).collect();
        states
    }

    /// Uses the first arrow into each state, in breadth-first order, to position states that a
    /// distance to the win does not.
    ///
    /// When rows are distances, a dead end goes one row below the source of that arrow. In any
    /// case, the arrow shapes the layout if it goes down exactly one row.
    fn place_by_first_arrows(&mut self) {
        let mut is_reached = vec![false; self.vertices.len()];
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
                let below = self.vertices[from].row + 1;
                let vertex = &mut self.vertices[arrow.to];
                if self.by_distance && vertex.kind == Kind::Dead {
                    vertex.row = below;
                }
                arrow.shapes_layout |= vertex.row == below;
            }
        }
    }
}
