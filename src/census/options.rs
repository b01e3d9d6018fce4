//! The options of a census.

use super::{Survey, survey::DEFAULT_COLUMNS};
use crate::{
    analysis::Settings,
    error::Error,
    family::Family,
    options::{Advice, Options, Spec, parse::number},
    table::Table,
};

const BY: Spec =
    Spec::new("by", "A,B", "The columns to count by").default(|| DEFAULT_COLUMNS.join(","));
const MAX_BOARDS: Spec = Spec::new(
    "max_boards",
    "N",
    "Refuse a family of more than N boards [default: 1e12, or as many as would take a day]",
);

#[doc(hidden)]
impl Survey {
    /// The options of a census, in addition to those of its [`Family`] and its [`Table`].
    pub const OPTIONS: &[Spec] = &[BY, MAX_BOARDS, Settings::MOVE_LIMIT];

    /// Reads and checks `options`, and returns the survey and the table for its rows. If `shard`
    /// holds a shard's number and the number of shards, the survey does only that
    /// [shard](Self::shard) of the work.
    pub fn from_options(
        options: &Options,
        shard: Option<(u32, u32)>,
    ) -> Result<(Self, Table), Error> {
        let mut survey = Self::new(Family::from_options(options, None)?);
        survey = options.apply(&BY, survey, Self::by)?;
        survey = options.apply(&Table::WHERE, survey, Self::filter)?;
        survey = survey.move_limit(Settings::from_options(options)?.move_limit);
        if let Some((number, shards)) = shard {
            survey = survey.shard(number, shards)?;
        }
        survey.check(options.get(&MAX_BOARDS, number(1..=u64::MAX))?).map_err(|error| {
            let fits_u64 = survey.family.boards().is_some_and(|boards| boards <= u64::MAX.into());
            error.with_help(if fits_u64 {
                Advice::with("narrow the family, or allow more boards", &[MAX_BOARDS.name])
            } else {
                Advice::with("narrow the family", &["walls", "hole"])
            })
        })?;
        let table = survey.table().with_options(&options.without(&Table::WHERE))?;
        Ok((survey, table))
    }
}
