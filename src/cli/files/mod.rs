//! Finding files, and writing them so that nothing of the user's is lost.

mod cases;
mod folder;
mod lock;
mod output;
mod ownership;
mod search;
mod staging;
mod swap;

pub(super) use cases::CaseFolder;
pub(super) use folder::Folder;
pub(super) use output::{Output, replace_file};
pub(super) use search::board_files;
