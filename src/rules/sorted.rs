//! The packing for any board without stars.
//!
//! After a tilt a marble rests at
//! its lane's stop, less one step for each marble ahead of it in that lane. That rule and the sort
//! that follows have no branches, so a block of states goes through them side by side, in SIMD
//! registers.

use std::array::from_fn;

use wide::{
    bytemuck::{cast, cast_slice},
    i16x8, i16x16,
};

use super::{
    PackedStates, Packing,
    codec::{Codec, MAX_CODE, Words},
    feature::{
        Feature::{SeveralMarbles, Targets, ThinWalls},
        needs_only,
    },
    sorting_network::sorting_network,
    stops::{DROPS, fill_stops},
};
use crate::board::{Board, Goal, MAX_MARBLES, MAX_SIDE, Marble, Position, Tile, Tilt};

/// States tilted side by side.
const BLOCK: usize = 16;
/// One value for each state of a block.
type Across = i16x16;

/// Added to the code of a stop that drops. A full queue of marbles on the widest board takes the
/// sum neither down among real codes nor past `i16::MAX`.
const DROPPED: i16 = 0x3400;
const _: () = {
    let full_queue = 2 * MAX_SIDE * MAX_MARBLES;
    assert!(MAX_CODE + full_queue < DROPPED as usize);
    assert!(DROPPED as usize + MAX_CODE + full_queue <= i16::MAX as usize);
};

/// One marble of every state in a block.
#[derive(Clone, Copy, Default)]
struct MarbleBlock {
    red: Across,
    /// How many of the marbles so far share its lane.
    earlier: Across,
    /// For each tilt, the stop and later the marble's code.
    tilted: [Across; 4],
}

pub(super) struct Sorted<const N: usize> {
    codec: Codec,
    places: Vec<(usize, usize)>,
    goal: Goal,
    blue_marbles: usize,
    /// The code of a marble that covers each target.
    targets: Vec<i16>,
    /// For each code: the code of a blue marble at each tilt's stop, then whether this one is red.
    stops: Vec<i16x8>,
    /// How a code changes with one step of each tilt.
    steps: [i16; 4],
}

impl<const N: usize> Sorted<N> {
    pub fn fits(board: &Board) -> bool {
        needs_only(board, &[SeveralMarbles, ThinWalls, Targets])
    }

    pub fn new(board: &Board) -> Self {
        let codec = Codec::new(board);
        let mut by_tile = vec![[0; 4]; board.terrain().ground().len()];
        fill_stops(board.terrain(), &mut by_tile);
        let mut stops = Vec::with_capacity(codec.gone as usize + 1);
        for tile in &by_tile[codec.origin as usize..][..codec.gone as usize / 2] {
            // The stop's tile as a code, plus `DROPPED` if its lane ends in a hole.
            let codes = tile.map(|stop| 2 * (stop % DROPS - codec.origin) + stop / DROPS * DROPPED);
            stops.extend([0, 1].map(|red| cast::<_, i16x8>([codes, [red; 4]])));
        }
        stops.resize(codec.gone as usize + 1, cast([[DROPPED + codec.gone - 1; 4], [1; 4]]));
        let targets = board.terrain().targets().iter();
        let covering = targets.map(|target| Marble { at: target.at, colour: target.colour });
        Self {
            codec,
            places: codec.places().collect(),
            goal: board.goal(),
            targets: covering.map(|marble| codec.code_of(marble)).collect(),
            blue_marbles: board.count(Tile::Blue),
            stops,
            steps: Tilt::ALL.map(|tilt| 2 * tilt.step(board.cols()) as i16),
        }
    }

    fn look_up_stops(&self, states: &[Words<N>], marbles: &mut [MarbleBlock]) {
        // A short block is filled up with copies of its last state.
        let states: [_; BLOCK] = from_fn(|slot| states[slot.min(states.len() - 1)].0);
        for (block, &(word, shift)) in marbles.iter_mut().zip(&self.places) {
            let stops =
                |slot: usize| self.stops[self.codec.code(states[slot][word % N], shift) as usize];
            let first = i16x8::transpose(from_fn(stops));
            let second = i16x8::transpose(from_fn(|slot| stops(slot + 8)));
            block.tilted = from_fn(|tilt| cast([first[tilt], second[tilt]]));
            block.red = cast([first[4], second[4]]);
        }
    }

    /// Turns the stops of two opposite tilts into codes, and marks the tilts that drop blue.
    fn queue_up(
        &self,
        [back, forth]: [Tilt; 2],
        marbles: &mut [MarbleBlock],
        lost: &mut [Across; 4],
    ) {
        let gone = Across::splat(self.codec.gone);
        for marble in 0..marbles.len() {
            let (block, rest) = marbles[marble..].split_first_mut().expect("it is in range");
            let mut later = Across::ZERO;
            for other in rest {
                // A true comparison is -1.
                let shared = block.tilted[back as usize].simd_eq(other.tilted[back as usize]);
                later -= shared;
                other.earlier -= shared;
            }
            let earlier = std::mem::take(&mut block.earlier);
            for (tilt, ahead) in [(back as usize, earlier), (forth as usize, later)] {
                let rest = block.tilted[tilt] - ahead * self.steps[tilt];
                lost[tilt] |= rest.simd_gt(gone) & block.red.simd_eq(Across::ZERO);
                block.tilted[tilt] = (rest + block.red).min(gone);
            }
        }
    }

    fn sort(marbles: &mut [MarbleBlock]) {
        for &(low, high) in sorting_network(marbles.len()) {
            let (lows, highs) = marbles.split_at_mut(high);
            for (low, high) in lows[low].tilted.iter_mut().zip(&mut highs[0].tilted) {
                (*low, *high) = ((*low).min(*high), (*low).max(*high));
            }
        }
    }

    /// Masks of the states that this tilt wins and loses, from the sorted codes.
    fn endings(
        &self,
        marbles: &[MarbleBlock],
        tilt: usize,
        drops_blue: Across,
    ) -> (Across, Across) {
        let is_gone =
            |marble: usize| marbles[marble].tilted[tilt].simd_eq(Across::splat(self.codec.gone));
        match self.goal {
            // Blue marbles all remain unless the game is lost, so one more means a red one.
            Goal::Drop => (is_gone(self.blue_marbles), drops_blue),
            Goal::Arrange => {
                let mut all_covered = Across::splat(-1);
                for &target in &self.targets {
                    let on_target = marbles
                        .iter()
                        .map(|block| block.tilted[tilt].simd_eq(Across::splat(target)));
                    all_covered &= on_target.fold(Across::ZERO, |any, marble| any | marble);
                }
                (all_covered, is_gone(marbles.len() - 1))
            }
        }
    }

    fn repack(
        &self,
        marbles: &[MarbleBlock],
        drops_blue: &[Across; 4],
        successors: &mut [[Words<N>; 4]],
    ) {
        // By word, tilt and state: each marble's code is shifted to its place.
        let mut words = [[[0; BLOCK]; 4]; N];
        for (block, &(word, shift)) in marbles.iter().zip(&self.places) {
            let codes: &[i16] = cast_slice(&block.tilted);
            for (word, &code) in words[word % N].as_flattened_mut().iter_mut().zip(codes) {
                *word |= u64::from(code as u16) << shift;
            }
        }
        for (tilt, &drops_blue) in drops_blue.iter().enumerate() {
            let (won, lost) = self.endings(marbles, tilt, drops_blue);
            // As signed numbers, the words of `LOST` are -1 and those of `WON` are -2. A mask is -1,
            // so this is the ending's word, or 0 if play goes on.
            let ending = (lost | (won + won)).to_array().map(|ending| i64::from(ending) as u64);
            for (slot, successors) in successors.iter_mut().enumerate().take(BLOCK) {
                // Halving -1 or -2 gives all ones, so this is a mask of whether play goes on.
                let playing = !(ending[slot] as i64 >> 1) as u64;
                successors[tilt].0 =
                    from_fn(|word| words[word][tilt][slot] & playing | ending[slot]);
            }
        }
    }
}

impl<const N: usize> Packing for Sorted<N> {
    type State = Words<N>;

    fn pack(&self, position: &Position) -> Words<N> {
        self.codec.pack(position)
    }

    fn expand(&self, states: &[Words<N>], successors: &mut [[Words<N>; 4]]) {
        let mut marbles = vec![MarbleBlock::default(); self.codec.marbles];
        for (states, successors) in states.chunks(BLOCK).zip(successors.chunks_mut(BLOCK)) {
            let mut lost = [Across::ZERO; 4];
            self.look_up_stops(states, &mut marbles);
            self.queue_up([Tilt::Left, Tilt::Right], &mut marbles, &mut lost);
            self.queue_up([Tilt::Up, Tilt::Down], &mut marbles, &mut lost);
            Self::sort(&mut marbles);
            self.repack(&marbles, &lost, successors);
        }
    }

    fn store(&self, states: Vec<Words<N>>) -> PackedStates {
        self.codec.store(states)
    }
}
