//! Tilting a run of states, which any thread can do, and skipping the tilts that are known.
//!
//! Say a tilt takes `s` to `t`, and nothing drops or is collected. Each lane then holds the same
//! marbles in the same order. So that tilt leaves `t` as it is, and the opposite one takes `t`
//! wherever it takes `s`. Only the other axis is left to try.

use std::hint::select_unpredictable;

use super::{
    hash_index::hash,
    request::{LOST, WON},
};
use crate::rules::{Axis, Scratch, Sorted, Tilted, Words};

/// Four times a state plus a tilt: the place of that move in the table of targets.
pub(super) type Move = u32;
/// Stands for the move that found a state, where it tells nothing of the state's own tilts.
pub(super) const NO_HELP: Move = Move::MAX;

/// The same state's opposite tilt.
pub(super) fn opposite(tilt: Move) -> Move {
    tilt ^ 3
}

/// A move whose target must be looked up.
#[derive(Clone, Copy)]
pub(super) struct LookUp<const N: usize> {
    pub state: Words<N>,
    pub hash: u32,
    /// Counted from the first move of the run.
    pub tilt: u16,
    pub removes: bool,
}

/// What a run of states leads to. It keeps its memory from run to run.
pub(super) struct Successors<const N: usize> {
    /// Each state's row of targets: an ending, or else the state itself for now.
    pub rows: Vec<[u32; 4]>,
    /// In the order of the moves.
    pub look_ups: Vec<LookUp<N>>,
    to_tilt: Vec<(Words<N>, Axis)>,
    tilted: Vec<[Tilted<N>; 2]>,
    scratch: Scratch,
}

/// The first of the two tilts that the move into a state leaves unknown: Left after Down or Up,
/// and Down after Left or Right.
fn first_unknown(way_in: Move) -> usize {
    usize::from(matches!(way_in % 4, 0 | 3))
}

impl<const N: usize> Successors<N> {
    pub fn with_capacity(states: usize) -> Self {
        Self {
            rows: Vec::with_capacity(states),
            look_ups: Vec::with_capacity(2 * states),
            to_tilt: Vec::with_capacity(states),
            tilted: Vec::with_capacity(states),
            scratch: Scratch::default(),
        }
    }

    /// `states` are numbered from `first`, and `ways_in` are the moves that found them.
    pub fn find(&mut self, packing: &Sorted, first: usize, states: &[Words<N>], ways_in: &[Move]) {
        self.to_tilt.clear();
        self.to_tilt.reserve(states.len());
        for (&state, &way_in) in states.iter().zip(ways_in) {
            if way_in == NO_HELP {
                self.to_tilt.extend([(state, Axis::DownUp), (state, Axis::LeftRight)]);
            } else {
                self.to_tilt.push((state, [Axis::DownUp, Axis::LeftRight][first_unknown(way_in)]));
            }
        }
        self.tilted.clear();
        packing.tilt(&self.to_tilt, &mut self.scratch, &mut self.tilted);

        self.rows.clear();
        self.rows.extend((first as u32..).take(states.len()).map(|source| [source; 4]));
        let blank = LookUp { state: [0; N], hash: 0, tilt: 0, removes: false };
        self.look_ups.resize(2 * self.tilted.len(), blank);
        let (look_ups, targets) = (&mut self.look_ups[..], self.rows.as_flattened_mut());
        let mut count = 0;
        // Whether a move needs a look-up cannot be predicted, so each is written to the next place.
        let mut record = |tilt: usize, tilted: &Tilted<N>, source: &Words<N>| {
            let Tilted { state, wins, loses, removes } = *tilted;
            let unless_lost = select_unpredictable(wins, WON, targets[tilt]);
            targets[tilt] = select_unpredictable(loses, LOST, unless_lost);
            look_ups[count] = LookUp { state, hash: hash(&state), tilt: tilt as u16, removes };
            let moves = state.iter().zip(source).fold(false, |any, (new, old)| any | (new != old));
            count += usize::from(moves & !wins & !loses);
        };
        let mut pairs = self.tilted.iter();
        let mut next_pair = || pairs.next().expect("each axis was tilted");
        for (row, (source, &way_in)) in (0..).step_by(4).zip(states.iter().zip(ways_in)) {
            if way_in == NO_HELP {
                let ([down, up], [left, right]) = (next_pair(), next_pair());
                for (tilt, tilted) in (row..).zip([down, left, right, up]) {
                    record(tilt, tilted, source);
                }
            } else {
                let (tilt, [one, other]) = (first_unknown(way_in), next_pair());
                record(row + tilt, one, source);
                record(row + 3 - tilt, other, source);
            }
        }
        self.look_ups.truncate(count);
    }
}
