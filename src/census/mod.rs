//! Counting every board of a family.
//!
//! A [`Survey`] says what to count, picks a method and runs it. The result is a [`Counts`].
//!
//! # Terms
//!
//! - A *terrain* is a board without its marbles: the hole and the walls.
//! - A *placement* is one way to put the marbles on a terrain's floor.
//! - The *length* of a board is its number of optimal moves.
//! - A *row* of the result counts the boards that have the same values in the chosen columns. It
//!   holds one of those boards as its *example*.
//! - A *unit* is a numbered piece of the work, which one thread does without a break.
//! - A *shard* is one of N parts of the work, usually for one machine. It is a range of units.
//!
//! The drawings in this folder show only the inner cells of a board, without the outer wall.
//!
//! # Symmetry
//!
//! Rotations and mirror images of a terrain have the same counts. Every method therefore works on
//! only one of them, and multiplies its counts by a *weight*: the number of terrains that it stands
//! for. The first of these four terrains is counted with a weight of 4, and the rest are skipped:
//!
//! ```text
//! O . .     . . O     . . .     . . .
//! . # .     . # .     . # .     . # .
//! . . .     . . .     O . .     . . O
//! ```
//!
//! # Methods
//!
//! The survey uses the first method in this table that applies. Each module explains its method.
//!
//! | Module | Counts by | Applies to | Solves in one search |
//! |---|---|---|---|
//! | `sliced` | Length | One red, at most one blue, up to 64 inner cells | 256 regions of floor |
//! | `by_lanes` | Length | Up to 8 marbles | One terrain |
//! | `plain` | Length | Any family | One terrain, for one number of each colour |
//! | `by_board` | Any columns | Any family | One board |
//!
//! `plain` and `by_board` use the ordinary engine. The other methods are tested against `plain`.
//!
//! # Reproducible results
//!
//! How a method divides its work into units depends only on the family, and a row's example always
//! comes from the first unit that has the row. The result is therefore the same for any number of
//! threads or shards, and after any interruption.

mod axis;
mod bits;
mod by_board;
mod by_lanes;
mod colourings;
mod combinations;
mod cost;
mod counts;
mod grid;
mod lane_search;
mod method;
mod options;
mod placement;
mod plain;
mod region_search;
mod regions;
mod scatter;
mod scope;
mod shard;
mod shard_file;
mod sliced;
mod survey;
mod tally;
mod terrains;
#[cfg(test)]
mod tests;

pub(crate) use counts::CountedRow;
pub use counts::Counts;
pub(crate) use scope::Scope;
pub(crate) use shard::Shard;
pub use survey::Survey;
