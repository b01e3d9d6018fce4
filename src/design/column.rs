//! The columns of `batch` and `what-if`.

use crate::analysis::{FIELDS, Field, ValueKind};

#[derive(Clone, Copy)]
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
    // What any board tells by itself.
    Layout,
    Field(&'static Field),
    IdlePieces,
    Canonical,
}

impl Column {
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
            Self::Layout => "layout",
            Self::Field(field) => field.name,
            Self::IdlePieces => "idle_pieces",
            Self::Canonical => "canonical",
        }
    }

    pub fn kind(self) -> ValueKind {
        match self {
            Self::Field(field) => field.kind,
            Self::Board | Self::Line | Self::Change | Self::IdlePieces => ValueKind::Number,
            Self::File
            | Self::Error
            | Self::Title
            | Self::Edit
            | Self::Cell
            | Self::ToCell
            | Self::Layout
            | Self::Canonical => ValueKind::Text,
        }
    }

    fn fields() -> impl Iterator<Item = Self> {
        FIELDS.iter().map(Self::Field)
    }

    /// What `--columns all` stands for.
    pub fn all() -> Vec<Self> {
        [Self::File, Self::Board, Self::Line, Self::Layout, Self::Error]
            .into_iter()
            .chain(Self::fields())
            .collect()
    }

    pub fn of_packs() -> Vec<Self> {
        [Self::all(), vec![Self::Title, Self::IdlePieces, Self::Canonical]].concat()
    }

    pub fn of_boards() -> Vec<Self> {
        [Self::Layout]
            .into_iter()
            .chain(Self::fields())
            .chain([Self::IdlePieces, Self::Canonical])
            .collect()
    }

    pub fn of_edits() -> Vec<Self> {
        [vec![Self::Edit, Self::Cell, Self::ToCell, Self::Change], Self::of_boards()].concat()
    }

    /// The error lists the columns.
    pub fn find(name: &str, among: &[Self]) -> Result<Self, String> {
        let found = among.iter().find(|column| column.name() == name.trim());
        found
            .copied()
            .ok_or_else(|| format!("there is no column {:?}; {}", name.trim(), Self::list(among)))
    }

    /// Names with commas between them.
    pub fn find_all(names: &str, among: &[Self]) -> Result<Vec<Self>, String> {
        names.split(',').map(|name| Self::find(name, among)).collect()
    }

    pub fn list(columns: &[Self]) -> String {
        let names: Vec<&str> = columns.iter().map(|column| column.name()).collect();
        format!("the columns are {}", names.join(", "))
    }
}
