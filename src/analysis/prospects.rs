//! What a marble could do if it were alone on the board.
//!
//! An *aim* is one part of the goal: dropping a red marble, collecting a star or covering a target.
//! A marble's *prospects* are the aims that it could meet alone, starting from its tile.

use std::{cell::RefCell, collections::HashMap, iter, rc::Rc};

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};
use petgraph::{algo::kosaraju_scc, graph::DiGraph};
use smallvec::smallvec;

use crate::{
    board::{AimSet, Board, DROP, Goal, Marble, Position, StarSet, Tilt},
    rules::{Halt, Roll, slide},
};

/// The prospects of a marble of either colour on any tile, computed when they are first asked for.
/// Each tile is searched at most once for each colour, however many questions are asked.
pub(crate) struct Prospects<'a> {
    pub board: &'a Board,
    /// The prospects found so far. Whatever a known marble can reach is also known.
    known: RefCell<HashMap<Marble, Rc<AimSet>, RandomState>>,
}

impl<'a> Prospects<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, known: RefCell::default() }
    }

    /// Returns the prospects of `marble`, as if no star had been collected yet.
    pub fn of(&self, marble: Marble) -> AimSet {
        if !marble.is_red() && !self.board.has_targets_for(marble.colour) {
            return AimSet::EMPTY;
        }
        if !self.known.borrow().contains_key(&marble) {
            self.learn(marble);
        }
        *self.known.borrow()[&marble]
    }

    /// Returns the prospects that `roll` adds to its marble, counting a star only if it is in
    /// `stars_left`. If there are any, the tilt is an assist unless it loses.
    pub fn gained(&self, roll: Roll, stars_left: &StarSet) -> AimSet {
        // A marble that a wall stops has gone where it would have gone alone.
        if !roll.is_cut_short() {
            return AimSet::EMPTY;
        }
        self.of(roll.after()) - self.of(roll.before()) - self.board.stars_gone(stars_left)
    }

    /// Returns every place at which `marble` can come to rest when it is alone, each with the fewest
    /// tilts that bring it there. The nearest come first, and the search goes only as far as it is
    /// read.
    pub fn rests(&self, marble: Marble) -> impl Iterator<Item = (Marble, usize)> {
        let mut found = IndexMap::<_, _, RandomState>::from_iter([(marble, 0)]);
        (0..).map_while(move |index| {
            let (&marble, &moves) = found.get_index(index)?;
            for roll in self.rolls(marble).into_iter().filter(|roll| roll.halt != Halt::Hole) {
                found.entry(roll.after()).or_insert(moves + 1);
            }
            Some((marble, moves))
        })
    }

    /// Returns the roll of `marble` for each tilt when it is alone.
    fn rolls(&self, marble: Marble) -> [Roll; 4] {
        let alone = Position { marbles: smallvec![marble], stars: StarSet::EMPTY };
        Tilt::ALL.map(|tilt| slide(self.board, &alone, tilt).rolls[0])
    }

    /// Finds the prospects of `start`, and of every place that it can reach and that is not known.
    ///
    /// Places that can reach each other have the same prospects. Each such component therefore takes
    /// the aims that its own rolls meet, and the prospects of the components that they lead to.
    fn learn(&self, start: Marble) {
        let (board, mut known) = (self.board, self.known.borrow_mut());
        let mut places = IndexSet::<_, RandomState>::from_iter([start]);
        let (mut rolls, mut edges) = (Vec::new(), Vec::new());
        while let Some(&marble) = places.get_index(rolls.len()) {
            let own = self.rolls(marble);
            for roll in own.iter().filter(|roll| roll.halt != Halt::Hole && roll.from != roll.to) {
                if !known.contains_key(&roll.after()) {
                    edges.push((rolls.len() as u32, places.insert_full(roll.after()).0 as u32));
                }
            }
            rolls.push(own);
        }
        let mut graph = DiGraph::<(), ()>::with_capacity(places.len(), edges.len());
        graph.add_node(());
        graph.extend_with_edges(edges);

        // A component is listed after all those that it leads to.
        for component in kosaraju_scc(&graph) {
            let mut aims = AimSet::EMPTY;
            for node in &component {
                aims.extend(board.covered_by(places[node.index()]));
                for roll in rolls[node.index()] {
                    if roll.halt != Halt::Hole {
                        aims.extend(roll.stars_passed(board));
                        if let Some(onward) = known.get(&roll.after()) {
                            aims |= **onward;
                        }
                    } else if board.goal() == Goal::Drop {
                        aims.insert(DROP);
                    }
                }
            }
            let marbles = component.iter().map(|node| places[node.index()]);
            known.extend(marbles.zip(iter::repeat(Rc::new(aims))));
        }
    }
}
