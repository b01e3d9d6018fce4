//! Baekjoon's four problems, and finding out why a program gets one wrong.

mod cases;
mod investigate;
mod mistakes;
mod problem;
mod shrink;
mod traits;

pub(crate) use cases::{DEFAULT_COUNT, DEFAULT_SEED, MAX_COUNT, test_set};
pub(crate) use investigate::{Finding, Reply, Trial, investigate};
pub(crate) use mistakes::Mistake;
pub(crate) use problem::{Breach, Problem, breach};
