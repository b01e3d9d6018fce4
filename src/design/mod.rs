//! Making, changing, counting and choosing boards.

pub(crate) mod census;
mod edits;
mod generate;
pub(crate) mod hints;
pub(crate) mod pack;
pub(crate) mod pick;
mod starts;
mod table;
mod what_if;

pub use census::{Census, CensusRow, Counts, Survey};
pub use edits::{Edit, EditKind, what_if};
pub(crate) use generate::{Drawer, Peak};
pub use generate::{Generated, Generator, Shortfall, Wanted};
pub use pack::{LeftOut, Pack, PackBuilder};
pub use starts::Starts;
pub(crate) use table::{Column, Condition, Selection};
pub use table::{Format, Row, Table, TableKind};
pub use what_if::WhatIf;
