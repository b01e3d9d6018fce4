//! What a picture's legend lists.

use super::{
    Arrow, Detail, Kind, Map, Picture, Search,
    style::{
        ASSIST, BOTTLENECK, CLOSER, DEAD, FINDS_NEW, FINDS_SEEN, INSIDE, LOSE, MARKED, OUTLINED,
        PAPER, PLAIN, Paint, Piece, START, STRAY, Stroke, TRAP, path_stroke,
    },
};
use crate::board::{Board, Goal};

/// The sample that is drawn beside one entry of the legend.
#[derive(Clone)]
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
        let mut legend = match (&self.map, &self.frame_legend) {
            (Some(map), _) => self.map_legend(map),
            (_, Some(legend)) => legend.clone(),
            _ => [self.node_keys(), self.arrow_keys(|arrow| [arrow.stroke(); 2])].concat(),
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
        legend.extend(self.path_name.map(|name| (Key::Arrow(path_stroke(self.path_fails)), name)));
        legend.extend(map.has_assists().then_some((Key::Arrow(ASSIST), "assist (!)")));
        legend
    }

    /// Returns the legend that all the frames of `search` share. The picture must still show the whole
    /// graph.
    pub(super) fn legend_of_frames(&self, search: Search) -> Vec<(Key, &'static str)> {
        let node = |paint, words| (Key::Node(paint, Kind::Solvable), words);
        let mut legend = vec![
            node(START, "start"),
            node(MARKED, "new in this step"),
            node(PLAIN, "found earlier"),
        ];
        if search == Search::Backward {
            legend.push(node(OUTLINED, "no distance yet"));
            legend.extend(
                (self.analysis.dead_ends() > 0)
                    .then_some((Key::Node(DEAD, Kind::Dead), "dead end")),
            );
        }
        [legend, self.arrow_keys(|arrow| [arrow.stroke(), arrow.stroke_off_path()])].concat()
    }

    fn node_keys(&self) -> Vec<(Key, &'static str)> {
        let nodes = [
            (START, Kind::Solvable, "start"),
            (PLAIN, Kind::Solvable, "can win"),
            (BOTTLENECK, Kind::Solvable, "has a bottleneck"),
            (DEAD, Kind::Dead, "dead end"),
        ];
        let is_used =
            |paint: Paint| self.vertices.iter().any(|vertex| vertex.paint().class == paint.class);
        let centre = self.centre.map(|_| {
            (
                Paint { fill: PAPER, class: "marked plain", ..MARKED },
                Kind::Solvable,
                "the chosen state",
            )
        });
        let keys = centre.into_iter().chain(nodes.into_iter().filter(|key| is_used(key.0)));
        keys.map(|(paint, kind, words)| (Key::Node(paint, kind), words)).collect()
    }

    /// Returns an entry for each stroke that `strokes_of` gives for some arrow.
    fn arrow_keys(&self, strokes_of: fn(&Arrow) -> [Stroke; 2]) -> Vec<(Key, &'static str)> {
        let arrows = [
            (path_stroke(self.path_fails), self.path_name.unwrap_or_default()),
            (ASSIST, "assist (!)"),
            (
                CLOSER,
                if self.detail == Detail::Components {
                    "can still win"
                } else if self.shows_discoveries {
                    "wins"
                } else {
                    "gets closer"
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
        let is_used = |stroke: &Stroke| {
            self.arrows.iter().flat_map(strokes_of).any(|used| used.class == stroke.class)
        };
        arrows
            .into_iter()
            .filter(|key| is_used(&key.0))
            .map(|(stroke, words)| (Key::Arrow(stroke), words))
            .collect()
    }
}
