//! Why an unsolvable board cannot be won.

use super::Analysis;
use crate::{board::Tile, rules::slide};

impl Analysis {
    /// For each tile, whether a red marble rests on it in some state.
    pub(crate) fn red_stops(&self) -> Vec<bool> {
        let graph = self.graph();
        let mut stops = vec![false; graph.start_board().tiles().len()];
        for marble in graph.states().flat_map(|state| graph.position(state)) {
            stops[usize::from(marble.at)] |= marble.red;
        }
        stops
    }

    /// The reason in one sentence, or `None` if the board can be won.
    pub(crate) fn obstacle(&self) -> Option<String> {
        (!self.solvable()).then(|| self.obstacle.get_or_init(|| self.find_obstacle()).clone())
    }

    fn find_obstacle(&self) -> String {
        let graph = self.graph();
        let board = graph.start_board();
        let red = board.count(Tile::Red);
        let mut fewest_left = red;
        for state in graph.states() {
            let position = graph.position(state);
            fewest_left = fewest_left.min(position.iter().filter(|marble| marble.red).count());
            let mut losing = graph.moves(state).filter(|&(_, target)| target == graph.lost_node());
            if losing.any(|(tilt, _)| !slide(board, &position, tilt).has_red()) {
                let last = if red == 1 { "red" } else { "the last red marble" };
                return format!("Every tilt that drops {last} drops blue too, and that loses.");
            }
        }
        match (self.transitions(), self.losing_moves(), red - fewest_left) {
            (0, ..) => "No marble can move.".to_owned(),
            (all, losing, _) if all == losing => "Every first move drops a blue marble.".to_owned(),
            (_, 0, 0) => "No sequence of tilts brings red to a hole.".to_owned(),
            (_, _, 0) => "No sequence of tilts brings red to a hole before blue drops.".to_owned(),
            (_, _, most) => {
                format!("At most {most} of the {red} red marbles can be dropped safely.")
            }
        }
    }
}
