//! `game.json`: a pack's levels as a game needs them, with a hint for every state.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::{
    analysis::{Analysis, Value},
    board::{CellNames, Colour, List, letters},
    budget::Budget,
    levels::pack::Pack,
};

#[derive(Serialize)]
struct GameLevel<'a> {
    level: usize,
    tier: usize,
    tier_name: &'a Option<String>,
    title: &'a Value,
    rows: Vec<String>,
    thin_walls: Vec<String>,
    red_targets: Vec<String>,
    blue_targets: Vec<String>,
    stars: Vec<String>,
    par: &'a Value,
    hints: Hints,
}

/// Serialises as a map from each state to its best moves, such as `"r1c1;r2c3 r4c1;": "DR"`. A key
/// lists the cells of the red marbles, the blue marbles and the remaining stars.
struct Hints(Analysis);

impl Serialize for Hints {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(analysis) = self;
        let mut names = CellNames::new(analysis.board());
        serializer.collect_map(analysis.graph().states().map(|state| {
            let position = analysis.graph().position(state);
            let [red, blue] =
                [Colour::Red, Colour::Blue].map(|colour| names.marbles(&position, colour).to_vec());
            let key = [&red[..], &blue, names.stars(&position)].join(&b';');
            (
                String::from_utf8_lossy(&key).into_owned(),
                letters(&analysis.best_moves(state.into())),
            )
        }))
    }
}

/// Writes the levels of `pack` as a JSON array, with one level on each line.
pub(super) fn write_game(pack: &Pack, out: &mut dyn Write) -> io::Result<()> {
    pack.game_size().map_err(io::Error::other)?;
    write!(out, "[")?;
    for level in &pack.levels {
        let board = &level.board;
        let game_level = GameLevel {
            level: level.number,
            tier: level.tier,
            tier_name: &level.tier_name,
            title: level.value("title"),
            rows: board.layout().split('/').take(board.rows()).map(str::to_owned).collect(),
            thin_walls: board.items(List::ThinWalls),
            red_targets: board.items(List::Targets(Colour::Red)),
            blue_targets: board.items(List::Targets(Colour::Blue)),
            stars: board.items(List::Stars),
            par: level.value("optimal_moves"),
            hints: Hints(Analysis::of(board, Budget::default()).map_err(io::Error::other)?),
        };
        writeln!(out, "{}", if level.number > 1 { "," } else { "" })?;
        serde_json::to_writer(&mut *out, &game_level)?;
    }
    writeln!(out, "\n]")
}
