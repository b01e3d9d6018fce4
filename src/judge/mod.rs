//! Baekjoon's four problems, and finding out why a program gets one wrong.

mod cases;
mod investigate;
mod mistakes;
mod problem;
mod shrink;
mod traits;

pub use cases::TestSet;
pub(crate) use investigate::Trial;
pub use investigate::{Finding, Reply};
pub(crate) use mistakes::Mistake;
pub use problem::Problem;
pub(crate) use problem::{Breach, breach};
