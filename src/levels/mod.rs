//! Tools for a level designer: the effect of each edit, the possible starts, and packs of levels.

pub(crate) mod pack;
mod pack_remarks;
mod pack_size;
pub(crate) mod pick;
mod starts;
mod what_if;

pub use pack::{LeftOut, Pack, PackBuilder};
pub use starts::Starts;
pub use what_if::WhatIf;
