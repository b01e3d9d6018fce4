//! The columns that a table of boards can have.

use std::{mem, ptr};

use crate::{
    analysis::{FIELDS, Field, Formula, Value, ValueKind},
    board::Board,
};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Column {
    // These columns say where in a file a board came from, and why it could not be measured.
    File,
    Board,
    Line,
    Error,
    Title,
    // These describe the edit that produced a board, and its effect on the number of moves.
    Edit,
    Cell,
    ToCell,
    Change,
    // These give the cells in which the marbles start.
    Red,
    Blue,
    // These belong to a row of a census.
    Boards,
    Example,
    // These belong to a level of an audit.
    Level,
    Rank,
    Placed,
    Players,
    Solved,
    Seconds,
    Surprise,
    WrongTurn,
    WrongTurnPlayers,
    // The remaining columns depend only on the board.
    Layout,
    /// The board in the judge format, for tables that are written as boards.
    Text,
    /// A field of the summary.
    Field(&'static Field),
    IdlePieces,
    Canonical,
    Trick,
    Explanation,
}

impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Field(one), Self::Field(other)) => ptr::eq(*one, *other),
            _ => mem::discriminant(self) == mem::discriminant(other),
        }
    }
}

impl Column {
    /// The columns that any board can have, but that are not summary fields.
    const EXTRAS: [Self; 4] = [Self::IdlePieces, Self::Canonical, Self::Trick, Self::Explanation];

    pub fn name(self) -> &'static str {
        match self {
            Self::File => "file",
            Self::Board => "board",
            Self::Line => "line",
            Self::Error => "error",
            Self::Title => "title",
            Self::Edit => "edit",
            Self::Cell => "cell",
            Self::ToCell => "to_cell",
            Self::Change => "change",
            Self::Red => "red",
            Self::Blue => "blue",
            Self::Boards => "boards",
            Self::Example => "example",
            Self::Level => "level",
            Self::Rank => "rank",
            Self::Placed => "placed",
            Self::Players => "players",
            Self::Solved => "solved",
            Self::Seconds => "seconds",
            Self::Surprise => "surprise",
            Self::WrongTurn => "wrong_turn",
            Self::WrongTurnPlayers => "wrong_turn_players",
            Self::Layout => "layout",
            Self::Text => "text",
            Self::Field(field) => field.name,
            Self::IdlePieces => "idle_pieces",
            Self::Canonical => "canonical",
            Self::Trick => "trick",
            Self::Explanation => "explanation",
        }
    }

    pub fn kind(self) -> ValueKind {
        match self {
            Self::Field(field) => field.kind,
            Self::Board
            | Self::Line
            | Self::Change
            | Self::Boards
            | Self::IdlePieces
            | Self::Level
            | Self::Rank
            | Self::Players
            | Self::Seconds
            | Self::WrongTurnPlayers => ValueKind::Integer,
            Self::Solved | Self::Surprise => ValueKind::Fraction,
            Self::File
            | Self::Placed
            | Self::WrongTurn
            | Self::Error
            | Self::Title
            | Self::Edit
            | Self::Cell
            | Self::ToCell
            | Self::Red
            | Self::Blue
            | Self::Example
            | Self::Layout
            | Self::Text
            | Self::Canonical
            | Self::Trick
            | Self::Explanation => ValueKind::Text,
        }
    }

    /// Returns `board` as text in the form that this column uses, or [`Value::Absent`] if the
    /// column does not hold the text of a board.
    pub fn spell(self, board: &Board) -> Value {
        match self {
            Self::Layout | Self::Example => board.layout().into(),
            Self::Text => board.to_string().into(),
            Self::Canonical => board.canonical().into(),
            _ => Value::Absent,
        }
    }

    /// Returns whether the column depends only on the board, and is sure to have the same value for
    /// all its rotations and mirror images.
    pub fn is_symmetric(self) -> bool {
        match self {
            Self::Field(field) => !matches!(field.name, "rows" | "cols" | "solution"),
            _ => matches!(self, Self::IdlePieces | Self::Canonical),
        }
    }

    /// Returns whether the column is a figure of the graph that tends to grow with difficulty.
    pub fn measures_difficulty(self) -> bool {
        let Self::Field(field) = self else { return false };
        let grows_with_ease = matches!(field.name, "optimal_solutions" | "random_win");
        field.needs_graph() && field.kind.is_numeric() && !grows_with_ease
    }

    /// Returns roughly how long the column takes to compute, as a multiple of the time to build the
    /// board's graph.
    pub fn cost(self) -> f64 {
        match (self, self.name()) {
            (_, "explanation") => 15.0,
            (_, "player_moves" | "idle_pieces") => 6.0,
            (_, "trick") => 3.0,
            (Self::Field(Field { formula: Formula::Marbles(_) | Formula::Measure(_), .. }), _) => {
                1.0
            }
            (_, "pattern" | "canonical") => 1.0,
            _ => 0.0,
        }
    }

    fn fields() -> impl Iterator<Item = Self> {
        FIELDS.iter().map(Self::Field)
    }

    /// Returns the column of the summary field called `name`. Panics if there is no such field.
    pub fn field(name: &str) -> Self {
        Self::Field(Field::named(name).expect("it is a summary field"))
    }

    /// Returns whether the name `all` includes this column.
    fn is_in_all(self) -> bool {
        !matches!(
            self,
            Self::Title | Self::IdlePieces | Self::Canonical | Self::Trick | Self::Explanation
        )
    }

    /// Returns the columns of a table of boards that were read from files.
    pub fn of_packs() -> Vec<Self> {
        let origin = [Self::File, Self::Board, Self::Line, Self::Layout, Self::Error];
        itertools::chain!(origin, Self::fields(), [Self::Title], Self::EXTRAS).collect()
    }

    /// Returns the columns that depend only on the board.
    pub fn of_boards() -> Vec<Self> {
        [Self::Layout].into_iter().chain(Self::fields()).chain(Self::EXTRAS).collect()
    }

    /// Returns the column of `among` that is called `name`, or an error that lists those columns.
    pub fn find(name: &str, among: &[Self]) -> Result<Self, String> {
        let found = among.iter().find(|column| column.name() == name.trim());
        found
            .copied()
            .ok_or_else(|| format!("there is no column {:?}; {}", name.trim(), Self::list(among)))
    }

    /// Returns the columns of `among` for the comma-separated `names`. The name `all` stands for
    /// the columns that [`is_in_all`](Self::is_in_all) accepts, except those that are also named.
    pub fn find_all(names: &str, among: &[Self]) -> Result<Vec<Self>, String> {
        let names = || names.split(',').map(str::trim);
        let is_added =
            |column: &&Self| column.is_in_all() && names().all(|name| name != column.name());
        let mut columns = Vec::new();
        for name in names() {
            match name {
                "all" => columns.extend(among.iter().filter(is_added)),
                _ => columns.push(Self::find(name, among)?),
            }
        }
        Ok(columns)
    }

    /// Returns the part of an error message that lists `columns`.
    pub fn list(columns: &[Self]) -> String {
        let names: Vec<&str> = columns.iter().map(|column| column.name()).collect();
        format!("the columns are {}", names.join(", "))
    }
}
