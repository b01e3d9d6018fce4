//! Board files as text: reading boards from them, and rewriting one level without harming the rest.

pub(crate) mod each_board;
pub(crate) mod reader;
pub(crate) mod rewrite;

pub use each_board::{Found, for_each_board};
pub use reader::{BoardReader, Entry, Symbols};
pub use rewrite::LevelFile;
pub(crate) use rewrite::title_line;
