//! Baekjoon's four Marble Escape problems, and tools that find out why a program gets one wrong.
//!
//! A [`TestSet`] runs the program on chosen boards until it fails. The resulting [`Finding`] then
//! shrinks the failing board and looks for the cause. These terms are used throughout:
//!
//! - A *trial* is one run of the program on one board.
//! - A *mistake* is a known bug in the program's search, such as forgetting the move limit.
//! - A *suspect* is a simulated program that makes one or two mistakes.
//! - A *hint* names a fault outside the search, such as printing debug output.

mod cases;
mod choice;
mod corridors;
pub(crate) mod descriptions;
mod diagnose;
mod finding_json;
mod hint;
mod investigate;
mod mistakes;
mod problem;
mod shrink;
mod suspect;
mod traits;
mod trial;

pub use cases::TestSet;
pub(crate) use hint::Hint;
pub(crate) use investigate::Cause;
pub use investigate::Finding;
pub(crate) use mistakes::Mistake;
pub use problem::Problem;
pub(crate) use problem::{Breach, breach};
pub use trial::Reply;
pub(crate) use trial::Trial;
