//! The breadth-first search of a user's [`Game`]. It runs on the calling thread and keeps only the
//! labels, so the game need not be `Sync` and may borrow its data.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::{GraphBuilder, Labels, StateGraph};
use crate::{
    board::Tilt,
    budget::Budget,
    error::{Error, ErrorKind},
    rules::{Game, Next},
    support::memory,
};

/// The label of every state. There may be millions, so they share one buffer.
#[derive(Default)]
struct StoredLabels {
    text: Vec<u8>,
    /// For each state, the offset in `text` at which its label ends.
    ends: Vec<usize>,
}

impl StoredLabels {
    fn push(&mut self, label: &str) -> Result<(), Error> {
        memory::reserve(&mut self.text, label.len())?;
        memory::reserve(&mut self.ends, 1)?;
        self.text.extend(label.as_bytes());
        self.ends.push(self.text.len());
        Ok(())
    }
}

impl Labels for StoredLabels {
    fn label(&self, state: usize) -> io::Result<String> {
        let start = state.checked_sub(1).map_or(0, |before| self.ends[before]);
        Ok(String::from_utf8_lossy(&self.text[start..self.ends[state]]).into_owned())
    }
}

pub(super) fn explore_game(game: &impl Game, budget: Budget) -> Result<StateGraph, Error> {
    let (mut builder, mut labels) = (GraphBuilder::new(true, budget), StoredLabels::default());
    let mut states = IndexSet::with_hasher(RandomState::default());
    states.insert(game.start());
    while let Some(state) = builder.next_state() {
        states.try_reserve(Tilt::ALL.len()).map_err(|_| memory::refusal())?;
        labels.push(&game.label(&states[state]))?;
        for tilt in Tilt::ALL {
            let next = match game.tilt(&states[state], tilt) {
                Next::State(next) => Next::State(states.insert_full(next).0),
                Next::Won => Next::Won,
                Next::Lost => Next::Lost,
            };
            builder.add_move(tilt.into(), &next)?;
        }
        builder.end_state()?;
    }
    drop(states);
    builder.finish(labels)
}

/// Runs `work`, which calls a user's code, and turns a panic into an error.
pub(super) fn catching_panics<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let message = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(Error::new(ErrorKind::InvalidGame, format!("the game's own code panicked: {message}")))
    })
}
