//! The nodes and edges of a view as unstyled data, for plain DOT and GraphML.

use std::{collections::HashSet, io};

use super::{
    Arrow, Attributes, Direction, Kind, Path, Picture, PictureOptions, Subject, Vertex, View,
};
use crate::{analysis::Analysis, graph::Node};

pub struct Network<'a> {
    analysis: &'a Analysis,
    source: Source<'a>,
}

enum Source<'a> {
    /// The whole state graph with this path highlighted. Nodes and edges are generated as they are
    /// written, so memory does not grow with the graph.
    Graph(Path),
    Picture(Box<Picture<'a>>),
}

pub struct NetworkNode {
    pub name: String,
    /// The node's label. It may come from the user, so it needs escaping.
    pub label: String,
    pub attributes: Attributes,
}

pub struct NetworkEdge {
    pub ends: [String; 2],
    pub label: String,
    pub attributes: Attributes,
}

impl<'a> Network<'a> {
    /// Returns the network of the view that `options` selects, or `None` for a map, which has no
    /// nodes or edges.
    pub fn new(analysis: &'a Analysis, options: &PictureOptions) -> Option<Self> {
        // The data is the same whichever way a picture of it would run.
        let options = &PictureOptions { direction: Direction::Down, ..*options };
        let source = match options.view_of(analysis) {
            View::Map => return None,
            View::Full if !options.is_cut() => Source::Graph(Path::new(analysis, options.path)),
            _ => Source::Picture(Picture::new(analysis, options).into()),
        };
        Some(Self { analysis, source })
    }

    pub fn node_count(&self) -> usize {
        match &self.source {
            Source::Graph(_) => self.graph_nodes().count(),
            Source::Picture(picture) => picture.node_count(),
        }
    }

    pub fn nodes(&self) -> Box<dyn Iterator<Item = io::Result<NetworkNode>> + '_> {
        match &self.source {
            Source::Graph(path) => {
                let on_path: HashSet<Node> =
                    path.moves.iter().flat_map(|&(from, _, to)| [from, to]).collect();
                Box::new(self.graph_nodes().map(move |node| {
                    self.node(&Vertex { on_path: on_path.contains(&node), ..self.vertex(node) })
                }))
            }
            Source::Picture(picture) => {
                Box::new(picture.vertices.iter().map(|vertex| self.node(vertex)))
            }
        }
    }

    pub fn edges(&self) -> Box<dyn Iterator<Item = NetworkEdge> + '_> {
        let edge = |arrow: &Arrow, ends: [&Vertex; 2]| NetworkEdge {
            ends: ends.map(Vertex::name),
            label: arrow.label.to_string(),
            attributes: arrow.attributes(),
        };
        match &self.source {
            Source::Graph(path) => {
                let graph = self.analysis.graph();
                let moves_of = |from| graph.moves(from).map(move |(id, to)| (from, id, to));
                Box::new(graph.states().flat_map(moves_of).map(move |one @ (from, _, to)| {
                    edge(&path.arrow(self.analysis, one), [&self.vertex(from), &self.vertex(to)])
                }))
            }
            Source::Picture(picture) => Box::new(picture.arrows.iter().map(move |arrow| {
                edge(arrow, [arrow.from, arrow.to].map(|end| &picture.vertices[end]))
            })),
        }
    }

    /// Returns every state, followed by `won` and `lost` if some move leads to them.
    fn graph_nodes(&self) -> impl Iterator<Item = Node> {
        let (analysis, graph) = (self.analysis, self.analysis.graph());
        let won = analysis.solvable().then_some(graph.won_node());
        let lost = (analysis.losing_moves() > 0).then_some(graph.lost_node());
        graph.states().chain(won).chain(lost)
    }

    fn vertex(&self, node: Node) -> Vertex {
        Vertex::new(self.analysis, node, 0)
    }

    fn node(&self, vertex: &Vertex) -> io::Result<NetworkNode> {
        let label = match (&vertex.subject, vertex.kind) {
            (_, Kind::Won | Kind::Lost) => vertex.name(),
            (Subject::Group(group), kind) => kind.counted(group.states),
            (&Subject::Node(state), _) => {
                self.analysis.graph().label_of(state)?.unwrap_or_else(|| state.to_string())
            }
        };
        Ok(NetworkNode { name: vertex.name(), label, attributes: vertex.attributes(self.analysis) })
    }
}
