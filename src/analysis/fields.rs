//! The fields of the summary, in one table that the JSON, CSV, text and HTML outputs all read.

use std::fmt;

use super::{
    Analysis, Value, ValueKind,
    player::{Precision, Unsolved},
};
use crate::options::Advice;
use crate::{
    board::{Board, Tile, letters},
    error::Error,
    support::memory,
};

/// The bytes per state that are enough for any measure, in addition to the graph itself. The
/// exception is `player_moves`, which checks for its own memory.
const MEASURING_BYTES: usize = 48;

#[derive(Debug)]
pub(crate) struct Field {
    pub name: &'static str,
    pub kind: ValueKind,
    pub formula: Formula,
}

/// How a field is computed. The variants differ in what the computation needs.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Formula {
    /// The field needs only the board.
    Board(fn(&Board) -> usize),
    /// The field is the move limit itself.
    MoveLimit,
    /// The field needs the graph and its distances.
    Graph(fn(&Analysis) -> Value),
    /// The field needs the graph, its distances and the board.
    Marbles(fn(&Analysis) -> Value),
    /// The field needs the graph, its distances and extra memory for each state.
    Measure(fn(&Analysis) -> Value),
}

const fn number(name: &'static str, formula: Formula) -> Field {
    Field { name, kind: ValueKind::Integer, formula }
}

const fn large_count(name: &'static str, formula: Formula) -> Field {
    Field { name, kind: ValueKind::LargeCount, formula }
}

const fn fraction(name: &'static str, formula: Formula) -> Field {
    Field { name, kind: ValueKind::Fraction, formula }
}

const fn flag(name: &'static str, formula: Formula) -> Field {
    Field { name, kind: ValueKind::Flag, formula }
}

const fn text(name: &'static str, formula: Formula) -> Field {
    Field { name, kind: ValueKind::Text, formula }
}

/// Every field of the summary. Users rely on the names and the order, so new fields go at the end.
pub(crate) static FIELDS: [Field; 30] = {
    use Formula::{Graph, Marbles, Measure, MoveLimit};
    [
        number("rows", Formula::Board(Board::rows)),
        number("cols", Formula::Board(Board::cols)),
        number("red_marbles", Formula::Board(|board| board.count(Tile::Red))),
        number("blue_marbles", Formula::Board(|board| board.count(Tile::Blue))),
        number("holes", Formula::Board(|board| board.count(Tile::Hole))),
        flag("solvable", Graph(|a| a.solvable().into())),
        number("optimal_moves", Graph(|a| a.optimal_moves().into())),
        text("solution", Graph(|a| a.solution_moves().map(|moves| a.graph().spell(moves)).into())),
        large_count(
            "optimal_solutions",
            Measure(|a| a.optimal_solutions().map_or(Value::Huge, Value::Count)),
        ),
        number("states", Graph(|a| a.states().into())),
        number("transitions", Graph(|a| a.transitions().into())),
        number("dead_ends", Graph(|a| a.dead_ends().into())),
        number("trap_moves", Graph(|a| a.trap_moves().into())),
        number("losing_moves", Graph(|a| a.losing_moves().into())),
        number("max_depth", Graph(|a| a.max_depth().into())),
        number("max_distance", Graph(|a| a.max_distance().into())),
        number("move_limit", MoveLimit),
        flag("within_limit", Graph(|a| a.within_limit().into())),
        number("components", Measure(|a| a.components().into())),
        number("bottlenecks", Measure(|a| a.bottlenecks().into())),
        fraction("random_win", Measure(|a| a.random_win().into())),
        fraction("player_moves", Measure(|a| a.player_value(Precision::SixDigits))),
        number("thin_walls", Formula::Board(|board| board.thin_walls().count())),
        number("targets", Formula::Board(|board| board.targets().count())),
        number("stars", Formula::Board(|board| board.stars().count())),
        number("walls", Formula::Board(Board::inner_wall_count)),
        number("assists", Marbles(|a| a.assists().into())),
        number("splits", Marbles(|a| a.splits().into())),
        number("risky_steps", Graph(|a| a.risky_steps().into())),
        text("pattern", Graph(|a| a.pattern().map(|tilts| letters(&tilts)).into())),
    ]
};

impl Field {
    pub fn named(name: &str) -> Option<&'static Self> {
        FIELDS.iter().find(|field| field.name == name)
    }

    pub fn needs_graph(&self) -> bool {
        !matches!(self.formula, Formula::Board(_) | Formula::MoveLimit)
    }

    pub fn needs_board(&self) -> bool {
        matches!(self.formula, Formula::Board(_) | Formula::Marbles(_))
    }

    pub fn value(&self, analysis: &Analysis) -> Value {
        match self.formula {
            Formula::Graph(get) | Formula::Marbles(get) | Formula::Measure(get) => get(analysis),
            Formula::Board(get) => analysis.board_if_any().map(get).into(),
            Formula::MoveLimit => analysis.move_limit().into(),
        }
    }

    /// Returns the field's value for `board`, or [`Value::Absent`] if the field needs the graph.
    pub fn value_without_graph(&self, board: &Board, move_limit: usize) -> Value {
        match self.formula {
            Formula::Board(get) => get(board).into(),
            Formula::MoveLimit => move_limit.into(),
            Formula::Graph(_) | Formula::Marbles(_) | Formula::Measure(_) => Value::Absent,
        }
    }
}

/// The reason why a measure is reported as absent although it has a value. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Omission {
    /// `optimal_solutions` exceeds `u64::MAX`.
    SolutionsPastRange,
    /// `random_win` is too small for an `f64`, or did not converge under a move limit of over 100
    /// million.
    RandomWinPastRange,
    /// `player_moves` needs a higher [budget](Analysis::with_player_budget).
    PlayerPastBudget,
    /// `player_moves` is too large for an `f64`.
    PlayerPastRange,
    /// `trick` depends on the board without its blue marbles, which has too many states.
    TrickPastBudget,
}

impl Analysis {
    /// Returns the name and value of each field of `summary.json`. For a [`Game`](crate::Game), the
    /// fields that need a board are left out. For a [`Puzzle`](crate::Puzzle), so is `pattern`.
    pub fn summary(&self) -> Vec<(&'static str, Value)> {
        let has_board = self.board_if_any().is_some();
        let fields = FIELDS.iter().filter(|field| has_board || !field.needs_board());
        let fields = fields.filter(|field| self.graph.has_tilts() || field.name != "pattern");
        fields.map(|field| (field.name, field.value(self))).collect()
    }

    /// Checks that there is enough memory for the measures and pictures, which cannot report a
    /// failed allocation themselves.
    ///
    /// # Errors
    ///
    /// Returns [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the system refuses that memory.
    #[doc(hidden)]
    pub fn ensure_memory_to_measure(&self) -> Result<(), Error> {
        memory::ensure_memory(self.states(), MEASURING_BYTES)
    }

    /// Computes the slow measures in parallel. The values are the same as if each were asked for in
    /// turn.
    ///
    /// # Errors
    ///
    /// Returns [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the system refuses the memory that
    /// the measures need.
    pub fn measure_all(&self) -> Result<(), Error> {
        self.measure(Precision::SixDigits)
    }

    /// Computes the slow measures in parallel, but only to the digits that the summary's text shows.
    #[cfg(feature = "cli")]
    pub(crate) fn measure_as_shown(&self) -> Result<(), Error> {
        self.measure(Precision::AsShown)
    }

    /// Computes the slow measures. At the same time, it computes each state's number of solutions and its
    /// shortest way from the start, which the threads that write the tables would otherwise wait for.
    #[cfg(feature = "cli")]
    pub(crate) fn measure_for_tables(&self) -> Result<(), Error> {
        self.ensure_memory_to_measure()?;
        let for_each_state = || (self.solutions_from(crate::graph::START), self.ways_in());
        rayon::join(|| self.measure_all(), for_each_state).0
    }

    /// Returns `player_moves` for a text. Only the digits that [`rounded`] shows are sure to be right.
    ///
    /// [`rounded`]: crate::support::wording::rounded
    pub(crate) fn shown_player_moves(&self) -> Value {
        self.player_value(Precision::AsShown)
    }

    fn player_value(&self, precision: Precision) -> Value {
        match self.player_result(precision) {
            Some(Ok(moves)) => moves.into(),
            Some(Err(Unsolved::PastRange)) => Value::Huge,
            Some(Err(Unsolved::PastBudget)) | None => Value::Absent,
        }
    }

    fn measure(&self, precision: Precision) -> Result<(), Error> {
        self.ensure_memory_to_measure()?;
        rayon::scope(|scope| {
            scope.spawn(|_| _ = self.components());
            scope.spawn(|_| _ = self.optimal_solutions());
            scope.spawn(|_| _ = self.bottlenecks());
            scope.spawn(|_| _ = self.trap_moves());
            scope.spawn(|_| _ = self.player_result(precision));
        });
        self.random_win();
        Ok(())
    }

    /// Returns the reason for each omitted measure, among those that have been asked for so far.
    pub fn omissions(&self) -> Vec<Omission> {
        let mut omissions = Vec::new();
        if self.solutions_from_start.get() == Some(&None) {
            omissions.push(Omission::SolutionsPastRange);
        }
        if self.random_win.get() == Some(&None) {
            omissions.push(Omission::RandomWinPastRange);
        }
        match self.player_moves.get().or(self.shown_player_moves.get()) {
            Some(Err(Unsolved::PastBudget)) => omissions.push(Omission::PlayerPastBudget),
            Some(Err(Unsolved::PastRange)) => omissions.push(Omission::PlayerPastRange),
            Some(Ok(_)) | None => {}
        }
        if self.trick.get() == Some(&None) {
            omissions.push(Omission::TrickPastBudget);
        }
        omissions
    }
}

impl Omission {
    /// Returns the message for this omission, with the option that would restore the measure if
    /// there is one.
    #[doc(hidden)]
    pub fn advice(self) -> Advice {
        match self {
            Self::SolutionsPastRange => {
                "optimal_solutions is absent: the count is past 2^64-1".into()
            }
            Self::RandomWinPastRange => {
                "random_win is absent: the chance is too small for a 64-bit float".into()
            }
            Self::PlayerPastBudget => Advice::with(
                "player_moves is absent: computing it takes more work than is allowed, so allow more",
                &["player_budget"],
            ),
            Self::TrickPastBudget => {
                "trick is absent: without its blue marbles the board has too many states".into()
            }
            Self::PlayerPastRange => {
                "player_moves is absent: the value is too large for a 64-bit float".into()
            }
        }
    }
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.advice().text)
    }
}
