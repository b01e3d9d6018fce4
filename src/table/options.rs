//! The options of a table.

use super::Table;
use crate::{
    analysis::Settings,
    error::Error,
    options::{Advice, Options, Spec},
};

const COLUMNS: Spec =
    Spec::new("columns", "A,B", "The columns to compute and print; `all` can be among them");
const REVERSE: Spec = Spec::switch("reverse", "Sort with the largest first");
const DISTINCT: Spec = Spec::switch(
    "distinct",
    "Keep only the first of any boards that are rotations or mirror images of one another",
);

#[doc(hidden)]
impl Table {
    pub const WHERE: Spec = Spec::new(
        "where",
        "CONDITION",
        r#"Keep the rows that meet a condition, such as "optimal_moves >= 10"; repeat it to require several"#,
    )
    .repeatable();
    pub const SORT: Spec = Spec::new(
        "sort",
        "COLUMN",
        "Sort the rows by a column, shown or not, with the smallest first",
    );

    /// The options of every table.
    pub const OPTIONS: &[Spec] = &[COLUMNS, Self::WHERE, Self::SORT, REVERSE];
    /// The additional options of a table of boards, apart from those of [`Settings`].
    pub const BOARD_OPTIONS: &[Spec] = &[DISTINCT];

    /// Applies the values in `options` of [`OPTIONS`](Self::OPTIONS),
    /// [`BOARD_OPTIONS`](Self::BOARD_OPTIONS) and the options of [`Settings`].
    pub fn with_options(mut self, options: &Options) -> Result<Self, Error> {
        self = options.apply(&Self::WHERE, self, Self::filter)?;
        self = options.apply(&COLUMNS, self, Self::columns)?;
        self = options.apply(&Self::SORT, self, Self::sort)?;
        self.reverse |= options.is_on(&REVERSE)?;
        self.distinct |= options.is_on(&DISTINCT)?;
        self.settings = Settings::from_options(options)?;
        if self.reverse && self.sort.is_none() {
            let help = Advice::with("choose a column to sort by", &[Self::SORT.name]);
            return Err(REVERSE.refuse("there is no order to reverse").with_help(help));
        }
        Ok(self)
    }
}
