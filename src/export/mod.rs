//! Results as DOT, GraphML, SVG and terminal text, and the sentences that these formats share.

mod board_picture;
mod diagram;
pub(crate) mod dot;
mod graphml;
pub(crate) mod markup;
mod options;
pub(crate) mod picture;
pub(crate) mod svg;
mod terminal;
pub(crate) mod words;

pub use board_picture::BoardPicture;
pub use diagram::Diagram;
use dot::write_dot;
pub use options::DiagramOptions;
pub use picture::{Direction, Search, View};
use picture::{Picture, PictureOptions};
use svg::write_svg;
pub use terminal::Text;
