//! A game with rules of its own: each numbered marble must drop into the hole of its number, and
//! a hole that is filled becomes floor. Run it with `cargo run --example numbered`.

use tiltgraph::{Analysis, Game, Next, ReportFile, StateGraph, Tilt};

/// Marble `1` belongs in hole `a`, and `2` in `b`.
pub(crate) const LEVEL: [&str; 6] = ["######", "#1.#.#", "#2..b#", "#.#..#", "#.a..#", "######"];

/// A row and a column.
type Place = (usize, usize);

pub(crate) struct Numbered<'a> {
    pub(crate) rows: &'a [&'a str],
}

impl Numbered<'_> {
    fn find(&self, symbol: u8) -> Option<Place> {
        let in_row = |(row, cells): (usize, &&str)| Some((row, cells.find(char::from(symbol))?));
        self.rows.iter().enumerate().find_map(in_row)
    }
}

fn step((row, col): Place, tilt: Tilt) -> Place {
    match tilt {
        Tilt::Down => (row + 1, col),
        Tilt::Left => (row, col - 1),
        Tilt::Right => (row, col + 1),
        Tilt::Up => (row - 1, col),
    }
}

impl Game for Numbered<'_> {
    /// The place of each marble, or `None` once it has filled its hole.
    type State = Vec<Option<Place>>;

    fn start(&self) -> Self::State {
        (b'1'..=b'9').map_while(|digit| self.find(digit)).map(Some).collect()
    }

    fn tilt(&self, state: &Self::State, tilt: Tilt) -> Next<Self::State> {
        let mut marbles = state.clone();
        let mut is_rolling = true;
        while std::mem::take(&mut is_rolling) {
            for marble in 0..marbles.len() {
                let Some(next) = marbles[marble].map(|place| step(place, tilt)) else { continue };
                let cell = self.rows[next.0].as_bytes()[next.1];
                if cell == b'#' || marbles.contains(&Some(next)) {
                    continue;
                }
                let hole = cell.checked_sub(b'a').map(usize::from);
                marbles[marble] = match hole.filter(|&hole| marbles[hole].is_some()) {
                    Some(open) if open == marble => None,
                    Some(_) => return Next::Lost,
                    None => Some(next),
                };
                is_rolling = true;
            }
        }
        if marbles.iter().all(Option::is_none) { Next::Won } else { Next::State(marbles) }
    }

    fn label(&self, state: &Self::State) -> String {
        let name = |place: &Option<Place>| match place {
            Some((row, col)) => format!("r{row}c{col}"),
            None => "in".to_owned(),
        };
        state.iter().map(name).collect::<Vec<_>>().join(" ")
    }
}

pub(crate) fn write_table(out: impl std::io::Write) -> Result<(), Box<dyn std::error::Error>> {
    let graph = StateGraph::explore_game(&Numbered { rows: &LEVEL }, 1_000_000)?;
    Ok(ReportFile::OptimalMoves.write(&Analysis::new(graph), out)?)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    write_table(std::io::stdout())
}
