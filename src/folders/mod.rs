//! The files that make up a report folder and a pack folder.

mod game;
mod pack;
mod report;

pub use pack::PackFile;
pub use report::ReportFile;
