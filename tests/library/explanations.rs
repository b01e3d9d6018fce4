//! Tests that each sentence of an explanation is true as a player would understand it, on thousands
//! of boards.
//!
//! The tests read the sentences themselves. Every sentence must match one of the patterns in
//! [`MEANINGS`], and the function beside the pattern checks its meaning with the simulator. Moves
//! are numbered from 1, as they are in the sentences.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use rand::RngExt;
use rayon::prelude::*;
use regex_lite::Regex;
use tiltgraph::{Analysis, Board, Budget, Cell, Trick};

use crate::{
    questions::*,
    support::{
        assorted_rules, random_layout, rng,
        simulator::{is_won, play, simulate, tilt},
    },
};

/// A board and its solution, as the simulator sees them.
struct Game {
    start: String,
    solution: Vec<char>,
    /// The distance to a win from each state that can win.
    to_win: HashMap<String, usize>,
}

/// The capture groups of a sentence's pattern. Index 0 is the whole match, and a group that did not
/// match is empty.
type Parts<'a> = [&'a str];
/// A function that panics if a sentence is false for the game.
type Meaning = fn(&Game, &Parts);

/// The pattern of each kind of sentence, with the function that checks it. In a pattern, `CELLS`
/// matches a list of cells, `MARBLE` matches the name of a marble, and `BLUE` matches a phrase for
/// all the blue marbles.
const MEANINGS: &[(&str, Meaning)] = &[
    // Each marble alone needs exactly the stated number of moves, and no sequence of tilts has both
    // in place sooner than stated.
    (
        r"The trick is timing: (.*), and (.*), but it takes (\d+) moves to have both there at once",
        |game, parts| {
            let ready = [parts[1], parts[2]].map(|part| {
                let (to, colour) = (*cells(part).last().unwrap(), colour(part));
                let could = |&from: &(Cell, char)| {
                    moves_alone(&game.start, from, to) == Some(numbers(part).pop().unwrap_or(0))
                };
                assert!(
                    game.named(part.split(" alone").next().unwrap(), &game.start).iter().any(could)
                );
                (to, colour)
            });
            let ready = with_marbles(&game.start, &ready);
            let goal = if is_won(&ready) { "won" } else { &ready };
            assert_eq!(moves_between(&game.start, goal), Some(numbers(parts[3])[0]));
        },
    ),
    // Every shortest solution has at least one assist.
    (
        r"The trick is an assist: in every shortest solution, one marble stops another and so brings a goal within its reach",
        |game, _| {
            assert!(game.fewest_assists(&game.start, &mut HashMap::new()) >= 1);
        },
    ),
    (
        r"The trick is a chain of assists: in every shortest solution, at least (\d+) moves have one marble stop another and so bring a goal within its reach",
        |game, parts| {
            assert_eq!(game.fewest_assists(&game.start, &mut HashMap::new()), numbers(parts[1])[0]);
        },
    ),
    // The solution has at least two stops. The sentences that follow give their details.
    (
        r"The trick is a chain of stops: the marble that makes the key stop is first stopped itself",
        |game, _| {
            let stops = (1..=game.solution.len()).flat_map(|number| game.stops(number));
            assert!(stops.count() >= 2);
        },
    ),
    // Removing every blue marble shortens the solution by exactly the stated number of moves.
    (
        r"The trick is to work around (?:blue, which adds|the blues, which together add) (\d+) moves?",
        |game, parts| {
            assert_eq!(game.without_blue(1), Some(game.solution.len() - numbers(parts[1])[0]));
        },
    ),
    // Removing every blue marble has the stated result, and a blue marble does stop a red one in
    // the solution.
    (
        r"The trick is to make blue stop red: without BLUE, (?:there would be no win|the win would take (\d+) moves? more)",
        |game, parts| {
            assert_eq!(
                game.without_blue(1),
                numbers(parts[1]).pop().map(|more| game.solution.len() + more)
            );
            let mut stops = (1..=game.solution.len()).flat_map(|number| game.stops(number));
            assert!(stops.any(|stop| (stop.by, stop.marble.1) == ('B', 'R')));
        },
    ),
    // A player can take the stars in an order that cannot be won.
    (r"The trick is the order of the stars", |game, _| {
        let stars = aims(&game.start)
            .into_iter()
            .filter_map(|aim| if let Aim::Star(cell) = aim { Some(cell) } else { None });
        assert!(
            stars
                .collect_vec()
                .into_iter()
                .permutations(2)
                .any(|pair| game.is_wrong_order(pair[0], pair[1]))
        );
    }),
    // No assist is needed. Unless blue has a target, removing it leaves the length unchanged.
    (
        r"The task is only to find the way(: it would take just as many moves without BLUE|: each red could reach (?:the|a) hole alone, but a tilt moves them all)?",
        |game, parts| {
            assert_eq!(game.fewest_assists(&game.start, &mut HashMap::new()), 0);
            assert!(
                game.start.contains("blue targets")
                    || game.without_blue(1) == Some(game.solution.len())
            );
            let can_drop = |&red: &(Cell, char)| can_meet_alone(&game.start, red, Aim::Drop);
            assert!(
                !parts[1].contains("each red")
                    || game.named("red", &game.start).iter().all(can_drop)
            );
        },
    ),
    // With every other marble removed, no red marble that is named can reach a hole.
    (
        r"Alone on the board, (MARBLE|none of the reds at CELLS) could n?ever reach (?:the|a) hole",
        |game, parts| {
            assert!(game.named(parts[1], &game.start).iter().all(|&red| !can_meet_alone(
                &game.start,
                red,
                Aim::Drop
            )));
        },
    ),
    (r"Alone on the board, no marble could reach (.*)", |game, parts| {
        for (marble, aim) in
            marbles(&game.start).into_iter().cartesian_product(named_aims(parts[1]))
        {
            assert!(!can_meet_alone(&game.start, marble, aim));
        }
    }),
    // The stated tilts are a shortest win with every blue marble removed. On the real board, red
    // follows the same route until the stated move, on which the stated drop or stop happens.
    (
        r"Without BLUE, (\d+) moves? would win(?: \((\w+)\))?, but on (that move|move \d+ of those), (.*)",
        |game, parts| {
            assert_eq!(game.without_blue(1), Some(numbers(parts[1])[0]));
            if parts[2].is_empty() {
                return;
            }
            let (bare, index) =
                (game.start.replace('B', "."), numbers(parts[3]).pop().unwrap_or(1) - 1);
            assert_eq!(play(&bare, parts[2]), "won");
            let (before, letter) =
                (play(&game.start, &parts[2][..index]), parts[2].as_bytes()[index].into());
            assert_eq!(before.replace('B', "."), play(&bare, &parts[2][..index]));
            assert!(if parts[4].ends_with("blue drops") {
                drops(&before, letter, 'B')
            } else {
                has_stop(&stops(&before, letter), parts[4])
            });
        },
    ),
    // Another marble stops the named one on the stated cell. From its cell before that move, the
    // named marble could not have come to rest there alone.
    (
        r"On move (\d+), (MARBLE) is stopped at (CELLS), which it could not have reached alone from where it stood",
        |game, parts| {
            let mut footholds = game.footholds(numbers(parts[1])[0]);
            assert!(
                footholds.any(
                    |stop| (stop.marble.1, stop.cell) == (colour(parts[2]), cells(parts[3])[0])
                )
            );
        },
    ),
    (
        r"The marbles leapfrog on moves? (.*): each time, one is stopped on a cell that it could not have reached alone from where it stood",
        |game, parts| {
            let listed = parts[1]
                .strip_suffix(" more")
                .map_or(parts[1], |most| most.rsplit_once(" and ").unwrap().0);
            assert!(
                numbers(listed).into_iter().all(|number| game.footholds(number).next().is_some())
            );
        },
    ),
    // Both marbles are on the stated cells before the move, in which the second rolls and is
    // stopped by the first. The second could not reach the goal alone before the move, and can
    // after it. The goal is met on the move that the sentence names.
    (
        r"The key is move (\d+), with (MARBLE on CELLS) and (MARBLE on CELLS): (MARBLE stops .* at CELLS)(?:, on a target|\. From there (?:that )?(?:red|blue) can reach (.*), and it (?:drops|takes that star|gets there) on move (\d+))",
        |game, parts| {
            let number = numbers(parts[1])[0];
            let (before, [stopper, stopped]) = (
                game.before(number),
                [2, 3].map(|part| (cells(parts[part])[0], colour(parts[part]))),
            );
            let own = game
                .stops(number)
                .into_iter()
                .filter(|stop| (stop.marble, stop.stopper_from) == (stopped, stopper.0))
                .collect_vec();
            assert!(has_stop(&own, parts[4]));
            let end = (own[0].cell, stopped.1);
            let aim = named_aims(parts[5]).pop().unwrap_or(Aim::Target(end.0, end.1));
            assert!(aims(&before).iter().any(|wanted| format!("{wanted:?}") == format!("{aim:?}")));
            assert!(!can_meet_alone(&before, stopped, aim) && can_meet_alone(&before, end, aim));
            let met_on = numbers(parts[6]).pop().unwrap_or(number);
            let (last, letter) = (game.before(met_on), game.solution[met_on - 1]);
            match aim {
                Aim::Drop => assert!(drops(&last, letter, 'R')),
                // Another marble may have stood on the target until this move.
                Aim::Target(..) => assert!(is_met(&tilt(&endless(&last), letter), aim)),
                Aim::Star(_) => {
                    assert!(!is_met(&last, aim) && is_met(&tilt(&endless(&last), letter), aim))
                }
            }
        },
    ),
    // Removing the blue marbles just before the stated move would shorten the rest of the solution.
    // Removing them at any later point would not.
    (
        r"Blue no longer lengthens the solution after move (\d+), with (reds? on CELLS), and (blues? on CELLS)",
        |game, parts| {
            let number = numbers(parts[1])[0];
            let saves = |number: usize| {
                game.without_blue(number).is_some_and(|moves| moves + number <= game.solution.len())
            };
            assert!(saves(number) && !(number + 1..=game.solution.len()).any(saves));
            for part in [parts[2], parts[3]] {
                assert!(
                    cells(part)
                        .into_iter()
                        .all(|cell| marbles(&game.before(number + 1))
                            .contains(&(cell, colour(part))))
                );
            }
        },
    ),
    // Removing the blue marbles just before the stated move would make the win longer or
    // impossible. Removing them at any later point would not.
    (r"Blue last helps on move (\d+), when (.*)", |game, parts| {
        let number = numbers(parts[1])[0];
        let helps = |number: usize| {
            game.without_blue(number).is_none_or(|moves| moves + number > game.solution.len() + 1)
        };
        assert!(helps(number) && !(number + 1..=game.solution.len()).any(helps));
        assert!(has_stop(&game.stops(number), parts[2]));
    }),
    // Removing any one of the named marbles, and no other, has the stated result.
    (
        r"Without (red|blue|(?:the \w+ at CELLS|any one of the \w+ at CELLS), but with all the other marbles), (?:there would be no win|the win would take (\d+) moves?)",
        |game, parts| {
            for marble in game.named(parts[1], &game.start) {
                let others = marbles(&game.start).into_iter().filter(|&other| other != marble);
                assert_eq!(
                    fewest_moves(&with_marbles(&game.start, &others.collect_vec())),
                    numbers(parts[2]).pop()
                );
            }
        },
    ),
    // Play can reach a state in which the first star is collected and the second is not, and every
    // such state is a dead end.
    (
        r"Taking (?:the star|any of the stars) at (CELLS) while (?:the star|any of the stars) at (CELLS) is still on the board is a dead end",
        |game, parts| {
            assert!(
                cells(parts[1])
                    .into_iter()
                    .cartesian_product(cells(parts[2]))
                    .all(|(taken, left)| game.is_wrong_order(taken, left))
            );
        },
    ),
    // At exactly the stated number of steps, some tilt loses or enters a dead end. If the sentence
    // says that risk makes the board hard, the model player needs at least twice as many moves as a
    // player who avoids every such tilt.
    (
        r"(?:Risk makes it hard: a|A)t (each|\d+) of the solution's (\d+) steps?, one wrong tilt loses or leads to a dead end(?:\. The model player needs (\S+) moves, and would need (\S+) if it never made such a tilt)?",
        |game, parts| {
            game.check_steps(parts, |state| {
                "DLRU".chars().any(|letter| !game.to_win.contains_key(&tilt(state, letter)))
            });
            if !parts[3].is_empty() {
                let [usual, careful] =
                    [false, true].map(|is_careful| player_moves(&game.start, is_careful));
                let is_near = |figure: f64, text: &str| {
                    (text.replace(',', "").parse::<f64>().unwrap() / figure - 1.0).abs() < 0.05
                };
                assert!(
                    is_near(usual, parts[3])
                        && is_near(careful, parts[4])
                        && usual >= 1.999 * careful
                );
            }
        },
    ),
    (
        r"The way is long and narrow: at (each|\d+) of the solution's (\d+) steps, only one tilt gets closer to the win",
        |game, parts| {
            game.check_steps(parts, |state| game.best_tilts(state).len() == 1);
        },
    ),
    (
        r"Moves (\d+) to (\d+) play the same (\d+) tilts(?: \((\w+)\))? (twice|\d+ times)",
        |game, parts| {
            let [first, last, period] = [1, 2, 3].map(|part| numbers(parts[part])[0]);
            let unit = String::from_iter(&game.solution[first - 1..][..period]);
            assert_eq!(
                String::from_iter(&game.solution[first - 1..last]),
                unit.repeat(numbers(parts[5]).pop().unwrap_or(2))
            );
            assert!(parts[4].is_empty() || parts[4] == unit);
        },
    ),
    // Playing the stated tilt in place of the stated move does drop red or collect the star, and it
    // then loses or enters a dead end.
    (
        r"On move (\d+), tilting (\w+) is tempting: it (drops MARBLE|takes the star at CELLS), but (.*)",
        |game, parts| {
            let (before, letter) = (
                game.before(numbers(parts[1])[0]),
                parts[2].to_uppercase().chars().next().unwrap(),
            );
            match cells(parts[3]).pop() {
                Some(star) => {
                    assert!(has_star(&before, star) && rolls(&before, letter).1.contains(&star))
                }
                None => assert!(drops(&before, letter, 'R')),
            }
            let after = tilt(&before, letter);
            assert!(
                !game.to_win.contains_key(&after)
                    && (after == "lost") == parts[4].contains("drops")
            );
        },
    ),
    // Red rests on each named cell in some state, and never rests on any other cell.
    (r"While the game lasts, red (?:stays|only ever stops) on (CELLS)", |game, parts| {
        let rests: BTreeSet<Cell> = states(&game.start)
            .iter()
            .flat_map(|state| game.named("red", state))
            .map(|red| red.0)
            .collect();
        assert!(cells(parts[1]).iter().all(|cell| rests.contains(cell)));
        assert_eq!(rests.len(), cells(parts[1]).len() + numbers(parts[1]).pop().unwrap_or(0));
    }),
    // The remaining sentences say why a board cannot be won. Their claims must hold in every state.
    (r"No marble can move", |game, _| assert!(game.moves().is_empty())),
    (r"Every first move drops (blue|a marble)", |game, _| {
        assert!(game.moves().iter().all(|(state, letter)| tilt(state, *letter) == "lost"));
    }),
    (r"Walls seal the red marble at (CELLS) off from every hole", |game, parts| {
        let is_hole = |cell: Cell| {
            game.start.split('/').nth(cell.row()).unwrap().as_bytes()[cell.col()] == b'O'
        };
        assert!(!game.region(cells(parts[1])[0]).into_iter().any(is_hole));
    }),
    (r"No open way leads (a \w+) marble to (?:the star|its target) at (CELLS)", |game, parts| {
        let mut regions =
            game.named(parts[1], &game.start).into_iter().flat_map(|marble| game.region(marble.0));
        assert!(!regions.contains(&cells(parts[2])[0]));
    }),
    (
        r"Every tilt that drops (red|the last red marble|a red marble) drops blue too, and that loses",
        |game, parts| {
            let is_meant = |(state, letter): &(String, char)| {
                let reds = marbles(state)
                    .into_iter()
                    .zip(rolls(state, *letter).0)
                    .filter(|(marble, _)| marble.1 == 'R')
                    .collect_vec();
                let dropped = reds.iter().filter(|(_, end)| end.is_none()).count();
                dropped == reds.len() || (dropped > 0 && parts[1] == "a red marble")
            };
            let meant = game.moves().into_iter().filter(is_meant).collect_vec();
            assert!(
                !meant.is_empty() && meant.iter().all(|(state, letter)| drops(state, *letter, 'B'))
            );
        },
    ),
    (
        r"No sequence of tilts brings red to a hole( while the game lasts|, because blue is in the way)?",
        |game, parts| {
            assert!(game.moves().iter().all(|(state, letter)| !drops(state, *letter, 'R')));
            assert!(!parts[1].contains("blue") || game.without_blue(1).is_some());
        },
    ),
    (
        r"At most (\d+) of the (\d+) red marbles can be dropped( safely|: the last has no other to stop it)",
        |game, parts| {
            let left = states(&game.start)
                .iter()
                .map(|state| state.matches('R').count())
                .minmax()
                .into_option()
                .unwrap();
            assert_eq!([left.1 - left.0, left.1], [1, 2].map(|part| numbers(parts[part])[0]));
            assert!(parts[3] == " safely" || (left.0 == 1 && !game.start.contains('B')));
        },
    ),
    (
        r"(Every tilt that collects|No sequence of tilts rolls red over) the star at (CELLS)(?: drops a marble, and that loses)?",
        |game, parts| {
            let collects = |(state, letter): &(String, char)| {
                rolls(state, *letter).1.contains(&cells(parts[2])[0])
            };
            let collecting = game.moves().into_iter().filter(collects).collect_vec();
            assert_eq!(collecting.is_empty(), parts[1].starts_with("No"));
            assert!(collecting.iter().all(|(state, letter)| tilt(state, *letter) == "lost"));
        },
    ),
    (r"No (\w+) marble can(?: safely)? come to rest on the target at (CELLS)", |game, parts| {
        assert!(!game.can_meet(&[Aim::Target(cells(parts[2])[0], colour(parts[1]))]));
    }),
    (r"(The .*) can each be had, but never both", |game, parts| {
        let both = named_aims(parts[1]);
        assert!(
            both.len() == 2
                && both.iter().all(|&aim| game.can_meet(&[aim]))
                && !game.can_meet(&both)
        );
    }),
    (
        r"Each (?:star|target|star and target) can be \w+, but (?:no one game \w+ them all|never all of them at once)",
        |game, _| {
            assert!(
                aims(&game.start).into_iter().all(|aim| game.can_meet(&[aim]))
                    && !game.can_meet(&aims(&game.start))
            );
        },
    ),
];

fn cells(text: &str) -> Vec<Cell> {
    text.split([' ', ',']).filter_map(Cell::parse).collect()
}

fn numbers(text: &str) -> Vec<usize> {
    text.split([' ', ',']).filter_map(|word| word.parse().ok()).collect()
}

/// Returns the symbol, `R` or `B`, of the first colour that `text` names.
fn colour(text: &str) -> char {
    if text.find("red").unwrap_or(usize::MAX) < text.find("blue").unwrap_or(usize::MAX) {
        'R'
    } else {
        'B'
    }
}

/// Returns the goals that `text` names, such as `the star at r1c2` or `the hole`.
fn named_aims(text: &str) -> Vec<Aim> {
    let aim = |phrase: &str| match cells(phrase).pop() {
        Some(cell) if phrase.contains("star") => Some(Aim::Star(cell)),
        Some(cell) => Some(Aim::Target(cell, colour(phrase))),
        None => phrase.contains("hole").then_some(Aim::Drop),
    };
    text.split("the ").filter_map(aim).collect()
}

/// A marble that ends a tilt resting against another marble, which is called the stopper.
struct Stop {
    /// The stopped marble's cell before the tilt, and its symbol.
    marble: (Cell, char),
    /// The stopped marble's cell after the tilt.
    cell: Cell,
    /// The stopper's symbol.
    by: char,
    /// The stopper's cell before the tilt.
    stopper_from: Cell,
}

fn stops(state: &str, letter: char) -> Vec<Stop> {
    let ends = marbles(state).into_iter().zip(rolls(state, letter).0).collect_vec();
    let stop = |pair: Vec<((Cell, char), Option<Cell>)>| {
        let [(marble, end), ((stopper_from, by), other_end)] = pair[..] else { return None };
        let (cell, other) = end.zip(other_end)?;
        let side = format!("{}-{}", cell.min(other), cell.max(other));
        let is_touching = step_towards(cell, letter, 1) == other
            && !state.split([' ', '/']).contains(&side.as_str());
        is_touching.then_some(Stop { marble, cell, by, stopper_from })
    };
    ends.into_iter().permutations(2).filter_map(stop).collect()
}

/// Returns whether `phrase`, such as `blue stops red at r1c2`, describes one of `stops`. The verb
/// `stops` means that the marble rolled, and `holds` means that it did not.
fn has_stop(stops: &[Stop], phrase: &str) -> bool {
    let (by, stopped) = phrase.split_once(" stops ").or(phrase.split_once(" holds ")).unwrap();
    let marble = colour(if stopped.starts_with("another") { by } else { stopped });
    let told = (colour(by), marble, cells(stopped)[0], phrase.contains(" stops "));
    stops.iter().any(|stop| (stop.by, stop.marble.1, stop.cell, stop.marble.0 != stop.cell) == told)
}

/// Returns whether the tilt `letter` drops a marble of `state` whose symbol is `symbol`.
fn drops(state: &str, letter: char, symbol: char) -> bool {
    marbles(state)
        .into_iter()
        .zip(rolls(state, letter).0)
        .any(|(marble, end)| marble.1 == symbol && end.is_none())
}

impl Game {
    /// Returns the state just before move `number` of the solution.
    fn before(&self, number: usize) -> String {
        play(&self.start, &String::from_iter(&self.solution[..number - 1]))
    }

    /// Returns the fewest moves that would win if every blue marble were removed just before move
    /// `number`.
    fn without_blue(&self, number: usize) -> Option<usize> {
        fewest_moves(&self.before(number).replace('B', "."))
    }

    /// Returns the marbles of `state` that `phrase` can refer to: those on the cells that it names,
    /// or all those of its colour if it names no cell.
    fn named(&self, phrase: &str, state: &str) -> Vec<(Cell, char)> {
        let is_meant = |&(cell, symbol): &(Cell, char)| {
            symbol == colour(phrase) && (cells(phrase).is_empty() || cells(phrase).contains(&cell))
        };
        let named = marbles(state).into_iter().filter(is_meant).collect_vec();
        assert!(named.len() >= cells(phrase).len());
        named
    }

    fn stops(&self, number: usize) -> Vec<Stop> {
        stops(&self.before(number), self.solution[number - 1])
    }

    /// Returns the stops of move `number` that leave a marble on a cell which it could not have
    /// reached alone.
    fn footholds(&self, number: usize) -> impl Iterator<Item = Stop> {
        self.stops(number)
            .into_iter()
            .filter(|stop| moves_alone(&self.start, stop.marble, stop.cell).is_none())
    }

    /// Returns every move of the graph, as a state and a tilt.
    fn moves(&self) -> Vec<(String, char)> {
        let tilts = states(&self.start).into_iter().cartesian_product("DLRU".chars());
        tilts.filter(|(state, letter)| tilt(state, *letter) != *state).collect()
    }

    fn best_tilts(&self, state: &str) -> Vec<char> {
        let is_closer = |&letter: &char| {
            self.to_win.get(&tilt(state, letter)).is_some_and(|&after| after < self.to_win[state])
        };
        "DLRU".chars().filter(is_closer).collect()
    }

    /// Returns the fewest assists in any shortest solution from `state`. `known` caches the
    /// results.
    fn fewest_assists(&self, state: &str, known: &mut HashMap<String, usize>) -> usize {
        if state == "won" || known.contains_key(state) {
            return known.get(state).copied().unwrap_or(0);
        }
        let with = |letter: char| {
            let crossed = rolls(state, letter).1;
            let is_left = |aim: &Aim| !matches!(aim, Aim::Star(cell) if crossed.contains(cell));
            let gains = |(stop, aim): (&Stop, Aim)| {
                can_meet_alone(state, (stop.cell, stop.marble.1), aim)
                    && !can_meet_alone(state, stop.marble, aim)
            };
            let is_assist = stops(state, letter)
                .iter()
                .cartesian_product(aims(state).into_iter().filter(is_left).collect_vec())
                .any(gains);
            usize::from(is_assist) + self.fewest_assists(&tilt(state, letter), known)
        };
        let fewest = self.best_tilts(state).into_iter().map(with).min().unwrap();
        known.insert(state.to_owned(), fewest);
        fewest
    }

    /// Returns whether play can collect the star at `taken` while the star at `left` remains, and
    /// always enters a dead end by doing so.
    fn is_wrong_order(&self, taken: Cell, left: Cell) -> bool {
        let early = states(&self.start)
            .into_iter()
            .filter(|state| has_star(state, left) && !has_star(state, taken))
            .collect_vec();
        !early.is_empty() && early.iter().all(|state| !self.to_win.contains_key(state))
    }

    /// Returns whether some state meets all of `aims` at once.
    fn can_meet(&self, aims: &[Aim]) -> bool {
        states(&self.start).iter().any(|state| aims.iter().all(|&aim| is_met(state, aim)))
    }

    /// Checks a phrase such as `3 of the solution's 7 steps`, whose two numbers are in `parts`. A
    /// step is counted if `counts` returns true for the state before it.
    fn check_steps(&self, parts: &Parts, counts: impl Fn(&str) -> bool) {
        let all = self.solution.len();
        let count = (1..=all).filter(|&number| counts(&self.before(number))).count();
        assert_eq!([count, all], [numbers(parts[1]).pop().unwrap_or(all), numbers(parts[2])[0]]);
    }

    /// Returns the cells that a marble could reach from `from` if it moved one cell at a time. A
    /// hole is included, but cannot be crossed.
    fn region(&self, from: Cell) -> BTreeSet<Cell> {
        let (mut region, mut waiting) = (BTreeSet::from([from]), vec![from]);
        while let Some(cell) = waiting.pop() {
            for letter in "DLRU".chars() {
                let (_, crossed) = rolls(&with_marbles(&self.start, &[(cell, 'R')]), letter);
                let is_floor = |next: &&Cell| {
                    self.start.split('/').nth(next.row()).unwrap().as_bytes()[next.col()] != b'O'
                };
                waiting
                    .extend(crossed.iter().filter(|&&next| region.insert(next)).filter(is_floor));
            }
        }
        region
    }
}

/// Boards that are easy to explain wrongly, or whose explanation has a rare sentence.
const KNOWN: [&str; 8] = [
    "######/#..O.#/#BR..#/##..##/######",
    "#######/#.#R..#/#...#.#/#R.O..#/#B.#.##/#######",
    "#####/#...#/#..B#/#.R.#/#.B.#/#...#/#####/blue targets: r5c2/stars: r1c2 r2c2 r5c2",
    "#####/#...#/#..R#/#.R.#/#B.##/#R..#/#..O#/#...#/#####",
    "########/#..#.O##/#....#R#/#...#.R#/##.#..##/##...###/###..###/########",
    "#######/#....R#/#.....#/#.#.#B#/#.#..##/#...#.#/#######/red targets: r1c1/blue targets: r5c1",
    "##########/##...##..#/#...#....#/#..#..#.##/#.#..#..##/#...#..#.#/#..#..#..#/####.#O.B#/##.#....R#/##########",
    "######/#RRB##/#..#.#/#....#/######/red targets: r2c1 r3c4/blue targets: r1c2",
];

fn boards() -> Vec<String> {
    let mut rng = rng(26);
    let mut boards = KNOWN.map(String::from).to_vec();
    boards.push(include_str!("../../reports/longest/board.txt").parse::<Board>().unwrap().layout());
    let marbles = [(1, 1), (2, 1), (1, 2), (2, 0), (1, 3), (2, 2)];
    for (red, blue) in marbles.into_iter().cycle().take(2400) {
        let shape = (rng.random_range(5..8), rng.random_range(6..8), 0.18, red, blue, 1);
        boards.extend(
            Some(random_layout(&mut rng, shape)).filter(|layout| simulate(layout, 200).is_some()),
        );
    }
    boards.extend(
        assorted_rules(1600)
            .into_iter()
            .filter(|layout| layout.len() < 200 && simulate(layout, 200).is_some()),
    );
    boards
}

fn analysed(layout: &str) -> Analysis {
    Analysis::of(&layout.parse().unwrap(), Budget::default()).unwrap()
}

#[test]
fn every_sentence_means_what_a_player_would_take_it_to_mean() {
    let pattern = |(pattern, _): &(&str, Meaning)| {
        let pattern = pattern.replace("MARBLE", r"(?:(?:an? |the )?(?:red|blue)(?: at CELLS)?)");
        let pattern = pattern.replace("CELLS", r"r\d+c\d+(?:(?:,| and) (?:r\d+c\d+|\d+ more))*");
        Regex::new(&format!(r"^{}\.(?: |$)", pattern.replace("BLUE", "(?:blue|any blues at all)")))
            .unwrap()
    };
    let patterns = MEANINGS.iter().map(pattern).collect_vec();
    let check = |start: String| {
        let analysis = analysed(&start);
        let solution = analysis.solution().unwrap_or_default().iter().join("").chars().collect();
        let (game, mut kinds) = (Game { to_win: distances(&start), start, solution }, Vec::new());
        for point in analysis.explanation() {
            let mut rest = point.as_str();
            while !rest.is_empty() {
                let found = patterns
                    .iter()
                    .enumerate()
                    .find_map(|(kind, pattern)| Some((kind, pattern.captures(rest)?)));
                let (kind, parts) =
                    found.unwrap_or_else(|| panic!("no meaning is known for: {rest}"));
                let parts =
                    parts.iter().map(|part| part.map_or("", |part| part.as_str())).collect_vec();
                let holds = std::panic::catch_unwind(|| MEANINGS[kind].1(&game, &parts));
                assert!(holds.is_ok(), "false on {}: {}", game.start, parts[0]);
                rest = &rest[parts[0].len()..];
                kinds.push(kind);
            }
        }
        assert!(!kinds.is_empty(), "{}", game.start);
        kinds
    };
    let boards = boards();
    assert!(boards.len() > 2500, "{}", boards.len());
    let used: BTreeSet<usize> = boards.into_par_iter().flat_map_iter(check).collect();
    let unused =
        (0..MEANINGS.len()).filter(|kind| !used.contains(kind)).map(|kind| MEANINGS[kind].0);
    assert_eq!(unused.collect_vec(), [""; 0]);
}

#[test]
fn the_explanation_leads_with_the_trick() {
    let mut seen = BTreeSet::new();
    for layout in boards() {
        let analysis = analysed(&layout);
        let Some(trick) = analysis.trick() else {
            assert_eq!(analysis.why_unsolvable().as_ref(), analysis.explanation().first());
            continue;
        };
        let opening = match trick {
            Trick::Timing => "The trick is timing",
            Trick::Chain => "The trick is a chain",
            Trick::Assist => "The trick is an assist",
            Trick::Clearance => "The trick is to work around",
            Trick::Shortcut => "The trick is to make blue stop red",
            Trick::Order => "The trick is the order",
            _ => "The task is only to find the way",
        };
        assert!(analysis.explanation()[0].starts_with(opening), "{layout}");
        seen.insert(trick);
    }
    assert!(seen.iter().eq(Trick::ALL));
}

#[test]
fn a_long_solution_is_described_with_its_repeated_tilts() {
    let text = analysed(KNOWN[4]).explanation().join(" ");
    assert!(
        text.contains("long and narrow") && text.contains("Moves 1 to 30 play the same 15 tilts"),
        "{text}"
    );
}
