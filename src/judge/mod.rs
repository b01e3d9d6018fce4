//! Baekjoon's four problems, and finding out why a program gets one wrong.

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
