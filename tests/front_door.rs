//! Compiles the command line outside the crate, where it sees only the public API.
//!
//! `.ci/run` checks it with `cargo clippy --test front_door`. Nothing here runs.

use tiltgraph::*;

#[path = "../src/cli/mod.rs"]
pub mod cli;
#[path = "../src/wording.rs"]
mod wording;
