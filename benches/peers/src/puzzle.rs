//! The rules as one would first write them: each marble rolls a cell at a time.

/// A marble's cell, and whether it is blue. Those in play come first, in reading order.
type Marble = (u16, bool);
const ABSENT: Marble = (u16::MAX, false);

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
        let start = std::array::from_fn(|_| marbles.next().map_or(ABSENT, |(at, &cell)| (at, cell == b'B')));
        Self { cells, steps: [cols, -1, 1, -cols], start: State::Playing(start) }
    }

    /// The state after a tilt, unless the tilt changes nothing.
    pub fn tilt(&self, state: State<N>, direction: usize) -> Option<State<N>> {
        let State::Playing(before) = state else { return None };
        let (mut marbles, step) = (before, self.steps[direction]);
        for turn in 0..N {
            let index = if step > 0 { N - 1 - turn } else { turn };
            while marbles[index] != ABSENT {
                let ahead = marbles[index].0.wrapping_add_signed(step);
                let cell = self.cells[usize::from(ahead)];
                if cell == b'#' || marbles.iter().any(|other| other.0 == ahead) {
                    break;
                } else if cell != b'O' {
                    marbles[index].0 = ahead;
                } else if std::mem::replace(&mut marbles[index], ABSENT).1 {
                    return Some(State::Lost);
                }
            }
        }
        marbles.sort_unstable();
        let has_red = marbles.iter().any(|&marble| marble != ABSENT && !marble.1);
        (marbles != before).then_some(if has_red { State::Playing(marbles) } else { State::Won })
    }
}
