//! Answers questions about a layout without the engine, for the tests of explanations.
//!
//! A marble is a pair of its cell and its symbol, `R` or `B`. A marble is *alone* when every other
//! marble has been taken off the board.

use std::collections::HashMap;

use itertools::Itertools;
use tiltgraph::Cell;

use crate::support::simulator::{Simulation, is_won, simulate, tilt};

/// Returns the marbles of `layout`, in reading order.
pub fn marbles(layout: &str) -> Vec<(Cell, char)> {
    let rows = layout.split('/').take_while(|line| !line.contains(':')).enumerate();
    let cells = rows.flat_map(|(row, line)| {
        line.char_indices().map(move |(col, tile)| (Cell::new(row, col), tile))
    });
    cells.filter(|(_, tile)| "RB".contains(*tile)).collect()
}

/// Returns `layout` with its own marbles replaced by `marbles`.
pub fn with_marbles(layout: &str, marbles: &[(Cell, char)]) -> String {
    let mut lines = layout.replace(['R', 'B'], ".").split('/').map(String::from).collect_vec();
    for &(cell, marble) in marbles {
        lines[cell.row()].replace_range(cell.col()..=cell.col(), &marble.to_string());
    }
    lines.join("/")
}

pub fn has_star(layout: &str, cell: Cell) -> bool {
    let stars = layout.split_once("stars: ").map_or("", |(_, stars)| stars);
    stars.split(' ').contains(&cell.to_string().as_str())
}

/// Returns `layout` with an extra star in the outer wall. Red can never collect that star, so play
/// goes on where the game would have been won.
pub fn endless(layout: &str) -> String {
    match layout.contains("stars") {
        true => format!("{layout} r0c0"),
        false => format!("{layout}/stars: r0c0"),
    }
}

/// Returns every state that play can reach from `layout`, without `won` and `lost`.
pub fn states(layout: &str) -> Vec<String> {
    let mut nodes = simulate(layout, usize::MAX).unwrap().nodes;
    nodes.truncate(nodes.len() - 2);
    nodes
}

/// Returns the distance to a win from each state that can win. The state `won` has distance 0.
pub fn distances(layout: &str) -> HashMap<String, usize> {
    let Simulation { nodes, moves } = simulate(layout, usize::MAX).unwrap();
    let mut known = HashMap::from([("won".to_owned(), 0)]);
    for distance in 0.. {
        let into = moves.iter().filter(|&&(_, _, to)| known.get(&nodes[to]) == Some(&distance));
        let next = into.map(|&(from, ..)| nodes[from].clone()).collect_vec();
        if next.is_empty() {
            break;
        }
        next.into_iter().for_each(|state| _ = known.entry(state).or_insert(distance + 1));
    }
    known
}

pub fn fewest_moves(layout: &str) -> Option<usize> {
    if is_won(layout) { Some(0) } else { distances(layout).get(layout).copied() }
}

/// Returns the fewest moves that lead from `layout` to the state `goal`, if any do.
pub fn moves_between(layout: &str, goal: &str) -> Option<usize> {
    let Simulation { nodes, moves } = simulate(layout, usize::MAX).unwrap();
    let first_way_in =
        |&node: &usize| moves.iter().find(|way| way.2 == node && node > 0).map(|way| way.0);
    let goal = nodes.iter().position(|node| node == goal)?;
    Some(std::iter::successors(Some(goal), first_way_in).count() - 1)
}

/// Returns the fewest moves in which `marble`, alone on `layout`, can come to rest on `cell`.
pub fn moves_alone(layout: &str, marble: (Cell, char), cell: Cell) -> Option<usize> {
    let grid = layout.split('/').filter(|line| !line.contains("stars")).join("/");
    let [from, to] = [marble.0, cell].map(|at| endless(&with_marbles(&grid, &[(at, marble.1)])));
    moves_between(&from, &to)
}

pub fn step_towards(cell: Cell, tilt: char, steps: isize) -> Cell {
    let (down, right) = match tilt {
        'D' => (steps, 0),
        'U' => (-steps, 0),
        'R' => (0, steps),
        _ => (0, -steps),
    };
    Cell::new(cell.row().wrapping_add_signed(down), cell.col().wrapping_add_signed(right))
}

/// One goal of a board: to drop red, to collect a star, or to cover a target with a marble of the
/// given symbol.
#[derive(Clone, Copy, Debug)]
pub enum Aim {
    Drop,
    Star(Cell),
    Target(Cell, char),
}

pub fn has_goals_listed(layout: &str) -> bool {
    layout.contains("targets") || layout.contains("stars")
}

/// Returns the goals of `layout`.
pub fn aims(layout: &str) -> Vec<Aim> {
    let list = |name: &str| {
        let items = layout.split('/').find_map(|line| line.strip_prefix(name)).unwrap_or_default();
        items.split_whitespace().map(|cell| Cell::parse(cell).unwrap()).collect_vec()
    };
    let targets = |name, marble| list(name).into_iter().map(move |cell| Aim::Target(cell, marble));
    let stars = list("stars:").into_iter().map(Aim::Star);
    let listed =
        itertools::chain!(stars, targets("red targets:", 'R'), targets("blue targets:", 'B'));
    listed.chain((!has_goals_listed(layout)).then_some(Aim::Drop)).collect()
}

pub fn is_met(layout: &str, aim: Aim) -> bool {
    match aim {
        Aim::Drop => !layout.contains('R'),
        Aim::Star(cell) => !has_star(layout, cell),
        Aim::Target(cell, marble) => marbles(layout).contains(&(cell, marble)),
    }
}

pub fn can_meet_alone(layout: &str, marble: (Cell, char), aim: Aim) -> bool {
    let alone = with_marbles(layout, &[marble]);
    match aim {
        Aim::Drop => marble.1 == 'R' && fewest_moves(&alone).is_some(),
        _ => states(&endless(&alone)).iter().any(|state| is_met(state, aim)),
    }
}

/// Plays the tilt `letter` on `layout`, and returns two lists: the cell on which each marble of
/// `marbles(layout)` ends, or `None` if it drops, and the cells that red marbles roll onto. Unlike
/// the simulator's `tilt`, this finishes the tilt even after a drop that loses.
pub fn rolls(layout: &str, letter: char) -> (Vec<Option<Cell>>, Vec<Cell>) {
    let all = marbles(layout);
    let symbol_at = |cell: Cell| layout.split('/').nth(cell.row()).unwrap().as_bytes()[cell.col()];
    let (mut ends, mut crossed) =
        (all.iter().map(|marble| Some(marble.0)).collect_vec(), Vec::new());
    let mut is_moving = true;
    while std::mem::take(&mut is_moving) {
        for index in 0..all.len() {
            let Some(here) = ends[index] else { continue };
            let next = step_towards(here, letter, 1);
            let side = format!("{}-{}", here.min(next), here.max(next));
            let has_thin_wall = layout.split([' ', '/']).any(|item| item == side);
            if symbol_at(next) != b'#' && !has_thin_wall && !ends.contains(&Some(next)) {
                ends[index] = Some(next).filter(|&next| symbol_at(next) != b'O');
                crossed.extend((all[index].1 == 'R').then_some(next));
                is_moving = true;
            }
        }
    }
    (ends, crossed)
}

/// Returns the number of moves that the model player expects to need, found by Gaussian
/// elimination. If `is_careful` is set, the player never makes a move that loses or enters a dead
/// end.
pub fn player_moves(layout: &str, is_careful: bool) -> f64 {
    let to_win = distances(layout);
    let solvable =
        states(layout).into_iter().filter(|state| to_win.contains_key(state)).collect_vec();
    let count = solvable.len();
    let mut equations = vec![vec![0.0; count + 1]; count];
    for (index, state) in solvable.iter().enumerate() {
        let moves = "DLRU".chars().map(|letter| tilt(state, letter)).filter(|next| next != state);
        for next in moves.filter(|next| !is_careful || to_win.contains_key(next)) {
            let is_closer = to_win.get(&next).is_some_and(|&distance| distance < to_win[state]);
            let weight = (to_win[state] + 25 * usize::from(is_closer)) as f64;
            equations[index][index] += weight;
            equations[index][count] += weight;
            if next != "won" {
                equations[index][solvable.iter().position(|other| *other == next).unwrap_or(0)] -=
                    weight;
            }
        }
    }
    for last in (1..count).rev() {
        let pivot = equations[last].clone();
        for equation in &mut equations[..last] {
            let factor = equation[last] / pivot[last];
            equation.iter_mut().zip(&pivot).for_each(|(own, other)| *own -= factor * other);
        }
    }
    equations[0][count] / equations[0][0]
}
