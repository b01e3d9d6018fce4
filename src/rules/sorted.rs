//! The packing for any board: its marbles in reading order, in as few words as hold them.
//!
//! A marble's *code* is twice its tile's offset, plus one if it is red. After a tilt it rests at
//! its lane's stop, less one step for each marble ahead of it in that lane. That rule and the sort
//! that follows have no branches, so a block of states goes through them side by side, which the
//! compiler turns into SIMD instructions.

use super::{
    PackedStates, Packing,
    sorting_network::sorting_network,
    stops::{DROPS, fill_stops},
};
use crate::board::{Board, Marble, Position, Tile, Tilt};

/// States tilted side by side.
const BLOCK: usize = 16;
/// One value for each state of a block.
type Across = [i16; BLOCK];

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
    /// For each tilt, the stop and later the marble's code.
    tilted: [Across; 4],
}

pub(crate) struct Sorted<const N: usize> {
    codec: Codec,
    places: Vec<(usize, usize)>,
    blue_marbles: usize,
    /// For each tile offset and tilt, the code of a blue marble at the stop.
    stops: Vec<[i16; 4]>,
    /// How a code changes with one step of each tilt.
    steps: [i16; 4],
}

impl<const N: usize> Sorted<N> {
    pub fn new(board: &Board, codec: Codec) -> Self {
        let mut stops = vec![[0; 4]; board.tiles().len()];
        fill_stops(board, &mut stops);
        stops.drain(..codec.origin as usize);
        for stop in stops.as_flattened_mut() {
            *stop = 2 * (*stop % DROPS - codec.origin) + *stop / DROPS * DROPPED;
        }
        stops[codec.gone as usize / 2] = [DROPPED + codec.gone - 1; 4];
        Self {
            codec,
            places: codec.places().collect(),
            blue_marbles: board.count(Tile::Blue),
            stops,
            steps: Tilt::ALL.map(|tilt| 2 * tilt.step(board.cols()) as i16),
        }
    }

    fn look_up_stops(&self, states: &[Words<N>], columns: &mut [Column]) {
        for (column, &(word, shift)) in columns.iter_mut().zip(&self.places) {
            for (slot, state) in states.iter().enumerate().take(BLOCK) {
                let code = self.codec.code(state.0[word % N], shift);
                column.red[slot] = code & 1;
                let stops = self.stops[code as usize >> 1];
                for (tilted, stop) in column.tilted.iter_mut().zip(stops) {
                    tilted[slot] = stop;
                }
            }
        }
    }

    /// Turns the stops of two opposite tilts into codes, and marks the tilts that drop blue.
    fn queue_up(&self, [back, forth]: [Tilt; 2], columns: &mut [Column], lost: &mut [Across; 4]) {
        let mut earlier = [[0; BLOCK]; crate::board::MAX_MARBLES];
        for marble in 0..columns.len() {
            let lane = columns[marble].tilted[back as usize];
            let mut later = [0; BLOCK];
            for (other, earlier) in columns.iter().zip(&mut earlier).skip(marble + 1) {
                let shared = each(lane, other.tilted[back as usize], |a, b| -i16::from(a == b));
                later = each(later, shared, i16::wrapping_sub);
                *earlier = each(*earlier, shared, i16::wrapping_sub);
            }
            let Column { red, tilted } = &mut columns[marble];
            for (tilt, ahead) in [(back as usize, earlier[marble]), (forth as usize, later)] {
                let (step, gone) = (self.steps[tilt], self.codec.gone);
                let rest = each(tilted[tilt], ahead, |stop, ahead| stop - ahead * step);
                let blue_drops = each(rest, *red, |rest, red| i16::from(rest > gone) & !red);
                lost[tilt] = each(lost[tilt], blue_drops, |a, b| a | b);
                tilted[tilt] = each(rest, *red, |rest, red| (rest + red).min(gone));
            }
        }
    }

    fn sort(columns: &mut [Column]) {
        for &(low, high) in sorting_network(columns.len()) {
            let (lows, highs) = columns.split_at_mut(high);
            for (low, high) in lows[low].tilted.iter_mut().zip(&mut highs[0].tilted) {
                (*low, *high) = (each(*low, *high, i16::min), each(*low, *high, i16::max));
            }
        }
    }

    fn repack(&self, columns: &[Column], lost: &[Across; 4], successors: &mut [[Words<N>; 4]]) {
        let mut words = [[[0; BLOCK]; 4]; N];
        for (column, &(word, shift)) in columns.iter().zip(&self.places) {
            let codes = column.tilted.as_flattened();
            for (word, &code) in words[word % N].as_flattened_mut().iter_mut().zip(codes) {
                *word |= u64::from(code as u16) << shift;
            }
        }
        // Blue marbles all remain unless the game is lost, so one more than those means a red one.
        let one_more = &columns[self.blue_marbles].tilted;
        for (slot, successors) in successors.iter_mut().enumerate().take(BLOCK) {
            for (tilt, successor) in successors.iter_mut().enumerate() {
                let (lost, won) = (lost[tilt][slot] != 0, one_more[tilt][slot] == self.codec.gone);
                let ending = std::hint::select_unpredictable(lost, Words::LOST, Words::WON);
                let playing = Words(std::array::from_fn(|word| words[word][tilt][slot]));
                *successor = std::hint::select_unpredictable(lost | won, ending, playing);
            }
        }
    }
}

#[inline(always)]
fn each(a: Across, b: Across, combine: impl Fn(i16, i16) -> i16) -> Across {
    std::array::from_fn(|slot| combine(a[slot], b[slot]))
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
            let mut lost = [[0; BLOCK]; 4];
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
