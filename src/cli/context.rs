//! What every command works with.

use super::console::Console;
use crate::{limits::Budget, runner::Runner};

pub(super) struct Context<'a> {
    pub console: &'a Console,
    pub budget: Budget<'a>,
}

impl Context<'_> {
    pub fn runner(&self) -> Runner<'_> {
        Runner { budget: self.budget, done: &self.console.boards }
    }
}
