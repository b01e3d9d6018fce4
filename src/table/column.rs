//! The columns of every table.

use std::{mem, ptr};

use crate::{
    analysis::{FIELDS, Field, Formula, Value, ValueKind},
    board::Board,
};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Column {
    // Where a board of a pack came from.
    File,
    Board,
    Line,
    Error,
    Title,
    // How an edited board came about.
    Edit,
    Cell,
    ToCell,
    Change,
    // Where the marbles start.
    Red,
    Blue,
    // A row of a census.
    Boards,
    Example,
    // What any board tells by itself.
    Layout,
    /// The judge format, for tables that are written as boards.
    Text,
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
    /// The columns that any board can have, but that are no summary fields.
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
            Self::Board | Self::Line | Self::Change | Self::Boards | Self::IdlePieces => {
                ValueKind::Integer
            }
            Self::File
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

    /// It is absent unless the column is a way to write a board.
    pub fn spell(self, board: &Board) -> Value {
        match self {
            Self::Layout | Self::Example => board.layout().into(),
            Self::Text => board.to_string().into(),
            Self::Canonical => board.canonical().into(),
            _ => Value::Absent,
        }
    }

    /// Whether a board tells it by itself, and its rotations and mirror images tell the same.
    pub fn is_symmetric(self) -> bool {
        match self {
            Self::Field(field) => !matches!(field.name, "rows" | "cols" | "solution"),
            _ => matches!(self, Self::IdlePieces | Self::Canonical),
        }
    }

    /// About how long it takes, in units of building the board's graph.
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

    pub fn field(name: &str) -> Self {
        Self::Field(Field::named(name).expect("it is a summary field"))
    }

    /// Whether the name `all` includes this column.
    fn is_in_all(self) -> bool {
        !matches!(
            self,
            Self::Title | Self::IdlePieces | Self::Canonical | Self::Trick | Self::Explanation
        )
    }

    pub fn of_packs() -> Vec<Self> {
        let origin = [Self::File, Self::Board, Self::Line, Self::Layout, Self::Error];
        itertools::chain!(origin, Self::fields(), [Self::Title], Self::EXTRAS).collect()
    }

    pub fn of_boards() -> Vec<Self> {
        [Self::Layout].into_iter().chain(Self::fields()).chain(Self::EXTRAS).collect()
    }

    /// The error lists the columns.
    pub fn find(name: &str, among: &[Self]) -> Result<Self, String> {
        let found = among.iter().find(|column| column.name() == name.trim());
        found
            .copied()
            .ok_or_else(|| format!("there is no column {:?}; {}", name.trim(), Self::list(among)))
    }

    /// Names with commas between them. `all` adds those that are not named.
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

    pub fn list(columns: &[Self]) -> String {
        let names: Vec<&str> = columns.iter().map(|column| column.name()).collect();
        format!("the columns are {}", names.join(", "))
    }
}
