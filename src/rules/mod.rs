//! The game, and the packings that only speed it up. Nothing here knows of graphs or files.
//!
//! `game` defines the rules. `Pair` packs classic boards and `Sorted` any other, and both rest on
//! one fact. Walls, thin walls and holes cut each row and column into *lanes*, and a tilt
//! sends all the marbles of a lane to one end, where they queue up or drop through a hole:
//!
//! ```text
//! #.R.B#..RO.#   tilted right   #..RB#...O.#
//! ```

mod codec;
mod feature;
mod game;

mod own;
mod packed;
mod pair;

mod sorted;
mod sorting_network;
mod stops;

pub(crate) use codec::{WIDEST, Words};
pub use game::Outcome;
pub(crate) use game::{Ending, Halt, Roll, Slide, slide};
pub use own::{Game, Next};
pub(crate) use packed::PackedStates;
pub(crate) use pair::Pair;
pub(crate) use sorted::{Axis, Scratch, Sorted, Tilted};
