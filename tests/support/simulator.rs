//! A slow, obvious implementation of the rules, against which the tests check the engine. The two
//! share no code. Here marbles are characters in a grid, and they move one cell at a time.

use std::collections::HashMap;

/// A layout while play goes on, and `won` or `lost` after it ends. Only a layout contains `/`.
pub type State = String;

/// Returns the items of the list called `name` in `layout`, such as the cells of
/// `stars: r1c2 r2c3`.
fn listed<'a>(layout: &'a str, name: &str) -> Vec<&'a str> {
    let list = layout.split('/').find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    list.map_or(Vec::new(), |items| items.split(' ').collect())
}

fn grid(layout: &str) -> Vec<Vec<u8>> {
    layout.split('/').filter(|line| !line.contains(':')).map(Into::into).collect()
}

fn must_drop_red(layout: &str) -> bool {
    !layout.contains("stars") && !layout.contains("targets")
}

/// Returns whether `layout` has targets or stars, and all of them are covered or collected.
pub fn is_won(layout: &str) -> bool {
    !must_drop_red(layout) && listed(layout, "stars").is_empty() && targets_are_covered(layout)
}

fn targets_are_covered(layout: &str) -> bool {
    let grid = grid(layout);
    [("red targets", b'R'), ("blue targets", b'B')].into_iter().all(|(list, marble)| {
        listed(layout, list).iter().all(|cell| {
            let (row, col) = cell[1..].split_once('c').unwrap();
            grid[row.parse::<usize>().unwrap()][col.parse::<usize>().unwrap()] == marble
        })
    })
}

pub fn tilt(layout: &str, letter: char) -> State {
    let mut grid = grid(layout);
    let (thin_walls, mut stars) = (listed(layout, "thin walls"), listed(layout, "stars"));
    let red_may_drop = must_drop_red(layout);
    let (down, right) = match letter {
        'D' => (1, 0),
        'L' => (0, -1),
        'R' => (0, 1),
        _ => (-1, 0),
    };
    let mut marbles = Vec::new();
    for (row, cells) in grid.iter().enumerate() {
        marbles.extend(
            (0..cells.len()).filter(|&col| matches!(cells[col], b'R' | b'B')).map(|col| (row, col)),
        );
    }
    let name = |(row, col): (usize, usize)| format!("r{row}c{col}");
    let mut moving = true;
    while std::mem::take(&mut moving) {
        for here in &mut marbles {
            let next = (here.0.wrapping_add_signed(down), here.1.wrapping_add_signed(right));
            let side = || format!("{}-{}", name(next.min(*here)), name(next.max(*here)));
            if !thin_walls.is_empty() && thin_walls.contains(&side().as_str()) {
                continue;
            }
            let marble = grid[here.0][here.1];
            match (marble, grid[next.0][next.1]) {
                (b'R', b'O') if red_may_drop => {}
                (b'R' | b'B', b'O') => return "lost".to_owned(),
                (b'R' | b'B', b'.') => grid[next.0][next.1] = marble,
                _ => continue,
            }
            stars.retain(|&star| marble != b'R' || star != name(next));
            grid[here.0][here.1] = b'.';
            *here = next;
            moving = true;
        }
    }

    let mut lines: Vec<String> =
        grid.into_iter().map(|row| String::from_utf8(row).unwrap()).collect();
    lines.extend(
        layout
            .split('/')
            .filter(|line| line.contains(':') && !line.starts_with("stars"))
            .map(String::from),
    );
    if !stars.is_empty() {
        lines.push(format!("stars: {}", stars.join(" ")));
    }
    let after = lines.join("/");
    let has_won = if red_may_drop {
        !after.contains('R')
    } else {
        stars.is_empty() && targets_are_covered(&after)
    };
    if has_won { "won".to_owned() } else { after }
}

/// Returns the state after the tilts in `letters`. Panics if the game ends before the last tilt.
pub fn play(layout: &str, letters: &str) -> State {
    letters.chars().fold(layout.to_owned(), |state, letter| {
        assert!(state.contains('/'), "the game was already {state}");
        tilt(&state, letter)
    })
}

/// The whole state graph of a layout.
pub struct Simulation {
    /// The states in breadth-first order, followed by `won` and `lost`.
    pub nodes: Vec<State>,
    /// Each move as (source, tilt, target), where the source and target are indices into `nodes`.
    pub moves: Vec<(usize, char, usize)>,
}

/// Returns the state graph of `layout`, or `None` if it has more than `max_states` states.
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
