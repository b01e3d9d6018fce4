//! The map view, which suits a graph of any size: a heat map of the number of states at each depth
//! and distance to the win.

mod plot;
mod scales;

use std::collections::BTreeMap;

use super::{Chart, Path, Picture};
use crate::{
    analysis::{Analysis, DeadEnd, Effect},
    graph::{Node, START},
    support::wording::counted,
};
use scales::Axis;

pub struct Map {
    depths: Axis,
    /// The axis of distances to the win, or `None` if the board is unsolvable.
    distances: Option<Axis>,
    /// The cells that hold any states, keyed by column and row. A column is a bin of depths.
    cells: BTreeMap<(usize, MapRow), Cell>,
    /// The points of the highlighted path, beginning with the start.
    path_points: Vec<PathPoint>,
    /// Whether the highlighted path ends in a loss or a dead end.
    path_fails: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MapRow {
    /// The solvable states in this bin of distances.
    ToWin(usize),
    /// All the dead ends of a solvable board.
    Dead,
    /// The dead ends of one kind on an unsolvable board. The value is an index into [`DEAD_ENDS`].
    DeadOfKind(usize),
}

const DEAD_ENDS: [DeadEnd; 3] = [DeadEnd::Trapped, DeadEnd::Doomed, DeadEnd::Stuck];

#[derive(Default)]
struct Cell {
    states: usize,
    /// The number of trap moves out of the cell's states.
    traps: usize,
}

struct PathPoint {
    depth: usize,
    distance: Option<usize>,
    row: MapRow,
    /// Whether the move that leads to this point is an assist.
    is_by_assist: bool,
}

impl Picture<'_> {
    pub(super) fn draw_map(&mut self, path: &Path) {
        let analysis = self.analysis;
        self.map = Some(Map::new(analysis, path, self.path_fails));
        let hazards = if analysis.solvable() {
            let dead_ends = counted(analysis.dead_ends(), "dead end");
            format!("with {dead_ends} and {}", counted(analysis.trap_moves(), "trap move"))
        } else {
            "by kind of dead end".to_owned()
        };
        let states = counted(analysis.states(), "state");
        self.caption
            .push(format!("Map of {states}, {hazards}. A stronger shade means more states."));
    }
}

impl Map {
    fn new(analysis: &Analysis, path: &Path, path_fails: bool) -> Self {
        let graph = analysis.graph();
        let depth_of_win = analysis.optimal_moves().unwrap_or(0);
        let mut map = Self {
            depths: Axis::up_to(analysis.max_depth().max(depth_of_win)),
            distances: analysis.max_distance().map(Axis::up_to),
            cells: BTreeMap::new(),
            path_points: Vec::new(),
            path_fails,
        };
        for state in graph.states() {
            let is_trap = |&(_, to): &(_, Node)| analysis.effect(state, to) == Effect::Trap;
            let cell = map.cells.entry(map.place(analysis, state)).or_default();
            cell.states += 1;
            cell.traps += graph.moves(state).filter(is_trap).count();
        }
        let arrivals = path.moves.iter().map(|&one| (one.2, path.arrow(analysis, one).is_assist));
        let path_point = |(node, is_by_assist)| PathPoint {
            depth: if graph.is_state(node) { graph.depth_of(node) } else { depth_of_win },
            distance: analysis.to_win(node),
            row: map.row(analysis, node),
            is_by_assist,
        };
        let nodes = [(START, false)].into_iter().chain(arrivals);
        map.path_points =
            nodes.filter(|&(node, _)| node != graph.lost_node()).map(path_point).collect();
        map
    }

    pub fn chart(&self) -> Chart {
        plot::plot(self)
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn has_assists(&self) -> bool {
        self.path_points.iter().any(|path_point| path_point.is_by_assist)
    }

    /// Returns the name of the cell that holds `state`.
    pub(crate) fn name_showing(&self, analysis: &Analysis, state: Node) -> String {
        self.name(self.place(analysis, state))
    }

    /// Returns the column and row of the cell that holds `state`.
    fn place(&self, analysis: &Analysis, state: Node) -> (usize, MapRow) {
        (self.depths.bin(analysis.graph().depth_of(state)), self.row(analysis, state))
    }

    fn row(&self, analysis: &Analysis, node: Node) -> MapRow {
        match (&self.distances, analysis.to_win(node)) {
            (Some(distances), Some(distance)) => MapRow::ToWin(distances.bin(distance)),
            (Some(_), None) => MapRow::Dead,
            (None, _) => {
                let kind = DeadEnd::of(analysis.graph(), node);
                MapRow::DeadOfKind(DEAD_ENDS.iter().position(|&other| other == kind).unwrap_or(0))
            }
        }
    }

    /// Returns the name of a cell, which is made from the least depth and distance that it covers.
    fn name(&self, (column, row): (usize, MapRow)) -> String {
        let depth = self.depths.first_of(column);
        match (row, &self.distances) {
            (MapRow::ToWin(bin), Some(distances)) => {
                format!("depth{depth}_distance{}", distances.first_of(bin))
            }
            (MapRow::DeadOfKind(kind), _) => format!("depth{depth}_{}", DEAD_ENDS[kind].name()),
            _ => format!("depth{depth}_dead"),
        }
    }

    fn tooltip(&self, (column, row): (usize, MapRow), cell: &Cell) -> String {
        let depth = self.depths.range_of(column);
        match (row, &self.distances) {
            (MapRow::ToWin(bin), Some(distances)) => format!(
                "Depth {depth}, {} to win: {}, {}",
                distances.range_of(bin),
                counted(cell.states, "state"),
                counted(cell.traps, "trap move")
            ),
            _ => format!("Depth {depth}: {}", counted(cell.states, "dead end")),
        }
    }
}
