//! Holds each kind of claim against the simulator, which shares no code with the engine.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::{Bait, Fact, KeyStop, Mishap, Part, Role, Temptation};
use crate::{
    analysis::{Analysis, Obstacle, Stop},
    board::{Aim, Board, Cell, Colour, Tilt, letters},
    export::Text,
    limits::Budget,
    support::{
        assorted_rules, random_layout, rng,
        simulator::{Simulation, is_won, play, simulate},
    },
};

const TWO_TARGETS: &str =
    "#######/#....R#/#.....#/#.#.#B#/#.#..##/#...#.#/#######/red targets: r1c1/blue targets: r5c1";

fn symbol(colour: Colour) -> char {
    colour.marble().symbol()
}

/// The marbles of a layout.
fn marbles(layout: &str) -> Vec<(Cell, char)> {
    let rows = layout.split('/').take_while(|line| !line.contains(':')).enumerate();
    let cells = rows.flat_map(|(row, line)| {
        line.char_indices().map(move |(col, tile)| (Cell::new(row, col), tile))
    });
    cells.filter(|(_, tile)| "RB".contains(*tile)).collect()
}

fn with_marbles(layout: &str, marbles: &[(Cell, char)]) -> String {
    let mut lines = layout.replace(['R', 'B'], ".").split('/').map(String::from).collect_vec();
    for &(cell, marble) in marbles {
        lines[cell.row()].replace_range(cell.col()..=cell.col(), &marble.to_string());
    }
    lines.join("/")
}

fn has_star(layout: &str, cell: Cell) -> bool {
    let stars = layout.split_once("stars: ").map_or("", |(_, stars)| stars);
    stars.split(' ').contains(&cell.to_string().as_str())
}

/// The same with a star in the outer wall, so that a game with stars or targets is never won.
fn endless(layout: &str) -> String {
    match layout.contains("stars") {
        true => format!("{layout} r0c0"),
        false => format!("{layout}/stars: r0c0"),
    }
}

fn states(layout: &str) -> Vec<String> {
    let mut nodes = simulate(layout, usize::MAX).unwrap().nodes;
    nodes.truncate(nodes.len() - 2);
    nodes
}

fn distances(layout: &str) -> HashMap<String, usize> {
    let Simulation { nodes, moves } = simulate(layout, usize::MAX).unwrap();
    let mut known = HashMap::from([("won".to_owned(), 0)]);
    for distance in 0.. {
        let into = moves.iter().filter(|&&(_, _, to)| known.get(&nodes[to]) == Some(&distance));
        let next = into.map(|&(from, ..)| nodes[from].clone()).collect_vec();
        if next.is_empty() {
            break;
        }
        next.into_iter().for_each(|state| _ = known.entry(state).or_insert(distance + 1));
    }
    known
}

fn fewest_moves(layout: &str) -> Option<usize> {
    if is_won(layout) { Some(0) } else { distances(layout).get(layout).copied() }
}

fn is_met(layout: &str, aim: Aim) -> bool {
    match aim {
        Aim::Drop => !layout.contains('R'),
        Aim::Star(cell) => !has_star(layout, cell),
        Aim::Target(cell, colour) => marbles(layout).contains(&(cell, symbol(colour))),
    }
}

fn can_meet_alone(layout: &str, marble: (Cell, char), aim: Aim) -> bool {
    let alone = with_marbles(layout, &[marble]);
    match aim {
        Aim::Drop => fewest_moves(&alone).is_some(),
        _ => states(&endless(&alone)).iter().any(|state| is_met(state, aim)),
    }
}

/// The fewest tilts from one layout to another.
fn moves_between(layout: &str, goal: &str) -> Option<usize> {
    let Simulation { nodes, moves } = simulate(layout, usize::MAX).unwrap();
    let first_way_in =
        |&node: &usize| moves.iter().find(|way| way.2 == node && node > 0).map(|way| way.0);
    let goal = nodes.iter().position(|node| node == goal)?;
    Some(std::iter::successors(Some(goal), first_way_in).count() - 1)
}

fn moves_alone(layout: &str, marble: (Cell, char), cell: Cell) -> Option<usize> {
    let grid = layout.split('/').filter(|line| !line.contains("stars")).join("/");
    let [from, to] = [marble.0, cell].map(|at| endless(&with_marbles(&grid, &[(at, marble.1)])));
    moves_between(&from, &to)
}

fn step_towards(cell: Cell, way: Tilt, steps: isize) -> Cell {
    let (down, right) = match way {
        Tilt::Down => (steps, 0),
        Tilt::Up => (-steps, 0),
        Tilt::Right => (0, steps),
        Tilt::Left => (0, -steps),
    };
    Cell::new(cell.row().wrapping_add_signed(down), cell.col().wrapping_add_signed(right))
}

/// A board and its solution, as the simulator sees them.
struct Game {
    start: String,
    solution: Vec<Tilt>,
    to_win: HashMap<String, usize>,
}

impl Game {
    fn before(&self, number: usize) -> String {
        play(&self.start, &letters(&self.solution[..number - 1]))
    }

    /// Where the pieces lie after a tilt, even if it wins or drops red.
    fn after(layout: &str, way: Tilt) -> String {
        let is_arranged = layout.contains("targets") || layout.contains("stars");
        play(&if is_arranged { endless(layout) } else { layout.to_owned() }, &letters(&[way]))
    }

    /// Checks a stop, and gives the cells that the stopped marble can have come from.
    fn check_stop(before: &str, way: Tilt, stop: Stop) -> Vec<(Cell, char)> {
        let after = marbles(&Self::after(before, way));
        assert!(after.contains(&(stop.cell, symbol(stop.marble))));
        assert!(after.contains(&(step_towards(stop.cell, way, 1), symbol(stop.by))));
        let behind = |&(cell, marble): &(Cell, char)| {
            marble == symbol(stop.marble)
                && (0..66).any(|n| step_towards(cell, way, n) == stop.cell)
        };
        marbles(before).into_iter().filter(behind).collect()
    }

    /// How the length from before a move compares without blue.
    fn without_blue(&self, number: usize) -> std::cmp::Ordering {
        let without = fewest_moves(&self.before(number).replace('B', "."));
        without.unwrap_or(usize::MAX).cmp(&(self.solution.len() + 1 - number))
    }

    fn check_key(&self, key: &KeyStop) {
        let (before, way) = (self.before(key.number), self.solution[key.number - 1]);
        let stopped = (key.stopped_from, symbol(key.stop.marble));
        assert!(Self::check_stop(&before, way, key.stop).contains(&stopped));
        assert!(marbles(&before).contains(&(key.stopper_from, symbol(key.stop.by))));
        if let Some(split) = key.split.filter(|_| marbles(&self.start).len() == 2) {
            let adjoin = |state: String| marbles(&state)[0].0.adjoins(marbles(&state)[1].0);
            assert!(adjoin(self.before(split)) && !adjoin(self.before(split + 1)));
        }
        let Some(gain) = key.gain else {
            return assert!(self.without_blue(key.number).is_gt());
        };
        assert!(!can_meet_alone(&before, stopped, gain.aim));
        assert!(can_meet_alone(&before, (key.stop.cell, stopped.1), gain.aim));
        let last = self.before(gain.met_on);
        let end = Self::after(&last, self.solution[gain.met_on - 1]);
        match gain.aim {
            Aim::Drop => assert!(end.matches('R').count() < last.matches('R').count()),
            aim => assert!(is_met(&end, aim)),
        }
    }

    fn check_role(&self, Part { role, colour, cell, moves }: Part) {
        let marble = (cell, symbol(colour));
        let others = marbles(&self.start).into_iter().filter(|&other| other != marble);
        let with = self.to_win.get(&self.start).copied();
        let expected = match role {
            Role::Needed => None,
            Role::Helps => Some(with.unwrap() + moves),
            Role::InTheWay => Some(with.unwrap() - moves),
            Role::Idle => Some(with.unwrap()),
            Role::Fatal => Some(moves),
        };
        assert_eq!(with.is_none(), role == Role::Fatal);
        assert_eq!(fewest_moves(&with_marbles(&self.start, &others.collect_vec())), expected);
    }

    fn check_temptation(&self, Temptation { number, tilt: way, bait, loses }: Temptation) {
        let before = self.before(number);
        let after = play(&before, &letters(&[way]));
        assert!(!self.to_win.contains_key(&after) && (after == "lost") == loses);
        let reds = marbles(&before).into_iter().filter(|&(_, marble)| marble == 'R').collect_vec();
        match bait {
            // A loss hides what else happens, so the tilt is played again with only the reds.
            Bait::RedDrops => {
                let shown = play(&with_marbles(&before, &reds), &letters(&[way]));
                let left = if loses { shown } else { after }.matches('R').count();
                assert!(left < reds.len());
            }
            Bait::Star(cell) => {
                assert!(has_star(&before, cell) && (loses || !has_star(&after, cell)));
                assert!(
                    reds.iter().any(|&(red, _)| (1..66).any(|n| step_towards(red, way, n) == cell))
                );
            }
        }
    }

    fn check(&self, fact: &Fact) {
        let start = &self.start;
        match fact {
            Fact::Stranded(reds) => {
                for red in marbles(start).into_iter().filter(|&(_, marble)| marble == 'R') {
                    assert_eq!(can_meet_alone(start, red, Aim::Drop), !reds.contains(&red.0));
                }
            }
            Fact::OutOfReach(aims) => {
                for (marble, &aim) in marbles(start).into_iter().cartesian_product(aims) {
                    assert!(!can_meet_alone(start, marble, aim));
                }
            }
            Fact::DirectRoute { tilts, fails_on, mishap } => {
                assert_eq!(play(&start.replace('B', "."), &letters(tilts)), "won");
                assert!(self.to_win.get(start).is_none_or(|&moves| tilts.len() < moves));
                let (before, way) =
                    (play(start, &letters(&tilts[..fails_on - 1])), tilts[fails_on - 1]);
                match *mishap {
                    Mishap::Drops => assert_eq!(play(&before, &letters(&[way])), "lost"),
                    Mishap::Stops(stop) => assert_ne!(Self::check_stop(&before, way, stop), []),
                }
            }
            Fact::Footholds(stops) => {
                for &(number, stop) in stops {
                    let before = self.before(number);
                    let sources = Self::check_stop(&before, self.solution[number - 1], stop);
                    assert!(
                        sources.iter().any(|&from| moves_alone(&before, from, stop.cell).is_none())
                    );
                }
                assert!(stops.iter().tuple_windows().all(|(one, next)| one.1.marble == next.1.by));
            }
            Fact::Timing { alone, together, .. } => {
                for (marble, &(_, cell, moves)) in marbles(start).into_iter().zip(alone) {
                    assert_eq!(moves_alone(start, marble, cell), Some(moves));
                }
                let ready =
                    with_marbles(start, &alone.map(|(colour, cell, _)| (cell, symbol(colour))));
                let goal = if is_won(&ready) { "won" } else { &ready };
                assert_eq!(moves_between(start, goal), Some(*together));
            }
            Fact::KeyStop(key) => self.check_key(key),
            Fact::Clearance { number } => {
                assert!(self.without_blue(*number).is_lt());
                assert!(
                    (number + 1..=self.solution.len())
                        .all(|later| self.without_blue(later).is_ge())
                );
            }
            Fact::NoTrick => {
                assert!(start.contains("blue targets") || self.without_blue(1).is_eq());
                if !start.contains("stars") && !start.contains("targets") {
                    let mut reds = marbles(start).into_iter().filter(|&(_, marble)| marble == 'R');
                    assert!(reds.all(|red| can_meet_alone(start, red, Aim::Drop)));
                }
            }
            Fact::Roles(parts) => parts.iter().for_each(|&part| self.check_role(part)),
            Fact::StarOrder { first, then } => {
                let states = states(start);
                for (&first, &then) in first.iter().cartesian_product(then) {
                    let is_early =
                        |state: &&String| has_star(state, first) && !has_star(state, then);
                    let mut early = states.iter().filter(is_early).peekable();
                    assert!(early.peek().is_some());
                    assert!(early.all(|state| !self.to_win.contains_key(state)));
                }
            }
            Fact::Temptation(temptation) => self.check_temptation(*temptation),
            Fact::NoReturn { number, states: count } => {
                let before = self.before(*number);
                assert!(!states(&self.before(number + 1)).contains(&before));
                let returning =
                    states(&before).into_iter().filter(|state| states(state).contains(&before));
                assert_eq!(returning.count(), *count);
            }
            Fact::Rests(cells) => {
                let all = states(start).into_iter().flat_map(|state| marbles(&state));
                let reds = all.filter(|&(_, marble)| marble == 'R').map(|(cell, _)| cell);
                assert_eq!(BTreeSet::from_iter(reds), cells.iter().copied().collect());
            }
        }
    }
}

fn boards() -> Vec<String> {
    let mut rng = rng(26);
    let shapes =
        [(7, 7, 0.2, 1, 1, 1), (6, 7, 0.15, 2, 1, 1), (6, 6, 0.15, 1, 2, 1), (7, 7, 0.2, 2, 0, 1)];
    let random = shapes.into_iter().cycle().take(400).map(|shape| random_layout(&mut rng, shape));
    let is_small = |layout: &String| simulate(layout, 150).is_some();
    let longest: Board = include_str!("../../../reports/longest/board.txt").parse().unwrap();
    random
        .chain(assorted_rules(400))
        .filter(is_small)
        .chain([longest.layout(), TWO_TARGETS.to_owned()])
        .collect()
}

fn analysed(layout: &str) -> Analysis {
    Analysis::of(&layout.parse().unwrap(), Budget::default()).unwrap()
}

#[test]
fn every_kind_of_claim_holds_in_the_simulator() {
    let mut kinds = BTreeSet::new();
    for start in boards() {
        let analysis = analysed(&start);
        let solution = analysis.solution().unwrap_or_default();
        let game = Game { to_win: distances(&start), start, solution };
        for fact in analysis.explanation() {
            // A failing test shows what it has printed.
            println!("{}: {fact:?}", game.start);
            game.check(fact);
            kinds.insert(format!("{fact:?}").split([' ', '(']).next().unwrap().to_owned());
        }
        let summary = Text::summary(&analysis).unwrap().to_string();
        assert_eq!(summary.matches("\n- ").count(), analysis.explanation().len(), "{summary}");
        if let Some(Obstacle::NeverBoth(one, other)) = analysis.obstacle() {
            let met = states(&game.start)
                .iter()
                .map(|state| [one, other].map(|aim| is_met(state, aim)))
                .collect_vec();
            assert!(met.contains(&[true, false]) && met.contains(&[false, true]));
            assert!(!met.contains(&[true, true]));
            kinds.insert("NeverBoth".to_owned());
        }
    }
    assert_eq!(kinds.len(), 14, "{kinds:?}");
}
