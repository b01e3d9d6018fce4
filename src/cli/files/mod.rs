//! Finding board files, and writing results without ever losing a user's file.
//!
//! Results are written in a hidden staging folder inside the destination, and are moved into place
//! once they are complete. A *run* is one `tiltgraph` process, and several runs may share a
//! destination. A report or pack folder also has a *record*, which lists the checksums of the files
//! that were written there.

mod cases;
mod folder;
mod lock;
mod old_files;
mod output;
mod ownership;
mod search;
mod staging;
mod swap;

pub(super) use cases::CaseFolder;
pub(super) use folder::{Folder, Names};
pub(super) use old_files::ForceArgs;
pub(super) use output::{Companion, LockedFile, Output, check_replaceable};
pub(super) use search::board_files;
