//! Tests of the measures of a solution: assists, splits and risky steps, which are compared with
//! the simulator's counts over every shortest solution, and the pattern.

use crate::{
    analyze, letters,
    support::{
        mirrored, random_layout, rng, rotated,
        simulator::{play, simulate, tilt},
    },
};

fn can_win(layout: &str) -> bool {
    let wins = || {
        let simulation = simulate(layout, usize::MAX).unwrap();
        simulation.moves.iter().any(|&(_, _, to)| simulation.nodes[to] == "won")
    };
    layout == "won" || (layout != "lost" && wins())
}

/// Returns every sequence of exactly `moves` moves that wins `layout`, by trying them all.
fn solutions(layout: &str, moves: usize) -> Vec<String> {
    if moves == 0 || !layout.contains('/') {
        return if moves == 0 && layout == "won" { vec![String::new()] } else { Vec::new() };
    }
    let mut found = Vec::new();
    for letter in "DLRU".chars() {
        let next = tilt(layout, letter);
        if next != layout {
            found.extend(solutions(&next, moves - 1).iter().map(|rest| format!("{letter}{rest}")));
        }
    }
    found
}

fn marbles_adjoin(layout: &str) -> bool {
    let width = layout.find('/').unwrap() + 1;
    [1, width].contains(&layout.find('R').unwrap().abs_diff(layout.find('B').unwrap()))
}

#[test]
fn the_counts_are_the_fewest_of_any_shortest_solution() {
    let (mut rng, mut totals) = (rng(26), [0; 3]);
    for layout in (0..400).map(|_| random_layout(&mut rng, (7, 7, 0.15, 1, 1, 1))) {
        let analysis = analyze(&layout);
        let Some(length @ ..=7) = analysis.optimal_moves() else { continue };
        let mut fewest = [usize::MAX; 3];
        for solution in solutions(&layout, length) {
            let mut counts = [0; 3];
            for step in 0..length {
                let [before, after] = [step, step + 1].map(|n| play(&layout, &solution[..n]));
                let can_win_alone = |state: &str| can_win(&state.replace('B', "."));
                let is_assist = !can_win_alone(&before) && can_win_alone(&after);
                let is_split = after != "won" && marbles_adjoin(&before) && !marbles_adjoin(&after);
                let is_risky = "DLRU".chars().any(|letter| !can_win(&tilt(&before, letter)));
                for (count, happens) in counts.iter_mut().zip([is_assist, is_split, is_risky]) {
                    *count += usize::from(happens);
                }
            }
            fewest = [0, 1, 2].map(|kind| fewest[kind].min(counts[kind]));
        }
        let found = [analysis.assists(), analysis.splits(), analysis.risky_steps()];
        assert_eq!(found, fewest.map(Some), "{layout}");
        totals = [0, 1, 2].map(|kind| totals[kind] + fewest[kind]);
    }
    assert!(totals.iter().all(|&total| total > 5), "{totals:?}");
}

#[test]
fn the_pattern_is_the_alphabetically_first_solution_under_any_symmetry() {
    let mut rng = rng(27);
    for layout in (0..60).map(|_| random_layout(&mut rng, (6, 7, 0.15, 2, 1, 1))) {
        let turns = std::iter::successors(Some(layout.clone()), |turn| Some(rotated(turn)));
        let images = turns.take(4).flat_map(|turn| [mirrored(&turn), turn]);
        let first = images.filter_map(|image| Some(letters(&analyze(&image).solution()?))).min();
        assert_eq!(analyze(&layout).pattern().map(|tilts| letters(&tilts)), first, "{layout}");
    }
}
