//! `tiltgraph graph`: draws the state graph of one board, or the board itself.

use std::path::PathBuf;

use crate::{
    cli::{
        Context,
        commands::EndHelp,
        failure::Failure,
        files::Output,
        flags::{AFTER_FLAGS, flags},
        one_board::BoardArgs,
    },
    options::DiagramOptions,
    support::wording::counted,
};

const EXAMPLES: &str = "\
Examples:
  tiltgraph graph --example --out graph.svg
  tiltgraph graph level.txt --view board --out board.svg
  tiltgraph graph large.txt --view map --bare --out figure.svg
  tiltgraph graph level.txt --plain | sfdp -Tpdf -o graph.pdf
  tiltgraph graph large.txt --view full --out gephi.graphml
  tiltgraph graph level.txt --depth 3 --direction right --out slide.svg";

/// A picture with at least this many nodes is slow to open and hard to read.
const UNWIELDY_NODES: usize = 20_000;

#[derive(clap::Args)]
#[command(args = flags(DiagramOptions::OPTIONS, None))]
#[command(mut_arg("format", |option| option.help("The file format [default: the one that the name of --out implies, or else dot]")))]
#[command(next_display_order = AFTER_FLAGS, end_help_with = EXAMPLES)]
pub struct Graph {
    #[command(flatten)]
    input: BoardArgs,

    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    out: Option<PathBuf>,
}

impl Graph {
    pub(in crate::cli) fn run(&self, context: &Context) -> Result<(), Failure> {
        let console = context.console;
        let options = context.options.or(&DiagramOptions::FORMAT, self.implied_format()?);
        let options = DiagramOptions::from_options(&options, true)?;
        let chosen = self.input.read(context)?;
        let extensions = &["svg", "dot", "gv", "graphml"];
        let mut output =
            Output::open(self.out.as_deref(), extensions, &[&self.input.source()], console)?;
        if options.is_board_view() {
            let written = options.write_board(&chosen.board, &mut output.writer);
            return output.finish(written);
        }
        console.counting_states("drawing", || {
            let analysis = chosen.analyze(context)?;
            analysis.ensure_memory_to_measure().map_err(|error| chosen.failure(&error))?;
            let diagram = options.diagram(&analysis).map_err(Failure::of_tilts)?;
            let drawn = options.write(&diagram, &mut output.writer);
            if let Ok(nodes @ UNWIELDY_NODES..) = drawn
                && !options.is_data()
            {
                let nodes = counted(nodes, "node");
                let advice = "try --view map, --view components or a small --depth";
                console.note(&format!("the picture has {nodes}; {advice}"));
            }
            if options.is_silently_reduced(&diagram) {
                let states = counted(analysis.states(), "state");
                console.note(&format!(
                    "the graph has {states}, so this is a reduced view; --view full gives them all"
                ));
            }
            output.finish(drawn.map(drop))
        })
    }

    /// Returns the name of the format that the extension of `--out` stands for.
    fn implied_format(&self) -> Result<&'static str, Failure> {
        let extension = self.out.as_ref().and_then(|path| path.extension()?.to_str());
        match extension.map(str::to_ascii_lowercase).as_deref() {
            Some(other @ ("png" | "pdf" | "jpg" | "jpeg" | "gif")) => {
                let help = format!(
                    "use --out with .svg, or with .dot and then: dot -T{other} -O graph.dot"
                );
                Err(Failure::usage(format!("cannot draw .{other} files")).with_help(help))
            }
            Some("svg") => Ok("svg"),
            Some("graphml") => Ok("graphml"),
            _ => Ok("dot"),
        }
    }
}
