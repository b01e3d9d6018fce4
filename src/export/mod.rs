//! Results as DOT, GraphML, SVG and terminal text, and the sentences that these formats share.

mod diagram;
pub(crate) mod dot;
mod graphml;
pub(crate) mod markup;
pub(crate) mod picture;
pub(crate) mod svg;
mod terminal;
pub(crate) mod words;

pub use diagram::Diagram;
use dot::{write_board_dot, write_dot};
pub use picture::{Direction, View};
use picture::{Picture, PictureOptions};
use svg::{write_board_svg, write_svg};
pub use terminal::Text;
