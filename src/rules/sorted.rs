//! The packing for any small board. A state holds its marbles' codes in sorted order, as `codec`
//! describes.
//!
//! After a tilt, a marble rests at its lane's stop, moved back one step for each marble ahead of it
//! in that lane:
//!
//! ```text
//! #R.B..R.#   tilted right   #....RBR#
//!  2 1  0                         210    marbles ahead, and so steps back from the stop
//! ```
//!
//! Neither that rule nor the sort that follows needs a branch, so a *block* of states goes through
//! them side by side, with one state in each *slot*. Each loop over `BLOCK` compiles to a few
//! vector instructions.
#![allow(clippy::needless_range_loop, reason = "one index runs across several arrays")]

use super::{
    codec::{Codec, MAX_CODE, Words},
    sorting_network::sorting_network,
    stops::{DROPS, fill_stops},
};
use crate::{
    board::{Board, BoardLimits, Goal, Marble, Tile, Tilt},
    support::vectors::with_wide_vectors,
};

/// The number of states that are tilted side by side.
const BLOCK: usize = 16;
/// One value for each state of a block. A flag is stored as 0 or 1.
type PerState = [i16; BLOCK];
/// The direction along an axis towards the first tile: left or up.
const BACKWARD: usize = 0;
/// The direction along an axis towards the last tile: right or down.
const FORWARD: usize = 1;

/// The amount that is added to the code of a stop whose lane ends in a hole. Even after the steps
/// back for a full queue of marbles on the widest board, the sum stays above every real code and
/// does not exceed `i16::MAX`.
const DROPPED: i16 = 0x3400;
const _: () = {
    let full_queue = 2 * BoardLimits::SMALL.side * BoardLimits::SMALL.marbles;
    assert!(MAX_CODE + full_queue < DROPPED as usize);
    assert!(DROPPED as usize + MAX_CODE + full_queue <= i16::MAX as usize);
};

/// A pair of opposite tilts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    LeftRight,
    DownUp,
}

/// The result of one tilt of one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tilted<const N: usize> {
    pub state: Words<N>,
    /// Whether the goal is met. If `loses` is also set, the game is lost.
    pub wins: bool,
    pub loses: bool,
    /// Whether a marble dropped or a star was collected.
    pub removes: bool,
}

/// The working memory of [`Sorted::tilt`], which a caller reuses between calls.
#[derive(Default)]
pub(crate) struct Scratch(Vec<MarbleBlock>);

/// The data for the `n`th marble, in reading order, of every state in a block.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct MarbleBlock {
    code: PerState,
    /// The marble's entry in `Sorted::stops`. It briefly holds that entry's index first.
    stops: [u32; BLOCK],
    /// An identifier of the marble's lane, which is equal for marbles that share a lane.
    lane: PerState,
    /// The number of marbles in the same lane that come earlier in reading order. `queue_up` counts
    /// them, and resets the count to 0 when it is done.
    earlier: PerState,
    /// The marble's code after a tilt in each direction. It is first the code at the lane's stop,
    /// and then the code where the marble rests.
    tilted: [PerState; 2],
}

/// What a tilt in one direction does to each state of a block.
#[derive(Clone, Copy, Default)]
struct Effects {
    drops: PerState,
    drops_blue: PerState,
    swept_stars: [u32; BLOCK],
}

pub(crate) struct Sorted {
    pub codec: Codec,

    goal: Goal,
    blue_marbles: usize,
    /// For each target, the code of a marble that covers it.
    targets: Vec<i16>,
    /// For each star, the code of a red marble on its tile.
    stars: Vec<i16>,
    /// The codes that a marble would have at the two stops of its lane, indexed by
    /// `2 * code + axis`. The low half is for `BACKWARD`, and the high half is for `FORWARD`.
    stops: Vec<u32>,
    cols: i16,
}

impl Sorted {
    pub fn new(board: &Board) -> Self {
        let codec = Codec::new(board);
        let mut by_tile = vec![[0; 4]; board.terrain().ground().len()];
        fill_stops(board.terrain(), &mut by_tile);
        let both = |backward: i16, forward: i16| {
            u32::from(backward as u16) | u32::from(forward as u16) << 16
        };
        let mut stops = Vec::with_capacity(2 * codec.gone as usize + 2);
        for tile in &by_tile[codec.origin as usize..][..codec.gone as usize / 2] {
            // Each stop becomes a blue marble's code, plus `DROPPED` if the lane ends in a hole.
            let codes = tile.map(|stop| 2 * (stop % DROPS - codec.origin) + stop / DROPS * DROPPED);
            for red in [0, 1] {
                let code = |tilt: Tilt| codes[tilt as usize] + red;
                stops.push(both(code(Tilt::Left), code(Tilt::Right)));
                stops.push(both(code(Tilt::Up), code(Tilt::Down)));
            }
        }
        stops.resize(2 * codec.gone as usize + 2, both(DROPPED + codec.gone, DROPPED + codec.gone));
        let targets = board.terrain().targets().iter();
        let covering = targets.map(|target| Marble { at: target.at, colour: target.colour });
        Self {
            codec,

            goal: board.goal(),
            blue_marbles: board.count(Tile::Blue),
            targets: covering.map(|marble| codec.code_of(marble)).collect(),
            stars: board.star_tiles().iter().map(|&at| codec.code_of(Marble::red(at))).collect(),
            stops,
            cols: board.cols() as i16,
        }
    }

    /// Tilts each of `states` in both directions along its axis, and appends the two results to
    /// `out` in the order of `Tilt::ALL`.
    pub fn tilt<const N: usize>(
        &self,
        states: &[(Words<N>, Axis)],
        Scratch(marbles): &mut Scratch,
        out: &mut Vec<[Tilted<N>; 2]>,
    ) {
        marbles.resize(self.codec.marbles, MarbleBlock::default());
        with_wide_vectors(
            #[inline(always)]
            || self.tilt_blocks(states, marbles, out),
        );
    }

    #[inline(always)]
    fn tilt_blocks<const N: usize>(
        &self,
        states: &[(Words<N>, Axis)],
        marbles: &mut [MarbleBlock],
        out: &mut Vec<[Tilted<N>; 2]>,
    ) {
        for states in states.chunks(BLOCK) {
            let mut words = [[0; BLOCK]; N];
            let mut axes = [0; BLOCK];
            for slot in 0..BLOCK {
                // A short block is padded with copies of its last state.
                let (state, axis) = states[slot.min(states.len() - 1)];
                axes[slot] = axis as i16;
                for word in 0..N {
                    words[word][slot] = state[word];
                }
            }
            let mut effects = [Effects::default(); 2];
            self.look_up_stops(&words, axes, marbles);
            self.queue_up(axes, marbles, &mut effects);
            self.sweep_stars(axes, marbles, &mut effects);
            sort(marbles);

            let first = out.len();
            let blank = Tilted { state: [0; N], wins: false, loses: false, removes: false };
            out.resize(first + states.len(), [blank; 2]);
            for direction in [BACKWARD, FORWARD] {
                self.repack(
                    &words,
                    marbles,
                    direction,
                    &effects[direction],
                    axes,
                    &mut out[first..],
                );
            }
        }
    }

    /// Unpacks each marble's code from `words`, and looks up its lane and its two stops.
    #[inline(always)]
    fn look_up_stops(&self, words: &[[u64; BLOCK]], axes: PerState, marbles: &mut [MarbleBlock]) {
        let (codec, table) = (self.codec, &self.stops[..]);
        for (marbles, &(mut rest)) in marbles.chunks_mut(codec.per_word).zip(words) {
            for marble in marbles {
                for slot in 0..BLOCK {
                    marble.code[slot] = codec.code(rest[slot], 0);
                    marble.stops[slot] = u32::from((2 * marble.code[slot] + axes[slot]) as u16);
                    rest[slot] >>= codec.bits;
                }
            }
        }
        // These are separate passes, because reading a vector is slow just after its elements have
        // been written one by one.
        for marble in &mut *marbles {
            for slot in 0..BLOCK {
                marble.stops[slot] = table[marble.stops[slot] as usize];
            }
        }
        for marble in marbles {
            for slot in 0..BLOCK {
                marble.tilted[BACKWARD][slot] = marble.stops[slot] as i16;
                marble.tilted[FORWARD][slot] = (marble.stops[slot] >> 16) as i16;
                marble.lane[slot] = marble.stops[slot] as i16 | 1;
            }
        }
    }

    /// Moves each marble back from its stop to its tile in the queue, and records drops in
    /// `effects`.
    #[inline(always)]
    fn queue_up(&self, axes: PerState, marbles: &mut [MarbleBlock], effects: &mut [Effects; 2]) {
        let gone = self.codec.gone;
        let steps = axes.map(|axis| if axis == 0 { 2 } else { 2 * self.cols });
        for marble in 0..marbles.len() {
            let (marble, others) = marbles[marble..].split_first_mut().expect("it is in range");
            let MarbleBlock { code, lane, earlier, mut tilted, .. } = *marble;
            let mut later = [0; BLOCK];
            for other in others {
                for slot in 0..BLOCK {
                    let shared = i16::from(lane[slot] == other.lane[slot]);
                    later[slot] += shared;
                    other.earlier[slot] += shared;
                }
            }
            for slot in 0..BLOCK {
                tilted[BACKWARD][slot] += earlier[slot] * steps[slot];
                tilted[FORWARD][slot] -= later[slot] * steps[slot];
            }
            for (rests, effects) in tilted.iter_mut().zip(&mut *effects) {
                for slot in 0..BLOCK {
                    let drops = i16::from((rests[slot] > gone) & (code[slot] != gone));
                    effects.drops[slot] |= drops;
                    effects.drops_blue[slot] |= drops & !code[slot];
                    rests[slot] = rests[slot].min(gone);
                }
            }
            (marble.tilted, marble.earlier) = (tilted, [0; BLOCK]);
        }
    }

    /// Records in `effects` the stars that each red marble rolls onto or over. The result does not
    /// matter for a marble that drops, because any drop loses on a board with stars.
    #[inline(always)]
    fn sweep_stars(&self, axes: PerState, marbles: &[MarbleBlock], effects: &mut [Effects; 2]) {
        for (number, &star) in self.stars.iter().enumerate() {
            let [across, down] = [0, 1].map(|axis| self.stops[2 * star as usize + axis] as i16);
            let mut swept = [[0_i16; BLOCK]; 2];
            for MarbleBlock { code, lane, tilted, .. } in marbles {
                for slot in 0..BLOCK {
                    let star_lane = if axes[slot] == 0 { across } else { down };
                    let can_sweep = i16::from(lane[slot] == star_lane) & code[slot];
                    let is_backward = (tilted[BACKWARD][slot] <= star) & (star < code[slot]);
                    let is_forward = (code[slot] < star) & (star <= tilted[FORWARD][slot]);
                    swept[BACKWARD][slot] |= can_sweep & i16::from(is_backward);
                    swept[FORWARD][slot] |= can_sweep & i16::from(is_forward);
                }
            }
            for (swept, effects) in swept.iter().zip(&mut *effects) {
                for slot in 0..BLOCK {
                    effects.swept_stars[slot] |= u32::from(swept[slot] as u16) << number;
                }
            }
        }
    }

    /// Returns, for each state, whether the marbles meet the goal after the tilt in `direction`.
    /// Stars are not considered, and `marbles` must already be sorted.
    #[inline(always)]
    fn are_in_place(&self, marbles: &[MarbleBlock], direction: usize) -> PerState {
        if self.goal == Goal::Drop {
            // Unless the game is lost, every blue marble remains. Dropped marbles sort last, so any
            // marble that remains beyond that number means that a red one is left.
            let codes = marbles[self.blue_marbles].tilted[direction];
            return codes.map(|code| i16::from(code == self.codec.gone));
        }
        let mut all_covered = [1; BLOCK];
        for &target in &self.targets {
            let mut covered = [0; BLOCK];
            for marble in marbles {
                for slot in 0..BLOCK {
                    covered[slot] |= i16::from(marble.tilted[direction][slot] == target);
                }
            }
            for slot in 0..BLOCK {
                all_covered[slot] &= covered[slot];
            }
        }
        all_covered
    }

    /// Packs the sorted `marbles` after the tilt in `direction`, and writes each state's result to
    /// `out`. `before` holds the states before the tilt, from which the stars are read.
    #[inline(always)]
    fn repack<const N: usize>(
        &self,
        before: &[[u64; BLOCK]; N],
        marbles: &[MarbleBlock],
        direction: usize,
        effects: &Effects,
        axes: PerState,
        out: &mut [[Tilted<N>; 2]],
    ) {
        let mut words = [[0; BLOCK]; N];
        for (marbles, words) in marbles.chunks(self.codec.per_word).zip(&mut words) {
            for marble in marbles.iter().rev() {
                append(words, &marble.tilted[direction], self.codec.bits);
            }
        }
        let mut wins = self.are_in_place(marbles, direction);
        let mut removes = effects.drops;
        if let Some(word) = self.codec.star_word {
            for slot in 0..BLOCK {
                let stars = (before[word][slot] >> 32) as u32;
                let left = stars & !effects.swept_stars[slot];
                words[word][slot] |= u64::from(left) << 32;
                wins[slot] &= i16::from(left == 0);
                removes[slot] |= i16::from(left != stars);
            }
        }
        let loses = match self.goal {
            Goal::Drop => effects.drops_blue,
            Goal::Arrange => effects.drops,
        };
        for (slot, out) in out.iter_mut().enumerate().take(BLOCK) {
            // In `Tilt::ALL`, left comes before right, but up comes after down.
            out[(direction ^ axes[slot] as usize) & 1] = Tilted {
                state: std::array::from_fn(|word| words[word][slot]),
                wins: wins[slot] != 0,
                loses: loses[slot] != 0,
                removes: removes[slot] != 0,
            };
        }
    }
}

/// Shifts each of `words` left by `bits`, and puts the matching code in the freed bits.
#[inline(always)]
fn append(words: &mut [u64; BLOCK], codes: &PerState, bits: usize) {
    for slot in 0..BLOCK {
        words[slot] = words[slot] << bits | u64::from(codes[slot] as u16);
    }
}

/// Sorts the tilted codes of each state, separately for each direction.
#[inline(always)]
fn sort(marbles: &mut [MarbleBlock]) {
    for &(low, high) in sorting_network(marbles.len()) {
        let (lows, highs) = marbles.split_at_mut(high);
        compare_and_swap(lows[low].tilted.as_flattened_mut(), highs[0].tilted.as_flattened_mut());
    }
}

#[inline(always)]
fn compare_and_swap(lows: &mut [i16], highs: &mut [i16]) {
    for (low, high) in lows.iter_mut().zip(highs) {
        (*low, *high) = ((*low).min(*high), (*low).max(*high));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        StateGraph,
        rules::{Ending, WIDEST, slide},
        support::vectors::with_narrow_vectors,
        test_support::{assorted, assorted_rules},
    };

    #[test]
    fn wide_and_narrow_vectors_both_play_the_game() {
        for layout in assorted(2).into_iter().chain(assorted_rules(100)) {
            let board: Board = layout.parse().unwrap();
            let graph = StateGraph::explore(&board, 600).unwrap();
            let packing = Sorted::new(&board);
            let mut states = Vec::new();
            for state in graph.states().take(40) {
                let words = packing.codec.pack::<WIDEST>(&graph.position(state));
                states.extend([(words, Axis::LeftRight), (words, Axis::DownUp)]);
            }
            let (mut wide, mut narrow) = (Vec::new(), Vec::new());
            packing.tilt(&states, &mut Scratch::default(), &mut wide);
            with_narrow_vectors(|| packing.tilt(&states, &mut Scratch::default(), &mut narrow));
            assert_eq!(wide, narrow, "{layout}");

            let tilts = [Tilt::Left, Tilt::Right, Tilt::Down, Tilt::Up].into_iter().cycle();
            for (index, (tilted, tilt)) in wide.as_flattened().iter().zip(tilts).enumerate() {
                let before = graph.position(index as u32 / 4);
                let after = slide(&board, &before, tilt);
                assert_eq!(tilted.loses, after.ending(&board) == Some(Ending::Lost), "{layout}");
                if !tilted.loses {
                    let removes =
                        after.dropped().count() > 0 || after.position.stars != before.stars;
                    assert_eq!(tilted.wins, after.ending(&board).is_some(), "{layout}");
                    assert_eq!(tilted.removes, removes, "{layout}");
                    assert_eq!(packing.codec.unpack(&tilted.state), after.position, "{layout}");
                }
            }
        }
    }
}
