//! Making and changing boards.

mod edits;
mod starts;

pub(crate) use edits::{Edit, EditKind, edits};
pub(crate) use starts::Starts;
