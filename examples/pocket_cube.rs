//! The 2×2×2 Rubik's cube as a [`Puzzle`]. It prints how many of the 3,674,160 positions are at each
//! distance from the solved one. Run it with `cargo run --release --example pocket_cube`.
//!
//! The corner at the bottom, back and left is held still, so only the up, right and front faces turn.
//! A quarter turn either way and a half turn each count as one move.

use std::fmt;

use tiltgraph::{Analysis, Budget, Next, Puzzle, ReportFile, StateGraph};

/// One byte for each of the seven corners that move, in the order of their places:
///
/// ```text
///      2-------3        The up face has the places 0 to 3.
///     /|      /|        The right face has 0, 3, 6 and 4.
///    1-------0 |        The front face has 0, 4, 5 and 1.
///    | *-----|-6        The corner at * is held still.
///    |/      |/
///    5-------4
/// ```
///
/// A byte is four times the corner's home place, plus its twist from 0 to 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cube([u8; 7]);

pub(crate) const SOLVED: Cube = Cube([0, 4, 8, 12, 16, 20, 24]);

/// For each face: its letter, the places that a clockwise quarter turn cycles, and the twist that a
/// corner gains when it leaves each of those places.
const FACES: [(char, [usize; 4], [u8; 4]); 3] = [
    ('U', [0, 1, 2, 3], [0, 0, 0, 0]),
    ('R', [0, 3, 6, 4], [1, 2, 1, 2]),
    ('F', [0, 4, 5, 1], [2, 1, 2, 1]),
];

/// One to three clockwise quarter turns of one face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Turn {
    face: u8,
    quarters: u8,
}

impl Turn {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..9).map(|index| Self { face: index / 3, quarters: index % 3 + 1 })
    }
}

/// Writes the usual notation: `R`, `R2` or `R'`.
impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (letter, ..) = FACES[usize::from(self.face)];
        write!(f, "{letter}{}", ["", "2", "'"][usize::from(self.quarters) - 1])
    }
}

impl Cube {
    pub(crate) fn turned(self, turn: Turn) -> Self {
        let (_, places, twists) = FACES[usize::from(turn.face)];
        let mut after = self;
        for from in 0..4 {
            let corner = self.0[places[from]];
            // Two quarter turns add twists of 1 and 2, which cancel.
            let twist = (corner % 4 + twists[from] * (turn.quarters % 2)) % 3;
            after.0[places[(from + usize::from(turn.quarters)) % 4]] = corner / 4 * 4 + twist;
        }
        after
    }
}

pub(crate) struct PocketCube;

impl Puzzle for PocketCube {
    type State = Cube;
    type Move = Turn;

    /// Any start reaches every position. This one is a single turn from solved.
    fn start(&self) -> Cube {
        SOLVED.turned(Turn { face: 0, quarters: 1 })
    }

    fn moves(&self, cube: &Cube) -> impl IntoIterator<Item = (Turn, Next<Cube>)> {
        Turn::all().map(|turn| match cube.turned(turn) {
            SOLVED => (turn, Next::Won),
            after => (turn, Next::State(after)),
        })
    }

    fn label(&self, cube: &Cube) -> String {
        cube.0
            .map(|corner| format!("{}{}", corner / 4, ["", "+", "-"][usize::from(corner % 4)]))
            .join(" ")
    }
}

pub(crate) fn main() -> Result<(), Box<dyn std::error::Error>> {
    let analysis = Analysis::new(StateGraph::explore_puzzle(PocketCube, Budget::default())?);
    Ok(ReportFile::DistanceHistogram.write(&analysis, std::io::stdout())?)
}
