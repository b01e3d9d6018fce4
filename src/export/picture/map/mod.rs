//! The view for any size: how many states there are at each depth and distance to the win.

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
    /// It has none if no state can be won.
    distances: Option<Axis>,
    /// By the column, which is a bin of depths, and the row.
    cells: BTreeMap<(usize, Row), Cell>,
    /// The highlighted path, from the start.
    stops: Vec<Stop>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Row {
    /// A bin of distances.
    ToWin(usize),
    Dead,
    /// Where there are only dead ends, each of [`DEAD_ENDS`] has a row.
    DeadOfKind(usize),
}

const DEAD_ENDS: [DeadEnd; 3] = [DeadEnd::Trapped, DeadEnd::Doomed, DeadEnd::Stuck];

#[derive(Default)]
struct Cell {
    states: usize,
    /// The trap moves out of them.
    traps: usize,
}

struct Stop {
    depth: usize,
    distance: Option<usize>,
    row: Row,
    is_by_assist: bool,
}

impl Picture<'_> {
    pub(super) fn draw_map(&mut self, path: &Path) {
        let analysis = self.analysis;
        self.map = Some(Map::new(analysis, path));
        let hazards = if analysis.solvable() {
            let dead_ends = counted(analysis.dead_ends(), "dead end");
            format!("with {dead_ends} and {}", counted(analysis.trap_moves(), "trap move"))
        } else {
            "by kind of dead end".to_owned()
        };
        let states = counted(analysis.states(), "state");
        self.caption.push(format!("Map of {states}, {hazards}. A darker cell holds more states."));
    }
}

impl Map {
    fn new(analysis: &Analysis, path: &Path) -> Self {
        let graph = analysis.graph();
        let depth_of_win = analysis.optimal_moves().unwrap_or(0);
        let mut map = Self {
            depths: Axis::up_to(analysis.max_depth().max(depth_of_win)),
            distances: analysis.max_distance().map(Axis::up_to),
            cells: BTreeMap::new(),
            stops: Vec::new(),
        };
        for state in graph.states() {
            let is_trap = |&(_, to): &(_, Node)| analysis.effect(state, to) == Effect::Trap;
            let cell = map.cells.entry(map.place(analysis, state)).or_default();
            cell.states += 1;
            cell.traps += graph.moves(state).filter(is_trap).count();
        }
        let arrivals = path.moves.iter().map(|&one| (one.2, path.arrow(analysis, one).is_assist));
        let stop = |(node, is_by_assist)| Stop {
            depth: if graph.is_state(node) { graph.depth_of(node) } else { depth_of_win },
            distance: analysis.to_win(node),
            row: map.row(analysis, node),
            is_by_assist,
        };
        let nodes = [(START, false)].into_iter().chain(arrivals);
        map.stops = nodes.filter(|&(node, _)| node != graph.lost_node()).map(stop).collect();
        map
    }

    pub fn chart(&self) -> Chart {
        plot::plot(self)
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn has_assists(&self) -> bool {
        self.stops.iter().any(|stop| stop.is_by_assist)
    }

    pub(crate) fn name_showing(&self, analysis: &Analysis, state: Node) -> String {
        self.name(self.place(analysis, state))
    }

    fn place(&self, analysis: &Analysis, state: Node) -> (usize, Row) {
        (self.depths.bin(analysis.graph().depth_of(state)), self.row(analysis, state))
    }

    fn row(&self, analysis: &Analysis, node: Node) -> Row {
        match (&self.distances, analysis.to_win(node)) {
            (Some(distances), Some(distance)) => Row::ToWin(distances.bin(distance)),
            (Some(_), None) => Row::Dead,
            (None, _) => {
                let kind = DeadEnd::of(analysis.graph(), node);
                Row::DeadOfKind(DEAD_ENDS.iter().position(|&other| other == kind).unwrap_or(0))
            }
        }
    }

    /// A cell is named by the least depth and distance that it stands for.
    fn name(&self, (column, row): (usize, Row)) -> String {
        let depth = self.depths.first_of(column);
        match (row, &self.distances) {
            (Row::ToWin(bin), Some(distances)) => {
                format!("depth{depth}_distance{}", distances.first_of(bin))
            }
            (Row::DeadOfKind(kind), _) => format!("depth{depth}_{}", DEAD_ENDS[kind].name()),
            _ => format!("depth{depth}_dead"),
        }
    }

    fn tooltip(&self, (column, row): (usize, Row), cell: &Cell) -> String {
        let depth = self.depths.range_of(column);
        match (row, &self.distances) {
            (Row::ToWin(bin), Some(distances)) => format!(
                "Depth {depth}, {} to win: {}, {}",
                distances.range_of(bin),
                counted(cell.states, "state"),
                counted(cell.traps, "trap move")
            ),
            _ => format!("Depth {depth}: {}", counted(cell.states, "dead end")),
        }
    }
}
