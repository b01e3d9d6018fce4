//! The packing for any board: its marbles in reading order, in as few words as hold them.
//!
//! A marble's *code* is twice its tile's offset, plus one if it is red. After a tilt it rests at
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
    sorting_network::sorting_network,
    stops::{DROPS, fill_stops},
};
use crate::board::{Board, Marble, Position, Tile, Tilt};

/// States tilted side by side.
const BLOCK: usize = 16;
/// One value for each state of a block.
type Across = i16x16;

/// Added to the code of a stop that drops. A full queue of marbles on the widest board takes the
/// sum neither down among real codes nor past `i16::MAX`.
const DROPPED: i16 = 0x3400;

/// Where each marble's bits lie in a state.
#[derive(Clone, Copy)]
pub(crate) struct Codec {
    marbles: usize,
    bits: usize,
    per_word: usize,
    /// The first tile inside the wall, which has offset 0.
    origin: i16,
    /// The code of a dropped marble. It is red, and sorts last.
    gone: i16,
}

impl Codec {
    pub fn new(board: &Board, marbles: usize) -> Self {
        let origin = board.cols() + 1;
        let gone = 2 * (board.tiles().len() - 2 * origin) + 1;
        let bits = gone.ilog2() as usize + 1;
        Self { marbles, bits, per_word: 64 / bits, origin: origin as i16, gone: gone as i16 }
    }

    /// Words in a state: 1, 2, 4 or 8.
    pub fn words(&self) -> usize {
        self.marbles.div_ceil(self.per_word).next_power_of_two()
    }

    /// The word and shift of each marble.
    fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        let Self { marbles, bits, per_word, .. } = *self;
        (0..).flat_map(move |word| (0..per_word).map(move |i| (word, i * bits))).take(marbles)
    }

    fn code(&self, word: u64, shift: usize) -> i16 {
        (word >> shift & ((1 << self.bits) - 1)) as i16
    }

    pub(super) fn unpack(&self, words: &[u64]) -> Position {
        self.places()
            .map(|(word, shift)| self.code(words[word], shift))
            .take_while(|&code| code != self.gone)
            .map(|code| Marble { at: (code / 2 + self.origin) as u16, red: code % 2 == 1 })
            .collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Words<const N: usize>(pub [u64; N]);

impl<const N: usize> Words<N> {
    // No position starts with either word, which would put its first marble past the last tile.
    pub const WON: Self = Self([u64::MAX - 1; N]);
    pub const LOST: Self = Self([u64::MAX; N]);

    pub fn is_won(&self) -> bool {
        self.0[0] == Self::WON.0[0]
    }

    pub fn is_lost(&self) -> bool {
        self.0[0] == Self::LOST.0[0]
    }
}

impl<const N: usize> Default for Words<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

/// One marble of every state in a block.
#[derive(Clone, Copy, Default)]
struct Column {
    red: Across,
    /// How many of the marbles so far share its lane.
    earlier: Across,
    /// For each tilt, the stop and later the marble's code.
    tilted: [Across; 4],
}

pub(crate) struct Sorted<const N: usize> {
    codec: Codec,
    places: Vec<(usize, usize)>,
    blue_marbles: usize,
    /// For each code: the code of a blue marble at each tilt's stop, then whether this one is red.
    stops: Vec<i16x8>,
    /// How a code changes with one step of each tilt.
    steps: [i16; 4],
}

impl<const N: usize> Sorted<N> {
    pub fn new(board: &Board, codec: Codec) -> Self {
        let mut by_tile = vec![[0; 4]; board.tiles().len()];
        fill_stops(board, &mut by_tile);
        let mut stops = Vec::with_capacity(codec.gone as usize + 1);
        for tile in &by_tile[codec.origin as usize..][..codec.gone as usize / 2] {
            let codes = tile.map(|stop| 2 * (stop % DROPS - codec.origin) + stop / DROPS * DROPPED);
            stops.extend([0, 1].map(|red| cast::<_, i16x8>([codes, [red; 4]])));
        }
        stops.resize(codec.gone as usize + 1, cast([[DROPPED + codec.gone - 1; 4], [1; 4]]));
        Self {
            codec,
            places: codec.places().collect(),
            blue_marbles: board.count(Tile::Blue),
            stops,
            steps: Tilt::ALL.map(|tilt| 2 * tilt.step(board.cols()) as i16),
        }
    }

    fn look_up_stops(&self, states: &[Words<N>], columns: &mut [Column]) {
        // A short block is filled up with copies of its last state.
        let states: [_; BLOCK] = from_fn(|slot| states[slot.min(states.len() - 1)].0);
        for (column, &(word, shift)) in columns.iter_mut().zip(&self.places) {
            let stops =
                |slot: usize| self.stops[self.codec.code(states[slot][word % N], shift) as usize];
            let first = i16x8::transpose(from_fn(stops));
            let second = i16x8::transpose(from_fn(|slot| stops(slot + 8)));
            column.tilted = from_fn(|tilt| cast([first[tilt], second[tilt]]));
            column.red = cast([first[4], second[4]]);
        }
    }

    /// Turns the stops of two opposite tilts into codes, and marks the tilts that drop blue.
    fn queue_up(&self, [back, forth]: [Tilt; 2], columns: &mut [Column], lost: &mut [Across; 4]) {
        let gone = Across::splat(self.codec.gone);
        for marble in 0..columns.len() {
            let (column, rest) = columns[marble..].split_first_mut().expect("it is in range");
            let mut later = Across::ZERO;
            for other in rest {
                // A true comparison is -1.
                let shared = column.tilted[back as usize].simd_eq(other.tilted[back as usize]);
                later -= shared;
                other.earlier -= shared;
            }
            let earlier = std::mem::take(&mut column.earlier);
            for (tilt, ahead) in [(back as usize, earlier), (forth as usize, later)] {
                let rest = column.tilted[tilt] - ahead * self.steps[tilt];
                lost[tilt] |= rest.simd_gt(gone) & column.red.simd_eq(Across::ZERO);
                column.tilted[tilt] = (rest + column.red).min(gone);
            }
        }
    }

    fn sort(columns: &mut [Column]) {
        for &(low, high) in sorting_network(columns.len()) {
            let (lows, highs) = columns.split_at_mut(high);
            for (low, high) in lows[low].tilted.iter_mut().zip(&mut highs[0].tilted) {
                (*low, *high) = ((*low).min(*high), (*low).max(*high));
            }
        }
    }

    fn repack(&self, columns: &[Column], lost: &[Across; 4], successors: &mut [[Words<N>; 4]]) {
        let mut words = [[[0; BLOCK]; 4]; N];
        for (column, &(word, shift)) in columns.iter().zip(&self.places) {
            let codes: &[i16] = cast_slice(&column.tilted);
            for (word, &code) in words[word % N].as_flattened_mut().iter_mut().zip(codes) {
                *word |= u64::from(code as u16) << shift;
            }
        }
        // Blue marbles all remain unless the game is lost, so one more than those means a red one.
        let one_more = &columns[self.blue_marbles].tilted;
        for tilt in 0..4 {
            let won = one_more[tilt].simd_eq(Across::splat(self.codec.gone));
            // As signed numbers, the words of `LOST` are -1 and those of `WON` are -2.
            let ending =
                (lost[tilt] | (won + won)).to_array().map(|ending| i64::from(ending) as u64);
            for (slot, successors) in successors.iter_mut().enumerate().take(BLOCK) {
                let playing = !(ending[slot] as i64 >> 1) as u64;
                successors[tilt].0 =
                    from_fn(|word| words[word][tilt][slot] & playing | ending[slot]);
            }
        }
    }
}

impl<const N: usize> Packing for Sorted<N> {
    type State = Words<N>;

    fn pack(&self, position: &[Marble]) -> Words<N> {
        let code =
            |marble: &Marble| 2 * (marble.at as i16 - self.codec.origin) + i16::from(marble.red);
        let mut state = Words::default();
        for (marble, &(word, shift)) in position.iter().zip(&self.places) {
            state.0[word] |= (code(marble) as u64) << shift;
        }
        state
    }

    fn expand(&self, states: &[Words<N>], successors: &mut [[Words<N>; 4]]) {
        let mut columns = vec![Column::default(); self.codec.marbles];
        for (states, successors) in states.chunks(BLOCK).zip(successors.chunks_mut(BLOCK)) {
            let mut lost = [Across::ZERO; 4];
            self.look_up_stops(states, &mut columns);
            self.queue_up([Tilt::Left, Tilt::Right], &mut columns, &mut lost);
            self.queue_up([Tilt::Up, Tilt::Down], &mut columns, &mut lost);
            Self::sort(&mut columns);
            self.repack(&columns, &lost, successors);
        }
    }

    fn store(&self, states: Vec<Words<N>>) -> PackedStates {
        let arrays: Vec<[u64; N]> = states.into_iter().map(|state| state.0).collect();
        PackedStates::Sorted(self.codec, arrays.into_flattened())
    }
}
