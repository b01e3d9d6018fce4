//! The identity of a census, which keeps the shards and saved progress of different censuses from
//! being mixed.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::analysis::Analysis;

/// The version of the method of counting. Shards and saved progress carry over to a later release
/// for as long as it stays the same. Raise it with any change to how a family is cut into units,
/// to their order, or to which board becomes a row's example.
pub(crate) const METHOD: u32 = 1;

/// Which boards a census counts, and by which method. The columns that it counts by are in the
/// header of its table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scope {
    /// The numbers of rows and columns of a board, outer wall included.
    pub size: [usize; 2],
    /// The fewest and the most inner walls. The next two fields are ranges in the same form.
    pub walls: [usize; 2],
    pub red: [usize; 2],
    pub blue: [usize; 2],
    /// The name of the hole's cell, if that is fixed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hole: Option<String>,
    /// The conditions on boards, each in its standard spelling, in alphabetical order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<String>,
    pub move_limit: usize,
    /// The value of [`METHOD`] in the release that did the counting.
    pub method: u32,
    /// The number of boards in the whole family.
    pub boards: u64,
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [walls, red, blue] = [self.walls, self.red, self.blue].map(|[least, most]| {
            if least == most { least.to_string() } else { format!("{least}..{most}") }
        });
        let [rows, cols] = self.size;
        write!(f, "the {rows}x{cols} boards with {walls} walls, {red} red and {blue} blue")?;
        if let Some(hole) = &self.hole {
            write!(f, ", the hole at {hole}")?;
        }
        for condition in &self.conditions {
            write!(f, ", where {condition}")?;
        }
        if self.move_limit != Analysis::DEFAULT_MOVE_LIMIT {
            write!(f, ", a move limit of {}", self.move_limit)?;
        }
        if self.method != METHOD {
            write!(f, ", counted by a release with another method")?;
        }
        Ok(())
    }
}
