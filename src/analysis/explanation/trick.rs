//! The one idea that a board's solution rests on.

use std::{cmp::Ordering, fmt};

use super::Explainer;
use crate::{analysis::Analysis, board::Colour};

/// The kind of idea that solves a board. A board has the first of these that applies.
///
/// An *assist* is a tilt on which one marble stops another, and so brings a goal within that
/// marble's reach. [`Analysis::assists`] counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Trick {
    /// Getting both marbles into place at once takes far more moves than getting either there alone.
    /// This applies if one marble must stop the other, or if each colour has a target.
    Timing,
    /// The board needs several assists, or one whose stopping marble must itself be stopped first.
    Chain,
    /// The board needs one assist.
    Assist,
    /// The solution would be shorter without the blue marbles.
    Clearance,
    /// The solution would be longer, or impossible, without the blue marbles.
    Shortcut,
    /// Some stars must be collected before others.
    Order,
    /// The board is only a matter of finding the way.
    Route,
}

impl Trick {
    /// Every trick, in the order in which they are tried.
    pub const ALL: &[Self] = &[
        Self::Timing,
        Self::Chain,
        Self::Assist,
        Self::Clearance,
        Self::Shortcut,
        Self::Order,
        Self::Route,
    ];

    /// Returns the name of the trick, as the `trick` column prints it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Timing => "timing",
            Self::Chain => "chain",
            Self::Assist => "assist",
            Self::Clearance => "clearance",
            Self::Shortcut => "shortcut",
            Self::Order => "order",
            Self::Route => "route",
        }
    }
}

impl fmt::Display for Trick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Analysis {
    /// Returns the board's trick, or `None` for an unsolvable board and for a
    /// [`Game`](crate::Game).
    ///
    /// The result is also `None`, with an [`Omission`](crate::Omission), if the trick depends on
    /// the board without its blue marbles and that board has too many states to search.
    pub fn trick(&self) -> Option<Trick> {
        self.board_if_any().filter(|_| self.solvable())?;
        *self.trick.get_or_init(|| Explainer::new(self).trick())
    }
}

impl Explainer<'_> {
    fn trick(&self) -> Option<Trick> {
        let key = self.key_assist();
        let has_footholds = key.as_ref().is_some_and(|key| !key.footholds.is_empty());
        Some(match self.assists {
            _ if self.timing(key.as_ref()).is_some() => Trick::Timing,
            2.. => Trick::Chain,
            1 if has_footholds => Trick::Chain,
            1 => Trick::Assist,
            0 => match self.length_without_blue()? {
                Ordering::Less => Trick::Clearance,
                Ordering::Greater => Trick::Shortcut,
                Ordering::Equal if self.star_orders().is_empty() => Trick::Route,
                Ordering::Equal => Trick::Order,
            },
        })
    }

    /// Compares the length of the solution without the blue marbles to its length with them, or
    /// returns `None` if the search gives up. Blue marbles that have targets cannot be removed,
    /// which counts as `Equal`.
    fn length_without_blue(&self) -> Option<Ordering> {
        if self.analysis.board().has_targets_for(Colour::Blue) {
            return Some(Ordering::Equal);
        }
        let without = self.analysis.solution_without_blue()?;
        Some(without.map_or(usize::MAX, <[_]>::len).cmp(&self.steps.len()))
    }
}
