//! The game, and the packings that only speed it up. Nothing here knows of graphs or files.
//!
//! `game` defines the rules, and the `Plain` packing runs that very code on any board. The others
//! rest on one fact. Walls, thin walls and holes cut each row and column into *lanes*, and a tilt
//! sends all the marbles of a lane to one end, where they queue up or drop through a hole:
//!
//! ```text
//! #.R.B#..RO.#   tilted right   #..RB#...O.#
//! ```

mod codec;
mod feature;
mod game;
mod maze;
mod own;
mod packing;
mod pair;
mod plain;
mod sorted;
mod sorting_network;
mod stops;

pub use game::Outcome;
pub(crate) use game::{Ending, Slide, slide};
pub use own::{Game, Next};
#[cfg(test)]
pub(crate) use packing::with_plain_packing;
pub(crate) use packing::{PackedState, PackedStates, Packing, PackingUser, with_fastest_packing};
