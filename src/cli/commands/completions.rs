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
    /// The shell that will read it
    shell: clap_complete::Shell,
}

impl Completions {
    pub(in crate::cli) fn run(
        &self,
        context: &Context,
        mut definition: clap::Command,
    ) -> Result<(), Failure> {
        // The generator panics if a write fails, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "tiltgraph", &mut script);
        let mut out = context.console.stdout();
        out.write_all(&script)?;
        Ok(out.flush()?)
    }
}
