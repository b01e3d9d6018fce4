//! Making and changing boards.

mod edits;
mod generate;
mod starts;

pub(crate) use edits::{Edit, EditKind, edits};
pub(crate) use generate::{Generator, Shape};
pub(crate) use starts::Starts;
