//! The columns of `batch`: where a board came from, then the summary fields.

use super::{failure::Failure, pack::Item};
use crate::{
    analysis::{Analysis, FIELDS, Field, Source, Value},
    board::Board,
    error::Error,
    graph::{Budget, StateGraph},
};

#[derive(Clone, Copy)]
pub(super) enum Column {
    File,
    Board,
    Line,
    Layout,
    Error,
    Field(&'static Field),
}

impl Column {
    pub fn all() -> impl Iterator<Item = Self> {
        let places = [Self::File, Self::Board, Self::Line, Self::Layout, Self::Error];
        places.into_iter().chain(FIELDS.iter().map(Self::Field))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::File => "file",
            Self::Board => "board",
            Self::Line => "line",
            Self::Layout => "layout",
            Self::Error => "error",
            Self::Field(field) => field.name,
        }
    }

    pub fn parse(name: &str) -> Result<Self, String> {
        Self::all().find(|column| column.name() == name.trim()).ok_or_else(|| {
            let known: Vec<_> = Self::all().map(Self::name).collect();
            format!("there is no column {name:?}; the columns are {}", known.join(", "))
        })
    }

    /// Names with commas between them, or `all`.
    pub fn parse_list(names: &str) -> Result<Columns, String> {
        if names == "all" {
            return Ok(Columns(Self::all().collect()));
        }
        names.split(',').map(Self::parse).collect::<Result<_, _>>().map(Columns)
    }
}

#[derive(Clone)]
pub(super) struct Columns(pub Vec<Column>);

/// A row's values, and why any are absent.
pub(super) struct Figures {
    pub values: Vec<Value>,
    pub omissions: Vec<&'static str>,
}

impl Columns {
    /// Computes the summary fields among the columns, and nothing that they do not need.
    pub fn measure(
        &self,
        board: &Board,
        move_limit: usize,
        budget: Budget,
    ) -> Result<Figures, Error> {
        let needs_graph = |column: &Column| {
            matches!(column, Column::Field(Field { source: Source::Graph(_), .. }))
        };
        let graph = self
            .0
            .iter()
            .any(needs_graph)
            .then(|| StateGraph::explore_within(board, budget))
            .transpose()?;
        let analysis = graph.map(|graph| Analysis::new(graph).with_move_limit(move_limit));
        let value = |column: &Column| match column {
            Column::Field(Field { source: Source::Board(get), .. }) => get(board).into(),
            Column::Field(Field { source: Source::MoveLimit, .. }) => move_limit.into(),
            Column::Field(Field { source: Source::Graph(get), .. }) => {
                analysis.as_ref().map(get).into()
            }
            Column::Layout => board.layout().into(),
            _ => Value::Absent,
        };
        let values = self.0.iter().map(value).collect();
        Ok(Figures {
            values,
            omissions: analysis.as_ref().map(Analysis::omissions).unwrap_or_default(),
        })
    }

    /// Adds where the board came from. A board that failed has empty figures.
    pub fn complete(&self, item: &Item, values: Result<Vec<Value>, Failure>) -> Vec<Value> {
        let (mut values, failure) = match values {
            Ok(values) => (values, None),
            Err(failure) => (vec![Value::Absent; self.0.len()], Some(failure)),
        };
        for (column, value) in self.0.iter().zip(&mut values) {
            match (column, &failure) {
                (Column::File, _) => *value = item.file.name.clone().into(),
                (Column::Board, _) => *value = item.number.into(),
                (Column::Line, _) => *value = item.entry.line.into(),
                (Column::Layout, Some(_)) => {
                    *value = item.entry.board.as_ref().ok().map(Board::layout).into()
                }
                (Column::Error, Some(failure)) => *value = failure.one_line().into(),
                _ => {}
            }
        }
        values
    }
}
