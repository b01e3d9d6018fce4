//! Pairs of states that lead to each other, which a sweep updates together.
//!
//! After a tilt to the left, a tilt to the right leads to a state from which a tilt to the left comes
//! straight back, unless something drops or is collected. The same holds for up and down. About nine
//! in ten states of a large board belong to such a pair, and about a third of the player's moves stay
//! within one. On `six-marbles`, solving each pair exactly makes `analyze` about 1.5 times as fast.

use std::ops::Range;

use super::Analysis;
use crate::{
    board::Tilt,
    graph::{Node, START},
};

/// Returns the solvable states in an order in which each pair has an even index and the next one.
///
/// The pairs run from the nearest to the win to the farthest, and the start comes last. States without
/// a partner are put side by side. Also returns a range of indices for each distance, and a last one for
/// the start. A pair lies in the range of its nearer state, and a state without a partner may slip into
/// a later range.
pub(super) fn in_pairs(analysis: &Analysis) -> (Vec<Node>, Vec<Range<usize>>) {
    let graph = analysis.graph();
    let partners: Vec<Node> = graph.states().map(|state| partner(analysis, state)).collect();
    let mut is_placed = vec![false; graph.state_count()];
    is_placed[START as usize] = true;
    let mut order = Vec::with_capacity(analysis.solvable_states().len());
    let (mut rest, mut single, mut layers) = (analysis.solvable_states(), None, Vec::new());
    for &count in analysis.histogram() {
        let first = order.len();
        for &state in rest.split_off(..count).unwrap_or_default() {
            if std::mem::replace(&mut is_placed[state as usize], true) {
                continue;
            }
            let partner = partners[state as usize];
            if !std::mem::replace(&mut is_placed[partner as usize], true) {
                order.extend([state, partner]);
            } else if let Some(earlier) = single.replace(state) {
                order.extend([earlier, state]);
                single = None;
            }
        }
        layers.push(first..order.len());
    }
    let first = order.len();
    order.extend(single.into_iter().chain([START]));
    layers.push(first..order.len());
    (order, layers)
}

/// Returns the solvable state that `state` probably forms a pair with, or else `state` itself. A wrong
/// guess only costs speed.
fn partner(analysis: &Analysis, state: Node) -> Node {
    let graph = analysis.graph();
    if !graph.has_tilts() {
        return state;
    }
    let mut targets = [None; 4];
    graph.moves(state).for_each(|(id, target)| targets[id.tilt() as usize] = Some(target));
    let along = |one: Tilt, other: Tilt| targets[one as usize].xor(targets[other as usize]);
    let target = along(Tilt::Left, Tilt::Right).or(along(Tilt::Down, Tilt::Up));
    target.filter(|&node| analysis.to_win(node).is_some_and(|moves| moves > 0)).unwrap_or(state)
}
