//! The rules as one would first write them: each marble rolls a cell at a time.

/// Twice a marble's cell, plus one if it is blue. Those in play come first, in reading order.
type Marble = u16;
const ABSENT: Marble = u16::MAX;

/// `N` is room for the marbles, so that a state needs no allocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State<const N: usize> {
    Playing([Marble; N]),
    Won,
    Lost,
}

pub struct Puzzle<const N: usize> {
    cells: Vec<u8>,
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

    /// The state after a tilt, unless the tilt changes nothing.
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
