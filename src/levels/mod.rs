//! Tools for a level designer: the effect of each edit, the possible starts, packs and audits.

pub(crate) mod audit;
pub(crate) mod pack;
mod pack_remarks;
mod pack_size;
pub(crate) mod pick;
mod starts;
mod what_if;

pub use audit::{Audit, AuditBuilder, Fault};
pub use pack::{LeftOut, Pack, PackBuilder};
pub use starts::Starts;
pub use what_if::WhatIf;
