//! `tiltgraph replay`: plays a sequence of tilts on one board, and explains each of them.

use super::EndHelp;
use crate::{
    Text, Tilt,
    cli::{Context, failure::Failure, one_board::BoardArgs},
};

const EXAMPLES: &str = "\
The last line starts with the verdict: optimal, won, lost, dead end or unfinished.

Examples:
  tiltgraph replay --example --moves DRUL
  tiltgraph replay level.txt --moves \"up, right, down\"";

#[derive(clap::Args)]
#[command(end_help_with = EXAMPLES)]
pub struct Replay {
    #[command(flatten)]
    input: BoardArgs,

    /// The tilts to play, written as D, L, R and U, as N, E, S and W, as words, or as arrows
    #[arg(long, value_name = "DRUL")]
    moves: String,
}

impl Replay {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let tilts = Tilt::sequence(&self.moves).map_err(|error| error.in_option("moves"))?;
        let chosen = self.input.read(context)?;
        let analysis = context.console.counting_states("measuring", || chosen.analyze(context))?;
        Text::game(&analysis, &tilts)?.try_for_each(|step| context.console.print(&step))?;
        analysis.graph().check_playable(&tilts, "moves").map_err(Failure::of_tilts)?;
        Ok(context.console.print(&Text::verdict(&analysis, &tilts)?)?)
    }
}
