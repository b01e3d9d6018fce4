//! The rules of the game, and the packed forms of a state that speed them up. Nothing here depends
//! on graphs or files.
//!
//! `game` defines the rules. A *packing* is a compact form of a state. `Pair` is the packing for
//! classic boards, `Sorted` is the one for other small boards, and `Plain` is the one for the rest.
//!
//! The first two tilt a state in its packed form, and rely on the same fact. Walls, thin walls and holes cut each row and column into
//! *lanes*. A tilt sends all the marbles of a lane to one end, where they queue up or drop through
//! a hole. The last tile of a lane in the direction of a tilt is the lane's *stop*.
//!
//! ```text
//! #.R.B#..RO.#   tilted right   #..RB#...O.#
//! ```

mod codec;
mod feature;
mod game;
mod own_game;
mod packed;
mod pair;
mod plain;
mod puzzle;
mod sorted;
mod sorting_network;
mod stops;

pub(crate) use codec::{WIDEST, Words};
pub use game::Outcome;
pub(crate) use game::{Ending, Halt, Roll, Slide, slide};
pub use own_game::{Game, Next};
pub(crate) use packed::PackedStates;
pub(crate) use pair::Pair;
pub(crate) use plain::{Plain, PlainCodec};
pub use puzzle::Puzzle;
pub(crate) use sorted::{Axis, Scratch, Sorted, Tilted};
