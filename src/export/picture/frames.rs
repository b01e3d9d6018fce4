//! One frame of a search. The whole picture is laid out first, and then the parts that the search has
//! not yet reached are hidden, so nothing moves from one frame to the next.

use super::{Kind, Picture, Presence, Search, Vertex};
use crate::{
    analysis::{Analysis, Effect},
    support::wording::counted,
};

impl Search {
    /// Returns the number of the last frame. A forward search may be cut at a `depth`.
    pub(crate) fn last_step(self, analysis: &Analysis, depth: Option<usize>) -> usize {
        match self {
            Self::Forward => analysis.max_depth().min(depth.unwrap_or(usize::MAX)),
            Self::Backward => analysis.max_distance().unwrap_or(0),
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Forward => "Searching forward from the start",
            Self::Backward => "Searching backward from the win",
        }
    }
}

impl Picture<'_> {
    /// Turns the full view, which may be cut at a `depth`, into frame number `step` of `search`.
    pub(super) fn show_frame(&mut self, search: Search, step: usize, depth: Option<usize>) {
        let last = search.last_step(self.analysis, depth);
        if search == Search::Forward {
            // A forward search does not know which states can win.
            self.vertices.iter_mut().for_each(|vertex| vertex.is_plain = true);
        }
        self.routes();
        let steps: Vec<Option<usize>> =
            self.vertices.iter().map(|vertex| self.step_of(search, vertex)).collect();
        if !self.has_own_title {
            self.title = search.title().to_owned();
            self.frame_captions =
                (0..=last).map(|step| self.frame_caption(search, step, depth)).collect();
            self.caption.push(self.frame_captions[step].clone());
        }
        self.frame_legend = Some(self.legend_of_frames(search));

        let is_last = step == last;
        for (vertex, &own_step) in self.vertices.iter_mut().zip(&steps) {
            vertex.presence = match own_step {
                Some(own) if own == step => Presence::Marked,
                _ if is_last || own_step.is_some_and(|own| own < step) => Presence::Shown,
                _ if search == Search::Backward && vertex.kind != Kind::Lost => Presence::Outlined,
                _ => Presence::Hidden,
            };
            vertex.on_path &= is_last;
        }
        for arrow in &mut self.arrows {
            let is_reached = match (search, steps[arrow.from]) {
                (Search::Forward, Some(source)) => source < step,
                (Search::Backward, Some(source)) => {
                    source <= step && matches!(arrow.effect, Effect::Win | Effect::Closer)
                }
                (_, None) => false,
            };
            arrow.is_hidden = !(is_last || is_reached);
            arrow.on_path &= is_last;
            arrow.is_assist &= is_last;
        }
    }

    /// Returns the step at which `search` reaches `vertex`, or `None` if it never does.
    fn step_of(&self, search: Search, vertex: &Vertex) -> Option<usize> {
        let (graph, node) = (self.analysis.graph(), vertex.sample());
        match search {
            Search::Backward => self.analysis.to_win(node),
            Search::Forward if graph.is_state(node) => Some(graph.depth_of(node)),
            Search::Forward => {
                let into =
                    self.arrows.iter().filter(|arrow| self.vertices[arrow.to].sample() == node);
                into.map(|arrow| graph.depth_of(self.vertices[arrow.from].sample()) + 1).min()
            }
        }
    }

    fn frame_caption(&self, search: Search, step: usize, depth: Option<usize>) -> String {
        let (analysis, graph) = (self.analysis, self.analysis.graph());
        let (moves, is_last) = (counted(step, "move"), step == search.last_step(analysis, depth));
        let found = |states: usize| {
            format!("{} {}", counted(states, "new state"), if states == 1 { "is" } else { "are" })
        };
        let news = match (search, step) {
            (Search::Forward, 0) => "The search begins at the start.".to_owned(),
            (Search::Forward, _) => {
                let states = graph.states_within(step) - graph.states_within(step - 1);
                format!("{} {moves} from the start.", found(states))
            }
            (Search::Backward, 0) if analysis.solvable() => {
                "The search begins at the win.".to_owned()
            }
            (Search::Backward, 0) => "No move wins.".to_owned(),
            (Search::Backward, _) => {
                format!("{} {moves} from a win.", found(analysis.histogram()[step - 1]))
            }
        };
        let ending = match (search, analysis.dead_ends()) {
            _ if !is_last => String::new(),
            (Search::Forward, _) if depth == Some(step) => String::new(),
            (Search::Forward, _) => {
                " No move leads to a further state, so the search ends.".to_owned()
            }
            (Search::Backward, 0) => " Every state now has a distance.".to_owned(),
            (Search::Backward, 1) => " The 1 state without a distance is a dead end.".to_owned(),
            (Search::Backward, dead) => {
                format!(" The {} without a distance are dead ends.", counted(dead, "state"))
            }
        };
        format!("Step {step}: {news}{ending}")
    }
}
