//! The traits of a classic board. A *trait* is a property that makes a board useful as a test case.

use super::{
    Mistake, Problem,
    problem::{MAX_SIDE, MOVE_LIMIT, marble_tiles},
    suspect::Suspect,
};
use crate::{
    analysis::{Analysis, Obstacle, Step},
    board::{Board, Colour, Tile, Tilt},
    budget::Budget,
    rules::slide,
};

/// A property that a test set should have several boards for. Traits sort with the most important
/// first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Trait {
    /// The length of the shortest solution. Lengths above 12 are binned: 13 stands for 13 to 19, 14
    /// for 20 to 39, 15 for 40 to 59, and so on.
    Moves(usize),
    /// A program with this mistake gets the board wrong.
    Exposes(Mistake),
    Unsolvable(Reason),
    /// The numbers of rows and columns. Each is 3, 4 or 10, or 0 for any other number.
    Shape(usize, usize),
    /// The board has only one shortest solution, in which the event happens on a tilt in this
    /// direction.
    Needs(Event, Tilt),
    /// This tilt can drop both marbles, with this colour first, within the move limit and sooner
    /// than any win.
    BothDrop(Tilt, Colour),
    /// The marbles start in adjoining cells, with blue in this direction from red.
    StartTouching(Tilt),
    /// The outer walls that the hole touches: first the top or bottom, then the left or right.
    HoleAt(Option<Tilt>, Option<Tilt>),
    /// The solution takes exactly 10 moves, and starts with this tilt.
    AtLimit(Tilt),
    /// A program with this form of the mistake gets the board wrong. `Exposes` covers form 0.
    ExposesForm(Mistake, usize),
    /// The board is the corridor with this index. Corridors leave a search no choice of states.
    Corridor(usize),
    /// The base-2 logarithm of the number of states, rounded down. It catches arrays that are too
    /// small.
    States(u32),
}

/// Why a board is unsolvable. This is a coarser form of [`Obstacle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Reason {
    NothingMoves,
    SealedOff,
    BlueFollows,
    EveryMoveLoses,
    BlueInTheWay,
    NeverReached,
}

/// Something that happens in one tilt of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Event {
    OnlyOneRolls(Colour),
    /// The marbles end in adjoining cells along the tilt, with this colour in front.
    EndTouching(Colour),
    /// Red rolls across the whole of the largest board, and does not drop.
    LongestRoll,
    /// The tilt is the opposite of the previous one.
    TurnBack,
    /// Red rolls to a cell where it has rested before.
    RedReturns,
    /// Red rests where blue started.
    RedOnBluesStart,
    Win,
    /// Red drops, and blue started the tilt in the row or column that red rolls along.
    WinInLine,
}

/// Returns the traits that name a mistake. A board has such a trait if all of the suspects paired
/// with that trait get the board wrong.
///
/// A mistake that depends on the order of tilts has one trait, with every fifth order as a suspect.
/// Any other mistake has one trait for each of its forms.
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

/// Returns the traits of `board` in order, except for `Corridor` and those from [`exposures`].
pub(super) fn traits(board: &Board, problem: Problem) -> Vec<Trait> {
    let budget = Budget::on_one_thread(usize::MAX);
    let analysis = Analysis::of(board, budget).expect("a classic board has few states");
    let extreme = |side| if [3, 4, MAX_SIDE].contains(&side) { side } else { 0 };
    let moves = analysis.optimal_moves();
    let within_limit = moves.filter(|&moves| moves <= problem.move_limit());
    let mut traits = vec![Trait::States(analysis.states().ilog2())];
    traits.extend(
        moves.map(|moves| Trait::Moves(if moves <= 12 { moves } else { 13 + (moves / 20) })),
    );
    traits.extend(analysis.obstacle().map(|obstacle| Trait::Unsolvable(reason(obstacle))));
    traits.extend(both_drop(&analysis));
    // The remaining traits can affect the answer only if there is a solution within the limit.
    if let Some(solution) = analysis.solution().filter(|_| within_limit.is_some()) {
        traits.extend([
            Trait::Shape(extreme(board.rows()), extreme(board.cols())),
            hole_trait(board),
        ]);
        let (red, blue) = marble_tiles(&board.position());
        let touches = |tilt: &Tilt| board.terrain().step(red, *tilt) == Some(blue);
        traits.extend(Tilt::ALL.into_iter().find(touches).map(Trait::StartTouching));
        if solution.len() == MOVE_LIMIT {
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

fn hole_trait(board: &Board) -> Trait {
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
    let max_moves =
        analysis.optimal_moves().map_or(MOVE_LIMIT, |moves| moves.min(MOVE_LIMIT + 1) - 1);
    let mut traits = Vec::new();
    for state in graph.states().take_while(|&state| graph.depth_of(state) < max_moves) {
        for (id, _) in graph.moves(state).filter(|&(_, target)| target == graph.lost_node()) {
            let tilt = id.tilt();
            let after = slide(analysis.board(), &graph.position(state), tilt);
            if let [first, _] = after.dropped().collect::<Vec<_>>()[..] {
                traits.push(Trait::BothDrop(tilt, first));
            }
        }
    }
    traits
}

/// Returns a [`Trait::Needs`] for each event in `solution`.
fn events(analysis: &Analysis, solution: &[Tilt]) -> Vec<Trait> {
    let (board, terrain) = (analysis.board(), analysis.board().terrain());
    let (red_start, blue_start) = marble_tiles(&board.position());
    let mut red_stops = vec![red_start];
    let mut last_step = 0;
    let mut traits = Vec::new();
    for Step { tilt, from, slide, .. } in analysis.replay(solution) {
        let (red_before, blue_before) = marble_tiles(&analysis.graph().position(from));
        let (red, blue) = marble_tiles(&slide.position);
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
            (blue.wrapping_add_signed(step) == red, Event::EndTouching(Colour::Red)),
            (red.wrapping_add_signed(step) == blue, Event::EndTouching(Colour::Blue)),
            (
                !has_won && red.abs_diff(red_before) == (MAX_SIDE - 3) * step.unsigned_abs(),
                Event::LongestRoll,
            ),
            (step == -last_step, Event::TurnBack),
            (red != red_before && red_stops.contains(&red), Event::RedReturns),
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
        red_stops.push(red);
        last_step = step;
    }
    traits
}
