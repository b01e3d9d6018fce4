//! `tiltgraph completions`: prints a completion script for a shell.

use std::io::Write;

use super::EndHelp;
use crate::cli::{Context, failure::Failure};

const EXAMPLES: &str = "\
Examples:
  source <(tiltgraph completions bash)
  tiltgraph completions fish > ~/.config/fish/completions/tiltgraph.fish";

#[derive(clap::Args)]
#[command(end_help_with = EXAMPLES)]
pub struct Completions {
    /// The shell to write the script for
    shell: clap_complete::Shell,
}

impl Completions {
    pub(in crate::cli) fn run(
        &self,
        context: &Context,
        mut definition: clap::Command,
    ) -> Result<(), Failure> {
        // `clap_complete` panics if a write fails, so it writes to a buffer first.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "tiltgraph", &mut script);
        let mut out = context.console.stdout();
        out.write_all(&script)?;
        Ok(out.flush()?)
    }
}
