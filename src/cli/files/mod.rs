//! Finding files, and writing them so that nothing of the user's is lost.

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
