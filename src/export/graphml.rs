//! A graph as GraphML, for Gephi, networkx and igraph.

use std::io::{self, Write};

use super::{
    markup::escape,
    picture::{Attributes, Datum, Network},
};

const NODE_KEYS: [(&str, &str); 9] = [
    ("label", "string"),
    ("kind", "string"),
    ("distance", "int"),
    ("depth", "int"),
    ("red", "string"),
    ("blue", "string"),
    ("stars", "string"),
    ("states", "int"),
    ("class", "string"),
];
const EDGE_KEYS: [(&str, &str); 6] = [
    ("label", "string"),
    ("move", "string"),
    ("effect", "string"),
    ("moves", "int"),
    ("finds", "string"),
    ("class", "string"),
];
/// The prefix of the ids of edge keys. Ids must be unique, but some attribute names are used by
/// both nodes and edges.
const EDGE_PREFIX: &str = "edge_";

pub(super) fn write_graphml(network: &Network, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    for (owner, prefix, keys) in [("node", "", &NODE_KEYS[..]), ("edge", EDGE_PREFIX, &EDGE_KEYS)] {
        for (name, kind) in keys {
            writeln!(
                out,
                r#"<key id="{prefix}{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>"#
            )?;
        }
    }
    writeln!(out, r#"<graph id="tiltgraph" edgedefault="directed">"#)?;
    for node in network.nodes() {
        let node = node?;
        write!(out, r#"<node id="{}">"#, node.name)?;
        write_data("", &node.label, &node.attributes, out)?;
        writeln!(out, "</node>")?;
    }
    for edge in network.edges() {
        write!(out, r#"<edge source="{}" target="{}">"#, edge.ends[0], edge.ends[1])?;
        write_data(EDGE_PREFIX, &edge.label, &edge.attributes, out)?;
        writeln!(out, "</edge>")?;
    }
    writeln!(out, "</graph>\n</graphml>")
}

fn write_data(
    prefix: &str,
    label: &str,
    attributes: &Attributes,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, r#"<data key="{prefix}label">{}</data>"#, escape(label))?;
    attributes.iter().try_for_each(|(name, datum)| match datum {
        Datum::Name(text) => write!(out, r#"<data key="{prefix}{name}">{}</data>"#, escape(text)),
        _ => write!(out, r#"<data key="{prefix}{name}">{datum}</data>"#),
    })
}
