//! The breadth-first search of a user's [`Game`], whose states no packing can hold. It takes
//! O(states) time and runs on one thread, so the game need not be `Sync`.

use std::hash::RandomState;

use indexmap::IndexSet;

use super::request::{LOST, WON};
use crate::{
    board::Tilt,
    budget::Budget,
    error::Error,
    rules::{Game, Next},
    support::memory,
};

/// The result of searching a [`Game`]. It matches [`Exploration`](super::request::Exploration), but
/// has labels in place of packed states.
pub(super) struct GameExploration {
    pub labels: Labels,
    pub targets: Vec<[u32; 4]>,
    pub layer_ends: Vec<u32>,
}

/// The label of every state. There may be millions, so they share one buffer.
#[derive(Default)]
pub(super) struct Labels {
    text: Vec<u8>,
    /// For each state, the offset in `text` at which its label ends.
    ends: Vec<usize>,
}

impl Labels {
    fn push(&mut self, label: &str) -> Result<(), Error> {
        memory::reserve(&mut self.text, label.len())?;
        memory::reserve(&mut self.ends, 1)?;
        self.text.extend(label.as_bytes());
        self.ends.push(self.text.len());
        Ok(())
    }

    pub fn get(&self, state: usize) -> &str {
        let start = state.checked_sub(1).map_or(0, |before| self.ends[before]);
        str::from_utf8(&self.text[start..self.ends[state]]).expect("each label was a string")
    }
}

pub(super) fn explore_game(game: &impl Game, budget: Budget) -> Result<GameExploration, Error> {
    let mut states = IndexSet::with_hasher(RandomState::new());
    states.insert(game.start());
    let (mut labels, mut targets, mut layer_ends) = (Labels::default(), Vec::new(), vec![1]);
    while targets.len() < states.len() {
        budget.check_cancelled()?;
        if states.len() > budget.max_states {
            return Err(Error::too_many_states(budget.max_states));
        }
        let index = targets.len();
        if layer_ends.last() == Some(&(index as u32)) {
            layer_ends.push(states.len() as u32);
        }
        states.try_reserve(Tilt::ALL.len()).map_err(|_| memory::refusal())?;
        memory::reserve(&mut targets, 1)?;
        labels.push(&game.label(&states[index]))?;
        targets.push(Tilt::ALL.map(|tilt| match game.tilt(&states[index], tilt) {
            Next::State(next) => states.insert_full(next).0 as u32,
            Next::Won => WON,
            Next::Lost => LOST,
        }));
    }
    Ok(GameExploration { labels, targets, layer_ends })
}
