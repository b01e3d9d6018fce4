//! Tilts a chunk of states, and skips the tilts whose results are already known. Any thread can do
//! this work.
//!
//! A state's *parent move* is the move by which the search first found it. Suppose that the parent
//! move takes `s` to `t`, and that nothing drops or is collected. Each lane along that axis then
//! holds the same marbles in the same order in both states. Repeating the tilt therefore leaves `t`
//! unchanged, and the opposite tilt takes `t` wherever it takes `s`. Only the other axis is left to
//! try.
//!
//! ```text
//! s   #.R..B.#
//! t   #....RB#   s tilted right, and also t tilted right
//!     #RB....#   s tilted left, and also t tilted left
//! ```

use std::hint::select_unpredictable;

use super::{
    hash_index::hash,
    request::{LOST, WON},
};
use crate::rules::{Axis, Scratch, Sorted, Tilted, Words};

/// The index of a move in the flattened table of targets: `4 * state + tilt`.
pub(super) type Move = u32;
/// The value that replaces the parent move when all four tilts of a state must be tried. Either the
/// state is a root, or its parent move dropped a marble or collected a star.
pub(super) const NO_USABLE_PARENT: Move = Move::MAX;

/// Returns the move that makes the opposite tilt from the same state.
pub(super) fn opposite(tilt: Move) -> Move {
    tilt ^ 3
}

/// A move whose target state must be looked up in the hash index to find its number.
#[derive(Clone, Copy)]
pub(super) struct LookUp<const N: usize> {
    pub state: Words<N>,
    pub hash: u32,
    /// The index of the move, counted from the first move of the chunk.
    pub tilt: u16,
    /// Whether the move drops a marble or collects a star.
    pub removes: bool,
}

/// The results of tilting a chunk of states. The buffers are reused from chunk to chunk.
pub(super) struct Successors<const N: usize> {
    /// The row of targets of each state. A target is `WON`, `LOST` or the state's own number, which
    /// the numbering thread replaces if the tilt leads elsewhere.
    pub rows: Vec<[u32; 4]>,
    /// The moves that lead to other states and need a look-up, in the order of their indices.
    pub look_ups: Vec<LookUp<N>>,
    to_tilt: Vec<(Words<N>, Axis)>,
    tilted: Vec<[Tilted<N>; 2]>,
    scratch: Scratch,
}

/// Returns the index in `Tilt::ALL` of the first tilt on the axis that `parent_move` leaves
/// unknown: left after down or up, and down after left or right.
fn first_unknown(parent_move: Move) -> usize {
    usize::from(matches!(parent_move % 4, 0 | 3))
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

    /// Tilts `states`, and fills `rows` and `look_ups` with the results. The states are numbered
    /// from `first`, and `parent_moves` holds the parent move of each.
    pub fn find(
        &mut self,
        packing: &Sorted,
        first: usize,
        states: &[Words<N>],
        parent_moves: &[Move],
    ) {
        self.to_tilt.clear();
        self.to_tilt.reserve(states.len());
        for (&state, &parent_move) in states.iter().zip(parent_moves) {
            if parent_move == NO_USABLE_PARENT {
                self.to_tilt.extend([(state, Axis::DownUp), (state, Axis::LeftRight)]);
            } else {
                self.to_tilt
                    .push((state, [Axis::DownUp, Axis::LeftRight][first_unknown(parent_move)]));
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
        // Whether a tilt needs a look-up is unpredictable. To avoid a branch, every tilt is written
        // at `count`, and `count` advances only for those that need one.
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
        for (row, (source, &parent_move)) in (0..).step_by(4).zip(states.iter().zip(parent_moves)) {
            if parent_move == NO_USABLE_PARENT {
                let ([down, up], [left, right]) = (next_pair(), next_pair());
                for (tilt, tilted) in (row..).zip([down, left, right, up]) {
                    record(tilt, tilted, source);
                }
            } else {
                let (tilt, [one, other]) = (first_unknown(parent_move), next_pair());
                record(row + tilt, one, source);
                record(row + 3 - tilt, other, source);
            }
        }
        self.look_ups.truncate(count);
    }
}
