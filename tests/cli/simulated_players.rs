//! Simulated playtesters, whose results are the sample in `reports/audit`.

use rand::{RngExt, seq::IndexedRandom};
use rand_pcg::Pcg64;
use tiltgraph::{Analysis, BoardReader, Budget, Tilt};

use crate::support::rng;

/// The chance that a player makes a best move. Otherwise they make any move.
const SKILL: f64 = 0.7;
/// A player gives up when their play has this many letters.
const PATIENCE: usize = 90;
/// The index of the level on which the players think for four times as long as usual, so that the
/// sample has a surprise.
const PUZZLING_LEVEL: usize = 3;

/// Returns the CSV file that the player with this `seed` would download after playing `levels`.
pub fn results(levels: &str, seed: u64) -> String {
    let (mut rng, mut csv) = (rng(seed), String::new());
    csv += "level,title,solved,moves,restarts,hints,seconds,layout,losses,undos,play\n";
    for (index, board) in BoardReader::new(levels.as_bytes()).map(Result::unwrap).enumerate() {
        let (play, losses, is_won) =
            play(&Analysis::of(&board, Budget::default()).unwrap(), &mut rng);
        let pace = rng.random_range(1.5..3.5) * if index == PUZZLING_LEVEL { 4.0 } else { 1.0 };
        let seconds = (pace * play.len() as f64).round();
        let last_game = play.rsplit('N').next().unwrap();
        let moves = if is_won { last_game.len().to_string() } else { String::new() };
        let (level, restarts, layout) = (index + 1, play.matches('N').count(), board.layout());
        csv += &format!(
            "{level},,{is_won},{moves},{restarts},0,{seconds},{layout},{losses},0,{play}\n"
        );
    }
    csv
}

/// Plays until a win or the end of the player's patience. Returns the play, the number of losses,
/// and whether it ends in a win.
fn play(analysis: &Analysis, rng: &mut Pcg64) -> (String, usize, bool) {
    let graph = analysis.graph();
    let (mut node, mut play, mut losses) = (graph.start(), String::new(), 0);
    while node != graph.won() && play.len() < PATIENCE {
        let moves: Vec<_> = graph.petgraph().edges(node).collect();
        let best: Vec<Tilt> = analysis.best_moves(node);
        // In a dead end, the player notices after a few moves and starts again.
        if moves.is_empty() || (best.is_empty() && rng.random_bool(0.3)) {
            losses += usize::from(node == graph.lost());
            (node, play) = (graph.start(), play + "N");
            continue;
        }
        let plays_best = !best.is_empty() && rng.random_bool(SKILL);
        let moves = moves.iter().filter(|edge| !plays_best || best.contains(edge.weight()));
        let edge = **moves.collect::<Vec<_>>().choose(rng).unwrap();
        node = tiltgraph::petgraph::visit::EdgeRef::target(&edge);
        play += &edge.weight().to_string();
    }
    (play, losses, node == graph.won())
}
