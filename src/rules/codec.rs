//! Packs any position of a small board into a few 64-bit words: the marbles in reading order, and then the stars.
//!
//! A tile's *offset* is its index minus the index of the first tile inside the outer wall. A
//! marble's *code* is twice its tile's offset, plus one if the marble is red. Sorting the codes
//! therefore puts the marbles in reading order.
//!
//! ```text
//! #####
//! #.R.#   Red has offset 1, so its code is 3.
//! #B.O#   Blue has offset 5, so its code is 10.
//! #####
//! ```

use crate::board::{Board, BoardLimits, Colour, Marble, Position, StarSet, TileIndex};

const SMALL: BoardLimits = BoardLimits::SMALL;

/// The largest number of words in a packed state: eight for marbles, and one for stars.
pub(crate) const WIDEST: usize = 9;
/// The highest code on the largest small board.
pub(super) const MAX_CODE: usize = 2 * (SMALL.tiles() - 2 * (SMALL.side + 1)) + 1;
const _: () = assert!(
    SMALL.stars <= 32 && SMALL.marbles <= (WIDEST - 1) * (64 / (MAX_CODE.ilog2() as usize + 1))
);

/// A packed state of `N` words.
pub(crate) type Words<const N: usize> = [u64; N];

/// The bit layout of one board's packed states.
#[derive(Clone, Copy)]
pub(crate) struct Codec {
    /// The number of marbles at the start. Every state holds this many codes.
    pub(super) marbles: usize,
    /// The number of bits in a code.
    pub(super) bits: usize,
    /// The number of codes that fit in a word. No code spans two words.
    pub(super) per_word: usize,
    /// The index of the word whose top half holds the stars, if the board has any.
    pub(super) star_word: Option<usize>,
    /// The index of the first tile inside the outer wall, which has offset 0.
    pub(super) origin: i16,
    /// The code of a dropped marble. It is odd, like a red marble's code, and sorts after all
    /// others.
    pub(super) gone: i16,
}

impl Codec {
    pub fn new(board: &Board) -> Self {
        let marbles = board.marbles().len();
        let origin = board.cols() + 1;
        let gone = 2 * (board.terrain().ground().len() - 2 * origin) + 1;
        let bits = gone.ilog2() as usize + 1;
        let per_word = 64 / bits;
        let stars_fit_last_word = marbles % per_word * bits <= 32;
        let star_word = marbles / per_word + usize::from(!stars_fit_last_word);
        let star_word = board.stars().next().map(|_| star_word);
        Self { marbles, bits, per_word, star_word, origin: origin as i16, gone: gone as i16 }
    }

    /// Returns the number of words in a packed state, rounded up to 1, 2, 4 or [`WIDEST`]. The
    /// search is compiled once for each size, so the sizes are kept few.
    pub fn words(&self) -> usize {
        let for_marbles = self.marbles.div_ceil(self.per_word);
        match self.star_word.map_or(for_marbles, |word| word + 1) {
            needed @ ..=4 => needed.next_power_of_two(),
            _ => WIDEST,
        }
    }

    /// Returns the word index and the bit shift of each marble's code.
    fn code_locations(&self) -> impl Iterator<Item = (usize, usize)> {
        let Self { marbles, bits, per_word, .. } = *self;
        (0..).flat_map(move |word| (0..per_word).map(move |i| (word, i * bits))).take(marbles)
    }

    /// Extracts the code that starts at bit `shift` of `word`.
    pub(super) fn code(&self, word: u64, shift: usize) -> i16 {
        (word >> shift & ((1 << self.bits) - 1)) as i16
    }

    pub(super) fn code_of(&self, marble: Marble) -> i16 {
        2 * (marble.at as i16 - self.origin) + i16::from(marble.is_red())
    }

    pub fn pack<const N: usize>(&self, position: &Position) -> Words<N> {
        let codes = position.marbles.iter().map(|&marble| self.code_of(marble));
        let mut state = [0; N];
        for ((word, shift), code) in
            self.code_locations().zip(codes.chain(std::iter::repeat(self.gone)))
        {
            state[word] |= (code as u64) << shift;
        }
        if let Some(word) = self.star_word {
            state[word] |= position.stars.first_word() << 32;
        }
        state
    }

    pub(super) fn unpack(&self, words: &[u64]) -> Position {
        let codes = self.code_locations().map(|(word, shift)| self.code(words[word], shift));
        let marble = |code: i16| Marble {
            at: (code / 2 + self.origin) as TileIndex,
            colour: if code % 2 == 1 { Colour::Red } else { Colour::Blue },
        };
        Position {
            marbles: codes.take_while(|&code| code != self.gone).map(marble).collect(),
            stars: StarSet::from_word(self.star_word.map_or(0, |word| words[word] >> 32)),
        }
    }
}
