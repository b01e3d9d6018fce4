//! The options that change how a board is measured.

use super::Analysis;
use crate::{
    error::Error,
    options::{Options, Spec, parse::number},
};

const PLAYER_BUDGET: Spec = Spec::new(
    "player_budget",
    "N",
    "Allow N times the usual work for computing player_moves on a large graph",
)
.default(|| Settings::default().player_budget.to_string());

/// The settings that a user can choose for the measures.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The number of moves that `within_limit` and `random_win` allow.
    pub(crate) move_limit: usize,
    /// The work that `player_moves` may take, as a multiple of the default.
    pub(crate) player_budget: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { move_limit: Analysis::DEFAULT_MOVE_LIMIT, player_budget: 1 }
    }
}

impl Settings {
    pub(crate) const MOVE_LIMIT: Spec = Spec::new(
        "move_limit",
        "K",
        "The number of moves that within_limit and random_win allow; the graph is always explored in full",
    )
    .default(|| Self::default().move_limit.to_string());

    /// The options that [`from_options`](Self::from_options) reads.
    pub const OPTIONS: &[Spec] = &[Self::MOVE_LIMIT, PLAYER_BUDGET];

    /// Reads the settings from `options` and checks them. A setting that is not given takes its
    /// default.
    pub fn from_options(options: &Options) -> Result<Self, Error> {
        let usual = Self::default();
        let move_limit = options.get(&Self::MOVE_LIMIT, number(0..=1000))?;
        let player_budget = options.get(&PLAYER_BUDGET, number(0..=u64::MAX))?;
        Ok(Self {
            move_limit: move_limit.unwrap_or(usual.move_limit),
            player_budget: player_budget.unwrap_or(usual.player_budget),
        })
    }
}
