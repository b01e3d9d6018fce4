//! A straightforward implementation of the rules, in which each marble rolls one cell at a time.

use std::{fmt::Debug, hash::Hash};

use num_traits::{AsPrimitive, PrimInt};

/// A marble, encoded as twice the index of its cell, plus one if it is blue. The highest value stands
/// for an unused slot, or for a marble that has dropped, and so sorts after every marble.
pub trait Marble: PrimInt + AsPrimitive<usize> + Debug + Hash + Send + Sync {
    fn from_code(code: usize) -> Self;
}

impl Marble for u16 {
    fn from_code(code: usize) -> Self {
        code as Self
    }
}

/// Only a board of more than 32,767 cells needs this larger type.
impl Marble for u32 {
    fn from_code(code: usize) -> Self {
        code as Self
    }
}

/// A state of the game. `N` is the capacity for marbles, which is fixed so that a state needs no
/// allocation. The marbles in play come first, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State<M, const N: usize> {
    Playing([M; N]),
    Won,
    Lost,
}

pub struct Puzzle<M, const N: usize> {
    cells: Vec<u8>,
    /// The change in a cell's index for one step down, left, right and up.
    steps: [isize; 4],
    pub start: State<M, N>,
}

impl<M: Marble, const N: usize> Puzzle<M, N> {
    pub fn new(cells: Vec<u8>, cols: isize) -> Self {
        let mut marbles = cells.iter().enumerate().filter(|(_, cell)| matches!(cell, b'R' | b'B'));
        let start = std::array::from_fn(|_| {
            marbles.next().map_or(M::max_value(), |(at, &cell)| {
                M::from_code(2 * at + usize::from(cell == b'B'))
            })
        });
        Self { cells, steps: [cols, -1, 1, -cols], start: State::Playing(start) }
    }

    /// Returns the state after a tilt in `direction`, or `None` if the tilt changes nothing or the
    /// game is already over.
    pub fn tilt(&self, state: State<M, N>, direction: usize) -> Option<State<M, N>> {
        let State::Playing(before) = state else { return None };
        let (mut marbles, step) = (before, self.steps[direction]);
        for turn in 0..N {
            let index = if step > 0 { N - 1 - turn } else { turn };
            while marbles[index] != M::max_value() {
                let code = marbles[index].as_().wrapping_add_signed(2 * step);
                let ahead = M::from_code(code);
                match self.cells[code / 2] {
                    b'#' => break,
                    b'O' if code % 2 == 1 => return Some(State::Lost),
                    b'O' => marbles[index] = M::max_value(),
                    _ if marbles
                        .iter()
                        .fold(false, |taken, &other| taken | (other >> 1 == ahead >> 1)) =>
                    {
                        break;
                    }
                    _ => marbles[index] = ahead,
                }
            }
        }
        marbles.sort_unstable();
        let has_red = marbles.iter().any(|marble| marble.as_() % 2 == 0);
        (marbles != before).then_some(if has_red { State::Playing(marbles) } else { State::Won })
    }
}
