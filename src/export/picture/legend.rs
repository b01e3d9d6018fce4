//! What a picture's legend lists.

use super::{
    Detail, Kind, Map, Picture,
    style::{
        ASSIST, BOTTLENECK, CLOSER, DEAD, FINDS_NEW, FINDS_SEEN, INSIDE, LOSE, PATH, PLAIN, Paint,
        Piece, START, STRAY, Stroke, TRAP,
    },
};
use crate::board::{Board, Goal};

/// The sample that is drawn beside one entry of the legend.
pub enum Key {
    Node(Paint, Kind),
    Arrow(Stroke),
    Piece(Piece),
    /// The entry has text only.
    Words,
}

impl Picture<'_> {
    /// Returns the entries of the legend, which cover only what this picture uses.
    pub(in crate::export) fn legend(&self) -> Vec<(Key, &'static str)> {
        let mut legend = match &self.map {
            Some(map) => self.map_legend(map),
            None => self.graph_legend(),
        };
        if let Some(board) = self.analysis.board_if_any()
            && (self.detail == Detail::Miniatures || board.has_lists())
        {
            legend.extend(
                Piece::on(board).into_iter().map(|piece| (Key::Piece(piece), piece.name())),
            );
        }
        if matches!(self.detail, Detail::Miniatures | Detail::Labels | Detail::Numbers)
            && !self.arrows.is_empty()
            && self.analysis.graph().has_tilts()
        {
            legend.push((
                Key::Words,
                match self.analysis.board_if_any() {
                    Some(_) => "D L R U: tilt down, left, right, up",
                    None => "D L R U: down, left, right, up",
                },
            ));
        }
        legend
    }

    fn map_legend(&self, map: &Map) -> Vec<(Key, &'static str)> {
        let mut legend = vec![(Key::Node(START, Kind::Solvable), "start")];
        legend.extend(self.path_name.map(|name| (Key::Arrow(PATH), name)));
        legend.extend(map.has_assists().then_some((Key::Arrow(ASSIST), "assist (!)")));
        legend
    }

    fn graph_legend(&self) -> Vec<(Key, &'static str)> {
        let nodes = [
            (START, Kind::Solvable, "start"),
            (PLAIN, Kind::Solvable, "can win"),
            (BOTTLENECK, Kind::Solvable, "has a bottleneck"),
            (DEAD, Kind::Dead, "dead end"),
        ];
        let arrows = [
            (PATH, self.path_name.unwrap_or_default()),
            (ASSIST, "assist (!)"),
            (
                CLOSER,
                if self.detail == Detail::Components {
                    "can still win"
                } else if self.by_distance {
                    "gets closer"
                } else {
                    "wins"
                },
            ),
            (FINDS_NEW, "finds a new state"),
            (FINDS_SEEN, "already seen"),
            (STRAY, "strays"),
            (TRAP, "traps"),
            (INSIDE, "between dead ends"),
            (
                LOSE,
                match self.analysis.board_if_any().map(Board::goal) {
                    Some(Goal::Drop) => "drops blue",
                    Some(Goal::Arrange) => "drops a marble",
                    None => "loses",
                },
            ),
        ];
        let mut legend = Vec::new();
        for (paint, kind, words) in nodes {
            if self.vertices.iter().any(|vertex| vertex.paint() == paint) {
                legend.push((Key::Node(paint, kind), words));
            }
        }
        for (stroke, words) in arrows {
            if self.arrows.iter().any(|arrow| arrow.stroke().class == stroke.class) {
                legend.push((Key::Arrow(stroke), words));
            }
        }
        legend
    }
}
