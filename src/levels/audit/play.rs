//! Following each player's moves through a level's graph, to find where the players went wrong.

use std::collections::{BTreeMap, HashSet};

use super::{
    results::{Attempt, invalid_results},
    statistics::median,
};
use crate::{
    analysis::{Analysis, Effect},
    board::{Tilt, letters},
    error::Error,
    graph::{MoveId, Node, START},
};

/// How the players of one level fared.
#[derive(Debug)]
pub(crate) struct Playtest {
    pub players: usize,
    pub winners: usize,
    /// The median time of all the players, rounded to whole seconds.
    pub seconds: u64,
    pub wrong_turn: Option<WrongTurn>,
}

/// The losing or trapping move that the most players made.
#[derive(Debug)]
pub(crate) struct WrongTurn {
    /// The shortest way from the start to the position in which the move was made.
    pub way: Vec<Tilt>,
    pub tilt: Tilt,
    /// Whether the move loses at once. Otherwise it leads into a dead end.
    pub loses: bool,
    /// The tilts that would have got closer to a win.
    pub better: Vec<Tilt>,
    /// The number of players who made the move at least once.
    pub players: usize,
}

impl WrongTurn {
    /// Returns the way to the move and the move itself, as letters.
    pub fn letters(&self) -> String {
        format!("{}{}", letters(&self.way), self.tilt.letter())
    }
}

impl Playtest {
    /// Sums up the `attempts` at the board of `analysis`, or returns `None` if none can be used.
    /// For each attempt that is left out, `reject` is called with its index in `attempts` and its
    /// fault.
    pub(super) fn of<'a>(
        analysis: &Analysis,
        attempts: impl Iterator<Item = &'a Attempt>,
        mut reject: impl FnMut(usize, Error),
    ) -> Option<Self> {
        let (mut times, mut winners) = (Vec::new(), 0);
        let mut players_by_move: BTreeMap<(Node, Tilt), usize> = BTreeMap::new();
        for (index, attempt) in attempts.enumerate() {
            match wrong_moves(analysis, attempt) {
                Ok(moves) => {
                    times.push(attempt.seconds);
                    winners += usize::from(attempt.is_solved);
                    moves.into_iter().for_each(|key| *players_by_move.entry(key).or_default() += 1);
                }
                Err(cause) => reject(index, invalid_results(cause)),
            }
        }
        // States are numbered breadth first, so a tie goes to the move that is nearest the start.
        let commonest = players_by_move.into_iter().rev().max_by_key(|&(_, players)| players);
        let wrong_turn = commonest.map(|((state, tilt), players)| WrongTurn {
            way: analysis.ways_in().path(state).into_iter().map(MoveId::tilt).collect(),
            tilt,
            loses: analysis.graph().target(state, tilt) == analysis.graph().lost_node(),
            better: analysis.best_moves(state.into()),
            players,
        });
        let players = times.len();
        let seconds = (players > 0).then(|| median(times).round() as u64)?;
        Some(Self { players, winners, seconds, wrong_turn })
    }

    pub fn share_solved(&self) -> f64 {
        self.winners as f64 / self.players as f64
    }

    /// Returns the median time, but at least one second, so that it has a logarithm.
    pub fn positive_seconds(&self) -> f64 {
        self.seconds.max(1) as f64
    }
}

/// Plays `attempt`, and returns the state and the tilt of each move in it that loses or traps.
/// Returns the cause if the play is not legal, or contradicts the column `solved`.
fn wrong_moves(analysis: &Analysis, attempt: &Attempt) -> Result<HashSet<(Node, Tilt)>, String> {
    let graph = analysis.graph();
    let (mut node, mut earlier, mut wrong) = (START, Vec::new(), HashSet::new());
    for (number, letter) in (1..).zip(attempt.play.chars()) {
        let illegal = |cause: &str| format!("letter {number} of `play`, {letter:?}, {cause}");
        match (letter, Tilt::ALL.into_iter().find(|tilt| tilt.letter() == letter)) {
            ('?', _) => {}
            ('N', _) => (node, earlier) = (START, Vec::new()),
            ('Z', _) => node = earlier.pop().ok_or_else(|| illegal("has no move to undo"))?,
            (_, None) => return Err(illegal("is not one of D, L, R, U, Z, N and ?")),
            _ if !graph.is_state(node) => return Err(illegal("comes after the game has ended")),
            (_, Some(tilt)) => {
                let next = graph.target(node, tilt);
                if next == node {
                    return Err(illegal("moves nothing"));
                }
                if matches!(analysis.effect(node, next), Effect::Lose | Effect::Trap) {
                    wrong.insert((node, tilt));
                }
                earlier.push(std::mem::replace(&mut node, next));
            }
        }
    }
    // `solved` and `play` may disagree in two cases. A win that release 1.2 stored has no play, and
    // a win in which Solve made a move does not count as solved.
    match (attempt.is_solved, node == graph.won_node()) {
        (true, false) if !attempt.play.is_empty() => {
            Err("`solved` is true, but `play` does not end in a win".to_owned())
        }
        (false, true) if !attempt.play.contains('?') => {
            Err("`solved` is false, but `play` ends in a win".to_owned())
        }
        _ => Ok(wrong),
    }
}
