//! Counting every board of a family.
//!
//! A *terrain* is a hole and walls. Each method takes terrains up to symmetry, and cuts its work
//! into numbered *units*, which depend on nothing but the family. A row's example comes from the
//! first unit that has the row, so threads, shards and interruptions change nothing.
//!
//! | Method | Counts by | For |
//! |---|---|---|
//! | `sliced` | Length | One red marble and at most one blue, on up to 64 cells |
//! | `by_lanes` | Length | Up to 8 marbles |
//! | `plain` | Length | Any family, with the ordinary engine. The first two are tested against it. |
//! | `by_board` | Any columns | Any family, one board at a time |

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
