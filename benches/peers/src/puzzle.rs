//! A straightforward implementation of the rules, in which each marble rolls one cell at a time.

/// A marble, encoded as twice the index of its cell, plus one if it is blue.
type Marble = u16;
/// The value of an unused slot, or of a marble that has dropped. It sorts after every marble.
const ABSENT: Marble = u16::MAX;

/// A state of the game. `N` is the capacity for marbles, which is fixed so that a state needs no
/// allocation. The marbles in play come first, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State<const N: usize> {
    Playing([Marble; N]),
    Won,
    Lost,
}

pub struct Puzzle<const N: usize> {
    cells: Vec<u8>,
    /// The change in a cell's index for one step down, left, right and up.
    steps: [i16; 4],
    pub start: State<N>,
}

impl<const N: usize> Puzzle<N> {
    pub fn new(cells: Vec<u8>, cols: i16) -> Self {
        let mut marbles = (0..).zip(&cells).filter(|(_, cell)| matches!(cell, b'R' | b'B'));
        let start = std::array::from_fn(|_| {
            marbles.next().map_or(ABSENT, |(at, &cell)| 2 * at + u16::from(cell == b'B'))
        });
        Self { cells, steps: [cols, -1, 1, -cols], start: State::Playing(start) }
    }

    /// Returns the state after a tilt in `direction`, or `None` if the tilt changes nothing or the
    /// game is already over.
    pub fn tilt(&self, state: State<N>, direction: usize) -> Option<State<N>> {
        let State::Playing(before) = state else { return None };
        let (mut marbles, step) = (before, self.steps[direction]);
        for turn in 0..N {
            let index = if step > 0 { N - 1 - turn } else { turn };
            while marbles[index] != ABSENT {
                let ahead = marbles[index].wrapping_add_signed(2 * step);
                match self.cells[usize::from(ahead / 2)] {
                    b'#' => break,
                    b'O' if ahead % 2 == 1 => return Some(State::Lost),
                    b'O' => marbles[index] = ABSENT,
                    _ if marbles
                        .iter()
                        .fold(false, |taken, other| taken | (other / 2 == ahead / 2)) =>
                    {
                        break;
                    }
                    _ => marbles[index] = ahead,
                }
            }
        }
        marbles.sort_unstable();
        let has_red = marbles.iter().any(|marble| marble % 2 == 0);
        (marbles != before).then_some(if has_red { State::Playing(marbles) } else { State::Won })
    }
}
