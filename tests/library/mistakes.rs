//! Tests that a stress test names every known mistake.
//!
//! The faulty programs are imitated by [`Entry`], which shares no code with the library's own
//! models of the mistakes, and moves marbles one cell at a time.

use std::{collections::HashSet, time::Duration};

use itertools::Itertools;
use tiltgraph::{Board, Cell, Error, Problem, Reply, TestSet, Tile};

/// A (row, column) pair, which is either a cell or the offset of one step.
type At = (isize, isize);
const STEPS: [At; 4] = [(0, 1), (-1, 0), (1, 0), (0, -1)];

/// A contestant's solution to Baekjoon 13460, which makes the chosen mistakes.
struct Entry<'a> {
    board: &'a Board,
    /// The names of the mistakes, joined by `+`.
    slips: &'a str,
}

impl Entry<'_> {
    fn has(&self, slip: &str) -> bool {
        self.slips.split('+').any(|other| other == slip)
    }

    fn find(&self, tile: Tile) -> At {
        let cell = self.board.cells(tile).next().unwrap();
        (cell.row() as isize, cell.col() as isize)
    }

    fn is(&self, at: At, tile: Tile) -> bool {
        self.board.tile(Cell::new(at.0 as usize, at.1 as usize)) == Some(tile)
    }

    /// Returns where a marble stops when it rolls from `at` in the direction `step`, while the
    /// other marble is on `other`.
    fn roll(&self, mut at: At, step: At, other: At) -> At {
        loop {
            let next = (at.0 + step.0, at.1 + step.1);
            let has_dropped = |at| self.is(at, Tile::Hole) && !self.has("rolls-over-hole");
            let is_stale = self.has("start-cells-block")
                && (self.is(next, Tile::Red) || self.is(next, Tile::Blue));
            let meets =
                next == other && !self.has("marbles-overlap") && !self.is(other, Tile::Hole);
            if has_dropped(at) || self.is(next, Tile::Wall) || is_stale || meets {
                return at;
            }
            at = next;
        }
    }

    fn tilt(&self, [red, blue]: [At; 2], step: At) -> [At; 2] {
        if self.has("blue-ignored") {
            return [self.roll(red, step, (0, 0)), blue];
        }
        let lead = |at: At| at.0 * step.0 + at.1 * step.1;
        let is_red_first = self.has("red-always-first")
            || (self.has("wrong-first-on-one-axis") && step.0 == 0)
            || (lead(red) > lead(blue) && !self.has("blue-always-first"));
        let mut marbles = if is_red_first { [red, blue] } else { [blue, red] };
        marbles[0] = self.roll(marbles[0], step, marbles[1]);
        marbles[1] = self.roll(marbles[1], step, marbles[0]);
        let back = |at: At| (at.0 - step.0, at.1 - step.1);
        if self.has("both-stop-before-hole") && marbles[0] == marbles[1] {
            marbles = [back(marbles[0]), back(back(marbles[0]))];
        }
        let have_met = marbles[1] == back(marbles[0]) && !self.is(marbles[0], Tile::Hole);
        if is_red_first
            == (self.has("wrong-one-backs-off") && have_met && !self.is(marbles[1], Tile::Hole))
        {
            marbles.reverse();
        }
        marbles
    }

    /// Returns the answer that the program prints with a limit of `limit` moves, or `None` if it
    /// prints nothing.
    fn search(&self, limit: usize) -> Option<i64> {
        let start = [self.find(Tile::Red), self.find(Tile::Blue)];
        let mut seen = HashSet::new();
        let mut is_new = |[red, blue]: [At; 2]| match (
            self.has("visited-red-only"),
            self.has("visited-apart"),
        ) {
            (true, _) => seen.insert([red, red]),
            (_, true) => seen.insert([red, (0, 0)]) | seen.insert([(0, 0), blue]),
            _ => seen.insert([red, blue]),
        };
        if !self.has("unmarked-start") {
            is_new(start);
        }
        let (mut todo, mut last) = (vec![(start, 0)], 0);
        while !todo.is_empty() {
            let (state, depth) =
                todo.remove(if self.has("depth-first") { todo.len() - 1 } else { 0 });
            match (if self.has("late-limit") { last } else { depth }) >= limit {
                true if self.has("depth-first") => continue,
                true => return Some(-1),
                false => last = depth,
            }
            for after @ [red, blue] in STEPS.map(|step| self.tilt(state, step)) {
                let stays = [red == state[0], blue == state[1]];
                if (self.has("red-must-move") && stays[0])
                    || (self.has("both-must-move") && stays.contains(&true))
                {
                    continue;
                }
                let wins = self.is(red, Tile::Hole) && !self.has("never-wins");
                let loses = self.is(blue, Tile::Hole) && !self.has("blue-drop-ignored");
                if wins && (!loses || self.has("both-drop-wins")) {
                    return Some(depth as i64 + i64::from(!self.has("one-too-few")));
                } else if loses && self.has("stops-at-blue-drop") {
                    return Some(-1);
                } else if !loses && is_new(after) {
                    todo.push((after, depth + 1));
                }
            }
        }
        (!self.has("no-answer")).then_some(-1)
    }

    fn output(&self) -> String {
        let limits = [("limit-9", 9), ("limit-11", 11), ("limit-8", 8), ("no-limit", 999)];
        let limit =
            limits.into_iter().find(|(slip, _)| self.has(slip)).map_or(10, |(_, limit)| limit);
        self.search(limit).map_or(String::new(), |answer| answer.to_string())
    }
}

/// Runs `set` on a program that prints `output(board)`. Returns `None` if the program passes, or
/// else the names of its mistake and its hint, either of which can be empty.
fn diagnosis(
    set: &TestSet,
    output: impl Fn(&Board) -> String + Sync,
) -> Option<(String, &'static str)> {
    let run = |board: &Board| Ok::<_, Error>((Reply::Printed(output(board)), Duration::ZERO));
    let mut finding = set.stress(run).unwrap();
    finding.explain(run, |_| Ok(true)).unwrap();
    finding.failure()?;
    Some((finding.mistake().unwrap_or_default(), finding.hint().unwrap_or_default()))
}

/// Returns the [`diagnosis`] of an [`Entry`] that makes the mistakes in `slips`.
fn named(set: &TestSet, slips: &str) -> Option<(String, &'static str)> {
    diagnosis(set, |board| Entry { board, slips }.output())
}

#[test]
fn every_mistake_in_the_guide_is_named() {
    let guide = include_str!("../../docs/debug-a-solution.md");
    let rows = guide
        .lines()
        .skip_while(|line| !line.starts_with("| Known mistakes"))
        .take_while(|line| !line.is_empty());
    let names = rows.flat_map(|row| row.split('`').skip(1).step_by(2)).collect_vec();
    assert_eq!(names.len(), 25);
    let [limited, unlimited] =
        [Problem::Count, Problem::Unlimited].map(|problem| TestSet::new(problem, 300, 1));
    assert_eq!(named(&limited, ""), None);
    for name in names {
        let set = if name == "limit-10" { &unlimited } else { &limited };
        assert_eq!(named(set, name), Some((name.to_owned(), "")));
    }
}

#[test]
fn two_mistakes_are_both_named_and_an_unknown_one_is_not() {
    let set = TestSet::new(Problem::Count, 300, 2);
    for names in [
        "limit-11+both-drop-wins",
        "late-limit+visited-red-only",
        "no-answer+marbles-overlap",
        "limit-9+wrong-first-on-one-axis",
    ] {
        assert_eq!(named(&set, names), Some((names.to_owned(), "")));
    }
    for slips in ["limit-8", "limit-8+both-drop-wins", "limit-11+both-drop-wins+red-must-move"] {
        assert_eq!(named(&set, slips), Some((String::new(), "")), "{slips}");
    }
    for constant in ["1", "3", "yes"] {
        assert_eq!(
            diagnosis(&set, |_| constant.to_owned()),
            Some((String::new(), "")),
            "{constant}"
        );
    }
}

#[test]
fn a_wrong_record_of_visited_states_is_named_if_the_start_is_left_unmarked() {
    let set = TestSet::new(Problem::Count, 300, 3);
    assert_eq!(named(&set, "unmarked-start"), None);
    for name in ["visited-red-only", "visited-apart"] {
        assert_eq!(named(&set, &format!("{name}+unmarked-start")), Some((name.to_owned(), "")));
    }
}

#[test]
fn extra_output_is_named_if_the_program_also_has_a_mistake() {
    let set = TestSet::new(Problem::Count, 300, 3);
    for slips in ["one-too-few", "visited-red-only", "never-wins"] {
        let output = |board: &Board| format!("searching\n{}", Entry { board, slips }.output());
        assert_eq!(diagnosis(&set, output), Some((String::new(), "extra-output")), "{slips}");
    }
}

#[test]
fn a_few_cases_are_enough_to_name_the_right_mistake() {
    let set = TestSet::new(Problem::Count, 1, 1);
    assert_eq!(named(&set, "one-too-few+limit-11"), Some(("limit-11+one-too-few".to_owned(), "")));
}

#[test]
fn each_length_near_the_limit_has_cases_whose_states_form_one_path() {
    let has_no_choice = |board: &Board| {
        let analysis = tiltgraph::Analysis::of(board, Default::default()).unwrap();
        analysis.optimal_moves().filter(|&moves| moves == analysis.states())
    };
    let set = TestSet::new(Problem::Whether, 300, 7);
    let lengths = set.cases().filter_map(|(board, _)| has_no_choice(board)).counts();
    assert!((9..=12).all(|moves| lengths[&moves] >= 8), "{lengths:?}");
}
