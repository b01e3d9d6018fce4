//! Making, changing, counting and choosing boards.

pub(crate) mod census;
mod column;
mod condition;
mod edits;
mod generate;
pub(crate) mod hints;
pub(crate) mod pack;
mod query;
mod starts;
mod table_kind;
mod what_if;

pub use census::{Census, CensusRow};
pub(crate) use column::Column;
pub(crate) use condition::Condition;
pub use edits::{Edit, EditKind, what_if};
pub use generate::Generator;
pub(crate) use generate::{Drawer, Generated, Request, Shortfall};
pub(crate) use query::{Figures, Query, Selection};
pub(crate) use starts::Starts;
pub(crate) use table_kind::{OfCensus, OfEdits, OfPacks, OfStarts, TableKind};
pub(crate) use what_if::WhatIf;
