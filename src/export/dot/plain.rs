//! DOT with no styles or positions, so that Graphviz's options and engines decide how it looks.

use std::io::{self, Write};

use itertools::Itertools;

use super::{labels::text, write_attributes};
use crate::export::picture::{Direction, Network};

pub(in crate::export) fn write_plain_dot(
    network: &Network,
    direction: Direction,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "digraph tiltgraph {{")?;
    if direction == Direction::Right {
        writeln!(out, "  rankdir=LR;")?;
    }
    for node in network.nodes() {
        let node = node?;
        write!(out, "  {} [", node.name)?;
        write_attributes(&node.attributes, out)?;
        writeln!(out, r#"label="{}"];"#, node.label.lines().map(text).format("\\n"))?;
    }
    for edge in network.edges() {
        write!(out, "  {} -> {} [", edge.ends[0], edge.ends[1])?;
        write_attributes(&edge.attributes, out)?;
        writeln!(out, r#"label="{}"];"#, text(&edge.label))?;
    }
    writeln!(out, "}}")
}
