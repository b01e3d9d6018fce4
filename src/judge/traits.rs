//! What a classic board would put to the test.

use super::{
    Mistake, Problem,
    problem::{MOVES, SIDE, places},
    suspect::Suspect,
};
use crate::{
    analysis::{Analysis, Obstacle, Step},
    board::{Board, Colour, Tile, Tilt},
    budget::Budget,
    rules::slide,
};

/// A test set has several boards with each. They sort by how much they matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Trait {
    /// The optimal moves, with all from 13 to 19 as 13, and so on by doublings.
    Moves(usize),
    Exposes(Mistake),
    Unsolvable(Reason),
    /// The rows and columns, each as 3, 4 or 10, or 0 for any other.
    Shape(usize, usize),
    /// The only shortest solution has a tilt of this kind.
    Needs(Event, Tilt),
    /// Both marbles can drop this way, this one first, sooner than red can alone.
    BothDrop(Tilt, Colour),
    /// The marbles start side by side, with blue this way from red.
    StartTouching(Tilt),
    /// The hole is against these outer walls: the top or bottom, and the left or right.
    HoleAt(Option<Tilt>, Option<Tilt>),
    /// Its first tilt, on a board that takes exactly the limit.
    AtLimit(Tilt),
    /// A form of a mistake other than its first.
    ExposesForm(Mistake, usize),
    /// One of the boards that are built to leave a search no choice.
    Corridor(usize),
    /// The states, by doublings, for arrays that are too small.
    States(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Reason {
    NothingMoves,
    SealedOff,
    BlueFollows,
    EveryMoveLoses,
    BlueInTheWay,
    NeverReached,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Event {
    OnlyOneRolls(Colour),
    /// They end in line, with this one in front.
    Queue(Colour),
    /// A marble rolls as far as any can.
    LongestRoll,
    /// It undoes the direction of the tilt before.
    TurnBack,
    /// Red rests where it has been before.
    RedReturns,
    /// Red rests where blue started.
    RedOnBluesStart,
    Win,
    /// Red drops while blue is in the same row or column.
    WinInLine,
}

/// The traits that name a mistake, each with the suspects that must all be wrong on a board.
pub(super) fn exposures() -> Vec<(Trait, Vec<Suspect>)> {
    let mut exposures = Vec::new();
    for mistake in Mistake::ALL {
        let forms = Suspect::forms(&[mistake]).into_iter();
        if mistake.depends_on_order() {
            exposures.push((Trait::Exposes(mistake), forms.step_by(5).collect()));
        } else {
            exposures.extend(forms.enumerate().map(|(form, suspect)| match form {
                0 => (Trait::Exposes(mistake), vec![suspect]),
                _ => (Trait::ExposesForm(mistake, form), vec![suspect]),
            }));
        }
    }
    exposures
}

/// A board's other traits.
pub(super) fn traits(board: &Board, problem: Problem) -> Vec<Trait> {
    let budget = Budget::on_one_thread(usize::MAX);
    let analysis = Analysis::of(board, budget).expect("a classic board has few states");
    let extreme = |side| if [3, 4, SIDE].contains(&side) { side } else { 0 };
    let moves = analysis.optimal_moves();
    let counted = moves.filter(|&moves| moves <= problem.move_limit());
    let mut traits = vec![Trait::States(analysis.states().ilog2())];
    traits.extend(
        moves.map(|moves| Trait::Moves(if moves <= 12 { moves } else { 13 + (moves / 20) })),
    );
    traits.extend(analysis.obstacle().map(|obstacle| Trait::Unsolvable(reason(obstacle))));
    traits.extend(both_drop(&analysis));
    // The rest can only show in the answer if there is one.
    if let Some(solution) = analysis.solution().filter(|_| counted.is_some()) {
        traits.extend([
            Trait::Shape(extreme(board.rows()), extreme(board.cols())),
            hole_place(board),
        ]);
        let (red, blue) = places(&board.position());
        let touches = |tilt: &Tilt| board.terrain().step(red, *tilt) == Some(blue);
        traits.extend(Tilt::ALL.into_iter().find(touches).map(Trait::StartTouching));
        if solution.len() == MOVES {
            traits.push(Trait::AtLimit(solution[0]));
        }
        if analysis.optimal_solutions() == Some(1) {
            traits.extend(events(&analysis, &solution));
        }
    }
    traits.sort();
    traits.dedup();
    traits
}

fn reason(obstacle: Obstacle) -> Reason {
    match obstacle {
        Obstacle::NothingMoves => Reason::NothingMoves,
        Obstacle::RedSealedOff(_) => Reason::SealedOff,
        Obstacle::BlueFollowsRed => Reason::BlueFollows,
        Obstacle::EveryMoveLoses => Reason::EveryMoveLoses,
        Obstacle::BlueInTheWay => Reason::BlueInTheWay,
        _ => Reason::NeverReached,
    }
}

fn hole_place(board: &Board) -> Trait {
    let hole = board.cells(Tile::Hole).next().expect("a classic board has one");
    let side = |at: usize, size: usize, [first, last]: [Tilt; 2]| match at {
        1 => Some(first),
        _ if at == size - 2 => Some(last),
        _ => None,
    };
    Trait::HoleAt(
        side(hole.row(), board.rows(), [Tilt::Up, Tilt::Down]),
        side(hole.col(), board.cols(), [Tilt::Left, Tilt::Right]),
    )
}

fn both_drop(analysis: &Analysis) -> Vec<Trait> {
    let graph = analysis.graph();
    let soon = analysis.optimal_moves().map_or(MOVES, |moves| moves.min(MOVES + 1) - 1);
    let mut traits = Vec::new();
    for state in graph.states().take_while(|&state| graph.depth_of(state) < soon) {
        for (tilt, _) in graph.moves(state).filter(|&(_, target)| target == graph.lost_node()) {
            let after = slide(analysis.board(), &graph.position(state), tilt);
            if let [first, _] = after.dropped().collect::<Vec<_>>()[..] {
                traits.push(Trait::BothDrop(tilt, first));
            }
        }
    }
    traits
}

fn events(analysis: &Analysis, solution: &[Tilt]) -> Vec<Trait> {
    let (board, terrain) = (analysis.board(), analysis.board().terrain());
    let (red_start, blue_start) = places(&board.position());
    let mut red_places = vec![red_start];
    let mut last_step = 0;
    let mut traits = Vec::new();
    for Step { tilt, from, slide, .. } in analysis.replay(solution) {
        let (red_before, blue_before) = places(&analysis.graph().position(from));
        let (red, blue) = places(&slide.position);
        let step = tilt.step(board.cols());
        let (red_cell, blue_cell) = (terrain.cell(red_before), terrain.cell(blue_before));
        let is_in_line = if step.abs() == 1 {
            red_cell.row() == blue_cell.row()
        } else {
            red_cell.col() == blue_cell.col()
        };
        let has_won = slide.drops(Colour::Red);
        let events = [
            (blue == blue_before, Event::OnlyOneRolls(Colour::Red)),
            (red == red_before, Event::OnlyOneRolls(Colour::Blue)),
            (blue.wrapping_add_signed(step) == red, Event::Queue(Colour::Red)),
            (red.wrapping_add_signed(step) == blue, Event::Queue(Colour::Blue)),
            (
                !has_won && red.abs_diff(red_before) == (SIDE - 3) * step.unsigned_abs(),
                Event::LongestRoll,
            ),
            (step == -last_step, Event::TurnBack),
            (red != red_before && red_places.contains(&red), Event::RedReturns),
            (red == blue_start, Event::RedOnBluesStart),
            (has_won, Event::Win),
            (has_won && is_in_line, Event::WinInLine),
        ];
        traits.extend(
            events
                .into_iter()
                .filter(|&(happens, _)| happens)
                .map(|(_, event)| Trait::Needs(event, tilt)),
        );
        red_places.push(red);
        last_step = step;
    }
    traits
}
