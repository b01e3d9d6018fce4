//! The rules as slow, obvious code that shares nothing with the engine: marbles are characters in
//! a grid, and move one cell at a time.

use std::collections::HashMap;

/// A layout, or `won` or `lost`.
pub type State = String;

pub fn tilt(layout: &str, letter: char) -> State {
    let mut grid: Vec<Vec<char>> = layout.split('/').map(|row| row.chars().collect()).collect();
    let (down, right) = match letter {
        'D' => (1, 0),
        'L' => (0, -1),
        'R' => (0, 1),
        _ => (-1, 0),
    };
    let mut moving = true;
    while std::mem::take(&mut moving) {
        for row in 1..grid.len() - 1 {
            for col in 1..grid[0].len() - 1 {
                let (next_row, next_col) =
                    (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                match (grid[row][col], grid[next_row][next_col]) {
                    ('B', 'O') => return "lost".to_owned(),
                    ('R', 'O') => {}
                    (marble @ ('R' | 'B'), '.') => grid[next_row][next_col] = marble,
                    _ => continue,
                }
                grid[row][col] = '.';
                moving = true;
            }
        }
    }
    let rows: Vec<String> = grid.iter().map(String::from_iter).collect();
    Some(rows.join("/")).filter(|layout| layout.contains('R')).unwrap_or("won".to_owned())
}

pub fn play(layout: &str, letters: &str) -> State {
    letters.chars().fold(layout.to_owned(), |state, letter| {
        assert!(state.contains('/'), "the game was already {state}");
        tilt(&state, letter)
    })
}

pub struct Simulation {
    /// In breadth-first order, then `won` and `lost`.
    pub nodes: Vec<State>,
    pub moves: Vec<(usize, char, usize)>,
}

/// Gives up past `max_states`.
pub fn simulate(layout: &str, max_states: usize) -> Option<Simulation> {
    let mut nodes = vec![layout.to_owned()];
    let mut numbers = HashMap::from([(layout.to_owned(), 0)]);
    let mut moves = Vec::new();
    for source in 0.. {
        let Some(state) = nodes.get(source).cloned() else { break };
        for letter in "DLRU".chars() {
            let target = tilt(&state, letter);
            if target.contains('/') && !numbers.contains_key(&target) {
                numbers.insert(target.clone(), nodes.len());
                nodes.push(target.clone());
            }
            if target != state {
                moves.push((source, letter, target));
            }
        }
        if nodes.len() > max_states {
            return None;
        }
    }
    for ending in ["won", "lost"] {
        numbers.insert(ending.to_owned(), nodes.len());
        nodes.push(ending.to_owned());
    }
    let moves =
        moves.into_iter().map(|(source, letter, target)| (source, letter, numbers[&target]));
    Some(Simulation { moves: moves.collect(), nodes })
}
